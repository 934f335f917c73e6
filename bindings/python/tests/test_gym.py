import copy
import pickle
import random

import gymnasium
import numpy as np
import patience
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from patience import Game
from patience.gym import Encoding, PatienceEnv, PatienceVectorEnv

MAIN = patience.games()[:16]
VARIANTS = [
    Game("klondike", reshuffle=True, spaces="any"),
    Game("spider", suits=1),
    Game("accordion", deal="one", cards=20, ending="last-card"),
    Game("labyrinth", {"pack.decks": 2}),
    Game("pyramid", {"pack.decks": 2}),
]


def pick(mask, picker):
    return picker.choice(np.flatnonzero(mask).tolist() or [0])


def random_game(env, steps, seed=1):
    """Each position, with its observation and mask."""
    picker = random.Random(seed)
    observation, info = env.reset(seed=seed)
    for _ in range(steps):
        yield env.position, observation, info["action_mask"]
        observation, _, terminated, truncated, info = env.step(pick(info["action_mask"], picker))
        if terminated or truncated:
            return


@pytest.mark.parametrize("game", MAIN, ids=repr)
def test_gymnasiums_checker_passes(game):
    check_env(gymnasium.make("patience.gym:Patience-v0", game=game.name, render_mode="ansi").unwrapped)


def test_in_every_game_shuffling_the_unseen_cards_changes_no_observation_or_mask():
    shuffled = 0
    for game in patience.games() + VARIANTS:
        env, twin = PatienceEnv(game, reward="score"), PatienceEnv(game, reward="score")
        for position, observation, mask in random_game(env, 30 if game in MAIN + VARIANTS else 3):
            sample = position.sample(len(position.moves))
            shuffled += sample.piles != position.piles
            other, info = twin.reset(options={"position": sample})
            assert np.array_equal(observation, other), position
            assert np.array_equal(mask, info["action_mask"]), position
            assert observation in env.observation_space
            assert np.array_equal(mask, env.encoding.mask(position)), position
            assert mask.sum() == len(position.legal()), position
    assert shuffled > 500


@pytest.mark.parametrize("game", MAIN + VARIANTS, ids=repr)
def test_an_observation_holds_all_that_is_seen_and_an_action_names_its_card(game):
    env = PatienceEnv(game, reward="score")
    encoding = env.encoding
    for position, observation, mask in random_game(env, 40, seed=2):
        parts = encoding.unpack(observation)
        piles = [["??"] * height for height in parts.heights]
        for card, pile, under, over, face_up in zip(encoding.cards, *parts[:4], strict=True):
            if 1 <= pile <= len(piles):
                piles[pile - 1][under] = card if face_up else card.lower()
                assert under + 1 + over == len(piles[pile - 1])
        seen = position.seen_piles
        in_order = [
            *seen["tableau"],
            *seen["foundations"],
            *seen["cells"],
            seen["reserve"],
            *seen["reserves"],
        ]
        assert list(filter(None, piles)) == list(filter(None, [*in_order, seen["waste"], seen["stock"]]))
        discarded = len(encoding.cards) - parts.heights.sum() if game.name == "pyramid" else 0
        assert (parts.pile == len(piles) + 1).sum() == discarded

        assert np.array_equal(encoding.observe(position), observation)
        assert np.array_equal(encoding.mask(position), mask)
        for action, move in encoding.legal(position).items():
            card, target = divmod(action, len(encoding.targets))
            if move not in ("draw", "redeal"):
                assert move.startswith(encoding.cards[card]) and move.endswith(encoding.targets[target])
                assert game.name == "labyrinth" or f":{encoding.piles[parts.pile[card] - 1]}" in move


@pytest.mark.parametrize(
    "game",
    [
        Game("klondike", draw=1),
        Game("klondike", {"tableau.wrap": True, "pack.ranks": 9}, spaces="any", worry_back=False),
        Game("klondike", {"tableau.runs": "single", "tableau.build": "any", "tableau.spaces": "none"}),
        Game("yukon", {"tableau.build": "any"}),
    ],
    ids=repr,
)
def test_the_specialists_mask_is_the_rules_own_deep_into_a_game(game):
    env = PatienceEnv(game)
    for seed in (1, 2, 3):
        for position, _, mask in random_game(env, 200, seed):
            assert np.array_equal(mask, env.encoding.mask(position)), position


def test_the_released_numbering_stays():
    encoding, position = Encoding("klondike"), Game("klondike").deal(1)
    assert (encoding.observation_space().shape, encoding.action_space().n) == ((227,), 574)
    assert [encoding.action(position, move) for move in ("ah:T6-f3", "draw")] == [26 * 11 + 9, 572]
    assert list(encoding.observe(position)[26 * 4 : 27 * 4]) == [6, 5, 0, 1]


