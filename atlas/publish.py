#!/usr/bin/env python3
"""Writes the tables of docs/researchers/atlas.md, its charts and the home page's odds from results.jsonl."""

import argparse
import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import charts
from results import ATLAS, ROOT, Share, Variant, variants

PAGE = ROOT / "docs/researchers/atlas.md"


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def cell(share: Share) -> str:
    undecided = f", {share.unknown:,} undecided" if share.unknown else ""
    return f"**{share.percent(share.fraction)}** ({share.interval()})<br>of {share.deals:,}{undecided}"


def shares(chosen: Iterable[Variant]) -> str:
    rows = ([each.label, cell(each.solver), cell(each.fair), cell(each.random), each.kind] for each in chosen)
    return table(["Game", "Winnable %", "Adviser wins %", "Random play wins %", "Kind"], rows)


def find(among: list[Variant], game: str, rules: dict[str, object]) -> Variant:
    return next(each for each in among if (each.game, each.rules) == (game, rules))


def comparison(among: list[Variant]) -> str:
    rows = []
    for figure in tomllib.loads((ATLAS / "published.toml").read_text(encoding="utf-8"))["figures"]:
        variant = find(among, figure["game"], figure.get("rules", {}))
        ours, percent, margin = variant.solver, float(figure["percent"]), float(figure["margin"])
        overlaps = 100 * ours.low <= percent + margin and percent - margin <= 100 * ours.high
        if not overlaps and "cause" not in figure:
            raise SystemExit(f"{variant.label}: ours, {ours.interval()}, misses {percent} ± {margin}")
        theirs = figure["percent"] + (f" ± {figure['margin']}" if margin else "")
        verdict = "yes" if overlaps else f"no: {figure['cause']}"
        rows.append([variant.label, theirs, figure["source"], ours.interval(), verdict])
    return table(["Game", "Published %", "Source", "Ours %", "Overlap"], rows)


def best_scores(optional: Share, forced: Share) -> str:
    def row(moves: str, share: Share) -> list[str]:
        proven = sum(share.best.values())
        mean = sum(piles * deals for piles, deals in share.best.items()) / proven
        counts = [*share.spread().values(), share.deals - proven]
        return [moves, *(f"{deals:,}" for deals in counts), f"{mean:.2f}"]

    headings = ["Moves", *optional.spread(), "Not proven", "Mean"]
    return table(headings, [row("optional", optional), row("forced", forced)])


def odds(usual: list[Variant]) -> str:
    def line(variant: Variant) -> str:
        solver = variant.solver
        fractions = {
            "winnable": solver.fraction,
            "unknown": solver.unknown / solver.deals,
            "fair": variant.fair.fraction,
            "random": variant.random.fraction,
        }
        entry = {name: round(value, 5) for name, value in fractions.items()} | {"kind": variant.kind}
        return f'  "{variant.game}": {json.dumps(entry)}'

    return "{\n" + ",\n".join(map(line, usual)) + "\n}\n"


def files() -> dict[Path, str]:
    every = variants()
    usual = [each for each in every if not each.rules]
    sixteen = [each for each in usual if each.is_main]
    harbacue = [find(every, "harbacue", rules).solver for rules in ({}, {"moves": "forced"})]
    tables = {
        "sixteen": shares(sixteen),
        "house-rules": shares(each for each in every if each.rules),
        "further": shares(each for each in usual if not each.is_main),
        "harbacue": best_scores(*harbacue),
        "published": comparison(every),
    }
    # Each table stands under a comment that names it.
    page = re.sub(
        r"<!-- ([\w-]+) -->\n(\|.*\n)*",
        lambda old: f"<!-- {old[1]} -->\n{tables[old[1]]}\n",
        PAGE.read_text(encoding="utf-8"),
    )
    return {
        PAGE: page,
        ROOT / "docs/images/winnability.svg": charts.shares(sixteen),
        ROOT / "docs/images/harbacue.svg": charts.best_scores(*harbacue),
        ATLAS / "odds.json": odds(usual),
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
