"""Draws a table in SVG."""

WIDTH, HEIGHT = 44, 60
GAP, MARGIN, LABEL = 8, 12, 15
STEP = WIDTH + GAP
LEAST_ACROSS = 7
SUITS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}


class Canvas:
    def __init__(self, shows_down_cards: bool) -> None:
        self.shows_down_cards = shows_down_cards
        self.shapes: list[str] = []
        self.right = self.bottom = 0

    def is_readable(self, card: str) -> bool:
        return card != "??" and (card.isupper() or self.shows_down_cards)

    def label(self, x: int, y: int, text: str) -> None:
        self.shapes.append(f'<text x="{x + 1}" y="{y - 4}" font-size="11" fill="#d5e8dc">{text}</text>')

    def card(self, x: int, y: int, card: str | None) -> None:
        """A card, its back, or an empty place."""
        self.right, self.bottom = max(self.right, x + WIDTH), max(self.bottom, y + HEIGHT)
        outline = f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="4"'
        if card is None:
            self.shapes.append(f'{outline} fill="none" stroke="#6fa585"/>')
        elif not self.is_readable(card):
            self.shapes.append(f'{outline} fill="#30508c" stroke="#c9d3e6"/>')
        else:
            rank, suit = card[0].upper().replace("T", "10"), card[1].upper()
            ink, symbol = "#b81c26" if suit in "HD" else "#16181d", SUITS[suit] + "\ufe0e"
            self.shapes.append(
                f'{outline} fill="{"#fff" if card.isupper() else "#bcc8de"}" stroke="#667"/><g fill="{ink}">'
                f'<text x="{x + 4}" y="{y + 15}" font-size="14" font-weight="bold">{rank}{symbol}</text>'
                f'<text x="{x + WIDTH // 2}" y="{y + 48}" font-size="26" text-anchor="middle">'
                f"{symbol}</text></g>"
            )

    def column(self, x: int, y: int, cards: list[str]) -> None:
        self.card(x, y, None)
        for card in cards:
            self.card(x, y, card)
            y += 19 if self.is_readable(card) else 6

    def side_piles(self, piles: dict[str, list[str]], across: int) -> None:
        """All but the tableau, in rows of so many cards. Reserves are spread out."""
        has_talon = bool(piles["s"] or piles["w"])
        names = ["s", "w"] * has_talon + [
            name for name in piles if name[0] in "fc" or name[0] == "r" and (piles[name] or name != "r")
        ]
        x, y = MARGIN, MARGIN + LABEL
        for name in names:
            cards = piles[name]
            shown: list[str | None] = [*(cards if name[0] == "r" else cards[-1:])] or [None]
            steps = [34 if card and self.is_readable(card) else 5 for card in shown[:-1]] + [STEP]
            if x > MARGIN and x + sum(steps) > MARGIN + across * STEP:
                x, y = MARGIN, self.bottom + GAP + LABEL
            if name == "w" and not cards:
                # Many games with a stock have no waste, so an empty one only keeps its room.
                x += STEP
                continue
            self.label(x, y, f"{name} ({len(cards)})" if name in "sw" else name)
            for card, step in zip(shown, steps, strict=True):
                self.card(x, y, card)
                x += step


def draw(
    piles: dict[str, list[str]], figure: str, spots: list[tuple[int, int]], *, shows_down_cards: bool
) -> str:
    """`spots` has the row of each pile of the tableau, and its distance across in half cards."""
    canvas = Canvas(shows_down_cards)
    canvas.side_piles(piles, max([LEAST_ACROSS] + [halves // 2 + 1 for _, halves in spots]))
    y, last_row = 0, None
    for number, (row, halves) in enumerate(spots, 1):
        is_named = figure != "grid" or row == 0
        if row != last_row:
            y, last_row = max(canvas.bottom + GAP, MARGIN) + LABEL * is_named, row
        x, cards = MARGIN + halves * STEP // 2, piles[f"t{number}"]
        if is_named:
            canvas.label(x, y, f"t{number}")
        canvas.column(x, y, cards if figure == "columns" else cards[-1:])
    width, height = canvas.right + MARGIN, canvas.bottom + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="A table of cards" font-family="sans-serif">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#1e6b45"/>{"".join(canvas.shapes)}</svg>'
    )
