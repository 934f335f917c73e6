"""Prints a year of daily puzzles: small endings, laid at random and kept if just one first move wins.

usage: PATIENCE=target/release/patience python3 daily/generate_puzzles.py > daily/puzzles.jsonl
"""

import json
import os
import random
import subprocess
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

Record = dict[str, Any]

WEEKS = 52
RANKS, SUITS = "A23456789TJQK", "CSHD"
PACK = [rank + suit for suit in SUITS for rank in RANKS]
FEWEST_CHOICES = 3
BATCH = 500

chance = random.Random(2026)


def scattered(cards: list[str], count: int) -> list[list[str]]:
    """Piles that each have a card, with the cards in their given order."""
    places = [*range(count), *chance.choices(range(count), k=len(cards) - count)]
    chance.shuffle(places)
    return [[card for card, at in zip(cards, places, strict=True) if at == pile] for pile in range(count)]


def golf(length: int, wraps: bool) -> Record:
    """A chain of neighbouring ranks is hidden in the columns, since chance alone seldom lays one."""
    chain = [chance.choice(PACK)]
    steps = {1, 12} if wraps else {1}
    while len(chain) <= length:
        rank = RANKS.index(chain[-1][0])
        near = [card for card in PACK if abs(RANKS.index(card[0]) - rank) in steps and card not in chain]
        chain = [*chain, chance.choice(near)] if near else chain[:1]
    waste = [card for card in PACK if card not in chain] + chain[:1]
    piles = {"tableau": scattered(chain[:0:-1], 7), "waste": waste}
    return {"game": "golf", "rules": {"wrap": "yes"} if wraps else {}, "piles": piles}


def folding(game: str, length: int) -> Record:
    tableau = [[card] for card in chance.sample(PACK, length)]
    return {"game": game, "rules": {"cards": length}, "piles": {"tableau": tableau}}


def freecell(cells: int, columns: int, ranks_left: int) -> Record:
    left = [card for card in PACK if card[0] in RANKS[-ranks_left:]]
    foundations = [[rank + suit for rank in RANKS[:-ranks_left]] for suit in SUITS]
    piles = {"tableau": scattered(chance.sample(left, len(left)), columns), "foundations": foundations}
    return {"game": "freecell", "rules": {"cells": cells, "columns": columns}, "piles": piles}


WEEK: list[Callable[[], Record]] = [
    lambda: golf(12, wraps=False),
    lambda: folding("harbacue", 9),
    lambda: freecell(cells=1, columns=4, ranks_left=4),
    lambda: golf(15, wraps=True),
    lambda: folding("accordion", 10),
    lambda: freecell(cells=1, columns=4, ranks_left=5),
    lambda: folding("harbacue", 8),
]


def ask(command: list[str], records: list[Record]) -> list[Record]:
    lines = "".join(f"{json.dumps(record)}\n" for record in records)
    program = [os.environ.get("PATIENCE", "patience"), *command, "--file", "-", "--json"]
    output = subprocess.run(program, input=lines, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def verdicts(records: list[Record]) -> Iterator[str]:
    return (answer["verdict"] for answer in ask(["solve", "--node-limit", "20000", "--jobs", "1"], records))


def puzzles(lay: Callable[[], Record]) -> Iterator[Record]:
    while True:
        laid = [lay() for _ in range(BATCH)]
        # A move to a foundation is the first that anyone would try.
        choices = [
            (record, answer["legal"])
            for record, answer in zip(laid, ask(["moves"], laid), strict=True)
            if len(answer["legal"]) >= FEWEST_CHOICES and not any("-f" in move for move in answer["legal"])
        ]
        found = verdicts([{**record, "moves": [move]} for record, legal in choices for move in legal])
        for record, legal in choices:
            after = list(islice(found, len(legal)))
            if after.count("winnable") == 1 and "unknown" not in after:
                yield record


for week in islice(zip(*map(puzzles, WEEK), strict=True), WEEKS):
    for puzzle in week:
        print(json.dumps(puzzle, separators=(",", ":")), flush=True)
