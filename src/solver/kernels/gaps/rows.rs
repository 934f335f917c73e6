//! A gaps game's packed position and its moves.

use std::cell::RefCell;

use crate::cards::{Card, Shuffler, Suit};
use crate::rules::gaps::Gaps;
use crate::rules::{MOST_PILES, Move, Place, Position};
use crate::solver::search::{Budget, ByteTable, Halt, mix};

/// A card's code is its rank under its suit, so the one that follows it has the next code.
const SUIT_SHIFT: u8 = 4;
const RANK_MASK: u8 = (1 << SUIT_SHIFT) - 1;
const GAP: u8 = 0;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Shift { from: u8, to: u8 },
    Redeal,
}

#[derive(Clone, Copy)]
pub(crate) struct State<const P: usize> {
    codes: [u8; P],
    pub redeals_left: u8,
    /// Its place among [`Rows::shufflers`].
    shuffler: u16,
}

/// How tidy a position is.
#[derive(Default)]
pub(crate) struct Order {
    pub in_order: i32,
    /// The cards not yet in order that follow the one on their left.
    pub links: i32,
    /// The gaps that no card can fill, but for those that end a finished row.
    pub dead_gaps: i32,
}

/// What does not change during a game.
pub(crate) struct Rows<'a, const P: usize> {
    rules: &'a Gaps,
    places: usize,
    width: usize,
    base: u8,
    highest: u8,
    /// The generators met so far. They are few, and too large to keep in every position.
    shufflers: RefCell<Vec<Shuffler>>,
}

impl<'a, const P: usize> Rows<'a, P> {
    pub fn new(position: &Position, rules: &'a Gaps) -> (Self, State<P>) {
        // A redeal is made by the rules themselves.
        let Gaps { aces: _, redeals: _, new_gaps: _ } = rules;
        let (pack, tableau) = (&position.game().rules().pack, &position.piles().tableau);
        let mut codes = [GAP; P];
        for (code, place) in codes.iter_mut().zip(tableau) {
            *code =
                place.last().map_or(GAP, |laid| (laid.card.suit() as u8) << SUIT_SHIFT | laid.card.rank());
        }
        let rows = Self {
            rules,
            places: tableau.len(),
            width: rules.width(pack),
            base: rules.base(),
            highest: pack.ranks,
            shufflers: RefCell::new(Vec::from_iter(position.shuffler())),
        };
        (rows, State { codes, redeals_left: position.redeals_left().unwrap_or(0) as u8, shuffler: 0 })
    }

    fn rows<'s>(&self, state: &'s State<P>) -> impl Iterator<Item = &'s [u8]> + use<'s, P> {
        state.codes[..self.places].chunks_exact(self.width)
    }

    fn run_of(&self, row: &[u8]) -> usize {
        let first = row[0] & !RANK_MASK | self.base;
        row.iter().zip(first..).take_while(|&(&code, wanted)| code == wanted).count()
    }

    /// The cards in order from the start of their rows.
    pub fn in_order(&self, state: &State<P>) -> i32 {
        self.rows(state).map(|row| self.run_of(row) as i32).sum()
    }

    pub fn order(&self, state: &State<P>) -> Order {
        let mut order = Order::default();
        for row in self.rows(state) {
            let run = self.run_of(row);
            order.in_order += run as i32;
            for pair in row[run..].windows(2) {
                order.links += i32::from(pair[0] != GAP && pair[1] == pair[0] + 1);
                order.dead_gaps +=
                    i32::from(pair[1] == GAP && (pair[0] == GAP || pair[0] & RANK_MASK == self.highest));
            }
        }
        order
    }

    pub fn shifts(&self, state: &State<P>, mut offer: impl FnMut(Step)) {
        let codes = &state.codes[..self.places];
        for to in (0..codes.len()).filter(|&place| codes[place] == GAP) {
            let (mask, wanted) = match to % self.width {
                0 => (RANK_MASK, self.base),
                _ if codes[to - 1] == GAP || codes[to - 1] & RANK_MASK == self.highest => continue,
                _ => (u8::MAX, codes[to - 1] + 1),
            };
            for from in (0..codes.len()).filter(|&place| codes[place] & mask == wanted) {
                offer(Step::Shift { from: from as u8, to: to as u8 });
            }
        }
    }

    pub fn play(&self, state: &mut State<P>, step: Step) {
        if let Step::Shift { from, to } = step {
            return state.codes.swap(from.into(), to.into());
        }
        let (runs, mut met): (Vec<usize>, _) =
            (self.rows(state).map(|row| self.run_of(row)).collect(), self.shufflers.borrow_mut());
        let mut shuffler = met[usize::from(state.shuffler)];
        self.rules.redeal(&mut state.codes[..self.places], &runs, &mut shuffler);
        state.redeals_left -= 1;
        // With no redeal left, the generator no longer tells positions apart.
        state.shuffler = match met.iter().position(|&known| known == shuffler) {
            _ if state.redeals_left == 0 => 0,
            Some(known) => known as u16,
            None => {
                met.push(shuffler);
                (met.len() - 1) as u16
            }
        };
    }

    /// Nearly always different for different layouts.
    pub fn hash(&self, state: &State<P>) -> u64 {
        let word = |codes: &[u8]| codes.iter().fold(0, |word, &code| word << 8 | u64::from(code));
        state.codes[..self.places].chunks(8).fold(0, |hash, codes| mix(hash ^ word(codes)))
    }

    pub(super) fn is_new(
        &self,
        state: &State<P>,
        visited: &mut ByteTable,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (mut key, [low, high]) = ([0; MOST_PILES], state.shuffler.to_le_bytes());
        key[..3].copy_from_slice(&[state.redeals_left, low, high]);
        key[3..][..self.places].copy_from_slice(&state.codes[..self.places]);
        visited.insert(&key[..3 + self.places], budget)
    }

    pub fn expand(&self, mut state: State<P>, line: &[Step]) -> Vec<Move> {
        let plain = |&step: &Step| {
            self.play(&mut state, step);
            let Step::Shift { from, to } = step else { return Move::Redeal };
            let code = state.codes[usize::from(to)];
            let card = Card::new(code & RANK_MASK, Suit::ALL[usize::from(code >> SUIT_SHIFT)]);
            Move::shift(card, Place::Tableau(from), Place::Tableau(to))
        };
        line.iter().map(plain).collect()
    }
}
