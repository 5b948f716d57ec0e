"""Writing tables that open intact in French Excel and read back unchanged."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from unanimo_ai.errors import UnanimoError

Cell = str | int | float | bool | None
# Text that a spreadsheet would run as a formula, or rewrite as a number or a date.
_FRAGILE = re.compile(r"'*(?:[=+\-@]|0\d+$|\d+[/\-:eE]\d[\d/\-:]*$|\d{12,}$)")


def guarded(text: str) -> str:
    return f"'{text}" if _FRAGILE.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FRAGILE.match(text) else text


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str = ";") -> bytes:
    """Semicolons, decimal commas and a byte-order mark are what French Excel needs."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in (header, *rows):
        writer.writerow(
            guarded(cell) if isinstance(cell, str) else str(cell).replace(".", ",") if isinstance(cell, float) else cell
            for cell in row
        )
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    sheet = workbook.active
    for number, row in enumerate((header, *rows), 1):
        for column, value in enumerate(row, 1):
            # The reader drops a guarding apostrophe, so one that belongs to the text is doubled.
            kept = guarded(value) if isinstance(value, str) and value[:1] == "'" else value
            cell = sheet.cell(number, column, kept)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    suffix = path.suffix.lower()
    content = (
        xlsx_bytes(header, rows) if suffix == ".xlsx" else csv_bytes(header, rows, "\t" if suffix == ".tsv" else ";")
    )
    write_file(path, content)


def write_file(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all."""
    check_writable(path)
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
            path.write_bytes(content)
            return
        with draft.open("wb") as file:
            file.write(content)
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise UnanimoError(f"Cannot write {path}: {error.strerror}.") from None


def check_writable(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """For refusing a bad path before the work that it should hold."""
    if any(other and other.resolve() == path.resolve() for other in inputs):
        raise UnanimoError(f"Will not write over {path}, which is being read: choose another name.")
    if path.is_dir():
        raise UnanimoError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise UnanimoError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UnanimoError(f"Cannot write {path}: permission denied.")


def set_aside(path: Path) -> Path | None:
    """Move a file that is about to be replaced to a free name beside it."""
    if not path.is_file() or not path.stat().st_size:
        return None
    number = 1
    while (kept := path.with_name(f"{path.stem}.{number}{path.suffix}")).exists():
        number += 1
    try:
        return path.rename(kept)
    except OSError as error:
        raise UnanimoError(f"Cannot write {path}: {error.strerror}.") from None
