//! The cross, the foundations and the talon. Ranks count from the base, which is 0.

use crate::cards::{Card, Suit};
use crate::rules::{Move, Place};
use crate::solver::search::Moves;

pub(super) const PILES: usize = 5;
pub(super) const CENTRE: usize = PILES / 2;

/// A card, as four times its rank plus its suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranked(pub u8);

impl Ranked {
    pub const fn rank(self) -> u8 {
        self.0 / 4
    }

    pub const fn suit(self) -> usize {
        self.0 as usize % 4
    }
}

/// A built pile: the top's rank in four bits, then two for each suit from the top down, then a 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pile(pub u64);

impl Pile {
    pub const EMPTY: Self = Self(1 << 4);
    pub const MOST_CARDS: u8 = 29;

    pub const fn len(self) -> u8 {
        (self.0.ilog2() as u8 - 4) / 2
    }

    pub fn top(self) -> Option<Ranked> {
        (self != Self::EMPTY).then_some(Ranked((self.0 as u8 & 15) << 2 | self.0 as u8 >> 4 & 3))
    }

    /// The bottom card of a pile that is not empty.
    pub const fn bottom(self, ranks: u8) -> Ranked {
        let suit = (self.0 >> (self.0.ilog2() - 2)) as u8 & 3;
        Ranked(((self.0 as u8 & 15) + self.len() - 1) % ranks * 4 + suit)
    }

