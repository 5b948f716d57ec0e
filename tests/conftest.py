import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from unanimo_ai.language.language import load_language

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

HUMAN = Path(__file__).resolve().parents[2] / "shared" / "human"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's store."""
    monkeypatch.setenv("UNANIMO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def fr():
    return load_language("fr")


@pytest.fixture(scope="session")
def en():
    return load_language("en")


@pytest.fixture
def human():
    if not HUMAN.is_dir():
        pytest.skip("people's data is not in ../shared/human")
    return HUMAN


@pytest.fixture
def unanimo():
    """Runs the command as a user would. The result has `.json` when --json was given."""

    def run(*arguments, stdin="", code=0, env=None, cwd=None):
        command = [sys.executable, "-m", "unanimo_ai", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | (env or {}), cwd=cwd
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == code, done.stderr
        done.json = json.loads(done.stdout) if "--json" in arguments and code == 0 else None
        return done

    return run
