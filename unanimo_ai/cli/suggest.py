from pathlib import Path
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule


def suggest(
    theme: Annotated[list[str] | None, typer.Argument(help="Themes, each in quotes.", show_default=False)] = None,
    themes: Annotated[Path | None, typer.Option(help="A file with one theme a line.")] = None,
    words: Annotated[int, typer.Option(help="How many answers.")] = 6,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    group: Annotated[str | None, typer.Option(help="Follow the remembered habits of this group.")] = None,
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    norms: o.NormsFile = None,
    llm_url: o.LlmUrl = None,
    llm_model: o.LlmModel = None,
    llm_timeout: o.LlmTimeout = 20,
    output: o.Output = None,
    as_json: o.Json = False,
) -> None:
    """List the likeliest answers to themes."""
    from unanimo_ai.api import odd_ideas_for, suggest_with
    from unanimo_ai.files.export import check_writable, write_table
    from unanimo_ai.files.store import Store
    from unanimo_ai.files.themes import read_deck
    from unanimo_ai.progress import tracked
    from unanimo_ai.table.memory import Memory
    from unanimo_ai.text import checked_theme

    kit = o.kit_from(locals(), odd_ideas=odd_ideas_for(words))
    asked = [checked_theme(text) for text in theme or ()] + [
        card.theme for card in (read_deck(themes) if themes else ())
    ]
    if not asked:
        raise UnanimoError("Give a theme, or --themes FILE.")
    if output:
        check_writable(output, inputs=[themes, norms])
    crowd = Memory(Store(), kit, group).crowd if group else kit.crowd
    found = [suggest_with(kit, crowd, text, words) for text in tracked(asked, "Writing", quiet=len(asked) < 100)]
    if output:
        rows = ((s.theme, rank, word, s.source) for s in found for rank, word in enumerate(s.words, 1))
        write_table(output, ("theme", "rank", "answer", "source"), rows)
    if as_json:
        o.print_json([suggestion._asdict() for suggestion in found])
        return
    notes = {"inferred": kit.language.say("play.guess"), "llm": kit.language.say("play.llm")}
    for suggestion in found:
        note = f" ({notes[suggestion.source]})" if suggestion.source in notes else ""
        print(f"{suggestion.theme}{note} — {', '.join(suggestion.words)}")
