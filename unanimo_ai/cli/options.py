"""Options that several commands share."""

import json
import sys
from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from unanimo_ai.game.rules import Rule

if TYPE_CHECKING:
    from unanimo_ai.table.kit import Kit


class Level(StrEnum):
    EASY = "easy"
    HUMAN = "human"
    EXPERT = "expert"


class Strictness(StrEnum):
    STRICT = "strict"
    DEFAULT = "default"
    LENIENT = "lenient"


Lang = Annotated[str, typer.Option("--lang", metavar="fr|en", help="The game's language.")]
RuleOption = Annotated[
    Rule, typer.Option("--rule", case_sensitive=False, help="Under experts, synonyms are the same answer.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Answers = Annotated[int, typer.Option("--answers", help="Answers a sheet; the older Unanimo has 8.")]
Rounds = Annotated[int, typer.Option("--rounds", help="Rounds before any extra one.")]
Group = Annotated[str, typer.Option("--group", help="Whose habits and rulings to remember.")]
Output = Annotated[Path | None, typer.Option("--output", help="Also write the result to a .csv, .tsv or .xlsx file.")]

StrictnessOption = Annotated[
    Strictness, typer.Option("--strictness", help="How sure the Experts judge must be to merge.")
]
CalibrationFile = Annotated[Path | None, typer.Option("--calibration", help="Thresholds from `unanimo calibrate`.")]
LexiconFile = Annotated[Path | None, typer.Option("--lexicon", help="Your own synonyms, one concept a line.")]
RulingsFile = Annotated[
    Path | None, typer.Option("--rulings", help="House rulings: columns a, b, same, optional theme.")
]
Entailment = Annotated[bool, typer.Option("--entailment", help="Ask a slower model (560 MB) about doubtful pairs.")]

NormsFile = Annotated[
    Path | None, typer.Option("--norms", help="People's answers as the bots' crowd: theme, answer, count.")
]
LlmUrl = Annotated[
    str | None,
    typer.Option("--llm-url", help="An OpenAI-compatible endpoint for unknown themes. A key goes in UNANIMO_LLM_KEY."),
]
LlmModel = Annotated[str | None, typer.Option("--llm-model", help="The model to ask there.")]
LlmTimeout = Annotated[float, typer.Option("--llm-timeout", min=0.1, max=600, help="Seconds to wait for it.")]


def new_app(summary: str) -> typer.Typer:
    # Rich's help pages alone take longer than the 0.3 s that --help is allowed.
    return typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def kit_from(options: dict[str, Any], **others: Any) -> "Kit":
    """The kit for a command's `locals()`: its parameters named like the kit's fields are passed on."""
    from unanimo_ai.table.kit import Kit

    return Kit(**{field.name: options[field.name] for field in fields(Kit) if field.name in options} | others)


def print_json(value: Any) -> None:
    # Streamed, because the text of 100,000 verdicts would take more memory than they do.
    json.dump(value, sys.stdout, ensure_ascii="utf" not in (sys.stdout.encoding or "").lower(), indent=2)
    print()
