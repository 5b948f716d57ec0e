import json
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from unanimo_ai import UnanimoError
from unanimo_ai.bots.llm import LanguageModel
from unanimo_ai.language import resources

WORDS = ["pomme", "poire", "banane", "fraise", "cerise", "kiwi", "abricot"]
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
UNKNOWN = "Ce que Zorglub cache dans son scaphandre"


@pytest.fixture
def server():
    release = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            mock.requests.append((self.path, self.headers["Authorization"], body))
            if mock.reply is None:
                release.wait(10)
                return
            self.send_response(mock.status)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": mock.reply}}]}).encode())

        def log_message(self, *_):
            pass

    mock = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    mock.requests, mock.status, mock.reply = [], 200, ", ".join(WORDS)
    mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    yield mock
    release.set()
    mock.shutdown()
    mock.server_close()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UNANIMO_CACHE", str(tmp_path / "cache"))
    return resources.cache_folder()


@pytest.mark.parametrize(
    "reply",
    [
        ", ".join(WORDS) + ".",
        json.dumps({"answers": WORDS}),
        "<think>Voyons, un, deux</think>Voici la liste :\n"
        + "\n".join(f"{i}. **{w}** (fruit)" for i, w in enumerate(WORDS)),
    ],
)
def test_replies_are_parsed_and_cached_without_the_key(server, fr, cache, monkeypatch, reply):
    monkeypatch.setenv("UNANIMO_LLM_KEY", "sk-secret")
    server.reply = reply
    model = LanguageModel(server.url, "tiny", fr)
    assert model.answers("Fruits") == model.answers("Fruits") == WORDS
    ((path, authorization, body),) = server.requests
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer sk-secret", "tiny")
    (stored,) = cache.rglob("*.json")
    assert "sk-secret" not in stored.read_text()


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (200, None, "no reply in"),
        (401, "bad key sk-secret", "HTTP 401"),
        (200, "Je suis désolé, mais je ne peux pas vous aider à répondre à cela.", "unusable"),
        (200, "qzx, wvk, zzrt, plkq, mnbv, xcvb, ghjk", "unusable"),
    ],
)
def test_failures_give_a_notice_and_nothing(server, fr, cache, caplog, monkeypatch, status, reply, cause):
    monkeypatch.setenv("UNANIMO_LLM_KEY", "sk-secret")
    server.status, server.reply = status, reply
    assert LanguageModel(server.url, "tiny", fr, timeout=0.5).answers("Fruits") == []
    assert cause in caplog.text
    assert "sk-secret" not in caplog.text
    assert not cache.exists()


def test_a_server_that_is_down(fr, cache, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert LanguageModel(f"http://127.0.0.1:{closed.getsockname()[1]}", "tiny", fr).answers("Fruits") == []
    assert "ConnectionRefusedError" in caplog.text


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://127.0.0.1", "http://me:sk-secret@127.0.0.1"])
def test_bad_addresses_are_refused_without_being_shown(fr, url):
    with pytest.raises(UnanimoError) as refusal:
        LanguageModel(url, "tiny", fr)
    assert "sk-secret" not in str(refusal.value)


def test_only_themes_that_the_bank_lacks_go_to_the_model(server, unanimo):
    found = unanimo("suggest", "Fruits", UNKNOWN, "--llm-url", server.url, "--llm-model", server.url, "--json").json
    assert [item["source"] for item in found] == ["bank", "llm"]
    assert found[1]["words"] == WORDS[:6]


@pytest.fixture
def real_server():
    """Transformers' own OpenAI-compatible server, on loopback."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", SMALL_MODEL, "--host", "127.0.0.1", "--port"]
    with subprocess.Popen([*command, str(port), "--device", "cpu", "--dtype", "float32"]) as process:
        try:
            for _ in range(600):
                assert process.poll() is None, "the server did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_a_real_server_with_a_small_model(real_server, en, cache, caplog):
    model = LanguageModel(real_server, SMALL_MODEL, en, timeout=300)
    themes = ("In a kitchen", "At the zoo", "In a garden", "Fruits")
    answers = next(filter(None, map(model.answers, themes)), [])
    assert len(answers) >= 6, caplog.text
    assert any(map(en.knows, answers))
