#!/usr/bin/env python3
"""Writes the page's odds, and the tables and charts of docs/researchers/atlas.md, from results.jsonl."""

import argparse
import json
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import NormalDist
from typing import Any

import charts
from plan import ATLAS, ROOT, row_of
from results import Share, Variant, variants

PAGE = ROOT / "docs/researchers/atlas.md"
FIGURES = tomllib.loads((ATLAS / "published.toml").read_text(encoding="utf-8"))["figures"]
FEWEST_DEALS = 100
# So many figures are compared that a 95% interval would miss some by chance.
Z_FOR_FIGURES = NormalDist().inv_cdf(0.9995)

Figure = dict[str, Any]


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def cell(share: Share | None) -> str:
    if not share:
        return "not surveyed"
    low, high = share.interval()
    # As many places as the interval makes worth giving.
    places = min(3, max(1, math.ceil(-math.log10(100 * (high - low))) + 1))
    middle, least, most = (f"{100 * fraction:.{places}f}" for fraction in (share.fraction, low, high))
    undecided = f", {share.unknown:,} undecided" if share.unknown else ""
    return f"**{middle}** ({least}–{most})<br>of {share.deals:,}{undecided}"


def shares(chosen: Iterable[Variant]) -> str:
    def row(each: Variant) -> list[str]:
        adviser = "follows the solver" if each.is_open else cell(each.fair)
        return [each.row.title, cell(each.solver), adviser, cell(each.random), charts.kind_of(each)]

    return table(["Game", "Winnable %", "Adviser wins %", "Random play wins %", "Kind"], map(row, chosen))


def overlaps(figure: Figure, interval: tuple[float, float]) -> bool:
    percent, margin = float(figure["percent"]), float(figure["margin"])
    return 100 * interval[0] <= percent + margin and percent - margin <= 100 * interval[1]


def comparison(by_name: dict[str, Variant]) -> str:
    ours = [(figure, by_name[row_of(figure).name].solver) for figure in FIGURES if "differs" not in figure]
    for figure, solver in ours:
        if not overlaps(figure, solver.interval(Z_FOR_FIGURES)):
            raise SystemExit(f"{row_of(figure).name}: ours, {cell(solver)}, misses {figure['percent']}")
    counts = [
        len({figure["game"] for figure in FIGURES}),
        len(FIGURES),
        len(FIGURES) - len(ours),
        sum(overlaps(figure, solver.interval()) for figure, solver in ours),
        sum(not overlaps(figure, solver.interval()) for figure, solver in ours),
    ]
    headings = [
        "Games",
        "Figures",
        "For other rules",
        "Meet our 95% interval",
        "Meet only our 99.9% interval",
    ]
    return table(headings, [list(map(str, counts))])


def census(usual: list[Variant]) -> str:
    kinds = Counter(each.kind for each in usual)
    counts = {
        "Games": len(usual),
        "Puzzle": kinds["puzzle"],
        "Skill": kinds["skill"],
        "Luck": kinds["luck"],
        "With no hidden card": sum(each.is_open for each in usual),
        "Without the adviser's figure": sum(not (each.is_open or each.fair) for each in usual),
        "Over a tenth undecided": sum(10 * each.solver.unknown > each.solver.deals for each in usual),
    }
    return table(list(counts), [list(map(str, counts.values()))])


def best_scores(optional: Share, forced: Share) -> str:
    def row(moves: str, share: Share) -> list[str]:
        best = share.line["best"]
        proven = sum(best.values())
        mean = sum(int(piles) * deals for piles, deals in best.items()) / proven
        counts = [*charts.spread(share).values(), share.deals - proven]
        return [moves, *(f"{deals:,}" for deals in counts), f"{mean:.2f}"]

    headings = ["Moves", *charts.spread(optional), "Not proven", "Mean"]
    return table(headings, [row("optional", optional), row("forced", forced)])


def count(share: Share) -> dict[str, float]:
    if share.deals < FEWEST_DEALS:
        raise SystemExit(f"{row_of(share.line).name}: {share.deals} deals are too few to publish")
    low, high = (round(end, 5) for end in share.interval())
    return {"deals": share.deals, "won": share.won, "undecided": share.unknown, "low": low, "high": high}


def entry(variant: Variant) -> dict[str, Any]:
    """A row as src/app/catalogue/atlas.rs reads it."""
    solver = variant.solver
    fractions = {
        "winnable": solver.fraction,
        "unknown": solver.unknown / solver.deals,
        "fair": variant.good_play,
        "random": variant.random.fraction,
        "skill": variant.least_skill,
    }
    odds = {name: round(value, 5) for name, value in fractions.items()}
    players = {"solver": solver, "adviser": variant.fair, "greedy": variant.greedy, "random": variant.random}
    published = [
        {name: figure[name] for name in ("percent", "margin", "source", "differs") if name in figure}
        for figure in FIGURES
        if row_of(figure) == variant.row
    ]
    return {
        "game": variant.row.game,
        "rules": variant.row.rules,
        "odds": odds | {"kind": variant.kind, "deals": solver.deals},
        "most_skill": round(variant.most_skill, 3),
        "open": variant.is_open,
        "nodes": solver.line["node_limit"],
        **{name: count(share) for name, share in players.items() if share},
        "published": published,
    }


def files() -> dict[Path, str]:
    every = variants()
    by_name = {each.row.name: each for each in every}
    usual = [each for each in every if not each.row.rules]
    sixteen = [each for each in usual if each.row.is_main]
    harbacue = [by_name[name].solver for name in ("harbacue", "harbacue moves=forced")]
    tables = {
        "sixteen": shares(sixteen),
        "census": census(usual),
        "harbacue": best_scores(*harbacue),
        "published": comparison(by_name),
    }
    # Each table stands under a comment that names it.
    page = re.sub(
        r"<!-- ([\w-]+) -->\n(\|.*\n)*",
        lambda old: f"<!-- {old[1]} -->\n{tables[old[1]]}\n",
        PAGE.read_text(encoding="utf-8"),
    )
    entries = (json.dumps(entry(each), separators=(",", ":")) for each in every)
    return {
        PAGE: page,
        ROOT / "docs/images/winnability.svg": charts.shares(sixteen),
        ROOT / "docs/images/harbacue.svg": charts.best_scores(*harbacue),
        ATLAS / "odds.json": "[\n" + ",\n".join(entries) + "\n]\n",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a file is out of date"
    )
    is_check = parser.parse_args().check
    for path, text in files().items():
        if not is_check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            raise SystemExit(f"{path.relative_to(ROOT)} is out of date: run atlas/publish.py")


if __name__ == "__main__":
    main()
