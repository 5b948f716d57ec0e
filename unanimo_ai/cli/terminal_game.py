"""A game at one keyboard, and its variant for a game on paper."""

import math
from collections.abc import Sequence
from pathlib import Path

from unanimo_ai.cli.keyboard import Keyboard
from unanimo_ai.cli.overruling import review
from unanimo_ai.cli.screen import Screen
from unanimo_ai.cli.sheet_entry import write_sheet
from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import set_aside
from unanimo_ai.files.saved_game import save_game
from unanimo_ai.files.store import store_path
from unanimo_ai.game.round import Sheets
from unanimo_ai.game.rules import Variant
from unanimo_ai.game.writing import Writing, collect, deadline
from unanimo_ai.table.party import Party
from unanimo_ai.table.seating import Seat
from unanimo_ai.text import checked_theme, clean


class TerminalGame:
    def __init__(
        self,
        party: Party,
        keyboard: Keyboard,
        screen: Screen,
        *,
        themes: Sequence[str],
        own_cards: bool,
        save: Path | None,
    ) -> None:
        """`themes` are played first. After them, `own_cards` asks for each theme before drawing one."""
        self._party = party
        self._game = party.game
        self._keyboard = keyboard
        self._screen = screen
        self._themes = themes
        self._own_cards = own_cards
        self._save = save
        self._people = [seat for seat in party.seats if seat.people]

    def play(self) -> bool:
        """False when interrupted. Finished rounds are saved as they end, so none is lost."""
        screen, game = self._screen, self._game
        screen.say("title", "bold", rule=game.rules.rule.title(), players=", ".join(game.players))
        if self._people:
            self._explain()
        try:
            while not game.over:
                self._play_round()
        except KeyboardInterrupt:
            screen.line()
            screen.say("interrupted", "yellow")
            if game.rounds:
                screen.totals(game)
                self._save = self._save or self._rescue_path()
                self._write_save()
        else:
            screen.outcome(game)
        if self._save and game.rounds:
            screen.say("saved", path=self._save)
        return game.over

    def _rescue_path(self) -> Path:
        folder = store_path().parent / "interrupted"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            folder = Path.cwd()
        return folder / f"game-{self._party.id[:8]}.csv"

    def _write_save(self) -> None:
        if self._save:
            save_game(self._save, self._game, self._party.lang)

    def _explain(self) -> None:
        rules = self._game.rules
        self._screen.say("how", answers=rules.answers)
        if rules.timed:
            self._screen.say(f"how_{rules.variant}", seconds=rules.seconds)

    def _play_round(self) -> None:
        screen, game, party = self._screen, self._game, self._party
        number, usual = len(game.rounds) + 1, game.rules.rounds
        screen.line()
        if number <= usual:
            screen.say("round", "bold reverse", number=number, rounds=usual)
        else:
            screen.say("extra_round", "bold reverse", number=number - usual)
        theme = self._next_theme()
        writings = party.bot_writings(theme)
        sheets = self._collect_sheets(theme, writings)
        reveal = party.reveal(theme, sheets)
        screen.line()
        screen.reveal(reveal)
        if self._people:
            reveal = review(self._keyboard, screen, reveal)
        if number == 1 and self._save and (kept := set_aside(self._save)):
            screen.say("set_aside", path=self._save, kept=kept)
        party.add_up(reveal)
        try:
            self._write_save()
        except UnanimoError as error:  # A full disk should not end the evening.
            screen.line(str(error), "red")
            self._save = None
        screen.totals(game)

    def _next_theme(self) -> str:
        played = len(self._game.rounds)
        if played < len(self._themes):
            return self._themes[played]
        while (
            self._own_cards
            and self._people
            and (typed := clean(self._keyboard.ask(self._screen.text("ask_theme")).text))
        ):
            try:
                return checked_theme(typed)
            except UnanimoError as error:
                self._screen.line(str(error), "yellow")
        return self._party.card()

    def _read_card(self, theme: str) -> None:
        self._screen.say("card", "bold yellow", reader=self._game.players[self._game.reader], theme=theme)
        notice = {"inferred": "guessing", "llm": "asked_llm"}
        if any(seat.bots for seat in self._party.seats) and (source := self._party.source(theme)) in notice:
            self._screen.say(notice[source], "italic")

    def _collect_sheets(self, theme: str, writings: dict[str, Writing]) -> Sheets:
        rules, screen = self._game.rules, self._screen
        hidden = len(self._people) > 1
        # Against the clock, those who wait for the keyboard must not have the card to think about.
        if not (hidden and rules.timed):
            self._read_card(theme)
        for seat in self._people:
            write = self._write_unseen if hidden else self._write
            writings[seat.name] = write(theme, seat, deadline(rules, writings.values()))
        if hidden and rules.timed:
            self._read_card(theme)
        sheets = collect(rules, writings)
        first = min(writings, key=lambda name: writings[name].finished_at)
        if rules.variant is Variant.STOP and writings[first].finished_at < math.inf:
            screen.say("stop", "bold red", player=first, seconds=writings[first].finished_at)
        for seat in self._people:
            if cut := [answer for answer in writings[seat.name].at(math.inf) if answer not in sheets[seat.name]]:
                screen.say("cut", "dim", player=seat.name, words=", ".join(cut))
        return sheets

    def _write_unseen(self, theme: str, seat: Seat, seconds: float) -> Writing:
        screen = self._screen
        if self._keyboard.interactive:
            self._keyboard.ask(screen.text("pass_keyboard", player=seat.name))
        # The alternate screen leaves nothing in the scrollback.
        alternate = screen.console.set_alt_screen(True)
        try:
            screen.say("theme", "bold yellow", theme=theme)
            return self._write(theme, seat, seconds)
        finally:
            if alternate:
                screen.console.clear()
                screen.console.set_alt_screen(False)
            elif self._keyboard.interactive:
                screen.line("\n" * 200)

    def _write(self, theme: str, seat: Seat, seconds: float) -> Writing:
        self._screen.say("your_turn", player=seat.name)
        for bot, words in self._party.whispers(theme, seat).items():
            self._screen.say("whisper", "italic", bot=bot, words=", ".join(words))
        return write_sheet(self._keyboard, self._screen, self._game.rules.answers, seconds)


class PaperGame(TerminalGame):
    """People write on paper. The bots write first, then raise their hands as the words are read out."""

    def _collect_sheets(self, theme: str, writings: dict[str, Writing]) -> Sheets:
        screen, rules = self._screen, self._game.rules
        self._read_card(theme)
        bots = collect(rules, writings)
        if self._people and self._keyboard.interactive:
            self._keyboard.ask(screen.text("bots_ready"))
        sheets = dict(bots)
        seats, reader = self._party.seats, self._game.reader
        for seat in seats[reader:] + seats[:reader]:
            if seat.people:
                screen.say("read_out", "bold", player=seat.name)
                writing = write_sheet(
                    self._keyboard, screen, rules.answers, heard=lambda answer: self._raise_hands(theme, answer, bots)
                )
                sheets[seat.name] = writing.at(math.inf)
        return sheets

    def _raise_hands(self, theme: str, answer: str, bots: Sheets) -> None:
        judge = self._party.judge
        hands = [bot for bot, sheet in bots.items() if any(judge.compare(answer, word, theme).same for word in sheet)]
        raised = f"✋ {', '.join(hands)}" if hands else self._screen.text("no_hand")
        self._screen.line(
            "     " + self._screen.text("hands", answer=answer, hands=raised), "green" if hands else "dim"
        )
