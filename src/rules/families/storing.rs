//! Storing: park each drawn card on any pile until a foundation takes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_PILES, Mechanic, check_founding, pack_suffices, within};
use crate::cards::{ACE, Card, Pack, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::numbered;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, at_most_one, check_foundations, face_up};
use crate::rules::state::State;
use crate::rules::words::{Words, count, describe_pack};
use crate::rules::{Face, Move, Piles, Place, RuleError, SetupError, Topic, talon};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Storing {
    /// How many piles there are to store cards on.
    pub piles: usize,
    /// How the foundations begin.
    pub bases: Bases,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bases {
    /// Their first cards are taken out of the pack.
    Dealt,
    /// They start empty.
    Found,
}

impl Default for Storing {
    fn default() -> Self {
        Self { piles: 20, bases: Bases::Dealt }
    }
}

/// Each deck brings four foundations, and every second deck's build down.
pub(crate) const fn builds_down(foundation: usize) -> bool {
    foundation / 4 % 2 == 1
}

/// The card that a foundation takes when it holds `height` cards.
pub(crate) fn wanted(pack: &Pack, foundation: usize, height: usize) -> Option<Card> {
    let height = u8::try_from(height).ok().filter(|&height| height < pack.ranks)?;
    let rank = if builds_down(foundation) { pack.ranks - height } else { ACE + height };
    Some(Card::new(rank, pack.suit_of(foundation)))
}

impl Mechanic for Storing {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        within("piles", self.piles, 1..=MOST_PILES)?;
        pack_suffices(
            "piles",
            self.piles + if self.bases == Bases::Dealt { pack.sequences() } else { 0 },
            pack,
        )
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let mut foundations = vec![Vec::new(); pack.sequences()];
        if self.bases == Bases::Dealt {
            for (index, foundation) in foundations.iter_mut().enumerate() {
                // As in PySolFC, the first deck gives both the Aces and the Kings.
                let rank = if builds_down(index) { pack.ranks } else { ACE };
                *foundation = dealer.take_base(rank, index / 8 * 4 + index % 4);
            }
        }
        let mut tableau = vec![Vec::new(); self.piles];
        dealer.round(&mut tableau, Face::Up);
        let mut piles = Piles { tableau, foundations, stock: dealer.into_stock(), ..Piles::default() };
        talon::draw(&mut piles, 1);
        piles
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let State { pack, piles, .. } = state;
        Shape {
            tableau: self.piles,
            foundations: pack.sequences(),
            stock: true,
            waste: true,
            ..Shape::default()
        }
        .fit(piles)?;
        piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        at_most_one(&piles.waste, Place::Waste)?;
        check_foundations(&piles.foundations, |foundation, height| wanted(pack, foundation, height))
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let tableau = || numbered(&state.piles.tableau, Place::Tableau).map(|(place, _)| place);
        for from in tableau().chain([Place::Waste]) {
            let Some(card) = state.piles.top(from) else { continue };
            numbered(&state.piles.foundations, Place::Foundation)
                .for_each(|(to, _)| offer(Move::shift(card, from, to)));
            if from == Place::Waste {
                tableau().for_each(|to| offer(Move::shift(card, from, to)));
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from, to, twin } => {
                state.check_top(card, from, twin)?;
                let height = state.pile(to)?.len();
                match (from, to) {
                    (Place::Foundation(_), _) => Err(Reason::Rule("cards stay on the foundations")),
                    (_, Place::Foundation(index)) => {
                        check_founding(card, wanted(&state.pack, index.into(), height))
                    }
                    (Place::Waste, Place::Tableau(_)) => Ok(()),
                    _ => Err(Reason::Rule("a card leaves its pile only for a foundation")),
                }
            }
            Move::Draw => {
                talon::check_draw(&state.piles)?;
                Reason::Rule("place the card on the waste before you draw another")
                    .unless(state.piles.waste.is_empty())
            }
            Move::Redeal => Err(Reason::NoPassLeft),
            Move::Pair(..) | Move::Discard { .. } => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        match legal {
            Move::Shift { from, to, .. } => state.piles.turn_onto(from, to),
            _ => talon::draw(&mut state.piles, 1),
        }
    }

    fn settle(&self, state: &mut State) {
        let piles = &mut state.piles;
        for index in 0..piles.tableau.len() {
            if piles.tableau[index].is_empty() {
                let source = if piles.waste.is_empty() { Place::Stock } else { Place::Waste };
                piles.turn_onto(source, Place::Tableau(index as u8));
            }
        }
    }

    fn is_won(&self, state: &State) -> bool {
        state.piles.founded() == state.pack.size()
    }

    fn score(&self, state: &State) -> i64 {
        state.piles.founded() as i64
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let king = rank_name(pack.ranks);
        let down = (0..pack.sequences()).filter(|&foundation| builds_down(foundation)).count();
        let downwards =
            if down > 0 { format!(", and {down} down from {king} to Ace") } else { String::new() };
        let up = pack.sequences() - down;
        words.say(
            Topic::Goal,
            format!(
                "Build every card onto the foundations in suit: {up} go up from Ace to {king}{downwards}."
            ),
        );
        words.show_foundation(pack, ACE);
        words.say(Topic::Setup, describe_pack(pack));
        words.say(
            Topic::Setup,
            match self.bases {
                Bases::Dealt => "Each foundation starts with its first card.",
                Bases::Found => "The foundations start empty, and are begun as their first cards come free.",
            },
        );
        words.say(
            Topic::Setup,
            format!("A card goes face up to each of {}, and one to the waste.", count(self.piles, "pile")),
        );
        words.say(Topic::Moves, "The top card of a pile, or the waste card, may go to a foundation.");
        words.say(Topic::Moves, "The waste card may also go on any pile, whatever its rank or suit. Cards never move from pile to pile.");
        words.say(
            Topic::Moves,
            "An emptied pile at once takes the waste card, or else the next card of the stock.",
        );
        words.say(Topic::Stock, "Turn one card from the stock whenever the waste is empty.");
        words.say(Topic::Stock, self.passes().describe());
        words.say(Topic::Score, "Each card on the foundations counts 1.");
    }
}
