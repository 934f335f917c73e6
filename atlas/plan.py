"""The rows of the atlas, from plan.toml and the catalogue."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ATLAS = Path(__file__).resolve().parent
ROOT = ATLAS.parent

PLAN = tomllib.loads((ATLAS / "plan.toml").read_text(encoding="utf-8"))
FILES = {file.stem: file for file in sorted((ROOT / "games").rglob("*.toml"))}


@dataclass(frozen=True)
class Row:
    """A game under one set of house rules."""

    game: str
    rules: dict[str, Any]

    @property
    def settings(self) -> list[str]:
        return [f"{name}={value}" for name, value in self.rules.items()]

    @property
    def name(self) -> str:
        """As in `klondike draw=1`."""
        return " ".join([self.game, *self.settings])

    @property
    def title(self) -> str:
        return tomllib.loads(FILES[self.game].read_text(encoding="utf-8"))["title"]

    @property
    def is_main(self) -> bool:
        return FILES[self.game].parent.name == "games"


def row_of(entry: dict[str, Any]) -> Row:
    return Row(entry["game"], entry.get("rules", {}))


def planned() -> list[tuple[Row, dict[str, Any]]]:
    """Each row with its numbers of deals and its limits, the sixteen first."""
    listed = [(row_of(row), PLAN["usual"] | group | row) for group in PLAN["groups"] for row in group["rows"]]
    names = {row.name for row, _ in listed}
    return listed + [(Row(game, {}), PLAN["usual"]) for game in FILES if game not in names]
