"""Pool for one, and for two. The rules themselves are tested in the `masatsu-pool` crate."""

import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import masatsu.pettingzoo
from masatsu import InputError
from masatsu.gym import Foul, PoolEnv

with warnings.catch_warnings():
    # It imports PettingZoo's own games, which warn of their own affairs.
    warnings.simplefilter("ignore")
    from pettingzoo.test import api_test, seed_test

GAMES = ["eight-ball", "nine-ball"]
# The cue ball and the 1 are in line with the top side pocket.
DRILL = {"cue": (0, 0.2), 1: (0, 0.5), 8: (-0.5, -0.3), 9: (0.5, -0.3)}


def drill(game="nine-ball", positions=DRILL, options=None, **settings):
    env = PoolEnv(game, noise=0, **settings)
    env.reset(seed=0, options={"positions": positions} | (options or {}))
    return env


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("settings", [{}, {"placing": True, "players": 2, "scatter": 5}])
def test_it_passes_gymnasiums_checker_and_stays_in_its_space(game, settings):
    env = gymnasium.make("masatsu.gym:masatsu/Pool-v0", game=game, **settings)
    check_env(env.unwrapped)
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(300):
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        if terminated or truncated:
            env.reset()


def test_a_pot_is_rewarded_and_the_next_ball_becomes_the_target():
    env = drill()
    observation, reward, *ends, info = env.step(env.action(90, 1.5, height=-0.3))
    balls = observation[:-2].reshape(10, 4)
    assert (reward, ends, info["first_ball"], info["potted"]) == (1, [False, False], 1, 1)
    assert balls[:, 2].tolist() == [0, 1, 1, 1, 1, 1, 1, 1, 0, 0]
    assert balls[8].tolist() == pytest.approx([-0.5, -0.3, 0, 1])
    assert env.world.names == ["cue", *"123456789"]
    assert (env.last_run.positions == env.world.positions).all()


@pytest.mark.parametrize(
    ("stroke", "foul"),
    [
        ({"direction": 90, "speed": 1.5, "height": 0.4}, Foul.SCRATCH),
        ({"direction": 0, "speed": 0.1}, Foul.NO_HIT),
        ({"direction": (1, -1), "speed": 1}, Foul.WRONG_BALL),
        ({"direction": 90, "speed": 0.27}, Foul.NO_RAIL),
    ],
)
def test_a_foul_costs_one_and_gives_ball_in_hand(stroke, foul):
    env = drill(players=2)
    observation, reward, _, _, info = env.step(env.action(**stroke))
    assert (info["foul"], reward, info["player"], observation[-2]) == (foul, -1, 1, 1)


def test_a_soft_break_is_a_foul():
    env = PoolEnv("nine-ball", placing=True)
    env.reset(seed=1)
    assert env.step(env.action(0, 1.6, place=(-0.7, 0)))[4]["foul"] == Foul.WEAK_BREAK


@pytest.mark.parametrize(("solids", "reward", "winner"), [(0, 5, 0), (1, -5, 1)])
def test_the_eight_ends_the_game(solids, reward, winner):
    env = drill("eight-ball", {"cue": (0, 0.2), 8: (0, 0.5), 9: (1, 0)}, {"solids": solids})
    action = env.action(90, 1.5, height=-0.3)
    _, *result, info = env.step(action)
    assert (result, info["winner"]) == ([reward, True, False], winner)
    with pytest.raises(InputError, match="has ended"):
        env.step(action)

    restored, match = PoolEnv(), masatsu.pettingzoo.env()
    assert restored.reset(options=env.get_state())[1]["winner"] == winner
    with pytest.raises(InputError, match="has ended"):
        restored.step(action)
    match.reset(options=env.get_state())
    assert all(match.terminations.values())
    assert match.rewards[f"player_{winner}"] == 1


def test_the_usual_noise_is_the_one_documented():
    usual, given = PoolEnv(), PoolEnv(noise=(0.25, 0.03, 0.02))
    for env in (usual, given):
        env.reset(seed=1)
    action = usual.action(0, 2)
    assert data_equivalence(usual.step(action), given.step(action), exact=True)


@pytest.mark.parametrize(("in_hand", "start"), [(True, (0.3, 0.1)), (False, (0, 0.2))])
def test_the_cue_ball_is_placed_only_when_in_hand(in_hand, start):
    env = drill(options={"in_hand": in_hand}, placing=True, max_shots=1)
    assert env.step(env.action(0, 0, place=(0.3, 0.1)))[2:4] == (False, True)
    assert env.world.body("cue").position == pytest.approx(start)


def test_an_action_is_the_engines_strike():
    env = drill()
    world, stroke = env.world, {"side": 0.25, "height": -0.125, "elevation": 15}
    world.strike("cue", (-1, 1), 3, **stroke)
    world.run()
    info = env.step(env.action((-1, 1), 3, **stroke))[4]
    assert info["stroke"].tolist() == [135, 3, 0.25, -0.125, 15]
    assert env.world.positions == pytest.approx(world.positions, abs=1e-9)
    clipped = drill().step([2.5, 7, 9, 0, -1])[4]["stroke"]
    assert clipped.tolist() == [90, 8, 0.5, 0, 0]


