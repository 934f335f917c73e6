"""Our own side: dealing and solving with the `patience` command."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from measure import Result, Run, Solved, run
from sets import DealSet

# The `piles` of a record: lists of cards, or lists of those.
Piles = dict[str, Any]


@contextmanager
def run_on(binary: str, arguments: list[str], chosen: DealSet, deals: list[str]) -> Iterator[Run]:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as records:
        if chosen.chosen:
            records.writelines(json.dumps({"game": chosen.game, "deal": deal}) + "\n" for deal in deals)
            records.flush()
            source = ["--file", records.name]
        else:
            source = [chosen.game, f"{deals[0]}..{deals[-1]}"]
        rules = [f"--rule={name}={value}" for name, value in chosen.rules.items()]
        command = [binary, *arguments, "--json", *source, *rules]
        with run(command) as done:
            if done.status != 0:
                raise SystemExit(f"{' '.join(command)} failed:\n{done.output.read()}")
            yield done


def lay_out(binary: str, chosen: DealSet, deals: list[str]) -> list[Piles]:
    with run_on(binary, ["deal"], chosen, deals) as done:
        return [json.loads(line)["piles"] for line in done.output]


def solve(binary: str, chosen: DealSet, deals: list[str], seconds: int) -> Result:
    """The total is that of the whole process: starting, dealing, replaying and printing included."""
    with run_on(binary, ["solve", "--jobs=1", f"--time-limit={seconds}"], chosen, deals) as done:
        answers = zip(deals, map(json.loads, done.output), strict=True)
        solved = [Solved(deal, line["verdict"], line["cpu_ms"], line["nodes"]) for deal, line in answers]
        return Result(solved, done.cpu_ms, done.peak_mib)
