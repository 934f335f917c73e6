//! A game's words together with their model, which is what the engine plays.

use std::ops::Deref;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Building, Model};
use crate::cards::Pack;
use crate::rules::dealer::Dealer;
use crate::rules::families::Mechanic;
use crate::rules::refusal::Reason;
use crate::rules::state::State;
use crate::rules::words::Words;
use crate::rules::{Move, Passes, Piles, RuleError, SetupError};

#[derive(Debug, Serialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Compiled {
    words: Building,
    /// Made when it is first wanted.
    #[serde(skip)]
    model: OnceLock<Box<Model>>,
}

impl Compiled {
    /// # Panics
    /// If the words were never validated, and cannot work.
    pub fn model(&self, pack: &Pack) -> &Model {
        self.model.get_or_init(|| Box::new(Model::of(self, pack).expect("a game's rules are valid")))
    }

    pub fn words_mut(&mut self) -> &mut Building {
        self.model.take();
        &mut self.words
    }
}

impl From<Building> for Compiled {
    fn from(words: Building) -> Self {
        Self { words, model: OnceLock::new() }
    }
}

impl Deref for Compiled {
    type Target = Building;

    fn deref(&self) -> &Building {
        &self.words
    }
}

/// A copy starts without the model, since the copy's pack may be changed.
impl Clone for Compiled {
    fn clone(&self) -> Self {
        self.words.clone().into()
    }
}

impl PartialEq for Compiled {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Eq for Compiled {}

impl Mechanic for Compiled {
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
        self.words.passes()
    }

    fn reshuffles(&self) -> bool {
        self.words.reshuffles()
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
