//! Building: a table is groups of piles, foundations and a stock.
//!
//! A rule file's words ([`Building`]) are compiled into a [`Model`], which is what everything plays by. [`Plain`] is the
//! same game for the specialists, where it is simple enough for them.

mod deal;
mod describe;
mod model;
mod plain;
mod play;
mod setup;
mod stock;
mod validate;
mod words;

pub(crate) use self::model::{
    Bar, Faces, Foundation, Group, Ladder, Link, Model, Redeal, Source, Start, Talon, Until,
};
pub(crate) use self::plain::{Foundations, Plain, Stock, Tableau};
pub(crate) use self::words::*;
use crate::cards::Pack;
use crate::rules::dealer::Dealer;
use crate::rules::families::Mechanic;
use crate::rules::position::State;
use crate::rules::refusal::Reason;
use crate::rules::words::Words;
use crate::rules::{Move, Passes, Piles, RuleError, SetupError};

impl Building {
    /// # Panics
    /// If the words were never validated, and cannot work.
    pub fn model(&self, pack: &Pack) -> &Model {
        self.compiled.0.get_or_init(|| Box::new(Model::of(self, pack).expect("a game's rules are valid")))
    }
}

impl Mechanic for Building {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        self.validate_words(pack)?;
        Model::of(self, pack)?.validate()
    }

    fn deal(&self, pack: &Pack, dealer: Dealer) -> Piles {
        self.model(pack).lay_out(dealer)
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        self.model(&state.pack).admit(state)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        self.model(&state.pack).candidates(state, offer);
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        self.model(&state.pack).check(state, candidate)
    }

    fn apply(&self, state: &mut State, legal: Move) {
        self.model(&state.pack).apply(state, legal);
    }

    fn settle(&self, state: &mut State) {
        self.model(&state.pack).settle(state);
    }

    fn is_won(&self, state: &State) -> bool {
        self.model(&state.pack).is_won(&state.piles)
    }

    fn score(&self, state: &State) -> i64 {
        self.model(&state.pack).score(state)
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        self.model(pack).describe(words);
    }

    fn passes(&self) -> Passes {
        let has_redeals = self.stock.deals == Deals::Waste || self.redeal.gather != Gather::Waste;
        if has_redeals { self.stock.passes } else { Passes::Limited(1) }
    }

    fn reshuffles(&self) -> bool {
        self.redeal.shuffle && self.passes() != Passes::Limited(1)
    }

    fn redeal_shows_stock(&self) -> bool {
        !self.reshuffles() && !self.stock.hand
    }

    fn stage(&self, state: &State) -> u32 {
        self.model(&state.pack).stage(state.redeals)
    }

    fn may_lose_base(&self) -> bool {
        self.foundations.bases.are_shared() && self.foundations.keeps_first == Some(false)
    }
}
