//! The features that depend on several columns.

use super::column::Outline;
use super::kinds::{Kind, number};
use crate::coach::adviser::families::spider::board::{Board, Link, Run, Setting, rank};

/// The set of ranks that can be built on.
const PARENTS: u16 = 0x3ffc;

/// Whether the stock is being dealt, as 0 or 1, and how many deals it holds.
fn stage(setting: &Setting, board: &Board) -> [usize; 2] {
    [usize::from(board.awaiting != 0), usize::from(board.stock.div_ceil(setting.columns as u8))]
}

pub fn gates(setting: &Setting, board: &Board) -> [usize; 3] {
    let [is_dealing, deals] = stage(setting, board);
    [
        number(Kind::Always, [0; 3]),
        number(Kind::Stage, [is_dealing, deals, 0]),
        number(Kind::GameStage, [setting.likeness, is_dealing, deals]),
    ]
}

/// Gives what the moves at hand are worth by rules of thumb, in units of disorder.
#[inline]
pub fn describe_whole(
    setting: &Setting,
    board: &Board,
    outlines: &[Outline],
    note: &mut impl FnMut(usize),
) -> f32 {
    let note = &mut |kind: Kind, parts: [usize; 3]| note(number(kind, parts));
    let [is_dealing, deals] = stage(setting, board);
    let table = Table::of(board, outlines, is_dealing);
    let Prospects { openings, easiest, uncovered, single } = table.describe_columns(outlines, note);
    table.describe_ranks(note);
    table.describe_the_turn(note);
    table.describe_suits(note);

    let (spaces, suits_left) =
        (table.spaces, (board.in_columns() + usize::from(board.stock)) / setting.highest_rank);
    note(Kind::Spaces, [is_dealing, deals, count(table.tops, 0)]);
    note(Kind::AllCovered, [is_dealing, deals, table.covered.div_ceil(3)]);
    note(Kind::InPlay, [setting.likeness, deals, suits_left]);
    note(Kind::Openings, [is_dealing * 3 + spaces, openings[0], openings[1]]);
    note(Kind::Easiest, [is_dealing * 3 + spaces, easiest[0], easiest[1]]);
    note(Kind::Uncovered, [is_dealing, uncovered, single]);
    note(Kind::Variety, [is_dealing, table.open.count_ones() as usize, spaces]);
    note(Kind::Game, [setting.likeness, is_dealing, deals]);
    note(Kind::RunsAmongSuits, [setting.likeness, table.runs / 4, spaces]);
    table.freedom(outlines)
}

/// The outlines of all columns together.
struct Table<'a> {
    board: &'a Board,
    is_dealing: usize,
    all: Outline,
    top_faces: u64,
    /// Ranks, counted in four bits each. The tops of rank 0 are the spaces.
    tops: u64,
    next_tops: u64,
    top_bases: u64,
    /// Sets of ranks: the tops that could take a card, and those that would let a top stack move.
    open: u16,
    awaited: u16,
    /// Two at most.
    spaces: usize,
    covered: usize,
    runs: usize,
}

/// How near the columns are to turning a card or to being spaces.
struct Prospects {
    /// How many could be dug down to a covered card, and how many cleared.
    openings: [usize; 2],
    /// The toil of clearing each of the two easiest.
    easiest: [usize; 2],
    /// How many cover no card, and how many of those hold one run at most, with no King.
    uncovered: usize,
    single: usize,
}

