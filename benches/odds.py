"""Published odds for games and house rules that are ours, and the interval that they are held against."""

import tomllib
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Any

from measure import UNWINNABLE, WINNABLE

ROOT = Path(__file__).resolve().parent.parent
FIGURES = tomllib.loads((ROOT / "atlas/published.toml").read_text(encoding="utf-8"))["figures"]


def name_of(figure: dict[str, Any]) -> str:
    return " ".join([figure["game"], *(f"{name}={value}" for name, value in figure.get("rules", {}).items())])


# Percent winnable with every card known, to within a few tenths. The atlas checks the sixteen.
PUBLISHED = {
    name_of(figure): float(figure["percent"])
    for figure in FIGURES
    if figure["source"] == "Blake and Gent"
    and float(figure["margin"]) < 0.5
    and "differs" not in figure
    and (ROOT / f"games/more/{figure['game']}.toml").exists()
}

# Blake and Gent's forms of Klondike that take a rule file, so that the general kernel is checked too.
BY_DRAW = {2: 88.620, 4: 69.337, 5: 53.434, 6: 35.854, 7: 23.779, 8: 12.276, 9: 7.670, 10: 4.237}
PUBLISHED |= {f"klondike stock.draw={draw}": percent for draw, percent in BY_DRAW.items()}
PUBLISHED |= {
    "klondike tableau.build='any' tableau.spaces='any'": 99.923,
    "klondike tableau.build='suit' tableau.spaces='any'": 40.762,
    "klondike tableau.build='any'": 99.855,
    "klondike tableau.build='suit'": 6.895,
    "klondike tableau.spaces='none'": 2.168,
    "klondike tableau.build='suit' tableau.spaces='none'": 0.178,
}

# So many figures are compared that a 95% interval would miss one by chance.
Z = NormalDist().inv_cdf(0.9995)


def wilson_low(successes: int, trials: int) -> float:
    spread = Z * sqrt(successes * (trials - successes) / trials + Z * Z / 4)
    return 100 * (successes + Z * Z / 2 - spread) / (trials + Z * Z)


def interval(verdicts: Counter[str]) -> tuple[float, float]:
    """The 99.9% Wilson interval. Undecided deals are losses for its lower end and wins for its upper end."""
    deals = verdicts.total()
    return wilson_low(verdicts[WINNABLE], deals), 100 - wilson_low(verdicts[UNWINNABLE], deals)
