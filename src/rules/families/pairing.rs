//! Pairing: discard two cards whose ranks add up to the highest rank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_PILES, Mechanic, pack_suffices, plain_shift, within};
use crate::cards::{ACE, Card, Pack, Suit, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::turn_top_up;
use crate::rules::position::State;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Census, Shape, at_most_one_each, face_up, require};
use crate::rules::words::{Words, a_rank, count, describe_pack, list};
use crate::rules::{Face, Move, Passes, Peaks, Piles, Place, RuleError, SetupError, Topic, talon};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Pairing {
    /// How many pyramids stand side by side, joined at the bottom row.
    pub pyramids: usize,
    /// How many rows a pyramid has.
    pub rows: usize,
    /// How often the player may go through the stock.
    pub passes: Passes,
    /// What must be discarded to win.
    pub win: Win,
    /// Whether the top card of the stock can be played.
    pub stock_top: StockTop,
    /// Whether a card may pair with the only card that still covers it.
    pub cover_pair: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Win {
    /// The pyramid.
    Pyramid,
    /// The stock and the waste too.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StockTop {
    /// It is face up, and plays.
    Open,
    /// It stays face down.
    Closed,
}

impl Default for Pairing {
    fn default() -> Self {
        Self {
            pyramids: 1,
            rows: 7,
            passes: Passes::Limited(3),
            win: Win::Pyramid,
            stock_top: StockTop::Open,
            cover_pair: false,
        }
    }
}

impl Pairing {
    pub const fn peaks(&self) -> Peaks {
        Peaks { count: self.pyramids, rows: self.rows }
    }

    /// Refuses a card that cannot be taken, alone or with a partner from that place.
    fn check_available(
        &self,
        state: &State,
        (card, from): (Card, Place),
        partner: Option<Place>,
    ) -> Result<(), Reason> {
        state.check_top(card, from, 0)?;
        let Place::Tableau(place) = from else { return Ok(()) };
        let excused = |cover: usize| self.cover_pair && partner == Some(Place::Tableau(cover as u8));
        Reason::Covered(card)
            .unless(self.peaks().covers_left(&state.piles.tableau, place.into()).all(excused))
    }
}

fn check_total(pack: &Pack, card: Card, partner: Option<Card>) -> Result<(), Reason> {
    let (rank, wanted) = (card.rank(), pack.ranks - card.rank());
    let reason =
        if wanted == 0 { Reason::GoesAlone(rank) } else { Reason::WrongPartner { rank, partner: wanted } };
    reason.unless(partner.map_or(0, Card::rank) == wanted)
}

impl Mechanic for Pairing {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        within("pyramids", self.pyramids, 1..=MOST_PILES)?;
        within("rows", self.rows, 2..=MOST_PILES)?;
        pack_suffices("rows", self.peaks().places(), pack)
    }

    fn deal(&self, _: &Pack, mut dealer: Dealer) -> Piles {
        let mut tableau = vec![Vec::new(); self.peaks().places()];
        dealer.round(&mut tableau, Face::Up);
        let mut piles = Piles { tableau, stock: dealer.into_stock(), ..Piles::default() };
        talon::draw(&mut piles, 1);
        piles
    }

    /// The discards are not written down, so cards may be missing as long as they pair off.
    fn check_cards(&self, state: &State) -> Result<(), SetupError> {
        let census = Census::of(&state.pack, &state.piles);
        census.check(true)?;
        let gone = |rank: u8| census.missing.iter().filter(move |card| card.rank() == rank);
        (ACE..state.pack.ranks).try_for_each(|rank| {
            let partner = state.pack.ranks - rank;
            let paired = if partner == rank {
                gone(rank).count() % 2 == 0
            } else {
                gone(rank).count() <= gone(partner).count()
            };
            require(paired, || {
                let names: Vec<String> = gone(rank).map(Card::to_string).collect();
                format!("{} is missing, and was not discarded with {}", list(&names, "or"), a_rank(partner))
            })
        })
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let piles = &mut state.piles;
        Shape { tableau: self.peaks().places(), stock: true, waste: true, ..Shape::default() }.fit(piles)?;
        piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        at_most_one_each(&piles.tableau, Place::Tableau)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let tops: Vec<(Card, Place)> =
            state.piles.iter().filter_map(|(place, pile)| Some((pile.last()?.card, place))).collect();
        for (index, &(card, from)) in tops.iter().enumerate() {
            offer(Move::Discard { card, from });
            let partners =
                tops[index + 1..].iter().filter(|other| card.rank() + other.0.rank() == state.pack.ranks);
            partners.for_each(|&other| offer(Move::pair((card, from), other)));
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Discard { card, from } => {
                self.check_available(state, (card, from), None)?;
                check_total(&state.pack, card, None)
            }
            Move::Pair(one, other) => {
                Reason::Rule("a pair takes two cards").unless(one.1 != other.1)?;
                self.check_available(state, one, Some(other.1))?;
                self.check_available(state, other, Some(one.1))?;
                check_total(&state.pack, one.0, Some(other.0))
            }
            Move::Draw => talon::check_draw(&state.piles),
            Move::Redeal => talon::check_redeal(state, self.passes),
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
            _ => talon::draw(&mut state.piles, 1),
        }
    }

    fn settle(&self, state: &mut State) {
        if self.stock_top == StockTop::Open {
            turn_top_up(&mut state.piles.stock);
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
            Win::All => state.piles.cards().next().is_none(),
        }
    }

    fn score(&self, state: &State) -> i64 {
        state.piles.in_tableau() as i64
    }

    fn passes(&self) -> Passes {
        self.passes
    }

    fn lower_is_better(&self) -> bool {
        true
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let (total, pyramid) = (pack.ranks, if self.pyramids == 1 { "pyramid" } else { "pyramids" });
        let besides = if self.win == Win::All { ", the stock and the waste" } else { "" };
        words.say(
            Topic::Goal,
            format!("Clear the {pyramid}{besides} by discarding pairs that add up to {total}."),
        );
        words.say(Topic::Setup, describe_pack(pack));
        let (places, shape) = (
            self.peaks().places(),
            if self.pyramids == 1 { "a pyramid".into() } else { count(self.pyramids, "pyramid") },
        );
        words.say(
            Topic::Setup,
            format!("{places} cards lie face up in {shape} of {} rows, and one starts the waste.", self.rows),
        );
        let courts: String = (11..total).map(|rank| format!(", {} {rank}", a_rank(rank))).collect();
        words.say(
            Topic::Moves,
            format!("Discard two available cards that add up to {total}. An Ace counts 1{courts}."),
        );
        words.say(Topic::Moves, format!("An available {} is discarded alone.", rank_name(total)));
        let talon = if self.stock_top == StockTop::Open {
            "the top cards of the waste and the stock"
        } else {
            "the top card of the waste"
        };
        words.say(Topic::Moves, format!("Available are the uncovered cards of the {pyramid}, and {talon}."));
        if self.cover_pair {
            words.say(
                Topic::Moves,
                "A card may also pair with the only card that still covers it, if that one is uncovered.",
            );
        }
        words.show(Topic::Moves, pack, [(total / 2, Suit::Diamonds), (total - total / 2, Suit::Spades)]);
        words.say(Topic::Stock, "Move the top card of the stock to the waste whenever you like.");
        words.say(Topic::Stock, self.passes.describe());
        words.say(Topic::Score, format!("Each card left in the {pyramid} counts 1, and lower is better."));
    }
}
