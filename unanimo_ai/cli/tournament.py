import sys
from pathlib import Path
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule, Variant

_CROWD = "bank|FILE|module:Class"
_AS_GIVEN = (
    *("games", "players", "seed", "lang", "rule", "variant", "answers", "rounds", "deck", "population", "beliefs"),
    *("noise", "side_games", "strictness", "calibration", "lexicon", "rulings"),
)


def tournament(
    file: Annotated[Path | None, typer.Argument(help="Settings in TOML. Options override them.")] = None,
    games: Annotated[int | None, typer.Option(help="Games that each strategy plays.  [default: 100000]")] = None,
    players: Annotated[
        str | None, typer.Option(metavar="SIZES", help="Such as 6, or 3,6,12, or 3-12.  [default: 6]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="One seed always gives the same result.  [default: 0]")] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            help="Once for each: random, nearest-words, sample@T, likeliest, best-response, oracle, learner,"
            " for-the-win, easy, human, expert, person, replay, module:Class or an entry point."
        ),
    ] = None,
    opponent: Annotated[
        list[str] | None, typer.Option(help="Who fills the other seats, in turn.  [default: the population]")
    ] = None,
    population: Annotated[
        str | None,
        typer.Option(
            "--population", "--norms", metavar=_CROWD, help="Whom the opponents draw from, such as norms or sheets."
        ),
    ] = None,
    beliefs: Annotated[
        str | None, typer.Option(metavar=_CROWD, help="What the strategies take people to write.")
    ] = None,
    noise: Annotated[
        float | None, typer.Option(help="Error in the beliefs.  [default: 0.5 if they are the population, else 0]")
    ] = None,
    lang: Annotated[str | None, typer.Option(metavar="fr|en", help="The game's language.  [default: fr]")] = None,
    rule: Annotated[Rule | None, typer.Option(case_sensitive=False, help="[default: experts]")] = None,
    variant: Annotated[Variant | None, typer.Option(case_sensitive=False, help="[default: classic]")] = None,
    deck: Annotated[Path | None, typer.Option(help="Your own cards, one theme a line.")] = None,
    answers: Annotated[int | None, typer.Option(help="Answers a sheet.  [default: 6]")] = None,
    rounds: Annotated[int | None, typer.Option(help="Rounds before any extra one.  [default: 3]")] = None,
    side_games: Annotated[
        int | None, typer.Option(help="Games for each cell of cross-play and each other table size; 0 for none.")
    ] = None,
    strictness: Annotated[
        o.Strictness | None, typer.Option(help="How sure the Experts judge must be to merge.")
    ] = None,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    jobs: Annotated[int | None, typer.Option(help="Cores to use.  [default: all]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    output: Annotated[
        list[Path] | None, typer.Option(help="Also write the results as .json, .csv, .tsv, .xlsx or .parquet.")
    ] = None,
    plots: Annotated[Path | None, typer.Option(help="A folder to draw the figures in.")] = None,
    raw: Annotated[Path | None, typer.Option(help="Stream every game to this .parquet file.")] = None,
    checkpoint: Annotated[Path | None, typer.Option(help="Keep the progress here instead of in the cache.")] = None,
    resume: Annotated[bool, typer.Option("--resume/--restart", help="Go on from an interrupted run.")] = True,
    check: Annotated[bool, typer.Option("--check", help="Test the settings and strategies; play nothing.")] = False,
    as_json: o.Json = False,
) -> None:
    """Compare strategies over many simulated games."""
    given = {name: value for name, value in locals().items() if name in _AS_GIVEN}
    from unanimo_ai.tournament.settings import load_settings

    settings = load_settings(file, given | {"strategies": strategy or None, "opponents": opponent or None})

    from contextlib import redirect_stdout

    from unanimo_ai.cli.tournament_report import show_results
    from unanimo_ai.figures import prepare_plots, save_figures
    from unanimo_ai.tournament.run import run
    from unanimo_ai.tournament.saving import output_files
    from unanimo_ai.tournament.schedule import draw_up

    taken = {path.resolve() for path in (raw, checkpoint) if path}
    for path in output or ():
        for written in output_files(path, [file, *settings.files.values()]).values():
            if written.resolve() in taken:
                raise UnanimoError(f"{written} cannot hold two outputs: choose another name for one.")
    if check:
        with redirect_stdout(sys.stderr):
            schedule = draw_up(settings, progress=True)
        (o.print_json if as_json else print)(schedule.about if as_json else "The settings and strategies are sound.")
        return
    if plots:
        prepare_plots(plots)
    try:
        with redirect_stdout(sys.stderr):  # A user's strategy may print.
            results = run(
                settings,
                jobs=jobs,
                scheduler=scheduler,
                raw=raw,
                checkpoint=checkpoint or True,
                resume=resume,
                progress=True,
            )
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command to resume.", file=sys.stderr)
        raise typer.Exit(130) from None
    try:
        for path in output or ():
            print("Wrote", ", ".join(map(str, results.save(path))), file=sys.stderr)
        if plots:
            save_figures(results.figures(), plots)
    finally:  # A file that cannot be written must not cost the result.
        if as_json:
            o.print_json(results.to_json())
        else:
            show_results(results)
