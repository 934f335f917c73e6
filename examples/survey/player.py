#!/usr/bin/env python3
"""A player for `patience survey GAME FIRST..LAST --player 'python3 player.py'`.

It reads one position a line and prints one move a line. It sends cards to the foundations first, then
plays from the longest pile, and draws only when it has nothing new to try.
"""

import json
import sys


def urgency(move: str, tableau: list[list[str]]) -> int:
    if move in ("draw", "redeal"):
        return 0
    source, _, target = move.partition(":")[2].partition("-")
    if target.startswith("f"):
        return 1000
    if source.startswith("f"):
        return -1
    number = source.partition("+")[0][1:]
    return len(tableau[int(number) - 1]) if source.startswith("t") else 1


def main() -> None:
    played: set[str] = set()
    for line in sys.stdin:
        view = json.loads(line)
        if view["turn"] == 0:
            played.clear()
        untried = [move for move in view["legal"] if move not in played]
        move = max(untried, key=lambda move: urgency(move, view["piles"]["tableau"]), default=None)
        if move is not None and ":" in move:
            played.add(move)
        print(json.dumps(move), flush=True)  # null gives up


if __name__ == "__main__":
    main()
