//! Draws a position in text, with each pile under the name that moves use for it.

use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};

use super::output::has_colour;
use crate::cards::DealNumber;
use crate::formats::tops_tell_all;
use crate::rules::pairing::Form;
use crate::rules::{Family, Game, Laid, PartlyKnown, Peaks, Piles, Place, Position, count};

/// Room for a card or a pile's name, and a gap.
const CELL: usize = 5;
const LABEL: usize = 13;
const CELLS_A_LINE: usize = 13;

static HAS_COLOUR: LazyLock<bool> = LazyLock::new(has_colour);

/// A few characters in one style.
#[derive(Clone)]
struct Mark(String, Style);

impl Mark {
    fn faint(text: impl ToString) -> Self {
        Self(text.to_string(), Style::new().dimmed())
    }

    fn plain(text: impl ToString) -> Self {
        Self(text.to_string(), Style::new())
    }
}

struct Drawing {
    text: String,
    shows_down_cards: bool,
    has_colour: bool,
}

/// How a tableau's piles lie.
pub(crate) enum Figure {
    Columns,
    /// A row in which only the top of each pile counts.
    Tops,
    /// Rows of this width, whose places are named one by one.
    Rows(usize),
    /// Rows of this width, whose columns are named.
    Grid(usize),
    Peaks(Peaks),
}

impl Figure {
    pub(crate) fn of(game: &Game) -> Self {
        let rules = game.rules();
        match &rules.family {
            Family::Pairing(rules) if rules.shape == Form::Grid => Self::Rows(rules.width),
            Family::Pairing(rules) => rules.peaks().map_or(Self::Columns, Self::Peaks),
            Family::Chaining(rules) => rules.peaks().map_or(Self::Columns, Self::Peaks),
            Family::Gaps(gaps) => Self::Rows(gaps.width(&rules.pack)),
            Family::Grid(rules) => Self::Grid(rules.width),
            Family::Folding(_) => Self::Tops,
            Family::Building(_) | Family::Storing(_) | Family::Clock(_) | Family::Discarding(_) => {
                Self::Columns
            }
        }
    }
}

/// What a player sees.
pub(super) fn draw(position: &Position) -> String {
    draw_showing(position, position.game().rules().thoughtful, *HAS_COLOUR)
}

/// The same, for text that may go anywhere.
pub(crate) fn draw_without_colour(position: &Position) -> String {
    draw_showing(position, position.game().rules().thoughtful, false)
}

/// Every card that is known, face down or not.
pub(super) fn draw_known(table: &PartlyKnown) -> String {
    draw_showing(table.position(), true, *HAS_COLOUR)
}

fn draw_showing(position: &Position, shows_down_cards: bool, has_colour: bool) -> String {
    let mut drawing = Drawing { text: String::new(), shows_down_cards, has_colour };
    let tableau = &position.piles().tableau;
    drawing.side_piles(position);
    match Figure::of(position.game()) {
        Figure::Columns => drawing.columns(tableau),
        Figure::Tops => drawing.tops(tableau),
        Figure::Rows(width) => drawing.rows(tableau, width),
        Figure::Grid(width) => drawing.grid(tableau, width),
        Figure::Peaks(peaks) => drawing.peaks(tableau, peaks),
    }
    drawing.text
}

fn has_waste(position: &Position) -> bool {
    !position.game().deal(DealNumber::FIRST).piles().waste.is_empty()
}

fn column_name(index: usize) -> Mark {
    Mark::faint(Place::Tableau(index as u8))
}

impl Drawing {
    fn card(&self, laid: Option<&Laid>) -> Mark {
        match laid {
            None => Mark::faint("--"),
            Some(laid) if !laid.seen && self.shows_down_cards => Mark::faint(Laid::UNKNOWN),
            Some(laid) if !laid.up && self.shows_down_cards => Mark::faint(laid),
            Some(laid) if !laid.up => Mark::faint("##"),
            Some(Laid { card, .. }) if self.has_colour => {
                let ink = if card.is_red() { AnsiColor::Red } else { AnsiColor::Black };
                Mark(
                    format!("{}{}", char::from(card.letters()[0]), card.suit().symbol()),
                    ink.on(AnsiColor::BrightWhite),
                )
            }
            Some(laid) => Mark::plain(laid),
        }
    }

    /// Writes one line, each mark at its distance from the margin.
    fn line(&mut self, marks: impl IntoIterator<Item = (usize, Mark)>) {
        let mut reached = 0;
        for (distance, Mark(text, style)) in marks {
            let (gap, style) =
                (distance.saturating_sub(reached), if self.has_colour { style } else { Style::new() });
            self.text += &format!("{:gap$}{style}{text}{style:#}", "");
            reached += gap + text.chars().count();
        }
        self.text.push('\n');
    }

    fn labelled(&mut self, label: &str, marks: &[Mark]) {
        for (index, marks) in marks.chunks(CELLS_A_LINE).enumerate() {
            let label = (index == 0).then(|| (0, Mark::plain(label)));
            self.line(label.into_iter().chain((LABEL..).step_by(CELL).zip(marks.iter().cloned())));
        }
    }

