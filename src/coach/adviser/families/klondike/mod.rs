//! Klondike itself, with any number of passes, on boards of a few masks.

mod board;
mod features;
mod notation;

use self::board::{Board, Setting, Step};
use self::features::{endless, limited};
use self::notation::{board_of, moves_of};
use super::{Prepared, Ready, by_network, weights};
use crate::cards::Card;
use crate::cards::sets::{card_of, id_of, members};
use crate::coach::adviser::planner::{
    Blindfold, Composed, Described, GatedNetwork, Manner, Network, Packed, Reach,
};
use crate::rules::{Move, Position};
use crate::solver::{Moves, Puzzle};

pub(super) const ENDLESS: Manner = Manner {
    quick: Reach::Purposeful { usual: 200, widest: 4000, deepest: 2000 },
    thorough: Reach::Purposeful { usual: 3000, widest: 30_000, deepest: 4000 },
    progress_worth: 0.0,
    candidates: 8,
    margin: 0.2,
    per_rival: 0.01,
    as_good_as_won: 0.995,
    is_raced: true,
    trials: 78,
    turns_ahead: 3,
    edge: 0.01,
    ..Manner::AT_A_GLANCE
};

/// With every card of the talon in reach the ways are short, and looking ahead gains less.
const ENDLESS_SINGLY: Manner =
    Manner { quick: Reach::Purposeful { usual: 100, widest: 4000, deepest: 2000 }, edge: 0.002, ..ENDLESS };

pub(super) const LIMITED: Manner = Manner {
    quick: Reach::Guided { least: 4, widest: 150 },
    thorough: Reach::Guided { least: 200, widest: 10_000 },
    progress_worth: 0.01,
    candidates: 4,
    margin: 0.04,
    trials: 60,
    turns_ahead: 8,
    edge: 0.02,
    ..Manner::AT_A_GLANCE
};

/// What a step costs in log odds with an endless stock, since one that could wait is better decided later.
const EFFORT: f32 = 0.015;

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let packed = pack(position)?;
    let draws_singly = packed.game.draw == 1;
    let Some(redeals) = position.redeals_left() else {
        let (network, manner) = match draws_singly {
            true => (weights!(GatedNetwork, "klondike-singly"), ENDLESS_SINGLY),
            false => (weights!(GatedNetwork, "klondike"), ENDLESS),
        };
        return Some(Box::new(Prepared {
            packed,
            manner,
            evaluator: network.evaluator(),
            knows_the_odds: true,
        }));
    };
    let network = match draws_singly {
        true => weights!(Network, "klondike-passes-singly"),
        false => weights!(Network, "klondike-passes"),
    };
    let was_taught = if redeals == 0 { draws_singly || packed.start.blind == 0 } else { redeals < 3 };
    Some(by_network(packed, LIMITED, network, was_taught))
}

pub(super) fn pack(position: &Position) -> Option<Packed<Setting>> {
    let (game, start) = board_of(position)?;
    Some(Packed { game, start, unseen: members(start.unseen).map(card_of).collect() })
}

impl Puzzle for Setting {
    type State = Board;
    type Move = Step;

    /// Face-up runs always play out, and so does a talon whose every card can be reached.
    fn is_won(&self, board: &Board) -> bool {
        board.unseen == 0 && (board.talon == 0 || self.is_endless && self.draw == 1)
    }

    fn moves(&self, board: &Board, moves: &mut Moves<Step>) {
        board.steps(self, &mut |step| moves.push(step));
    }

    fn play(&self, board: &mut Board, step: Step) {
        board.play(self, step);
    }
}

impl Blindfold for Setting {
    fn is_turning(&self, board: &Board) -> bool {
        board.is_drawing() || board.turning().is_some()
    }

    fn show(&self, board: &mut Board, card: Card) {
        match board.turning() {
            Some(column) => *board = board.showing(column, id_of(card)),
            None => board.show_in_the_talon(id_of(card)),
        }
    }

    fn has_more_to_turn(&self, board: &Board) -> bool {
        board.unseen != 0
    }

    fn key(&self, board: &Board) -> u64 {
        board.hash(self)
    }

    fn progress(&self, board: &Board) -> f32 {
        match (self.is_endless, self.is_won(board)) {
            (true, _) => 0.0,
            (_, true) => 2.6,
            (_, false) => board.home.count_ones() as f32 / 20.0,
        }
    }

    fn haste(&self, step: Step) -> u128 {
        match step {
            Step::Send { card, goes_home, .. } => 1 << (card + 64 * u8::from(goes_home)),
            Step::Draw => 0,
        }
    }

    fn spell(&self, position: &Position, start: Board, route: &[Step]) -> Option<Vec<Move>> {
        moves_of(position, self, start, route)
    }
}

impl Described for Setting {
    #[inline(always)]
    fn describe(&self, board: &Board, note: &mut impl FnMut(usize)) {
        limited::describe(self, board, note);
    }
}

/// A board is so small that it is described whole.
impl Composed for Setting {
    type Outline = ();

    #[cfg(test)]
    const ROWS: usize = endless::ROWS;
    #[cfg(test)]
    const STAGES: usize = endless::STAGES;

    #[inline]
    fn describe_whole(&self, board: &Board, _: &[()], note: &mut impl FnMut(usize)) -> f32 {
        endless::describe(self, board, note);
        -EFFORT * f32::from(board.effort)
    }

    fn gates(&self, board: &Board) -> [usize; 3] {
        endless::gates(board)
    }
}
