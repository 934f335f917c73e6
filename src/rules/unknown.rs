//! Tables of which some cards are not known to anyone: `??`.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::setup::{Census, require};
use super::words::count;
use super::{Family, Game, Laid, Move, Piles, Place, Position, Refusal, Setup, SetupError};
use crate::cards::Card;

/// Discards that are picked in one order can leave an odd card over, and in another not.
const ORDERS_OF_DISCARDS: usize = 20;

/// Where a card lies: its pile, and its depth from the bottom.
pub(crate) type Spot = (Place, usize);

/// A position in which other cards stand in for the unknown ones. Every other card counts as seen.
#[derive(Clone, Debug)]
pub(crate) struct PartlyKnown {
    position: Position,
    /// Each unknown card as it lay at the start, and where.
    unknown: Vec<(Laid, Spot)>,
}

impl PartlyKnown {
    /// Checks a written position, and fills its unknown places at random from `seed`.
    pub(crate) fn new(game: &Game, setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        let spots = unknown_spots(&setup.piles);
        let position = if spots.is_empty() {
            game.position(setup.clone())?
        } else {
            filled(game, setup, &spots, &mut ChaCha8Rng::seed_from_u64(seed))?
        };
        let stand_in = |&(place, depth): &Spot| {
            let fault = || format!("the rules move the ?? of {place} at once, so name that card");
            let laid = position.pile(place).get(depth).ok_or_else(|| SetupError(fault()))?;
            Ok((*laid, (place, depth)))
        };
        let unknown = spots.iter().map(stand_in).collect::<Result<_, _>>()?;
        let mut table = Self { position, unknown };
        table.mark_seen();
        Ok(table)
    }

    fn mark_seen(&mut self) {
        let is_unknown = |laid: &Laid| self.unknown.iter().any(|(unknown, _)| unknown.tag == laid.tag);
        self.position.state.piles.cards_mut().for_each(|laid| laid.seen = !is_unknown(laid));
    }

    /// The position with its stand-ins, which are the cards that are not [`Laid::seen`].
    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn play(&mut self, played: Move) -> Result<(), Refusal> {
        self.position.play(played)?;
        self.mark_seen();
        Ok(())
    }

    /// The unknown cards that the player can see, on which the legal moves depend.
    pub(crate) fn showing(&self) -> Vec<Spot> {
        let is_squared = |place| match place {
            Place::Tableau(_) => {
                matches!(self.position.game().rules().family, Family::Folding(_) | Family::Storing(_))
            }
            other => other == Place::Waste,
        };
        let mut spots = spots_where(self.position.piles(), |laid| laid.up && !laid.seen);
        spots.retain(|&(place, depth)| !is_squared(place) || depth + 1 == self.position.pile(place).len());
        spots
    }

    /// The unknown cards that show, or that have been turned since the `earlier` table, as three are in a draw.
    pub(crate) fn turned_up_since(&self, earlier: &Self) -> Vec<Spot> {
        let was_down =
            |laid: &Laid| earlier.position.piles().cards().any(|was| was.tag == laid.tag && !was.up);
        let mut spots = spots_where(self.position.piles(), |laid| laid.up && !laid.seen && was_down(laid));
        spots.extend(self.showing());
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// The position as a record holds it.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = self.position.setup();
        for laid in setup.piles.cards_mut() {
            *laid = if laid.seen { Laid::new(laid.card, laid.up) } else { Laid::UNKNOWN };
        }
        setup
    }

    /// Writes into `start` which card the unknown one at this spot is. Says whether there is one.
    pub(crate) fn name(&self, (place, depth): Spot, card: Card, start: &mut Setup) -> bool {
        let tag = self.position.pile(place).get(depth).map(|laid| laid.tag);
        let found = self.unknown.iter().find(|(laid, _)| Some(laid.tag) == tag);
        if let Some(&(laid, (place, depth))) = found {
            start.piles.pile_mut(place)[depth] = Laid::new(card, laid.up);
        }
        found.is_some()
    }
}

