"""Running a program and keeping what it cost. Linux only."""

import json
import os
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, NamedTuple, Self

WINNABLE, UNWINNABLE, UNKNOWN = "winnable", "unwinnable", "unknown"
START_UP_TRIALS = 21


class Solved(NamedTuple):
    deal: str
    verdict: str
    cpu_ms: float
    nodes: int


@dataclass(frozen=True)
class Result:
    """One solver's work on one set."""

    deals: list[Solved]
    total_ms: float
    peak_mib: float

    def decided(self) -> int:
        return sum(solved.verdict != UNKNOWN for solved in self.deals)

    def percentile_ms(self, percent: int) -> float:
        times = sorted(solved.cpu_ms for solved in self.deals)
        return times[(len(times) * percent - 1) // 100]

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = json.loads(path.read_text())
        return cls([Solved(*solved) for solved in saved["deals"]], saved["total_ms"], saved["peak_mib"])


@dataclass(frozen=True)
class Run:
    output: IO[str]
    cpu_ms: float
    # Linux counts this script's own memory at the launch too, so a small peak is only an upper bound.
    peak_mib: float
    status: int


@contextmanager
def run(command: list[str], cpu_seconds: int | None = None) -> Iterator[Run]:
    """Runs a command to its end, or until it has used so much CPU time. Both its outputs are kept."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        if cpu_seconds is not None:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        cpu_ms = 1000 * (usage.ru_utime + usage.ru_stime)
        yield Run(output, cpu_ms, usage.ru_maxrss / 1024, process.returncode)


def start_up_ms(idle_command: list[str]) -> float:
    """The CPU time of a command that has next to nothing to solve."""

    def once() -> float:
        with run(idle_command) as idle:
            return idle.cpu_ms

    return statistics.median(once() for _ in range(START_UP_TRIALS))
