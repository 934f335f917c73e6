//! The best line of a pyramid with draws of one. A step is a discard, with the turns of the stock that lead to it.

use super::expand::discard;
use super::layout::{Layout, Pair};
use super::open_talon::OpenTalon;
use crate::rules::pairing::{Pairing, StockTop, Win};
use crate::rules::{Move, Place, Position};
use crate::solver::kernels::quest::{Attempt, Quest};
use crate::solver::search::{self, Appraisal, Bits, Budget, Costed, Halt, Trawled, mix};

type Cards = Bits<1>;

pub(in crate::solver::kernels) fn trawl(
    position: &Position,
    rules: &Pairing,
    attempt: Attempt,
    budget: &mut Budget,
) -> Option<Trawled<Vec<Move>>> {
    let is_small = position.piles().cards().count() < Cards::CAPACITY;
    if !(rules.has_waste() && rules.draw == 1 && is_small) || attempt.quest == Quest::BestWin {
        return None;
    }
    let counts_moves = attempt.quest == Quest::FewestMoves;
    // The talon's singles take moves, so they are laid out as they would be for larger draws.
    let layout = Layout::<1>::new(position, &Pairing { draw: 2, ..rules.clone() });
    let mut open_talon = OpenTalon::new(&layout, budget);
    open_talon.may_stay = if counts_moves { 0 } else { attempt.bound.max(1) as usize - 1 };
    let left = layout.laid_out | layout.talon;
    let goal = match rules.win {
        Win::Pyramid => layout.laid_out,
        Win::All if layout.spare == 0 => left,
        Win::All => Cards::EMPTY,
    };
    let mut pyramid = Pyramid {
        layout: &layout,
        open_talon,
        counts_moves,
        goal,
        clears_the_talon: rules.win == Win::All,
        is_open: rules.stock_top == StockTop::Open,
        most_redeals: position.redeals_left(),
    };
    let start = State {
        left,
        left_by_kind: left & !(layout.talon & layout.singles),
        moves: 0,
        discards_due: (goal & layout.singles).len() as u8 + pyramid.pairs_due(goal),
        in_pyramid: layout.laid_out.len() as u8,
        in_talon: layout.talon_size() as u8,
        in_waste: (layout.first_in_stock - layout.first_in_talon) as u8,
        cursor: layout.first_in_stock as u8,
        redeals: 0,
    };
    let trawled = search::trawl(&mut pyramid, start, attempt.bound, attempt.width, budget);
    Some(trawled.map(|line| pyramid.spell(position, &line)))
}

#[derive(Clone, Copy)]
struct Step {
    /// Draws, redeals, and discards of a single from the top of the stock.
    turns: u8,
    pair: Pair,
}

#[derive(Clone, Copy)]
struct State {
    left: Cards,
    /// What the looser game knows this position by.
    left_by_kind: Cards,
    moves: u16,
    /// The fewest discards that could clear the goal.
    discards_due: u8,
    in_pyramid: u8,
    in_talon: u8,
    in_waste: u8,
    /// The cards numbered below this are in the waste.
    cursor: u8,
    redeals: u8,
}

impl State {
    /// How many draws and redeals a talon of just these cards takes to come so far.
    fn time(&self) -> i32 {
        i32::from(self.redeals) * (i32::from(self.in_talon) + 1) + i32::from(self.in_waste)
    }
}

struct Pyramid<'a> {
    layout: &'a Layout<1>,
    open_talon: OpenTalon<'a, 1>,
    /// Or else the cards left.
    counts_moves: bool,
    /// Cards that a win must discard.
    goal: Cards,
    clears_the_talon: bool,
    is_open: bool,
    most_redeals: Option<u32>,
}

