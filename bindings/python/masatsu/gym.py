"""Gymnasium environments in which one step is one shot. Needs the `gym` extra.

Importing this module registers `masatsu/Shots-v0` and `masatsu/Pool-v0`.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import os
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "masatsu.gym needs Gymnasium: pip install gymnasium", name=error.name
    ) from error

from ._errors import BudgetError, InputError, NeverStopsError
from ._friction import Friction
from ._pool import Foul, Frame
from ._pool_env import PoolEnv
from ._pool_options import checked_render_mode
from ._pool_vector import PoolVectorEnv
from ._records import Floats, Key, Numbers
from ._run import Run
from ._world import World

__all__ = ["Foul", "PoolEnv", "PoolVectorEnv", "ShotsEnv"]

_Array: TypeAlias = NDArray[np.float32]


class ShotsEnv(gymnasium.Env[_Array, _Array]):
    """Sink the `targets` by launching the `striker`, on any scene that has holes.

    - Action: the launch velocity over `max_speed`, as (x, y). One longer than 1 is shortened.
    - Observation: x, y and 1 if sunk, for each body in turn. The table spans -1 to 1.
    - Reward: 1 for each target sunk. A striker that is no target costs 1 if it sinks, and is put
      back as near its starting place as it fits.
    - An episode ends when every target has sunk. It is truncated after `max_shots`, or by a shot
      that cannot finish, with the reason in `info["error"]`.

    The striker is by default the first body, and the targets are all the others, or else itself.
    A scene's `until` is the time allowed for each shot.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    world: World
    """The present episode's world, to look at, aim in or copy."""
    last_run: Run | None
    """The last shot, which shows itself in a notebook."""
    _frame_height: int | None = None

    def __init__(
        self,
        scene: str | os.PathLike[str] | World = "pool",
        *,
        striker: Key = 0,
        targets: Sequence[Key] | None = None,
        max_speed: float | None = None,
        max_shots: int = 100,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._scene = scene.copy() if isinstance(scene, World) else scene
        self.world = world = self._load(seed=0)
        if not world.holes:
            raise InputError("the scene has no holes, so there is nothing to aim for")
        self.striker = world.body(striker).name
        in_play = [body.name for body in world.bodies if body.state != "sunk"]
        if targets is None:
            targets = [name for name in in_play if name != self.striker] or [self.striker]
        self.targets = frozenset(world.body(target).name for target in targets)
        if not self.targets or not self.targets.union([self.striker]).issubset(in_play):
            raise InputError("the striker and at least one target must be in play")

        outline = _outline(world)
        low, high = outline.min(axis=0), outline.max(axis=0)
        self._middle, self._reach = (low + high) / 2, float((high - low).max()) / 2
        self.max_speed = self._usual_speed() if max_speed is None else max_speed
        if not 0 < self.max_speed <= 1e12:
            raise InputError(f"max_speed must be above 0 and at most 1e12, not {self.max_speed}")
        if max_shots < 1:
            raise InputError(f"max_shots must be at least 1, not {max_shots}")
        self.max_shots = max_shots
        self.action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-1, 1, (3 * len(world.names),), np.float32)
        self._begin(world)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """Sets the table up again, at rest, with the scene's random values drawn afresh."""
        super().reset(seed=seed)
        self._begin(self._load(seed=int(self.np_random.integers(2**32))))
        return self._observe(self.world.sunk), {}

    def step(self, action: _Array) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
        """Plays one shot to rest. `info` has the names of what `sunk`, and the `impacts`."""
        push = np.asarray(action, np.float64)
        x, y = push.tolist() if push.shape == (2,) else (math.nan, math.nan)
        if not (math.isfinite(x) and math.isfinite(y)):
            raise InputError(f"an action must be two finite numbers, not {action!r}")
        world = self.world
        sunk_before, impacts_before = world.sunk, world.impacts
        length = max(1.0, math.hypot(x, y))
        world.launch(self.striker, (x / length * self.max_speed, y / length * self.max_speed))
        self._shots += 1
        info: dict[str, Any] = {}
        try:
            until = None if world.until is None else world.time + world.until
            self.last_run = world.run(until=until)
        except (BudgetError, NeverStopsError) as error:
            self.last_run, info["error"] = None, str(error)
        world.halt()

        flags = world.sunk
        sunk = self._named(flags)
        just_sunk = sunk - self._named(sunk_before)
        reward = float(len(just_sunk & self.targets))
        terminated = self.targets <= sunk
        if self.striker in sunk:
            if self.striker not in self.targets:
                reward -= 1
            if not terminated and not self._put_striker_back():
                info["error"] = "there is no room to put the striker back"
            flags = world.sunk
        truncated = not terminated and (self._shots >= self.max_shots or "error" in info)
        info |= {"sunk": tuple(sorted(just_sunk)), "impacts": world.impacts - impacts_before}
        return self._observe(flags), reward, terminated, truncated, info

    def render(self) -> Frame | None:
        """The table as it stands, 800 pixels wide, if there is a `render_mode`."""
        if not self.render_mode:
            return None
        frame = self.world._table.to_rgb()
        # The picture of an open floor follows its bodies, but a video's frames have one size.
        self._frame_height = height = self._frame_height or len(frame)
        return frame.take(range(height), axis=0, mode="clip")

    def _load(self, seed: int) -> World:
        scene = self._scene
        return scene.copy() if isinstance(scene, World) else World.load(scene, seed=seed)

    def _begin(self, world: World) -> None:
        world.halt()
        self.world, self.last_run, self._shots = world, None, 0
        self._spot = world.body(self.striker).position

    def _usual_speed(self) -> float:
        """Enough to slide four times the table's length, or the scene's own launch if faster."""
        striker = self.world.body(self.striker)
        felt = Friction(self.world.floor.friction * self.world.gravity * striker.friction_scale)
        launch = felt.launch_to((0, 0), (8 * self._reach, 0)) or (0, 0)
        return max(launch[0], math.hypot(*striker.velocity)) or 2 * self._reach

    def _named(self, flags: NDArray[np.bool_]) -> set[str]:
        return set(itertools.compress(self.world.names, flags.tolist()))

    def _observe(self, sunk: NDArray[np.bool_]) -> _Array:
        rows = np.empty((len(sunk), 3), np.float32)
        rows[:, :2] = np.maximum(
            np.minimum((self.world.positions - self._middle) / self._reach, 1), -1
        )
        rows[:, 2] = sunk
        return rows.ravel()

    def _put_striker_back(self) -> bool:
        if self._try_striker_at(self._spot):
            return True
        walls = self.world.copy()
        for name in walls.names:
            walls.remove_body(name)
        for offset in _rings(self.world.body(self.striker).radius):
            place, distance = offset + self._spot, math.hypot(*offset)
            is_behind_wall = distance and walls.cast(self._spot, offset, 0, max_distance=distance)
            if not is_behind_wall and self._try_striker_at(place):
                return True
        return False

    def _try_striker_at(self, place: Numbers) -> bool:
        if self.world.hole_at(place) is None:
            with contextlib.suppress(InputError):
                self.world.place(self.striker, place)
                return True
        return False


