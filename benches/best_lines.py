#!/usr/bin/env python3
"""Prints how short the solver's lines are beside its peers', and how soon it proves the best scores.

It also follows hints at a table of its own server, with auto-play on, and times each.
"""

import argparse
import asyncio
import json
import subprocess
import tempfile
from dataclasses import dataclass
from statistics import mean
from typing import Any

from server import Client, Server


@dataclass(frozen=True)
class Lengths:
    """Deals for which a peer's mean length is known."""

    title: str
    game: str
    rules: dict[str, int]
    deals: list[str]
    peer: float


def all_but(last: int, left_out: set[int]) -> list[str]:
    return [str(deal) for deal in range(1, last + 1) if deal not in left_out]


# Klondike-Solver's, on the first 25 deals that it won, and macroxue's published FreeCell solutions.
LENGTHS = [
    Lengths("Klondike", "klondike", {}, all_but(34, {7, 10, 12, 14, 19, 23, 29, 30, 31}), 98.64),
    Lengths("Klondike, drawing one", "klondike", {"draw": 1}, all_but(27, {12, 15}), 111.0),
    Lengths("FreeCell", "freecell", {}, [f"ms{deal}" for deal in range(1, 101)], 77.41),
]

PROOF_LIMIT = "--time-limit=10"


def solve(binary: str, records: list[dict[str, Any]], aim: str, limit: str) -> list[dict[str, Any]]:
    command = [binary, "solve", "--file=-", "--json", "--jobs=1", f"--aim={aim}", limit]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


async def follow_hints(server: Server, work: Lengths, deals: list[str]) -> tuple[float, list[float]]:
    """The mean moves of a win, and the milliseconds of each hint."""
    host, table, lengths, times = Client(server, server.key), f"/tables/{work.game}", [], []
    view = await host.call("GET", table)

    async def act(action: dict[str, Any]) -> dict[str, Any]:
        return await host.call("POST", table, {"seq": view["seq"], "id": str(view["seq"]), "action": action})

    for deal in deals:
        view = await act({"type": "deal", "deal": deal, "rules": work.rules})
        while view["status"] != "won":
            elapsed, reply = await host.send("POST", f"{table}/hint", b"{}")
            times.append(elapsed)
            view = await act({"type": "move", "move": json.loads(reply)["hint"]["move"], "auto_play": True})
        lengths.append(view["moves"])
    return mean(lengths), sorted(times)


def beside(ours: float, peer: float) -> str:
    return f"{ours:.1f} | {peer:.1f} | {ours / peer - 1:+.1%}"


def print_lengths(options: argparse.Namespace) -> None:
    limit = f"--node-limit={options.nodes}" if options.nodes else f"--time-limit={options.seconds}"
    print("| Fewest moves | Deals | Ours | The peer's | Difference | Proven |\n|---|---|---|---|---|---|")
    for work in LENGTHS:
        records = [{"game": work.game, "rules": work.rules, "deal": deal} for deal in work.deals]
        solved = solve(options.binary, records, "shortest", limit)
        ours, proven = mean(line["length"] for line in solved), sum(line["length_proven"] for line in solved)
        print(f"| {work.title} | {len(solved)} | {beside(ours, work.peer)} | {proven} |", flush=True)


def print_hints(options: argparse.Namespace) -> None:
    print("| Following hints | Ours | The peer's | Difference | Within 200 ms | Slowest ms |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Server(options.binary, folder) as server:
        for work in LENGTHS:
            ours, times = asyncio.run(follow_hints(server, work, work.deals))
            share = sum(time <= 200 for time in times) / len(times)
            print(f"| {work.title} | {beside(ours, work.peer)} | {share:.1%} | {times[-1]:.0f} |", flush=True)


def print_proofs(options: argparse.Namespace) -> None:
    print("| Proofs | Deals | Proven | Mean ms | Slowest ms |\n|---|---|---|---|---|")
    for title, game in [("Golf", "golf"), ("Tri-Peaks", "tri-peaks"), ("Pyramid", "pyramid")]:
        records = [{"game": game, "deal": options.first + index} for index in range(options.deals)]
        wins = solve(options.binary, records, "shortest", PROOF_LIMIT) if game == "pyramid" else []
        wins = [line for line in wins if line["verdict"] == "winnable"]
        won = {int(line["deal"]) for line in wins}
        solved = wins + solve(
            options.binary, [one for one in records if one["deal"] not in won], "score", PROOF_LIMIT
        )
        proven = sum(line.get("length_proven") or line.get("best_proven", False) for line in solved)
        times = [line["cpu_ms"] for line in solved]
        print(f"| {title} | {len(solved)} | {proven} | {mean(times):.1f} | {max(times):.0f} |", flush=True)


PARTS = {"lengths": print_lengths, "hints": print_hints, "proofs": print_proofs}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--only", choices=PARTS, help="one of the tables")
    parser.add_argument("--binary", default="target/release/patience", help="the build to measure")
    parser.add_argument("--seconds", type=float, default=1, help="for each deal's fewest moves")
    parser.add_argument("--nodes", type=int, help="in place of that time")
    parser.add_argument("--deals", type=int, default=200, help="of each game whose best is proven")
    parser.add_argument("--first", type=int, default=1, help="the first of those deals")
    options = parser.parse_args()
    for name, part in PARTS.items():
        if options.only in (None, name):
            part(options)
            print()


if __name__ == "__main__":
    main()
