//! The tables of the families other than building.

use super::foundations::short_name;
use super::ranking::{self, Lift};
use super::usual::{self, Fact, Grip, Look, Outlines, rank_letter};
use crate::cards::ACE;
use crate::rules::chaining::Chaining;
use crate::rules::clock::Clock;
use crate::rules::discarding::{Discarding, Spaces};
use crate::rules::folding::{Dealing, Folding};
use crate::rules::gaps::Gaps;
use crate::rules::grid::Grid;
use crate::rules::pairing::{CloseUp, Form, Pairing};
use crate::rules::storing::{Storing, builds_down};
use crate::rules::{Move, Peaks, Place, Position};

fn in_peaks(peaks: Peaks, index: u8) -> String {
    let (row, _) = peaks.spot(index.into());
    let along = (0..=index).filter(|&other| peaks.spot(other.into()).0 == row).count();
    format!("row {}, place {along}", row + 1)
}

fn in_rows(position: &Position, place: Place, width: usize) -> String {
    let Place::Tableau(index) = place else { return usual::name(position, place) };
    format!("row {}, column {}", usize::from(index) / width + 1, usize::from(index) % width + 1)
}

fn among_piles(position: &Position, place: Place) -> String {
    let Place::Tableau(index) = place else { return usual::name(position, place) };
    format!("pile {}", usize::from(index) + 1)
}

/// For foundations that belong to no suit.
fn suitless_mark(position: &Position, place: Place) -> String {
    if matches!(place, Place::Foundation(_)) { String::new() } else { usual::mark(position, place) }
}

impl Look for Chaining {
    fn outlines(&self) -> Outlines {
        Outlines { stock: self.holes == 1, waste: self.holes == 1, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        match (place, self.peaks()) {
            (Place::Tableau(index), Some(peaks)) => in_peaks(peaks, index),
            (Place::Foundation(index), _) => format!("foundation {}", usize::from(index) + 1),
            _ => usual::name(position, place),
        }
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        suitless_mark(position, place)
    }

    fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        let Place::Tableau(index) = place else { return false };
        usual::is_free(position, place, depth)
            && self.peaks().is_none_or(|peaks| peaks.is_uncovered(&position.piles().tableau, index.into()))
    }

    fn target(&self, position: &Position, to: Place) -> String {
        match position.piles().top(to) {
            _ if to == Place::Waste => self.name(position, to),
            Some(top) => top.name(),
            None => "foundation".into(),
        }
    }

    fn is_final(&self, to: Place) -> bool {
        matches!(to, Place::Foundation(_))
    }
}

impl Look for Pairing {
    fn outlines(&self) -> Outlines {
        Outlines {
            stock: self.has_stock(),
            waste: self.has_waste(),
            reserve: self.reserves == 1,
            next_row: 0,
        }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        match (place, self.peaks()) {
            _ if self.shape == Form::Grid => in_rows(position, place, self.width),
            (Place::Tableau(index), Some(peaks)) => in_peaks(peaks, index),
            _ => usual::name(position, place),
        }
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        let deals_to_table = place == Place::Stock && !self.has_waste() && position.check(Move::Draw).is_ok();
        if deals_to_table { "redeal".into() } else { usual::mark(position, place) }
    }

    fn badge(&self, position: &Position, place: Place) -> Option<String> {
        usual::badge(position, place).filter(|_| place != Place::Reserve)
    }

    fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        let is_covered = |index: u8| !self.is_uncovered(&position.piles().tableau, index.into());
        usual::is_free(position, place, depth) && !matches!(place, Place::Tableau(index) if is_covered(index))
    }

    fn closes_up(&self) -> bool {
        self.close_up != CloseUp::Never
    }
}

