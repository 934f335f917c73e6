#!/usr/bin/env python3
"""Times the environments in Klondike, beside OpenSpiel's if it is installed, and `solve` beside the command.

Everything runs on one core, and is timed in processor time.
"""

import argparse
import importlib.util
import json
import random
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import patience
from patience.gym import PatienceEnv, PatienceVectorEnv

TRIALS = 5
GAMES_AT_ONCE = 256


def single(steps: int) -> float:
    """Steps a second. Here and below, the time includes resets and picking a legal action at random."""
    env, picker = PatienceEnv("klondike"), random.Random(1)
    began = time.process_time()
    _, info = env.reset(seed=1)
    for _ in range(steps):
        legal = info["action_mask"].view(bool).nonzero()[0]
        _, _, terminated, truncated, info = env.step(legal[picker.randrange(len(legal))])
        if terminated or truncated:
            _, info = env.reset()
    return steps / (time.process_time() - began)


def vector(steps: int, *, counts_picking: bool = True) -> float:
    envs, picker = PatienceVectorEnv("klondike", GAMES_AT_ONCE), np.random.default_rng(1)
    began, picking = time.process_time(), 0.0
    _, info = envs.reset(seed=1)
    edges = np.arange(GAMES_AT_ONCE + 1) * info["action_mask"].shape[1]
    row_starts = edges[:-1]
    for _ in range(steps // GAMES_AT_ONCE):
        before = 0 if counts_picking else time.process_time()
        (legal,) = info["action_mask"].view(bool).ravel().nonzero()
        bounds = legal.searchsorted(edges)
        firsts, ends = bounds[:-1], bounds[1:]
        picked = firsts + (picker.random(GAMES_AT_ONCE) * (ends - firsts)).astype(int)
        # A game with no legal action has ended, and passes over what it is given.
        actions = legal.take(picked, mode="clip") - row_starts
        picking += 0 if counts_picking else time.process_time() - before
        *_, info = envs.step(actions)
    return steps // GAMES_AT_ONCE * GAMES_AT_ONCE / (time.process_time() - began - picking)


def open_spiel(steps: int) -> float:
    """Its chance nodes, which turn cards up, take time but do not count as steps."""
    import pyspiel

    game, picker = pyspiel.load_game("solitaire"), random.Random(1)
    began = time.process_time()
    state = game.new_initial_state()
    for _ in range(steps):
        while state.is_chance_node() or state.is_terminal():
            if state.is_terminal():
                state = game.new_initial_state()
            state.apply_action(picker.choice(state.chance_outcomes())[0])
        state.observation_tensor(0)
        state.legal_actions_mask()
        state.apply_action(picker.choice(state.legal_actions()))
    return steps / (time.process_time() - began)


def solve_here(game: str, deals: int, nodes: int) -> tuple[float, int]:
    """Seconds, and the nodes searched."""
    began, rules = time.process_time(), patience.Game(game)
    searched = sum(patience.solve(rules.deal(deal), node_limit=nodes).nodes for deal in range(1, deals + 1))
    return time.process_time() - began, searched


def solve_by_command(binary: str, game: str, deals: int, nodes: int) -> tuple[float, int]:
    command = [binary, "solve", game, f"1..{deals}", f"--node-limit={nodes}", "--jobs=1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, sum(json.loads(line)["nodes"] for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/patience")
    parser.add_argument("--game", default="klondike", help="the game to solve")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    options = parser.parse_args()

    steppers: list[tuple[str, Callable[[int], float], int]] = [
        ("PatienceEnv", single, 100_000),
        (f"PatienceVectorEnv of {GAMES_AT_ONCE}", vector, 2000 * GAMES_AT_ONCE),
        ("  without the picking", partial(vector, counts_picking=False), 2000 * GAMES_AT_ONCE),
    ]
    if importlib.util.find_spec("pyspiel"):
        steppers.append(("OpenSpiel's solitaire", open_spiel, 5000))
    for name, stepper, steps in steppers:
        print(f"{name:26}{statistics.median(stepper(steps) for _ in range(TRIALS)):12,.0f} steps/s")

    task = options.game, options.deals, options.nodes
    trials = [(solve_here(*task), solve_by_command(options.binary, *task)) for _ in range(TRIALS)]
    if any(here[1] != there[1] for here, there in trials):
        raise SystemExit("the package and the command searched different nodes: build both from one source")
    here, there = (statistics.median(trial[side][0] for trial in trials) for side in (0, 1))
    print(f"solve: {here:.3f} s from Python, {there:.3f} s by the command ({here / there - 1:+.1%})")


if __name__ == "__main__":
    main()
