//! A position of Spider, and the moves that the rules allow.
//!
//! A column is a chain: each card knows the one it lies on. So a run moves by changing one link, and the
//! tally and hashes of the links follow in constant time.

use crate::cards::Card;
use crate::rules::{Move, Place, Position};
use crate::solver::search::{Bits, mix};

pub(super) const MOST_CARDS: usize = 208;
pub(super) const MOST_COLUMNS: usize = 16;

/// A card's number: those in the columns come first, then the stock in the order that it is dealt.
pub(super) type Id = u8;
/// What the bottom card of a column lies on, and the top of an empty one.
pub(super) const TABLE: Id = MOST_CARDS as Id;

/// Sixteen times the suit, plus the rank; 0 for the table.
pub(super) type Face = u8;
pub(super) const FACES: usize = 64;

/// How a card lies on the one under it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// On the next higher card of its suit.
    Suited,
    /// On the next higher rank of another suit.
    Mixed,
    /// On the table.
    Grounded,
    /// On a higher rank, but not the next.
    Gap,
    /// On its own rank or a lower one.
    Inverted,
    /// On a face-down card, whichever that is.
    Hiding,
}

pub(super) const LINKS: usize = Link::Hiding as usize + 1;

impl Link {
    const fn between(face: usize, under: usize) -> Self {
        match (face % 16 + 1, under % 16) {
            (_, 0) => Self::Grounded,
            _ if face + 1 == under => Self::Suited,
            (parent, rank) if rank == parent => Self::Mixed,
            (parent, rank) if rank > parent => Self::Gap,
            _ => Self::Inverted,
        }
    }

    /// Whether only the stock can make such a link, so that undoing it is progress for good.
    pub(super) fn is_break(self) -> bool {
        self >= Self::Gap
    }
}

static LINK_BETWEEN: [[Link; FACES]; FACES] = {
    let mut links = [[Link::Grounded; FACES]; FACES];
    let mut pair = 0;
    while pair < FACES * FACES {
        links[pair / FACES][pair % FACES] = Link::between(pair / FACES, pair % FACES);
        pair += 1;
    }
    links
};

/// What stays the same throughout a search.
pub(super) struct Layout {
    faces: [Face; 256],
    /// An odd random number for each card.
    codes: [u64; 256],
    cards: u8,
    pub(super) columns: usize,
    pub(super) highest_rank: u8,
    suits: u8,
    pub(super) deals_on_empty: bool,
    discards_at_once: bool,
}

#[derive(Clone)]
pub(super) struct Board {
    under: [Id; MOST_CARDS],
    pub(super) tops: [Id; MOST_COLUMNS],
    /// The lowest card of the suited run at the top of each column.
    pub(super) bases: [Id; MOST_COLUMNS],
    /// The highest face-down card of each column.
    hidden: [Id; MOST_COLUMNS],
    /// How many links there are of each sort. Discarded suits keep their inner ones.
    pub(super) tally: [u8; LINKS],
    /// The next card of the stock.
    pub(super) next: Id,
    pub(super) suits_left: u8,
    /// A hash of all the links.
    pub(super) links_hash: u64,
    /// A hash of the cards that lie on a break.
    pub(super) breaks_hash: u64,
}

/// A card of a column, with all that lie on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack {
    pub(super) card: Id,
    pub(super) column: u8,
}

/// One move of the rules.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Carry { stack: Stack, to: u8 },
    Discard { column: u8 },
    Deal,
}

