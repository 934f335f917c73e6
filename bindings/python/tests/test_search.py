import json
import math
import signal
import threading
import time
from xml.etree import ElementTree

import pandas as pd
import patience
import pytest
from patience import Game


def test_a_solution_replays_and_a_limit_gives_unknown():
    position = Game("freecell").deal(617)
    outcome = patience.solve(position)
    assert (outcome.verdict, position.won, position.after(*outcome.solution).won) == ("winnable", False, True)
    assert patience.solve(Game("clock").deal(1)).verdict == "unwinnable"
    for limit, name in [({"node_limit": 1e2}, "nodes"), ({"time_limit": 0}, "time")]:
        outcome = patience.solve(Game("freecell").deal(11982), **limit)
        assert (outcome.verdict, outcome.solution, outcome.halted_by) == ("unknown", [], name)


def test_threads_come_to_the_same_verdict_and_share_the_node_limit():
    verdicts = set()
    for position in map(Game("fan").deal, range(1, 7)):
        outcome = patience.solve(position, threads=3, time_limit=math.inf)
        assert outcome.verdict == patience.solve(position, time_limit=math.inf).verdict
        assert position.after(*outcome.solution).won == (outcome.verdict == "winnable")
        verdicts.add(outcome.verdict)
    assert verdicts == {"winnable", "unwinnable"}
    halted = patience.solve(Game("maria").deal(1), threads=3, node_limit=3001)
    assert (halted.halted_by, 2500 <= halted.nodes <= 3000) == ("nodes", True)
    assert patience.solve(Game("maria").deal(1), threads=3, time_limit=0).halted_by == "time"


def test_a_folding_game_gives_its_fewest_piles():
    position = Game("harbacue", cards=9).deal(1)
    outcome = patience.solve(position)
    assert (outcome.best, outcome.best_proven) == (position.play(*outcome.solution).score, True)


def test_each_aim_finds_what_a_plain_search_does():
    start = Game("golf", {"pack.ranks": 3}, width=3, depth=2).deal(2)
    wins, layer = [], {start}
    while layer:
        wins += [position for position in layer if position.won]
        layer = {position.after(move) for position in layer for move in position.legal()}
    shortest, best = patience.solve(start, aim="shortest"), patience.solve(start, aim="score")
    assert (shortest.length, shortest.length_proven) == (len(wins[0].moves), True)
    assert (best.best, best.best_proven) == (min(win.score for win in wins), True)
    assert start.after(*shortest.solution).won
    assert start.after(*best.solution).score == best.best
    assert patience.solve(Game("clock").deal(1), aim="shortest").length is None


def test_advice_does_not_peek():
    position = Game("harbacue", cards=4).deal(2).play("draw")
    advice = patience.advise(position)
    assert advice.move in position.legal()
    assert advice == patience.advise(position.sample(1))
    with pytest.raises(TimeoutError):
        patience.advise(Game("spider").deal(1), time_limit=0)


def test_a_review_finds_the_move_that_lost():
    position = Game("golf", {"pack.ranks": 4}, width=3, depth=3).deal(2)
    while patience.solve(position).verdict == "winnable":
        before = position.copy()
        position.play("draw")
    review = patience.review(position)
    assert (review.lost_at, review.prospect) == (len(position.moves), "no-longer-winnable")
    assert patience.solve(before.play(review.better)).verdict == "winnable"


def test_a_survey_counts_what_solve_finds_and_carries_on_from_its_file(tmp_path):
    winnable = sum(patience.solve(Game("clock").deal(deal)).verdict == "winnable" for deal in range(1, 61))
    out = tmp_path / "clock.jsonl"
    assert patience.survey("clock", "1..60", shard=(1, 2), out=out).deals == 30
    totals = patience.survey("clock", range(1, 61), out=out)
    assert (totals.deals, totals.winnable, totals.unwinnable) == (60, winnable, 60 - winnable)
    assert totals.low < winnable / 60 < totals.high
    assert list(pd.read_json(out, lines=True).deal) == list(range(1, 61))


def test_a_function_plays_without_peeking():
    class Drawer:
        games = 0

        def begin(self):
            self.games += 1

        def __call__(self, position):
            stock = [card[::-1] for card in position.piles["stock"]]
            assert stock == sorted(
                stock, key=lambda card: ("cshd".index(card[0]), "a23456789tjqk".index(card[1]))
            )
            return "draw" if stock else None

    totals = patience.survey("golf", range(1, 6), player=(drawer := Drawer()))
    assert (totals.won, totals.mean_score, drawer.games) == (0, 35, 5)


def test_a_function_plays_on_the_callers_thread_unless_it_has_several_jobs():
    def player(position):
        threads.add(threading.current_thread())
        return position.legal()[0]

    threads = set()
    alone = patience.survey("golf", "1..4", player=player)
    assert threads == {threading.current_thread()}
    assert patience.survey("golf", "1..4", player=player, jobs=2) == alone
    assert len(threads) > 1


