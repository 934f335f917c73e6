#!/usr/bin/env python3
"""Runs those surveys of plan.toml that results.jsonl lacks. Stopped, it carries on where it was."""

import argparse
import hashlib
import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plan import FILES, PLAN, ROOT, Row, planned
from results import LOST, PLAYERS, RESULTS, UNDECIDED, WON, Line, read_lines, write_lines

# A line keeps so many of its first deals one by one, for comparing players on the same deals.
FATES_KEPT, SCORES_KEPT = 1000, 100
FATES = {"winnable": WON, "unwinnable": LOST, "unknown": UNDECIDED}
FACE_DOWN = re.compile(r'"[2-9atjqk][cdhs]"')


def fate(deal: Line) -> str:
    if "verdict" in deal:
        return FATES[deal["verdict"]]
    return WON if deal["won"] else UNDECIDED if "out_of_time" in deal else LOST


def count_lines(path: Path) -> int:
    return path.read_bytes().count(b"\n") if path.exists() else 0


@dataclass(frozen=True)
class Program:
    """The binary that plays."""

    options: argparse.Namespace
    # Tells one build from another of the same version.
    build: str

    def run(self, *words: object, given: str = "") -> list[Line]:
        output = subprocess.check_output(
            [self.options.binary, *map(str, words), "--json"], input=given, text=True
        )
        return [json.loads(line) for line in output.splitlines()]

    def ask(self, command: str, row: Row, *words: object) -> Line:
        return self.run(command, row.game, *words, *(f"--rule={rule}" for rule in row.settings))[0]

    def is_open(self, row: Row) -> bool:
        """Whether no card lies face down, and no shuffle is to come."""
        deal = self.ask("deal", row, PLAN["first"])
        return "shuffle" not in deal and not FACE_DOWN.search(json.dumps(deal["piles"]))

    def survey(self, row: Row, player: str, deals: int, limit: int | None) -> Line:
        """The limit is on the solver's nodes, or on a player's moves."""
        numbers = f"{PLAN['first']}..{PLAN['first'] + deals - 1}"
        out = self.options.work / self.build / f"{row.name} {player} {deals} {limit}.jsonl".replace(" ", "_")
        out.parent.mkdir(parents=True, exist_ok=True)
        if player == "solver":
            flags = [f"--node-limit={limit}"]
        else:
            flags = [f"--player={player}", f"--time-limit={self.options.seconds}"]
            flags += [f"--move-limit={limit}"] if limit else []
        done_before, spent_before = count_lines(out), sum(os.times()[2:4])
        totals = self.ask("survey", row, numbers, f"--out={out}", f"--jobs={self.options.jobs}", *flags)
        done, spent = count_lines(out) - done_before, sum(os.times()[2:4]) - spent_before

        line = {"game": row.game} | ({"rules": row.rules} if row.rules else {})
        wanted = ("player", "move_limit", "deals", "won", "winnable", "unwinnable", "unknown", "best")
        line |= {name: totals[name] for name in wanted if name in totals} | {"survey": numbers}
        # A deal that was played again has a later line.
        by_deal = {int(each["deal"]): each for each in map(json.loads, out.read_bytes().splitlines())}
        kept = [by_deal[number] for number in sorted(by_deal)[:FATES_KEPT]]
        line |= {"program_version": kept[0]["program_version"], "build": self.build}
        line["each"] = "".join(map(fate, kept))
        if player == "solver":
            return line | {"node_limit": limit} | ({"open": True} if self.is_open(row) else {})
        if player == "fair" and done:
            line["seconds_a_game"] = round(spent / done, 3)
        if row.rules or self.is_open(row):
            return line
        direction = -1 if "lower is better" in json.dumps(self.ask("rules", row)) else 1
        return line | {"merits": [direction * each["score"] for each in kept[:SCORES_KEPT]]}

    def retry(self, row: Row, line: Line, nodes: int) -> Line:
        """The solver's line, after another try at its undecided deals."""
        each = list(line["each"])
        undecided = [PLAN["first"] + index for index, known in enumerate(each) if known == UNDECIDED]
        records = (
            json.dumps({"game": row.game, "rules": row.rules, "deal": str(deal)}) for deal in undecided
        )
        flags = ["--file=-", f"--node-limit={nodes}", f"--jobs={self.options.jobs}"]
        for answer in self.run("solve", *flags, given="\n".join(records)):
            each[int(answer["deal"]) - PLAN["first"]] = fate(answer)
        counts = {verdict: each.count(letter) for verdict, letter in FATES.items()}
        most_nodes = max(nodes, line["node_limit"])
        return line | counts | {"node_limit": most_nodes, "build": self.build, "each": "".join(each)}

    def next_line(self, row: Row, plan: dict[str, Any], player: str, old: Line | None) -> Line | None:
        """None if the old line will do, or the row has no use for the player."""
        deals = min(plan[player], self.options.most or plan[player])
        is_short = deals > (old["deals"] if old else 0)
        is_stale = old is not None and self.options.again and old.get("build") != self.build
        if player != "solver":
            is_due = deals > 0 and (is_short or is_stale) and (player == "random" or not self.is_open(row))
            return self.survey(row, player, deals, plan.get(f"{player}_moves")) if is_due else None
        nodes = max(plan["nodes"], self.options.nodes)
        if old is None or is_short:
            return self.survey(row, player, deals, nodes)
        can_retry = old["unknown"] > 0 and len(old.get("each", "")) == old["deals"]
        return self.retry(row, old, nodes) if can_retry and (is_stale or nodes > old["node_limit"]) else None


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these; `sixteen` and `further` each name many")
    parser.add_argument("--player", choices=PLAYERS, action="append", help="only this one; may be repeated")
    parser.add_argument("--usual", action="store_true", help="leave out the rows with house rules")
    parser.add_argument(
        "--again",
        action="store_true",
        help="play again what another build played; the solver tries only its undecided deals",
    )
    parser.add_argument("--nodes", type=int, default=0, help="raise the solver's limit to this")
    parser.add_argument("--most", type=int, help="deals a survey")
    parser.add_argument("--seconds", type=float, default=120, help="after which a player's game is undecided")
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/patience")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--results", type=Path, default=RESULTS)
    parser.add_argument("--work", type=Path, default=ROOT / "target/atlas", help="keeps a line for each deal")
    options = parser.parse_args()
    if strangers := set(options.games) - {"sixteen", "further", *FILES}:
        parser.error(f"there is no game called {', '.join(sorted(strangers))}")
    if not options.binary.is_file():
        parser.error(f"there is no binary at {options.binary}")
    options.binary = options.binary.resolve()
    return options


def main() -> None:
    options = arguments()
    program = Program(options, hashlib.sha256(options.binary.read_bytes()).hexdigest()[:8])
    lines, failures = read_lines(options.results), []
    for row, plan in planned():
        names = {row.game, "sixteen" if row.is_main else "further"}
        if (options.games and names.isdisjoint(options.games)) or (options.usual and row.rules):
            continue
        for player in options.player or PLAYERS:
            try:
                line = program.next_line(row, plan, player, lines.get((row.name, player)))
            except subprocess.CalledProcessError:
                # The binary has said why, and one game need not cost a night's work on the rest.
                failures.append(f"{row.name}, {player}")
                continue
            if line:
                # Another run may have added lines meanwhile.
                lines = read_lines(options.results) | {(row.name, player): line}
                write_lines(options.results, lines)
                won, undecided = line.get("won", line.get("winnable")), line.get("unknown", 0)
                print(f"{row.name}, {player}: {won} of {line['deals']}, {undecided} undecided", flush=True)
    if failures:
        raise SystemExit(f"These failed: {'; '.join(failures)}")


if __name__ == "__main__":
    main()
