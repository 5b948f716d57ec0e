import os
import subprocess
import sys
import zipfile
from pathlib import Path


def test_a_built_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = "from unanimo_ai.language.resources import DATA; print(DATA); from unanimo_ai.cli import main; main()"
    played = subprocess.run(
        [sys.executable, "-c", script, "play", "--lang", "en", "--seed", "1"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        input="",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert played.stdout.startswith(str(tmp_path / "site" / "unanimo_ai" / "data"))
    assert "win" in played.stdout.splitlines()[-1]
