//! Building games that hide cards only in their columns, once an endless stock has been looked through: Double Klondike.

use super::{Ready, by_rules_of_thumb};
use crate::cards::Card;
use crate::coach::adviser::planner::{Blindfold, Manner, Packed, Reach};
use crate::rules::{Move, Position};
use crate::solver::{BlankBoard, BlankStep, Blanks};

const MANNER: Manner = Manner {
    quick: Reach::PastTheTurn { usual: 600, widest: 4000 },
    thorough: Reach::PastTheTurn { usual: 1500, widest: 15_000 },
    progress_worth: 1.0,
    candidates: 1,
    margin: 0.0,
    trials: 0,
    turns_ahead: 0,
    edge: 0.02,
    work_for_a_chance: 1_200_000,
};

/// What each thing costs, in moves. A covered card costs one more for each in its column.
const COVERED: i32 = 20;
const FILLED_COLUMN: i32 = 20;
const NO_SPACE: i32 = 15;
const STORED: i32 = 15;
/// A card that is not built on the one under it, and its being the higher of the two.
const UNBUILT: i32 = 10;
const INVERTED: i32 = 4;
/// A card in the talon is a gain: it can still go wherever it turns out to be needed.
const IN_TALON: i32 = -4;

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let (game, start, unseen) = Blanks::pack(position)?;
    Some(by_rules_of_thumb(Packed { game, start, unseen }, MANNER, cost))
}

fn cost(game: &Blanks<'_>, state: &BlankBoard) -> i32 {
    let (mut cost, mut has_a_space) = (IN_TALON * game.in_talon(state) as i32, false);
    for pile in game.piles(state) {
        if !pile.is_a_column() {
            cost += STORED * pile.up.len() as i32;
            continue;
        }
        cost += (COVERED + pile.covered as i32) * pile.covered as i32;
        let takes_any = pile.fillers().count_ones() > 4;
        match (pile.down, pile.up) {
            (0, []) => has_a_space = true,
            // The lower its first card, the less a column can hold.
            (0, [first, ..]) if takes_any => cost += FILLED_COLUMN + i32::from(12 - first % 13),
            (0, [first, ..]) if pile.fillers() >> first & 1 == 1 => {}
            _ => cost += FILLED_COLUMN,
        }
        for pair in pile.up.windows(2).filter(|pair| pile.children(pair[0]) >> pair[1] & 1 == 0) {
            cost += UNBUILT + INVERTED * i32::from(pair[1] % 13 > pair[0] % 13);
        }
    }
    cost + NO_SPACE * i32::from(!has_a_space)
}

impl Blindfold for Blanks<'_> {
    fn is_turning(&self, state: &BlankBoard) -> bool {
        state.turned() > 0
    }

    fn show(&self, state: &mut BlankBoard, card: Card) {
        Blanks::show(self, state, card);
    }

    fn has_more_to_turn(&self, state: &BlankBoard) -> bool {
        state.covered() > 0
    }

    fn key(&self, state: &BlankBoard) -> u64 {
        Blanks::key(self, state)
    }

    fn progress(&self, state: &BlankBoard) -> f32 {
        self.founded(state) as f32 / 50.0
    }

    fn spell(&self, position: &Position, _: BlankBoard, route: &[BlankStep]) -> Option<Vec<Move>> {
        Some(Blanks::spell(self, position, route))
    }
}
