//! Grid: deal row under row, and take cards from the edges to the foundations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_PILES, Mechanic, check_founding, pack_suffices, plain_shift, within};
use crate::cards::{ACE, Card, Pack, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::numbered;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, at_most_one_each, check_foundations, face_up, require};
use crate::rules::state::State;
use crate::rules::words::{Words, describe_pack};
use crate::rules::{Face, Laid, Move, Piles, Place, RuleError, SetupError, Topic, talon};

const MOST_GRACES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Grid {
    /// How many cards a row has.
    pub width: usize,
    /// Which cards can be played.
    pub free: Free,
    /// How long gaps in the first row are filled from the stock.
    pub refill: Refill,
    /// How many cards that are not free may be played once the stock is out.
    #[schemars(range(max = 3))]
    pub grace: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Free {
    /// The uppermost and the lowest card of each column.
    Ends,
    /// Any card with no card directly above it, or none directly below.
    Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Refill {
    /// While the stock lasts.
    Always,
    /// Until the second row is dealt.
    Opening,
}

impl Default for Grid {
    fn default() -> Self {
        Self { width: 8, free: Free::Ends, refill: Refill::Always, grace: 1 }
    }
}

fn wanted(pack: &Pack, foundation: usize, height: usize) -> Option<Card> {
    (height < pack.ranks.into()).then(|| Card::new(ACE + height as u8, pack.suit_of(foundation)))
}

impl Grid {
    /// Whether the card at this place of the grid can be played without a grace.
    pub fn is_free(&self, tableau: &[Vec<Laid>], place: usize) -> bool {
        let reach = if self.free == Free::Edges { 1 } else { usize::MAX };
        let above = (0..=place).rev().step_by(self.width).skip(1);
        let below = (place..tableau.len()).step_by(self.width).skip(1);
        let is_gap = |other: usize| tableau[other].is_empty();
        above.take(reach).all(is_gap) || below.take(reach).all(is_gap)
    }

    /// The places of a column that hold this card, the lowest first.
    fn copies(&self, tableau: &[Vec<Laid>], card: Card, column: usize) -> impl Iterator<Item = usize> {
        let holds = move |&place: &usize| tableau[place].first().is_some_and(|laid| laid.card == card);
        (column..tableau.len()).step_by(self.width).rev().filter(holds)
    }

    fn find(&self, state: &State, card: Card, from: Place, twin: u8) -> Result<usize, Reason> {
        match from {
            Place::Tableau(column) if usize::from(column) < self.width => self
                .copies(&state.piles.tableau, card, column.into())
                .nth(twin.into())
                .ok_or(Reason::NotThere(card, from)),
            Place::Foundation(_) => Err(Reason::Rule("cards stay on the foundations")),
            _ => Err(Reason::NoSuchPile(from)),
        }
    }
}

impl Mechanic for Grid {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        within("width", self.width, 1..=MOST_PILES)?;
        within("grace", self.grace as usize, 0..=MOST_GRACES)?;
        pack_suffices("width", self.width + pack.sequences(), pack)
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let foundations = (0..pack.sequences()).map(|sequence| dealer.take_base(ACE, sequence)).collect();
        let mut tableau = vec![Vec::new(); self.width];
        dealer.round(&mut tableau, Face::Up);
        Piles { tableau, foundations, stock: dealer.into_stock(), ..Piles::default() }
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let State { pack, piles, .. } = state;
        let given = piles.tableau.len().max(self.width);
        // While the stock lasts, every row dealt is whole: gaps at the end may have been left out.
        let places = if piles.stock.is_empty() { given } else { given.next_multiple_of(self.width) };
        require(places + piles.stock.len() <= MOST_PILES, || {
            format!("the grid can have {MOST_PILES} places at most")
        })?;
        Shape { tableau: places, foundations: pack.sequences(), stock: true, ..Shape::default() }
            .fit(piles)?;
        piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        at_most_one_each(&piles.tableau, Place::Tableau)?;
        check_foundations(&piles.foundations, |foundation, height| wanted(pack, foundation, height))
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let tableau = &state.piles.tableau;
        for (index, (to, foundation)) in numbered(&state.piles.foundations, Place::Foundation).enumerate() {
            let Some(card) = wanted(&state.pack, index, foundation.len()) else { continue };
            for column in 0..self.width {
                for twin in 0..self.copies(tableau, card, column).count() as u8 {
                    offer(Move::Shift { card, from: Place::Tableau(column as u8), to, twin });
                }
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from, to: to @ Place::Foundation(index), twin } => {
                let place = self.find(state, card, from, twin)?;
                check_founding(card, wanted(&state.pack, index.into(), state.pile(to)?.len()))?;
                let has_grace = state.piles.stock.is_empty() && state.graces < self.grace;
                Reason::Rule("that card is shut in from above and below")
                    .unless(has_grace || self.is_free(&state.piles.tableau, place))
            }
            Move::Shift { .. } => Err(Reason::Rule("cards go only to the foundations")),
            Move::Draw => talon::check_draw(&state.piles),
            _ => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        if let Move::Shift { card, from, to, twin } = legal {
            let Ok(place) = self.find(state, card, from, twin) else { return };
            state.graces += u32::from(!self.is_free(&state.piles.tableau, place));
            state.piles.turn_onto(Place::Tableau(place as u8), to);
        } else {
            let piles = &mut state.piles;
            for _ in 0..self.width.min(piles.stock.len()) {
                piles.tableau.push(Vec::new());
                piles.turn_onto(Place::Stock, Place::Tableau((piles.tableau.len() - 1) as u8));
            }
        }
    }

    fn settle(&self, state: &mut State) {
        let piles = &mut state.piles;
        if self.refill == Refill::Always || piles.tableau.len() == self.width {
            for place in 0..self.width {
                if piles.tableau[place].is_empty() {
                    piles.turn_onto(Place::Stock, Place::Tableau(place as u8));
                }
            }
        }
    }

    fn name_move(&self, state: &State, from: Place, depth: usize, to: Place) -> Move {
        match plain_shift(state, from, depth, to) {
            Move::Shift { card, from: Place::Tableau(place), .. } => {
                let (place, column) = (usize::from(place), usize::from(place) % self.width);
                let twin = self
                    .copies(&state.piles.tableau, card, column)
                    .take_while(|&other| other > place)
                    .count();
                Move::Shift { card, from: Place::Tableau(column as u8), to, twin: twin as u8 }
            }
            shift => shift,
        }
    }

    fn locate(&self, state: &State, card: Card, from: Place, twin: u8) -> Result<(Place, usize), Reason> {
        Ok((Place::Tableau(self.find(state, card, from, twin)? as u8), 0))
    }

    fn is_won(&self, state: &State) -> bool {
        state.piles.founded() == state.pack.size()
    }

    fn score(&self, state: &State) -> i64 {
        state.piles.founded() as i64
    }

    fn graces(&self) -> u32 {
        self.grace
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        words.say(
            Topic::Goal,
            format!("Build every card onto the foundations, in suit from Ace to {}.", rank_name(pack.ranks)),
        );
        words.show_foundation(pack, ACE);
        words.say(Topic::Setup, describe_pack(pack));
        words.say(
            Topic::Setup,
            format!("The Aces start the foundations, and a row of {} starts the grid.", self.width),
        );
        words.say(
            Topic::Moves,
            "A free card may go to its foundation. There is no building, and cards never shift.",
        );
        words.say(
            Topic::Moves,
            match self.free {
                Free::Ends => "The uppermost and the lowest card of each column are free.",
                Free::Edges => "A card is free if no card lies directly above it, or none directly below.",
            },
        );
        if self.grace > 0 {
            let cards = if self.grace == 1 {
                "one card that is".into()
            } else {
                format!("{} cards that are", self.grace)
            };
            words.say(
                Topic::Moves,
                format!("Once the stock is out, you have a grace: you may play {cards} not free."),
            );
        }
        words.say(Topic::Stock, "Deal the next row under the last whenever you like.");
        let until = if self.refill == Refill::Opening { ", until the second row is dealt" } else { "" };
        words.say(
            Topic::Stock,
            format!("A gap in the first row is filled from the stock at once{until}. Other gaps stay."),
        );
        words.say(Topic::Score, "Each card on the foundations counts 1.");
    }
}
