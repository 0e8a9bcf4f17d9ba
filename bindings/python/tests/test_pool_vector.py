import multiprocessing
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from masatsu import InputError
from masatsu.gym import PoolVectorEnv

POOL = "masatsu.gym:masatsu/Pool-v0"


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("game", ["eight-ball", "nine-ball"])
def test_it_gives_what_gymnasiums_own_vector_of_single_environments_does(mode, game):
    settings = {"game": game, "players": 2, "placing": True, "scatter": 2, "max_shots": 9}
    ours = gymnasium.make_vec(POOL, 6, "vector_entry_point", autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(POOL, 6, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(ours, PoolVectorEnv)
    for name in "metadata", "action_space", "observation_space", "single_observation_space":
        assert getattr(ours, name) == getattr(theirs, name)

    def reset(seed=None, **options):
        assert_same(*(envs.reset(seed=seed, options=dict(options)) for envs in (ours, theirs)))

    ours.action_space.seed(1)
    ends = np.zeros(2)
    for seed, options in (7, {}), (None, {"scatter": 1}), ([1, None, 1, 5, None, 2**70], {}):
        reset(seed, **options)
        for count in range(60):
            actions = ours.action_space.sample()
            step = ours.step(actions)
            assert_same(step, theirs.step(actions))
            ends += np.sum(step[2:4], axis=1)
            if mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
                reset(reset_mask=ended)
            if count == 28:
                reset(3, reset_mask=np.arange(6) % 2 == 0, player=1)
    assert ends.all(), "some episodes were won, and some were cut short"


def played(envs):
    envs.reset(seed=1)
    actions = np.random.default_rng(1).uniform(-1, 1, (12, envs.num_envs, 5))
    return [envs.step(action) for action in actions], envs.get_state()


def test_a_state_in_which_some_games_are_won_is_restored():
    envs, twin = (PoolVectorEnv(50, "nine-ball", scatter=1) for _ in range(2))
    envs.reset(seed=1)
    twin.reset(seed=2)
    for actions in np.random.default_rng(1).uniform(-1, 1, (100, 50, 5)):
        observations, _, won, _, _ = envs.step(actions)
        if won.any():
            break
    assert 0 < won.sum() < 50
    assert (twin.reset(options=envs.get_state())[0] == observations).all()
    played = twin.step(np.zeros((50, 5)))[4]["stroke"][:, 1] > 0
    assert (played == ~won).all()


def test_a_second_thread_is_told_that_the_environment_is_in_use():
    envs, done = PoolVectorEnv(50, threads=1), threading.Event()
    envs.reset(seed=1)

    def play():
        while not done.is_set():
            envs.step(np.zeros((50, 5)))

    def meddle():
        while thread.is_alive():
            envs.get_state()

    thread = threading.Thread(target=play)
    thread.start()
    try:
        with pytest.raises(RuntimeError, match="another thread is using this environment"):
            meddle()
    finally:
        done.set()
        thread.join()


def test_the_bits_are_the_same_on_any_number_of_threads():
    one, *more = (played(PoolVectorEnv(50, max_shots=5, threads=count)) for count in (1, 2, 7))
    for other in more:
        assert_same(one, other)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_carries_on_in_a_forked_child():
    envs = PoolVectorEnv(8, threads=2)
    expected = played(envs)
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=lambda: assert_same(played(envs), expected), daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_each_game_can_start_from_a_table_of_its_own():
    envs, others = (PoolVectorEnv(5, players=2, render_mode="rgb_array") for _ in range(2))
    steps, state = played(envs)
    assert_same(others.reset(options=state)[0], steps[-1][0])
    assert_same(others.render(), envs.render())
    assert len({frame.tobytes() for frame in envs.render()}) == 5


def test_without_a_seed_the_games_still_differ():
    assert len(np.unique(PoolVectorEnv(4).reset()[0], axis=0)) == 4


def test_gymnasiums_wrappers_and_time_limit_fit_it():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(POOL, 3, max_episode_steps=2))
    envs.reset(seed=1)
    misses = np.tile([0, -1, 0, 0, 0], (3, 1))
    envs.step(misses)
    assert envs.step(misses)[4]["episode"]["r"].tolist() == [-2, -2, -2]


def test_a_refusal_names_the_environment_and_changes_none():
    envs, twin = (PoolVectorEnv(3, max_shots=1, autoreset_mode="Disabled") for _ in range(2))
    actions = np.zeros((3, 5))
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(actions)
    assert_same(envs.reset(seed=1), twin.reset(seed=1))
    state = envs.get_state()
    state["positions"][:, 0] = [(0, 0), (0, 0), (9, 0)]
    with pytest.raises(InputError, match="environment 2: the cue ball is off the table"):
        envs.reset(seed=5, options=state)
    with pytest.raises(InputError, match="environment 1: an action must be finite"):
        envs.step([[0] * 5, [0, 0, np.nan, 0, 0], [0] * 5])
    with pytest.raises(InputError, match=r"shape \(3, 5\), not \(5,\)"):
        envs.step(actions[0])
    with pytest.raises(InputError, match="one seed, or 3"):
        envs.reset(seed=[1, 2])
    with pytest.raises(InputError, match="reset_mask"):
        envs.reset(options={"reset_mask": [0, 1, 0]})
    assert_same(envs.step(actions), twin.step(actions))
    with pytest.raises(InputError, match="environment 0: the episode has ended"):
        envs.step(actions)
    for name, value in ("num_envs", 0), ("threads", 0), ("autoreset_mode", "never"):
        with pytest.raises(InputError, match=name):
            PoolVectorEnv(**{name: value})


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_a_win_on_the_last_step_is_truncated_too_and_the_next_action_is_ignored(mode):
    envs = gymnasium.make_vec(POOL, 1, mode, game="nine-ball", noise=0, max_episode_steps=1)
    envs.reset(seed=1, options={"positions": {"cue": (0, 0), 9: (0, 0.4)}})
    _, rewards, terminated, truncated, _ = envs.step(np.array([[0.5, -0.6, 0, -0.8, 0]]))
    assert (rewards[0], terminated[0], truncated[0]) == (5, True, True)
    assert envs.step(np.full((1, 5), np.nan))[1][0] == 0


@pytest.mark.parametrize("seed", [1.5, -1, [0, -1]])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="a seed must be a whole number"):
        PoolVectorEnv(2).reset(seed=seed)
