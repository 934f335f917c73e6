//! Discarding: a card leaves when a higher one of its suit shows, until only the Aces are left.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mechanic, pack_suffices, within};
use crate::cards::{ACE, Card, Pack, Suit};
use crate::rules::dealer::Dealer;
use crate::rules::piles::{numbered, twins_above};
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, face_up, require};
use crate::rules::state::State;
use crate::rules::words::{Words, count, describe_pack};
use crate::rules::{Face, Move, Piles, Place, RuleError, SetupError, Topic, talon};

pub(crate) const DISCARDS: Place = Place::Foundation(0);
pub(crate) const MOST_COLUMNS: usize = 26;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Discarding {
    /// How many columns there are.
    pub piles: usize,
    /// What may fill an empty column.
    pub spaces: Spaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spaces {
    /// Any top card.
    Any,
    /// Only an Ace that is on top.
    Aces,
    /// Any card, with all that lie on it.
    Heap,
}

impl Default for Discarding {
    fn default() -> Self {
        Self { piles: 4, spaces: Spaces::Any }
    }
}

/// Whether one card lets the other be discarded. Aces are high.
pub(crate) fn outranks(high: Card, low: Card) -> bool {
    high.suit() == low.suit() && low.rank() != ACE && (high.rank() == ACE || high.rank() > low.rank())
}

impl Discarding {
    fn check_space(&self, state: &State, card: Card, from: Place, twin: u8, to: Place) -> Result<(), Reason> {
        state.depth_of(card, from, twin)?;
        Reason::SamePile.unless(from != to)?;
        Reason::Rule("a card moves only to an empty column").unless(state.pile(to)?.is_empty())?;
        if self.spaces != Spaces::Heap {
            state.check_top(card, from, twin)?;
        }
        Reason::SpaceWants(ACE).unless(self.spaces != Spaces::Aces || card.rank() == ACE)
    }
}

impl Mechanic for Discarding {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        within("piles", self.piles, 2..=MOST_COLUMNS)?;
        pack_suffices("piles", self.piles, pack)
    }

    fn deal(&self, _: &Pack, mut dealer: Dealer) -> Piles {
        let mut tableau = vec![Vec::new(); self.piles];
        dealer.round(&mut tableau, Face::Up);
        Piles { tableau, foundations: vec![Vec::new()], stock: dealer.into_stock(), ..Piles::default() }
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let piles = &mut state.piles;
        Shape { tableau: self.piles, foundations: 1, stock: true, ..Shape::default() }.fit(piles)?;
        piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        piles.foundations[0].iter().try_for_each(|laid| {
            require(laid.card.rank() != ACE, || format!("{} is an Ace, and is never discarded", laid.card))
        })
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let columns = || numbered(&state.piles.tableau, Place::Tableau);
        for (from, pile) in columns() {
            pile.last().into_iter().for_each(|top| offer(Move::shift(top.card, from, DISCARDS)));
            for (to, _) in columns().filter(|(_, other)| other.is_empty()) {
                for (depth, laid) in pile.iter().enumerate() {
                    offer(Move::Shift { card: laid.card, from, to, twin: twins_above(pile, depth) });
                }
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from: from @ Place::Tableau(_), to: DISCARDS, twin } => {
                state.check_top(card, from, twin)?;
                Reason::NeverLeaves(ACE).unless(card.rank() != ACE)?;
                let mut tops = state.piles.tableau.iter().filter_map(|pile| pile.last());
                Reason::Rule("no higher card of its suit is on top of a column")
                    .unless(tops.any(|top| outranks(top.card, card)))
            }
            Move::Shift { card, from: from @ Place::Tableau(_), to: to @ Place::Tableau(_), twin } => {
                self.check_space(state, card, from, twin, to)
            }
            Move::Shift { .. } => {
                Err(Reason::Rule("cards go only from a column to the discards or an empty column"))
            }
            Move::Draw => talon::check_draw(&state.piles),
            Move::Redeal => Err(Reason::NoPassLeft),
            Move::Pair(..) | Move::Discard { .. } => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        if let Move::Shift { card, from, to, twin } = legal
            && let Ok(depth) = state.depth_of(card, from, twin)
        {
            state.piles.carry(from, depth, to);
        } else {
            (0..self.piles as u8)
                .for_each(|column| state.piles.turn_onto(Place::Stock, Place::Tableau(column)));
        }
    }

    fn settle(&self, _: &mut State) {}

    /// Only Aces are left, and they are spread out as far as the columns allow.
    fn is_won(&self, state: &State) -> bool {
        let (aces, filled) =
            (state.pack.sequences(), state.piles.tableau.iter().filter(|pile| !pile.is_empty()));
        state.piles.stock.is_empty()
            && state.piles.in_tableau() == aces
            && filled.count() == aces.min(self.piles)
    }

    fn score(&self, state: &State) -> i64 {
        state.piles.founded() as i64
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let ending = if pack.sequences() <= self.piles {
            "each in a column of its own"
        } else {
            "with no column empty"
        };
        words.say(Topic::Goal, format!("Discard every card but the Aces, and leave those {ending}."));
        words.say(Topic::Setup, describe_pack(pack));
        words.say(
            Topic::Setup,
            format!("One card starts each of {}, and the rest are the stock.", count(self.piles, "column")),
        );
        words.say(
            Topic::Moves,
            "Discard the top card of a column if a higher card of its suit is on top of another. Aces are high.",
        );
        words.say(
            Topic::Moves,
            match self.spaces {
                Spaces::Any => "The top card of any column may move to an empty one.",
                Spaces::Aces => "Only an Ace that is on top of a column may move to an empty one.",
                Spaces::Heap => "Any card may move to an empty column, with all the cards that lie on it.",
            },
        );
        words.show(Topic::Moves, pack, [(2, Suit::Hearts), (pack.ranks, Suit::Hearts), (ACE, Suit::Hearts)]);
        words.say(Topic::Stock, "Deal a card onto every column whenever you like.");
        words.say(Topic::Stock, self.passes().describe());
        words.say(Topic::Score, "Each card discarded counts 1.");
    }
}
