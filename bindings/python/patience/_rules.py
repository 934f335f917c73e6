"""Games and their positions."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from . import _native
from ._checks import instance, whole
from ._drawing import draw

Value: TypeAlias = str | int | bool | Sequence["Value"] | Mapping[str, "Value"]
ReadAs: TypeAlias = Literal["columns", "rows", "pack", "face-up", "face-down"]

LAST_DEAL = 10**20
KINDS_OF_PILE = {"t": "tableau", "f": "foundations", "c": "cells", "r": "reserves"}
LONE_PILES = {"r": "reserve", "w": "waste", "s": "stock"}


def as_text(value: Value, *, quoted: bool = False) -> str:
    """A rule's value as the command line would have it."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if quoted else value
    if isinstance(value, Mapping):
        return (
            "{"
            + ",".join(f"{json.dumps(key)}={as_text(item, quoted=True)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, Iterable):
        return "[" + ",".join(as_text(item, quoted=True) for item in value) + "]"
    # A column of pandas makes floats of whole numbers.
    return str(value).lower().removesuffix(".0")


def from_numpy(value: object) -> object:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a record cannot hold a {type(value).__name__}")
    return value.tolist()


def deal_as_text(number: int | str) -> str:
    return number if isinstance(number, str) else str(whole("a deal number", number, 1, LAST_DEAL))


@dataclass(frozen=True)
class HouseRule:
    """A choice that a game offers: what may be chosen, the default, and the value in force."""

    name: str
    label: str
    about: str
    values: tuple[str, ...]
    default: str
    value: str


class Game:
    """A game under one set of rules. It never changes. Two are equal if they have one name and play the same.

    `game` is a built-in game's name, the path of a rule file, or another game. Keywords set house rules, with
    an underscore for a hyphen. Any other word of the rule file can be set too, by its dotted key in `rules`.

    >>> Game("klondike", draw=1, worry_back=False)
    Game('klondike', draw=1, worry_back='no')
    >>> len(Game("klondike", {"tableau.piles": 8}).deal(1).piles["tableau"])
    8

    Raises ValueError for a name, value or file that cannot be used, and OSError for a file that cannot be
    read.
    """

    _game: _native.Game

    def __init__(
        self,
        game: str | PathLike[str] | Game,
        /,
        rules: Mapping[str, Value] | None = None,
        **house_rules: Value,
    ) -> None:
        found = game._game if isinstance(game, Game) else _native.Game.find(game)
        if not isinstance(rules, Mapping | None):
            raise TypeError(f'rules must be a dict such as {{"draw": 1}}, not {rules!r}')
        asked = {**(rules or {}), **house_rules}
        settings = [(instance("a rule's name", name, str), as_text(value)) for name, value in asked.items()]
        self._game = found.with_settings(settings) if settings else found

    @classmethod
    def _of(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._game = native
        return game

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """The game of a rule file's text. Its parent, if it has one, is a built-in game."""
        return cls._of(_native.Game.from_toml(text))

    def to_toml(self) -> str:
        """The whole rule file, with the house rules in force as its defaults."""
        return self._game.to_toml()

    @cached_property
    def _facts(self) -> Any:  # noqa: ANN401
        return json.loads(self._game.facts())

    @property
    def name(self) -> str:
        """The name that commands and records use, such as `double-klondike`."""
        return self._game.name

    @property
    def title(self) -> str:
        """The name that players see."""
        return str(self._facts["title"])

    @property
    def lower_is_better(self) -> bool:
        """Whether a lower score is the better one, as in Golf."""
        return bool(self._facts["lower_is_better"])

    @property
    def house_rules(self) -> dict[str, HouseRule]:
        """Every house rule on offer, by name."""
        rules = self._facts["house_rules"]
        return {rule["name"]: HouseRule(**{**rule, "values": tuple(rule["values"])}) for rule in rules}

    def describe(self) -> str:
        """The rules in words, under the house rules in force."""
        sections = ["\n- ".join([heading, *sentences]) for heading, sentences in self._facts["words"]]
        return "\n\n".join([f"{self.title}\n{self._facts['about']}".strip(), *sections])

    def deal(self, number: int | str) -> Position:
        """The opening position of a deal: PySolFC's, up to 10**20, or Microsoft's, such as `"ms1000000"`."""
        return Position._of(self._game.deal(deal_as_text(number)))

    def __eq__(self, other: object) -> bool:
        return self._game == other._game if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._game)

    def __getstate__(self) -> str:
        return self._game.deal("1").record()

    def __setstate__(self, record: str) -> None:
        self._game = Position(record)._position.game()

    def __repr__(self) -> str:
        chosen = "".join(
            f", {rule.name.replace('-', '_')}={rule.value if rule.value.isdigit() else repr(rule.value)}"
            for rule in self.house_rules.values()
            if rule.value != rule.default
        )
        if self._facts["builtin"]:
            return f"Game({self.name!r}{chosen})"
        return f"<Game {self.name!r} with rule words of its own{chosen}>"


def games() -> list[Game]:
    """Every built-in game, the sixteen main ones first."""
    return [Game._of(game) for game in _native.Game.builtins()]


class Position:
    """A moment of a game, with the start and the moves that led to it.

    It comes from `Game.deal`, or from `source`: one record as a dict or as JSON, a link, a board as people
    and programs write them, or a `Path` to any of these. The keywords are those of `read`.

    >>> position = Position({"game": "klondike", "deal": 1, "moves": ["AH:t6-f3"]})
    >>> position.score, position.legal()[-1]
    (15, 'draw')

    Two are equal if they have the same game, cards, redeals used and score, whatever moves led there. `play`
    changes a position and so its hash: keep copies in sets and dicts, or use `after`.
    """

    __slots__ = ("_position",)
    _position: _native.Position

    def __init__(
        self,
        source: str | bytes | PathLike[str] | Mapping[str, Any],
        game: str | PathLike[str] | Game | None = None,
        *,
        read_as: ReadAs | Sequence[ReadAs] = (),
        guess: int | None = None,
    ) -> None:
        found = read(source, game, read_as=read_as, guess=guess)
        if len(found) != 1:
            raise ValueError(
                f"this holds {len(found)} positions and not one; `patience.read` takes any number"
            )
        self._position = found[0]._position

    @classmethod
    def _of(cls, native: _native.Position) -> Self:
        position = cls.__new__(cls)
        position._position = native
        return position

    @property
    def game(self) -> Game:
        """The game, with its house rules."""
        return Game._of(self._position.game())

    @property
    def deal(self) -> str | None:
        """The number of the deal, or None if play began from a written position."""
        return self._position.deal()

    @property
    def moves(self) -> list[str]:
        """The moves played since the start."""
        return self._position.moves()

    @property
    def won(self) -> bool:
        """Whether the game is won."""
        return self._position.won()

    @property
    def score(self) -> int:
        """The score, leaving time aside. `Game.lower_is_better` tells which way it counts."""
        return self._position.score()

    @property
    def redeals_left(self) -> int | None:
        """How many redeals are still allowed, or None if there is no limit."""
        return self._position.redeals_left()

    @property
    def piles(self) -> dict[str, list[Any]]:
        """Every card, as a record has them: each pile from bottom to top, and lower case for face down.

        `tableau`, `foundations`, `cells` and `reserves` are lists of piles. `reserve`, `waste` and `stock`
        are piles.
        """
        return self._grouped(only_seen=False)

    @property
    def seen_piles(self) -> dict[str, list[Any]]:
        """The same as `piles`, with `??` for each card that the player has not seen."""
        return self._grouped(only_seen=True)

    def _grouped(self, *, only_seen: bool) -> dict[str, list[Any]]:
        piles: dict[str, list[Any]] = {kind: [] for kind in KINDS_OF_PILE.values()}
        for name, cards in self._position.piles(only_seen):
            if name in LONE_PILES:
                piles[LONE_PILES[name]] = cards
            else:
                piles[KINDS_OF_PILE[name[0]]].append(cards)
        return piles

    def legal(self) -> list[str]:
        """Every legal move, such as `7D:t3-t5` or `draw`."""
        return self._position.legal()

    def play(self, *moves: str) -> Self:
        """Plays the moves, and returns this same position.

        Raises IllegalMove with the rules' reason, or ValueError for text that is no move. Then none is
        played.
        """
        position = self._position.copy() if len(moves) > 1 else self._position
        for move in moves:
            position.play(instance("a move", move, str))
        self._position = position
        return self

    def after(self, *moves: str) -> Self:
        """A new position, with the moves played."""
        return self.copy().play(*moves)

    def copy(self) -> Self:
        """An equal position that is played on its own."""
        return self._of(self._position.copy())

    def sample(self, seed: int | None = None) -> Self:
        """A position that the player cannot tell from this one, with the unseen cards shuffled.

        The redeals to come are shuffled anew too. It keeps the score, and is a new start with no moves
        played.
        """
        return self._of(self._position.sample(secrets.randbits(64) if seed is None else whole("seed", seed)))

    def fingerprint(self) -> bytes:
        """Bytes that are equal exactly when two positions of a game have the same play ahead of them.

        They leave out the score and redeals that have no limit. They may change between releases, so do not
        store them.
        """
        return self._position.fingerprint()

    def read_moves(self, text: str) -> list[str]:
        """The moves of a solution from here, in our notation or as another solver prints it."""
        return self._position.read_moves(text)

    def to_record(self) -> dict[str, Any]:
        """The game, its rules, the start and the moves, as the command reads them in JSON."""
        record: dict[str, Any] = json.loads(self._position.record())
        return record

    def to_link(self) -> str:
        """The record as one word, which the table opens."""
        return self._position.link()

    def to_board(self, format: Literal["fc-solve", "solvitaire"] = "fc-solve") -> str:
        """Every card, for another solver. Raises ValueError if its format cannot hold this position."""
        return self._position.board(format)

    def to_svg(self) -> str:
        """A picture of what the player sees, with each pile's name. A notebook shows it by itself."""
        thoughtful = self.game.house_rules.get("thoughtful")
        shows_down_cards = thoughtful is not None and thoughtful.value == "yes"
        piles = dict(self._position.piles(True))
        return draw(piles, *self._position.spots(), shows_down_cards=shows_down_cards)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        return self._position.equals(other._position) if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._position.fingerprint())

    def __getstate__(self) -> tuple[str, str, list[str]]:
        return self._position.saved()

    def __setstate__(self, saved: tuple[str, str, list[str]]) -> None:
        self._position = _native.Position.restore(*saved)

    def __str__(self) -> str:
        return self._position.draw()

    def __repr__(self) -> str:
        start = "a written start" if self.deal is None else f"deal {self.deal}"
        return f"<Position of {self.game.name}, {start}, at move {len(self.moves)}>"


def read(
    source: str | bytes | PathLike[str] | Mapping[str, Any],
    game: str | PathLike[str] | Game | None = None,
    *,
    read_as: ReadAs | Sequence[ReadAs] = (),
    guess: int | None = None,
) -> list[Position]:
    """The positions of any number of records, links or boards, each after its moves.

    `source` is the text itself, or a `Path` to a file. Its format is recognised. `game` serves where the text
    names none, and `read_as` says how a board is meant if its text does not tell.

    A table with unknown cards (`??`) needs `guess`, a seed from which they are filled. They stay unseen, so
    `advise` does not depend on it, and `Position.sample` gives other fillings.

    Raises ValueError, which names the cause, at the first bad entry.
    """
    if isinstance(source, PathLike):
        source = Path(source).read_bytes()
    elif isinstance(source, Mapping):
        source = json.dumps(dict(source), default=from_numpy)
    if not isinstance(source, str | bytes):
        raise TypeError(f"the source must be text, bytes, a Path or a dict, not {type(source).__name__}")
    try:
        found = _native.Position.read(
            source.encode() if isinstance(source, str) else source,
            None if game is None else Game(game)._game,
            [read_as] if isinstance(read_as, str) else list(read_as),
            None if guess is None else whole("guess", guess),
        )
    except ValueError as error:
        # Path's own method would raise for text too long to be a name.
        if isinstance(source, str) and os.path.isfile(source):  # noqa: PTH113
            raise ValueError(f"{error}; to read that file, give pathlib.Path({source!r})") from None
        raise
    return [Position._of(position) for position in found]
