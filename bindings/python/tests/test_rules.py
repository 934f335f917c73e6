import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import patience
import pytest
from patience import Game, Position


def wander(position, moves, seed=1):
    picker = random.Random(seed)
    while moves and (legal := position.legal()):
        position.play(picker.choice(legal))
        moves -= 1
    return position


def test_house_rules_and_rule_words_are_set_as_python_writes_them():
    game = Game("Klondike", draw=np.int64(1), worry_back=False)
    assert game == Game("klondike", {"draw": "1", "worry-back": "no"}) != Game("klondike")
    assert (game.house_rules["draw"].value, game.house_rules["draw"].default) == ("1", "3")
    assert Game.from_toml(game.to_toml()) == game
    assert len({game, Game(game), Game(game, draw=3.0)}) == 2
    assert len(Game("klondike", {"stock.draw": "4-1"}).deal(1).play("draw").piles["waste"]) == 4 + 4
    assert len(Game("golf", width=3).deal(1).piles["tableau"]) == 3
    assert Game("klondike", deal=[{"cards": 2, "from": "right"}]).deal(1).seen_piles["tableau"][0][0] != "??"
    assert "Each redeal costs 100" in game.describe()


def test_a_rule_files_text_is_read_as_it_was_pasted():
    text = "title = 'Wide'\nparent = 'golf'\nwidth = 8\n"
    pasted = "```toml\n" + text.replace(" =", "\u00a0=") + "```\n"
    assert Game.from_toml(pasted) == Game.from_toml(text)


def test_the_package_shows_only_the_names_that_stay():
    assert {name for name in dir(patience) if not name.startswith("_")} - {"gym"} == set(patience.__all__)


def test_a_rule_file_is_read_with_its_parent(tmp_path):
    (tmp_path / "wide.toml").write_text("parent = 'golf'\nwidth = 8")
    (tmp_path / "mine.toml").write_text("parent = 'wide'\ndepth = 2")
    game = Game(tmp_path / "mine.toml", wrap=True)
    assert [len(pile) for pile in game.deal(1).piles["tableau"]] == [2] * 8
    (tmp_path / "mine.toml").unlink()
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Game("klondyke"), ValueError, "did you mean `klondike`"),
        (lambda: Game("klondike", draw=7), ValueError, "not `7`"),
        (lambda: Game("klondike", worry_bak=True), ValueError, "did you mean `worry-back`"),
        (lambda: Game("golf", "wrap=yes"), TypeError, "rules must be a dict"),
        (lambda: Position(__file__), ValueError, "to read that file, give pathlib.Path"),
        (lambda: Game("no/such.toml"), FileNotFoundError, "no/such.toml"),
        (lambda: Game.from_toml("title = 'x'\nparent = 'golf'\nwidth = 'wide'"), ValueError, "line 3"),
        (lambda: Game("golf").deal(0), ValueError, "deal number"),
        (lambda: Game("golf").deal(1.5), TypeError, "deal number"),
        (lambda: Game("golf").deal("1..5"), ValueError, "not a deal number"),
        (lambda: Game("golf").deal(1).play("redeal"), patience.IllegalMove, "no pass"),
        (lambda: Game("golf").deal(1).play("hello"), ValueError, "not a move"),
        (lambda: Game("golf").deal(1).play(3), TypeError, "a move"),
        (lambda: Game("golf").deal(1).to_board("pdf"), ValueError, "fc-solve or solvitaire"),
        (lambda: Position({"game": "golf", "deal": 1, "moves": ["redeal"]}), ValueError, "move 1"),
        (lambda: Position({"game": "golf", "deal": 1, "moves": {"draw"}}), TypeError, "set"),
        (lambda: Position(""), ValueError, "0 positions"),
        (lambda: Position(24), TypeError, "int"),
        (lambda: patience.read('{"game": "golf", "deal": 1}\n{"game": "golf"}'), ValueError, "line 2"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_play_changes_a_position_only_if_every_move_is_legal():
    position = Game("klondike", draw=1).deal(1)
    start = position.copy()
    with pytest.raises(patience.IllegalMove):
        position.play("AH:t6-f3", "redeal")
    assert position.after("draw") != position == start
    assert position.play("AH:t6-f3") is position
    assert (position.score, position.moves, start.moves) == (15, ["AH:t6-f3"], [])


@pytest.mark.parametrize("game", [*patience.games()[:16], Game("klondike", reshuffle=True)], ids=repr)
def test_positions_copy_hash_and_pickle(game):
    played = wander(game.deal(7), 40)
    for position in (played, wander(played.sample(1), 5)):
        for twin in (copy.copy(position), copy.deepcopy(position), pickle.loads(pickle.dumps(position))):
            assert len({twin, position}) == 1
            assert (twin.seen_piles, twin.moves, twin.deal) == (
                position.seen_piles,
                position.moves,
                position.deal,
            )
            assert wander(twin, 20) == wander(position.copy(), 20)
    assert Position(played.to_record()) == Position(played.to_link()) == played


def test_a_released_pickle_opens():
    position = pickle.loads((Path(__file__).parent / "position-0.1.pickle").read_bytes())
    assert (position.game, position.deal, position.score) == (Game("klondike", draw=1), "1", 15)


def test_boards_go_out_and_come_in_however_they_were_saved(tmp_path):
    position = Game("freecell").deal(617)
    board = position.to_board()
    assert "7D TD TH KD 4C 4S JD" in board
    (tmp_path / "board.txt").write_text(board, encoding="utf-16", newline="\r\n")
    for source in (board, tmp_path / "board.txt", position.to_board("solvitaire")):
        assert Position(source, "freecell") == position
    assert position.read_moves("1a 2b") == ["JD:t1-c1", "KS:t2-c2"]


def test_a_sample_keeps_what_was_seen_and_changes_the_rest():
    position = wander(Game("klondike").deal(1), 10)
    sample = position.sample(5)
    assert (sample.seen_piles, sample.score) == (position.seen_piles, position.score)
    assert sample == position.sample(5) != position


def test_unknown_cards_need_a_guess_on_which_advice_does_not_depend():
    table = {"game": "golf", "piles": Game("golf", depth=1).deal(1).seen_piles}
    with pytest.raises(ValueError, match="guess="):
        Position(table)
    one, other = Position(table, guess=1), Position(table, guess=2)
    assert one != other
    assert one.seen_piles == other.seen_piles == table["piles"]


@pytest.mark.parametrize("game", patience.games()[:16], ids=repr)
def test_a_picture_shows_no_unseen_card(game):
    position = wander(game.deal(1), 5)
    picture = position._repr_svg_()
    assert "t1" in ElementTree.fromstring(picture).itertext()
    assert (picture, str(position)) == (position.sample(1).to_svg(), str(position.sample(1)))
    assert picture != game.deal(2).to_svg()
