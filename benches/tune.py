#!/usr/bin/env python3
"""Tunes the solver's weights for one game, to spend fewer nodes.

Needs a build with the `tuning` feature. Each round nudges every weight at once, up or down at
random, solves fresh deals with the nudge and with its opposite, and steps towards the cheaper
(simultaneous perturbation, after Spall 1992). The weights printed are to be copied into the source.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
from dataclasses import dataclass

Weights = dict[str, float]

# The benchmark reports deals below this one, so they are never tuned on.
FIRST_TUNING_DEAL = 100_001
LONGEST_STEP = 0.5


@dataclass(frozen=True)
class Trial:
    """How to solve a batch of deals and what its nodes cost."""

    command: list[str]
    power: float

    def solve(self, weights: Weights, deals: range) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, f"{deals[0]}..{deals[-1]}"],
            env={**os.environ, "PATIENCE_WEIGHTS": spelled(weights)},
            capture_output=True,
            text=True,
            check=True,
        )

    def nodes(self, weights: Weights, deals: range) -> list[int]:
        return [json.loads(line)["nodes"] for line in self.solve(weights, deals).stdout.splitlines()]

    def cost(self, weights: Weights, deals: range) -> float:
        return math.log(sum((1 + nodes) ** self.power for nodes in self.nodes(weights, deals)))

    def weights_used(self, weights: Weights, deals: range) -> Weights:
        return parsed(self.solve(weights, deals).stderr)


def spelled(weights: Weights) -> str:
    return ",".join(f"{name}={round(value)}" for name, value in weights.items())


def parsed(text: str) -> Weights:
    return {name: float(value) for name, value in re.findall(r"([\w.-]+)=(-?\d+)", text)}


def improve(trial: Trial, weights: Weights, names: list[str], deals: range, rate: float) -> Weights:
    """One round. A nudge is in proportion to its weight, and large enough to survive rounding."""
    nudges = {name: random.choice((-1, 1)) * (1.5 + 0.15 * abs(weights[name])) for name in names}

    def moved(share: float) -> Weights:
        return {name: value + share * nudges.get(name, 0) for name, value in weights.items()}

    gain = trial.cost(moved(-1), deals) - trial.cost(moved(1), deals)
    return moved(max(-LONGEST_STEP, min(LONGEST_STEP, rate * gain)))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--binary", default="target/tune/patience", help="the build to tune")
    parser.add_argument("--only", default="", help="a pattern for the names of the weights to tune")
    parser.add_argument("--start", default="", help="weights to start from, as printed by a run")
    parser.add_argument("--rounds", type=int, default=200, help="how many steps to take")
    parser.add_argument("--deals", type=int, default=100, help="deals in each round")
    parser.add_argument("--first", type=int, default=FIRST_TUNING_DEAL, help="the first deal")
    parser.add_argument("--node-limit", type=int, default=100_000, help="nodes for each deal")
    parser.add_argument("--power", type=float, default=0.5, help="a deal costs nodes to this power")
    parser.add_argument("--rate", type=float, default=2.0, help="how boldly to step at first")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    random.seed(options.first)
    rules = [f"--rule={rule}" for rule in options.rule]
    limits = ["--jobs=1", f"--node-limit={options.node_limit}"]
    trial = Trial([options.binary, "solve", "--json", *limits, *rules, options.game], options.power)

    def batches(first: int, count: int = 1) -> range:
        start = options.first + first * options.deals
        return range(start, start + count * options.deals)

    before = trial.weights_used(parsed(options.start), batches(0))
    names = [name for name in before if re.search(options.only, name)]
    if not names:
        raise SystemExit("no weight to tune: build with `--features tuning`, and check --only")

    weights = before
    for done in range(options.rounds):
        rate = options.rate * (1 - 0.8 * done / options.rounds)
        weights = improve(trial, weights, names, batches(done), rate)

    unseen = batches(options.rounds, count=10)
    for label, tried in (("before", before), ("after", weights)):
        nodes = sorted(trial.nodes(tried, unseen))
        mean, median = sum(nodes) // len(nodes), nodes[len(nodes) // 2]
        print(f"{label}: mean {mean}, median {median} nodes on {len(nodes)} unseen deals")
    print(spelled(weights))


if __name__ == "__main__":
    main()
