"""The atlas's scripts. `$PATIENCE` names the binary, if it is not the one that `cargo test` leaves."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import compare
from plan import ATLAS, ROOT, Row
from results import Share, Variant, read_lines, variants, write_lines

BINARY = os.environ.get("PATIENCE", ROOT / "target/debug/patience")


def share(won, undecided=0, merits=None, **more):
    """Of 100 deals, the first are won."""
    each = ("1" * won + "?" * undecided).ljust(100, "0")
    line = {"game": "cruel", "player": "some", "merits": merits or [0] * 100} | more
    return Share(100, won, undecided, each, line)


def variant(solver, random, fair=None, greedy=None):
    return Variant(Row("cruel", {}), solver, random, greedy, fair)


class Kinds(unittest.TestCase):
    def test_only_the_solver_makes_a_game_luck(self):
        self.assertEqual(variant(share(52), share(50)).kind, "luck")
        self.assertEqual(variant(share(60), share(2), fair=share(2)).kind, "skill")
        self.assertEqual(variant(share(2, undecided=40), share(2), fair=share(2)).kind, "skill")

    def test_undecided_deals_count_against_a_puzzle_unless_nothing_is_hidden(self):
        self.assertEqual(variant(share(50), share(0), fair=share(48)).kind, "puzzle")
        self.assertEqual(variant(share(50, undecided=30), share(0), fair=share(48)).kind, "skill")
        self.assertEqual(variant(share(50, undecided=30, open=True), share(0)).kind, "puzzle")

    def test_skill_is_a_lead_on_the_same_deals(self):
        many = Share(10_000, 100, 0, share(10).each, {})
        self.assertAlmostEqual(variant(share(90), many, fair=share(40)).least_skill, 0.3)

    def test_a_players_win_decides_a_deal_but_never_overturns_a_verdict(self):
        solver = share(10, undecided=20).with_the_wins_of(share(15))
        self.assertEqual((solver.won, solver.unknown), (15, 15))
        self.assertRaisesRegex(SystemExit, "called unwinnable", solver.with_the_wins_of, share(31))


class Comparison(unittest.TestCase):
    def test_six_wins_to_none_are_the_fewest_that_tell(self):
        tried = [compare.by_wins(*pair) for pair in [(0, 0), (5, 0), (6, 0), (0, 6), (8, 1), (7, 1)]]
        self.assertEqual(tried, ["level", "level", "above", "below", "above", "level"])

    def test_scores_count_only_where_wins_do_not_tell(self):
        low, high = [0, 1] * 50, [2, 2] * 50
        self.assertEqual(compare.standing(share(3, merits=high), share(1, merits=low)).verdict, "above")
        self.assertEqual(compare.standing(share(3, merits=low), share(1, merits=high)).verdict, "below")
        self.assertEqual(compare.standing(share(30, merits=low), share(1, merits=high)).verdict, "above")
        self.assertEqual(compare.standing(share(1, merits=low), share(1, merits=low[::-1])).verdict, "level")

    def test_one_game_below_or_unplayed_fails_the_target_and_one_without_choices_does_not(self):
        good = [variant(share(90), share(0), share(30), share(5))] * 9
        weak = variant(share(90), share(20), share(1, merits=[1] * 100), share(5))
        self.assertTrue(compare.report(good)[1])
        self.assertTrue(compare.report([good[0], variant(*[share(8)] * 4)])[1])
        self.assertFalse(compare.report([*good, variant(share(90), share(0))])[1])
        lines, is_met = compare.report([*good, weak])
        self.assertFalse(is_met)
        self.assertIn("Below one of them, which none may be: cruel.", lines)


class Surveying(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.results = self.folder / "results.jsonl"

    def survey(self, words):
        places = ["--binary", BINARY, "--results", self.results, "--work", self.folder, "--most", "4"]
        command = [sys.executable, ATLAS / "survey.py", *words.split(), *places]
        return [line.split(":")[0] for line in subprocess.check_output(command, text=True).splitlines()]

    def test_only_what_is_lacking_or_stale_is_run(self):
        done = self.survey("aces-up fourteen")
        players = ["solver", "random", "greedy", "fair"]
        self.assertEqual(
            done, [*(f"aces-up, {each}" for each in players), "fourteen, solver", "fourteen, random"]
        )
        self.assertEqual([each.is_open for each in variants(self.results)], [False, True])
        self.assertEqual(self.survey("aces-up fourteen --again"), [])

        write_lines(
            self.results, {key: line | {"build": "old"} for key, line in read_lines(self.results).items()}
        )
        self.assertEqual(self.survey("aces-up fourteen"), [])
        self.assertEqual(self.survey("aces-up fourteen --again --player fair"), ["aces-up, fair"])

    def test_undecided_deals_are_taken_up_again(self):
        self.survey("fourteen --player solver")
        ((key, whole),) = read_lines(self.results).items()
        self.assertNotIn("?", whole["each"])
        write_lines(self.results, {key: whole | {"each": "??" + whole["each"][2:], "unknown": 2}})
        self.survey("fourteen --player solver --nodes 40000")
        self.assertEqual(read_lines(self.results), {key: whole | {"node_limit": 40_000}})
