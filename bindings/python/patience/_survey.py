"""Surveys and sweeps. Other threads run meanwhile, and Ctrl-C stops them."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeAlias, TypedDict, Unpack

from . import _native
from ._checks import MEMORY_MIB, instance, limits, whole
from ._rules import Game, Position, Value, as_text, deal_as_text

Player: TypeAlias = Callable[[Position], str | None]
Choose: TypeAlias = Callable[[_native.Position, bool], str | None]
Reports: TypeAlias = tuple[str, str, str, str]
MOST_JOBS = 4096


class Options(TypedDict, total=False):
    player: str | Player | None
    tell_result: bool
    out: str | PathLike[str] | None
    shard: tuple[int, int] | None
    jobs: int | None
    time_limit: float | None
    node_limit: int | None
    memory_limit: int


@dataclass(frozen=True, kw_only=True)
class Totals:
    """A survey's totals. The solver fills `winnable` and `unwinnable`, and a player `won` and the scores."""

    deals: int
    winnable: int | None = None
    unwinnable: int | None = None
    won: int | None = None
    unknown: int = 0
    """The deals that a limit left undecided, or unfinished."""
    low: float
    high: float
    """With `low`, the 95% interval of the share that is won. Unknown deals widen it."""
    mean_score: float | None = None
    mean_score_low: float | None = None
    mean_score_high: float | None = None
    best: dict[int, int] | None = None
    """In a folding game, how many deals are proven to end at best with each number of piles."""


