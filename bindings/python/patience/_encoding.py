"""Positions as observations, and moves as actions."""

from os import PathLike
from typing import NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._checks import instance
from ._rules import Game, Position

CARD_FIELDS = 4
COUNTERS = 5


class Parts(NamedTuple):
    """Views of an observation, or of a batch of them. The last axis runs over cards, piles or counters."""

    pile: NDArray[np.int16]
    """For each card: 0 if it is unseen, its pile's number from 1, or `len(piles) + 1` if it is discarded."""
    under: NDArray[np.int16]
    """How many cards lie under it."""
    over: NDArray[np.int16]
    """How many cards lie on it."""
    face_up: NDArray[np.int16]
    """1 if it is face up. A card that was seen may lie face down again, as after a redeal."""
    heights: NDArray[np.int16]
    """For each pile, how many cards it holds, seen or not."""
    counters: NDArray[np.int16]
    """Redeals used, graces used, the number from 1 of the only card that may move, base rank, and streak."""


class Encoding:
    """How a game's positions become observations, and its moves actions. Neither depends on an unseen card.

    An observation is a vector of int16: four numbers for each of `cards`, the height of each of `piles`, and
    five counters. `unpack` names them. Where the pack has several copies of a card, those that are seen come
    first, in the order of `piles` and from the bottom up.

    Action `card * len(targets) + target` takes that card, with what lies on it, to that pile. In a pairing
    game it discards the card with that pile's top, or alone if the pile is its own. The last two actions draw
    and redeal. Each legal move has exactly one action.

    >>> encoding = Encoding("golf")
    >>> encoding.targets, int(encoding.action_space().n)
    (('w',), 54)
    """

    game: Game
    cards: tuple[str, ...]
    """The pack, by suit (C, S, H, D) and then by rank."""
    piles: tuple[str, ...]
    """The piles, as moves name them."""
    targets: tuple[str, ...]
    """The piles that a card may go to."""

    def __init__(self, game: str | PathLike[str] | Game) -> None:
        self.game = Game(game)
        self._encoding = _native.Encoding(self.game._game)
        self.cards, self.piles, self.targets = map(tuple, self._encoding.names())
        self._actions = len(self.cards) * len(self.targets) + 2

    def __reduce__(self) -> tuple[type["Encoding"], tuple[Game]]:
        return type(self), (self.game,)

    def observation_space(self) -> "spaces.Box[np.int16]":
        """A new space that holds every observation."""
        return spaces.Box(0, np.array(self._encoding.highest(), np.int16), dtype=np.int16)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        """A new space of all the actions."""
        return spaces.Discrete(self._actions)

    def observe(self, position: Position) -> NDArray[np.int16]:
        """What the player has seen of a position."""
        return np.frombuffer(
            self._encoding.observe(instance("position", position, Position)._position), np.int16
        )

    def legal(self, position: Position) -> dict[int, str]:
        """The move of each legal action."""
        return dict(self._encoding.legal(instance("position", position, Position)._position))

    def mask(self, position: Position) -> NDArray[np.int8]:
        """1 for each legal action, and 0 for the others."""
        mask = np.zeros(self._actions, np.int8)
        mask[list(self.legal(position))] = 1
        return mask

    def action(self, position: Position, move: str) -> int:
        """The action that plays a move, such as the adviser's. Raises IllegalMove if none does."""
        spelt = position.after(move).moves[-1]
        return next(action for action, legal in self.legal(position).items() if legal == spelt)

    def unpack(self, observation: NDArray[np.int16]) -> Parts:
        """The parts of an observation, or of a batch of them, without copying."""
        rows = CARD_FIELDS * len(self.cards)
        piles = rows + len(self.piles)
        if (shape := tuple(np.shape(observation)))[-1:] != (piles + COUNTERS,):
            raise ValueError(
                f"an observation of this game has {piles + COUNTERS} numbers, not the shape {shape}"
            )
        pile, under, over, face_up = (
            observation[..., field:rows:CARD_FIELDS] for field in range(CARD_FIELDS)
        )
        return Parts(pile, under, over, face_up, observation[..., rows:piles], observation[..., piles:])