    pub const fn with(self, card: Ranked) -> Self {
        Self((self.0 >> 4 << 2 | card.suit() as u64) << 4 | card.rank() as u64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Pile(u8),
    Waste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Raise(Source),
    Build(Source, u8),
    /// Moves the cursor on by one place, drawing its card if it still has one.
    Advance,
    Redeal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub piles: [Pile; PILES],
    pub heights: [u8; 4],
    /// The places of the row that still hold a card.
    pub left: u64,
    /// The first place past the waste.
    pub cursor: u8,
    pub redeals: u8,
}

impl Board {
    pub const fn waste(&self) -> u64 {
        self.left & ((1 << self.cursor) - 1)
    }

    /// Whether a pile could not take another card. No search goes on from there.
    pub fn has_full_pile(&self) -> bool {
        self.piles.iter().any(|pile| pile.len() == Pile::MOST_CARDS)
    }

    /// An exact key, but for which arm is which. The foundations hold whatever it leaves out.
    pub fn key(&self, centre_is_reserve: bool) -> [u64; PILES + 1] {
        let [first, second, centre, third, fourth] = self.piles.map(|pile| pile.0);
        let talon = self.left << 12 | u64::from(self.cursor) << 6 | u64::from(self.redeals);
        let mut key = [first, second, third, fourth, centre, talon];
        key[..PILES - usize::from(centre_is_reserve)].sort_unstable();
        key
    }

    const fn takes(&self, card: Ranked) -> bool {
        self.heights[card.suit()] == card.rank()
    }

    /// The highest rank that is never needed as a parent: its children can go straight up, and theirs are up.
    ///
    /// There is none while a base card is in play, since that can hold a card of the highest rank.
    fn highest_safe_rank(&self) -> Option<u8> {
        self.heights.into_iter().min().filter(|&lowest| lowest > 0).map(|lowest| lowest + 1)
    }
}

/// What stays the same through a search.
pub(super) struct Cross {
    /// The waste from the bottom, then the stock from the top.
    pub row: Vec<Ranked>,
    pub ranks: u8,
    /// The plain rank that the foundations start with.
    pub base: u8,
    pub centre_is_reserve: bool,
}

impl Cross {
    pub fn is_won(&self, board: &Board) -> bool {
        board.heights == [self.ranks; 4]
    }

    const fn rank_above(&self, card: Ranked) -> u8 {
        if card.rank() + 1 == self.ranks { 0 } else { card.rank() + 1 }
    }

    fn card_at(&self, board: &Board, source: Source) -> Option<Ranked> {
        match source {
            Source::Pile(pile) => board.piles[usize::from(pile)].top(),
            Source::Waste => board.waste().checked_ilog2().map(|place| self.row[place as usize]),
        }
    }

    fn playable(&self, board: &Board) -> impl Iterator<Item = (Source, Ranked)> {
        let sources = [Source::Waste].into_iter().chain((0..PILES as u8).map(Source::Pile));
        sources.filter_map(|source| Some((source, self.card_at(board, source)?)))
    }

    /// Lists every move of a card, but only one into the empty arms, which are all alike.
    pub fn list_shifts(&self, board: &Board, steps: &mut Moves<Step>) {
        let is_arm = |&pile: &usize| !self.centre_is_reserve || pile != CENTRE;
        let space = (0..PILES).filter(is_arm).find(|&pile| board.piles[pile] == Pile::EMPTY);
        for (source, card) in self.playable(board) {
            steps.extend(board.takes(card).then_some(Step::Raise(source)));
            let (builds, fills_space) = match source {
                Source::Waste => (true, true),
                Source::Pile(pile) if self.centre_is_reserve => (is_arm(&pile.into()), !is_arm(&pile.into())),
                Source::Pile(pile) => (true, board.piles[usize::from(pile)].len() > 1),
            };
            let is_parent = |top: Ranked| builds && top.rank() == self.rank_above(card);
            let parents =
                (0..PILES).filter(is_arm).filter(|&pile| board.piles[pile].top().is_some_and(is_parent));
            steps.extend(
                parents.chain(space.filter(|_| fills_space)).map(|pile| Step::Build(source, pile as u8)),
            );
            if self.centre_is_reserve && source == Source::Waste && board.piles[CENTRE] == Pile::EMPTY {
                steps.push(Step::Build(source, CENTRE as u8));
            }
        }
    }

    /// The step that goes on through the talon, if one does.
    pub fn onward(&self, board: &Board) -> Option<Step> {
        if board.left >> board.cursor != 0 || board.redeals > 0 && usize::from(board.cursor) < self.row.len()
        {
            Some(Step::Advance)
        } else {
            (board.redeals > 0 && board.left != 0).then_some(Step::Redeal)
        }
    }

    /// Plays a step and then every safe card, and reports each.
    pub fn play(&self, board: &mut Board, step: Step, mut report: impl FnMut(Step)) {
        self.play_alone(board, step);
        report(step);
        self.settle(board, report);
    }

    pub fn settled(&self, mut board: Board) -> Board {
        self.settle(&mut board, |_| {});
        board
    }

    /// Puts up the safe cards. The waste's top may go too: drawn one at a time, the others come just the same.
    fn settle(&self, board: &mut Board, mut report: impl FnMut(Step)) {
        while let Some(safe) = board.highest_safe_rank() {
            let is_safe = |&(_, card): &(Source, Ranked)| board.takes(card) && card.rank() <= safe;
            let Some((source, _)) = self.playable(board).find(is_safe) else { return };
            self.play_alone(board, Step::Raise(source));
            report(Step::Raise(source));
        }
    }

    /// The plain moves for these steps, from a board that has yet to be settled.
    pub fn spell(&self, mut board: Board, steps: &[Step]) -> Vec<Move> {
        let (mut replayed, mut line) = (board, Vec::new());
        let mut report = |step| {
            line.extend(self.plain_move(&replayed, step));
            self.play_alone(&mut replayed, step);
        };
        self.settle(&mut board, &mut report);
        for &step in steps {
            self.play(&mut board, step, &mut report);
        }
        line
    }

    fn plain_move(&self, board: &Board, step: Step) -> Option<Move> {
        let (source, pile) = match step {
            Step::Raise(source) => (source, None),
            Step::Build(source, pile) => (source, Some(pile)),
            Step::Advance => return (board.left >> board.cursor & 1 == 1).then_some(Move::Draw),
            Step::Redeal => return Some(Move::Redeal),
        };
        let card = self.card_at(board, source)?;
        let plain = Card::new((card.rank() + self.base - 1) % self.ranks + 1, Suit::ALL[card.suit()]);
        let from = if let Source::Pile(pile) = source { Place::Tableau(pile) } else { Place::Waste };
        Some(Move::shift(plain, from, pile.map_or(Place::Foundation(card.suit() as u8), Place::Tableau)))
    }

    fn play_alone(&self, board: &mut Board, step: Step) {
        match step {
            Step::Raise(source) => {
                let card = self.lift(board, source);
                board.heights[card.suit()] += 1;
            }
            Step::Build(source, pile) => {
                let card = self.lift(board, source);
                board.piles[usize::from(pile)] = board.piles[usize::from(pile)].with(card);
            }
            Step::Advance => board.cursor += 1,
            Step::Redeal => (board.cursor, board.redeals) = (0, board.redeals - 1),
        }
    }

    fn lift(&self, board: &mut Board, source: Source) -> Ranked {
        let card = self.card_at(board, source).expect("a step moves a card");
        match source {
            Source::Waste => board.left ^= 1 << board.waste().ilog2(),
            Source::Pile(pile) => {
                let pile = &mut board.piles[usize::from(pile)];
                let rest = Pile(pile.0 >> 6 << 4);
                *pile =
                    if rest == Pile::EMPTY { rest } else { Pile(rest.0 | u64::from(self.rank_above(card))) };
            }
        }
        card
    }
}
