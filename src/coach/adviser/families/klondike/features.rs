//! Describes a board to the network: each card's standing, alone and beside the cards that it depends on.

use super::board::{Board, COLUMNS, MOST_IN_TALON, Setting, TURNING, next_after};
use super::run_through::{PASSES, RunThrough};
use crate::cards::sets::{Cards, KINGS, PACK, children, members, parents, suit_of, with_twins};
use crate::coach::adviser::planner::Kinds;

/// Where a card stands, allowing for what could be played without turning a card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Home,
    Built,
    BuiltAndFoundable,
    StuckHead,
    MovableHead,
    Unseen,
    PlaysNow,
    PlaysLater,
    ComesUpUnwanted,
    OneOutOfStep,
    TwoOutOfStep,
}

const STANDINGS: usize = 11;
const RANKS: usize = 13;
/// Pairs of the seven kinds of parent, and three cases for a King.
const PARENT_PAIRS: usize = 31;

/// A talon card is passed or still to come, with no redeal left, or one, or more.
const PHASES: usize = 6;

/// The ranges of the parts of each kind of feature, in the order that [`describe`] uses them.
const KINDS: Kinds<23> = Kinds::new([
    [RANKS, STANDINGS, 1],
    [STANDINGS, STANDINGS, 4],
    [STANDINGS, PARENT_PAIRS, 3],
    [COLUMNS, RANKS + 1, 2],
    [COLUMNS, PARENT_PAIRS, 2],
    [COLUMNS, 6, STANDINGS],
    [STANDINGS, STANDINGS, 3],
    [STANDINGS, MOST_IN_TALON / 3, 1],
    [22, 2, 1],
    [MOST_IN_TALON + 1, 2, 1],
    [COLUMNS + 1, 5, 5],
    // The rest are for limited passes.
    [3, MOST_IN_TALON + 1, 2],
    [3, 9, 8],
    [PHASES, RANKS, 3],
    [PHASES, 5, 5],
    [PHASES, 5, 9],
    [2, 7, 6],
    [2, PARENT_PAIRS, 2],
    [3, 5, 3],
    [COLUMNS, PASSES + 1, PHASES],
    [PASSES + 1, 5, PHASES],
    [PASSES + 1, 7, RANKS],
    [3, MOST_IN_TALON + 1, 2],
]);

/// What could be played if no play ever stood in another's way.
struct Potential {
    standing: [Standing; 52],
    open: Cards,
    /// The heads that leave a space.
    bases: Cards,
    may_get_space: bool,
    talon: [u8; MOST_IN_TALON],
    size: usize,
}

impl Potential {
    fn of(setting: &Setting, board: &Board) -> Self {
        let mut potential = Self {
            standing: [Standing::Home; 52],
            open: board.open(),
            bases: (0..COLUMNS)
                .filter(|&column| board.down[column] == 0)
                .fold(0, |bases, column| bases | 1 << board.head[column])
                & PACK,
            may_get_space: board.spaces > 0,
            talon: [0; MOST_IN_TALON],
            size: 0,
        };
        let size = board.known();
        let mut in_step: Cards = 0;
        for (place, count) in members(board.talon.into()).zip(1..) {
            let card = board.places[usize::from(place)];
            let comes_up =
                board.comes_this_pass(setting, count, size) || board.comes_next_pass(setting, count);
            in_step |= Cards::from(comes_up) << card;
            potential.talon[usize::from(count - 1)] = card;
        }
        potential.size = size.into();
        let now = in_step & (board.placeable() | next_after(board.home));
        let (mut comes_up, mut taken, mut home, mut playable) = (in_step, 0, board.home, 0);
        loop {
            let before = (taken, home, playable);
            let open = potential.open | with_twins(taken) | parents(home & board.built) & PACK;
            potential.may_get_space |= playable & potential.bases != 0;
            home |= next_after(home) & ((board.built | board.heads) & open | comes_up);
            playable = children(open) | home | if potential.may_get_space { KINGS } else { 0 };
            taken = comes_up & playable;
            if (taken, home, playable) == before {
                break;
            } else if taken != before.0 {
                comes_up |= potential.shifted_into_step(taken, board.redeals > 0);
            }
        }
        let mut mark = |cards: Cards, standing: Standing| {
            members(cards).for_each(|card| potential.standing[usize::from(card)] = standing)
        };
        mark(board.built & !home, Standing::Built);
        mark(board.built & home, Standing::BuiltAndFoundable);
        mark(board.heads & !playable, Standing::StuckHead);
        mark(board.heads & playable, Standing::MovableHead);
        mark(board.unseen, Standing::Unseen);
        let mut taken_before = 0;
        for (index, &card) in potential.talon[..potential.size].iter().enumerate() {
            potential.standing[usize::from(card)] = match 1 << card {
                bit if now & bit != 0 => Standing::PlaysNow,
                bit if taken & bit != 0 => Standing::PlaysLater,
                bit if comes_up & bit != 0 => Standing::ComesUpUnwanted,
                _ if (index + 1) % 3 > taken_before + 1 => Standing::TwoOutOfStep,
                _ => Standing::OneOutOfStep,
            };
            taken_before += (taken >> card & 1) as usize;
        }
        potential
    }

