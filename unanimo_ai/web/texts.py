"""The page's texts, from each language's `web.toml`, and the refusals that are worded there."""

import tomllib
from functools import cache

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.resources import language_folder, languages


@cache
def page_texts(lang: str) -> dict[str, dict[str, str]]:
    """A language that has no texts of its own is played on the English page."""
    path = language_folder(lang) / "web.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else page_texts("en")


@cache
def language_names() -> dict[str, str]:
    own = {code: (language_folder(code) / "web.toml").is_file() for code in languages()}
    return {code: page_texts(code)["page"]["language"] if has_texts else code for code, has_texts in own.items()}


class Refusal(UnanimoError):
    """A request turned down. The page words it again, in its own language, from `error` and `values`."""

    def __init__(self, status: int, error: str, /, **values: object) -> None:
        super().__init__(page_texts("en")["error"][error].format(**values))
        self.status = status
        self.error = error
        self.values = values

    def to_json(self) -> dict[str, object]:
        return {"error": self.error, "message": str(self), "values": self.values}