    fn side_piles(&mut self, position: &Position) {
        let Piles { foundations, cells, stock, waste, reserve, reserves, .. } = position.piles();
        for (label, piles) in [("Foundations", foundations), ("Cells", cells)] {
            self.labelled(label, &piles.iter().map(|pile| self.card(pile.last())).collect::<Vec<_>>());
        }
        for (index, pile) in (0..).zip(foundations).filter(|_| !tops_tell_all(position.game())) {
            let cards = Vec::from_iter(pile.iter().map(|laid| self.card(Some(laid))));
            self.labelled(&format!("  {}", Place::Foundation(index)), &cards);
        }
        self.labelled("Base", &Vec::from_iter(position.setup().base.map(Mark::plain)));
        self.labelled("Reserve", &reserve.iter().map(|laid| self.card(Some(laid))).collect::<Vec<_>>());
        for (number, pile) in (1..).zip(reserves) {
            let cards: Vec<Mark> = pile.iter().map(|laid| self.card(Some(laid))).collect();
            self.labelled(&format!("Reserve r{number}"), &cards);
        }
        if !stock.is_empty() || !waste.is_empty() {
            let redeals = match position.redeals_left() {
                Some(0) if position.redeals() == 0 => String::new(),
                None => String::new(),
                Some(left) => format!(", {} left", count(left as usize, "redeal")),
            };
            self.talon("Stock", stock, if self.shows_down_cards { stock.len() } else { 1 }, &redeals);
        }
        if let (true, Some(left @ 1..)) = (stock.is_empty() && waste.is_empty(), position.redeals_left()) {
            self.labelled("Redeals left", &[Mark::plain(left)]);
        }
        self.waste(position);
        if position.graces() > 0 {
            self.labelled("Graces", &[Mark::plain(format!("{} used", position.graces()))]);
        }
        self.labelled("Last", &Vec::from_iter(position.last().map(Mark::plain)));
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// From the bottom up, as a board lists it.
    fn waste(&mut self, position: &Position) {
        let Piles { stock, waste, .. } = position.piles();
        let mut marks: Vec<Mark> = waste.iter().map(|laid| self.card(Some(laid))).collect();
        if !waste.is_empty() {
            let order = if waste.len() > 1 { ", the last on top" } else { "" };
            marks.push(Mark::faint(format!("({}{order})", count(waste.len(), "card"))));
        } else if !stock.is_empty() && has_waste(position) {
            marks.push(self.card(None));
        }
        self.labelled("Waste", &marks);
    }

    /// The first `shown` cards from the top down, and how many there are.
    fn talon(&mut self, label: &str, pile: &[Laid], shown: usize, note: &str) {
        let mut marks = vec![self.card(pile.last())];
        let named = pile.iter().position(|laid| laid.seen).map_or(0, |deepest| pile.len() - deepest);
        marks.extend(pile.iter().rev().take(shown.min(named)).skip(1).map(|laid| self.card(Some(laid))));
        marks.push(Mark::faint(format!("({}{note})", count(pile.len(), "card"))));
        self.labelled(label, &marks);
    }

    fn columns(&mut self, tableau: &[Vec<Laid>]) {
        let width = tableau.len().div_ceil(tableau.len().div_ceil(CELLS_A_LINE + 4).max(1)).max(1);
        for (block, columns) in tableau.chunks(width).enumerate() {
            if block > 0 {
                self.text.push('\n');
            }
            self.line((0..columns.len()).map(|index| (index * CELL, column_name(block * width + index))));
            for depth in 0..columns.iter().map(Vec::len).max().unwrap_or(0).max(1) {
                let cards =
                    columns.iter().enumerate().filter(|(_, column)| depth == 0 || depth < column.len());
                let marks: Vec<_> =
                    cards.map(|(index, column)| (index * CELL, self.card(column.get(depth)))).collect();
                self.line(marks);
            }
        }
    }

    fn tops(&mut self, tableau: &[Vec<Laid>]) {
        let tops: Vec<Vec<Laid>> = tableau.iter().map(|pile| Vec::from_iter(pile.last().copied())).collect();
        self.columns(&tops);
    }

    fn grid(&mut self, places: &[Vec<Laid>], width: usize) {
        self.line((0..width).map(|index| (index * CELL, column_name(index))));
        for row in places.chunks(width) {
            let marks: Vec<Mark> = row.iter().map(|place| self.card(place.last())).collect();
            self.line((0..).step_by(CELL).zip(marks));
        }
    }

    /// Each row follows the name of its first place.
    fn rows(&mut self, places: &[Vec<Laid>], width: usize) {
        for (first, row) in (0..).step_by(width).zip(places.chunks(width)) {
            let marks: Vec<Mark> = row.iter().map(|place| self.card(place.last())).collect();
            self.line([(0, column_name(first))].into_iter().chain((CELL + 1..).step_by(CELL).zip(marks)));
        }
    }

    /// As [`Drawing::rows`], with each row set off by half a card.
    fn peaks(&mut self, places: &[Vec<Laid>], peaks: Peaks) {
        const HALF_CARD: usize = 3;
        for row in 0..peaks.rows {
            let in_row: Vec<usize> = (0..places.len()).filter(|&place| peaks.spot(place).0 == row).collect();
            let card = |&place: &usize| {
                (CELL + 1 + HALF_CARD * peaks.spot(place).1, self.card(places[place].last()))
            };
            let name = in_row.first().map(|&first| (0, column_name(first)));
            let marks: Vec<_> = name.into_iter().chain(in_row.iter().map(card)).collect();
            self.line(marks);
        }
    }
}
