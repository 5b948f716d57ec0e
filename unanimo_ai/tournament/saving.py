"""Results as files. Each format carries the settings and the versions."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import Cell, check_writable, write_file, write_table
from unanimo_ai.tournament.extras import require
from unanimo_ai.tournament.results import TABLES, Row

METADATA = "unanimo"
_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".parquet")


def output_files(path: Path, inputs: Iterable[Path | None]) -> dict[str, Path]:
    """Where each table would go; refused if one cannot be written. The standings take the name given."""
    suffix, inputs = path.suffix.lower(), list(inputs)
    if suffix not in _SUFFIXES:
        raise UnanimoError(f"Cannot write {path}: its name must end in {', '.join(_SUFFIXES)}.")
    if suffix == ".parquet":
        require("parquet")
    others = {".json": (), ".parquet": TABLES[1:]}.get(suffix, (*TABLES[1:], "about"))
    files = {TABLES[0]: path} | {name: path.with_name(f"{path.stem}.{name}{path.suffix}") for name in others}
    for file in files.values():
        check_writable(file, inputs)
    return files


def save(path: Path, about: dict[str, Any], tables: Mapping[str, Sequence[Row]], inputs: Iterable[Path]) -> list[Path]:
    files, suffix = output_files(path, inputs), path.suffix.lower()
    if suffix == ".json":
        write_file(path, json.dumps({**about, **tables}, ensure_ascii=False, indent=2).encode())
        return [path]
    tables = {**tables, "about": [{"name": name, "value": value} for name, value in _flat("", about)]}
    for name, file in files.items():
        rows = tables[name]
        if suffix == ".parquet":
            write_file(file, _parquet_bytes(rows, about))
        else:
            write_table(file, list(rows[0]) if rows else ["strategy"], [list(row.values()) for row in rows])
    return list(files.values())


def _flat(name: str, value: Any) -> Iterator[tuple[str, Cell]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(f"{name}.{key}" if name else key, inner)
    else:
        yield name, json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value


def _parquet_bytes(rows: Sequence[Row], about: dict[str, Any]) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    out = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(rows).replace_schema_metadata({METADATA: json.dumps(about)}), out)
    return bytes(out.getvalue().to_pybytes())
