//! A position of Spider as its player knows it.

use std::ops::Range;

use crate::solver::mix;

pub(super) const MOST_CARDS: usize = 208;
pub(super) const MOST_COLUMNS: usize = 16;

/// What each thing adds to a column's disorder.
const FILLED: u16 = 6;
const COVERED: u16 = 4;
const RUN: u16 = 2;
const BREAK: u16 = 1;

/// Sixteen times the suit, plus the rank.
pub(super) type Face = u8;
/// Its rank follows no other, so nothing is built on it.
pub(super) const UNSEEN: Face = 15;

pub(super) const fn rank(face: Face) -> usize {
    (face % 16) as usize
}

/// What stays the same throughout a game.
pub(in crate::coach::adviser) struct Setting {
    pub(super) columns: usize,
    /// In the whole pack.
    pub(super) cards: usize,
    pub(super) highest_rank: usize,
    pub(super) deals_on_empty: bool,
    pub(super) discards_at_once: bool,
    /// Which of the games that the network was taught is most like this.
    pub(super) likeness: usize,
}

/// How a card lies on the one under it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Link {
    /// On the table.
    #[default]
    Grounded,
    /// On a face-down card.
    Hiding,
    /// On the next higher rank of another suit.
    Mixed,
    /// On any other face-up card.
    Broken,
}

/// Cards in suit and in sequence, which move as one. Runs that are in sequence make a *stack*.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// Its highest card, and how that lies.
    pub base: Face,
    pub link: Link,
    pub length: u8,
    /// Its own cards and all that lie on them.
    pub reach: u8,
}

#[derive(Clone, Copy)]
pub(in crate::coach::adviser) struct Board {
    /// The columns, end to end, each from the table up.
    cards: [Face; MOST_CARDS],
    starts: [u8; MOST_COLUMNS + 1],
    pub(super) down: [u8; MOST_COLUMNS],
    /// For each column, a hash of its cards, one of where its stacks begin, and how untidy it is.
    pub(super) hashes: [u64; MOST_COLUMNS],
    pub(super) shapes: [u16; MOST_COLUMNS],
    pub(super) disorder: [u16; MOST_COLUMNS],
    /// By rank.
    pub(super) unseen: [u8; 16],
    pub(super) stock: u8,
    /// The columns that the deal in hand has still to reach, and those that an unseen card tops.
    pub(super) awaiting: u16,
    pub(super) turning: u16,
    /// About how many plain moves were made since a card was shown.
    pub(super) effort: u16,
}

impl Board {
    /// From each column's cards and how many of them are face down.
    pub(super) fn new(columns: &[(Vec<Face>, usize)], stock: usize, unseen: [u8; 16]) -> Self {
        let mut board = Self {
            cards: [0; MOST_CARDS],
            starts: [0; MOST_COLUMNS + 1],
            down: [0; MOST_COLUMNS],
            hashes: [0; MOST_COLUMNS],
            shapes: [0; MOST_COLUMNS],
            disorder: [0; MOST_COLUMNS],
            unseen,
            stock: stock as u8,
            awaiting: 0,
            turning: 0,
            effort: 0,
        };
        for (column, (cards, down)) in columns.iter().enumerate() {
            cards.iter().for_each(|&card| board.put(column, card));
            board.down[column] = *down as u8;
            board.take_note(column);
        }
        board
    }

    #[inline]
    fn span(&self, column: usize) -> Range<usize> {
        self.starts[column].into()..self.starts[column + 1].into()
    }

    #[inline]
    pub(super) fn column(&self, column: usize) -> &[Face] {
        &self.cards[self.span(column)]
    }

    /// 0 for a space.
    #[inline]
    pub(super) fn top(&self, column: usize) -> Face {
        self.column(column).last().copied().unwrap_or(0)
    }

    pub(super) fn in_columns(&self) -> usize {
        self.starts[MOST_COLUMNS].into()
    }

    /// The set of empty columns.
    pub(super) fn spaces(&self, setting: &Setting) -> u16 {
        (0..setting.columns).map(|column| u16::from(self.span(column).is_empty()) << column).sum()
    }

    /// A column's face-up runs, from the top down.
    #[inline]
    pub(super) fn runs(&self, column: usize) -> impl Iterator<Item = Run> {
        let down = self.down[column];
        let (mut cards, mut reach) = (&self.column(column)[down.into()..], 0);
        std::iter::from_fn(move || {
            let mut length = 0;
            loop {
                let (&base, under) = cards.split_last()?;
                (cards, length, reach) = (under, length + 1, reach + 1);
                let link = match under.last() {
                    Some(&under) if under == base + 1 => continue,
                    Some(&under) if rank(under) == rank(base) + 1 => Link::Mixed,
                    Some(_) => Link::Broken,
                    None if down > 0 => Link::Hiding,
                    None => Link::Grounded,
                };
                return Some(Run { base, link, length, reach });
            }
        })
    }

