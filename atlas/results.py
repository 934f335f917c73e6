"""results.jsonl, which has a line for each row and player, and what follows from it."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from plan import ATLAS, Row, planned, row_of

RESULTS = ATLAS / "results.jsonl"
PLAYERS = ("solver", "random", "greedy", "fair")
# A line's `each` has one of these for each of its first deals.
WON, LOST, UNDECIDED = "1", "0", "?"

Z_95 = 1.959963984540054
# Luck: the solver leaves less than this share of all deals to be won beyond those that random play wins.
MOST_SKILL_IN_LUCK = 0.1
# A puzzle: good play wins this part of the deals that may be winnable, and random play less than half.
PUZZLE_PART = 0.9

Line = dict[str, Any]
Lines = dict[tuple[str, str], Line]


def read_lines(path: Path) -> Lines:
    """By the row's name and the player."""
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines() if path.exists() else [])
    return {(row_of(line).name, line.get("player", "solver")): line for line in lines}


def write_lines(path: Path, lines: Lines) -> None:
    """In the order of the plan, and never half of the file."""
    order = {row.name: index for index, (row, _) in enumerate(planned())}
    keys = sorted(lines, key=lambda key: (order.get(key[0], len(order)), PLAYERS.index(key[1])))
    text = "".join(json.dumps(lines[key], separators=(",", ":")) + "\n" for key in keys)
    draft = path.with_suffix(".new")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)


def wilson_low(successes: int, trials: int, z: float = Z_95) -> float:
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0.0, (successes + z * z / 2 - spread) / (trials + z * z))


def wilson_high(successes: int, trials: int, z: float = Z_95) -> float:
    return 1 - wilson_low(trials - successes, trials, z)


@dataclass(frozen=True)
class Share:
    """One player's survey of one row."""

    deals: int
    won: int
    unknown: int
    each: str
    line: Line

    @classmethod
    def read(cls, line: Line) -> Self:
        won = line["won"] if "player" in line else line["winnable"]
        return cls(line["deals"], won, line.get("unknown", 0), line.get("each", ""), line)

    @property
    def fraction(self) -> float:
        return self.won / self.deals

    @property
    def ceiling(self) -> float:
        """The share if every undecided deal were won."""
        return (self.won + self.unknown) / self.deals

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        """Undecided deals are lost for the low end, and won for the high end."""
        return wilson_low(self.won, self.deals, z), wilson_high(self.won + self.unknown, self.deals, z)

    def on_the_deals_of(self, other: Self) -> str | None:
        """What came of just those deals, if both lines have it."""
        return self.each[: other.deals] if min(len(self.each), len(other.each)) >= other.deals else None

    def with_the_wins_of(self, player: Self) -> Self:
        """A deal that a player has won is winnable, though the solver left it undecided."""
        each = list(self.each)
        for index, (verdict, fate) in enumerate(zip(self.each, player.each, strict=False)):
            if (verdict, fate) == (LOST, WON):
                row, name = row_of(self.line).name, player.line["player"]
                raise SystemExit(
                    f"{row}: {name} wins deal {index + 1} of the survey, which is called unwinnable"
                )
            each[index] = WON if fate == WON else verdict
        gained = each.count(WON) - self.each.count(WON)
        return type(self)(self.deals, self.won + gained, self.unknown - gained, "".join(each), self.line)


@dataclass(frozen=True)
class Variant:
    """A row with its results."""

    row: Row
    solver: Share
    random: Share
    greedy: Share | None = None
    fair: Share | None = None

    @property
    def is_open(self) -> bool:
        """No card is hidden, so the solver does not peek, and the adviser only follows it."""
        return self.solver.line.get("open", False)

    @property
    def fair_players(self) -> list[Share]:
        return (
            [self.solver]
            if self.is_open
            else [each for each in (self.fair, self.greedy, self.random) if each]
        )

    @property
    def good_play(self) -> float:
        """The best play without peeking wins at least this."""
        return min(self.solver.ceiling, max(player.fraction for player in self.fair_players))

    @property
    def least_skill(self) -> float:
        """What the best of the fair players wins beyond random play."""

        def lead(player: Share) -> float:
            same_deals = self.random.on_the_deals_of(player)
            return player.fraction - (
                same_deals.count(WON) / player.deals if same_deals else self.random.fraction
            )

        return max(0.0, *map(lead, self.fair_players))

    @property
    def most_skill(self) -> float:
        """No player wins more than this beyond random play, at the high end of the 95% interval."""
        if same_deals := self.random.on_the_deals_of(self.solver):
            pairs = zip(self.solver.each, same_deals, strict=True)
            return wilson_high(
                sum(verdict != LOST and fate != WON for verdict, fate in pairs), self.solver.deals
            )
        return self.solver.interval()[1] - self.random.interval()[0]

    @property
    def kind(self) -> str:
        if self.most_skill < MOST_SKILL_IN_LUCK:
            return "luck"
        is_seen_through = self.is_open or self.good_play >= PUZZLE_PART * self.solver.ceiling
        return "puzzle" if is_seen_through and self.random.fraction < self.solver.ceiling / 2 else "skill"


def variants(path: Path = RESULTS) -> list[Variant]:
    """In the order of the plan. A row needs the solver and random play, and may lack the others."""
    lines, found = read_lines(path), []
    for row, _ in planned():
        shares = {
            player: Share.read(lines[row.name, player]) for player in PLAYERS if (row.name, player) in lines
        }
        if {"solver", "random"} <= shares.keys():
            solver = shares.pop("solver")
            for player in shares.values():
                solver = solver.with_the_wins_of(player)
            found.append(Variant(row, solver, **shares))
    return found
