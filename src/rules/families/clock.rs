//! Clock: put each card under the pile of its rank, and turn up the next from there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::cards::{Card, Pack, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::turn_top_up;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, require};
use crate::rules::state::State;
use crate::rules::words::{Words, describe_pack};
use crate::rules::{Face, Move, Piles, Place, RuleError, SetupError, Topic};

/// It has no words of its own: the pack fixes the number of piles and their size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clock {}

/// The pile that was last given a card: the one with a card too many, or else the centre.
fn current_pile(state: &State) -> usize {
    let tableau = &state.piles.tableau;
    tableau.iter().position(|pile| pile.len() > state.pack.sequences()).unwrap_or(tableau.len() - 1)
}

/// The card that waits to be placed, unless the centre is full of Kings.
fn turned_card(state: &State) -> Option<(Card, Place)> {
    let is_placed_king = |card: Card, up: bool| up && card.rank() == state.pack.ranks;
    let kings = state.piles.tableau.last()?.iter().filter(|laid| is_placed_king(laid.card, laid.up)).count();
    let from = Place::Tableau(current_pile(state) as u8);
    state.piles.top(from).filter(|_| kings < state.pack.sequences()).map(|card| (card, from))
}

const fn pile_of(card: Card) -> Place {
    Place::Tableau(card.rank() - 1)
}

impl Mechanic for Clock {
    fn validate(&self, _: &Pack) -> Result<(), RuleError> {
        Ok(())
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let mut tableau = vec![Vec::new(); pack.ranks.into()];
        (0..pack.sequences()).for_each(|_| dealer.round(&mut tableau, Face::Down));
        Piles { tableau, ..Piles::default() }
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        Shape { tableau: state.pack.ranks.into(), ..Shape::default() }.fit(&mut state.piles)?;
        let (current, centre) = (current_pile(state), state.piles.tableau.len() - 1);
        for (index, pile) in state.piles.tableau.iter().enumerate() {
            let size = state.pack.sequences() + usize::from(index == current) - usize::from(index == centre);
            require(pile.len() == size, || {
                format!("t{} has {} cards where it should have {size}", index + 1, pile.len())
            })?;
            let waiting = &pile[..pile.len() - usize::from(index == current)];
            let is_placed = |card: Card, up: bool| up && usize::from(card.rank()) == index + 1;
            if let Some(stray) =
                waiting.iter().skip_while(|laid| is_placed(laid.card, laid.up)).find(|laid| laid.up)
            {
                return Err(SetupError(format!(
                    "{} cannot lie face up where it does in t{}",
                    stray.card,
                    index + 1
                )));
            }
        }
        Ok(())
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        if let Some((card, from)) = turned_card(state) {
            offer(Move::shift(card, from, pile_of(card)));
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        let Move::Shift { card, from, to, twin } = candidate else { return Err(Reason::NoSuchMove) };
        let turned = turned_card(state).ok_or(Reason::Rule("the centre is full, so play has stopped"))?;
        Reason::Rule("only the card just turned moves").unless(turned == (card, from) && twin == 0)?;
        Reason::WrongHour(card.rank()).unless(to == pile_of(card))
    }

    fn apply(&self, state: &mut State, legal: Move) {
        if let Move::Shift { from, to, .. } = legal
            && let Some(turned) = state.piles.pile_mut(from).pop()
        {
            state.piles.pile_mut(to).insert(0, turned);
        }
    }

    fn settle(&self, state: &mut State) {
        let current = current_pile(state);
        turn_top_up(&mut state.piles.tableau[current]);
    }

    fn is_won(&self, state: &State) -> bool {
        turned_card(state).is_none() && state.piles.cards().all(|laid| laid.up)
    }

    fn score(&self, state: &State) -> i64 {
        state.piles.cards().filter(|laid| laid.up).count() as i64 - i64::from(turned_card(state).is_some())
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let (king, hours, size) = (rank_name(pack.ranks), pack.ranks - 1, pack.sequences());
        words.say(Topic::Goal, format!("Turn up every card before the last {king} reaches the centre."));
        words.say(Topic::Setup, describe_pack(pack));
        words.say(Topic::Setup, format!("{hours} piles of {size} lie face down like the hours of a clock, with one more in the centre."));
        words.say(Topic::Setup, "The top card of the centre is turned up.");
        words.say(Topic::Moves, format!("Put the card just turned under the pile of its rank: Aces at one o'clock and so on round, {king}s in the centre."));
        words.say(
            Topic::Moves,
            format!(
                "The top card of that pile turns up next. There are no choices, and 1 deal in {} comes out.",
                pack.ranks
            ),
        );
        words.say(Topic::Score, "Each card placed counts 1.");
    }
}
