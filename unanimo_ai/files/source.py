"""From a file's bytes to text or to grids of cells, whatever wrote it."""

import codecs
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from unanimo_ai.errors import UnanimoError

MAX_BYTES = 50_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
_MAX_UNPACKED = 300_000_000
_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Line(NamedTuple):
    number: int
    """As a spreadsheet or an editor shows it."""
    cells: list[str]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnanimoError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise UnanimoError(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnanimoError(f"{path} is an old or password-protected Excel file: save it as .xlsx or CSV.")
    return content


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, path: Path) -> str:
    try:
        text = content.decode(_encoding(content))
    except UnicodeError:
        text = _decode_legacy(content, path)
    if "\0" in text or content.startswith(b"%PDF"):
        raise UnanimoError(f"{path} is not a text file: use CSV, TSV or .xlsx.")
    return text.removesuffix("\x1a")


def _encoding(content: bytes) -> str:
    for bom, encoding in _BOMS:
        if content.startswith(bom):
            return encoding
    start = content[:2000]
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return "utf-8"


def _decode_legacy(content: bytes, path: Path) -> str:
    if _encoding(content).startswith(("utf-16", "utf-32")):
        raise UnanimoError(f"{path} is not a whole text file: it may have been cut short.")
    # Files pasted together mix UTF-8 lines with others.
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    legacy = b"".join(line for line in lines if not _is_utf8(line))
    # Guessers mistake short French files for other scripts; counting accented letters does not.
    encoding = max(("cp1252", "mac_roman", "cp850"), key=lambda name: _plausibility(legacy.decode(name, "replace")))
    return "".join(line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeError:
        return False
    return True


def _plausibility(text: str) -> int:
    return len(re.findall("[éèêëàâçîïôöùûüñœÉŒ’«»€…\xa0]", text))


def text_lines(text: str, separator: str, path: Path) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise UnanimoError(
                    f"{path}, row {number}: a cell is far too long, or a quote is never closed."
                ) from None
            if "end of data" in str(error):
                raise UnanimoError(f"{path}, row {number}: a quote is never closed.") from None
            # Text after a closing quote, as in `"brie" ,` or `"Titanic" le film`: the row is taken as typed.
            typed = io.StringIO(text, newline="").readlines()[reader.line_num - 1]
            cells = next(csv.reader([typed], delimiter=separator, skipinitialspace=True))
            if reader.line_num > number and typed.count('"') % 2:
                raise UnanimoError(f"{path}, row {number}: a quote is never closed.") from None
        _check_size(number, len(cells), path)
        yield Line(number, cells)


def _check_size(row: int, columns: int, path: Path) -> None:
    if row > MAX_ROWS or columns > MAX_COLUMNS:
        raise UnanimoError(f"{path}, row {row}: the limits are {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")


def workbook_sheets(content: bytes, path: Path) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _MAX_UNPACKED:
            raise UnanimoError(f"{path} unpacks to over {_MAX_UNPACKED // 1_000_000} MB, which is the limit.")
        with warnings.catch_warnings(action="ignore"):
            # Merged cells can only be seen in the slower mode; big files have none.
            workbook = load_workbook(io.BytesIO(content), read_only=len(content) > 500_000, data_only=True)
            return {
                sheet.title: _sheet_lines(sheet, path)
                for sheet in workbook.worksheets
                if sheet.sheet_state == "visible"
            }
    except UnanimoError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise UnanimoError(f"{path} is not a readable .xlsx workbook: save it as .xlsx or CSV.") from error


def _sheet_lines(sheet: Any, path: Path) -> list[Line]:
    lines = []
    for number, row in enumerate(sheet.iter_rows(max_col=min(sheet.max_column or MAX_COLUMNS, MAX_COLUMNS)), 1):
        _check_size(number, len(row), path)
        lines.append(Line(number, [_cell_text(cell) for cell in row]))
    for merged in getattr(getattr(sheet, "merged_cells", None), "ranges", ()):
        if merged.min_col == merged.max_col <= MAX_COLUMNS:
            column = merged.min_col - 1
            for line in lines[merged.min_row : merged.max_row]:
                line.cells[column] = lines[merged.min_row - 1].cells[column]
    return lines


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)
