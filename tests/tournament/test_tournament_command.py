import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from unanimo_ai import UnanimoError
from unanimo_ai.tournament import extras, run_tournament
from unanimo_ai.tournament.settings import load_settings


def test_it_runs_with_no_settings_no_model_and_no_store(unanimo, home):
    done = unanimo("tournament", "--games", 2_000, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.json["games"] == 2_000
    assert not done.json["crowds"]["circular"]
    shares = {row["strategy"]: row["win_share"] for row in done.json["standings"]}
    assert shares["expert"] > shares["human"] > shares["random"]
    assert "numba" in done.stderr
    assert " torch\n" not in done.stderr
    assert not home.exists()


def test_the_terminal_report_and_the_files(unanimo, folder):
    done = unanimo("tournament", folder / "study.toml", "--plots", folder / "plots", "--output", folder / "out.xlsx")
    for part in ("3,000 games", "noisy copy", "Not circular", "Paired", "table size", "Cross-play", "Replicator"):
        assert part in done.stdout
    assert len(list((folder / "plots").glob("*.png"))) == 4
    assert (folder / "out.about.xlsx").is_file()


def test_own_strategies_give_one_result_for_any_jobs(unanimo, folder):
    command = ["tournament", "study.toml", "--strategy", "my_players:Chatty", "--strategy", "human", "--json"]
    one, two = (unanimo(*command, "--games", 600, "--side-games", 5, "--jobs", n, cwd=folder).json for n in (1, 2))
    assert one == two
    assert one["games"] == 600


def test_the_example_settings_are_sound():
    assert len(load_settings(Path(__file__).parents[2] / "docs" / "tournament.toml", {}).strategies) > 3


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_resumes(unanimo, folder, ending):
    arguments = ["tournament", str(folder / "study.toml"), "--games", "1500000", "--jobs", "1", "--json"]
    env = {"UNANIMO_CACHE": str(folder / "cache")}
    quick = "import unanimo_ai.tournament.checkpoint as c, unanimo_ai.cli as cli; c._SECONDS = 0; cli.main()"
    with subprocess.Popen(
        [sys.executable, "-c", quick, *arguments],
        env=os.environ | env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not list(folder.glob("cache/tournaments/*.json")):
            time.sleep(0.01)
        process.send_signal(ending)
    assert process.returncode in (130, -signal.SIGKILL)
    resumed = unanimo(*arguments, env=env)
    assert "Resuming after" in resumed.stderr
    assert resumed.json["standings"] == run_tournament(folder / "study.toml", games=1_500_000).standings
    assert not list(folder.glob("cache/tournaments/*.json"))


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("gmes = 5", 'Did you mean "games"'),
        ("games = 0", "from 1 to"),
        ("games = 1e12", "from 1 to"),
        ("games = true", "whole number"),
        ("games = ", "not valid TOML"),
        ("players = [3, 13]", "from 3 to 12"),
        ("players = []", "one table size"),
        ('players = "8-4"', "such as 6"),
        ("strategies = []", "from 1 to 40"),
        ("strategies = [3]", "not a strategy"),
        ('strategies = ["genius"]', "Unknown strategy"),
        ('strategies = ["sample@nan"]', "temperature"),
        ('strategies = ["replay"]', "people's sheets"),
        ('opponents = ["oracle"]', "cannot be one of them"),
        ('players = 3\nopponents = ["easy", "easy", "easy"]', "room for 2"),
        ('variant = "blitz"', "classic, minute"),
        ('variant = "teams"\nplayers = 3', "4 players at least"),
        ('rule = "strict"', "famille or experts"),
        ('lang = "de"', "Unknown language"),
        ("noise = nan", "from 0 to 5"),
        ("answers = 21", "from 1 to 20"),
        ("jobs = 2", "use --jobs"),
        ("format = 2", "format 2"),
        ('deck = "absent.txt"', "not a file"),
        ('population = "sheets.csv"\ndeck = ["Fromages"]', "no answer for 1 of the cards"),
    ],
)
def test_a_wrong_setting_is_refused(folder, line, fault):
    (folder / "wrong.toml").write_text(line)
    with pytest.raises(UnanimoError, match=fault):
        run_tournament(folder / "wrong.toml")


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        (["--jobs", 0], "jobs"),
        (["--output", "out.doc"], "must end in"),
        (["--output", "absent/out.json"], "no folder"),
        (["--output", "sheets.csv"], "being read"),
        (["--output", "a.parquet", "--raw", "a.parquet"], "two outputs"),
        (["--raw", "games.csv"], ".parquet"),
    ],
)
def test_a_wrong_option_is_refused_before_a_long_run(unanimo, folder, options, fault):
    assert fault in unanimo("tournament", "study.toml", "--games", 10**9, *options, code=2, cwd=folder).stderr


def test_a_missing_extra_gives_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(UnanimoError, match=r'pip install "\.\[parquet\]"'):
        run_tournament(raw=tmp_path / "games.parquet")
