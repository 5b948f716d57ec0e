import re

import pytest

from unanimo_ai.language.resources import languages
from unanimo_ai.web.app import STATIC
from unanimo_ai.web.texts import page_texts


def fields(lang):
    return {
        f"{section}.{key}": set(re.findall(r"\{(\w+)\}", text))
        for section, texts in page_texts(lang).items()
        for key, text in texts.items()
        if not key.endswith("_one")
    }


def found_in(folder, files, pattern):
    return {found for path in folder.rglob(files) for found in re.findall(pattern, path.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("lang", languages())
def test_each_language_has_every_text(lang):
    assert fields(lang) == fields("en")
    named = found_in(STATIC, "*.js", rf'"((?:{"|".join(page_texts(lang))})\.\w+)"')
    refusals = {f"error.{name}" for name in found_in(STATIC.parent, "*.py", r'Refusal\(\d+, "(\w+)"')}
    assert named
    assert refusals
    assert named | refusals <= fields(lang).keys()


def test_the_page_takes_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    addresses = set().union(*(found_in(STATIC, f"*.{kind}", r"https?://\w[\w./]+") for kind in ("js", "css", "html")))
    assert addresses == {"http://www.w3.org/2000/svg"}, "a namespace, which is never fetched"