impl Pyramid<'_> {
    /// The fewest pairs that take in those of these cards that are of one card's kind, or of its partners'.
    #[inline]
    fn pairs_due_for(&self, card: usize, cards: Cards) -> u8 {
        let partners = self.layout.partners(card);
        let Some(partner) = partners.lowest() else { return 0 };
        let (own, theirs) = ((self.layout.partners(partner) & cards).len(), (partners & cards).len());
        (if partners.contains(card) { own.div_ceil(2) } else { own.max(theirs) }) as u8
    }

    fn pairs_due(&self, mut cards: Cards) -> u8 {
        let mut due = 0;
        while let Some(card) = cards.lowest() {
            due += self.pairs_due_for(card, cards);
            let partners = self.layout.partners(card);
            let own = partners.lowest().map_or(Cards::single(card), |partner| self.layout.partners(partner));
            cards = cards & !(own | partners);
        }
        due
    }

    #[inline]
    fn after(&self, before: &State, pair: Pair) -> State {
        let (cards, mut state): (Cards, _) = (pair.cards(), *before);
        (state.left, state.moves) = (before.left ^ cards, before.moves + 1);
        state.left_by_kind = self.layout.discard_by_kind(before.left_by_kind, pair);
        for card in cards.iter() {
            let is_in_talon = card >= self.layout.first_in_talon;
            state.in_pyramid -= u8::from(!is_in_talon);
            state.in_talon -= u8::from(is_in_talon);
            state.in_waste -= u8::from(is_in_talon && card < before.cursor.into());
        }
        if self.counts_moves
            && let Some(card) = (cards & self.goal).lowest()
        {
            let due = |left: Cards| self.pairs_due_for(card, left & self.goal);
            state.discards_due -=
                if cards.meets(self.layout.singles) { 1 } else { due(before.left) - due(state.left) };
        }
        state
    }

    #[inline]
    fn waste_top(&self, state: &State) -> Option<usize> {
        (state.left & self.layout.talon & Cards::below(state.cursor.into())).highest()
    }

    #[inline]
    fn stock_top(&self, state: &State) -> Option<usize> {
        (state.left & self.layout.talon & !Cards::below(state.cursor.into())).lowest()
    }

    /// Goes one move further through the talon. An open single is discarded, which is no dearer than drawing it.
    #[inline]
    fn turn(&self, state: &mut State) -> bool {
        match self.stock_top(state) {
            Some(card) if self.is_open && self.layout.singles.contains(card) => {
                *state = self.after(state, Pair::of(card, card));
                return true;
            }
            Some(card) => (state.cursor, state.in_waste) = (card as u8 + 1, state.in_waste + 1),
            None if state.in_waste > 0
                && self.most_redeals.is_none_or(|most| u32::from(state.redeals) < most) =>
            {
                (state.cursor, state.in_waste) = (self.layout.first_in_talon as u8, 0);
                state.redeals += 1;
            }
            None => return false,
        }
        state.moves += 1;
        true
    }

    fn spell(&self, start: &Position, line: &[Step]) -> Vec<Move> {
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for step in line {
            for _ in 0..step.turns {
                let single =
                    position.piles().top(Place::Stock).map(|card| Move::Discard { card, from: Place::Stock });
                let mut turns = single.into_iter().chain([Move::Draw, Move::Redeal]);
                moves.extend(turns.find(|&turn| position.play(turn).is_ok()));
            }
            moves.extend(
                discard(&position, self.layout.tags(step.pair)).filter(|&pair| position.play(pair).is_ok()),
            );
        }
        moves
    }
}

impl Costed for Pyramid<'_> {
    type State = State;
    type Move = Step;
    const RECURS: bool = false;

    /// A talon card is taken the first time that it is in reach, since a later time leaves the same cards.
    #[inline]
    fn branch(&self, state: &State, branches: &mut Vec<(Step, State)>) {
        let (layout, uncovered) = (self.layout, self.layout.uncovered(state.left));
        let mut offer = |from: &State, pair: Pair| {
            branches.push((Step { turns: (from.moves - state.moves) as u8, pair }, self.after(from, pair)));
        };
        if let Some(single) = layout.free_single(uncovered) {
            return offer(state, single);
        }
        for card in uncovered.iter() {
            layout.pairs_laid_out(card, uncovered, state.left).for_each(|pair| offer(state, pair));
        }
        let mut unmet = state.left & layout.talon;
        let mut now = *state;
        loop {
            let (waste_top, stock_top) =
                (self.waste_top(&now), self.stock_top(&now).filter(|_| self.is_open));
            for card in waste_top.into_iter().chain(stock_top) {
                if !unmet.contains(card) {
                    continue;
                }
                (layout.partners(card) & uncovered)
                    .iter()
                    .for_each(|other| offer(&now, Pair::of(card, other)));
                if layout.singles.contains(card) && (self.clears_the_talon || Some(card) == waste_top) {
                    offer(&now, Pair::of(card, card));
                }
                unmet = unmet ^ Cards::single(card);
            }
            if let Some((one, other)) =
                waste_top.zip(stock_top).filter(|&(one, other)| layout.partners(one).contains(other))
            {
                offer(&now, Pair::of(one, other));
            }
            let has_come_round = now.redeals > state.redeals
                && self.stock_top(&now).is_none_or(|top| top >= state.cursor.into());
            if has_come_round || !self.turn(&mut now) {
                return;
            }
        }
    }

    #[inline]
    fn result(&self, state: &State) -> Option<i32> {
        if self.counts_moves {
            self.layout.is_won(state.left).then_some(state.moves.into())
        } else {
            Some(state.in_pyramid.into())
        }
    }

    #[inline]
    fn appraise(&self, state: &State, bound: i32) -> Option<Appraisal> {
        let floor =
            if self.counts_moves { i32::from(state.moves) + i32::from(state.discards_due) } else { 0 };
        let guess =
            4 * i32::from(state.moves) + 8 * i32::from(state.in_pyramid) + 2 * i32::from(state.discards_due);
        (floor < bound).then(|| Appraisal { guess, identity: mix(state.left.0[0]), kind: 0 })
    }

    #[inline]
    fn may_beat(&mut self, state: &State, _: i32, budget: &mut Budget) -> Result<bool, Halt> {
        self.open_talon.allows(state.left_by_kind, budget)
    }

    /// The moves that did not go into coming so far through the talon.
    fn spent(&self, state: &State) -> i32 {
        if self.counts_moves { i32::from(state.moves) - state.time() } else { 0 }
    }

    /// Drawing reaches any later time, at a move for each turn.
    #[inline]
    fn is_as_good(&self, one: &State, other: &State) -> bool {
        let comes_round = !self.counts_moves && self.most_redeals.is_none();
        one.left == other.left
            && (comes_round || one.time() <= other.time())
            && self.spent(one) <= self.spent(other)
    }
}
