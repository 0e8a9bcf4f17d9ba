"""What the single, vector and two-player pool environments share: their games and spaces."""

from __future__ import annotations

import enum
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._pool_action import SCALES
from ._pool_options import numbers, read_noise, read_options, whole
from ._world import World

GameName: TypeAlias = Literal["eight-ball", "nine-ball"]
Noise: TypeAlias = float | Sequence[float]
Columns: TypeAlias = dict[str, NDArray[Any]]
Frame: TypeAlias = NDArray[np.uint8]

MOST_ENVS = 100_000


class Foul(enum.IntEnum):
    """The values of `info["foul"]`. Of several fouls, the first in this order is given."""

    NONE = 0
    SCRATCH = 1
    NO_HIT = 2
    WRONG_BALL = 3
    NO_RAIL = 4
    WEAK_BREAK = 5


class Tables:
    """Games that step together. Each array has a row for each game."""

    def __init__(
        self,
        count: int,
        threads: int | None,
        *,
        game: GameName,
        players: int,
        noise: Noise,
        scatter: int | None,
        placing: bool,
        max_shots: int,
        keeps_last_shot: bool,
    ) -> None:
        self.count = whole("num_envs", count, 1, MOST_ENVS)
        self._threads = None if threads is None else whole("threads", threads, 1, 1024)
        self._settings: dict[str, Any] = {
            "game": str(game),
            "players": whole("players", players, 1, 2),
            "noise": read_noise(noise),
            "scatter": None if scatter is None else whole("scatter", scatter, 1, 15),
            "max_shots": whole("max_shots", max_shots, 1, 2**63),
            "scales": SCALES,
            "placing": bool(placing),
            "keeps_last_shot": keeps_last_shot,
        }
        self.games = self._new_games()
        self._balls = len(self.world(0).names)
        self.placing = bool(placing)
        self._action_size = 7 if placing else 5

    def action_space(self) -> gymnasium.Space[NDArray[np.float32]]:
        return gymnasium.spaces.Box(-1, 1, (self._action_size,), np.float32)

    def observation_space(self) -> gymnasium.Space[NDArray[np.float32]]:
        # The mouths of the pockets reach a little past the cushions.
        low = np.array([-1.3, -0.67, 0, 0] * self._balls + [0, 0], np.float32)
        high = np.array([1.3, 0.67, 1, 1] * self._balls + [1, 1], np.float32)
        return gymnasium.spaces.Box(low, high)

    def reset(
        self,
        generators: Mapping[int, np.random.Generator],
        options: Mapping[str, Any] | None,
        mask: Sequence[bool] | None = None,
    ) -> Columns:
        """Begins the games in `mask`. Those with a generator first take a seed from it."""
        start = read_options(options or {}, self.count, self._balls, self._settings["players"])
        seeds = [(row, int(each.bit_generator.random_raw())) for row, each in generators.items()]
        self.games.reset([True] * self.count if mask is None else list(mask), seeds, *start)
        return self.games.report(None)

    def step(self, actions: Any, *, is_vector: bool, autoreset: bool = False) -> Columns:
        rows, shape = numbers("an action", actions), (self.count, self._action_size)
        if rows.shape != (wanted := shape if is_vector else shape[1:]):
            raise InputError(f"the action must have shape {wanted}, not {rows.shape}")
        return self.games.step(np.require(rows.reshape(shape), requirements=["C", "A"]), autoreset)

    def state(self) -> Columns:
        starts = [start for start, *_ in self.games.save()]
        return {key: np.array([start[key] for start in starts]) for key in starts[0]}

    def world(self, row: int) -> World:
        return World._around(self.games.table(row))

    def frame(self, row: int) -> Frame:
        return self.games.table(row).to_rgb()

    def _new_games(self) -> _native.Games:
        has_affinity = hasattr(os, "sched_getaffinity")
        cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        return _native.Games(self.count, min(self._threads or cores, self.count), self._settings)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tables:
        twin = Tables.__new__(Tables)
        vars(twin).update(vars(self), games=self.games.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "games": self.games.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.games = self._new_games()
        self.games.restore(state["games"])
