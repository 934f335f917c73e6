//! Builds the foundations from what other formats say of them: their cards in a list, or only their tops.

use super::FormatError;
use crate::cards::{ACE, Card, Pack};
use crate::rules::building::Take;
use crate::rules::{Family, Game, Laid, Piles, storing, unnamed};

type Foundations = Vec<Vec<Card>>;

/// More ways than this to build the written tops are not tried.
const MOST_WAYS: usize = 256;

#[derive(Clone)]
pub(super) enum Founded {
    /// Every card, each after the one it lies on.
    Cards(Vec<Card>),
    /// Each foundation's top or a gap, unless someone has listed every card here too.
    Tops(Vec<Option<Card>>),
}

impl Default for Founded {
    fn default() -> Self {
        Self::Cards(Vec::new())
    }
}

/// Whether what lies under the foundations' tops can be worked out from those.
pub(crate) fn tops_tell_all(game: &Game) -> bool {
    game.rules().plain().is_some() || matches!(game.rules().family, Family::Storing(_) | Family::Grid(_))
}

pub(super) fn takes_suits(game: &Game) -> bool {
    game.rules().plain().is_some_and(|rules| rules.foundations.take == Take::Suits)
}

pub(super) fn base_varies(game: &Game) -> bool {
    game.rules().plain().is_some_and(|rules| rules.foundations.base_varies())
}

impl Founded {
    pub(super) fn cards_mut(&mut self) -> Vec<&mut Card> {
        match self {
            Self::Cards(cards) => cards.iter_mut().collect(),
            Self::Tops(tops) => tops.iter_mut().flatten().collect(),
        }
    }

    /// The `count` foundations that go with the `others`. What lies under a top is told by what is nowhere else.
    pub(super) fn build(
        &self,
        game: &Game,
        count: usize,
        others: &Piles,
    ) -> Result<Vec<Vec<Laid>>, FormatError> {
        let tops = match self {
            Self::Cards(cards) => return stacked(game, count, cards.iter().copied()).map(laid),
            Self::Tops(tops) => tops,
        };
        let written = || tops.iter().flatten().copied();
        // A whole suit lies with its Ace on top.
        let highest = |top: Card| {
            if takes_suits(game) && top.rank() == ACE { game.rules().pack.ranks } else { top.rank() }
        };
        let from_aces =
            written().flat_map(|top| (ACE..=highest(top)).map(move |rank| Card::new(rank, top.suit())));
        let from_aces = stacked(game, count, from_aces);
        let bases = if base_varies(game) { ACE..=game.rules().pack.ranks } else { ACE..=ACE };
        let mut ways: Vec<Foundations> = bases
            .filter(|_| !takes_suits(game))
            .flat_map(|base| under_tops(game, count, base, tops))
            .collect();
        ways.extend(from_aces.as_ref().ok().filter(|_| !base_varies(game)).cloned());
        ways.extend(stacked(game, count, written()).ok().filter(|_| !takes_suits(game)));

        let lacking = game.rules().pack.size().saturating_sub(others.cards().count());
        let misfit = |way: &Foundations| {
            let has_surplus =
                unnamed(game, &Piles { foundations: laid(way.clone()), ..others.clone() }).is_err();
            (lacking.abs_diff(way.concat().len()), has_surplus)
        };
        let mut ways: Vec<_> = ways.into_iter().map(|way| (misfit(&way), way)).collect();
        ways.sort_by_key(|&(misfit, _)| misfit);
        let cards = |way: &Foundations| {
            let mut cards = way.concat();
            cards.sort_unstable();
            cards
        };
        let Some((_, best)) = ways.first() else { return from_aces.map(laid) };
        if ways.iter().any(|(misfit, way)| *misfit == (0, false) && cards(way) != cards(best)) {
            return Err(FormatError::malformed(
                "the foundations' tops do not tell what is under them: list every card",
            ));
        }
        Ok(laid(best.clone()))
    }
}

fn laid(foundations: Foundations) -> Vec<Vec<Laid>> {
    foundations.into_iter().map(|pile| pile.into_iter().map(|card| Laid::new(card, true)).collect()).collect()
}

/// Every card that a foundation takes, in order.
fn course(game: &Game, base: u8, foundation: usize) -> Vec<Card> {
    let pack = &game.rules().pack;
    let wanted = |height: usize| match (game.rules().plain(), &game.rules().family) {
        (Some(rules), _) => rules.foundations.wanted(pack, base, foundation, height),
        (_, Family::Storing(_)) => storing::wanted(pack, foundation, height),
        _ => (height < pack.ranks.into()).then(|| Card::new(ACE + height as u8, pack.suit_of(foundation))),
    };
    (0..).map_while(wanted).collect()
}

/// The ways to build up to these tops, each on its own foundation if they stand in order, or else on the first
/// that takes it.
fn under_tops(game: &Game, count: usize, base: u8, tops: &[Option<Card>]) -> Vec<Foundations> {
    let courses: Foundations = (0..count).map(|foundation| course(game, base, foundation)).collect();
    let is_in_order = tops.len() == count
        && tops.iter().zip(&courses).all(|(top, course)| top.is_none_or(|top| course.contains(&top)));
    let mut placed = if is_in_order { tops.to_vec() } else { vec![None; count] };
    for &top in tops.iter().flatten().filter(|_| !is_in_order) {
        let Some(free) = (0..count).find(|&index| placed[index].is_none() && courses[index].contains(&top))
        else {
            return Vec::new();
        };
        placed[free] = Some(top);
    }
    placed.iter().zip(&courses).fold(vec![Vec::new()], |ways: Vec<Foundations>, (top, course)| {
        let heights = (0..=course.len()).filter(|&height| course[..height].last() == top.as_ref());
        let longer = heights
            .flat_map(|height| ways.iter().map(move |way| [way, &[course[..height].to_vec()][..]].concat()));
        longer.take(MOST_WAYS).collect()
    })
}

/// Lays each card on the foundation where it comes next, or else begins one with it.
fn stacked(game: &Game, count: usize, cards: impl Iterator<Item = Card>) -> Result<Foundations, FormatError> {
    let (pack, any_suit): (&Pack, _) = (&game.rules().pack, takes_suits(game));
    let mut foundations: Foundations = vec![Vec::new(); count];
    for card in cards {
        let follows =
            |top: &Card| top.suit() == card.suit() && pack.is_next_below(top.rank(), card.rank(), true);
        let continues =
            |pile: &Vec<Card>| pile.len() < pack.size() / count && pile.last().is_some_and(follows);
        let begins = |&index: &usize| {
            foundations[index].is_empty() && (any_suit || pack.suit_of(index) == card.suit())
        };
        let index = foundations.iter().position(continues).or_else(|| (0..count).find(begins));
        foundations[index.ok_or_else(|| FormatError::malformed(format!("no foundation takes {card}")))?]
            .push(card);
    }
    if any_suit {
        foundations.iter_mut().for_each(|suit| suit.reverse());
    }
    Ok(foundations)
}
