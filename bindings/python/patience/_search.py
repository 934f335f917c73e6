"""The solver and the coach. Other threads run meanwhile, and Ctrl-C stops them."""

import json
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._checks import MEMORY_MIB, instance, limits, whole
from ._rules import Position

MOST_THREADS = 256


@dataclass(frozen=True)
class Outcome:
    """The solver's answer."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    """A win has been replayed by the rules, a loss comes from a complete search, and all else is unknown."""
    solution: list[str]
    """The moves that win, or that lead to `best`. Otherwise there are none."""
    nodes: int
    """How many positions were examined."""
    halted_by: Literal["time", "nodes", "memory"] | None
    """The limit that cut the search short, if one did."""
    length: int | None
    """With the aim `shortest`, the number of moves in the win."""
    length_proven: bool | None
    """Whether no win is shorter."""
    best: int | None
    """With the aim `score`, the best score found. In a folding game, the fewest piles under `win` too."""
    best_proven: bool | None
    """Whether no score is better."""


def solve(
    position: Position,
    aim: Literal["win", "shortest", "score"] = "win",
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int = MEMORY_MIB,
    threads: int = 1,
) -> Outcome:
    """Says whether a position can be won with every card known, and how.

    The aim `win` gives the first win found. `shortest` looks for the fewest moves, and `score` for the best
    score: among wins if there are any, and otherwise at any point of giving up. Those two go on until they
    have a proof or meet a limit.

    The limits are the command's. `time_limit` is in seconds: 10, or none beside a `node_limit`, and
    `math.inf` for none at all. Under a node limit alone the answer is the same on every machine.
    `memory_limit` is in MiB.

    `threads` share one hard position under the aim `win`. The limits hold for them all together, and the line
    and the nodes then vary from run to run.
    """
    native = instance("position", position, Position)._position
    asked = limits(time_limit, node_limit, memory_limit)
    return Outcome(
        **_native.solve(native, instance("aim", aim, str), asked, whole("threads", threads, 1, MOST_THREADS))
    )


@dataclass(frozen=True)
class Advice:
    """What the fair adviser would do."""

    move: str | None
    """None if the game is over, or no move is of any use."""
    win_chance: float
    """The chance of winning by following the advice, from 0 to 1."""


def advise(position: Position, *, time_limit: float = 120, memory_limit: int = MEMORY_MIB) -> Advice:
    """The best move by what the player has seen. The same game so far always gets the same advice.

    Raises TimeoutError if there is none within `time_limit` seconds.
    """
    native = instance("position", position, Position)._position
    return Advice(*_native.advise(native, limits(time_limit, None, memory_limit)))


@dataclass(frozen=True)
class Review:
    """What became of a played game."""

    lost_at: int | None
    """The losing move's number, from 1; 0 if it never was winnable; None if it still is, or is undecided."""
    prospect: Literal["winnable", "no-longer-winnable", "never-winnable", "unwinnable", "unknown"]
    """Whether its last position can be won."""
    last_winnable: int | None
    """The most moves after which it is proven winnable."""
    first_lost: int | None
    """The fewest moves after which it is proven lost."""
    better: str | None
    """A move in place of the losing one that would have kept the win."""
    blame: Literal["could-have-known", "unlucky", "undecided"] | None
    """Whether the cards seen were enough to do better."""
    par: int | None
    """In a folding game, the fewest piles found from its start."""
    par_proven: bool | None
    """Whether none are fewer."""


def review(
    position: Position,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int = MEMORY_MIB,
) -> Review:
    """Finds which of a position's moves lost the game. The limits are for each of its several searches."""
    native = instance("position", position, Position)._position
    return Review(**json.loads(_native.review(native, limits(time_limit, node_limit, memory_limit))))