impl From<Position> for PartlyKnown {
    fn from(position: Position) -> Self {
        let mut table = Self { position, unknown: Vec::new() };
        table.mark_seen();
        table
    }
}

fn spots_where(piles: &Piles, wanted: impl Fn(&Laid) -> bool) -> Vec<Spot> {
    let cards = piles.iter().flat_map(|(place, pile)| (0..).zip(pile).map(move |each| (place, each)));
    cards.filter(|(_, (_, laid))| wanted(laid)).map(|(place, (depth, _))| (place, depth)).collect()
}

fn unknown_spots(piles: &Piles) -> Vec<Spot> {
    spots_where(piles, |laid| laid.is_unknown())
}

pub(super) fn refuse_unknown(piles: &Piles) -> Result<(), SetupError> {
    let unknown = piles.cards().filter(|laid| laid.is_unknown()).count();
    require(unknown == 0, || {
        format!("this needs every card, but the table has {} (??)", count(unknown, "unknown card"))
    })
}

/// The cards of the pack that the piles do not name.
pub(crate) fn unnamed(game: &Game, piles: &Piles) -> Result<Vec<Card>, SetupError> {
    let named = piles.cards().filter(|laid| !laid.is_unknown()).copied().collect();
    let census = Census::of(&game.rules().pack, &Piles { stock: named, ..Piles::default() });
    census.check(true)?;
    Ok(census.missing)
}

fn filled(game: &Game, setup: &Setup, spots: &[Spot], rng: &mut ChaCha8Rng) -> Result<Position, SetupError> {
    let mut cards = unnamed(game, &setup.piles)?;
    let (written, size) = (setup.piles.cards().count(), game.rules().pack.size());
    let miscount = || {
        let cause = format!("with its ?? the table has {}, but the pack has {size}", count(written, "card"));
        cause + ": each unknown card needs a ??, in the stock and under the waste's top too"
    };
    require(written <= size, miscount)?;
    let is_founded = spots.iter().any(|(place, _)| matches!(place, Place::Foundation(_)));
    require(!is_founded, || "a card on a foundation cannot be ??".into())?;
    // Cards beyond those for the unknown places go under the stock.
    let with = |cards: &[Card]| {
        let mut setup = setup.clone();
        for (&(place, depth), &card) in spots.iter().zip(cards) {
            let pile = setup.piles.pile_mut(place);
            let tucks_under = matches!(game.rules().family, Family::Clock(_));
            pile[depth] = Laid::new(card, depth > 0 && pile[depth - 1].up && !tucks_under);
        }
        setup.piles.stock.splice(0..0, cards[spots.len()..].iter().map(|&card| Laid::new(card, false)));
        game.position(setup)
    };
    cards.shuffle(rng);
    if written == size {
        return with(&cards[..spots.len()]);
    }
    with(&cards).map_err(|_| SetupError(miscount()))?;
    let found = (0..ORDERS_OF_DISCARDS).find_map(|_| {
        cards.shuffle(rng);
        with(&less_discards(cards.clone(), spots.len(), |rest| with(rest).is_ok())?).ok()
    });
    found.ok_or_else(|| SetupError(miscount()))
}

/// Takes out single cards and pairs, such as the game may have discarded, until so many are left.
fn less_discards(mut cards: Vec<Card>, left: usize, fits: impl Fn(&[Card]) -> bool) -> Option<Vec<Card>> {
    while cards.len() > left {
        let pairs = (0..cards.len()).flat_map(|one| (one..cards.len()).map(move |other| [one, other]));
        let without = |pair: [usize; 2]| -> Vec<Card> {
            (0..).zip(&cards).filter(|(index, _)| !pair.contains(index)).map(|(_, &card)| card).collect()
        };
        let rest = pairs.map(without).find(|rest| rest.len() >= left && fits(rest))?;
        cards = rest;
    }
    Some(cards)
}