    #[inline]
    pub(super) fn has_whole_suit(&self, setting: &Setting, column: usize) -> bool {
        rank(self.top(column)) == 1
            && self.runs(column).next().is_some_and(|run| usize::from(run.length) == setting.highest_rank)
    }

    pub(super) fn carry(&mut self, setting: &Setting, from: usize, count: u8, to: usize) {
        self.shift(from, count, to);
        self.settle(setting, from);
        self.settle(setting, to);
    }

    /// Has so many cards of each of two columns change places.
    pub(super) fn swap(&mut self, setting: &Setting, (one, ones): (usize, u8), (other, others): (usize, u8)) {
        self.shift(one, ones, other);
        let end = self.span(other).end;
        self.cards[end - usize::from(ones + others)..end].rotate_left(others.into());
        self.carry(setting, other, others, one);
    }

    pub(super) fn discard(&mut self, setting: &Setting, column: usize) {
        let (end, count) = (self.span(column).end, setting.highest_rank);
        self.cards.copy_within(end.., end - count);
        self.starts[column + 1..].iter_mut().for_each(|start| *start -= count as u8);
        self.settle(setting, column);
    }

    pub(super) fn deal(&mut self, setting: &Setting) {
        self.awaiting = ((1u32 << setting.columns.min(self.stock.into())) - 1) as u16;
    }

    /// Has the next card of the deal, or else one that was uncovered, prove to be this.
    pub(super) fn show(&mut self, setting: &Setting, card: Face) {
        self.unseen[rank(card)] -= 1;
        self.effort = 0;
        if self.awaiting == 0 {
            let column = self.turning.trailing_zeros() as usize;
            self.cards[self.span(column).end - 1] = card;
            self.settle(setting, column);
        } else {
            let column = self.awaiting.trailing_zeros() as usize;
            (self.awaiting, self.stock) = (self.awaiting & (self.awaiting - 1), self.stock - 1);
            self.put(column, card);
            self.settle(setting, column);
        }
    }

    fn put(&mut self, column: usize, card: Face) {
        let end = self.span(column).end;
        self.cards.copy_within(end..MOST_CARDS - 1, end + 1);
        self.cards[end] = card;
        self.starts[column + 1..].iter_mut().for_each(|start| *start += 1);
    }

    #[inline]
    fn shift(&mut self, from: usize, count: u8, to: usize) {
        let (source, target) = (self.span(from).end, self.span(to).end);
        if from < to {
            self.cards[source - usize::from(count)..target].rotate_left(count.into());
        } else {
            self.cards[target..source].rotate_right(count.into());
        }
        for (column, start) in (0..).zip(&mut self.starts[1..]) {
            let change = |end: usize| if column >= end as u8 { count } else { 0 };
            *start = *start - change(from) + change(to);
        }
    }

    /// Turns up the top of a column that has changed, and removes a whole suit if the rules do.
    fn settle(&mut self, setting: &Setting, column: usize) {
        self.down[column] = self.down[column].min(self.span(column).len().saturating_sub(1) as u8);
        if setting.discards_at_once && self.has_whole_suit(setting, column) {
            return self.discard(setting, column);
        }
        self.take_note(column);
    }

    fn take_note(&mut self, column: usize) {
        let down = self.down[column];
        let (mut hash, mut shape) = (u64::from(down), u16::from(down));
        let mut disorder = COVERED * u16::from(down) + FILLED * u16::from(!self.span(column).is_empty());
        for Run { base, link, length, .. } in self.runs(column) {
            hash = (hash.rotate_left(20) ^ u64::from(base) << 8 ^ u64::from(length) << 16).wrapping_mul(ODD);
            if link != Link::Mixed {
                shape = shape.wrapping_mul(61).wrapping_add(base.into());
            }
            disorder += RUN + BREAK * u16::from(link == Link::Broken);
        }
        self.hashes[column] = mix(hash) | 1;
        self.shapes[column] = mix(shape.into()) as u16;
        self.disorder[column] = disorder;
        self.turning = self.turning & !(1 << column) | u16::from(self.top(column) == UNSEEN) << column;
    }
}

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
