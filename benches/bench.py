#!/usr/bin/env python3
"""Measures the solver: the share of deals that it decides, or its speed beside other solvers or builds.

docs/figures.md gives the method. The exit status is 1 if a peer's verdict contradicts ours.
"""

import argparse
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import patience
import peers
import report
from measure import Result
from sets import FURTHER_PEER_SETS, PEER_SETS, SHARE_GROUPS, SHARE_SECONDS, SHARE_SETS, DealSet, PeerSet

AnySet = TypeVar("AnySet", DealSet, PeerSet)
# Two builds take turns, and the best time of each counts.
TURNS = 3


def program(path: str) -> str:
    if shutil.which(path) is None:
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return path


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["shares", "peers", "builds"])
    parser.add_argument("sets", nargs="*", help="the sets to measure (default: all)")
    parser.add_argument("--patience", type=program, default="target/release/patience", metavar="PATH")
    parser.add_argument("--other", type=program, metavar="PATH", help="another build of ours, for `builds`")
    for name in peers.BY_NAME:
        parser.add_argument(f"--{name}", dest=name, type=program, metavar="PATH", help="a peer's binary")
    parser.add_argument("--first", type=positive, default=1, help="the first deal of each set")
    parser.add_argument("--deals", type=positive, help="at most so many deals of each set")
    parser.add_argument("--results", type=Path, metavar="FOLDER", help="where raw results are kept")
    parser.add_argument(
        "--run",
        choices=["both", "ours", "peers", "neither"],
        default="both",
        help="which side to run; what is not run is read from --results",
    )
    return parser.parse_intermixed_args()


def chosen_from(by_name: dict[str, AnySet], names: list[str]) -> list[AnySet]:
    for name in names:
        if name not in by_name:
            raise SystemExit(f"there is no set {name}; choose from {', '.join(by_name)}")
    return [by_name[name] for name in names or by_name]


def obtain(
    options: argparse.Namespace, label: str, deals: list[str], solve: Callable[[], Result] | None
) -> Result | None:
    """A fresh result if there is a way to solve, or else the one kept for just these deals."""
    path = options.results and options.results / f"{label}.{deals[0]}-{deals[-1]}.json"
    if solve is None:
        return Result.load(path) if path and path.exists() else None
    result = solve()
    if path:
        result.save(path)
    return result


def our_result(options: argparse.Namespace, chosen: DealSet, seconds: int) -> Result | None:
    deals = chosen.deals(options.first, options.deals)
    solve = partial(patience.solve, options.patience, chosen, deals, seconds)
    is_wanted = options.run in ("both", "ours")
    return obtain(options, f"{chosen.name}.patience-{seconds}s", deals, solve if is_wanted else None)


def their_result(options: argparse.Namespace, chosen: PeerSet) -> Result | None:
    deals = chosen.deals.deals(options.first, options.deals)
    binary = getattr(options, chosen.peer)
    solve = partial(peers.solve, binary, options.patience, chosen, deals)
    is_wanted = binary and options.run in ("both", "peers")
    return obtain(options, f"{chosen.deals.name}.{chosen.peer}", deals, solve if is_wanted else None)


def print_shares(options: argparse.Namespace) -> None:
    groups = {name: [chosen.name for chosen in group] for name, group in SHARE_GROUPS.items()}
    names = [name for asked in options.sets for name in groups.get(asked, [asked])]
    sets = chosen_from({chosen.name: chosen for chosen in SHARE_SETS}, names)
    print(report.heading(report.SHARE_COLUMNS))
    for chosen in sets:
        if ours := our_result(options, chosen, SHARE_SECONDS):
            print(report.share_row(chosen, ours), flush=True)


def print_leads(options: argparse.Namespace) -> None:
    further = [chosen.deals.name for chosen in FURTHER_PEER_SETS]
    names = [name for asked in options.sets for name in (further if asked == "further" else [asked])]
    sets = chosen_from({chosen.deals.name: chosen for chosen in PEER_SETS}, names)
    print(report.heading(report.PEER_COLUMNS))
    disagreements = []
    for chosen in sets:
        ours, theirs = our_result(options, chosen.deals, chosen.seconds), their_result(options, chosen)
        if ours or theirs:
            print(report.peer_row(chosen, ours, theirs), flush=True)
        if ours and theirs:
            disagreements += report.disagreements(chosen, ours, theirs)
    if disagreements:
        sys.exit("\n".join(disagreements))


def print_ratios(options: argparse.Namespace) -> None:
    if options.other is None:
        raise SystemExit("give the build to compare with, as --other PATH")
    usual = {chosen.deals.name: chosen for chosen in PEER_SETS if chosen not in FURTHER_PEER_SETS}
    print(report.heading(["Set", "The other's ms", "Ours", "Ratio"]))
    for chosen in chosen_from(usual, options.sets):
        deals, builds = chosen.deals.deals(options.first, options.deals), [options.other, options.patience]
        times = [
            patience.solve(build, chosen.deals, deals, chosen.seconds).total_ms for build in builds * TURNS
        ]
        theirs, ours = min(times[::2]), min(times[1::2])
        print(
            report.row([chosen.deals.name, f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.2f}"]),
            flush=True,
        )


def main() -> None:
    options = arguments()
    {"shares": print_shares, "peers": print_leads, "builds": print_ratios}[options.table](options)


if __name__ == "__main__":
    main()