#[inline(always)]
const fn count(counts: u64, rank: usize) -> usize {
    (counts >> (4 * rank)) as usize % 16
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn of(board: &'a Board, outlines: &[Outline], is_dealing: usize) -> Self {
        let (mut all, mut top_faces, mut tops, mut next_tops, mut top_bases) =
            (Outline::default(), 0u64, 0u64, 0, 0);
        let (mut awaited, mut covered, mut runs) = (0, 0, 0);
        for (outline, &down) in outlines.iter().zip(&board.down) {
            all.faces |= outline.faces;
            all.in_one_stack |= outline.in_one_stack;
            all.in_two_stacks |= outline.in_two_stacks;
            all.suited |= outline.suited;
            all.bases += outline.bases;
            all.ends += outline.ends;
            top_faces |= 1 << outline.top;
            tops = tops.wrapping_add(1 << (4 * rank(outline.top)));
            next_tops += 1 << (4 * outline.next_top);
            top_bases += 1 << (4 * rank(outline.top_stack.base));
            awaited |= 2 << rank(outline.top_stack.base);
            covered += usize::from(down);
            runs += usize::from(outline.runs);
        }
        let open = (top_faces | top_faces >> 16 | top_faces >> 32 | top_faces >> 48) as u16 & PARENTS;
        let spaces = count(tops, 0).min(2);
        Self {
            board,
            is_dealing,
            all,
            top_faces,
            tops,
            next_tops,
            top_bases,
            open,
            awaited,
            spaces,
            covered,
            runs,
        }
    }

    #[inline(always)]
    fn unseen(&self, rank: usize) -> usize {
        self.board.unseen[rank % 16].into()
    }

    #[inline(always)]
    fn describe_columns(&self, outlines: &[Outline], note: &mut impl FnMut(Kind, [usize; 3])) -> Prospects {
        let (is_dealing, spaces, empty) = (self.is_dealing, self.spaces, count(self.tops, 0));
        let mut all =
            Prospects { openings: [0; 2], easiest: [usize::MAX; 2], uncovered: empty, single: empty };
        for (outline, &down) in
            outlines.iter().zip(&self.board.down).filter(|(outline, _)| outline.stacks > 0)
        {
            let (covered, stacks) = (usize::from(down.min(3).div_ceil(2)), usize::from(outline.stacks));
            let (lacking, is_mixed) =
                (outline.wants & !self.open, usize::from(outline.runs > outline.stacks));
            let (lacks, has_a_king) = ((lacking.count_ones() as usize).min(3), outline.wants >> 14 != 0);
            note(Kind::Digging, [is_dealing * 6 + covered * 2 + is_mixed, stacks - 1, lacks * 3 + spaces]);
            if lacks > 0 {
                let outs = self.unseen(lacking.trailing_zeros() as usize);
                note(Kind::Outs, [is_dealing * 3 + covered, (lacks - 1) * 3 + (stacks - 1).min(2), outs]);
            }
            let has_parent = |run: Run| usize::from(self.open >> (rank(run.base) + 1) & 1);
            let run = outline.top_run;
            let fit = has_parent(run) + (self.top_faces >> (run.base + 1) & 1) as usize;
            let of_the_stack = usize::from(outline.top_runs.min(3) - 1) * 2 + has_parent(outline.top_stack);
            let of_the_rest = spaces * 2 + usize::from(stacks > 1);
            note(Kind::TopStack, [(is_dealing * 4 + run.link as usize) * 3 + fit, of_the_stack, of_the_rest]);

            let spaces_to_use = if down == 0 { is_mixed * spaces.min(1) } else { spaces };
            all.openings[usize::from(down == 0)] += usize::from(lacks + is_mixed <= spaces_to_use);
            let toil = usize::from(down) + stacks - 1 + is_mixed + lacks + 2 * usize::from(has_a_king);
            all.easiest = [all.easiest[0].min(toil), all.easiest[1].min(all.easiest[0].max(toil))];
            all.uncovered += usize::from(down == 0);
            all.single += usize::from(down == 0 && outline.runs == 1 && !has_a_king);
        }
        all
    }

    #[inline(always)]
    fn describe_ranks(&self, note: &mut impl FnMut(Kind, [usize; 3])) {
        for child in 1..13 {
            let (tops, waiting) = (count(self.tops, child + 1), count(self.top_bases, child).min(2));
            let buried = count(self.all.ends, child + 1).saturating_sub(tops).min(2);
            let (supply, demand) = (self.is_dealing * 3 + tops.min(2), count(self.all.bases, child).min(3));
            note(
                Kind::Supply,
                [supply * 3 + waiting, demand * 3 + buried, self.unseen(child + 1).div_ceil(3)],
            );
            let beneath = count(self.next_tops, child + 1).min(2) * 2 + count(self.tops, child).min(1);
            note(Kind::Welcome, [supply, self.unseen(child), beneath]);
        }
    }

    /// How likely the card that is being turned is to have a parent, and to be one.
    #[inline(always)]
    fn describe_the_turn(&self, note: &mut impl FnMut(Kind, [usize; 3])) {
        let Some(down) = self.under_the_turn() else { return };
        let among = |ranks: u16| {
            (1..14).map(|rank| usize::from(ranks >> rank & 1) * self.unseen(rank)).sum::<usize>()
        };
        let eighths = |ranks: u16| 8 * among(ranks) / among(u16::MAX).max(1);
        note(Kind::Turning, [down.into(), eighths(self.open >> 1), self.spaces]);
        note(Kind::TurningHelps, [down.into(), eighths(self.awaited & !self.open & PARENTS), self.spaces]);
    }

    #[inline(always)]
    fn describe_suits(&self, note: &mut impl FnMut(Kind, [usize; 3])) {
        for suit in 0..4 {
            let of_suit = |faces: u64| ((faces >> (16 * suit)) as u16).count_ones() as usize;
            let Outline { faces, in_one_stack, in_two_stacks, suited, .. } = self.all;
            let missing = [faces, in_one_stack, in_two_stacks].map(|faces| 13 - of_suit(faces));
            note(Kind::SuitLinks, [missing[0], of_suit(suited), self.spaces]);
            note(Kind::SuitAtHand, missing);
        }
    }

    /// How many cards are covered under the one that is being turned.
    #[inline(always)]
    fn under_the_turn(&self) -> Option<u8> {
        self.board.down.get(self.board.turning.trailing_zeros() as usize).copied()
    }

    #[inline(always)]
    fn freedom(&self, outlines: &[Outline]) -> f32 {
        // The parents that top runs would like: by rank for each way that they lie, and by face.
        let (mut ranks, mut faces) = ([0u16; 4], 0u64);
        for Outline { top_run: run, .. } in outlines.iter().filter(|outline| outline.stacks > 0) {
            ranks[run.link as usize] |= 2 << rank(run.base);
            faces |= 2 << run.base;
        }
        let [grounded, hiding, broken] =
            [Link::Grounded, Link::Hiding, Link::Broken].map(|link| ranks[link as usize]);
        let at_hand = |ranks: u16| (ranks & self.open).count_ones() as f32;
        3.0 * self.spaces.min(1) as f32
            + 0.8 * at_hand(PARENTS)
            + 0.8 * at_hand(grounded | hiding | broken)
            + 2.0 * at_hand(grounded)
            + 0.7 * (faces & self.top_faces).count_ones() as f32
            - 0.3 * f32::from(self.under_the_turn().unwrap_or(0))
    }
}
