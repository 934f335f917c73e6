//! The moves of a pairing game.

use super::matching::Fate;
use super::{CloseUp, Form, Neighbours, Pairing, Refill, StockTop, Win};
use crate::cards::{Card, Pack};
use crate::rules::dealer::Dealer;
use crate::rules::families::{Mechanic, plain_shift};
use crate::rules::piles::turn_top_up;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Census, Shape, at_most_one_each, face_up, fit_column_faces};
use crate::rules::state::State;
use crate::rules::words::Words;
use crate::rules::{Face, Move, Passes, Piles, Place, RuleError, SetupError, talon};

impl Pairing {
    /// Refuses a card that cannot be taken, alone or with a partner from that place.
    fn check_available(
        &self,
        state: &State,
        (card, from): (Card, Place),
        partner: Option<Place>,
    ) -> Result<(), Reason> {
        state.check_top(card, from, 0)?;
        let (Place::Tableau(place), Some(peaks)) = (from, self.peaks()) else { return Ok(()) };
        let excused = |cover: usize| self.cover_pair && partner == Some(Place::Tableau(cover as u8));
        Reason::Covered(card).unless(peaks.covers_left(&state.piles.tableau, place.into()).all(excused))
    }

    fn check_near(&self, one: Place, other: Place) -> Result<(), Reason> {
        let (Place::Tableau(one), Place::Tableau(other)) = (one, other) else { return Ok(()) };
        let rule = match self.neighbours {
            Neighbours::Any => return Ok(()),
            Neighbours::Touching => "the two cards must touch, at a side or a corner",
            Neighbours::InLine => "the two cards must lie in one row or one column",
        };
        Reason::Rule(rule).unless(self.are_neighbours(one.into(), other.into()))
    }

    fn check_refill(&self, piles: &Piles) -> Result<(), Reason> {
        let first_gap = piles.tableau.iter().position(Vec::is_empty);
        let closes_up =
            self.close_up != CloseUp::Never && first_gap.is_some_and(|gap| gap < piles.in_tableau());
        Reason::EmptyStock.unless(closes_up || !piles.stock.is_empty())?;
        Reason::Rule("the stock fills each gap by itself").unless(self.refill == Refill::Manual)?;
        Reason::Rule("there is no gap to fill").unless(first_gap.is_some())
    }

    fn refill_grid(&self, piles: &mut Piles) {
        if self.close_up == CloseUp::Always {
            piles.tableau.sort_by_key(Vec::is_empty);
        }
        for place in 0..piles.tableau.len() {
            if piles.tableau[place].is_empty() {
                piles.turn_onto(Place::Stock, Place::Tableau(place as u8));
            }
        }
        // Any gap that is left shows that the stock is out.
        if self.close_up == CloseUp::AtEnd {
            piles.tableau.sort_by_key(Vec::is_empty);
        }
    }
}

impl Mechanic for Pairing {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        self.check_words(pack)
    }

    fn deal(&self, pack: &Pack, dealer: Dealer) -> Piles {
        self.lay_out(pack, dealer)
    }

    /// The discards are not written down, so cards may be missing as long as they pair off.
    fn check_cards(&self, state: &State) -> Result<(), SetupError> {
        let census = Census::of(&state.pack, &state.piles);
        census.check(true)?;
        self.matching(&state.pack).check_discarded(&census.missing)
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let (stock, waste, piles) = (self.has_stock(), self.has_waste(), &mut state.piles);
        let (reserve, reserves) = if self.reserves == 1 { (true, 0) } else { (false, self.reserves) };
        Shape { tableau: self.piles(), reserve, reserves, stock, waste, ..Shape::default() }.fit(piles)?;
        piles.reserves.iter_mut().chain([&mut piles.reserve]).for_each(|pile| face_up(pile));
        if self.shape == Form::Columns {
            return fit_column_faces(&mut piles.tableau, self.covered == Face::Down);
        }
        if self.covered == Face::Up {
            piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        }
        at_most_one_each(&piles.tableau, Place::Tableau)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let matching = self.matching(&state.pack);
        let tops: Vec<(Card, Place)> =
            state.piles.iter().filter_map(|(place, pile)| Some((pile.last()?.card, place))).collect();
        for (index, &(card, from)) in tops.iter().enumerate() {
            offer(Move::Discard { card, from });
            let fate = matching.fate(matching.kind(card));
            let partners =
                tops[index + 1..].iter().filter(|other| fate == Fate::Pairs(matching.kind(other.0)));
            partners.for_each(|&other| offer(Move::pair((card, from), other)));
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Discard { card, from } => {
                self.check_available(state, (card, from), None)?;
                self.matching(&state.pack).check(card, None)
            }
            Move::Pair(one, other) => {
                Reason::Rule("a pair takes two cards").unless(one.1 != other.1)?;
                self.check_available(state, one, Some(other.1))?;
                self.check_available(state, other, Some(one.1))?;
                self.matching(&state.pack).check(one.0, Some(other.0))?;
                self.check_near(one.1, other.1)
            }
            Move::Draw if self.shape == Form::Grid => self.check_refill(&state.piles),
            Move::Draw => talon::check_draw(&state.piles),
            Move::Redeal => talon::check_redeal(state, self.passes()),
            Move::Shift { .. } => Err(Reason::Rule("cards leave in pairs, and never move to another pile")),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        match legal {
            Move::Discard { from, .. } => drop(state.piles.pile_mut(from).pop()),
            Move::Pair((_, one), (_, other)) => {
                state.piles.pile_mut(one).pop();
                state.piles.pile_mut(other).pop();
            }
            Move::Redeal => talon::redeal(state),
            _ if self.shape == Form::Grid => self.refill_grid(&mut state.piles),
            _ => talon::draw(&mut state.piles, self.draw),
        }
    }

    fn settle(&self, state: &mut State) {
        let piles = &mut state.piles;
        match self.shape {
            Form::Grid if self.refill == Refill::Auto => self.refill_grid(piles),
            Form::Grid => {}
            _ if self.stock_top == StockTop::Open => drop(turn_top_up(&mut piles.stock)),
            _ => {}
        }
        if self.covered == Face::Down {
            for place in 0..piles.tableau.len() {
                if self.is_uncovered(&piles.tableau, place) {
                    turn_top_up(&mut piles.tableau[place]);
                }
            }
        }
    }

    fn name_move(&self, state: &State, from: Place, depth: usize, to: Place) -> Move {
        match (plain_shift(state, from, depth, to), state.piles.get(to).and_then(<[_]>::last)) {
            (Move::Shift { card, .. }, Some(partner)) if partner.up => {
                Move::pair((card, from), (partner.card, to))
            }
            (shift, _) => shift,
        }
    }

    fn is_won(&self, state: &State) -> bool {
        match self.win {
            Win::Pyramid => state.piles.tableau.iter().all(Vec::is_empty),
            Win::All => self.cards_to_go(&state.pack, &state.piles) == 0,
        }
    }

    fn score(&self, state: &State) -> i64 {
        let scored = if self.scores_only_the_tableau() {
            state.piles.in_tableau()
        } else {
            self.cards_to_go(&state.pack, &state.piles)
        };
        scored as i64
    }

    fn passes(&self) -> Passes {
        if self.has_waste() { self.passes } else { Passes::Limited(1) }
    }

    fn lower_is_better(&self) -> bool {
        true
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        self.put_in_words(pack, words);
    }
}
