"""Solitaire games, an exact solver, a fair adviser, and surveys over many deals.

>>> import patience
>>> position = patience.Game("klondike", draw=1).deal(24)
>>> outcome = patience.solve(position)
>>> outcome.verdict
'winnable'
>>> position.play(*outcome.solution).won
True

`patience.gym` has the Gymnasium environments.
"""

import importlib as _importlib
import typing as _typing

from . import _native
from ._native import IllegalMove
from ._rules import Game, HouseRule, Position, games, read
from ._search import Advice, Outcome, Review, advise, review, solve
from ._survey import Sweep, Totals, survey, sweep

__version__: str = _native.VERSION
__all__ = [
    "Advice",
    "Game",
    "HouseRule",
    "IllegalMove",
    "Outcome",
    "Position",
    "Review",
    "Sweep",
    "Totals",
    "advise",
    "games",
    "read",
    "review",
    "solve",
    "survey",
    "sweep",
]

if _typing.TYPE_CHECKING:
    from . import gym as gym
else:
    # A pickle names a class by its module, and must still open when the files here have moved.
    for _name in __all__:
        globals()[_name].__module__ = __name__

    def __getattr__(name: str) -> object:
        """Imports NumPy and Gymnasium only for those who use them."""
        if name == "gym":
            return _importlib.import_module(".gym", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
