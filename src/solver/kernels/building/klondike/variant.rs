//! The game that a search plays: the real one, or one in which the end of the talon is a reserve.

use super::masks::{
    ACE_CLASSES, ACES, Cards, ClassCounts, Classes, Copies, aces_after, cards_of, each, lowest, next_in_suit,
    of_rank, one_of_each_class, suit_of, whole_classes,
};
use super::state::{Layout, State};
use super::talon::{Drawing, Places};

/// How cards come back from the foundations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WorryBack {
    Never,
    /// Loose cards go up as soon as they can, and come back as part of a step that needs a parent.
    ///
    /// They come back from the highest rank down, each onto a parent that is there to stay. That fails where
    /// any card may wait in a space, and where a low card lies on a King of its foundation.
    AsNeeded,
    /// Each card goes up, or comes back, in a step of its own.
    AtWill,
}

#[derive(Clone, Copy)]
pub(super) struct Variant<'a, const PACKS: usize> {
    pub layout: &'a Layout<PACKS>,
    pub ranks: u32,
    /// The cards that may lie in a space.
    pub space_fillers: Cards,
    /// Whether a suit's second Ace waits for its first King.
    pub long_foundations: bool,
    pub worry_back: WorryBack,
    pub drawing: Drawing,
}

/// How the loose cards fit on their parents.
pub(super) struct Fit {
    /// The classes with an uncovered card.
    pub open: Classes,
    /// How many more cards of each class it would take to hold all its children. Kings count one rank higher.
    lacking: ClassCounts,
    cleared_columns: u8,
}

impl Fit {
    /// The empty columns left when every card without a parent has taken one.
    #[inline(always)]
    pub fn spaces(&self) -> i32 {
        i32::from(self.cleared_columns) - self.lacking.total() as i32
    }

    pub const fn short_classes(&self) -> Classes {
        self.lacking.any()
    }
}

/// Where a card comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// It is the head that has this copy of the card.
    Head(u8),
    Loose,
    /// It is at this place of the talon.
    Talon(u8),
    Reserve,
    Foundation,
}

impl<const PACKS: usize> State<PACKS> {
    /// How the cards fit when the loose card `bare`, if any, may not be built on.
    #[inline(always)]
    pub fn fit(&self, bare: Cards) -> Fit {
        let (heads, children) = (self.heads.tally(), self.loose().tally().at_parents());
        let loose_parents = self.free.beyond(self.up.with(bare)).tally();
        let not_on_heads = children.minus(heads);
        Fit {
            open: heads.minus(children).any() | loose_parents.minus(not_on_heads).any(),
            lacking: not_on_heads.minus(loose_parents),
            cleared_columns: self.cleared_columns,
        }
    }
}

