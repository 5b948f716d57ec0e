import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.game.rules import MAX_SEATS, Rule, Rules, Variant

if TYPE_CHECKING:
    from unanimo_ai.cli.keyboard import Keyboard
    from unanimo_ai.cli.screen import Screen
    from unanimo_ai.language.language import Language


def play(
    context: typer.Context,
    bots: Annotated[
        int | None, typer.Option(min=0, max=MAX_SEATS, help="How many bots.  [default: enough for a table of 6]")
    ] = None,
    player: Annotated[list[str] | None, typer.Option(help="A person's name; once for each person.")] = None,
    humans: Annotated[
        int | None, typer.Option(min=0, max=MAX_SEATS, help="How many people, if they give no names.")
    ] = None,
    level: Annotated[o.Level, typer.Option(help="The bots' level.")] = o.Level.HUMAN,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    variant: Annotated[
        Variant, typer.Option(help="One minute to write, Stop at the first full sheet, or 4 teams.")
    ] = Variant.CLASSIC,
    seconds: Annotated[float, typer.Option(help="The time to write under --variant minute.")] = 60,
    answers: o.Answers = 6,
    rounds: o.Rounds = 3,
    deck: Annotated[Path | None, typer.Option(help="Your own deck: one theme a line.")] = None,
    theme: Annotated[list[str] | None, typer.Option(help="A theme to play before any is drawn; once for each.")] = None,
    own_cards: Annotated[
        bool, typer.Option("--own-cards", help="Ask for each theme, to use the cards of your box.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Replays the same cards and bots.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the game after each round (.csv, .tsv or .xlsx).")] = None,
    memory: Annotated[
        bool | None, typer.Option("--memory/--no-memory", help="Learn from this group's games.  [default: on]")
    ] = None,
    group: o.Group = "default",
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    entailment: o.Entailment = False,
    norms: o.NormsFile = None,
    llm_url: o.LlmUrl = None,
    llm_model: o.LlmModel = None,
    llm_timeout: o.LlmTimeout = 20,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the result as JSON; the game goes to standard error.")
    ] = False,
) -> None:
    kit = o.kit_from(locals())
    from contextlib import redirect_stdout

    from unanimo_ai.cli.screen import Screen
    from unanimo_ai.cli.terminal_game import PaperGame, TerminalGame
    from unanimo_ai.errors import UnanimoError
    from unanimo_ai.files.export import check_writable
    from unanimo_ai.files.store import Store
    from unanimo_ai.files.themes import read_deck
    from unanimo_ai.table.memory import Memory
    from unanimo_ai.table.party import Party
    from unanimo_ai.table.scoring import Scored
    from unanimo_ai.table.seating import seat_players
    from unanimo_ai.text import checked_name, checked_theme

    on_paper = context.info_name == "companion"
    rules = Rules(rule=rule, variant=variant, answers=answers, rounds=rounds, seconds=seconds)
    if on_paper and variant is Variant.STOP:
        raise UnanimoError("The bots cannot hear a Stop called on paper: use `unanimo play` or `unanimo serve`.")
    themes = [checked_theme(text) for text in theme or ()]
    cards = read_deck(deck) if deck else None
    if save:
        check_writable(save)

    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        screen = Screen(kit.language)
        keyboard, people = _gather(screen, kit.language, player or [], humans, variant)
        seats = seat_players(people, bots, rules, kit.language)
        _advise(screen, rules, len(people), bots, sum(len(seat.bots) for seat in seats))
        recall = seed is None or memory is True
        remembered = (
            Memory(Store(), kit, checked_name(group), recall=recall) if people and memory is not False else None
        )
        if remembered and not recall:
            screen.say("seeded", "dim")
        party = Party(
            kit,
            seats,
            rules,
            seed=secrets.randbits(63) if seed is None else seed,
            level=level,
            deck=cards,
            memory=remembered,
        )
        game = (PaperGame if on_paper else TerminalGame)(
            party, keyboard, screen, themes=themes, own_cards=own_cards or (on_paper and not cards), save=save
        )
        finished = game.play()
    if as_json:
        o.print_json(Scored(party.game, party.reveals, lang).to_json())
    raise typer.Exit(0 if finished else 130)


def _gather(
    screen: "Screen", language: "Language", names: list[str], count: int | None, variant: Variant
) -> tuple["Keyboard", list[str]]:
    """The keyboard, and who is at it."""
    from unanimo_ai.cli.keyboard import Pipe, Terminal
    from unanimo_ai.cli.sheet_entry import answers_in

    keyboard: Keyboard
    if sys.stdin and sys.stdin.isatty():
        # Under Stop, a countdown would give away when the first bot finishes.
        keyboard = Terminal(
            (lambda left: screen.text("seconds_left", seconds=left)) if variant is Variant.MINUTE else None
        )
        if not names and count is None:
            typed = keyboard.ask(screen.text("who"))
            names, count = answers_in(typed.text), 0 if typed.ended else 1
    else:
        keyboard = pipe = Pipe()
        if count != 0 and pipe.is_empty():
            screen.say("nobody", "dim")
            return keyboard, []
    unnamed = range(len(names) + 1, (1 if count is None else count) + 1)
    return keyboard, [*names, *(language.say("table.player", number=number) for number in unnamed)]


def _advise(screen: "Screen", rules: Rules, people: int, asked_bots: int | None, bots: int) -> None:
    from unanimo_ai.game.teams import ADVISED_PLAYERS

    if asked_bots is not None and bots > asked_bots:
        screen.say("filled", "dim", seats=people + bots)
    if rules.variant is Variant.TEAMS and people + bots < ADVISED_PLAYERS:
        screen.say("teams_advice", "dim", players=ADVISED_PLAYERS)
