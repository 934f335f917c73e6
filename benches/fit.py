#!/usr/bin/env python3
"""Fits the general building kernel's weights for sweeps, for each kind of game among those named.

Needs NumPy, and a build with the `tuning` feature. Each round sweeps fresh deals, and plays a little further
from boards that competed with each other. A board should cost more than its rivals by as much as the board
that it led to does or, at the end of the game, by as much as is left undone. That is fitted value iteration
(Gordon 1995), on differences among rivals, so that the luck of the deal drops out. The weights are written to
the kernel's table.
"""

import argparse
import os
import subprocess
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import numpy as np

TABLE = Path(__file__).parent.parent / "src/solver/kernels/building/general/weights.tsv"
# The benchmarks report deals below this one, so they are never fitted on.
FIRST_DEAL = 100_001
PHASES = ("early", "late", "end")
PARTS_OF_THE_STOCK = 16
# Each of these features counts for one of what is left undone. A win counts for less than nothing.
UNDONE = ("Card", "Down", "Unbuilt", "Loose", "Lifted", "LiftedBuilt", "LiftedPassed")
WIN = -20
# A feature that seldom differs among rivals is held as firmly as one that differs by this much.
LEAST_SPREAD = 0.3
# The weights are held near this much of their old values.
PRIOR_SHARE = 0.85
BACKUPS = 10
# From each deal.
LESSONS = 8
# How much a round's lessons count beside the next one's.
FADING = 0.7


@dataclass
class Table:
    features: list[str]
    rows: dict[str, list[int]]

    @staticmethod
    def read(path: Path) -> "Table":
        (_, *features), *rows = (line.split("\t") for line in path.read_text().splitlines())
        return Table(features, {kind: list(map(int, weights)) for kind, *weights in rows})

    def nearest(self, phase: str, kind: str) -> list[int]:
        """As the kernel chooses: by the earliest traits, and the last row among equals."""

        def likeness(row: str) -> list[bool]:
            return [own == its for own, its in zip_longest(kind.split(), row.split()[1:])]

        rows = [row for row in self.rows if row.split()[0] in (phase, "sweep")]
        return self.rows[max(sorted(rows, reverse=True), key=likeness)]

    def __str__(self) -> str:
        rows = [("kind", self.features), *sorted(self.rows.items())]
        return "".join("\t".join([kind, *map(str, figures)]) + "\n" for kind, figures in rows)


@dataclass
class Round:
    """What some sweeps showed. `lessons.rs` says what a row holds."""

    kind: str = ""
    lessons: list[np.ndarray] = field(default_factory=list)
    ends: list[np.ndarray] = field(default_factory=list)


def sweep(binary: str, table: Table, games: list[str], deals: range, width: int, lessons: int = 0) -> Round:
    found = Round()
    weights = f"building.width={width},building.lessons={lessons}"
    environment = {**os.environ, "PATIENCE_TABLE": str(table), "PATIENCE_WEIGHTS": weights}
    for name, *rules in map(str.split, games):
        flags = ["--jobs=1", "--node-limit=10000000", *(f"--rule={rule}" for rule in rules)]
        command = [binary, "solve", name, f"{deals[0]}..{deals[-1]}", *flags]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        for word, _, rest in (line.partition(" ") for line in done.stderr.splitlines()):
            if word == "kind":
                found.kind = rest
            elif word == "end":
                found.ends.append(np.fromstring(rest, dtype=int, sep=" "))
            elif word == "lesson":
                rows = np.fromstring(rest, dtype=int, sep=" ").reshape(-1, 2 * len(table.features) + 5)
                found.lessons.append(rows.astype(np.float32))
    return found


def by_phase(boards: np.ndarray) -> np.ndarray:
    """Each board's features three times over, as far as each phase's weights apply to it."""
    to_come, features = boards[..., 1:2] / PARTS_OF_THE_STOCK, boards[..., 2:]
    is_paced = to_come >= 0
    return np.concatenate(
        [features * part for part in (is_paced * to_come, is_paced * (1 - to_come), ~is_paced)], -1
    )


def among_rivals(figures: np.ndarray) -> np.ndarray:
    return figures - figures.mean(axis=1, keepdims=True)


def left_undone(table: Table, outcomes: np.ndarray) -> np.ndarray:
    undone = outcomes[..., 3:][..., [table.features.index(name) for name in UNDONE]].sum(axis=-1)
    return np.where(outcomes[..., 1] > 0, WIN, undone)


