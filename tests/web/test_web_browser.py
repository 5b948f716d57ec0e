"""The page in headless Chromium, on phone-sized screens."""

from playwright.sync_api import expect
from web_helpers import SIX, eventually

MARKUP = "<img src=x onerror=alert(1)>"


def host(new_page, url, name="Ana"):
    page = new_page(url)
    page.fill("#name", name)
    page.click("#host")
    return page


def join(new_page, host_page, name):
    expect(host_page.locator("#table-code")).to_be_visible()
    page = new_page(host_page.url)
    page.fill("#name", name)
    page.click("#join")
    return page


def choose(page, **settings):
    for name, value in settings.items():
        with page.expect_response("**/settings"):
            if isinstance(value, int):
                page.select_option(f"#{name}", str(value))
            else:
                page.click(f"[name={name}][value={value}]")


def write(page, answers):
    for place, answer in enumerate(answers):
        page.fill(f"#answer-{place}", answer)


def reach(page, phase):
    """Every screen on the way must fit the phone, and name its controls."""
    page.wait_for_selector(f"main[data-phase={phase}]")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    unnamed = "all => all.filter(c => !(c.ariaLabel || c.labels.length || c.textContent)).map(c => c.outerHTML)"
    assert page.locator("input:visible, select:visible, button:visible").evaluate_all(unnamed) == []


def test_two_phones_and_bots_play_a_whole_game(launch, new_page, unanimo, tmp_path):
    server = launch("--seed", "1")
    ana = host(new_page, server.url)
    bob = new_page(server.url)
    bob.fill("#name", "ana")
    bob.fill("#code", ana.inner_text("#table-code").lower())
    bob.click("#join")
    expect(bob.locator("#problem")).to_contain_text("choisissez un autre prénom")
    bob.fill("#name", "Bob")
    bob.click("#join")
    reach(bob, "lobby")
    expect(ana.locator(".chip")).to_have_count(6)
    ana.click("#start")

    for number in range(1, 7):
        reach(ana, "writing")
        write(ana, ["bicyclette", "lune", "neige"])
        write(bob, ["bicylcette", "Lunes", "pom"])
        if number == 2:
            bob.reload()
            expect(bob.locator("#answer-2")).to_have_value("pom")
            expect(bob.locator("#stage")).to_have_text("Manche 2 sur 3")
        ana.click("#done")
        expect(bob.locator("#progress .finished", has_text="Ana")).to_be_visible()
        assert "neige" not in bob.content()
        bob.click("#done")
        reach(bob, "reveal")
        assert bob.inner_text("#warning") == "", "the real bots and judge must have played"
        expect(bob.locator("#show-all")).to_have_count(0)
        ana.click("#show-all")
        expect(bob.locator("#calls .reason", has_text="bicylcette")).to_contain_text("faute de frappe")
        ana.click("#add-up")
        if ana.wait_for_selector("#next, #rematch").get_attribute("id") == "rematch":
            break
        reach(bob, "totals")
        ana.click("#next")
        reach(bob, "writing")
    assert number >= 3

    reach(bob, "over")
    with bob.expect_download() as download:
        bob.click("#export")
    download.value.save_as(tmp_path / "game.csv")
    totals = unanimo("score", tmp_path / "game.csv", "--json").json["totals"]
    assert totals["Bob"] >= 4 * number
    shown = bob.locator(".total [aria-hidden]").all_inner_texts()
    assert list(map(int, shown)) == sorted(totals.values(), reverse=True)
    ana.click("#rematch")
    expect(bob.locator("#answer-0")).to_have_value("")


def test_the_table_settles_doubts_and_the_host_corrects(url, new_page):
    ana = host(new_page, url)
    bob = join(new_page, ana, "Bob")
    reach(bob, "lobby")
    choose(ana, lang="en")
    ana.click("#start")
    for page, answers in ((ana, ["vélo", "mer", "lune"]), (bob, ["bicyclette", "océan", "astre"])):
        write(page, answers)
        page.click("#done")
    ana.click("#show-all")
    expect(bob.locator("#my-points")).to_have_text("2 points")
    expect(bob.locator("#voice")).to_contain_text("vélo: Ana and Bob. 2 points each.")
    bob.get_by_role("button", name="The same").click()
    ana.get_by_role("button", name="The same 1 vote").click()
    expect(bob.locator("#my-points")).to_have_text("4 points")
    ana.get_by_role("button", name="Correct “lune”").click()
    ana.locator("#merge").get_by_role("button", name="astre").click()
    expect(bob.locator("#my-points")).to_have_text("6 points")
    ana.get_by_role("button", name="Correct “vélo”").click()
    ana.locator("#split").get_by_role("button", name="bicyclette").click()
    expect(bob.locator("#my-points")).to_have_text("4 points")


