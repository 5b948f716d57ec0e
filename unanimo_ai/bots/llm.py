"""An optional language model behind any OpenAI-compatible chat endpoint."""

import hashlib
import http.client
import json
import logging
import os
import re
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from urllib.parse import urlsplit

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.language import Language
from unanimo_ai.language.resources import cache_folder
from unanimo_ai.text import clean

KEY_VARIABLE = "UNANIMO_LLM_KEY"
CACHE_FORMAT = 1
_MAX_REPLY = 200_000
_FEWEST, _MOST = 6, 20

log = logging.getLogger("unanimo_ai")


class _NoAnswer(Exception):
    """Its text is ours alone: a server's words could echo the key."""


class LanguageModel:
    def __init__(self, url: str, model: str, language: Language, *, timeout: float = 20) -> None:
        try:
            self._address = urlsplit(url)
            valid = self._address.scheme in ("http", "https") and self._address.hostname and self._address.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise UnanimoError("The language model's address must look like http://localhost:11434/v1.")
        if self._address.username or self._address.query:
            raise UnanimoError(f"Keep keys out of the language model's address: set {KEY_VARIABLE}.")
        self._model = model
        self._language = language
        self._timeout = timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()

    def answers(self, theme: str) -> list[str]:
        """What the model expects people to write, likeliest first. None, with a notice, when it fails."""
        say = self._language.say
        messages = [
            {"role": "system", "content": say("llm.task")},
            {"role": "user", "content": say("llm.example_theme")},
            {"role": "assistant", "content": say("llm.example_answers")},
            {"role": "user", "content": theme},
        ]
        request = {"model": self._model, "messages": messages, "temperature": 0, "seed": 0, "max_tokens": 200}
        body = json.dumps(request).encode()
        path = cache_folder() / "llm" / f"{hashlib.sha256(self._address.geturl().encode() + body).hexdigest()}.json"
        with suppress(OSError, ValueError, LookupError, TypeError, _NoAnswer):
            cached = json.loads(path.read_text(encoding="utf-8"))
            if cached["format"] == CACHE_FORMAT:
                return self._checked(cached["answers"])
        try:
            answers = self._checked(_items(self._ask(body)))
        except _NoAnswer as failure:
            log.warning("%s", say("notice.llm_failed", theme=theme, cause=failure))
            return []
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"format": CACHE_FORMAT, "answers": answers}), encoding="utf-8")
        return answers

    def _ask(self, body: bytes) -> str:
        outcome: list[str | _NoAnswer] = []

        def ask() -> None:
            try:
                outcome.append(self._post(body))
            except _NoAnswer as failure:
                outcome.append(failure)

        # A socket's time-out starts again at every byte; a thread gives one deadline for the whole reply.
        thread = threading.Thread(target=ask, daemon=True)
        thread.start()
        thread.join(self._timeout)
        reply = outcome[0] if outcome else _NoAnswer(f"no reply in {self._timeout:g} s")
        if isinstance(reply, _NoAnswer):
            raise reply
        return reply

    def _post(self, body: bytes) -> str:
        """Follows no redirect and uses no proxy, so the key goes only where the user said."""
        address = self._address
        connect = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
        route = (address.path.rstrip("/") or "/v1").removesuffix("/chat/completions") + "/chat/completions"
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        try:
            with closing(connect(address.hostname or "", address.port, timeout=self._timeout + 1)) as connection:
                connection.request("POST", route, body, headers)
                response = connection.getresponse()
                if response.status != 200:
                    raise _NoAnswer(f"HTTP {response.status}")
                return str(json.loads(response.read(_MAX_REPLY))["choices"][0]["message"]["content"])
        except (OSError, http.client.HTTPException) as error:
            raise _NoAnswer(type(error).__name__) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise _NoAnswer("not a chat reply") from None

    def _checked(self, items: Sequence[str]) -> list[str]:
        speller = self._language.speller
        answers: dict[str, str] = {}
        for item in map(clean, items):
            if (
                re.fullmatch(r"\w[\w'’ .&+-]{0,39}", item)
                and len(item.split()) <= 4
                and not (self._key and self._key in item)
            ):
                answers.setdefault(speller.key(item), item)
        kept = list(answers.values())[:_MOST]
        sensible = [a for a in kept if self._language.knows(a) or (not a.isdigit() and speller.is_sound(a))]
        # Names that no dictionary has are fine among real words, but a list of nothing else is noise.
        names = [a for a in kept if a in sensible or a[0].isupper()]
        if len(names) < _FEWEST or 3 * len(sensible) < len(kept):
            raise _NoAnswer("unusable reply")
        return names


def _items(reply: str) -> list[str]:
    """The entries of a list, whether it came with commas, bullets, numbers or as JSON."""
    reply = re.sub(r"<think>.*?(</think>|$)|```\w*", "", reply, flags=re.DOTALL)
    reply = re.sub(r"\([^()\n]{0,200}\)", "", reply[:5_000])
    pieces = (piece.rpartition(":")[2] for piece in re.split(r"[,;\n]", reply))
    return [re.sub(r"^\s*\d+[.)]\s+", "", piece).strip(" \t\r-*•\"'`[]{}.") for piece in pieces]
