import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from unanimo_ai import UnanimoError
from unanimo_ai.tournament import parallel_env


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("settings", [{}, {"agents": 2, "reward": "win", "variant": "stop", "opponents": ["learner"]}])
def test_it_passes_pettingzoos_own_tests(small, settings):
    parallel_api_test(parallel_env(**small, **settings), num_cycles=50)
    parallel_seed_test(lambda: parallel_env(**small, **settings))
    api_test(parallel_to_aec(parallel_env(**small, **settings)), num_cycles=50)


def test_rewards_follow_the_rules(small):
    env = parallel_env(**small, players=3, answers=2, render_mode="ansi")
    _, infos = env.reset(seed=1)
    blank = env.action_space("player_0").nvec[0] - 1
    seen, rewards, ended, _, _ = env.step({"player_0": [0, 1], "player_1": [0, 0], "player_2": [1, blank]})
    assert rewards == {"player_0": 4, "player_1": 2, "player_2": 2}
    assert seen["player_2"]["totals"].tolist() == [2, 4, 2]
    assert seen["player_2"]["last_sheets"][:, :2].tolist() == [[0, 1], [1, 1], [1, 0]]
    assert all(env.observation_space(agent).contains(seen[agent]) for agent in env.agents)
    assert not any(ended.values())
    assert f"{infos['player_0']['words'][0]}: 2" in env.render()
    with pytest.raises(UnanimoError, match="player_1 must give 2"):
        env.step({"player_0": [0, 1]})


def test_a_tie_goes_to_extra_rounds_and_splits_the_win(small):
    env, rewards = parallel_env(**small, players=4, reward="win"), []
    env.reset(seed=0)
    while env.agents:
        rewards.append(env.step(dict.fromkeys(env.agents, np.arange(6)))[1]["player_0"])
    assert rewards == [0, 0, 0, 0, 0, 0.25]


def test_the_seed_decides_the_episodes(small):
    def episodes(seed):
        env = parallel_env(**small, agents=1)
        env.reset(seed=seed)
        return [(env.step({"player_0": np.arange(6)})[1]["player_0"], env.reset()[1]) for _ in range(8)]

    assert episodes(1) == episodes(1) != episodes(2)
