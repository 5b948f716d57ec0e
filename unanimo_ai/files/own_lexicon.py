from pathlib import Path

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.source import decode, is_workbook, read_bytes
from unanimo_ai.files.table import filled_rows, read_grids
from unanimo_ai.language.lexicon import parse_concepts
from unanimo_ai.text import MAX_ANSWER, clean


def read_lexicon(path: Path) -> str:
    """A user's concepts in the lexicon's own format. In a spreadsheet, a row's cells are one concept's names."""
    content = read_bytes(path)
    if is_workbook(content):
        lines = [",".join(row.cells) for sheet in read_grids(path).values() for row in filled_rows(sheet())]
    else:
        lines = decode(content, path).translate({9: ",", ord(";"): ",", ord('"'): None}).splitlines()
    text = "\n".join(clean(line).strip(",") for line in lines)
    concepts = list(parse_concepts(text, str(path)))
    if not concepts:
        raise UnanimoError(f"{path} holds no concept.")
    for concept in concepts:
        if any(len(name.text) > MAX_ANSWER for name in concept.names):
            raise UnanimoError(
                f"{path}, line {concept.line}: a name has over {MAX_ANSWER} characters. Separate names with commas."
            )
    return text
