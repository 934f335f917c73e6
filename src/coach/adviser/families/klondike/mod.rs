//! Klondike itself, with any number of passes, on boards of a few masks.

mod board;
mod features;
mod notation;
mod run_through;

use self::board::{Board, Setting, Step};
use self::notation::{board_of, moves_of};
use super::{Ready, by_network, weights};
use crate::cards::Card;
use crate::cards::sets::{card_of, id_of, members};
use crate::coach::adviser::planner::{Blindfold, Described, Manner, Network, Packed, Reach};
use crate::rules::{Move, Position};
use crate::solver::{Moves, Puzzle};

pub(super) const ENDLESS: Manner = Manner {
    quick: Reach::Short { usual: 40, widest: 150, deepest: 200 },
    thorough: Reach::Short { usual: 1500, widest: 10_000, deepest: 4000 },
    progress_worth: 0.0,
    candidates: 12,
    margin: 0.3,
    per_move: 0.004,
    per_rival: 0.01,
    trials: 1,
    turns_ahead: 3,
    edge: 0.01,
    work_for_a_chance: 300_000,
};

pub(super) const LIMITED: Manner = Manner {
    quick: Reach::Guided { least: 4, widest: 150 },
    thorough: Reach::Guided { least: 200, widest: 10_000 },
    progress_worth: 0.01,
    candidates: 4,
    margin: 0.04,
    per_move: 0.0,
    per_rival: 0.0,
    trials: 60,
    turns_ahead: 8,
    edge: 0.02,
    ..ENDLESS
};

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let packed = pack(position)?;
    let (manner, network) = manner_and_network(&packed.game);
    let was_taught = match position.redeals_left() {
        Some(0) => packed.game.draw == 1 || packed.start.blind == 0,
        redeals => redeals.is_none_or(|redeals| redeals < 3),
    };
    Some(by_network(packed, manner, network, was_taught))
}

pub(super) fn manner_and_network(setting: &Setting) -> (Manner, &'static Network) {
    match setting {
        Setting { is_endless: true, .. } => (ENDLESS, weights!("klondike")),
        Setting { draw: 1, .. } => (LIMITED, weights!("klondike-passes-singly")),
        _ => (LIMITED, weights!("klondike-passes")),
    }
}

pub(super) fn pack(position: &Position) -> Option<Packed<Setting>> {
    let (game, start) = board_of(position)?;
    Some(Packed { game, start, unseen: members(start.unseen).map(card_of).collect() })
}

impl Puzzle for Setting {
    type State = Board;
    type Move = Step;

    /// Face-up runs always play out.
    fn is_won(&self, board: &Board) -> bool {
        board.unseen == 0 && board.talon == 0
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
        features::describe(self, board, note);
    }
}
