"""Edits for a game loop."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

from masatsu import InputError, UnknownNameError, World


def row(count: int) -> World:
    """Unit discs 3 apart along x, which slow at 1."""
    world = World(friction=1, gravity=1)
    world.add_bodies([(3 * k, 0) for k in range(count)], 1)
    return world


@pytest.mark.parametrize(
    ("edit", "xs"),
    [
        (lambda world, **how: world.add_body((4, 0), 1, **how), [0, 2.5, 4.5]),
        (lambda world, **how: world.add_bodies([(8, 0), (9, 0)], 1, **how), [0, 3, 7.5, 9.5]),
        (lambda world, **how: world.place(1, (1, 0), **how), [-0.5, 1.5]),
        (lambda world, **how: world.set_body(1, radius=3, mass=2, **how), [-0.5, 3.5]),
    ],
)
def test_an_overlap_is_refused_or_separated(edit: Callable[..., Any], xs: list[float]) -> None:
    world = row(2)
    before = world.state_hash()
    with pytest.raises(InputError, match=r"would overlap.*`separate`"):
        edit(world)
    assert world.state_hash() == before
    edit(world, separate=True)
    assert world.positions[:, 0] == pytest.approx(xs, abs=1e-6)


def test_separated_bodies_keep_their_layers_and_a_refusal_adds_none() -> None:
    world = World()
    world.add_wall(center=(0, 0), radius=2.1)
    with pytest.raises(InputError, match="no room"):
        world.add_bodies([(0, 0), (0.5, 0), (0, 0.5)], 1, separate=True)
    with pytest.raises(InputError, match="row 1: position"):
        world.add_bodies([(0, 0), (np.nan, 0)], 1, separate=True)
    names = world.add_bodies([(0, 0), (0.5, 0)], 1, layers=[2], separate=True)
    assert names == world.names == ["0", "1"]
    assert world.body("1").layers == (2,)


def test_the_nearest_free_spot() -> None:
    world = row(1)
    assert world.free_spot((0, 0.5), 1) == (0, 2)
    assert world.free_spot((0, 0.5), 1, ignore=0) == (0, 0.5)
    assert world.free_spot((0, 0.5), 1, layers=[]) == (0, 0.5)
    world.add_wall(center=(0, 0), radius=2)
    with pytest.raises(InputError, match="no room"):
        world.free_spot((0, 0.5), 1)


def test_a_resize_is_undone_if_the_rest_of_the_call_is_refused() -> None:
    world = row(2)
    before = world.state_hash()
    with pytest.raises(InputError, match="mass"):
        world.set_body(0, radius=3, mass=-1, separate=True)
    assert world.state_hash() == before
    world.set_body(0, radius=5, layers=[])
    world.set_body(0, radius=0.5, layers=[1], mass=4)
    assert (world.body(0).radius, world.body(0).mass) == (0.5, 4)


def test_a_door_opens_and_shuts() -> None:
    world = row(1)
    door = world.add_wall([(2, -5), (2, 5)], enabled=False)
    world.launch(0, (2, 0))
    assert world.run().impacts == 0
    with pytest.raises(InputError, match="overlap"):
        world.set_wall(door, enabled=True)
    assert not world.walls[0].enabled
    world.place(0, (0, 0))
    world.set_wall(door, enabled=True)
    world.launch(0, (2, 0))
    assert world.run().impacts == 1


def test_a_zone_keeps_its_tag_when_its_surface_changes() -> None:
    world = World()
    world.add_zone(center=(0, 0), radius=1, tag=2**64 - 1)
    world.set_zone(0, friction=0.5)
    assert world.zones[0].tag == 2**64 - 1


def test_many_bodies_are_set_as_one_by_one() -> None:
    world, singly = row(3), row(3)
    velocities, forces = np.arange(6.0).reshape(3, 2), np.arange(6.0).reshape(3, 2)[::-1]
    world.set_bodies(velocities=velocities, forces=forces)
    world.set_bodies(["2", 0], velocities=[(0, 7), (0, 8)])
    world.set_bodies(np.array([1]), forces=[(0, 9)])
    for body, velocity, force in [(0, (0, 8), (4, 5)), (1, (2, 3), (0, 9)), (2, (0, 7), (0, 1))]:
        singly.launch(body, velocity)
        singly.set_body(body, force=force)
    assert world.bodies == singly.bodies


def test_the_arrays_of_a_world_can_be_given_back() -> None:
    world = World()
    world.add_hole((0, 0), 1)
    world.add_bodies([(0, 0), (5, 0)], 0.5, kind="ball", spins=[(0, 0, 0), (1, 2, 3)])
    world.step(0)
    world.set_bodies(velocities=world.velocities, spins=2 * world.spins)
    assert world.spins[1] == pytest.approx([2, 4, 6])
    with pytest.raises(InputError, match="row 0: body `0` has sunk"):
        world.set_bodies(velocities=np.ones((2, 2)))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"velocities": [(1, 1), (np.nan, 0)]}, InputError, "row 1: velocity"),
        ({"velocities": np.ones((2, 2)), "forces": [(1, 1), (0, np.inf)]}, InputError, "row 1"),
        ({"forces": [(1, 1)]}, InputError, "must have 2 rows"),
        ({"spins": np.zeros((2, 3))}, InputError, "spins go with velocities"),
        ({"bodies": [0, 2], "forces": np.ones((2, 2))}, UnknownNameError, "row 2"),
        ({"bodies": "0", "forces": [(1, 1)]}, TypeError, "a list of names or rows"),
    ],
)
def test_a_bad_row_sets_none(arguments: dict[str, Any], error: type[Exception], words: str) -> None:
    world = row(2)
    before = world.state_hash()
    with pytest.raises(error, match=words):
        world.set_bodies(**arguments)
    assert world.state_hash() == before


def test_the_table_hash_ignores_the_clock() -> None:
    played, placed = row(1), row(1)
    played.launch(0, (2, 0))
    played.step(9)
    assert played.table_hash() != placed.table_hash()
    placed.place(0, (2, 0))
    assert played.table_hash() == placed.table_hash() == "c2fdfa25cec3f7fd"
    assert played.state_hash() != placed.state_hash()
