//! A position of Yukon, and the moves that the rules allow.

use crate::rules::{Move, Place, Position};

/// No card: what a column starts on and what covers its top.
pub(super) const NONE: Id = 63;
use crate::cards::sets::{ACES, Cards, Id, card_of, children, id_of, members, only};

/// The rule words that the kernel serves.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub(super) builds_in_suit: bool,
    pub(super) any_card_fills_space: bool,
    pub(super) worry_back: bool,
}

impl Variant {
    /// Whether the reasoning of [`super::outline`] holds.
    pub(super) const fn has_outline(self) -> bool {
        !self.builds_in_suit && !self.any_card_fills_space
    }
}

/// The rules, and the columns as they lay when the search began.
pub(super) struct Layout {
    pub(super) variant: Variant,
    pub(super) pack: Cards,
    pub(super) kings: Cards,
    pub(super) columns: u32,
    pub(super) face_down: Cards,
    /// The bottom card of each column.
    pub(super) bottoms: Cards,
    pub(super) links: Links,
    /// For each card, all those that lay above it.
    pub(super) above: [Cards; 64],
}

/// Columns as chains of cards.
#[derive(Clone, Copy)]
pub(super) struct Links {
    under: [Id; 64],
    cover: [Id; 64],
}

/// What has been done for good, but for worrying back. It leaves out where the moved cards lie.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The cards that lie on a face-up parent, in a space that takes them, or on a foundation. All others
    /// lie where they did at the start.
    pub(super) moved: Cards,
    /// The cards on the foundations.
    pub(super) home: Cards,
    /// The cards on which no unmoved card lies.
    pub(super) bared: Cards,
}

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) progress: Progress,
    pub(super) links: Links,
    pub(super) tops: Cards,
    pub(super) bottoms: Cards,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// A card goes, with all that lie on it or from its foundation, onto a parent or [`NONE`], a space.
    Build {
        card: Id,
        onto: Id,
    },
    Found(Id),
}

impl Layout {
    pub(super) fn of(position: &Position, variant: Variant) -> (Self, Board) {
        let ranks = position.game().rules().pack.ranks;
        let tableau = &position.piles().tableau;
        let mut layout = Self {
            variant,
            pack: only(4 * ranks) - 1,
            kings: ACES << (4 * (ranks - 1)),
            columns: tableau.len() as u32,
            face_down: 0,
            bottoms: 0,
            links: Links { under: [NONE; 64], cover: [NONE; 64] },
            above: [0; 64],
        };
        let (mut in_columns, mut built, mut tops) = (0, 0, 0);
        for column in tableau {
            let (mut cover, mut above) = (NONE, 0);
            for laid in column.iter().rev() {
                let card = id_of(laid.card);
                layout.links.join(cover, card);
                layout.above[usize::from(card)] = above;
                layout.face_down |= if laid.up { 0 } else { only(card) };
                built |= if laid.up { layout.children(only(card)) & only(cover) } else { 0 };
                (cover, above) = (card, above | only(card));
            }
            layout.bottoms |= only(cover) & layout.pack;
            tops |= column.last().map_or(0, |top| only(id_of(top.card)));
            in_columns |= above;
        }
        let home = layout.pack & !in_columns;
        let mut progress = Progress { moved: home, home, bared: tops | home };
        progress.mark_moved(&layout, built | layout.bottoms & layout.fillers());
        let board = Board { progress, links: layout.links, tops, bottoms: layout.bottoms };
        (layout, board)
    }

    /// The cards that may be built on these.
    #[inline]
    pub(super) const fn children(&self, cards: Cards) -> Cards {
        if self.variant.builds_in_suit { cards >> 4 } else { children(cards) }
    }

    /// The cards that may enter a space.
    pub(super) const fn fillers(&self) -> Cards {
        if self.variant.any_card_fills_space { self.pack } else { self.kings }
    }
}

impl Links {
    #[inline]
    pub(super) const fn under(&self, card: Id) -> Id {
        self.under[card as usize % 64]
    }

    #[inline]
    pub(super) const fn cover(&self, card: Id) -> Id {
        self.cover[card as usize % 64]
    }

