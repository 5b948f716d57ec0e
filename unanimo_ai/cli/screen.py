"""What the terminal shows of a round. Users' text is never read as markup."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Call
from unanimo_ai.language.language import Language
from unanimo_ai.table.reveal import Reveal


def new_console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    return console


def show_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for name in header:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = new_console()
    console.print(f"\n{title}", style="bold", soft_wrap=True)
    console.print(table)


class Screen:
    def __init__(self, language: Language) -> None:
        self.console = new_console()
        self._language = language

    def text(self, message: str, /, **values: object) -> str:
        return self._language.say(f"play.{message}", **values)

    def say(self, message: str, style: str = "", /, **values: object) -> None:
        self.line(self.text(message, **values), style)

    def line(self, text: str = "", style: str = "") -> None:
        self.console.print(text, style=style, soft_wrap=True)

    def reveal(self, reveal: Reveal) -> None:
        reader = None
        calls = reveal.round.calls
        width = min(max((len(call.answer) for call in calls), default=0), 24)
        for number, call in enumerate(calls, 1):
            if call.reader != reader:
                reader = call.reader
                self.say("reads", "bold", player=reader)
            points = self.text("points", points=call.points)
            self.line(
                f"{number:>4}. {call.answer:<{width}}  {points:>6}  {self._hands(call)}",
                "green" if call.points else "dim",
            )
            for verdict in reveal.reasons(call):
                self.line(f"        {verdict.a} = {verdict.b} ({verdict.reason})", "cyan")
            if reveal.overruled(call):
                self.line(f"        {' = '.join(call.wordings)} ({self.text('by_table')})", "cyan")
        numbers = {wording: number for number, call in enumerate(calls, 1) for wording in call.wordings}
        for doubt in reveal.doubts:
            self.say(
                "doubt",
                "yellow",
                first=numbers[doubt.a],
                a=doubt.a,
                second=numbers[doubt.b],
                b=doubt.b,
                reason=doubt.reason,
            )
        self.say("round_points", points=_ranking(reveal.round.points))

    def _hands(self, call: Call) -> str:
        others = [
            player if wording.casefold() == call.answer.casefold() else f"{player} [{wording}]"
            for player, wording in call.hands.items()
            if player != call.reader
        ]
        return f"✋ {', '.join(others)}" if others else self.text("nobody_else")

    def totals(self, game: Game) -> None:
        self.say("totals", "bold", totals=_ranking(game.totals))

    def outcome(self, game: Game) -> None:
        winners = game.winners
        message = (
            "tie" if game.extra_round_due else "leaders" if not game.over else "winners" if winners[1:] else "winner"
        )
        self.say(message, "bold magenta", player=winners[0], players=", ".join(winners), points=game.totals[winners[0]])


def _ranking(points: Mapping[str, int]) -> str:
    return " · ".join(f"{player} {points[player]}" for player in sorted(points, key=lambda player: -points[player]))
