"""Slopes, height maps, belts, tables and forces: given, read back, changed and felt."""

import dataclasses
import json
import math
import pickle
from typing import Any

import numpy as np
import pytest

from masatsu import Heights, InputError, NeverStopsError, Surface, World

GRID: Any = {"min": (0, 0), "max": (4, 2), "rows": [[0, 1], [0.5, 1.5]]}
HEIGHTS = Heights(min=(0, 0), max=(4, 2), rows=[(0, 1), (0.5, 1.5)])
TABLE = [(0, 0.125), (2, 0.25)]
AREA: Any = {"center": (0, 0), "radius": 9}

# What is given, and the fields that show it.
KEYS: list[tuple[dict[str, Any], dict[str, Any]]] = [
    ({"friction": TABLE}, {"friction": 0.125, "friction_table": TABLE}),
    ({"rolling_friction": TABLE}, {"rolling_friction": 0.125, "rolling_friction_table": TABLE}),
    ({"static_friction": 0.5}, {"static_friction": 0.5}),
    ({"slope": (0.25, -0.5)}, {"slope": (0.25, -0.5)}),
    ({"heights": GRID}, {"heights": HEIGHTS}),
    ({"velocity": (1, 2)}, {"velocity": (1, 2)}),
    ({"drag": 3}, {"drag": 3}),
]


def zoned(**keys: Any) -> World:
    world = World()
    world.add_zone(**AREA, **keys)
    return world


@pytest.mark.parametrize(
    ("given", "shown"), [*KEYS, ({"rolling_friction_while_sliding": True},) * 2]
)
def test_the_floor_takes_each_key(given: dict[str, Any], shown: dict[str, Any]) -> None:
    plain, changed = World(spin_friction=1), World(spin_friction=1)
    changed.set_floor(**given)
    read = World.from_scene(json.dumps({"floor": given | {"spin_friction": 1}}))
    for world in World(**given, spin_friction=1), changed, read:
        world.set_floor(spin_friction=1)
        assert world.floor == dataclasses.replace(plain.floor, **shown)


@pytest.mark.parametrize(("given", "shown"), KEYS)
def test_a_zone_takes_each_key_and_gives_it_back_to_the_floor(
    given: dict[str, Any], shown: dict[str, Any]
) -> None:
    plain, changed = zoned(spin_friction=1), zoned()
    changed.set_zone(0, **given)
    unset: dict[str, Any] = dict.fromkeys(given, "floor")
    for world in zoned(**given), changed, World.from_scene(json.dumps({"zones": [AREA | given]})):
        world.set_zone(0, spin_friction=1)
        assert world.zones[0] == dataclasses.replace(plain.zones[0], **shown)
        world.set_zone(0, **unset)
        assert world.zones == plain.zones


def test_arrays_and_records_are_taken_too() -> None:
    rows = np.asfortranarray(GRID["rows"], np.float32)
    floor = World(heights=GRID | {"rows": rows}, friction=np.array(TABLE)).floor
    assert floor == World(heights=HEIGHTS, friction=TABLE).floor
    assert World(heights=HEIGHTS).surface_at((1, 1)).slope == (0.25, 0.25)


def test_a_key_replaces_its_other_form() -> None:
    keys: dict[str, Any] = {"friction": TABLE, "heights": GRID}
    world = World(**keys)
    world.add_zone(**AREA, **keys)
    world.set_floor(friction=0.125, slope=(0, 0))
    world.set_zone(0, friction=0.125, slope=(0, 0))
    for surface in world.floor, world.zones[0]:
        assert (surface.friction_table, surface.heights, surface.slope) == (None, None, (0, 0))
    world.set_zone(0, heights=GRID)
    assert (world.zones[0].heights, world.zones[0].slope) == (HEIGHTS, None)


def test_friction_and_static_friction_move_together_in_either_direction() -> None:
    world = zoned()
    for friction in 2, 0.01, 3:
        world.set_floor(friction=friction, static_friction=2 * friction)
        world.set_zone(0, friction=friction / 4, static_friction=friction / 2)
        assert world.floor.static_friction == 2 * friction
        assert world.surface_at((0, 0)).static_friction == friction / 2
    world.set_floor(friction=9, static_friction="friction")
    assert (world.floor.friction, world.floor.static_friction) == (9, None)


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"slope": (0.8, 0.6)}, InputError, "sine"),
        ({"slope": (math.nan, 0)}, InputError, "slope must be"),
        ({"slope": 0.5}, TypeError, "slope must be two numbers"),
        ({"slope": (0.1, 0), "heights": GRID}, InputError, "either slope or heights"),
        ({"heights": GRID | {"rows": [[0, 0], [0]]}}, InputError, r"rows\[1\]: the grid is ragged"),
        ({"heights": GRID | {"rows": [[0, 9], [0, 9]]}}, InputError, "the slope reaches 1"),
        ({"heights": GRID | {"rows": [[0, math.nan]] * 2}}, InputError, "each height must be"),
        ({"heights": GRID | {"rows": np.zeros((2, 0))}}, InputError, "at least two rows"),
        ({"heights": GRID | {"rows": np.zeros(4)}}, InputError, "rows must be rows of numbers"),
        ({"heights": GRID | {"min": (0,)}}, InputError, "heights.min must be two numbers"),
        ({"heights": {"rows": GRID["rows"]}}, TypeError, "heights must be a dict of"),
        ({"heights": np.zeros((3, 2))}, TypeError, "heights must be a dict of"),
        ({"friction": [(1, 0.1), (0, 0.2)]}, InputError, r"friction\[1\]: the rows must be sorted"),
        ({"friction": [(0, 0.1, 0.2)]}, InputError, r"friction\[0\] must be two numbers"),
        ({"rolling_friction": []}, InputError, "rolling_friction: it needs at least one row"),
        ({"friction": (0.3, 0.2)}, TypeError, r"\[speed, value\]"),
        ({"friction": -1}, InputError, "friction must be from 0"),
        ({"static_friction": 0.1}, InputError, "at least the friction"),
        ({"velocity": (math.inf, 0)}, InputError, "velocity must be"),
        ({"drag": -1}, InputError, "drag must be from 0"),
    ],
)
def test_a_refusal_changes_nothing(
    keys: dict[str, Any], error: type[Exception], words: str
) -> None:
    world, keys = zoned(), keys | {"spin_friction": 0.5}
    world.add_body((0, 0), 1, velocity=(1, 0))
    before = world.snapshot()
    for call in World, zoned, world.set_floor, lambda **keys: world.set_zone(0, **keys):
        with pytest.raises(error, match=words):
            call(**keys)
    assert world.snapshot() == before


