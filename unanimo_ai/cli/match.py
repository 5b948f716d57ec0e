from pathlib import Path
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule


def match(
    a: Annotated[str | None, typer.Argument(help="An answer.", show_default=False)] = None,
    b: Annotated[str | None, typer.Argument(help="Another.", show_default=False)] = None,
    theme: Annotated[str | None, typer.Option(help="The card, which sets the words' senses.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="A file with columns a, b and optionally theme.")] = None,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    entailment: o.Entailment = False,
    output: o.Output = None,
    as_json: o.Json = False,
) -> None:
    """Say whether two answers count as the same, and why."""
    kit = o.kit_from(locals())
    from unanimo_ai.files.export import check_writable, write_table
    from unanimo_ai.files.pairs import read_pairs
    from unanimo_ai.judge.verdict import Pair, compare_all
    from unanimo_ai.text import checked_answer, checked_theme

    theme = checked_theme(theme) if theme and theme.strip() else None
    if pairs and a is None:
        asked = [pair._replace(theme=pair.theme or theme) for pair in read_pairs(pairs)]
    elif not pairs and a is not None and b is not None:
        asked = [Pair(checked_answer(a), checked_answer(b), theme)]
    else:
        raise UnanimoError("Give two answers, or --pairs FILE.")
    if output:
        check_writable(output, inputs=[pairs])
    verdicts = compare_all(kit.judge, asked)
    rows = [verdict._asdict() | {"theme": pair.theme} for pair, verdict in zip(asked, verdicts, strict=True)]
    if output:
        write_table(output, list(rows[0]), (list(row.values()) for row in rows))
    if as_json:
        o.print_json(rows if pairs else rows[0])
        return
    for verdict in verdicts:
        outcome = kit.language.say(
            "play." + ("same" if verdict.same else "doubtful" if verdict.doubtful else "different")
        )
        sign = "=" if verdict.same else "≠"
        print(f"{verdict.a} {sign} {verdict.b} — {outcome} (p = {verdict.probability:.2f}) — {verdict.reason}")
