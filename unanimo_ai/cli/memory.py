from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.errors import UnanimoError

if TYPE_CHECKING:
    from unanimo_ai.files.store import Store

app = o.new_app("See, export, erase or switch off what the bots remember.")
OneGroup = Annotated[str | None, typer.Option("--group", help="One group only.")]


def _store(group: str | None = None) -> "Store":
    from unanimo_ai.files.store import Store

    store = Store()
    if group is not None and all(row["group"] != group for row in store.summary()):
        raise UnanimoError(f'Nothing is remembered of a group called "{group}": see `unanimo memory list`.')
    return store


@app.command("list")
def list_groups(as_json: o.Json = False) -> None:
    """Show how much is remembered of each group."""
    store = _store()
    groups = store.summary()
    if as_json:
        o.print_json({"path": str(store.path), "learning": store.learning, "groups": groups})
        return
    from unanimo_ai.cli.screen import show_table

    print(f"Store: {store.path}\nLearning is {'on' if store.learning else 'off'}.")
    if groups:
        show_table("Remembered", [name.replace("_", " ") for name in groups[0]], [list(row.values()) for row in groups])
    else:
        print("Nothing is remembered.")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A .csv, .tsv or .xlsx file for the answers; the rulings go beside it.")],
    group: OneGroup = None,
) -> None:
    """Write the answers as sheets that --norms reads, and the rulings as a file that --rulings reads."""
    from unanimo_ai.files.export import check_writable, write_table

    store = _store(group)
    check_writable(file, inputs=[store.path])
    answers, rulings = store.answer_rows(group), store.ruling_rows(group)
    write_table(file, ("group", "lang", "played", "round", "theme", "player", "answer"), answers)
    print(f"{len(answers)} answers written to {file}.")
    if rulings:
        beside = file.with_name(f"{file.stem}-rulings{file.suffix}")
        write_table(beside, ("group", "lang", "rule", "theme", "a", "b", "same"), rulings)
        print(f"{len(rulings)} rulings written to {beside}.")


@app.command()
def erase(
    group: OneGroup = None, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Forget one group, or everything."""
    store = _store(group)
    if not yes:
        typer.confirm(f"Forget {f'the group {group}' if group else 'everything'} for good?", abort=True)
    store.erase(group)
    print("Erased.")


@app.command()
def off() -> None:
    """Stop learning, and stop using what was learned. Nothing is erased."""
    _store().switch_learning(False)
    print("Learning is off.")


@app.command()
def on() -> None:
    """Learn again."""
    _store().switch_learning(True)
    print("Learning is on.")
