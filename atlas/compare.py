#!/usr/bin/env python3
"""Sets the adviser beside greedy and random play, on the same deals of the games with hidden cards."""

import argparse
import math
import statistics
from dataclasses import dataclass
from pathlib import Path

from plan import PLAN
from results import LOST, RESULTS, WON, Z_95, Share, Variant, variants

ABOVE, LEVEL, BELOW = "above", "level", "below"
LEAST_ABOVE = 0.8
SECONDS_A_GAME = 0.1


@dataclass(frozen=True)
class Standing:
    verdict: str
    evidence: str


def by_wins(gained: int, lost: int) -> str:
    """The exact sign test, two-sided at 5%, on the deals that only one of two players wins."""
    tail = sum(math.comb(gained + lost, count) for count in range(min(gained, lost) + 1))
    return LEVEL if 40 * tail >= 2 ** (gained + lost) else ABOVE if gained > lost else BELOW


def by_scores(leads: list[int]) -> str:
    """Student's paired test, two-sided at 5%."""
    t = Z_95 + (Z_95**3 + Z_95) / (4 * (len(leads) - 1))
    mean, margin = statistics.mean(leads), t * statistics.stdev(leads) / math.sqrt(len(leads))
    return ABOVE if mean > margin else BELOW if mean < -margin else LEVEL


def standing(adviser: Share, other: Share) -> Standing:
    """In wins or, where those do not tell, in score, on the deals that both lines have a score for."""
    leads = [
        ours - theirs for ours, theirs in zip(adviser.line["merits"], other.line["merits"], strict=False)
    ]
    pairs = list(zip(adviser.each, other.each, strict=False))[: len(leads)]
    gained = sum(ours == WON != theirs for ours, theirs in pairs)
    lost = sum(theirs == WON != ours for ours, theirs in pairs)
    verdict = by_wins(gained, lost)
    evidence = f"wins +{gained} −{lost}, score {statistics.mean(leads):+.1f}"
    return Standing(by_scores(leads) if verdict == LEVEL else verdict, evidence)


def is_measured(variant: Variant) -> bool:
    return all(
        each and len(each.line.get("merits", [])) > 1
        for each in (variant.fair, variant.greedy, variant.random)
    )


def has_no_choice(variant: Variant) -> bool:
    """None that counts: every player has the same scores, and the solver can win no other deal."""
    deals = min(len(player.line["merits"]) for player in variant.fair_players)
    is_alike = len({tuple(player.line["merits"][:deals]) for player in variant.fair_players}) == 1
    pairs = zip(variant.solver.each, variant.random.each, strict=False)
    return is_alike and all(fate == WON or verdict == LOST for verdict, fate in pairs)


def report(every: list[Variant]) -> tuple[list[str], bool]:
    """Its lines, and whether the target is met."""
    hidden = [
        each for each in every if not (each.row.rules or each.is_open or each.row.game in PLAN["own_targets"])
    ]
    lacking = [each for each in hidden if not is_measured(each)]
    forced = [each for each in hidden if is_measured(each) and has_no_choice(each)]
    counted = [each for each in hidden if is_measured(each) and not has_no_choice(each)]

    table = ["| Game | Beside greedy play | Beside random play |", "|---|---|---|"]
    above, below = [], []
    for variant in counted:
        both = [standing(variant.fair, other) for other in (variant.greedy, variant.random)]
        verdicts = {each.verdict for each in both}
        if BELOW in verdicts:
            below.append(variant)
        if verdicts == {ABOVE}:
            above.append(variant)
        else:
            cells = " | ".join(f"{each.verdict}: {each.evidence}" for each in both)
            table.append(f"| {variant.row.game} | {cells} |")

    def listed(words: str, games: list[Variant]) -> str:
        return f"{words}: {', '.join(each.row.game for each in games) or 'none'}."

    seconds = {each.row.game: each.fair.line.get("seconds_a_game", 0) for each in counted}
    slow = [each for each in counted if seconds[each.row.game] > SECONDS_A_GAME]
    summary = [
        f"Above both in {len(above)} of {len(counted)} games; the target is {LEAST_ABOVE:.0%}.",
        listed("Below one of them, which none may be", below),
        listed("Left out, as no choice counts", forced),
        listed("Not yet played by all three", lacking),
        f"A game takes {sum(seconds.values()) / max(1, len(seconds)):.3f} s of the processor on average.",
        listed(f"Over {SECONDS_A_GAME} s", slow),
    ]
    return [*table, "", *summary], not below and not lacking and len(above) >= LEAST_ABOVE * len(counted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=RESULTS)
    lines, is_met = report(variants(parser.parse_args().results))
    print("\n".join(lines))
    if not is_met:
        raise SystemExit("The target is not met.")


if __name__ == "__main__":
    main()
