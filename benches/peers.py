"""The other solvers: how each is given a deal, and how its answer is read."""

import json
import re
import signal
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import UNKNOWN, UNWINNABLE, WINNABLE, Result, Solved, run, start_up_ms
from patience import Piles, lay_out
from sets import PeerSet

RANKS = "A23456789TJQK"


@dataclass(frozen=True)
class Peer:
    """A solver that is started once for each deal."""

    binary: str
    chosen: PeerSet
    folder: Path

    # Patterns for its output. The numbers that `nodes` finds are added up.
    won = lost = nodes = ""

    def arguments(self, deal: str, piles: Piles) -> list[str]:
        raise NotImplementedError

    def idle_arguments(self, deal: str, piles: Piles) -> list[str]:
        """Arguments that make it start as usual and then stop at once."""
        return ["--max-iters", "1", *self.arguments(deal, piles)]

    def proves_loss(self, _piles: Piles) -> bool:
        return True

    def options(self) -> list[str]:
        return self.chosen.options.split()

    def file(self, name: str, text: str) -> str:
        path = self.folder / name
        path.write_text(text)
        return str(path)

    def solve(self, patience: str, deals: list[str]) -> Result:
        layouts = lay_out(patience, self.chosen.deals, deals)
        start_up = start_up_ms([self.binary, *self.idle_arguments(deals[0], layouts[0])])
        solved, peak = [], 0.0
        for deal, piles in zip(deals, layouts, strict=True):
            with run([self.binary, *self.arguments(deal, piles)], self.chosen.seconds) as done:
                output = done.output.read()
            verdict = UNKNOWN if done.status == -signal.SIGKILL else self.verdict(output, piles)
            nodes = sum(map(int, re.findall(self.nodes, output)))
            solved.append(Solved(deal, verdict, max(0.0, done.cpu_ms - start_up), nodes))
            peak = max(peak, done.peak_mib)
        return Result(solved, sum(deal.cpu_ms for deal in solved), peak)

    def verdict(self, output: str, piles: Piles) -> str:
        if re.search(self.won, output):
            return WINNABLE
        if re.search(self.lost, output):
            return UNWINNABLE if self.proves_loss(piles) else UNKNOWN
        if re.search("timed-out|memory", output):
            return UNKNOWN
        raise SystemExit(f"{self.binary} gave no verdict:\n{output}")


def board_text(piles: Piles) -> str:
    return "".join(" ".join(column) + "\n" for column in piles["tableau"])


def talon(piles: Piles) -> list[str]:
    """The stock with the opening draw put back, next card first."""
    return [card.upper() for card in piles.get("waste", []) + piles.get("stock", [])[::-1]]


class FcSolve(Peer):
    won, lost, nodes = "is solveable", "could not solve", r"states checked is (\d+)"

    def arguments(self, _deal: str, piles: Piles) -> list[str]:
        return [*self.options(), "-m", "-sn", self.file("board.txt", board_text(piles))]


class FcSolveRange(Peer):
    """One process, which makes Microsoft's deals itself. It has no limit for each deal."""

    def command(self, first: str, last: str, *more: str) -> list[str]:
        return [self.binary, first.removeprefix("ms"), last.removeprefix("ms"), "1", *more, *self.options()]

    def solve(self, _patience: str, deals: list[str]) -> Result:
        start_up = start_up_ms(self.command(deals[0], deals[0], "--max-iters", "1"))
        with run(self.command(deals[0], deals[-1])) as done:
            output = done.output.read()
        failures = re.findall(r"(Unsolved|Intractable) Board No. (\d+)", output)
        verdicts = {f"ms{deal}": UNWINNABLE if word == "Unsolved" else UNKNOWN for word, deal in failures}
        marks = [(re.findall(r"Started at ([\d.]+)", output)[0], "0")]
        marks += re.findall(r"Reached Board No. \d+ at ([\d.]+) \(total_num_iters=(\d+)", output)

        # It gives only wall-clock times for single deals, so the CPU time is shared out by those.
        total = max(0.0, done.cpu_ms - start_up)
        scale = total / (float(marks[-1][0]) - float(marks[0][0]))
        solved = [
            Solved(deal, verdicts.get(deal, WINNABLE), scale * (float(end) - float(start)), int(to) - int(of))
            for deal, (start, of), (end, to) in zip(deals, marks[:-1], marks[1:], strict=True)
        ]
        return Result(solved, total, done.peak_mib)


