#!/usr/bin/env python3
"""How much do two house rules help in Golf? Sweeps them, and saves the figures and their chart."""

import argparse
from pathlib import Path

import patience


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--folder", type=Path, default=Path())
    options = parser.parse_args()

    values = {"wrap": ["no", "yes"], "queens-on-kings": ["no", "yes"]}
    result = patience.sweep("golf", range(1, options.deals + 1), values, player="greedy")
    print(result)
    result.to_csv(options.folder / "golf.csv")
    result.to_svg(options.folder / "golf.svg")


if __name__ == "__main__":
    main()