    /// The talon cards that come up once some of these are taken: those after them in another pass, or just
    /// under one.
    fn shifted_into_step(&self, taken: Cards, has_a_pass_left: bool) -> Cards {
        let (mut comes_up, mut taken_before, mut under) = (0, 0, 0);
        for (index, &card) in self.talon[..self.size].iter().enumerate() {
            comes_up |= Cards::from(has_a_pass_left && (index + 1) % 3 <= taken_before) << card;
            if taken >> card & 1 == 1 {
                (comes_up, taken_before) = (comes_up | under, taken_before + 1);
            }
            under = 1 << card;
        }
        comes_up
    }

    /// What the two cards that this one can lie on are doing, as one number.
    fn parent_pair(&self, board: &Board, card: usize) -> usize {
        if card >= 48 {
            return PARENT_PAIRS - 3 + usize::from(self.may_get_space) + usize::from(board.spaces > 0);
        }
        let kind = |parent: usize| match self.standing[parent] {
            Standing::Home => 0,
            Standing::Unseen => 1,
            Standing::PlaysNow | Standing::PlaysLater => 2,
            Standing::ComesUpUnwanted => 3,
            Standing::OneOutOfStep | Standing::TwoOutOfStep => 4,
            _ => 5 + (self.open >> parent & 1) as usize,
        };
        let first = ((card & !1) ^ 2) + 4;
        let (one, other) = (kind(first), kind(first + 1));
        one.max(other) * (one.max(other) + 1) / 2 + one.min(other)
    }

    /// The standing of the card before this one in its suit.
    fn before(&self, card: usize) -> usize {
        card.checked_sub(4).map_or(Standing::Home, |before| self.standing[before]) as usize
    }
}

