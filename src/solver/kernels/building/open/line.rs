//! From the kernel's steps to the engine's moves.

use super::board::{Spot, Step};
use super::packing::Ranks;
use super::variant::{Carry, Store, Variant};
use crate::cards::sets::{Cards, each, each_downwards, highest, suit};
use crate::rules::{Move, Place, Position};

pub(super) struct Line {
    variant: Variant,
    ranks: Ranks,
    /// The card in each cell, or no card.
    cells: Vec<Cards>,
    moves: Vec<Move>,
}

impl Line {
    pub(super) fn new(start: &Position, variant: Variant, ranks: Ranks) -> Self {
        let cells =
            start.piles().cells.iter().map(|cell| cell.first().map_or(0, |laid| ranks.pack(laid.card)));
        Self { variant, ranks, cells: cells.collect(), moves: Vec::with_capacity(128) }
    }

    pub(super) fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    pub(super) fn add(&mut self, Step { cards, count: _, from, to }: Step) {
        match (from, to) {
            (Spot::Column(_), Spot::Column(_)) => self.add_run(cards, from, to),
            (_, Spot::Column(_)) => each_downwards(cards).for_each(|card| self.shift(card, from, to)),
            (_, Spot::Loose | Spot::Home) => each(cards).for_each(|card| self.shift(card, from, to)),
        }
    }

    fn add_run(&mut self, run: Cards, from: Spot, to: Spot) {
        let foot = highest(run);
        let through_cells = if self.variant.carry == Carry::OneCard { run ^ foot } else { 0 };
        each(through_cells).for_each(|card| self.shift(card, from, Spot::Loose));
        self.shift(foot, from, to);
        each_downwards(through_cells).for_each(|card| self.shift(card, Spot::Loose, to));
    }

    fn shift(&mut self, card: Cards, mut from: Spot, to: Spot) {
        // The search empties the cells whenever it can, which is pointless if the card moves straight on.
        if let Some(&Move::Shift { card: last, from: Place::Cell(cell), to: Place::Tableau(_), .. }) =
            self.moves.last()
            && last == self.ranks.unpack(card)
        {
            self.moves.pop();
            self.cells[usize::from(cell)] = card;
            from = Spot::Loose;
        }
        if from == to {
            return;
        }
        let (from, to) = (self.place(from, card, [card, 0]), self.place(to, card, [0, card]));
        self.moves.push(Move::shift(self.ranks.unpack(card), from, to));
    }

    /// Where a spot is for this card. A cell is the first that holds `before`, and then holds `after`.
    fn place(&mut self, spot: Spot, card: Cards, [before, after]: [Cards; 2]) -> Place {
        match spot {
            Spot::Column(index) => Place::Tableau(index),
            Spot::Home => Place::Foundation(suit(card) as u8),
            Spot::Loose if self.variant.store == Store::Reserve => Place::Reserve,
            Spot::Loose => {
                let index = self.cells.iter().position(|&held| held == before);
                let index = index.expect("the board counts the same cells");
                self.cells[index] = after;
                Place::Cell(index as u8)
            }
        }
    }
}