def test_pandas_reads_a_sweep_as_it_is(tmp_path):
    result = patience.sweep("golf", range(1, 21), {"width": [7, 5], "wrap": [False, True]}, player="greedy")
    result.to_csv(tmp_path / "csv")
    result.to_json_lines(tmp_path / "lines")
    frames = [
        pd.DataFrame(result.rows),
        pd.read_csv(tmp_path / "csv"),
        pd.read_json(tmp_path / "lines", lines=True),
    ]
    alone = patience.survey(Game("golf", width=5, wrap=True), range(1, 21), player="greedy")
    for frame in frames:
        assert (list(frame.width), list(frame.wrap)) == ([7, 7, 5, 5], ["no", "yes"] * 2)
        assert frame.mean_score[3] == pytest.approx(alone.mean_score)
        assert math.isnan(frame.difference[0])
        assert frame.score_difference_low[3] < frame.score_difference_high[3] < 0


def test_a_users_text_stays_text_in_a_chart_and_in_csv():
    def player(position):
        return None

    player.__name__ = '<b>&"x",\n'
    game = Game.from_toml("title = 'x'\nparent = 'golf'\n[house-rules.'=a']\nsets = 'width'\nvalues = [7, 6]")
    result = patience.sweep(game, "1..1", {"=a": [7, 6]}, player=player)
    assert '<b>&"x",' in "".join(ElementTree.fromstring(result.to_svg()).itertext())
    assert ",=" not in result.to_csv()
    assert json.loads(result.to_json_lines().splitlines()[0])["player"] == "python:" + player.__name__


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: patience.solve(Game("golf").deal(1), aim="best"), ValueError, "win, shortest or score"),
        (lambda: patience.solve("klondike"), TypeError, "must be a Position"),
        (lambda: patience.solve(Game("golf").deal(1), time_limit=math.nan), ValueError, "time limit"),
        (lambda: patience.solve(Game("golf").deal(1), node_limit=-1), ValueError, "node_limit"),
        (lambda: patience.solve(Game("golf").deal(1), memory_limit=1), ValueError, "memory limit"),
        (lambda: patience.solve(Game("golf").deal(1), time_limit="1"), TypeError, "time_limit"),
        (lambda: patience.solve(Game("golf").deal(1), threads=0), ValueError, "threads"),
        (lambda: patience.survey("golf", "1..2", shard="1/2"), TypeError, "a pair"),
        (lambda: patience.sweep("golf", "1..2", {"wrap": {"no", "yes"}}), TypeError, "must be a list"),
        (lambda: patience.survey("golf", range(10)), ValueError, "deal number must be from 1"),
        (lambda: patience.survey("golf", range(1, 10, 2)), ValueError, "in a row"),
        (lambda: patience.survey("golf", "1..2", wrap=True), TypeError, "no option 'wrap'"),
        (lambda: patience.survey("golf", "1..2", shard=(3, 2)), ValueError, "shard"),
        (lambda: patience.survey("golf", "1..2", out="no/such/file"), FileNotFoundError, "cannot write"),
        (lambda: patience.survey("golf", "1..2", player="no-such-player"), FileNotFoundError, "neither fair"),
        (lambda: patience.survey("golf", "1..2", player="true"), RuntimeError, "without answering"),
        (lambda: patience.survey("golf", "1..2", player=lambda _: "redeal"), patience.IllegalMove, "deal 1"),
        (lambda: patience.survey("golf", "1..2", player=lambda _: 3), TypeError, "move must be a str"),
        (lambda: patience.survey("golf", "1..2", player=lambda _: 1 / 0), ZeroDivisionError, "zero"),
        (lambda: patience.sweep("golf", "1..2", {"wrap": "yes"}), TypeError, "must be a list"),
        (lambda: patience.sweep("golf", "1..2", {"wrap": []}), ValueError, "no values"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


ENDLESS = Game("forty-thieves", {"pack.decks": 4})


def think_for_ever(position):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda out: patience.solve(ENDLESS.deal(1), time_limit=math.inf),
        lambda out: patience.solve(ENDLESS.deal(1), aim="shortest", time_limit=math.inf),
        lambda out: patience.solve(ENDLESS.deal(1), time_limit=math.inf, threads=3),
        lambda out: patience.survey("golf", "1..1", player=think_for_ever, out=out),
        lambda out: patience.advise(ENDLESS.deal(1), time_limit=math.inf),
        lambda out: patience.review(ENDLESS.deal(1), time_limit=math.inf),
        lambda out: patience.survey(ENDLESS, "1..1", time_limit=math.inf, out=out),
        lambda out: patience.survey("golf", "1..1", player="sleep 600", time_limit=math.inf, out=out),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call, tmp_path):
    """The signal comes from a thread, which would never get its turn if the call held the interpreter."""

    def press_ctrl_c():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    out = tmp_path / "out"
    out.touch()
    # A shell starts a job in the background with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        call(out)
    assert out.read_text() == ""