impl Look for Folding {
    fn outlines(&self) -> Outlines {
        Outlines { stock: self.deal == Dealing::One, next_row: 1, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        among_piles(position, place)
    }

    fn fact(&self, position: &Position) -> Option<Fact> {
        let name = if position.piles().stock.is_empty() { "Piles" } else { "Piles + stock" };
        Some(Fact { is_score: true, ..Fact::new(name, position.score()) })
    }

    fn grip(&self, place: Place) -> Grip {
        if matches!(place, Place::Tableau(_)) { Grip::Whole } else { Grip::Above }
    }

    fn is_final(&self, _: Place) -> bool {
        true
    }
}

impl Look for Storing {
    fn outlines(&self) -> Outlines {
        Outlines { stock: true, waste: true, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        let descends = matches!(place, Place::Foundation(index) if builds_down(index.into()));
        format!("{}{}", if descends { "descending " } else { "" }, among_piles(position, place))
    }

    fn badge(&self, position: &Position, place: Place) -> Option<String> {
        let Place::Foundation(index) = place else { return usual::badge(position, place) };
        Some(if builds_down(index.into()) { "↓" } else { "↑" }.into())
    }

    fn merit(&self, position: &Position, lift: Lift) -> i32 {
        ranking::onto_store(position, lift)
    }

    fn is_final(&self, to: Place) -> bool {
        matches!(to, Place::Tableau(_))
    }
}

impl Look for Grid {
    fn outlines(&self) -> Outlines {
        Outlines { stock: true, next_row: self.width, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        in_rows(position, place, self.width)
    }

    fn fact(&self, position: &Position) -> Option<Fact> {
        (self.grace > 0).then(|| Fact::new("Graces", self.grace - position.graces()))
    }

    fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        let Place::Tableau(index) = place else { return usual::is_free(position, place, depth) };
        Grid::is_free(self, &position.piles().tableau, index.into())
    }

    fn has_a_price(&self, position: &Position, played: Move) -> bool {
        position.after(played).is_ok_and(|after| after.graces() > position.graces())
    }
}

impl Look for Clock {
    fn outlines(&self) -> Outlines {
        Outlines::default()
    }

    fn name(&self, position: &Position, place: Place) -> String {
        let Place::Tableau(index) = place else { return usual::name(position, place) };
        let hour = usize::from(index) + 1;
        if hour == position.piles().tableau.len() { "centre".into() } else { format!("{hour} o'clock") }
    }

    fn badge(&self, _: &Position, place: Place) -> Option<String> {
        if let Place::Tableau(index) = place { Some(short_name(index + 1).into()) } else { None }
    }

    fn is_free(&self, _: &Position, _: Place, _: usize) -> bool {
        false
    }

    fn target(&self, position: &Position, to: Place) -> String {
        self.name(position, to)
    }

    fn puts_cards_under(&self) -> bool {
        true
    }
}

impl Look for Gaps {
    /// With nothing in it, the stock is where the player asks for a redeal.
    fn outlines(&self) -> Outlines {
        Outlines { stock: self.redeals > 0, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        in_rows(position, place, self.width(&position.game().rules().pack))
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        let (Place::Tableau(index), []) = (place, position.pile(place)) else {
            return usual::mark(position, place);
        };
        let pack = &position.game().rules().pack;
        match index.checked_sub(1).and_then(|left| position.piles().top(Place::Tableau(left))) {
            _ if usize::from(index).is_multiple_of(self.width(pack)) => rank_letter(self.base()),
            Some(left) if left.rank() < pack.ranks => String::new(),
            _ => "spent".into(),
        }
    }

    fn spaces_fetch(&self) -> bool {
        true
    }
}

impl Look for Discarding {
    fn outlines(&self) -> Outlines {
        Outlines { stock: true, ..Outlines::default() }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        if matches!(place, Place::Foundation(_)) { "discards".into() } else { usual::name(position, place) }
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        let takes_aces = matches!(place, Place::Tableau(_)) && self.spaces == Spaces::Aces;
        if takes_aces { rank_letter(ACE) } else { suitless_mark(position, place) }
    }

    fn badge(&self, position: &Position, place: Place) -> Option<String> {
        usual::count(position, place).filter(|_| !matches!(place, Place::Tableau(_)))
    }

    /// A card only ever goes to the discards or into a space.
    fn target(&self, position: &Position, to: Place) -> String {
        self.name(position, to)
    }
}
