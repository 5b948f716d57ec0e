"""Users' text, made safe to keep and to show."""

import unicodedata

from unanimo_ai.errors import UnanimoError

MAX_ANSWER = 100
MAX_THEME = 300
MAX_NAME = 80


def clean(text: str) -> str:
    """One line, single spaces, no control or invisible character."""
    if not text.isprintable():
        text = "".join(" " if c.isspace() else c for c in text if c.isspace() or not _is_hidden(c))
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff"


def checked(text: str, what: str, limit: int) -> str:
    """Cleaned text, refused when empty or too long."""
    if not isinstance(text, str):
        raise UnanimoError(f"The {what} must be text, not {type(text).__name__}.")
    text = clean(text)
    if not text:
        raise UnanimoError(f"The {what} is empty.")
    if len(text) > limit:
        raise UnanimoError(f'The {what} "{text[:30]}…" has {len(text)} characters; the limit is {limit}.')
    return text


def checked_answer(text: str) -> str:
    return checked(text, "answer", MAX_ANSWER)


def checked_theme(text: str) -> str:
    return checked(text, "theme", MAX_THEME)


def checked_name(text: str) -> str:
    return checked(text, "name", MAX_NAME)