/// Calls `note` with the number of each feature that the board has. None names a suit.
///
/// Inlined, the network keeps its sums in registers, which saves a sixth of the adviser's instructions.
#[inline(always)]
pub(super) fn describe(setting: &Setting, board: &Board, note: &mut impl FnMut(usize)) {
    let potential = Potential::of(setting, board);
    let standing = |card: usize| potential.standing[card] as usize;
    let mut note = |kind: usize, parts: [usize; 3]| note(KINDS.number(kind, parts));
    let heights: [usize; 4] =
        std::array::from_fn(|suit| (board.home >> suit & 0x1111_1111_1111_1111).count_ones() as usize);
    let from_home = |card: usize| card / 4 - heights[card % 4];

    for card in members(PACK & !board.home).map(usize::from) {
        note(0, [card / 4, standing(card), 0]);
        note(1, [standing(card), potential.before(card), from_home(card).div_ceil(2).min(3)]);
        if board.built >> card & 1 == 0 {
            let rival = match potential.standing[card ^ 1] {
                Standing::Home | Standing::Built | Standing::BuiltAndFoundable => 0,
                Standing::Unseen => 1,
                _ => 2,
            };
            note(2, [standing(card), potential.parent_pair(board, card), rival]);
        }
    }
    for (head, down) in board.head.into_iter().zip(board.down.map(usize::from)) {
        if head == TURNING {
            note(3, [down, RANKS, 0]);
        } else if let head @ ..52 = usize::from(head) {
            let moves = usize::from(potential.standing[head] == Standing::MovableHead);
            note(3, [down, head / 4, moves]);
            note(4, [down, potential.parent_pair(board, head), moves]);
            note(5, [down, from_home(head).min(5), potential.before(head)]);
        }
    }
    let talon = &potential.talon[..if setting.draw == 1 { 0 } else { potential.size }];
    for (index, &card) in talon.iter().enumerate() {
        let over = talon.get(index + 1).map_or(0, |&over| standing(over.into()));
        note(6, [standing(card.into()), over, index % 3]);
        note(7, [standing(card.into()), index / 3, 0]);
    }
    let single = usize::from(setting.draw == 1);
    let movable =
        members(board.heads).filter(|&head| potential.standing[usize::from(head)] == Standing::MovableHead);
    note(8, [board.unseen.count_ones() as usize - usize::from(board.blind), single, 0]);
    note(9, [potential.size + usize::from(board.blind), single, 0]);
    note(
        10,
        [
            board.spaces.into(),
            (KINGS & !board.built & !board.home).count_ones() as usize,
            movable.count().min(4),
        ],
    );
    if setting.is_endless {
        return;
    }

    let [redeals, waste, blind] = [board.redeals.min(2), board.waste, board.blind].map(usize::from);
    let in_stock = potential.size + blind - waste;
    note(11, [redeals, in_stock, usize::from(blind > 0)]);
    note(12, [redeals, in_stock.div_ceil(3), (board.unseen.count_ones() as usize - blind) / 3]);
    let run_through = RunThrough::of(setting, board, potential.bases);
    note(22, [redeals, run_through.left, 0]);
    note(22, [redeals, run_through.home / 2, 1]);
    for (head, down) in board.head.into_iter().zip(board.down).filter(|&(head, _)| head < 52) {
        note(19, [down.into(), run_through.pass_of(head.into()), 2 * redeals + usize::from(blind > 0)]);
    }
    let (talon, mut under) = (&potential.talon[..potential.size], 0);
    for (index, card) in talon.iter().map(|&card| usize::from(card)).enumerate() {
        let (is_passed, plays) = (index < waste, standing(card) - Standing::PlaysNow as usize);
        let phase = 2 * redeals + usize::from(is_passed);
        note(13, [phase, card / 4, plays.saturating_sub(1).min(1) + usize::from(plays > 2)]);
        note(14, [phase, plays, from_home(card).div_ceil(2)]);
        note(15, [phase, plays, index.abs_diff(waste) / 2 + usize::from(index + 1 != waste)]);
        note(20, [run_through.pass_of(card), plays, phase]);
        note(21, [run_through.pass_of(card), from_home(card), card / 4]);
        if is_passed {
            // What it lies on: the cards before it in its suit, its parents, and its children.
            let (bit, is_last_pass): (Cards, _) = (1 << card, usize::from(redeals == 0));
            let buries_its_suit = usize::from(under & suit_of(card as u8) & (bit - 1) != 0);
            let on = index.checked_sub(1).map_or(card, |before| talon[before].into());
            let rise = (card / 4 + 6).saturating_sub(on / 4).div_ceil(2);
            note(
                16,
                [is_last_pass, rise, 3 * buries_its_suit + (under & parents(bit)).count_ones() as usize],
            );
            note(17, [is_last_pass, potential.parent_pair(board, card), buries_its_suit]);
            note(
                18,
                [redeals, plays, usize::from(children(bit) >> on & 1 == 1) + 2 * usize::from(card + 4 == on)],
            );
            under |= bit;
        }
    }
}
