import csv
import json

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from scipy import stats

from unanimo_ai import UnanimoError
from unanimo_ai.tournament import run_tournament
from unanimo_ai.tournament.blocks import Player
from unanimo_ai.tournament.kernel import WIN
from unanimo_ai.tournament.schedule import Block
from unanimo_ai.tournament.statistics import Sample, estimate, replicator


def test_the_statistics_are_those_of_the_raw_games(small, tmp_path):
    results = run_tournament(**small, strategies=["human", "expert"], games=20_000, raw=tmp_path / "games.parquet")
    games = pd.read_parquet(tmp_path / "games.parquet")
    assert [path.name for path in tmp_path.iterdir()] == ["games.parquet"]
    assert games.groupby("seat").size().tolist() == [6668, 6668, 6666, 6666, 6666, 6666]
    assert (games.themes.map(len) == games.rounds).all()
    assert all(g.totals[g.seat] == g.points for g in games[games.rounds == 3].head(500).itertuples())
    for measure in ("points", "win_share", "rank"):
        wide = games.pivot(index="game", columns="strategy", values=measure).astype(float)
        for row in (*results.standings, *results.differences):
            values = wide[row["strategy"]] - (wide[row["minus"]] if "minus" in row else 0)
            assert row[measure] == pytest.approx(values.mean(), abs=1e-7)
            interval = stats.ttest_1samp(values, 0).confidence_interval()
            assert (row[f"{measure}_low"], row[f"{measure}_high"]) == pytest.approx(tuple(interval), abs=2e-4)


def test_intervals_cover_the_truth_95_times_in_100(scheduled):
    """A person among people wins one game in six."""
    play = Player(scheduled(strategies=["person"]))
    samples = [Sample(600, play(Block(0, 600 * run, 600)).sums) for run in range(1_000)]
    intervals = [estimate([sample], WIN, 0).share_interval() for sample in samples]
    assert 925 <= sum(low <= 1 / 6 <= high for low, high in intervals) <= 975


def test_a_strategy_that_never_wins_still_has_an_interval(small):
    row = run_tournament(**small, strategies=["random"], opponents=["expert"], games=50).standings[0]
    assert (row["win_share"], row["win_share_low"]) == (0, 0)
    assert 0.05 < row["win_share_high"] < 0.1


def test_one_game_has_no_interval(small):
    results = run_tournament(**small | {"side_games": 1}, games=1)
    assert results.standings[0]["points_low"] is None
    assert "Infinity" not in json.dumps(results.to_json(), allow_nan=False)


def test_comparisons_share_their_draws(small):
    both = run_tournament(**small, strategies=["human", "learner", "human"], games=2_000)
    alone = run_tournament(**small, strategies=["human"], games=2_000).standings[0]
    assert [row["points"] for row in both.standings[1:]] == [alone["points"]] * 2
    assert [(row["place"], row["place_low"], row["place_high"]) for row in both.standings[1:]] == [(2, 2, 3)] * 2


def test_cross_play_and_table_sizes(small):
    results = run_tournament(**small | {"side_games": 3_000}, strategies=["expert", "easy"], games=1_000)
    cells = {(row["strategy"], row["against"]): row["win_share"] for row in results.cross_play}
    assert cells["expert", "expert"] == pytest.approx(1 / 6)
    assert cells["easy", "expert"] < 0.01 < cells["easy", "easy"] < 0.2 < cells["expert", "easy"]
    assert [row["players"] for row in results.table_sizes] == [*range(3, 13)] * 2
    assert results.replicator[-2] == {"generation": 200, "strategy": "expert", "share": 1}


def test_several_sizes_are_each_played_in_full(small):
    results = run_tournament(**small, strategies=["human"], players="3,11-12", games=500)
    assert [(row["players"], row["games"]) for row in results.table_sizes] == [(3, 500), (11, 500), (12, 500)]
    assert results.standings[0]["points"] == pytest.approx(np.mean([row["points"] for row in results.table_sizes]))


def test_the_replicator_finds_the_hawk_dove_mix():
    assert replicator(np.array([[0.0, 3], [1, 2]]))[-1] == pytest.approx([0.5, 0.5])
    assert replicator(np.array([[0.0, 5], [1, 2]]))[-1] == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("settings", "circular"), [({}, False), ({"noise": 0}, True), ({"opponents": ["human"]}, True)]
)
def test_the_result_says_whether_it_is_circular(small, settings, circular):
    assert run_tournament(**small, **settings, strategies=["expert"], games=5).crowds["circular"] is circular


def test_a_result_can_be_made_again_from_its_settings(folder):
    first = run_tournament(folder / "study.toml").to_json()
    assert run_tournament(**json.loads(json.dumps(first["settings"]))).to_json() == first
    assert set(first["versions"]["files"]) == {"population", "beliefs"}


def test_every_format_carries_the_settings(folder):
    results = run_tournament(folder / "study.toml")
    for name in ("out.json", "out.csv", "out.parquet"):
        results.save(folder / name)
    assert json.loads((folder / "out.json").read_bytes()) == results.to_json()
    table = pq.read_table(folder / "out.parquet")
    assert table.to_pylist() == results.standings
    assert json.loads(table.schema.metadata[b"unanimo"])["versions"] == results.versions
    cross_play = pd.read_csv(folder / "out.cross_play.csv", sep=";", decimal=",")
    assert cross_play.win_share.tolist() == pytest.approx([row["win_share"] for row in results.cross_play])
    about = dict(csv.reader((folder / "out.about.csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert about["settings.seed"] == "4"
    with pytest.raises(UnanimoError, match="being read"):
        results.save(folder / "sheets.csv")


def test_the_seed_alone_decides(small):
    def standings(**settings):
        return run_tournament(**small, games=70_000, **settings).standings

    assert standings(jobs=1) == standings(jobs=2) == standings(jobs=5) != standings(seed=1)


def test_an_interrupted_run_resumes_to_the_same_result(small, tmp_path, monkeypatch):
    settings = small | {"strategies": ["human", "easy"], "games": 60_000, "jobs": 1}
    whole = run_tournament(**settings, raw=tmp_path / "whole.parquet")
    files, starts = {"checkpoint": tmp_path / "run.json", "raw": tmp_path / "resumed.parquet"}, []
    play = Player.__call__

    def interrupted_once(self, block):
        starts.append(block.start)
        if len(starts) == 3:
            raise KeyboardInterrupt
        return play(self, block)

    monkeypatch.setattr(Player, "__call__", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run_tournament(**settings, **files)
    with pytest.raises(UnanimoError, match="other settings"):
        run_tournament(**settings, **files, seed=1)
    assert run_tournament(**settings, **files).to_json() == whole.to_json()
    assert len(starts) == len(set(starts)) + 1
    assert pq.read_table(tmp_path / "resumed.parquet").equals(pq.read_table(tmp_path / "whole.parquet"))


def test_another_file_is_never_taken_for_a_checkpoint(small, tmp_path):
    (tmp_path / "notes.json").write_text("[1, 2]")
    with pytest.raises(UnanimoError, match="not a checkpoint"):
        run_tournament(**small, games=5, checkpoint=tmp_path / "notes.json")
    assert (tmp_path / "notes.json").read_text() == "[1, 2]"


def test_real_people_can_be_replayed(human):
    results = run_tournament(
        population=human / "en_animals_sheets.csv", lang="en", rule="famille", games=20_000, side_games=0
    )
    found = {row["strategy"]: row["win_share"] for row in results.standings}
    assert found["replay"] == pytest.approx(1 / 6, abs=0.01)
    assert found["expert"] > found["replay"] > found["random"]