def test_friction_cannot_be_raised_past_a_static_friction() -> None:
    world = World(static_friction=0.5)
    world.add_zone(**AREA, friction=0.1, static_friction=0.5)
    with pytest.raises(InputError, match="at least the friction"):
        world.set_floor(friction=0.6)
    with pytest.raises(InputError, match="at least the friction"):
        world.set_zone(0, friction=0.6)


def test_a_force_is_given_changed_and_refused() -> None:
    world = World(friction=1, gravity=1)
    sled = world.add_body((0, 0), 0.1, mass=2, force=(6, 0), name="sled")
    (other,) = world.add_bodies([(0, 5)], 0.1, force=(0, 0.5))
    assert [world.body(name).force for name in (sled, other)] == [(6, 0), (0, 0.5)]
    with pytest.raises(NeverStopsError, match=r"`sled` never stops.*until"):
        world.predict()
    world.step(1)
    before = world.state_hash()
    with pytest.raises(InputError, match="force must be"):
        world.set_body(sled, restitution=0.5, force=(math.nan, 0))
    assert world.state_hash() == before
    world.set_body(sled, force=(0, 0))
    assert world.run().time == pytest.approx(3, abs=1e-12)
    assert world.positions == pytest.approx(np.array([(3, 0), (0, 5)]), abs=1e-12)


def test_a_floor_that_is_tilted_between_steps_lets_go_past_its_static_friction() -> None:
    world = World(friction=0.25, static_friction=0.5, gravity=1)
    world.add_body((0, 0), 0.1)
    world.set_floor(slope=(0.28, 0))
    assert world.step(1) == []
    assert world.at_rest
    world.set_floor(slope=(0.6, 0))
    world.step(1)
    assert world.body(0).velocity == pytest.approx((-0.6 + 0.25 * 0.8, 0), abs=1e-12)


def test_a_world_with_heights_survives_a_pickle() -> None:
    green = World.built_in("green")
    green.step(1)
    again = pickle.loads(pickle.dumps(green))
    assert again.floor == green.floor == pickle.loads(pickle.dumps(green.floor))
    assert again.run().time == green.run().time
    assert again.state_hash() == green.state_hash()


def test_a_record_pickled_before_these_keys_gets_their_defaults() -> None:
    saved = b"cmasatsu\nSurface\n)\x81(F0.2\nF0.01\nF0.01\nlb."
    assert isinstance(pickle.loads(saved), Surface)
    assert pickle.loads(saved) == World().floor


def test_samples_give_velocity_spin_and_energy() -> None:
    world = World(friction=1, rolling_friction=0, gravity=1)
    world.add_body((0, 0), 0.5, kind="ball", mass=2, velocity=(7, 0))
    world.add_body((0, 5), 0.5, velocity=(0, 2))
    run, times = world.run(until=3), [-1, 1, 2.5, 9]
    # The ball slips until time 2, and then rolls at 5/7 of its speed.
    speeds, spins, disc = np.array([7, 6, 5, 5]), np.array([0, 5, 10, 10]), np.array([2, 1, 0, 0])
    assert np.array_equal(run.sample(times, of="position"), run.sample(times))
    assert run.sample(times, of="velocity") == pytest.approx(
        np.array([[(speed, 0), (0, other)] for speed, other in zip(speeds, disc, strict=True)])
    )
    assert run.sample(times, of="spin") == pytest.approx(
        np.array([[(0, spin, 0), (0, 0, 0)] for spin in spins])
    )
    assert run.sample(times, of="energy") == pytest.approx(
        np.column_stack([speeds**2 + 0.1 * spins**2, disc**2 / 2])
    )
    with pytest.raises(InputError, match="of must be one of `position`, `velocity`"):
        run.sample(times, of="speed")  # type: ignore[arg-type]
