"""Pool for two players, as a PettingZoo environment. Needs the `pettingzoo` extra."""

from __future__ import annotations

import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import pettingzoo
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "masatsu.pettingzoo needs PettingZoo: pip install pettingzoo", name=error.name
    ) from error

import gymnasium
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._pool import Frame, GameName, Noise
from ._pool_env import PoolEnv
from ._pool_options import OPTIONS

__all__ = ["PoolMatch", "env"]

_Array: TypeAlias = NDArray[np.float32]


def env(game: GameName = "eight-ball", **settings: Any) -> pettingzoo.AECEnv[str, _Array, _Array]:
    """A `PoolMatch`, wrapped so that it refuses calls that come before `reset`."""
    return OrderEnforcingWrapper(PoolMatch(game, **settings))


class PoolMatch(pettingzoo.AECEnv[str, _Array, _Array]):
    """`player_0` and `player_1` take turns by the rules, so one may shoot many times in a row.

    The settings, actions, observations and `reset` options are those of `masatsu.gym.PoolEnv`. The
    only rewards are 1 for the winner and -1 for the loser. Both are given the last shot's `info`.
    """

    metadata = PoolEnv.metadata | {"name": "masatsu_pool_v0", "is_parallelizable": False}

    table: PoolEnv
    """The game, for its `world`, `last_run`, `action` and `get_state`."""

    def __init__(
        self,
        game: GameName = "eight-ball",
        *,
        noise: Noise = 1.0,
        scatter: int | None = None,
        placing: bool = False,
        max_shots: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.table = PoolEnv(
            game,
            players=2,
            noise=noise,
            scatter=scatter,
            placing=placing,
            max_shots=max_shots,
            render_mode=render_mode,
        )
        self.render_mode = render_mode
        self.possible_agents = agents = ["player_0", "player_1"]
        self.action_spaces = {agent: copy.deepcopy(self.table.action_space) for agent in agents}
        seen = self.table.observation_space
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in agents}

    def observation_space(self, agent: str) -> gymnasium.Space[_Array]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[_Array]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game. Options that are not its own are ignored, as PettingZoo requires."""
        own = {key: value for key, value in (options or {}).items() if key in OPTIONS}
        _, info = self.table.reset(seed=seed, options=own)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._announce(info["winner"] >= 0, False, info)
        self._accumulate_rewards()

    def step(self, action: Any) -> None:
        """Plays a shot for `agent_selection`. Once the game has ended, the action must be None."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            return self._was_dead_step(action)
        _, _, terminated, truncated, info = self.table.step(action)
        self._announce(terminated, truncated, info)
        self._accumulate_rewards()

    def observe(self, agent: str) -> _Array:
        """The table, with this player's own targets."""
        player = self.possible_agents.index(agent)
        return self.table._tables.games.report(player)["observation"][0]

    def render(self) -> Frame | None:
        """The table as it stands, if there is a `render_mode`."""
        return self.table.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _announce(self, terminated: bool, truncated: bool, info: dict[str, Any]) -> None:
        agents = self.agents
        self.agent_selection = agents[info["player"]]
        self.rewards = dict.fromkeys(agents, -1.0 if terminated else 0.0)
        if terminated:
            self.rewards[agents[info["winner"]]] = 1.0
        self.terminations = dict.fromkeys(agents, terminated)
        self.truncations = dict.fromkeys(agents, truncated)
        self.infos = {agent: dict(info) for agent in agents}
