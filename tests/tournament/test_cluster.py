import contextlib
import json
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from unanimo_ai import UnanimoError
from unanimo_ai.tournament import cluster, run_tournament
from unanimo_ai.tournament.checkpoint import Checkpoint

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """A real scheduler and two workers, each a process of its own."""
    with contextlib.ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        workers = [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, scheduler, workers


def end_at_block(monkeypatch, number, process):
    add = Checkpoint.add

    def counted(self, table, sums):
        add(self, table, sums)
        if self.state[0] == number:
            process.kill()

    monkeypatch.setattr(Checkpoint, "add", counted)


def test_a_cluster_gives_the_same_result_whatever_it_loses(dask, folder, monkeypatch):
    address, scheduler, workers = dask
    study = {"file": folder / "study.toml", "games": 1_000_000}
    expected = run_tournament(**study, jobs=1).to_json()
    end_at_block(monkeypatch, 10, workers[0])
    assert run_tournament(**study, scheduler=address).to_json() == expected
    assert workers[0].wait(5) < 0

    own = study | {"games": 300, "side_games": 0, "strategies": [f"{folder}/my_players.py:Mine"]}
    assert run_tournament(**own, scheduler=address).standings == run_tournament(**own, jobs=1).standings

    end_at_block(monkeypatch, 5, scheduler)
    with pytest.raises(UnanimoError, match="The cluster at"):
        run_tournament(**study, scheduler=address, checkpoint=folder / "run.json")
    assert json.loads((folder / "run.json").read_text())["blocks"] >= 5
    assert run_tournament(**study, checkpoint=folder / "run.json").to_json() == expected


def test_an_unreachable_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(UnanimoError, match="Cannot reach"):
            run_tournament(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
