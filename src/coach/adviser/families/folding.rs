//! The folding family, where a pile that can move must do so before the next card is dealt.

use super::unseen::{hides_only_its_stock, unseen_cards};
use super::{Ready, by_network, weights};
use crate::cards::sets::members;
use crate::cards::{Card, Pack};
use crate::coach::adviser::planner::{Blindfold, Described, Kinds, Manner, Network, Packed, Reach};
use crate::rules::folding::{Compulsion, Direction, Ending, Folding};
use crate::rules::{Family, Move, Place, Position};
use crate::solver::{Bits, Moves, Puzzle, Row, code_of, hash_words};

pub(super) const MANNER: Manner = Manner {
    quick: Reach::Short { usual: 30, widest: 30, deepest: 60 },
    thorough: Reach::Short { usual: 1000, widest: 1000, deepest: 1000 },
    progress_worth: 1.0,
    candidates: 4,
    margin: 0.3,
    trials: 48,
    turns_ahead: 6,
    edge: 0.0,
    ..Manner::AT_A_GLANCE
};

/// The codes of all the Clubs, and of all the cards of no rank.
const SUIT: u64 = 0xffff;
const RANK: u64 = 0x0001_0001_0001_0001;

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    // Wins are too rare for the network to know their odds.
    Some(by_network(pack(position)?, MANNER, weights!(Network, "folding"), false))
}

pub(super) fn pack(position: &Position) -> Option<Packed<Fold>> {
    let (rules, piles) = (position.game().rules(), position.piles());
    let Pack { decks: 1, suits: 4, ranks: 13, cards: None } = rules.pack else { return None };
    let Family::Folding(Folding {
        moves: Compulsion::Forced,
        ending: Ending::PlayOn,
        direction: Direction::Left,
        ref jumps,
        goal,
        deal: _,
        result: _,
    }) = rules.family
    else {
        return None;
    };
    let unseen = hides_only_its_stock(position).then(|| unseen_cards(position))?;
    let start = State {
        row: Row::of(piles.tableau.iter().filter_map(|pile| Some(pile.last()?.card))),
        to_come: piles.stock.iter().map(|laid| 1 << code_of(laid.card)).sum(),
        piles: piles.tableau.len() as u8,
        is_dealing: false,
    };
    let stock = piles.stock.iter().map(|laid| laid.seen.then_some(laid.card)).collect();
    (jumps[..] == JUMPS.map(usize::from)).then_some(Packed { game: Fold { stock, goal }, start, unseen })
}

/// Those that the network was taught.
const JUMPS: [u8; 2] = [1, 3];

pub(super) struct Fold {
    /// From the bottom up, the cards that were seen before an undo.
    stock: Vec<Option<Card>>,
    goal: usize,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    row: Row<1>,
    /// A bit at the code of each card in the stock.
    to_come: u64,
    piles: u8,
    is_dealing: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Fold { from: u8, to: u8 },
    Deal,
}

impl State {
    /// The places whose card matches the one so far to its left.
    fn matches(&self, distance: u8) -> u64 {
        self.row.matches(distance as i8, Bits::below(self.piles.into())).0[0]
    }
}

impl Puzzle for Fold {
    type State = State;
    type Move = Step;

    fn is_won(&self, state: &State) -> bool {
        state.to_come == 0 && usize::from(state.piles) <= self.goal
    }

    fn moves(&self, state: &State, moves: &mut Moves<Step>) {
        for jump in JUMPS {
            moves.extend(members(state.matches(jump)).map(|from| Step::Fold { from, to: from - jump }));
        }
        moves.extend((moves.is_empty() && state.to_come != 0).then_some(Step::Deal));
    }

    fn play(&self, state: &mut State, step: Step) {
        match step {
            Step::Fold { from, to } => {
                (state.row, state.piles) = (state.row.folded(from.into(), to.into()), state.piles - 1);
            }
            Step::Deal => match self.stock[state.to_come.count_ones() as usize - 1] {
                Some(card) => self.show(state, card),
                None => state.is_dealing = true,
            },
        }
    }
}

impl Blindfold for Fold {
    fn is_turning(&self, state: &State) -> bool {
        state.is_dealing
    }

    fn show(&self, state: &mut State, card: Card) {
        for (bit, plane) in state.row.0.iter_mut().enumerate() {
            plane.0[0] |= (code_of(card) as u64 >> bit & 1) << state.piles;
        }
        (state.to_come, state.piles, state.is_dealing) =
            (state.to_come ^ 1 << code_of(card), state.piles + 1, false);
    }

    fn has_more_to_turn(&self, state: &State) -> bool {
        state.to_come != 0
    }

    fn key(&self, state: &State) -> u64 {
        hash_words(&state.row.0.map(|plane| plane.0[0]))
    }

    fn progress(&self, state: &State) -> f32 {
        2.0 - (u32::from(state.piles) + state.to_come.count_ones()) as f32 / 5.0
    }

    fn spell(&self, position: &Position, _: State, route: &[Step]) -> Option<Vec<Move>> {
        let mut position = position.clone();
        let plain = |step: &Step| {
            let plain = match *step {
                Step::Fold { from, to } => {
                    let from = Place::Tableau(from);
                    Move::shift(position.piles().top(from)?, from, Place::Tableau(to))
                }
                Step::Deal => Move::Draw,
            };
            position.play(plain).ok().map(|()| plain)
        };
        route.iter().map(plain).collect()
    }
}

/// How far apart piles may be that come within a jump when the row closes up.
const NEAR: [u8; 5] = [2, 4, 5, 6, 7];

/// The ranges of the parts of each kind of feature, in the order that `describe` uses them.
const KINDS: Kinds<7> =
    Kinds::new([[52, 1, 1], [32, 1, 1], [13, 12, 1], [10, 32, 1], [8, 8, 4], [6, 6, 8], [4, 8, 8]]);

impl Described for Fold {
    #[inline(always)]
    fn describe(&self, state: &State, note: &mut impl FnMut(usize)) {
        let mut note = |kind: usize, parts: [usize; 3]| note(KINDS.number(kind, parts));
        let (piles, stock) = (usize::from(state.piles), state.to_come.count_ones() as usize);
        note(0, [stock, 0, 0]);
        note(1, [piles, 0, 0]);
        note(2, [stock / 4, piles / 2, 0]);
        let near = NEAR.map(|distance| state.matches(distance));
        // Of the piles to the right of the one in hand: their cards, and what the nearest three are matched by.
        let (mut rightwards, mut matched_by) = (0_u64, [0; 3]);
        for (place, from_the_end) in (0..piles).rev().zip(0..) {
            let code = state.row.code_at(place);
            let matching = SUIT << (code & !15) | RANK << (code & 15);
            let share = |cards: u64| 12 * (cards & state.to_come).count_ones() as usize / stock.max(1);
            let leftwards = near.iter().rfold(0, |bits, places| bits << 1 | (places >> place & 1) as usize);
            note(3, [from_the_end, leftwards, 0]);
            note(4, [from_the_end, share(matching), stock / 6]);
            note(5, [(rightwards & matching).count_ones() as usize, from_the_end / 2, share(matching)]);
            if (2..6).contains(&from_the_end) {
                note(6, [from_the_end - 2, share(matching & matched_by[1]), leftwards & 7]);
            }
            (rightwards, matched_by) = (rightwards | 1 << code, [matching, matched_by[0], matched_by[1]]);
        }
    }
}
