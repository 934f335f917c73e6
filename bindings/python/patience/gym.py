"""Gymnasium environments for every game.

>>> env = PatienceEnv("klondike", draw=1)
>>> observation, info = env.reset(seed=24)
>>> action = env.action_space.sample(info["action_mask"])
>>> observation, reward, terminated, truncated, info = env.step(action)

`gymnasium.make("patience.gym:Patience-v0", game="golf")` and `gymnasium.make_vec` work too.
"""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import instance, whole
from ._encoding import Encoding, Parts
from ._rules import LAST_DEAL, Game, Position, Value

__all__ = ["Encoding", "Parts", "PatienceEnv", "PatienceVectorEnv"]

Encoding.__module__ = Parts.__module__ = __name__

_Observation: TypeAlias = NDArray[np.int16]
_Info: TypeAlias = dict[str, Any]
_BOOL, _INT8, _INT16, _INT64, _FLOAT64 = map(np.dtype, ("bool", "int8", "int16", "int64", "float64"))
_MOST_ENVS = 1 << 20


class _Tables:
    """What both forms have: some games in play, which copy and pickle."""

    game: Game
    """The game, with its house rules."""
    encoding: Encoding
    """What the observations and actions mean."""
    render_mode: str | None

    def _set_up(
        self, game: Game, count: int, reward: str, max_steps: int | None, render_mode: str | None
    ) -> None:
        if reward not in ("win", "score"):
            raise ValueError(f"reward must be 'win' or 'score', not {reward!r}")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self.game, self.encoding, self.render_mode = game, Encoding(game), render_mode
        self._terms = (
            count,
            reward == "score",
            None if max_steps is None else whole("max_steps", max_steps, 1),
        )
        self._episodes = _native.Episodes(self.encoding._encoding, *self._terms)
        self._has_begun = False

    def _start(self, seed: int | None, options: Mapping[str, Any]) -> Position | None:
        if unknown := options.keys() - {"deal", "position"}:
            raise ValueError(f"the options are 'deal' and 'position', not {min(unknown)!r}")
        if "position" in options:
            return instance("position", options["position"], Position)
        if "deal" in options:
            return self.game.deal(options["deal"])
        return self.game.deal(seed) if seed is not None and 1 <= seed <= LAST_DEAL else None

    def _begin(
        self,
        seeds: Sequence[int | None],
        options: Sequence[Mapping[str, Any]],
        generator: np.random.Generator,
    ) -> None:
        starts = [self._start(seed, each) for seed, each in zip(seeds, options, strict=True)]
        for index, (seed, start) in enumerate(zip(seeds, starts, strict=True)):
            if seed is None and not self._has_begun:
                seed = int(generator.integers(2**63))
            native = None if start is None else start._position
            self._episodes.begin(index, native, None if seed is None else seed % 2**64)
        self._has_begun = True

    def _in_play(self) -> _native.Episodes:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._episodes

    def __getstate__(self) -> dict[str, Any]:
        episodes = self._episodes
        saved = [
            (Position._of(episodes.position(index)), episodes.progress(index))
            for index in range(self._terms[0])
        ]
        return {**vars(self), "_episodes": saved}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._episodes = _native.Episodes(self.encoding._encoding, *self._terms)
        for index, (position, progress) in enumerate(state["_episodes"]):
            self._episodes.restore(index, position._position, progress)


class PatienceEnv(_Tables, gymnasium.Env[_Observation, SupportsIndex]):
    """One game at a time, of which the agent knows what a player has seen. `Encoding` describes the spaces.

    `game`, `rules` and any further keywords are those of `patience.Game`.

    With `reward="win"`, the winning move earns 1 and all others 0. With `reward="score"`, each move earns
    what it does for the score, negated where lower is better. An episode is terminated when it is won or no
    move is left, and truncated after `max_steps`, since many games can go round for ever. An illegal action
    uses up a step and changes nothing.

    `info` has `action_mask`, `score`, `won`, and whether the action was `illegal`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        game: str | PathLike[str] | Game = "klondike",
        rules: Mapping[str, Value] | None = None,
        *,
        reward: Literal["win", "score"] = "win",
        max_steps: int | None = 1000,
        render_mode: Literal["ansi"] | None = None,
        **house_rules: Value,
    ) -> None:
        self._set_up(Game(game, rules, **house_rules), 1, reward, max_steps, render_mode)
        self.observation_space = self.encoding.observation_space()
        self.action_space = self.encoding.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, _Info]:
        """Begins the deal whose number is `seed`. With none, or with 0, which is no deal, it is a random one.

        The random deals follow from the last seed given. `options={"deal": "ms1"}` or `{"position":
        position}` begins there instead.
        """
        seed = None if seed is None else whole("seed", seed, most=2**128)
        super().reset(seed=seed)
        self._begin([seed], [options or {}], self.np_random)
        observation, mask, _, score, flags = self._episodes.look()
        info = {
            "action_mask": np.frombuffer(mask, _INT8),
            "score": int(np.frombuffer(score, np.int64)[0]),
            "won": bool(flags[-1]),
            "illegal": False,
        }
        return np.frombuffer(observation, _INT16), info

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        """Plays an action. Raises ValueError if it is outside the action space."""
        observation, mask, reward, score, terminated, truncated, illegal, won = self._in_play().step_first(
            action
        )
        info = {"action_mask": np.frombuffer(mask, _INT8), "score": score, "won": won, "illegal": illegal}
        return np.frombuffer(observation, _INT16), reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The current mask, under the name that some libraries look for."""
        return np.frombuffer(self._in_play().look()[1], np.bool_)

    @property
    def position(self) -> Position:
        """A copy of the game in play, hidden cards included, to solve, advise on or review."""
        return Position._of(self._in_play().position(0))

    def render(self) -> Any:  # noqa: ANN401
        """The table in text, if `render_mode` is `"ansi"`."""
        return str(self.position) if self.render_mode else None