impl<const PACKS: usize> Variant<'_, PACKS> {
    pub const fn kings(&self) -> Cards {
        of_rank(self.ranks - 1)
    }

    pub const fn any_card_fills_a_space(&self) -> bool {
        self.space_fillers != self.kings()
    }

    /// The cards that each copy's foundations hold or take next.
    #[inline(always)]
    pub fn founded_or_next(&self, up: Copies<PACKS>) -> Copies<PACKS> {
        Copies(std::array::from_fn(|copy| {
            let aces = if copy > 0 && self.long_foundations { aces_after(up.0[0], self.ranks) } else { ACES };
            next_in_suit(up.0[copy]) | aces
        }))
    }

    /// The cards that a foundation takes next.
    #[inline(always)]
    pub fn wanted(&self, state: &State<PACKS>) -> Cards {
        self.founded_or_next(state.up).beyond(state.up).any()
    }

    pub fn foundation_tops(&self, state: &State<PACKS>) -> Cards {
        let tops = |cards: Cards| each(cards).filter(move |&card| next_in_suit(card) & cards == 0);
        let (first, last) = (state.up.0[0], state.up.0[PACKS - 1]);
        let is_buried = |king: &Cards| self.long_foundations && suit_of(*king) & last != 0;
        tops(first).filter(|card| !is_buried(card)).chain(tops(last)).fold(0, |all, card| all | card)
    }

    /// The cards that will never be needed as parents, and those of them that cost no other copy its turn.
    ///
    /// If every copy of a card's children and grandchildren is up or can go straight up, they do so as they
    /// come, and none of them is ever loose. Without worry-back it is also enough that the children are up.
    /// On a long foundation even such a card may have to come back, to free the King beneath.
    #[inline(always)]
    pub fn safe_cards(&self, state: &State<PACKS>) -> (Cards, Cards) {
        let straight_up = self.founded_or_next(state.up).0[PACKS - 1];
        let never_loose = whole_classes(straight_up) << 1 | ACE_CLASSES;
        let childless = never_loose & (never_loose << 1 | ACE_CLASSES);
        let childless = cards_of(match self.worry_back {
            WorryBack::Never => childless | whole_classes(state.up.0[PACKS - 1]) << 1,
            WorryBack::AtWill if self.long_foundations => 0,
            WorryBack::AtWill | WorryBack::AsNeeded => childless,
        });
        (childless, childless & straight_up)
    }

    /// Puts up every card that loses nothing by it, and reports each one.
    ///
    /// A loose card goes if it is childless or will come back when needed. Heads and reserve cards go only if
    /// they are safe, and cards that must be drawn never, since taking one changes which others can be reached.
    #[inline(always)]
    pub fn settle(&self, state: &mut State<PACKS>, mut report: impl FnMut(Cards, Origin)) {
        loop {
            let wanted = self.wanted(state);
            let (childless, safe) = self.safe_cards(state);
            let eager = if self.worry_back == WorryBack::AsNeeded { wanted } else { wanted & childless };
            let (loose, heads) = (eager & state.loose().any(), wanted & safe & state.heads.any());
            let reserve = lowest(wanted & safe & state.reserve());
            if loose | heads | reserve == 0 {
                return;
            }
            let open = cards_of(state.fit(0).open);
            let (rising, origin) = if loose & open != 0 {
                (one_of_each_class(loose & open), Origin::Loose)
            } else if heads & open != 0 {
                let card = lowest(heads & open);
                let copy = if state.heads.0[0] & card == 0 { PACKS - 1 } else { 0 };
                state.heads.0[copy] ^= card;
                state.release(card);
                state.uncover(self.layout.dealt(card, copy as u8));
                (card, Origin::Head(copy as u8))
            } else if reserve != 0 {
                self.take_from_reserve(state, reserve);
                (reserve, Origin::Reserve)
            } else {
                return;
            };
            state.up = state.up.with(rising);
            each(rising).for_each(|card| report(card, origin));
        }
    }

    /// Makes a reserve card loose.
    pub fn take_from_reserve(&self, state: &mut State<PACKS>, card: Cards) {
        state.talon.left ^= lowest(self.layout.places_of(card) & state.talon.left & !self.drawing.ordered);
        state.free = state.free.with(card);
    }

    /// The looser variant in which only the first so many places of the talon must be drawn.
    ///
    /// Whether a card can be reached depends on the cards before it, and on those after it only in that the
    /// card below a taken one shows. The last card is always within reach, so nothing is lost by the cut.
    pub const fn with_ordered(mut self, places: u32) -> Self {
        self.drawing.ordered &= (1 << places) - 1;
        self
    }

    /// A state in which the places `ordered` must be drawn, as a settled state of this variant.
    pub fn adopt(
        &self,
        mut state: State<PACKS>,
        ordered: Places,
        report: impl FnMut(Cards, Origin),
    ) -> State<PACKS> {
        for place in each(state.talon.left & ordered & !self.drawing.ordered) {
            state.at_hand = state.at_hand.with(self.layout.card_at(place));
        }
        state.talon = self.drawing.tidied(state.talon);
        if state.talon.left & self.drawing.ordered == 0 {
            state.talon.redeals = 0;
        }
        self.settle(&mut state, report);
        state
    }
}
