//! What other programs' files have in common: piles without a game, and cards out of play left unwritten.

use super::FormatError;
use super::foundations::{Founded, takes_suits};
use super::suits::SuitMap;
use crate::cards::{Card, DealNumber, Pack};
use crate::rules::building::{Foundation, Ladder, Start, SuitRule};
use crate::rules::chaining::Chaining;
use crate::rules::{Family, Game, Laid, PartlyKnown, Peaks, Piles, Position, Setup, unnamed};

/// The piles of a game's first deal, which show what piles it has and how they are filled.
pub(super) fn sample_piles(game: &Game) -> Piles {
    game.deal(DealNumber::FIRST).setup().piles
}

pub(super) fn peaks_of(game: &Game) -> Option<Peaks> {
    match &game.rules().family {
        Family::Pairing(rules) => rules.peaks(),
        Family::Chaining(rules) => rules.peaks(),
        _ => None,
    }
}

/// Whether the talon is whole, as pysol-cards prints it, in a game whose deal ends with a draw.
pub(super) fn is_before_opening_draw(piles: &Piles, sample: &Piles) -> bool {
    let heights = |piles: &Piles| {
        let mut heights = Vec::from_iter(piles.tableau.iter().map(Vec::len));
        heights.sort_unstable();
        heights
    };
    piles.waste.is_empty()
        && piles.stock.len() == sample.stock.len() + sample.waste.len()
        && heights(piles) == heights(sample)
}

/// A position as another program writes it.
#[derive(Default)]
pub(super) struct Layout {
    /// All but the foundations.
    pub(super) piles: Piles,
    pub(super) founded: Founded,
    /// The top of a chaining game's waste. The cards under it are not written.
    pub(super) hole: Option<Card>,
    /// How many cards a folded row must lack for them to be taken as buried, and not as left out by mistake.
    pub(super) fewest_folded: Option<usize>,
}

/// A position of a building game, or of one like Golf, in the parts that other programs write.
pub(super) struct Export {
    /// All but the foundations.
    pub(super) piles: Piles,
    /// Every card on the foundations, each after the one it lies on.
    pub(super) founded: Vec<Card>,
    pub(super) hole: Option<Card>,
}

impl Export {
    /// Refuses if `format` would lose something that bears on play.
    pub(super) fn of(position: &Position, format: &'static str) -> Result<Self, FormatError> {
        let refuse = |what: String| Err(FormatError::inexpressible(format, what));
        if position.redeals() > 0 && position.redeals_left().is_some() {
            return refuse("the number of redeals used".into());
        }
        let (game, mut piles) = (position.game(), position.piles().clone());
        let mut founded: Vec<Card> = piles.foundations.drain(..).flatten().map(|laid| laid.card).collect();
        if takes_suits(game) {
            founded.reverse();
        }
        let hole = match &game.rules().family {
            _ if game.rules().plain().is_some() => None,
            Family::Chaining(rules) if rules.peaks().is_none() && rules.holes == 1 => {
                piles.waste.drain(..).next_back()
            }
            _ => return refuse(format!("a game of {}", game.title())),
        };
        Ok(Self { piles, founded, hole: hole.map(|laid| laid.card) })
    }
}

impl Layout {
    /// Checks it as a table of the game. `counts` has all that a position holds besides its piles.
    pub(super) fn into_table(mut self, game: &Game, counts: Setup) -> Result<PartlyKnown, FormatError> {
        let (rules, sample) = (game.rules(), sample_piles(game));
        // Elsewhere, "H-5" does not say which cards a foundation holds.
        let is_usual = |own: &Foundation| {
            (own.build, own.start, &own.ladder) == (SuitRule::Suit, Start::Rank(1), &Ladder::Step(1))
        };
        if rules.model().is_some_and(|model| model.plain.is_none() && !model.foundations.iter().all(is_usual))
        {
            return Err(FormatError::malformed(format!(
                "a position of {} must be given as a record",
                game.title()
            )));
        }
        self.take_suits_of(&rules.pack);
        let Self { mut piles, founded, hole, fewest_folded } = self;
        let (given, wanted, title) = (piles.tableau.len(), sample.tableau.len(), game.title());
        if !matches!(rules.family, Family::Folding(_) | Family::Grid(_)) && given != wanted {
            return Err(FormatError::malformed(format!(
                "there are {given} columns, but {title} has {wanted}"
            )));
        }
        if piles.foundations.is_empty() {
            piles.foundations = founded.build(game, sample.foundations.len(), &piles)?;
        }
        match (&rules.family, hole) {
            (Family::Chaining(chaining), _) => {
                piles.waste.extend(hole.map(|top| Laid::new(top, true)));
                fill_waste(&mut piles, game, chaining, &sample);
            }
            (_, Some(top)) => {
                return Err(FormatError::malformed(format!(
                    "{title} has no single foundation to hold {top}"
                )));
            }
            (Family::Folding(_), _) => bury_the_rest(&mut piles, game, fewest_folded),
            _ => {}
        }
        Ok(PartlyKnown::new(game, &Setup { piles, ..counts }, 0)?)
    }

    fn take_suits_of(&mut self, pack: &Pack) {
        let named = self.piles.cards().filter(|laid| !laid.is_unknown()).map(|laid| laid.card);
        let mut apart = self.founded.cards_mut();
        apart.extend(&mut self.hole);
        let suits = SuitMap::onto(pack, named.chain(apart.iter().map(|card| **card)));
        apart.into_iter().for_each(|card| *card = suits.card(*card));
        suits.apply(self.piles.cards_mut());
    }
}

/// The cards that are nowhere on the table. Among unknown cards, they are unknown too.
fn unwritten(piles: &Piles, game: &Game) -> Vec<Laid> {
    let lacking = game.rules().pack.size().saturating_sub(piles.cards().count());
    if piles.cards().any(|laid| laid.is_unknown()) {
        return vec![Laid::UNKNOWN; lacking];
    }
    unnamed(game, piles)
        .unwrap_or_default()
        .into_iter()
        .take(lacking)
        .map(|card| Laid::new(card, true))
        .collect()
}

/// Puts the cards that are nowhere else under the waste's top.
///
/// Until the first draw each must have a neighbour in rank among them. One that has none is simply missing.
fn fill_waste(piles: &mut Piles, game: &Game, rules: &Chaining, sample: &Piles) {
    let Some(&top) = piles.waste.last() else { return };
    piles.waste.retain(|laid| !laid.is_unknown());
    piles.waste.extend(top.is_unknown().then_some(top));
    let (played, has_drawn) = (unwritten(piles, game), piles.stock.len() < sample.stock.len());
    let follows =
        |one: &Laid, other: &Laid| rules.follows(&game.rules().pack, one.card.rank(), other.card.rank());
    let has_neighbour = |laid: &Laid| {
        played.iter().chain(&piles.waste).any(|other| follows(laid, other) || follows(other, laid))
    };
    let played: Vec<Laid> =
        played.iter().copied().filter(|laid| has_drawn || laid.is_unknown() || has_neighbour(laid)).collect();
    piles.waste.splice(0..0, played);
}

/// Puts the cards that are nowhere else under the first pile, as only the tops of a folded row are written.
fn bury_the_rest(piles: &mut Piles, game: &Game, fewest: Option<usize>) {
    piles.tableau.retain(|pile| !pile.is_empty());
    let buried = unwritten(piles, game);
    if let Some(first) =
        piles.tableau.first_mut().filter(|_| fewest.is_some_and(|fewest| buried.len() >= fewest))
    {
        first.splice(0..0, buried);
    }
}
