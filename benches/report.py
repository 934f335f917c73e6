"""The tables, in Markdown."""

from measure import UNKNOWN, UNWINNABLE, Result
from sets import DealSet, PeerSet

SHARE_COLUMNS = ["Set", "Deals", "Decided", "Lost", "Median ms", "99th ms", "Total s", "Nodes/s", "Peak MiB"]
PEER_COLUMNS = ["Set", "Peer", "Deals", "Decided", "Median ms", "Total s", "Peak MiB", "Lead"]


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def heading(columns: list[str]) -> str:
    return f"{row(columns)}\n|{'---|' * len(columns)}"


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def decided(result: Result) -> str:
    return f"{100 * result.decided() / len(result.deals):.5g}%"


def share_row(chosen: DealSet, ours: Result) -> str:
    nodes, solving_ms = sum(deal.nodes for deal in ours.deals), sum(deal.cpu_ms for deal in ours.deals)
    return row(
        [
            chosen.name,
            str(len(ours.deals)),
            decided(ours),
            str(sum(solved.verdict == UNWINNABLE for solved in ours.deals)),
            rounded(ours.percentile_ms(50)),
            rounded(ours.percentile_ms(99)),
            rounded(ours.total_ms / 1000),
            f"{nodes / solving_ms / 1000:.2f}M" if solving_ms else "",
            f"{ours.peak_mib:.0f}",
        ]
    )


def compared(result: Result | None) -> list[str]:
    if result is None:
        return ["?"] * 4
    times = (result.percentile_ms(50), result.total_ms / 1000)
    return [decided(result), *map(rounded, times), f"{result.peak_mib:.0f}"]


def peer_row(chosen: PeerSet, ours: Result | None, theirs: Result | None) -> str:
    """Each figure is the peer's, then ours."""
    deals = max((len(result.deals) for result in (ours, theirs) if result), default=0)
    pairs = map(" / ".join, zip(compared(theirs), compared(ours), strict=True))
    lead = rounded(theirs.total_ms / ours.total_ms) if ours and theirs else ""
    return row([chosen.deals.name, chosen.peer, str(deals), *pairs, lead])


def disagreements(chosen: PeerSet, ours: Result, theirs: Result) -> list[str]:
    return [
        f"{chosen.deals.name} {our.deal}: we say {our.verdict}, {chosen.peer} says {their.verdict}"
        for our, their in zip(ours.deals, theirs.deals, strict=True)
        if our.verdict != their.verdict and UNKNOWN not in (our.verdict, their.verdict)
    ]