def _outline(world: World) -> Floats:
    """Points whose bounding box holds the whole scene."""
    shapes = [wall.shape for wall in world.walls] + [zone.shape for zone in world.zones]
    circles = [(body.position, body.radius) for body in world.bodies]
    circles += [(hole.center, hole.radius) for hole in world.holes]
    circles += [(shape.center, shape.radius) for shape in shapes if shape.center and shape.radius]
    points = [point for shape in shapes for point in shape.points or ()]
    points += [point for hole in world.holes for point in hole.points or ()]
    grids = [world.floor.heights, *(zone.heights for zone in world.zones)]
    points += [corner for grid in grids if grid for corner in (grid.min, grid.max)]
    points += [(x + side, y + side) for (x, y), radius in circles for side in (-radius, radius)]
    return np.array(points)


def _rings(spacing: float) -> Iterator[Floats]:
    """The origin, and then rings of points ever further from it."""
    for ring in range(32):
        for angle in np.linspace(0, 2 * math.pi, max(1, 6 * ring), endpoint=False):
            yield ring * spacing * np.array([math.cos(angle), math.sin(angle)])


gymnasium.register("masatsu/Shots-v0", entry_point="masatsu.gym:ShotsEnv")
gymnasium.register(
    "masatsu/Pool-v0",
    entry_point="masatsu.gym:PoolEnv",
    vector_entry_point="masatsu.gym:PoolVectorEnv",
)