impl Layout {
    /// Declines a position with too many columns.
    pub(super) fn of(
        position: &Position,
        deals_on_empty: bool,
        discards_at_once: bool,
    ) -> Option<(Self, Board)> {
        let (piles, pack) = (position.piles(), &position.game().rules().pack);
        let columns = Some(piles.tableau.len()).filter(|&columns| columns <= MOST_COLUMNS)?;
        let mut faces = [0; 256];
        let in_play = piles.tableau.iter().flatten().chain(piles.stock.iter().rev());
        faces
            .iter_mut()
            .zip(in_play)
            .for_each(|(face, laid)| *face = laid.card.suit() as u8 * 16 + laid.card.rank());
        let layout = Self {
            faces,
            codes: std::array::from_fn(|card| mix(card as u64) | 1),
            cards: (pack.size() - piles.founded()) as u8,
            columns,
            highest_rank: pack.ranks,
            suits: pack.sequences() as u8,
            deals_on_empty,
            discards_at_once,
        };
        let mut board = Board {
            under: [TABLE; MOST_CARDS],
            tops: [TABLE; MOST_COLUMNS],
            bases: [TABLE; MOST_COLUMNS],
            hidden: [TABLE; MOST_COLUMNS],
            tally: [0; LINKS],
            next: 0,
            suits_left: layout.cards / pack.ranks,
            links_hash: 0,
            breaks_hash: 0,
        };
        for (column, cards) in piles.tableau.iter().enumerate() {
            for laid in cards {
                board.deal_to(&layout, column);
                if !laid.up {
                    board.hidden[column] = board.tops[column];
                }
            }
            board.settle(&layout, column);
        }
        Some((layout, board))
    }

    #[inline]
    pub(super) fn face(&self, card: Id) -> Face {
        self.faces[usize::from(card)] % FACES as u8
    }

    /// 0 for the table.
    #[inline]
    pub(super) fn rank(&self, card: Id) -> u8 {
        self.face(card) % 16
    }

    /// How `card` would lie on `under`, if that were face up.
    #[inline]
    pub(super) fn link(&self, card: Id, under: Id) -> Link {
        LINK_BETWEEN[usize::from(self.face(card))][usize::from(self.face(under))]
    }

    fn card(&self, card: Id) -> Card {
        Card::from_index(usize::from(self.face(card) / 16 * 13 + self.rank(card) - 1))
    }
}

impl Board {
    #[inline]
    pub(super) fn under(&self, card: Id) -> Id {
        self.under[usize::from(card)]
    }

    /// How the stack lies on the card under it.
    #[inline]
    pub(super) fn link(&self, layout: &Layout, Stack { card, column }: Stack) -> Link {
        let under = self.under(card);
        let is_hiding = under == self.hidden[usize::from(column)] && under != TABLE;
        if is_hiding { Link::Hiding } else { layout.link(card, under) }
    }

    /// The suited run at the top of each column that has cards.
    #[inline]
    pub(super) fn runs(&self, layout: &Layout) -> impl Iterator<Item = Stack> {
        let bases = (0..).zip(&self.bases[..layout.columns]);
        bases.filter(|&(_, &card)| card != TABLE).map(|(column, &card)| Stack { card, column })
    }

    /// A column's cards from the top down.
    #[inline]
    pub(super) fn column(&self, column: u8) -> impl Iterator<Item = Stack> {
        let in_column = |card: Id| (card != TABLE).then_some(card);
        let cards = std::iter::successors(in_column(self.tops[usize::from(column)]), move |&card| {
            in_column(self.under(card))
        });
        cards.map(move |card| Stack { card, column })
    }

    /// For each rank, the set of columns that it tops. Rank 0 has the spaces.
    #[inline]
    pub(super) fn columns_by_top(&self, layout: &Layout) -> [u16; 16] {
        let mut columns = [0; 16];
        for (column, &top) in self.tops[..layout.columns].iter().enumerate() {
            columns[usize::from(layout.rank(top))] |= 1 << column;
        }
        columns
    }

    pub(super) fn spaces(&self, layout: &Layout) -> usize {
        layout.columns - usize::from(self.tally[Link::Grounded as usize])
    }

    pub(super) const fn has_stock(&self, layout: &Layout) -> bool {
        self.next < layout.cards
    }

    pub(super) fn may_deal(&self, layout: &Layout) -> bool {
        self.has_stock(layout) && (layout.deals_on_empty || self.spaces(layout) == 0)
    }

    /// Whether too few cards are left to fill the columns for the next deal. Only a deal could bring more,
    /// so the stock is out of reach for good, unless the rules deal onto spaces.
    pub(super) fn is_stranded(&self, layout: &Layout) -> bool {
        let in_columns = self.suits_left * layout.highest_rank - (layout.cards - self.next);
        self.has_stock(layout) && !layout.deals_on_empty && usize::from(in_columns) < layout.columns
    }

