"""One table of pool as a Gymnasium environment."""

from __future__ import annotations

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from ._errors import InputError
from ._pool import Columns, Frame, GameName, Noise, Tables
from ._pool_action import stroke_action
from ._pool_options import checked_render_mode
from ._records import Numbers
from ._run import Run
from ._world import World

_Array: TypeAlias = NDArray[np.float32]


class PoolEnv(gymnasium.Env[_Array, _Array]):
    """Eight-ball or nine-ball, one shot a step. Lengths are in metres from the table's centre.

    - Action: direction, speed, side, height and elevation, each from -1 to 1; see `action`. With
      `placing`, two more say where the cue ball goes if it is in hand.
    - Observation: x, y, 1 if sunk and 1 if it may be hit first, for each ball by its number; then
      1 if the cue ball is in hand, and 1 before the break.
    - Reward: 1 for each ball potted, or -1 for a foul, or 5 for a win, or -5 for a loss.
    - `info`: `foul`, `first_ball`, `potted`, `player`, `winner` and `stroke`.

    `noise` is the player's error: (degrees, share of the speed, radii at the tip), or a multiple of
    (0.25, 0.03, 0.02). `scatter` starts from that many balls anywhere, in place of a rack. With
    `players=2` the turn passes: a reward is the shooter's, and an observation the next player's.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: GameName = "eight-ball",
        *,
        players: int = 1,
        noise: Noise = 1.0,
        scatter: int | None = None,
        placing: bool = False,
        max_shots: int = 100,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._tables = Tables(
            1,
            1,
            game=game,
            players=players,
            noise=noise,
            scatter=scatter,
            placing=placing,
            max_shots=max_shots,
            keeps_last_shot=True,
        )
        self._seeded_from: np.random.Generator | None = None
        self.action_space = self._tables.action_space()
        self.observation_space = self._tables.observation_space()

    @property
    def world(self) -> World:
        """A copy of the table, to aim in or try shots on. Each ball's row is its number."""
        return self._tables.world(0)

    @property
    def last_run(self) -> Run | None:
        """The last shot as it was played, which shows itself in a notebook."""
        table = self._tables.games.last_shot()
        return None if table is None else World._around(table).run()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """Begins a game, at random or as `options` say: those of `get_state`, or `scatter`."""
        generator = self.np_random if seed is None else seeding.np_random(seed)[0]
        # The games draw their own numbers, so that a vector of them needs no Python in a step.
        fresh = {} if generator is self._seeded_from else {0: generator}
        columns = self._tables.reset(fresh, options)
        if seed is not None:
            self._np_random, self._np_random_seed = generator, seed
        self._seeded_from = generator
        observation, _, _, _, info = _first_row(columns)
        return observation, info

    def step(self, action: _Array) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
        """Plays one shot to rest. The direction wraps round, and the other numbers are clipped."""
        return _first_row(self._tables.step(action, is_vector=False))

    def render(self) -> Frame | None:
        """The table as it stands, 800 pixels wide, if there is a `render_mode`."""
        return self._tables.frame(0) if self.render_mode else None

    def action(
        self,
        direction: float | Numbers,
        speed: float,
        *,
        side: float = 0,
        height: float = 0,
        elevation: float = 0,
        place: Numbers | None = None,
    ) -> _Array:
        """The action for a stroke, given as to `World.strike`. `direction` may be in degrees.

        With `placing`, a ball in hand goes to `place`, or else stays where it is now.
        """
        if place is None and self._tables.placing:
            place = self.world.positions[0]
        elif place is not None and not self._tables.placing:
            raise InputError("to place the cue ball, make the environment with placing=True")
        return stroke_action(direction, speed, side, height, elevation, place)

    def get_state(self) -> dict[str, Any]:
        """The `reset` options that begin from this moment of the game."""
        return _unbatched(self._tables.state())


def _unbatched(columns: Columns) -> dict[str, Any]:
    return {key: rows.item() if rows.ndim == 1 else rows[0] for key, rows in columns.items()}


def _first_row(columns: Columns) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
    info = _unbatched(columns)
    take = info.pop
    return take("observation"), take("reward"), take("terminated"), take("truncated"), info
