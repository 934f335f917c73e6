"""Published odds for games and house rules that are ours, and the interval that they are held against."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

from measure import UNWINNABLE, WINNABLE

# Percent winnable with every card known, from Blake and Gent, JAIR 85 (2026), tables 1 to 3. Their margins
# are a few tenths at most. The atlas has the figures for the sixteen under their usual rules.
PUBLISHED = {
    "bakers-game": 75.053,
    "beleaguered-castle": 68.170,
    "black-hole": 86.944,
    "carpet": 95.186,
    "easthaven": 82.844,
    "eight-off": 99.8805,
    "forecell": 85.617,
    "king-albert worry-back=yes": 68.542,
    "northwest-territory": 68.369,
    "raglan": 81.226,
    "seahaven-towers": 89.332,
    "siegecraft": 99.136,
    "somerset": 53.725,
    "spanish-patience-ii": 99.863,
    "streets-and-alleys": 51.187,
    "stronghold": 97.379,
    "trigon": 15.996,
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
