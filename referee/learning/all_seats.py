"""PettingZoo's turn-based interface."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from referee.games import NOBODY
from referee.learning.table import Lesson, Table


class AllSeats(AECEnv):  # type: ignore[misc]
    """An episode is a game. The agents are `seat_0` and so on, and partners share their rewards."""

    def __init__(self, lesson: Lesson, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": lesson.game.name, "render_modes": ["ansi"]}
        self.render_mode, self.encoder = render_mode, lesson.encoder
        self._table = Table(lesson, Random())
        self.possible_agents = [f"seat_{seat}" for seat in range(self._table.state.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._actions = {agent: spaces.Discrete(self.encoder.actions) for agent in self._seats}
        self._observations = {agent: self._observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._observations[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._table.restart(seed)
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._table.state.mover]

    def observe(self, agent: str) -> dict[str, Any]:
        features, mask = self._table.observe(self._seats[agent])
        return {"observation": features, "action_mask": mask}

    def step(self, action: Any) -> None:
        state = self._table.state
        if state.mover == NOBODY:
            self._was_dead_step(action)
            return
        earned = self._table.act(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if earned:
            self.rewards = {
                agent: earned[seat % state.sides] for agent, seat in self._seats.items()
            }
            self._accumulate_rewards()
        if state.mover == NOBODY:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[max(state.mover, 0)]

    def render(self) -> str:
        return self._table.text(self._seats[self.agent_selection])

    def close(self) -> None:
        """It holds nothing open."""

    def _observation_space(self) -> spaces.Dict:
        features = spaces.Box(-np.inf, np.inf, (self.encoder.features,), np.float32)
        mask = spaces.Box(0, 1, (self.encoder.actions,), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})