def test_a_seed_is_a_deal_number_and_fixes_the_deals_that_follow():
    def deals(seed, **options):
        env = PatienceEnv("golf")
        env.reset(seed=seed, options=options)
        first = env.position.deal
        env.reset()
        return first, env.position.deal

    assert deals(24) == deals(np.int64(24)) == ("24", deals(24, deal="ms5")[1])
    assert deals(24, deal="ms5")[0] == "ms5"
    assert deals(0) == deals(0)
    assert len({*deals(0), *deals(1), *deals(2), *deals(None), *deals(None)}) == 10


@pytest.mark.parametrize(
    ("game", "sign"), [(Game("klondike", draw=1), 1), (Game("golf", width=4), -1)], ids=repr
)
def test_rewards_add_up_to_the_win_or_the_score(game, sign):
    start = game.deal(24)
    solution = patience.solve(start).solution
    for reward, total in [("win", 1), ("score", sign * (start.after(*solution).score - start.score))]:
        env = PatienceEnv(game, reward=reward)
        env.reset(seed=24)
        steps = [env.step(env.encoding.action(env.position, move)) for move in solution]
        assert sum(step[1] for step in steps) == total > 0
        assert [step[2] for step in steps] == [False] * (len(solution) - 1) + [True]
        assert steps[-1][4]["won"]
        assert env.step(0)[1:3] == (0, True)


def test_an_illegal_action_uses_a_step_and_changes_nothing():
    env = PatienceEnv("klondike", max_steps=2)
    first, _ = env.reset(seed=1)
    for is_last in (False, True):
        observation, reward, terminated, truncated, info = env.step(env.action_space.n - 1)
        assert np.array_equal(observation, first)
        assert (reward, terminated, truncated, info["illegal"]) == (0, False, is_last, True)
    assert np.array_equal(env.action_masks(), info["action_mask"])


@pytest.mark.parametrize(("game", "limit"), [("golf", "max_steps"), ("double-klondike", "max_episode_steps")])
def test_the_vector_form_equals_gymnasiums_own_over_single_games(game, limit):
    ours, theirs = (
        gymnasium.make_vec("Patience-v0", 3, mode, game=game, reward="score", **{limit: 30})
        for mode in ("vector_entry_point", "sync")
    )
    assert isinstance(ours, PatienceVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    picker, result, endings = random.Random(1), ours.reset(seed=0), 0
    assert data_equivalence(result, theirs.reset(seed=0), exact=True)
    for _ in range(100):
        actions = np.array([pick(mask, picker) for mask in result[-1]["action_mask"]])
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        endings += (result[2] | result[3]).sum()
    assert endings >= 9


def test_a_step_leaves_the_arrays_of_earlier_ones_alone():
    envs = PatienceVectorEnv("golf", 2, reward="score", max_steps=2)
    envs.reset(seed=1)
    draws = [envs.single_action_space.n - 2] * 2
    kept = copy.deepcopy(first := envs.step(draws))
    for _ in range(3):
        envs.step(draws)[-1]["_won"][:] = False
    assert data_equivalence(first, kept, exact=True)


def test_an_environment_copies_and_pickles_in_the_middle_of_a_game():
    envs = PatienceVectorEnv("golf", 2, max_steps=4)
    envs.reset(options={"deal": [5, "ms6"]})
    draws = [envs.single_action_space.n - 2] * 2
    envs.step(draws)
    twins = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    for _ in range(6):
        result = envs.step(draws)
        assert all(data_equivalence(twin.step(draws), result, exact=True) for twin in twins)


def begun(env):
    env.reset(seed=1)
    return env


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: PatienceEnv(reward="points"), ValueError, "'win' or 'score'"),
        (lambda: PatienceEnv(max_steps=0), ValueError, "max_steps"),
        (lambda: PatienceEnv().step(0), gymnasium.error.ResetNeeded, "reset"),
        (lambda: PatienceEnv().reset(seed=-1), ValueError, "seed"),
        (lambda: PatienceEnv().reset(options={"dael": 1}), ValueError, "dael"),
        (lambda: PatienceEnv().reset(options={"position": Game("golf").deal(1)}), ValueError, "another game"),
        (lambda: Encoding("golf").unpack(PatienceEnv().reset()[0]), ValueError, "has 223 numbers"),
        (lambda: begun(PatienceEnv()).step(574), ValueError, "0 to 573"),
        (lambda: begun(PatienceVectorEnv("golf", 2)).step([0, -1]), ValueError, "no action -1"),
        (lambda: begun(PatienceVectorEnv("golf", 2)).step([0]), ValueError, "2 integers"),
        (lambda: begun(PatienceVectorEnv("golf", 2)).step([0.5, 1]), ValueError, "2 integers"),
        (lambda: PatienceVectorEnv("golf", 2).reset(seed=[1]), ValueError, "1 values for 2"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