class PatienceVectorEnv(_Tables, VectorEnv[_Observation, ArrayLike, NDArray[Any]]):
    """Steps `num_envs` games in one call, with the results of as many `PatienceEnv`s in a `SyncVectorEnv`.

    The step after an episode's end passes over its action, and begins a random deal. Until then, a terminated
    episode's mask is all zeros. `max_episode_steps`, which `gymnasium.make_vec` passes on, is a second limit
    beside `max_steps`, as it is in `gymnasium.make`.

    >>> envs = PatienceVectorEnv("golf", num_envs=3, reward="score")
    >>> observations, info = envs.reset(seed=1)
    >>> [position.deal for position in envs.positions]
    ['1', '2', '3']
    >>> observations, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
    """

    metadata = {**PatienceEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str | PathLike[str] | Game = "klondike",
        num_envs: int = 1,
        rules: Mapping[str, Value] | None = None,
        *,
        reward: Literal["win", "score"] = "win",
        max_steps: int | None = 1000,
        max_episode_steps: int | None = None,
        render_mode: Literal["ansi"] | None = None,
        **house_rules: Value,
    ) -> None:
        if max_episode_steps is not None:
            most = whole("max_episode_steps", max_episode_steps, 1)
            max_steps = most if max_steps is None else min(most, whole("max_steps", max_steps, 1))
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self._set_up(Game(game, rules, **house_rules), self.num_envs, reward, max_steps, render_mode)
        self.single_observation_space = self.encoding.observation_space()
        self.single_action_space = self.encoding.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, _Info]:
        """Begins the deals `seed`, `seed + 1` and so on, or those of a list of seeds.

        The options are those of `PatienceEnv.reset`, each with one value for all the games or a list of them.
        """
        if not isinstance(seed, Sequence | np.ndarray | None):
            first = whole("seed", seed, most=2**127)
            super().reset(seed=first)
            seed = range(first, first + self.num_envs)
        seeds = [
            None if each is None else whole("seed", each, most=2**128) for each in self._each("seed", seed)
        ]
        lists = {name: self._each(name, value) for name, value in (options or {}).items()}
        each_options = [
            {name: values[index] for name, values in lists.items()} for index in range(self.num_envs)
        ]
        self._begin(seeds, each_options, self.np_random)
        observations, *_, info = self._as_arrays(self._episodes.look())
        return observations, info

    def _each(self, name: str, value: object) -> list[Any]:
        if isinstance(value, str) or not isinstance(value, Sequence | np.ndarray):
            return [value] * self.num_envs
        if len(value) != self.num_envs:
            raise ValueError(f"{name} has {len(value)} values for {self.num_envs} games")
        return list(value)

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        """Plays an action in each game, or none if one is outside the space. Other threads run meanwhile."""
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"expected {self.num_envs} integers, not {actions.dtype} in the shape {actions.shape}"
            )
        return self._as_arrays(self._in_play().step_all(actions.astype(_INT64, copy=False).tobytes()))

    def _as_arrays(
        self, buffers: list[bytearray]
    ) -> tuple[_Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        observations, masks, rewards, scores, flags = buffers
        count = self.num_envs
        flag: NDArray[np.bool_] = np.ndarray((4, count), _BOOL, flags)
        # Gymnasium's wrappers look under `_key` for which games have each key.
        given: NDArray[np.bool_] = np.ndarray((4, count), _BOOL, bytearray(b"\1") * (4 * count))
        info = {
            "action_mask": np.ndarray((count, len(masks) // count), _INT8, masks),
            "score": np.ndarray(count, _INT64, scores),
            "won": flag[3],
            "illegal": flag[2],
            "_action_mask": given[0],
            "_score": given[1],
            "_won": given[2],
            "_illegal": given[3],
        }
        batch: _Observation = np.ndarray((count, len(observations) // count // 2), _INT16, observations)
        return batch, np.ndarray(count, _FLOAT64, rewards), flag[0], flag[1], info

    def action_masks(self) -> NDArray[np.bool_]:
        """The current masks, under the name that some libraries look for."""
        return np.frombuffer(self._in_play().look()[1], np.bool_).reshape(self.num_envs, -1)

    @property
    def positions(self) -> list[Position]:
        """Copies of the games in play, hidden cards included."""
        return [Position._of(self._in_play().position(index)) for index in range(self.num_envs)]

    def render(self) -> tuple[str, ...] | None:
        """Each table in text, if `render_mode` is `"ansi"`."""
        return tuple(map(str, self.positions)) if self.render_mode else None


gymnasium.register(
    "Patience-v0", entry_point="patience.gym:PatienceEnv", vector_entry_point="patience.gym:PatienceVectorEnv"
)