    /// Either may be [`NONE`], whose own links mean nothing.
    #[inline]
    const fn join(&mut self, card: Id, under: Id) {
        self.under[card as usize % 64] = under;
        self.cover[under as usize % 64] = card;
    }

    #[inline]
    pub(super) const fn top_over(&self, mut card: Id) -> Id {
        while self.cover(card) != NONE {
            card = self.cover(card);
        }
        card
    }
}

impl Progress {
    #[inline]
    pub(super) fn mark_moved(&mut self, layout: &Layout, cards: Cards) {
        self.bared |= members(cards & !self.moved)
            .fold(0, |bared, card| bared | only(layout.links.under(card)))
            & layout.pack;
        self.moved |= cards;
    }

    /// The face-up cards of the columns.
    #[inline]
    pub(super) const fn face_up(&self, layout: &Layout) -> Cards {
        (self.bared | !layout.face_down) & layout.pack & !self.home
    }

    /// The cards that the foundations want.
    #[inline]
    pub(super) const fn wanted(&self, layout: &Layout) -> Cards {
        (self.home << 4 | ACES) & !self.home & layout.pack
    }

    /// The foundations' top cards, if they may come back.
    #[inline]
    pub(super) const fn returnable(&self, layout: &Layout) -> Cards {
        if layout.variant.worry_back { self.home & !(self.home >> 4) } else { 0 }
    }

    /// One of the `free` cards that may go up without looking at other moves.
    ///
    /// In a column, a card is of use only as a parent. So it may go once its children are home: not sooner,
    /// since even an Ace may need a parent, to carry a heap off what it covers. Where cards come back, the
    /// children may be wanted as parents in turn, so their own children must be home too.
    #[inline]
    pub(super) fn safe_to_found(&self, layout: &Layout, free: Cards) -> Option<Id> {
        members(free & self.wanted(layout)).find(|&card| {
            let children = layout.children(only(card));
            let grandchildren = if layout.variant.worry_back { layout.children(children) } else { 0 };
            (children | grandchildren) & !self.home == 0
        })
    }
}

impl Board {
    #[inline]
    pub(super) fn play(&mut self, layout: &Layout, step: Step) {
        let (Step::Build { card, .. } | Step::Found(card)) = step;
        if self.progress.home & only(card) == 0 {
            let under = self.links.under(card);
            self.links.join(NONE, under);
            self.tops |= only(under) & layout.pack;
            self.bottoms &= !only(card);
            self.progress.mark_moved(layout, only(card));
        } else {
            self.tops |= only(card);
            self.progress.home &= !only(card);
        }
        if let Step::Build { onto, .. } = step {
            self.links.join(card, onto);
            self.tops &= !only(onto);
            self.bottoms |= if onto == NONE { only(card) } else { 0 };
        } else {
            self.tops &= !only(card);
            self.progress.home |= only(card);
        }
    }

    /// Whether `parent` is the top of another column than the one that holds `card`.
    #[inline]
    pub(super) const fn is_open_to(&self, parent: Id, card: Id) -> bool {
        self.tops & only(parent) != 0 && self.links.top_over(card) != parent
    }

    /// Writes steps from `position`, which this board stands for, as plain moves.
    pub(super) fn spell(mut self, layout: &Layout, position: &Position, steps: &[Step]) -> Vec<Move> {
        let columns = position.piles().tableau.iter();
        let mut tops: Vec<Id> =
            columns.map(|column| column.last().map_or(NONE, |top| id_of(top.card))).collect();
        let mut line = Vec::with_capacity(steps.len());
        for &step in steps {
            let (Step::Build { card, .. } | Step::Found(card)) = step;
            let top = self.links.top_over(card);
            let column_topped_by = |top: Id| tops.iter().position(|&other| other == top);
            let from = column_topped_by(top);
            let to = if let Step::Build { onto, .. } = step { column_topped_by(onto) } else { None };
            for (column, new_top) in [(from, self.links.under(card)), (to, top)] {
                if let Some(column) = column {
                    tops[column] = new_top;
                }
            }
            let place = |column: Option<usize>| {
                column.map_or(Place::Foundation(card % 4), |index| Place::Tableau(index as u8))
            };
            line.push(Move::shift(card_of(card), place(from), place(to)));
            self.play(layout, step);
        }
        line
    }
}