class Sweep:
    """A sweep's totals and differences. It prints as a table, and a notebook shows its chart."""

    def __init__(self, json_lines: str, csv: str, svg: str, words: str) -> None:
        self._json_lines, self._csv, self._svg, self._words = json_lines, csv, svg, words

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The fields of `patience survey --sweep --json` for each value, as `pandas.DataFrame` takes them."""
        return [json.loads(line) for line in self._json_lines.split("\n") if line]

    def to_json_lines(self, path: str | PathLike[str] | None = None) -> str:
        """A line of JSON for each value, which is also written to `path` if one is given."""
        return saved(self._json_lines, path)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str:
        """The rows as CSV, which is also written to `path` if one is given."""
        return saved(self._csv, path)

    def to_svg(self, path: str | PathLike[str] | None = None) -> str:
        """A chart of the figures and their intervals, which is also written to `path` if one is given."""
        return saved(self._svg, path)

    def _repr_svg_(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return self._words.rstrip()


def saved(text: str, path: str | PathLike[str] | None) -> str:
    if path is not None:
        Path(path).write_bytes(text.encode())
    return text


def survey(game: str | PathLike[str] | Game, deals: range | str, **options: Unpack[Options]) -> Totals:
    """Estimates how often a game can be won with every card known, or how often a player wins it.

    `deals` is a range such as `range(1, 1001)`, or text with both ends included, such as `"ms1..ms1000"`.

    Options:
        player: `"fair"`, `"greedy"`, `"random"`, another program's command line, or a function that takes a
            position and returns a move, or None to give up. The unseen cards of that position are stand-ins,
            so it cannot peek. If it has a method `begin`, that is called before each game.
        tell_result: sends another program one more line when a game ends.
        out: a file that keeps a line for each deal. The same call carries on from it.
        shard: `(k, n)` does only part k of n.
        jobs: how many deals to work on at once: one for each core, or 1 where the player is a function.
            With 1 it is called on the caller's thread.
        time_limit, node_limit, memory_limit: as for `solve`, for each deal. A function has none.

    >>> survey("clock", range(1, 101)).winnable == survey("clock", "1..100", player="random").won
    True
    """
    (row,) = run(game, deals, [], options).rows
    if "best" in row:
        row["best"] = {int(piles): count for piles, count in row["best"].items()}
    return Totals(**{field.name: row[field.name] for field in fields(Totals) if field.name in row})


def sweep(
    game: str | PathLike[str] | Game,
    deals: range | str,
    values: Mapping[str, Iterable[Value]],
    **options: Unpack[Options],
) -> Sweep:
    """Surveys each value of a house rule or rule word on the same deals, and compares it with the first.

    With several names in `values`, every combination is surveyed.

    >>> [row["sweep"] for row in sweep("golf", range(1, 11), {"wrap": [False, True]}, player="greedy").rows]
    ['wrap=no', 'wrap=yes']
    """
    if not isinstance(values, Mapping) or not values:
        raise ValueError('a sweep needs a name and its values, such as {"draw": [3, 1]}')
    for name, each in values.items():
        instance("a rule's name", name, str)
        # A set has no first value to compare with.
        if isinstance(each, str | set | frozenset) or not isinstance(each, Iterable):
            raise TypeError(f"the values of {name} must be a list, not {each!r}")
    return run(game, deals, [(name, list(map(as_text, each))) for name, each in values.items()], options)


def run(
    game: str | PathLike[str] | Game,
    deals: range | str,
    sweeps: list[tuple[str, list[str]]],
    options: Options,
) -> Sweep:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {min(unknown)!r}; a house rule is given to Game")
    player, shard, jobs = options.get("player"), options.get("shard"), options.get("jobs")
    if options.get("tell_result") and not isinstance(player, str):
        raise ValueError("tell_result is for a player that is another program")
    if shard is not None and not (isinstance(shard, tuple | list) and len(shard) == 2):
        raise TypeError(f"shard must be a pair such as (1, 8), not {shard!r}")
    out = options.get("out")
    request: dict[str, object] = {
        "deals": range_as_text(deals),
        "shard": None if shard is None else "/".join(map(str, shard)),
        "sweeps": sweeps,
        "choose": None,
        "tell_result": bool(options.get("tell_result")),
        "limits": limits(
            options.get("time_limit"), options.get("node_limit"), options.get("memory_limit", MEMORY_MIB)
        ),
        "jobs": None if jobs is None else whole("jobs", jobs, 1, MOST_JOBS),
        "out": None if out is None else os.fsdecode(out),
    }
    native = Game(game)._game
    if not callable(player):
        name = None if player is None else instance("a player that is no function", player, str)
        return Sweep(*_native.survey(native, request | {"player": name}))
    name = getattr(player, "__name__", type(player).__name__)
    request |= {"player": f"python:{name}", "jobs": request["jobs"] or 1}

    def play(choose: Choose) -> Reports:
        return _native.survey(native, request | {"choose": choose})

    choose = chooser(player)
    return Sweep(*(choosing_here(choose, play) if request["jobs"] == 1 else play(choose)))


def range_as_text(deals: range | str) -> str:
    if isinstance(deals, str):
        return deals
    if instance("deals", deals, range).step != 1 or not deals:
        raise ValueError(f"the deals must be one or more in a row, such as range(1, 1001), not {deals}")
    return f"{deal_as_text(deals[0])}..{deal_as_text(deals[-1])}"


def chooser(player: Player) -> Choose:
    def choose(position: _native.Position, is_first: bool) -> str | None:
        if is_first and hasattr(player, "begin"):
            player.begin()
        move = player(Position._of(position))
        return None if move is None else instance("the player's move", move, str)

    return choose


def choosing_here(choose: Choose, play: Callable[[Choose], Reports]) -> Reports:
    """Plays on another thread and chooses on this one, which has the caller's settings and hears Ctrl-C."""
    questions: SimpleQueue[tuple[_native.Position, bool] | None] = SimpleQueue()
    answers: SimpleQueue[str | InterruptedError | None] = SimpleQueue()

    def ask(position: _native.Position, is_first: bool) -> str | None:
        questions.put((position, is_first))
        if isinstance(answer := answers.get(), InterruptedError):
            raise answer
        return answer

    with ThreadPoolExecutor(1) as other:
        try:
            playing = other.submit(play, ask)
            playing.add_done_callback(lambda _: questions.put(None))
            for question in iter(questions.get, None):
                answers.put(choose(*question))
        finally:
            answers.put(InterruptedError())
    return playing.result()
