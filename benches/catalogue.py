#!/usr/bin/env python3
"""Prints the share of deals that the solver decides over all the games, and the games where it is low."""

import argparse
import json
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    game: str
    deals: int
    decided: int
    cpu_ms: float


def answers(binary: str, *arguments: str) -> list[dict]:
    done = subprocess.run([binary, *arguments, "--json"], capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def measure(game: str, options: argparse.Namespace) -> Row:
    limit = f"--node-limit={options.nodes}" if options.nodes else f"--time-limit={options.seconds}"
    deals = f"{options.first}..{options.first + options.deals - 1}"
    solved = answers(options.binary, "solve", game, deals, limit, "--jobs=1")
    decided = sum(line["verdict"] != "unknown" for line in solved)
    return Row(game, len(solved), decided, sum(line["cpu_ms"] for line in solved))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("games", nargs="*", help="only these games")
    parser.add_argument("--binary", default="target/release/patience", help="the build to measure")
    parser.add_argument("--deals", type=int, default=20, help="deals of each game")
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--seconds", type=float, default=1, help="for each deal")
    parser.add_argument("--nodes", type=int, help="for each deal, in place of the time")
    parser.add_argument("--below", type=float, default=0.5, help="list the games with a lower share")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    games = options.games or [line["game"] for line in answers(options.binary, "games")]
    rows = [measure(game, options) for game in games]
    deals, decided = sum(row.deals for row in rows), sum(row.decided for row in rows)
    print(f"{len(rows)} games: {decided} of {deals} deals decided ({decided / deals:.1%})\n")
    print("| Game | Decided | Mean ms |\n|---|---|---|")
    for row in rows:
        if row.decided < options.below * row.deals:
            print(f"| {row.game} | {row.decided} of {row.deals} | {row.cpu_ms / row.deals:.0f} |")


if __name__ == "__main__":
    main()
