import { h } from "../dom.js";
import { page, t } from "../page.js";
import { actions, avatar, button, choice, hostName, invitation, nameOf, title, waiting } from "../parts.js";
import { move } from "../server.js";

const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);
const set = (name) => (value) => move("settings", { settings: { [name]: value } });

function member(seat, name) {
  const { players, me } = page.view;
  const player = seat.people.includes(name) && players.find((other) => other.name === name);
  const tag = player && (player.away ? "away" : player.host ? "host" : player.id === me.id && "you");
  return h(
    "li.chip",
    { key: name, class: player ? "" : "faint" },
    avatar(seat.name, name),
    nameOf(name),
    tag && h("span.tag", null, t(`page.${tag}`)),
  );
}

function seating() {
  const { seats, settings } = page.view;
  const members = (seat) => [...seat.people, ...seat.bots].map((name) => member(seat, name));
  const team = (seat, place) =>
    h("div.team", null, h("h3", null, t("lobby.team", { number: place + 1 })), h("ul.chips", null, members(seat)));
  return h(
    "section",
    { key: "seating" },
    h("h2", null, t("lobby.players", { count: seats.flatMap(members).length })),
    settings.variant === "teams" ? seats.map(team) : h("ul.chips", null, seats.map(members)),
  );
}

function select(name, values, label = String) {
  const chosen = page.view.settings[name];
  const options = values.includes(chosen) ? values : [...values, chosen];
  const onchange = (event) => set(name)(JSON.parse(event.target.value));
  return h(
    "div.field",
    { key: name },
    h("label", { for: name }, t(`settings.${name}`)),
    h(
      "select",
      { id: name, value: JSON.stringify(chosen), onchange },
      options.map((value) => h("option", { value: JSON.stringify(value) }, label(value))),
    ),
  );
}

function named(name, values, hinted = true) {
  const { settings } = page.view;
  const options = values.map((value) => [value, t(`settings.${name}_${value}`)]);
  const hint = hinted && t(`settings.${name}_${settings[name]}_hint`, settings);
  return choice(name, t(`settings.${name}`), options, settings[name], set(name), hint);
}

function settingsForm() {
  const { settings, seats } = page.view;
  const bots = seats.flatMap((seat) => seat.bots).length;
  return [
    choice("lang", t("settings.lang"), Object.entries(page.setup.languages), settings.lang, set("lang")),
    named("rule", ["famille", "experts"]),
    named("variant", ["classic", "minute", "stop", "teams"]),
    settings.variant === "minute" &&
      select("seconds", [20, 30, 45, 60, 90, 120], (seconds) => t("settings.duration", { seconds })),
    named("own_cards", [false, true]),
    select("bots", [null, ...upTo(0, page.setup.limits.seats - 1)], (count) => count ?? t("settings.bots_fill")),
    settings.bots !== null && settings.bots !== bots && h("p.hint", null, t("settings.bots_changed", { count: bots })),
    bots > 0 && named("level", ["easy", "human", "expert"]),
    h("div.row", null, select("rounds", upTo(1, 10)), select("answers", upTo(3, 10))),
  ];
}

function summary() {
  const { settings } = page.view;
  const line = (name) => [
    h("dt", null, t(`settings.${name}_${settings[name]}`)),
    h("dd", null, t(`settings.${name}_${settings[name]}_hint`, settings)),
  ];
  return h(
    "dl",
    null,
    ["rule", "variant", "own_cards"].map(line),
    h("dt", null, t("lobby.rounds", { count: settings.rounds })),
    h("dd", null, t("lobby.answers", { count: settings.answers })),
  );
}

export function lobby() {
  const { me } = page.view;
  return [
    title(t(me.host ? "lobby.invite" : "lobby.welcome", { name: me.name })),
    h("section.paper", { key: "invitation" }, invitation()),
    seating(),
    h("section.paper", { key: "settings" }, h("h2", null, t("lobby.settings")), me.host ? settingsForm() : summary()),
    actions(
      me.host
        ? button("start", t("lobby.start"), () => move("start"), "main")
        : waiting(t("lobby.waiting", { name: hostName() })),
    ),
  ];
}
