"""The tables, in Markdown."""

from measure import UNKNOWN, UNWINNABLE, Result
from sets import PeerSet, ShareSet

FIGURES = ["Deals", "Decided", "Lost", "Median ms", "99th ms", "Total s", "Nodes/s", "Peak MiB"]
SHARE_COLUMNS = ["Set", *FIGURES, "Aim", "Met"]
PEER_COLUMNS = ["Set", "Solver", *FIGURES, "Lead", "Aim", "Met"]

# We may always use this much, however little the peer does.
FREE_MIB = 64


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def heading(columns: list[str]) -> str:
    return f"{row(columns)}\n|{'---|' * len(columns)}"


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def figures(result: Result) -> list[str]:
    # A peer that was cut off reports no nodes, so its time is left out too.
    counted = [solved for solved in result.deals if solved.nodes]
    counted_ms = sum(solved.cpu_ms for solved in counted)
    return [
        str(len(result.deals)),
        f"{100 * result.decided() / len(result.deals):.5g}%",
        str(sum(solved.verdict == UNWINNABLE for solved in result.deals)),
        rounded(result.percentile_ms(50)),
        rounded(result.percentile_ms(99)),
        rounded(result.total_ms / 1000),
        f"{sum(solved.nodes for solved in counted) / counted_ms / 1000:.2f}M" if counted_ms else "",
        f"{result.peak_mib:.0f}",
    ]


def share_row(chosen: ShareSet, ours: Result) -> str:
    is_met = 100 * ours.decided() >= chosen.aim * len(ours.deals)
    return row([chosen.deals.name, *figures(ours), f"{chosen.aim}%", "yes" if is_met else "no"])


def peer_rows(chosen: PeerSet, ours: Result | None, theirs: Result | None) -> list[str]:
    name, blank = chosen.deals.name, ["", "", ""]
    rows = [row([name, chosen.peer, *figures(theirs), *blank])] if theirs else []
    if ours:
        rows.append(
            row([name, "patience", *figures(ours), *(lead(chosen, ours, theirs) if theirs else blank)])
        )
    return rows


def lead(chosen: PeerSet, ours: Result, theirs: Result) -> list[str]:
    times = theirs.total_ms / ours.total_ms
    shortfalls = {
        "speed": times < chosen.aim,
        "decided": ours.decided() < theirs.decided(),
        "memory": ours.peak_mib > max(theirs.peak_mib, FREE_MIB),
    }
    missed = ", ".join(what for what, is_short in shortfalls.items() if is_short)
    return [rounded(times), f"{chosen.aim:g}", f"no: {missed}" if missed else "yes"]


def disagreements(chosen: PeerSet, ours: Result, theirs: Result) -> list[str]:
    return [
        f"{chosen.deals.name} {our.deal}: we say {our.verdict}, {chosen.peer} says {their.verdict}"
        for our, their in zip(ours.deals, theirs.deals, strict=True)
        if our.verdict != their.verdict and UNKNOWN not in (our.verdict, their.verdict)
    ]
