"""Drives, bumpers, one-way walls and outlined holes."""

import dataclasses
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from masatsu import Drive, InputError, NeverStopsError, World

POND = [(2.0, -1.0), (4.0, 1.0), (4.0, -1.0)]


@pytest.fixture
def machines() -> World:
    world = World(friction=1, gravity=1)
    drive = Drive(velocity=(1, 0), max_force=4)
    world.add_body((0, 0), 0.125, name="driven", mass=2, drive=drive)
    world.add_body((0, 2), 0.125, name="kicked", velocity=(2, 0), restitution=1)
    world.add_wall([(0.375, 1), (0.375, -1)], name="gate", one_way=True)
    world.add_wall(center=(2.125, 2), radius=0.5, name="bumper", kick=0.5)
    world.add_hole(points=POND, name="pond", max_speed=1.5, tag=7)
    return world


def test_keywords_make_what_a_scene_does(machines: World, repository: Path) -> None:
    read = World.load(repository / "crates/masatsu-scene/tests/fixtures/scene-v1-machines.toml")
    for world in pickle.loads(pickle.dumps(machines)), read, machines:
        assert [body.drive for body in world.bodies] == [Drive(velocity=(1, 0), max_force=4), None]
        assert [(wall.kick, wall.one_way) for wall in world.walls] == [(0, True), (0.5, False)]
        assert world.holes[0].points == POND
        assert world.hole_at(world.holes[0].center) == "pond"
        world.run()
        assert world.body("driven").hole == "pond"
        assert world.positions == pytest.approx(np.array([(3, 0), (0.375, 2)]), abs=1e-12)
    assert read.state_hash() == machines.state_hash()


def test_a_drive_is_changed_kept_and_taken_off(pair: World) -> None:
    pair.set_body("a", drive={"velocity": np.array([0, 2]), "max_force": 4})
    pair.set_body("a", tag=1)
    pair.step(1)
    assert pair.body("a").position == (0, 1.5)
    with pytest.raises(NeverStopsError, match="its drive keeps it going"):
        pair.predict()
    pair.set_body("b", drive=dataclasses.asdict(pair.body("a"))["drive"])
    assert pair.body("b").drive == Drive(velocity=(0, 2), max_force=4)
    pair.set_body("a", drive="off")
    pair.step(3)
    assert (pair.body("a").drive, pair.body("a").position) == (None, (0, 3.5))


def test_drives_are_set_in_bulk_all_or_none(pair: World) -> None:
    pair.set_bodies(drives=np.array([(0, 1, 2), (0, -2, 8)]))
    pair.step(1)
    assert pair.positions.tolist() == [[0, 0.75], [2, -1.75]]
    pair.add_body((9, 9), 0.5, kind="ball")
    before = pair.state_hash()
    with pytest.raises(InputError, match=r"row 2: .*a ball cannot be driven"):
        pair.set_bodies(drives=np.ones((3, 3)))
    with pytest.raises(InputError, match="drives must be rows of three numbers"):
        pair.set_bodies(drives=np.ones((3, 2)))
    assert pair.state_hash() == before


def test_a_kick_is_changed(machines: World) -> None:
    machines.set_wall("bumper", kick=1)
    machines.run()
    assert machines.body("kicked").position == pytest.approx((-0.5, 2), abs=1e-12)


@pytest.mark.parametrize(
    ("drive", "error", "words"),
    [
        ((1, 0), TypeError, "drive must be a dict of"),
        ({"velocity": (1, 0)}, TypeError, "max_force"),
        ({"velocity": 1, "max_force": 1}, TypeError, "drive.velocity must be two numbers"),
        ({"velocity": (1, 0), "max_force": None}, TypeError, "drive.max_force must be a number"),
        ({"velocity": (1, 0), "max_force": -1}, InputError, "drive.max_force must be"),
        ({"velocity": (np.nan, 0), "max_force": 1}, InputError, "drive.velocity must be"),
        ("none", InputError, "`off`"),
    ],
)
def test_a_bad_drive_changes_nothing(
    pair: World, drive: Any, error: type[Exception], words: str
) -> None:
    before = pair.state_hash()
    with pytest.raises(error, match=words):
        pair.set_body("a", mass=3, drive=drive)
    assert pair.state_hash() == before


def test_a_bad_wall_or_hole_changes_nothing(machines: World) -> None:
    before = machines.state_hash()
    with pytest.raises(InputError, match="kick must be"):
        machines.set_wall("bumper", restitution=0.5, kick=-1)
    with pytest.raises(InputError, match="give a wall a kick"):
        machines.set_wall("bumper", restitution=1.5)
    with pytest.raises(InputError, match="either points, or center and radius"):
        machines.add_hole((0, 0), 1, points=POND)
    with pytest.raises(InputError, match="either points, or center and radius"):
        machines.add_hole()
    with pytest.raises(InputError, match="in one line"):
        machines.add_hole(points=[(0, 0), (1, 1), (2, 2)])
    assert machines.state_hash() == before


def test_a_record_pickled_before_its_newer_fields_gets_their_defaults(pool: World) -> None:
    for record, released in (pool.walls[0], 8), (pool.holes[0], 5):
        old = object.__new__(type(record))
        old.__setstate__([getattr(record, f.name) for f in dataclasses.fields(record)][:released])
        assert old == record
