//! Spider as the beam sees it: two stages to a deal, and what a position costs.
//!
//! In the first stage the columns are improved, and a space is worth much. In the second, *closing*, the
//! spaces are filled so that the stock may be dealt.

use super::board::{Board, Id, LINKS, Layout, Link, Step};
use super::manoeuvre::{Manoeuvre, fillings, improvements};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Moves, Puzzle, Rating, Terrain};

pub(super) struct Guide<'a>(pub(super) &'a Layout);

#[derive(Clone)]
pub(super) struct Play {
    board: Board,
    is_closing: bool,
    moves: u16,
}

impl From<Board> for Play {
    fn from(board: Board) -> Self {
        Self { board, is_closing: false, moves: 0 }
    }
}

/// What each thing costs, or is worth. From `benches/tune.py spider`.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) mixed: i32,
    pub(super) grounded: i32,
    pub(super) gap: i32,
    pub(super) inverted: i32,
    pub(super) hiding: i32,
    /// Each space.
    pub(super) space: i32,
    /// Having any space at all.
    pub(super) first_space: i32,
    /// Each rank that tops a column and so could take a card.
    pub(super) open_rank: i32,
    /// Each rank that could move off a break at once.
    pub(super) frees_card: i32,
    /// Each rank that could move off the table at once.
    pub(super) frees_column: i32,
    /// Each card that could join its own suit at once.
    pub(super) joins_suit: i32,
}

/// What a plain move costs. It is not tuned, since more would make lines shorter and the search longer.
const MOVE_COST: i32 = 4;

fn weights() -> Weights {
    tuned!(
        "spider",
        Weights {
            mixed: 39,
            grounded: 41,
            gap: 37,
            inverted: 57,
            hiding: 68,
            space: 38,
            first_space: 20,
            open_rank: 11,
            frees_card: 11,
            frees_column: 28,
            joins_suit: 12,
        }
    )
}

impl Weights {
    #[inline]
    pub(super) fn disorder(self, board: &Board) -> i32 {
        let costs: [i32; LINKS] = [0, self.mixed, self.grounded, self.gap, self.inverted, self.hiding];
        costs.iter().zip(board.tally).map(|(cost, count)| cost * i32::from(count)).sum()
    }

    /// The worth of the spaces and of the moves that are at hand with the cards known.
    #[inline]
    pub(super) fn freedom(self, layout: &Layout, board: &Board, is_known: impl Fn(Id) -> bool) -> i32 {
        // Sets of faces: the tops, and the parents that runs would like.
        let (mut tops, mut off_break, mut off_table, mut own_suit) = (0u64, 0u64, 0u64, 0u64);
        for run in board.runs(layout).filter(|run| is_known(run.card)) {
            let (link, parent) = (board.link(layout, run), 2 << layout.face(run.card));
            tops |= 1 << layout.face(board.tops[usize::from(run.column)]);
            off_break |= if link.is_break() { parent } else { 0 };
            off_table |= if link == Link::Grounded { parent } else { 0 };
            own_suit |= parent;
        }
        let ranks = |faces: u64| (faces | faces >> 16 | faces >> 32 | faces >> 48) as u16;
        let at_hand = |parents: u64| (ranks(parents) & ranks(tops)).count_ones() as i32;
        let spaces = board.spaces(layout) as i32;
        self.space * spaces
            + self.first_space * spaces.min(1)
            + self.open_rank * (ranks(tops) >> 2).count_ones() as i32
            + self.frees_card * at_hand(off_break)
            + self.frees_column * at_hand(off_table)
            + self.joins_suit * (own_suit & tops).count_ones() as i32
    }
}

impl Puzzle for Guide<'_> {
    type State = Play;
    type Move = Manoeuvre;

    fn is_won(&self, play: &Play) -> bool {
        play.board.suits_left == 0
    }

    fn moves(&self, play: &Play, moves: &mut Moves<Manoeuvre>) {
        if play.is_closing {
            fillings(self.0, &play.board, moves)
        } else {
            improvements(self.0, &play.board, moves)
        }
    }

    #[inline]
    fn play(&self, play: &mut Play, step: Manoeuvre) {
        step.play(self.0, &mut play.board);
        play.moves = play.moves.saturating_add(step.length());
        play.is_closing = match step {
            Manoeuvre::Close => true,
            Manoeuvre::Step(Step::Deal) => false,
            _ => play.is_closing,
        };
    }
}

impl Terrain for Guide<'_> {
    fn patience(&self, play: &Play) -> usize {
        match (play.is_closing, play.board.has_stock(self.0)) {
            (true, _) => usize::MAX,
            (false, true) => 3,
            (false, false) => 12,
        }
    }

    fn exit(&self, play: &Play) -> Option<Manoeuvre> {
        if play.is_closing || self.0.deals_on_empty {
            play.board.may_deal(self.0).then_some(Manoeuvre::Step(Step::Deal))
        } else {
            play.board.has_stock(self.0).then_some(Manoeuvre::Close)
        }
    }

    #[inline]
    fn rate(&self, Play { board, is_closing, moves }: &Play) -> Option<Rating> {
        if board.is_stranded(self.0) {
            return None;
        }
        let weights = weights();
        // A space that has to be filled is no asset, and will cost a link to the table.
        let freedom = if *is_closing {
            -weights.grounded * board.spaces(self.0) as i32
        } else {
            weights.freedom(self.0, board, |_| true)
        };
        let cost = weights.disorder(board) - freedom + MOVE_COST * i32::from(*moves);
        Some(Rating { cost, identity: board.links_hash, kind: board.breaks_hash })
    }
}