def test_the_seed_decides_the_rack_and_the_noise_whatever_came_before():
    def episode(seed):
        first, _ = env.reset(seed=seed)
        return first, env.step(env.action(-5, 8)), env.get_state(), env.reset()[0]

    env = PoolEnv()
    one, two, again = episode(1), episode(2), episode(1)
    assert data_equivalence(one, again, exact=True)
    assert len({one[0].tobytes(), two[0].tobytes(), one[3].tobytes()}) == 3
    assert one[1][4]["stroke"][0] != two[1][4]["stroke"][0]
    env.np_random = np.random.default_rng(1)
    assert (env.reset()[0] == one[0]).all()


def test_a_game_carries_on_from_its_state_a_copy_or_a_pickle():
    env = PoolEnv(players=2)
    env.reset(seed=4)
    observation = env.step(env.action(-5, 8))[0]
    assert (PoolEnv(players=2).reset(options=env.get_state())[0] == observation).all()
    twins, action = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], env.action(20, 2)
    step = env.step(action)
    assert data_equivalence(twins[0].step(action), step, exact=True)
    assert data_equivalence(twins[1].step(action), step)


def test_a_frame_shows_each_ball_in_its_colour_until_it_sinks():
    def yellow(frame):
        return np.argwhere((frame[..., 0] > 200) & (frame[..., 1] > 150) & (frame[..., 2] < 60))

    env = drill(render_mode="rgb_array")
    frame = env.render()
    assert (frame.shape, frame.dtype) == ((490, 800, 3), np.uint8)
    assert yellow(frame).mean(axis=0) == pytest.approx([230 - 0.5 * 267, 400], abs=4)
    env.step(env.action(90, 1.5, height=-0.3))
    assert len(yellow(env.render())) == 0
    assert drill().render() is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "snooker"}, "game must be 'eight-ball' or 'nine-ball', not 'snooker'"),
        ({"noise": -1}, "angle noise must be from 0"),
        ({"noise": (1, np.nan, 0)}, "speed noise"),
        ({"noise": (1, 2)}, "noise must be one number"),
        ({"players": 3}, "players must be"),
        ({"game": "nine-ball", "scatter": 10}, "scatter must be from 1 to 9"),
        ({"max_shots": 0}, "max_shots"),
        ({"render_mode": "human"}, "render_mode"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        PoolEnv(**settings)


def test_a_refused_call_says_why_and_changes_nothing():
    env = PoolEnv("nine-ball")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    for options, message in [
        ({"position": DRILL}, "no option 'position'"),
        ({"in_hand": True}, "needs 'positions'"),
        ({"player": 1}, r"player must be among \[0\], not 1"),
        ({"positions": DRILL, "scatter": 1}, "not both"),
        ({"positions": DRILL, "solids": 0}, "nobody has the solids"),
        ({"positions": DRILL | {12: (0, 0)}}, "no ball 12"),
        ({"positions": DRILL | {2: (0, 0.51)}}, "ball 1 overlaps ball 2"),
        ({"positions": DRILL | {2: (np.nan, 0)}}, "ball 2 is off the table"),
        ({"positions": {"cue": (0, 0)}}, "ball 9 must be on the table"),
        ({"positions": np.zeros((16, 2))}, r"shape \(10, 2\), not \(16, 2\)"),
    ]:
        with pytest.raises(InputError, match=message):
            env.reset(seed=2, options=options)
    for action, message in [([0, 0], "shape"), ([0, np.inf, 0, 0, 0], "finite"), ("up", "number")]:
        with pytest.raises(InputError, match=message):
            env.step(action)
    for stroke, message in [((0, 9), "speed must be from 0 to 8"), (((0, 0), 1), "direction")]:
        with pytest.raises(InputError, match=message):
            env.action(*stroke)
    with pytest.raises(InputError, match="placing=True"):
        env.action(0, 1, place=(0, 0))
    action = env.action(-15, 8)
    assert data_equivalence(env.step(action), twin.step(action), exact=True)
    assert (env.reset()[0] == twin.reset()[0]).all()


@pytest.mark.parametrize("game", GAMES)
def test_a_match_passes_pettingzoos_tests(game):
    api_test(masatsu.pettingzoo.env(game), num_cycles=300)
    seed_test(lambda: masatsu.pettingzoo.env(game, placing=True))
    match = masatsu.pettingzoo.env(game, render_mode="rgb_array")
    match.reset()
    assert match.render().shape == (490, 800, 3)


def test_players_take_turns_by_the_rules_and_see_their_own_targets():
    match = masatsu.pettingzoo.env(noise=0)
    balls = {"cue": (0, 0.2), 1: (0, 0.5), 8: (0, -0.5), 9: (1, 0)}
    match.reset(options={"positions": balls, "player": 1, "solids": 1})
    targets = [match.observe(agent)[3::4].nonzero()[0].tolist() for agent in match.agents]
    assert targets == [[9], [1]]
    action, seen = match.unwrapped.table.action, []
    shots = [action(90, 1.5, height=-0.3), action(0, 0), action(-90, 2, height=-0.3), None, None]
    for agent, shot in zip(match.agent_iter(), shots, strict=True):
        seen.append((int(agent[-1]), match.last()[1]))
        match.step(shot)
    # Player 1 pots, and then fouls. Player 0 sinks the 8 too soon.
    assert seen[:3] == [(1, 0), (1, 0), (0, 0)]
    assert dict(seen[3:]) == {0: -1, 1: 1}