def test_markup_stays_text_and_long_words_fit(url, new_page):
    ana = host(new_page, url, "<b>WWWWWWWWWWWWW</b>")
    choose(ana, own_cards="true", rounds=1)
    reach(ana, "lobby")
    ana.click("#start")
    ana.fill("#theme", MARKUP + "W" * 250)
    ana.click("#read-card")
    write(ana, [MARKUP, "W" * 100, "{count} $& marteau", "marteau"])
    reach(ana, "writing")
    expect(ana.locator("h1")).to_contain_text(MARKUP)
    ana.click("#done")
    ana.click("#show-all")
    expect(ana.locator("#calls")).to_contain_text(f"{MARKUP}\u00a0: seulement <b>WWWWWWWWWWWWW</b>")
    reach(ana, "reveal")
    assert ana.locator("main img").count() == 0
    ana.click("#add-up")
    expect(ana.locator("#standings")).to_contain_text("<b>WWWWWWWWWWWWW</b>")
    assert ana.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_keyboard_alone_plays_a_round_of_stop(url, new_page):
    page = new_page(url)
    keyboard = page.keyboard

    def press(control):
        expect(page.locator(f"#{control}")).to_be_enabled()
        for _ in range(40):
            if page.evaluate("document.activeElement.id") == control:
                return keyboard.press("Enter")
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    reach(page, "home")
    keyboard.press("Tab")
    keyboard.type("Ana\n")
    page.focus("[name=variant]:checked")
    for variant in ("minute", "stop"):
        with page.expect_response("**/settings"):
            keyboard.press("ArrowDown")
        expect(page.locator(f"[value={variant}]")).to_be_checked()
    press("start")
    expect(page.locator("#answer-0")).to_be_focused()
    keyboard.type("\n".join(SIX) + "\n")
    expect(page.locator("#ending")).to_contain_text("Ana a dit Stop")
    press("show-all")
    expect(page.locator("#calls li")).to_have_count(6)
    press("add-up")
    reach(page, "totals")


def test_words_typed_in_a_dead_spot_arrive_and_the_clock_collects_them(url, new_page, clock):
    ana = host(new_page, url)
    choose(ana, variant="minute")
    ana.click("#start")
    expect(ana.get_by_role("timer")).to_be_visible()
    ana.route("**/sheet", lambda route: route.abort())
    write(ana, ["lune", "pomme de "])
    ana.reload()
    expect(ana.locator("#answer-1")).to_have_value("pomme de ")
    with ana.expect_response("**/sheet"):
        ana.unroute("**/sheet")
    clock.now += 61
    expect(ana.locator("#ending")).to_contain_text("Temps écoulé")
    expect(ana.locator(".words li")).to_contain_text(["lune", "pomme de"])


def test_team_mates_see_each_other_type(url, new_page):
    ana = host(new_page, url)
    choose(ana, variant="teams")
    guests = [join(new_page, ana, name) for name in ("Bob", "Cléo", "Dan", "Ève")]
    bob, eve = guests[0], guests[-1]
    reach(eve, "lobby")
    ana.click("#start")
    reach(ana, "writing")
    eve.fill("#answer-1", "neige")
    ana.keyboard.type("pleine lune", delay=30)
    for page in (ana, eve):
        expect(page.locator("#answer-0")).to_have_value("pleine lune")
        expect(page.locator("#answer-1")).to_have_value("neige")
    whispered = bob.locator(".whisper button").first
    whispered.click()
    expect(bob.locator("#answer-0")).to_have_value(whispered.inner_text())


def test_a_page_outlives_a_killed_server_and_a_host_who_leaves(launch, new_page):
    server = launch("--rule", "famille")
    ana = host(new_page, server.url)
    bob = join(new_page, ana, "Bob")
    reach(bob, "lobby")
    ana.click("#start")
    write(bob, ["lune"])
    server.kill()
    eventually(lambda: server.poll() is not None)
    expect(bob.locator("#warning")).to_contain_text("Connexion perdue")
    write(bob, ["lune", "neige"])
    bob.click("#done")
    launch("--rule", "famille", port=server.port)
    expect(ana.locator("#progress .finished", has_text="Bob")).to_be_visible()
    for control in ("menu", "leave", "yes"):
        ana.click(f"#{control}")
    reach(ana, "home")
    bob.click("#show-all")
    expect(bob.locator("#calls")).to_contain_text("neige")
