#!/usr/bin/env python3
"""Teaches a linear policy Golf by REINFORCE, and compares it with random play on fresh deals."""

import argparse

import numpy as np
import patience
from numpy.typing import NDArray
from patience.gym import Encoding, PatienceVectorEnv

GOLF = Encoding("golf")
COLUMNS = 7
RANKS = np.arange(len(GOLF.cards)) % 13
ARE_NEIGHBOURS = abs(RANKS[:, None] - RANKS) == 1
FEATURES = ["is a draw", "cards under it", "neighbours on top", "a neighbour under it", "neighbours left"]
GAMES_AT_ONCE = 32
LEARNING_RATE = 0.5

Floats = NDArray[np.float64]


def features(observations: NDArray[np.int16]) -> Floats:
    """By game, action and feature. Golf has one target, so each action but the last two is a card."""
    cards = GOLF.unpack(observations)
    in_column = (cards.pile >= 1) & (cards.pile <= COLUMNS)
    lies_on = (cards.pile[:, :, None] == cards.pile[:, None]) & (
        cards.under[:, :, None] == cards.under[:, None] + 1
    )
    found = np.zeros((len(observations), len(GOLF.cards) + 2, len(FEATURES)))
    found[:, -2, 0] = 1
    found[:, :-2, 1] = cards.under / 4
    found[:, :-2, 2] = (in_column & (cards.over == 0)).astype(float) @ ARE_NEIGHBOURS / 2
    found[:, :-2, 3] = (lies_on & ARE_NEIGHBOURS).any(axis=2)
    found[:, :-2, 4] = in_column.astype(float) @ ARE_NEIGHBOURS / 8
    return found


def gradient(envs: PatienceVectorEnv, weights: Floats, random: np.random.Generator) -> Floats:
    """Plays a game in each environment, and leans towards the choices of those that scored best."""
    observations, info = envs.reset()
    returns, leanings = np.zeros(envs.num_envs), np.zeros((envs.num_envs, len(weights)))
    playing = np.ones(envs.num_envs, bool)
    while playing.any():
        found = features(observations)
        logits = np.where(info["action_mask"], found @ weights, -1e9)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
        chosen, expected = found[np.arange(envs.num_envs), actions], np.einsum("ga,gaf->gf", chances, found)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        leanings += playing[:, None] * (chosen - expected)
        returns += playing * rewards
        playing &= ~(terminated | truncated)
    advantages = (returns - returns.mean()) / (returns.std() + 1e-9)
    return np.asarray(advantages @ leanings / envs.num_envs)


def train(rounds: int) -> Floats:
    envs, random = PatienceVectorEnv(GOLF.game, GAMES_AT_ONCE, reward="score"), np.random.default_rng(1)
    # Every later reset brings random deals, far from the small numbers that the policy is judged on.
    envs.reset(seed=1)
    weights = np.zeros(len(FEATURES))
    for _ in range(rounds):
        weights += LEARNING_RATE * gradient(envs, weights, random)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()

    weights = train(options.rounds)
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{weight:+6.2f} {name}")

    def agent(position: patience.Position) -> str:
        logits = features(GOLF.observe(position)[None])[0] @ weights
        legal = GOLF.legal(position)
        return legal[max(legal, key=lambda action: logits[action])]

    deals = range(1, options.deals + 1)
    for name, totals in [
        ("random", patience.survey("golf", deals, player="random")),
        ("agent", patience.survey("golf", deals, player=agent)),
    ]:
        interval = f"{totals.mean_score_low:.1f} to {totals.mean_score_high:.1f}"
        print(f"{name}: {totals.mean_score:.1f} cards left ({interval}), {totals.won} won")


if __name__ == "__main__":
    main()
