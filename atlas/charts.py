"""The atlas's two charts, as SVG. Each has its own paper, so that it reads on a light or a dark page."""

from xml.sax.saxutils import escape

from results import Share, Variant

PAPER, INK, MUTED, TRACK = "#fffcf5", "#29231d", "#665b4d", "#eee5d3"
GREEN, GOLD = "#2f8a63", "#dcb75f"
WIDTH = 760
MOST_PILES_LISTED = 10


def text(x: float, y: float, words: str, anchor: str = "start", fill: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}"/>'


def key(x: float, entries: dict[str, str]) -> list[str]:
    shapes = []
    for words, fill in entries.items():
        shapes += [box(x, 17, 12, 12, fill), text(x + 17, 28, words)]
        x += 34 + 7 * len(words)
    return shapes


def sheet(title: str, height: int, shapes: list[str]) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
    font = 'font-family="system-ui, sans-serif" font-size="13"'
    lines = [f"{opening} {font}>", f"<title>{title}</title>", box(0, 0, WIDTH, height, PAPER), *shapes]
    return "\n".join([*lines, "</svg>\n"])


def kind_of(variant: Variant) -> str:
    return f"skill, at least {variant.least_skill:.0%}" if variant.kind == "skill" else variant.kind


def shares(variants: list[Variant]) -> str:
    """A bar for each game, with the three shares laid one over another."""
    left, top, length, pitch = 130, 46, 440, 27
    foot = top + pitch * len(variants)
    shapes = key(left, {"Won at random": INK, "By good play, at least": GREEN, "Winnable, all known": GOLD})
    for row, variant in enumerate(sorted(variants, key=lambda each: -each.least_skill)):
        y = top + pitch * row
        shapes += [text(left - 10, y + 14, variant.row.title, "end"), box(left, y, length, 18, TRACK)]
        winnable = variant.solver.fraction
        for share, fill in ((winnable, GOLD), (variant.good_play, GREEN), (variant.random.fraction, INK)):
            shapes.append(box(left, y, length * min(share, winnable), 18, fill))
        shapes.append(text(left + length + 58, y + 14, f"{100 * variant.solver.fraction:.1f}%", "end"))
        shapes.append(text(left + length + 70, y + 14, kind_of(variant), fill=MUTED))
    shapes += [
        text(left + length * part / 4, foot + 12, f"{25 * part}%", "middle", MUTED) for part in range(5)
    ]
    return sheet("How often each game is won", foot + 28, shapes)


def spread(share: Share) -> dict[str, int]:
    """How many deals of a folding game are proven to end at best with each number of piles."""
    best = share.line["best"]
    listed = {str(piles): best.get(str(piles), 0) for piles in range(1, MOST_PILES_LISTED + 1)}
    return listed | {"More": sum(best.values()) - sum(listed.values())}


def best_scores(optional: Share, forced: Share) -> str:
    """A pair of columns for each number of piles."""
    left, floor, tallest = 40, 250, 185
    pitch = (WIDTH - 2 * left) / (MOST_PILES_LISTED + 1)
    shapes = key(left, {"Optional moves": GOLD, "Forced moves": GREEN})
    for column, (heading, deals) in enumerate(spread(optional).items()):
        middle = left + pitch * (column + 0.5)
        shapes.append(text(middle, floor + 18, heading, "middle"))
        pair = (deals / optional.deals, GOLD, -1), (spread(forced)[heading] / forced.deals, GREEN, 0)
        for fraction, fill, side in pair:
            x, y = middle + 0.45 * pitch * side, floor - tallest * fraction
            shapes.append(box(x, y, 0.45 * pitch, floor - y, fill))
            if fraction >= 0.0005:
                shapes.append(text(x + 0.225 * pitch, y - 5, f"{100 * fraction:.1f}", "middle", MUTED))
    shapes.append(box(left, floor, WIDTH - 2 * left, 1, MUTED))
    shapes.append(
        text(WIDTH / 2, floor + 40, "Percent of deals by the fewest piles possible", "middle", MUTED)
    )
    return sheet("Harbacue's best scores", floor + 56, shapes)