def fitted(table: Table, rounds: list[Round], prior: np.ndarray, options: argparse.Namespace) -> np.ndarray:
    """A row of weights for each phase. Each weight is held near its prior, and early ones near late ones."""
    count = len(table.features)
    lessons = np.array([lesson for found in rounds for lesson in found.lessons])
    ages = np.array([age for age, found in enumerate(reversed(rounds)) for _ in found.lessons][::-1])
    trust = np.sqrt(FADING**ages, dtype=np.float32)[:, None]
    rivals, outcomes = lessons[..., : count + 2], lessons[..., count + 2 :]
    if options.no_drain:
        rivals[..., 2 + table.features.index("Drained") :] = 0
    boards = (among_rivals(by_phase(rivals)) * trust[..., None]).reshape(-1, 3 * count)
    later, reached, undone = by_phase(outcomes[..., 1:]), outcomes[..., 0] > 0, left_undone(table, outcomes)
    goes_on = reached.any(axis=1, keepdims=True)

    spreads = np.maximum(among_rivals(rivals[..., 2:]).std(axis=(0, 1)), LEAST_SPREAD).astype(float)

    def sizes(weights: np.ndarray) -> np.ndarray:
        return np.linalg.norm(weights.reshape(3, count) * spreads, axis=1)

    firmness = np.diag(spreads**2) * options.caution * np.sqrt(len(boards))
    to_prior, together = np.kron(np.eye(3), firmness), np.kron(np.outer([1, -1, 0], [1, -1, 0]), firmness)
    solver = np.linalg.inv(boards.T @ boards + to_prior + together)
    weights = np.zeros(3 * count)
    for _ in range(BACKUPS):
        costs = later @ weights.astype(np.float32)
        # A rival that came to a dead end is a little worse than the worst that went on.
        worst = np.where(reached, costs, -np.inf).max(axis=1, keepdims=True) + sizes(weights)[1] / 2
        targets = among_rivals(np.where(goes_on, np.where(reached, costs, worst), undone)) * trust
        scaled_prior = prior * (PRIOR_SHARE * sizes(weights) / sizes(prior))[:, None]
        weights = solver @ (boards.T @ targets.ravel().astype(np.float32) + to_prior @ scaled_prior.ravel())
    # Costs keep their size, since a sweep's own charges are measured against it.
    return weights.reshape(3, count) * (sizes(prior) / np.maximum(sizes(weights), 1e-9))[:, None]


def fit(options: argparse.Namespace, kind: str, games: list[str]) -> None:
    """Keeps the weights that leave least undone on the trial deals, be they those that it started with."""
    table, rounds, trials = Table.read(options.table), [], []
    prior = weights = np.array([table.nearest(phase, kind) for phase in PHASES], dtype=float)
    each = -(-options.deals // len(games))
    trial_deals = range(options.first, options.first + 2 * each)
    for done in range(options.rounds + 1):
        if done > 0:
            first = trial_deals.stop + (done - 1) * each
            rounds.append(
                sweep(options.binary, table, games, range(first, first + each), options.width, LESSONS)
            )
            weights = (weights + fitted(table, rounds, prior, options)) / 2
            has_stock = any(lesson[0, 1] >= 0 for lesson in rounds[0].lessons)
            for phase, row in zip(PHASES, weights, strict=True):
                if has_stock or phase == "end":
                    table.rows[f"{phase} {kind}"] = [round(weight) for weight in row]
        undone = left_undone(
            table, np.array(sweep(options.binary, table, games, trial_deals, options.width).ends)
        )
        trials.append((undone.mean(), (undone == WIN).sum(), str(table)))
    options.table.write_text(min(trials)[2])
    progress = ", ".join(f"{wins} ({undone:.0f})" for undone, wins, _ in trials)
    print(f"{kind} ({', '.join(games)}): wins (and left undone) {progress}", flush=True)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("games", nargs="+", help="each may have house rules, as in 'klondike passes=1'")
    parser.add_argument("--binary", default="target/tune/patience", help="the build to run")
    parser.add_argument("--table", type=Path, default=TABLE, help="the table to start from and write")
    parser.add_argument("--rounds", type=int, default=4, help="for each kind")
    parser.add_argument("--deals", type=int, default=30, help="in each round, shared among a kind's games")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--width", type=int, default=16, help="of each sweep")
    parser.add_argument("--caution", type=float, default=8, help="how near their old values the weights stay")
    parser.add_argument("--no-drain", action="store_true", help="give the costly drain no new weight")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    kinds: dict[str, list[str]] = {}
    for game in options.games:
        first = range(options.first, options.first + 1)
        kind = sweep(options.binary, Table.read(options.table), [game], first, 1).kind
        kinds.setdefault(kind, []).append(game)
    for kind, games in kinds.items():
        fit(options, kind, games)


if __name__ == "__main__":
    main()
