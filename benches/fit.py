#!/usr/bin/env python3
"""Fits the general building kernel's weights for sweeps, for each kind of game among those named.

Needs NumPy, and a build with the `tuning` feature. Each round sweeps fresh deals once. The boards that led
furthest should have cost less than their rivals, and the weights move to make that likelier (a conditional
logit, after McFadden 1974). They are written to the kernel's table.
"""

import argparse
import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

TABLE = Path(__file__).parent.parent / "src/solver/kernels/building/general/weights.tsv"
# The benchmarks report deals below this one, so they are never fitted on.
FIRST_DEAL = 100_001
# A feature that seldom differs within a stage is held as firmly as one that differs by this much.
LEAST_SPREAD = 0.3
NEWTON_STEPS = 4
# How much cost stands for a unit of log odds, when a board is set beside its neighbours.
STEP = 80
UNBRACKETED = str.maketrans("", "", "[],")


@dataclass
class Sweeps:
    """What some sweeps showed. A lesson has a row of features for each board, the leader's first."""

    kind: str = ""
    rivals: str = ""
    weights: list[int] = field(default_factory=list)
    lessons: list[np.ndarray] = field(default_factory=list)
    deals: int = 0
    wins: int = 0
    left: int = 0


def with_row(table: str, kind: str, weights: list[int]) -> str:
    heading, *rows = table.splitlines()
    others = [row for row in rows if not row.startswith(f"{kind}\t")]
    return "\n".join([heading, *sorted([*others, "\t".join([kind, *map(str, weights)])])]) + "\n"


def sweep(binary: str, table: str, games: list[str], deals: range, width: int) -> Sweeps:
    found = Sweeps()
    environment = {**os.environ, "PATIENCE_TABLE": table, "PATIENCE_WEIGHTS": f"building.lessons={width}"}
    for game in games:
        limits = ["--jobs=1", f"--node-limit={4000 * width}"]
        command = [binary, "solve", game, f"{deals[0]}..{deals[-1]}", "--json", *limits]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        found.deals += len(deals)
        found.wins += sum(json.loads(line)["verdict"] == "winnable" for line in done.stdout.splitlines())
        for word, _, rest in (line.partition(" ") for line in done.stderr.splitlines()):
            if word == "kind":
                found.kind = rest
            elif word == "rivals":
                found.rivals = rest
            elif word == "left":
                found.left += int(rest)
            elif word == "weights":
                found.weights = json.loads(rest)
            elif word == "lesson":
                found.lessons.append(
                    np.fromstring(rest.translate(UNBRACKETED), sep=" ").reshape(-1, len(found.weights))
                )
    return found


def likeliest(boards: np.ndarray, prior: np.ndarray, firmness: np.ndarray) -> np.ndarray:
    """The weights under which each lesson's first board is likeliest to lead, each held near its prior."""
    weights, rows = prior.copy(), boards.reshape(-1, len(prior))
    for _ in range(NEWTON_STEPS):
        costs = boards @ weights
        odds = np.exp(costs.min(axis=1, keepdims=True) - costs)
        chances = odds / odds.sum(axis=1, keepdims=True)
        expected = np.einsum("lb,lbf->lf", chances, boards)
        slope = (boards[:, 0] - expected).sum(axis=0) + firmness * (weights - prior)
        curvature = (rows.T * chances.ravel()) @ rows - expected.T @ expected + np.diag(firmness)
        weights -= np.linalg.solve(curvature, slope)
    return weights


def improved(found: Sweeps, lessons: list[np.ndarray], caution: float) -> list[int]:
    boards, old = np.array(lessons), np.array(found.weights, dtype=float)
    boards -= boards.mean(axis=1, keepdims=True)
    firmness = (50 + caution * len(boards)) * np.maximum(boards.std(axis=(0, 1)), LEAST_SPREAD) ** 2
    if found.rivals == "neighbours":
        # These cost about the same under the old weights, so they show only what those miss.
        new = old + STEP * likeliest(boards, np.zeros(len(old)), firmness)
    else:
        # Costs keep their spread within a stage, since a sweep's own charges are measured against it.
        spread = (boards @ old).std()
        sharpness = likeliest((boards @ old / spread)[..., None], np.array([0.5]), np.array([20.0]))[0]
        new = likeliest(boards, old / spread * max(sharpness, 0.5), firmness)
        new *= spread / (boards @ new).std()
    return [round(weight) for weight in new]


def fit(options: argparse.Namespace, kind: str, games: list[str]) -> None:
    table, lessons, progress = options.table.read_text(), [], []
    each = -(-options.deals // len(games))
    for done in range(options.rounds):
        first = options.first + done * each
        found = sweep(options.binary, table, games, range(first, first + each), options.width)
        progress.append(f"{found.wins} ({found.left // found.deals})")
        # A whole stage's lessons still hold under new weights. Each round counts half as much as the next.
        lessons = found.lessons + (lessons[::2] if found.rivals == "stage" else [])
        if lessons:
            table = with_row(table, kind, improved(found, lessons, options.caution))
    options.table.write_text(table)
    print(f"{kind} ({', '.join(games)}): wins (and cards left) {', '.join(progress)}", flush=True)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("games", nargs="+", help="those that a specialist serves are passed over")
    parser.add_argument("--binary", default="target/tune/patience", help="the build to run")
    parser.add_argument("--table", type=Path, default=TABLE, help="the table to start from and write")
    parser.add_argument("--rounds", type=int, default=9, help="for each kind")
    parser.add_argument("--deals", type=int, default=10, help="in each round, shared among a kind's games")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--width", type=int, default=36, help="of each sweep")
    parser.add_argument("--caution", type=float, default=0.1, help="how little a round moves the weights")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    kinds: dict[str, list[str]] = {}
    for game in options.games:
        first = range(options.first, options.first + 1)
        if kind := sweep(options.binary, options.table.read_text(), [game], first, 2).kind:
            kinds.setdefault(kind, []).append(game)
    for kind, games in kinds.items():
        fit(options, kind, games)


if __name__ == "__main__":
    main()
