"""The sets of deals that are measured."""

from dataclasses import dataclass, field

Rules = dict[str, str | int]


@dataclass(frozen=True)
class DealSet:
    name: str
    game: str
    count: int
    rules: Rules = field(default_factory=dict)
    prefix: str = ""
    # Deals chosen by hand, in place of a range.
    chosen: tuple[int, ...] = ()

    def deals(self, first: int, most: int | None) -> list[str]:
        numbers = self.chosen or range(first, first + self.count)
        return [f"{self.prefix}{number}" for number in numbers[:most]]


SHARE_SECONDS = 10


@dataclass(frozen=True)
class PeerSet:
    """Deals that a peer solves too, given these options."""

    deals: DealSet
    peer: str
    options: str = ""
    seconds: int = 5


def share(game: str, count: int = 200, **rules: str | int) -> DealSet:
    name = "-".join([game, *(f"{rule}-{value}" for rule, value in rules.items())])
    return DealSet(name, game, count, rules)


SIXTEEN = [
    *(share("klondike"), share("klondike", draw=1), share("freecell")),
    *(share("spider"), share("spider", suits=2), share("spider", suits=1)),
    *map(share, ["tri-peaks", "pyramid", "golf", "yukon", "double-klondike", "harbacue"]),
    share("harbacue", moves="forced"),
    *map(share, ["accordion", "penguin", "flower-garden", "colorado", "florentine", "labyrinth", "clock"]),
]
FURTHER = [
    share(game, 100)
    for game in (
        *("bakers-game", "black-hole", "canfield", "easthaven", "eight-off", "gargantua", "king-albert"),
        *("russian", "scorpion", "seahaven-towers", "simple-simon", "spiderette", "westcliff"),
    )
]
SHARE_GROUPS = {"sixteen": SIXTEEN, "further": FURTHER}
SHARE_SETS = [*SIXTEEN, *FURTHER, share("forty-thieves", 100)]

# fc-solve's presets are quick but incomplete, so each is followed by this complete scan.
COMPLETE = "--method soft-dfs -to 01ABCDE -sp r:tf"
PRESET_THEN_COMPLETE = f"-l lg -ni {COMPLETE}"
RUNS_THEN_COMPLETE = f"-to 0123456789 -sp r:tf -ni {COMPLETE}"
LOST_MICROSOFT_DEALS = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)

SMART = "--streamliners smart-solvability"
AS_SOLVITAIRE_PLAYS: Rules = {"foundations": 8, "spaces": "kings", "worry-back": "yes"}

# Games beyond the sixteen, each with the preset that has its rules. Its files cannot hold a card in a cell,
# which leaves out Eight Off, ForeCell and Seahaven Towers.
SOLVITAIRE_PRESETS = {
    **{game: game for game in ("beleaguered-castle", "fan", "northwest-territory", "raglan", "siegecraft")},
    **{game: game for game in ("somerset", "streets-and-alleys", "stronghold", "trigon", "forty-thieves")},
    **{game: game for game in ("bakers-game", "american-canister", "british-canister", "black-hole")},
    **{game: game for game in ("fortunes-favor", "king-albert")},
    "easthaven": "east-haven",
    "spanish-patience-ii": "spanish-patience",
}
PRESET_RULES: dict[str, Rules] = {"king-albert": {"worry-back": "yes"}}
FURTHER_PEER_SETS = [
    PeerSet(
        DealSet(game, game, 30, PRESET_RULES.get(game, {})),
        "solvitaire",
        f"--type {preset} {SMART}",
        seconds=2,
    )
    for game, preset in SOLVITAIRE_PRESETS.items()
]

PEER_SETS = [
    PeerSet(DealSet("klondike", "klondike", 2000), "lonelybot", "3"),
    PeerSet(DealSet("klondike-draw1", "klondike", 500, {"draw": 1}), "lonelybot", "1"),
    PeerSet(DealSet("freecell", "freecell", 32000, prefix="ms"), "fc-solve-range", PRESET_THEN_COMPLETE),
    PeerSet(
        DealSet("freecell-hard", "freecell", 8, prefix="ms", chosen=LOST_MICROSOFT_DEALS),
        "fc-solve",
        COMPLETE,
    ),
    PeerSet(
        DealSet("freecell-cells2", "freecell", 400, {"cells": 2}),
        "fc-solve",
        f"--freecells-num 2 {PRESET_THEN_COMPLETE}",
    ),
    PeerSet(
        DealSet("freecell-cells1", "freecell", 400, {"cells": 1}),
        "fc-solve",
        f"--freecells-num 1 {RUNS_THEN_COMPLETE}",
    ),
    PeerSet(
        DealSet("freecell-suit", "freecell", 400, {"build": "suit"}),
        "fc-solve",
        f"--sequences-are-built-by suit {RUNS_THEN_COMPLETE}",
    ),
    PeerSet(DealSet("golf", "golf", 500), "black-hole", "--game golf --queens-on-kings"),
    PeerSet(DealSet("accordion", "accordion", 40), "solvitaire", "--type accordion"),
    PeerSet(
        DealSet("accordion-18", "accordion", 200, {"cards": 18}),
        "solvitaire",
        "--type late-binding-solitaire",
    ),
    PeerSet(
        DealSet("flower-garden", "flower-garden", 60, {"worry-back": "yes"}),
        "solvitaire",
        f"--type flower-garden {SMART}",
    ),
    PeerSet(
        DealSet("double-klondike", "double-klondike", 100, AS_SOLVITAIRE_PLAYS),
        "solvitaire",
        f"--type klondike-two-deck-9 {SMART}",
    ),
    PeerSet(DealSet("penguin", "penguin", 200), "solvitaire"),
    *(
        PeerSet(DealSet(game, game, 40), "plain-search", game)
        for game in ("tri-peaks", "pyramid", "labyrinth", "florentine")
    ),
    *FURTHER_PEER_SETS,
]
