//! The rules that this kernel can play, and what follows from them for sets of cards.

use crate::cards::sets::{CLUBS, Cards, HEARTS, RANK, raised, recoloured, twins};

/// Which suits a card may be built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Build {
    InSuit,
    Alternate,
    AnySuit,
}

/// Where the cards outside the columns and foundations lie. Either way they are called loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Store {
    Cells(u32),
    /// Any of its cards may leave and none may enter. Cards move singly, and any may fill a space.
    Reserve,
}

/// How long a run the rules let move at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carry {
    OneCard,
    /// As many as could move one by one through the free cells and, if any card fills them, the spaces.
    Supermove,
    Unlimited,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Variant {
    pub(super) pack: Cards,
    pub(super) columns: usize,
    pub(super) build: Build,
    pub(super) store: Store,
    pub(super) carry: Carry,
    /// The cards that may found a column.
    pub(super) fills_space: Cards,
    pub(super) worry_back: bool,
}

impl Variant {
    /// The cards, together with all that build just as they do.
    #[inline]
    pub(super) fn alike(&self, cards: Cards) -> Cards {
        let pairs = cards | twins(cards);
        match self.build {
            Build::InSuit => cards,
            Build::Alternate => pairs,
            Build::AnySuit => pairs | recoloured(pairs),
        }
    }

    /// One card to stand for each kind of alike cards in the set.
    #[inline]
    pub(super) fn kinds(&self, cards: Cards) -> Cards {
        match self.build {
            Build::InSuit => cards,
            Build::Alternate => self.alike(cards) & (CLUBS | HEARTS),
            Build::AnySuit => self.alike(cards) & CLUBS,
        }
    }

    /// The cards that can be built on any of these.
    #[inline]
    pub(super) fn children(&self, cards: Cards) -> Cards {
        self.matching(cards) >> RANK
    }

    /// The cards that any of these can be built on.
    #[inline]
    pub(super) fn parents(&self, cards: Cards) -> Cards {
        self.matching(cards) << RANK & self.pack
    }

    #[inline]
    fn matching(&self, cards: Cards) -> Cards {
        let alike = self.alike(cards);
        if self.build == Build::Alternate { recoloured(alike) } else { alike }
    }

    /// The card that each foundation takes next.
    #[inline]
    pub(super) fn wanted(&self, home: Cards) -> Cards {
        raised(home, 1) & !home & self.pack
    }

    /// The longest run that the search moves in one step. Under [`Carry::OneCard`] it goes by way of the cells.
    #[inline]
    pub(super) fn longest_run(&self, free_cells: u32, spare_spaces: u32) -> u32 {
        match self.carry {
            Carry::Unlimited => u32::MAX,
            Carry::Supermove if self.fills_space == self.pack => (free_cells + 1) << spare_spaces,
            Carry::Supermove | Carry::OneCard => free_cells + 1,
        }
    }

    /// The wanted cards that can go home without harm, and so never need to be worried back.
    ///
    /// A card is of use in a column only to hold a child. In suit, its child is home already. Otherwise, if
    /// every child is wanted, and is itself of no use because its own children are home or wanted, then a child
    /// can go home wherever it would have been built on the card. When the children are all home that is
    /// enough, but only without worry-back: with it, one of them may have to come down again.
    ///
    /// It needs one pack, building that does not wrap, and no pile that refills itself.
    #[inline]
    pub(super) fn safe(&self, home: Cards) -> Cards {
        let colour_home = home & twins(home);
        let other_colour_home = recoloured(colour_home);
        let useless = match self.build {
            Build::InSuit => self.pack,
            Build::AnySuit => raised(colour_home & other_colour_home, 2),
            Build::Alternate => {
                let children_home = if self.worry_back { 0 } else { raised(other_colour_home, 1) };
                children_home | raised(other_colour_home, 2) & raised(twins(home), 3)
            }
        };
        self.wanted(home) & useless
    }
}