    #[inline]
    pub(super) fn has_whole_suit(&self, layout: &Layout, column: usize) -> bool {
        layout.rank(self.bases[column]) == layout.highest_rank && layout.rank(self.tops[column]) == 1
    }

    #[inline]
    pub(super) fn play(&mut self, layout: &Layout, step: Step) {
        match step {
            Step::Carry { stack, to } => {
                let top = self.lift(layout, stack);
                self.put(layout, Stack { card: stack.card, column: to }, top);
                self.settle(layout, stack.column.into());
                self.settle(layout, to.into());
            }
            Step::Discard { column } => {
                self.lift_suit(layout, column.into());
                self.settle(layout, column.into());
            }
            Step::Deal => {
                for column in 0..layout.columns.min(usize::from(layout.cards - self.next)) {
                    self.deal_to(layout, column);
                    self.settle(layout, column);
                }
            }
        }
    }

    /// Has two stacks change places, as several moves could.
    pub(super) fn swap(&mut self, layout: &Layout, one: Stack, other: Stack) {
        let (one_top, other_top) = (self.lift(layout, one), self.lift(layout, other));
        self.put(layout, Stack { column: other.column, ..one }, one_top);
        self.put(layout, Stack { column: one.column, ..other }, other_top);
        self.settle(layout, one.column.into());
        self.settle(layout, other.column.into());
    }

    /// Plays a step, and gives it as a plain move.
    pub(super) fn spell(&mut self, layout: &Layout, step: Step) -> Move {
        let shift = |card, from, to| Move::shift(layout.card(card), Place::Tableau(from), to);
        let spelled = match step {
            Step::Carry { stack, to } => shift(stack.card, stack.column, Place::Tableau(to)),
            Step::Discard { column } => shift(
                self.bases[usize::from(column)],
                column,
                Place::Foundation(layout.suits - self.suits_left),
            ),
            Step::Deal => Move::Draw,
        };
        self.play(layout, step);
        spelled
    }

    fn deal_to(&mut self, layout: &Layout, column: usize) {
        self.put(layout, Stack { card: self.next, column: column as u8 }, self.next);
        self.next += 1;
    }

    /// Takes a stack off its column, turns up the card under it, and gives the stack's top.
    #[inline]
    fn lift(&mut self, layout: &Layout, stack: Stack) -> Id {
        let (column, under) = (usize::from(stack.column), self.under(stack.card));
        if self.count_link(layout, stack, -1) == Link::Hiding {
            self.hidden[column] = self.under(under);
        }
        std::mem::replace(&mut self.tops[column], under)
    }

    #[inline]
    fn put(&mut self, layout: &Layout, stack: Stack, top: Id) {
        self.under[usize::from(stack.card)] =
            std::mem::replace(&mut self.tops[usize::from(stack.column)], top);
        self.count_link(layout, stack, 1);
    }

    /// Adds the stack's link to the tally and hashes, or takes it out.
    #[inline]
    fn count_link(&mut self, layout: &Layout, stack: Stack, change: i8) -> Link {
        let (link, code) = (self.link(layout, stack), layout.codes[usize::from(stack.card)]);
        self.tally[link as usize] = self.tally[link as usize].wrapping_add_signed(change);
        self.links_hash ^=
            code.rotate_left(32).wrapping_mul(layout.codes[usize::from(self.under(stack.card))]);
        self.breaks_hash ^= if link.is_break() { code } else { 0 };
        link
    }

    fn lift_suit(&mut self, layout: &Layout, column: usize) {
        self.lift(layout, Stack { card: self.bases[column], column: column as u8 });
        self.suits_left -= 1;
    }

    /// Finds the run at the top of a column that has changed, and removes whole suits if the rules do.
    #[inline]
    fn settle(&mut self, layout: &Layout, column: usize) {
        loop {
            let base = self.column(column as u8).find(|&stack| self.link(layout, stack) != Link::Suited);
            self.bases[column] = base.map_or(TABLE, |stack| stack.card);
            if !(layout.discards_at_once && self.has_whole_suit(layout, column)) {
                return;
            }
            self.lift_suit(layout, column);
        }
    }
}

/// The columns in a set, from the left.
#[inline]
pub(super) fn members(columns: u16) -> impl Iterator<Item = u8> {
    Bits([columns.into()]).iter().map(|column| column as u8)
}