class BlackHole(Peer):
    won, lost, nodes = "Solved!", "Unsolved!", r"states checked is (\d+)"

    def arguments(self, _deal: str, piles: Piles) -> list[str]:
        waste, *stock = talon(piles)
        text = f"Talon: {' '.join(stock)}\nFoundations: {waste}\n{board_text(piles)}"
        return [*self.options(), self.file("board.txt", text)]


class Lonelybot(Peer):
    won, lost, nodes = "Solvable in", "Impossible", r"Statistic\nTotal visit: (\d+)"

    def arguments(self, _deal: str, piles: Piles) -> list[str]:
        return ["solve", "exact", self.seed(piles), *self.options()]

    def idle_arguments(self, _deal: str, piles: Piles) -> list[str]:
        return ["print", "exact", self.seed(piles)]

    @staticmethod
    def seed(piles: Piles) -> str:
        """The number of the shuffle that lays out these piles, read off by undoing its swaps."""
        cards = [card.upper() for column in piles["tableau"] for card in column] + talon(piles)
        order = [4 * RANKS.index(rank) + "HDCS".index(suit) for rank, suit in cards]
        seed = 0
        for last in reversed(range(1, len(order))):
            place = order.index(last)
            seed = seed * (last + 1) + place
            order[place] = order[last]
            order.pop()
        return str(seed)


class Solvitaire(Peer):
    won, lost, nodes = r", solved\s*$", r", unsolvable\s*$", r"[a-z], \d+, (\d+)"

    def arguments(self, _deal: str, piles: Piles) -> list[str]:
        spelled = re.sub(r'"[Tt](\w)"', r'"10\1"', json.dumps(self.layout(piles)))
        limit = ["--timeout", str(1000 * self.chosen.seconds)]
        return [*self.options(), "--classify", *limit, self.file("deal.json", spelled)]

    def idle_arguments(self, _deal: str, _piles: Piles) -> list[str]:
        return [*self.options(), "--deal-only", "--random", "1"]

    def layout(self, piles: Piles) -> Piles:
        if self.chosen.deals.game == "accordion":
            return {"accordion": [pile[-1] for pile in piles["tableau"]]}
        if self.chosen.deals.game == "black-hole":
            return {"tableau piles": piles["tableau"], "hole": piles["waste"][0]}
        others = {"stock": talon(piles)[::-1], "reserve": piles.get("reserve")}
        return {"tableau piles": piles["tableau"], **{key: pile for key, pile in others.items() if pile}}


class SolvitairePenguin(Solvitaire):
    """It has no Penguin, so it plays the same game with the ranks shifted to make the base an Ace."""

    def options(self) -> list[str]:
        columns = {
            "count": 7,
            "build policy": "same-suit",
            "spaces policy": "kings",
            "move built group": "yes",
        }
        rules = {"tableau piles": columns, "cells": {"count": 7}}
        return ["--custom-rules", self.file("rules.json", json.dumps(rules))]

    def layout(self, piles: Piles) -> Piles:
        base = RANKS.index(piles["tableau"][0][0][0])

        def shifted(pile: list[str]) -> list[str]:
            return [RANKS[RANKS.index(card[0]) - base] + card[1] for card in pile]

        foundations = [card for pile in piles["foundations"] for card in shifted(pile)]
        return {"tableau piles": [shifted(pile) for pile in piles["tableau"]], "foundations": foundations}

    def proves_loss(self, piles: Piles) -> bool:
        """The shifted game has no King on an Ace, so it misses a run if the beak is under its builder."""
        beak, cover, *_ = self.layout(piles)["tableau piles"][0]
        return bool(cover != "K" + beak[1])


class PlainSearch(Peer):
    """Our own `plain-search` example: unpruned search over the plain engine."""

    won, lost, nodes = r"^winnable", r"^unwinnable", r"winnable (\d+)"

    def arguments(self, deal: str, _piles: Piles) -> list[str]:
        return [*self.options(), deal]

    def idle_arguments(self, deal: str, _piles: Piles) -> list[str]:
        return [*self.options(), deal, "0"]


BY_NAME: dict[str, type[Peer]] = {
    "lonelybot": Lonelybot,
    "fc-solve": FcSolve,
    "fc-solve-range": FcSolveRange,
    "black-hole": BlackHole,
    "solvitaire": Solvitaire,
    "plain-search": PlainSearch,
}


def solve(binary: str, patience: str, chosen: PeerSet, deals: list[str]) -> Result:
    """The total leaves out the peer's start-up."""
    peer = SolvitairePenguin if chosen.deals.game == "penguin" else BY_NAME[chosen.peer]
    with tempfile.TemporaryDirectory() as folder:
        return peer(binary, chosen, Path(folder)).solve(patience, deals)
