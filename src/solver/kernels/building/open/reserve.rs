//! The moves of a game with an open reserve.
//!
//! A card in the reserve can do whatever it could do elsewhere, and is in nobody's way. So, unless it is safe
//! at home, it leaves only at the moment that another card needs it: as part of a bridge between that card
//! and a higher one, or to go home before it. It never fills a space, because the card that it would hold can
//! have the space itself; that needs spaces that take any card.

use super::board::{Board, Field, Move, Spot, Step};
use crate::cards::sets::{ACES, Cards, RANK, each, forerunners, rank, ranks_below};
use crate::solver::search::{Moves, Tier};

/// Whether the bridges that a reserve offers are few enough to list. Sixteen cards give at most 324.
pub(super) fn has_few_bridges(reserve: Cards) -> bool {
    let choices = |rank: u32| (reserve >> (rank * RANK) & ACES).count_ones().max(1);
    (0..13).map(choices).product::<u32>() <= 512
}

/// Adds one tier of moves. The unlikely ones are those that worry back.
pub(super) fn moves(field: &Field, board: &Board, tier: Tier, moves: &mut Moves<Move>) {
    let space = field.columns(board).iter().position(|column| column.is_space());
    let mut list = List { field, board, moves, space, fits: fitting(field, board) };
    match tier {
        Tier::Likely => list.move_tops(),
        Tier::Unlikely => {
            for card in field.worth_worrying_back(board) {
                list.build(card, Spot::Home);
                list.fill_space(card, Spot::Home);
            }
        }
    }
}

/// The cards that can be built on a top, with or without a bridge.
fn fitting(field: &Field, board: &Board) -> Cards {
    let mut fits = 0;
    let mut holders = board.tops;
    while holders != 0 {
        let children = field.variant.children(holders);
        holders = children & board.loose & !fits;
        fits |= children;
    }
    fits
}

struct List<'a> {
    field: &'a Field,
    board: &'a Board,
    moves: &'a mut Moves<Move>,
    /// Any one space will do, since columns differ in nothing but their cards.
    space: Option<usize>,
    fits: Cards,
}

impl List<'_> {
    fn move_tops(&mut self) {
        let Self { field, board, .. } = *self;
        for (index, column) in
            field.columns(board).iter().enumerate().filter(|(_, column)| !column.is_space())
        {
            let (card, from) = (column.top(), Spot::column(index));
            self.build(card, from);
            if column.covers_cards() || column.length() > 1 {
                self.fill_space(card, from);
            }
            if forerunners(card) & !(board.home | board.loose) == 0 {
                let step = Step::single(card, from, Spot::Home);
                self.moves.push(Move::prepared(Step::forerunners_home(card, board), step));
            }
        }
    }

    fn fill_space(&mut self, card: Cards, from: Spot) {
        self.moves.extend(self.space.map(|space| Move::plain(Step::single(card, from, Spot::column(space)))));
    }

    fn build(&mut self, card: Cards, from: Spot) {
        if self.fits & card == 0 {
            return;
        }
        for top in each(self.board.tops & !ranks_below(rank(card) + 1)) {
            let to = Spot::column(self.board.column_of(top));
            self.bridge(
                top,
                Step { cards: 0, count: 0, from: Spot::Loose, to },
                Step::single(card, from, to),
            );
        }
    }

    /// Adds every way to continue a bridge, which so far ends in `end`, until it holds the card of `step`.
    fn bridge(&mut self, end: Cards, bridge: Step, step: Step) {
        let children = self.field.variant.children(end);
        if children & step.cards != 0 {
            self.moves.push(Move::prepared(bridge, step));
        } else if rank(end) > rank(step.cards) + 1 {
            for card in each(children & self.board.loose) {
                self.bridge(
                    card,
                    Step { cards: bridge.cards | card, count: bridge.count + 1, ..bridge },
                    step,
                );
            }
        }
    }
}
