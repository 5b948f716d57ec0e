from pathlib import Path
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.game.rules import Rule

app = o.new_app("Measure judges against labelled pairs, or bots against people.")

PairsFile = Annotated[Path, typer.Argument(help="Columns a, b, a label (or one a rater) and optionally theme.")]
Label = Annotated[list[str] | None, typer.Option("--label", help="The label column; once for each rater.")]
Cutoff = Annotated[float | None, typer.Option("--cutoff", help="For ratings: the lowest that means the same answer.")]
UpTo = Annotated[
    float | None, typer.Option("--different-up-to", help="Leave out ratings between this and the cut-off.")
]
Plots = Annotated[Path | None, typer.Option("--plots", help="A folder to draw the figures in.")]
Seed = Annotated[int, typer.Option("--seed", min=0, help="For the resampling.")]


@app.command()
def pairs(
    file: PairsFile,
    judge: Annotated[
        list[str] | None,
        typer.Option(
            help="Once each: ours, entailment, lexicon, famille, exact, fuzzy[@T], cosine[:MODEL][@T], module:Class."
        ),
    ] = None,
    label: Label = None,
    cutoff: Cutoff = None,
    different_up_to: UpTo = None,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    entailment: o.Entailment = False,
    plots: Plots = None,
    seed: Seed = 0,
    as_json: o.Json = False,
) -> None:
    """Compare judges on labelled pairs."""
    kit = o.kit_from(locals())
    from unanimo_ai.cli.reports import show_pairs_report
    from unanimo_ai.evaluation.api import compare_judges
    from unanimo_ai.evaluation.plots import pairs_figures
    from unanimo_ai.figures import prepare_plots, save_figures
    from unanimo_ai.files.pairs import read_labels

    labels = read_labels(file, columns=label or (), cutoff=cutoff, below=different_up_to)
    if plots:
        prepare_plots(plots)
    report = compare_judges(labels, judge or (), kit, seed)
    if plots:
        save_figures(pairs_figures(report), plots)
    (o.print_json if as_json else show_pairs_report)(report)


@app.command()
def bots(
    file: Annotated[Path, typer.Argument(help="Columns theme, answer, and count or player.")],
    crowd: Annotated[str | None, typer.Option(help="Your own crowd instead of ours, as module:Class.")] = None,
    tables: Annotated[
        int, typer.Option(min=1, max=100_000, help="How many tables to draw from people's sheets.")
    ] = 2_000,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    norms: o.NormsFile = None,
    llm_url: o.LlmUrl = None,
    llm_model: o.LlmModel = None,
    llm_timeout: o.LlmTimeout = 20,
    plots: Plots = None,
    seed: Seed = 0,
    as_json: o.Json = False,
) -> None:
    """Measure how much of people's answers the bots' sheets collect."""
    kit = o.kit_from(locals())
    from unanimo_ai.cli.reports import show_bots_report
    from unanimo_ai.evaluation.api import compare_crowds
    from unanimo_ai.evaluation.plots import bots_figures
    from unanimo_ai.figures import prepare_plots, save_figures
    from unanimo_ai.plugins import load_instance

    if plots:
        prepare_plots(plots)
    report = compare_crowds(file, load_instance(crowd) if crowd else None, kit, seed=seed, tables=tables)
    if plots:
        save_figures(bots_figures(report), plots)
    (o.print_json if as_json else show_bots_report)(report)


def calibrate(
    file: PairsFile,
    output: Annotated[Path, typer.Option(help="The file to write, for --calibration.")] = Path("calibration.json"),
    precision: Annotated[
        float, typer.Option(min=0.01, max=1, help="The precision that the default threshold must reach.")
    ] = 0.95,
    model: Annotated[str | None, typer.Option(help="Another sentence-transformers model, by name or folder.")] = None,
    label: Label = None,
    cutoff: Cutoff = None,
    different_up_to: UpTo = None,
    lang: o.Lang = "fr",
    lexicon: o.LexiconFile = None,
    as_json: o.Json = False,
) -> None:
    """Fit the Experts judge's thresholds to your labels and your model."""
    kit = o.kit_from(locals())
    from unanimo_ai.cli.reports import show_calibration
    from unanimo_ai.evaluation import calibrate as fitting
    from unanimo_ai.files.export import check_writable, set_aside, write_file
    from unanimo_ai.files.pairs import read_labels
    from unanimo_ai.language.encoder import DEFAULT_MODEL

    labels = read_labels(file, columns=label or (), cutoff=cutoff, below=different_up_to)
    check_writable(output, inputs=[file, lexicon])
    encoder = str(Path(model).resolve()) if model and Path(model).is_dir() else model or DEFAULT_MODEL
    calibration, achieved = fitting.calibrate(labels, kit.language, precision=precision, model=encoder)
    kept = set_aside(output)
    write_file(output, calibration.to_json().encode())
    if as_json:
        o.print_json(
            {"output": str(output), "pairs": len(labels.pairs), "model": calibration.model, "thresholds": achieved}
        )
    else:
        show_calibration(achieved, output, kept)
