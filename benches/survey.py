#!/usr/bin/env python3
"""Measures how a survey scales with cores and deals. Linux only."""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

# The hardest deal so far sets the size of the solver's tables, so a longer run would otherwise need more.
NODE_LIMIT = 20_000
TRIALS = 3


def survey(binary: str, game: str, deals: int, jobs: int) -> tuple[float, float]:
    """Deals a second, and the peak memory in MiB, with a line kept for each deal."""
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "survey", game, f"1..{deals}", f"--jobs={jobs}", f"--out={folder}/lines"]
        command.append(f"--node-limit={NODE_LIMIT}")
        began, peak = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            # The peak that `wait` reports would include this script's own.
            while process.poll() is None:
                found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
                peak = int(found[1]) / 1024 if found else peak
                time.sleep(0.02)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed")
        return deals / (time.perf_counter() - began), peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/patience")
    parser.add_argument("--game", default="labyrinth")
    parser.add_argument("--deals", type=int, default=20_000)
    options = parser.parse_args()

    trials = [
        [survey(options.binary, options.game, options.deals, jobs) for jobs in (1, 2)] for _ in range(TRIALS)
    ]
    one, two = (statistics.median(trial[column][0] for trial in trials) for column in (0, 1))
    few = max(trial[1][1] for trial in trials)
    _, many = survey(options.binary, options.game, 10 * options.deals, 2)
    print(f"one core {one:,.0f} deals/s, two {two:,.0f}: {two / one:.2f} times")
    print(f"{options.deals:,} deals {few:.1f} MiB, ten times as many {many:.1f} MiB")


if __name__ == "__main__":
    main()
