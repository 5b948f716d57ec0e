from pathlib import Path
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.game.rules import Rule, Rules


def score(
    file: Annotated[
        Path, typer.Argument(help="Columns theme, player, answer and optionally round; or one sheet a row.")
    ],
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    answers: o.Answers = 6,
    rounds: o.Rounds = 3,
    theme: Annotated[str | None, typer.Option(help="The theme, for a file that has no such column.")] = None,
    rejudge: Annotated[bool, typer.Option("--rejudge", help="Ignore the groups stored in a saved game.")] = False,
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    entailment: o.Entailment = False,
    output: o.Output = None,
    as_json: o.Json = False,
) -> None:
    """Score a file of sheets, or a saved game."""
    kit = o.kit_from(locals())
    from unanimo_ai.files.export import check_writable
    from unanimo_ai.files.saved_game import save_game
    from unanimo_ai.language.language import load_language
    from unanimo_ai.table.scoring import score_file

    if output:
        check_writable(output, inputs=[file])
    scored = score_file(file, kit, Rules(rule=rule, answers=answers, rounds=rounds), theme=theme, rejudge=rejudge)
    if output:
        save_game(output, scored.game, scored.lang)
    if as_json:
        o.print_json(scored.to_json())
        return
    from unanimo_ai.cli.screen import Screen

    screen = Screen(load_language(scored.lang))
    for reveal in scored.reveals:
        screen.say("theme", "bold yellow", theme=reveal.round.theme)
        screen.reveal(reveal)
        screen.line()
    screen.totals(scored.game)
    screen.outcome(scored.game)
