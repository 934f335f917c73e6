//! A group of piles: what it accepts, what may leave, how many it holds and what refills it.

use crate::cards::sets::{CLUBS, Cards, PACK, of_rank};
use crate::cards::{ACE, Card, KING, Pack, Suit};
use crate::rules::building::{Build, Runs, Shape, Spaces, Zone};
use crate::rules::{Laid, Place};

#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// What other words call it.
    pub name: String,
    /// What a player calls one of its piles.
    pub noun: String,
    pub zone: Zone,
    /// In order, and all of one kind.
    pub places: Vec<Place>,
    pub shape: Shape,
    /// A card goes on another if any of these holds.
    pub links: Vec<Link>,
    pub wrap: bool,
    /// A pile goes on only by the link that its bottom two cards follow.
    pub keeps_direction: bool,
    /// The only rank that fills a space, and the only bottom card that is built on.
    pub base: Option<u8>,
    pub spaces: Spaces,
    /// The most cards after a move. Deals pay it no heed.
    pub limit: Option<usize>,
    /// What may leave together, and what may arrive together from another group.
    pub runs: Runs,
    /// An empty pile at once takes a card from the first of these that has one.
    pub refill: Vec<Source>,
    /// A face-down card turns up only when it is the last of its pile.
    pub blind: bool,
    /// A finished pile turns face down, and is out of play.
    pub closes: bool,
    pub faces: Faces,
}

/// A suit test and a rank step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub suits: Build,
    /// The card's rank less that of the card beneath. With `None`, any ranks do.
    pub step: Option<i8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Waste,
    Stock,
    /// The group's tallest pile, and the first of those.
    Group(usize),
}

/// How the cards of a group's piles can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faces {
    Up,
    /// Down, but for the top one.
    Down,
    /// Some down, under all that are up.
    DownUnderUp,
    /// Down cards may lie on cards that are up.
    Mixed,
}

impl Link {
    pub const DOWN: Option<i8> = Some(-1);

    pub fn holds(self, pack: &Pack, wrap: bool, card: Card, parent: Card) -> bool {
        let apart = card.rank() as i8 - parent.rank() as i8;
        let ranks_fit = |step: i8| apart == step || (wrap && (apart - step) % pack.ranks as i8 == 0);
        self.step.is_none_or(ranks_fit) && self.suits.allows(card, parent)
    }

    /// The cards of the pack for which it [holds](Link::holds) on this parent.
    fn builders(self, pack: &Pack, wrap: bool, parent: Card) -> Cards {
        let ranks = match self.step.map(|step| parent.rank() as i8 + step) {
            None => PACK,
            Some(rank) if wrap => of_rank((rank - 1).rem_euclid(pack.ranks as i8) as u8 + 1),
            Some(rank) if (ACE..=KING).contains(&(rank as u8)) => of_rank(rank as u8),
            Some(_) => 0,
        };
        let fits = |suit: Suit| Cards::from(self.suits.allows(Card::new(ACE, suit), parent)) << suit as u8;
        ranks & (CLUBS * Suit::ALL.into_iter().map(fits).sum::<Cards>())
    }
}

impl Build {
    /// Whether the suits fit, whatever the ranks.
    pub fn allows(self, card: Card, parent: Card) -> bool {
        match self {
            Self::Alternate => card.is_red() != parent.is_red(),
            Self::Suit => card.suit() == parent.suit(),
            Self::Colour => card.is_red() == parent.is_red(),
            Self::OtherSuit => card.suit() != parent.suit(),
            Self::Any | Self::Free => true,
            Self::None => false,
        }
    }
}

impl Group {
    pub fn has(&self, place: Place) -> bool {
        self.places.first().is_some_and(|&first| first <= place) && self.places.last() >= Some(&place)
    }

    /// Whether no move ever puts a card here.
    pub fn takes_nothing(&self) -> bool {
        self.links.is_empty() && self.spaces == Spaces::None
    }

    /// Whether any link lets `card` go on `parent`.
    pub fn builds_on(&self, pack: &Pack, card: Card, parent: Card) -> bool {
        self.links.iter().any(|link| link.holds(pack, self.wrap, card, parent))
    }

    /// The cards that [build on](Group::builds_on) `parent`.
    pub fn builders(&self, pack: &Pack, parent: Card) -> Cards {
        self.links.iter().fold(0, |cards, link| cards | link.builders(pack, self.wrap, parent))
    }

    fn follows(&self, pack: &Pack, link: Link, cards: &[Laid]) -> bool {
        cards.windows(2).all(|pair| link.holds(pack, self.wrap, pair[1].card, pair[0].card))
    }

    /// Whether the cards follow one link throughout.
    pub fn is_run(&self, pack: &Pack, cards: &[Laid]) -> bool {
        self.links.iter().any(|&link| self.follows(pack, link, cards))
    }

    /// Whether `card` keeps to the way that the pile's first two cards go, if they are a run.
    pub fn keeps_its_way(&self, pack: &Pack, pile: &[Laid], card: Card) -> bool {
        let ([_, _, ..], Some(top)) = (pile, pile.last()) else { return true };
        let shown = pile[0].up && pile[1].up;
        let way = self.links.iter().find(|&&link| shown && self.follows(pack, link, &pile[..2]));
        way.is_none_or(|link| link.holds(pack, self.wrap, card, top.card))
    }

    /// Whether these face-up cards, from the top of a pile, can move as one. Some rules also limit how many do.
    pub fn holds_together(&self, pack: &Pack, cards: &[Laid]) -> bool {
        let all = |suits: Build| cards.iter().all(|laid| suits.allows(laid.card, cards[0].card));
        cards.len() == 1
            || match self.runs {
                Runs::Single | Runs::Pick => false,
                Runs::Heap => true,
                Runs::Suit => all(Build::Suit) && self.is_run(pack, cards),
                Runs::Colour => all(Build::Colour) && self.is_run(pack, cards),
                Runs::Any | Runs::Whole | Runs::OneOrAll | Runs::Supermove => self.is_run(pack, cards),
            }
    }

    /// How many cards a finished pile has.
    pub fn full_length(&self, pack: &Pack) -> usize {
        self.limit.unwrap_or(pack.ranks.into())
    }

    pub fn is_finished(&self, pack: &Pack, pile: &[Laid]) -> bool {
        pile.len() == self.full_length(pack)
            && (self.closes || pile.iter().all(|laid| laid.up))
            && self.base.is_none_or(|base| pile[0].card.rank() == base)
            && self.is_run(pack, pile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::sets::{id_of, only};

    #[test]
    fn a_links_builders_are_the_cards_that_it_holds_for() {
        let builds = [Build::Alternate, Build::Suit, Build::Colour, Build::OtherSuit, Build::Any];
        let steps = || (-12..=12).map(Some).chain([None]);
        let links = builds.into_iter().flat_map(|suits| steps().map(move |step| Link { suits, step }));
        for (link, (ranks, wrap)) in
            links.flat_map(|link| [(13, false), (13, true), (5, true)].map(|pack| (link, pack)))
        {
            let pack = Pack { ranks, ..Pack::default() };
            let cards = || (0..52).map(Card::from_index).filter(|&card| pack.copies(card) > 0);
            for parent in cards() {
                let builders = link.builders(&pack, wrap, parent);
                let agrees =
                    |card| (builders & only(id_of(card)) != 0) == link.holds(&pack, wrap, card, parent);
                assert!(cards().all(agrees), "{link:?} on {parent}");
            }
        }
    }
}
