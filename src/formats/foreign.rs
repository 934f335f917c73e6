//! What other programs' files have in common: piles without a game, and a looser idea of the foundations.

use super::FormatError;
use super::games::Games;
use crate::cards::{Card, DealNumber, Pack};
use crate::rules::building::Take;
use crate::rules::{Family, Game, Laid, Piles, Position, Setup};

/// The game that fc-solve plays unless told another.
const USUAL_GAME: &str = "freecell";

/// The piles of a game's first deal, which show what piles it has and how they are filled.
pub(super) fn sample_piles(game: &Game) -> Piles {
    game.deal(DealNumber::new(1).expect("deals count from 1")).setup().piles
}

/// A position as another program writes it.
#[derive(Default)]
pub(super) struct Layout {
    /// All but the foundations.
    pub(super) piles: Piles,
    /// Every card on the foundations, each after the one it lies on.
    pub(super) founded: Vec<Card>,
    /// The top of a chaining game's waste. The cards under it are not written.
    pub(super) hole: Option<Card>,
}

impl Layout {
    /// The layout of a building game, or of one like Golf, if `format` loses nothing that bears on play.
    pub(super) fn of(position: &Position, format: &'static str) -> Result<Self, FormatError> {
        let refuse = |what: String| Err(FormatError::inexpressible(format, what));
        if position.redeals() > 0 && position.redeals_left().is_some() {
            return refuse("the number of redeals used".into());
        }
        let mut piles = position.piles().clone();
        let mut founded: Vec<Card> = piles.foundations.drain(..).flatten().map(|laid| laid.card).collect();
        let hole = match &position.game().rules().family {
            Family::Building(rules) => {
                if rules.foundations.take == Take::Suits {
                    founded.reverse();
                }
                None
            }
            Family::Chaining(rules) if rules.peaks().is_none() => piles.waste.drain(..).next_back(),
            _ => return refuse(format!("a game of {}", position.game().title())),
        };
        Ok(Self { piles, founded, hole: hole.map(|laid| laid.card) })
    }

    pub(super) fn into_position(self, game: &Game) -> Result<Position, FormatError> {
        let Self { mut piles, founded, hole } = self;
        let (rules, sample) = (game.rules(), sample_piles(game));
        if !matches!(rules.family, Family::Folding(_) | Family::Grid(_))
            && piles.tableau.len() != sample.tableau.len()
        {
            let (given, wanted) = (piles.tableau.len(), sample.tableau.len());
            return Err(FormatError::malformed(format!(
                "there are {given} columns, but {} has {wanted}",
                game.title()
            )));
        }
        piles.foundations = vec![Vec::new(); sample.foundations.len()];
        let takes_suits =
            matches!(&rules.family, Family::Building(rules) if rules.foundations.take == Take::Suits);
        founded
            .into_iter()
            .try_for_each(|card| found(&mut piles.foundations, &rules.pack, takes_suits, card))?;
        if takes_suits {
            piles.foundations.iter_mut().for_each(|suit| suit.reverse());
        }
        if let Some(top) = hole {
            if !matches!(rules.family, Family::Chaining(_)) {
                return Err(FormatError::malformed(format!(
                    "{} has no single foundation to hold {top}",
                    game.title()
                )));
            }
            piles.waste.push(Laid::new(top, true));
            bury_the_rest(&mut piles, &rules.pack);
        }
        Ok(game.position(Setup { piles, ..Setup::default() })?)
    }
}

/// Lays a card on the foundation where it comes next, or else begins one with it.
fn found(foundations: &mut [Vec<Laid>], pack: &Pack, any_suit: bool, card: Card) -> Result<(), FormatError> {
    let height = pack.size() / foundations.len().max(1);
    let continues = |pile: &Vec<Laid>| {
        let follows =
            |top: Card| top.suit() == card.suit() && pack.is_next_below(top.rank(), card.rank(), true);
        pile.len() < height && pile.last().is_some_and(|top| follows(top.card))
    };
    let begins =
        |&index: &usize| foundations[index].is_empty() && (any_suit || pack.suit_of(index) == card.suit());
    let index = foundations.iter().position(continues).or_else(|| (0..foundations.len()).find(begins));
    let index = index.ok_or_else(|| FormatError::malformed(format!("no foundation takes {card}")))?;
    foundations[index].push(Laid::new(card, true));
    Ok(())
}

/// Puts the cards that are nowhere else under the waste's top, since they must have been played.
fn bury_the_rest(piles: &mut Piles, pack: &Pack) {
    for card in (0..52).map(Card::from_index) {
        let written = piles.cards().filter(|laid| laid.card == card).count();
        (written..pack.copies(card)).for_each(|_| piles.waste.insert(0, Laid::new(card, true)));
    }
}

/// Builds a position for the game that the caller named, or else for the one that the piles fit.
///
/// `written` is what the file holds, and `build` reads it as a given game.
pub(super) fn recognise(
    games: &Games,
    written: &Piles,
    build: impl Fn(&Game) -> Result<Position, FormatError>,
) -> Result<Position, FormatError> {
    let attempt = |game: &Game| build(&games.adjust(game)?);
    if let Some(given) = &games.given {
        return attempt(given);
    }
    let usual = Game::builtin(USUAL_GAME)?;
    if let Ok(position) = attempt(&usual) {
        return Ok(position);
    }
    let mut candidates: Vec<(usize, Game)> = (std::iter::once(usual).chain(Game::builtins()))
        .filter_map(|game| Some((distance(written, &sample_piles(&games.adjust(&game).ok()?)), game)))
        .collect();
    candidates.sort_by_key(|&(distance, _)| distance);
    let mut fitting: Vec<Position> = Vec::new();
    for (distance, game) in &candidates {
        match attempt(game) {
            Ok(position) if *distance == 0 => return Ok(position),
            Ok(position) => fitting.push(position),
            Err(_) => {}
        }
    }
    if fitting.len() > 1 {
        let names: Vec<&str> = fitting.iter().map(|position| position.game().name()).collect();
        return Err(FormatError::malformed(format!("name the game: these piles fit {}", names.join(", "))));
    }
    let (_, nearest) =
        candidates.first().ok_or_else(|| FormatError::malformed("no game has these house rules"))?;
    fitting.pop().map_or_else(|| attempt(nearest), Ok).map_err(|cause| {
        FormatError::malformed(format!(
            "{cause} (taking the game to be {}, since none was named)",
            nearest.name()
        ))
    })
}

/// How unlike a game's opening the written piles are. It is 0 for a fresh deal of that game.
fn distance(written: &Piles, sample: &Piles) -> usize {
    const COLUMN_WEIGHT: usize = 100;
    // A waste's only card may be written apart, as a foundation.
    let talon = |piles: &Piles| (piles.stock.len() + piles.waste.len()).max(1);
    let in_columns =
        written.tableau.iter().zip(&sample.tableau).map(|(one, other)| one.len().abs_diff(other.len()));
    COLUMN_WEIGHT * written.tableau.len().abs_diff(sample.tableau.len())
        + in_columns.sum::<usize>()
        + talon(written).abs_diff(talon(sample)).saturating_sub(1)
}
