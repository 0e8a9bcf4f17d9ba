"""Many tables of pool as one Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._errors import InputError
from ._pool import Columns, Frame, GameName, Noise, Tables
from ._pool_env import PoolEnv
from ._pool_options import checked_render_mode, whole

_Array: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
_Step: TypeAlias = tuple[_Array, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]


class PoolVectorEnv(gymnasium.vector.VectorEnv[_Array, _Array, NDArray[Any]]):
    """`num_envs` of `PoolEnv`, stepped in native code on `threads` threads, without the GIL.

    It gives what `SyncVectorEnv` gives, bit for bit, in each `autoreset_mode` and on any number of
    threads. By default it uses every core.
    """

    metadata = PoolEnv.metadata

    def __init__(
        self,
        num_envs: int = 1,
        game: GameName = "eight-ball",
        *,
        players: int = 1,
        noise: Noise = 1.0,
        scatter: int | None = None,
        placing: bool = False,
        max_shots: int = 100,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        threads: int | None = None,
        autoreset_mode: gymnasium.vector.AutoresetMode | str = "NextStep",
    ) -> None:
        try:
            self._mode = gymnasium.vector.AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(repr(mode.value) for mode in gymnasium.vector.AutoresetMode)
            message = f"autoreset_mode must be one of {modes}, not {autoreset_mode!r}"
            raise InputError(message) from None
        if max_episode_steps is not None:
            max_shots = min(max_shots, whole("max_episode_steps", max_episode_steps, 1, 2**63))
        self.metadata = self.metadata | {"autoreset_mode": self._mode}
        self.render_mode = checked_render_mode(render_mode)
        self._tables = Tables(
            num_envs,
            threads,
            game=game,
            players=players,
            noise=noise,
            scatter=scatter,
            placing=placing,
            max_shots=max_shots,
            keeps_last_shot=False,
        )
        self.num_envs = self._tables.count
        self._is_seeded = False
        self.single_action_space = self._tables.action_space()
        self.single_observation_space = self._tables.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[_Array, dict[str, Any]]:
        """Begins every game, or those in the option `reset_mask`. Game i is seeded by `seed + i`.

        The other options are those of `PoolEnv`: one value for all the games, or a row for each.
        """
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {mask!r}")
        if not self._is_seeded and not mask.all():
            raise InputError("the first reset() must be of every environment")
        columns = self._tables.reset(self._generators(seed, mask), options, mask.tolist())
        self._is_seeded = True
        if isinstance(seed, int):
            super().reset(seed=seed)
        observations, _, _, _, info = _split(columns, mask)
        return observations, info

    def step(self, actions: _Array) -> _Step:
        """Plays a row of `actions` on each table."""
        if not self._is_seeded:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        mode = self._mode.name
        columns = self._tables.step(actions, is_vector=True, autoreset=mode == "NEXT_STEP")
        step = _split(columns, np.ones(self.num_envs, bool))
        return self._reset_ended(step) if mode == "SAME_STEP" else step

    def render(self) -> tuple[Frame, ...] | None:
        """A picture of each table, if there is a `render_mode`."""
        return tuple(map(self._tables.frame, range(self.num_envs))) if self.render_mode else None

    def get_state(self) -> dict[str, NDArray[Any]]:
        """The `reset` options that begin from this moment, with a row for each game."""
        return self._tables.state()

    def _generators(
        self, seed: int | Sequence[int | None] | None, mask: _Flags
    ) -> dict[int, np.random.Generator]:
        """A generator for each game that has a new seed, or has never had one."""
        if seed is None:
            return {} if self._is_seeded else dict.fromkeys(range(self.num_envs), self.np_random)
        if not isinstance(seed, Sized):
            first = _checked_seed(seed)
            seed = range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"there must be one seed, or {self.num_envs}, not {len(seed)}")
        return {
            row: seeding.np_random(each if each is None else _checked_seed(each))[0]
            for row, each in enumerate(seed)
            if mask[row] and (each is not None or not self._is_seeded)
        }

    def _reset_ended(self, step: _Step) -> _Step:
        last, rewards, terminated, truncated, info = step
        if not (ended := terminated | truncated).any():
            return step
        observations, first_info = self.reset(options={"reset_mask": ended})
        played = {key: rows for key, rows in info.items() if not key.startswith("_")}
        final_info = _masked({key: rows.copy() for key, rows in played.items()}, ended)
        for key, rows in played.items():
            rows[ended] = first_info[key][ended]
        final_obs = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended):
            final_obs[row] = last[row]
        info |= {"final_obs": final_obs, "_final_obs": ended}
        info |= {"final_info": final_info, "_final_info": ended.copy()}
        return observations, rewards, terminated, truncated, info


def _checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"a seed must be a whole number, 0 or more, not {seed!r}")
    return int(seed)


def _split(columns: Columns, mask: _Flags) -> _Step:
    take = columns.pop
    results = take("observation"), take("reward"), take("terminated"), take("truncated")
    return *results, _masked(columns, mask)


def _masked(columns: Columns, mask: _Flags) -> dict[str, Any]:
    """Gymnasium's form of `info`: under `_key`, which rows of `key` count. The others are 0."""
    if not mask.all():
        for rows in columns.values():
            rows[~mask] = 0
    return columns | {f"_{key}": mask.copy() for key in columns}
