"""The `unanimo` command. Each module imports what it needs inside its commands, so that `--help` stays quick."""

import gc
import logging
import os
import sys
from typing import Annotated

import typer

from unanimo_ai import __version__
from unanimo_ai.cli import evaluate, match, memory, play, score, serve, suggest, tournament
from unanimo_ai.cli.options import new_app
from unanimo_ai.errors import UnanimoError
from unanimo_ai.text import clean

app = new_app("Unanimo: play with bots, judge synonyms, score sheets and simulate tournaments.")
app.command("play", help="Play a game with bots in the terminal.")(play.play)
app.command("companion", help="Add bots to a game on paper, and keep its score.")(play.play)
app.command()(match.match)
app.command()(score.score)
app.command()(suggest.suggest)
app.add_typer(evaluate.app, name="evaluate")
app.command()(evaluate.calibrate)
app.command()(tournament.tournament)
app.command()(serve.serve)
app.add_typer(memory.app, name="memory")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"unanimo-ai {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Typer needs a callback to hang --version on."""


def main() -> None:
    # Loading the lexicon makes many small objects and no garbage; the default threshold would double its time.
    gc.set_threshold(200_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    log = logging.getLogger("unanimo_ai")
    log.addHandler(logging.StreamHandler())
    log.propagate = False
    try:
        app(prog_name="unanimo")
    except UnanimoError as error:
        print(f"Error: {clean(str(error))}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()  # Spares a last sweep of the lexicon on the way out.
