//! The moves that are worth trying. Several plain ones count as one where they only pass through spaces.

use super::board::{Board, Face, Link, MOST_COLUMNS, Run, Setting, rank};

/// The most stacks of a position that are considered for a swap.
const MOST_SWAPPABLE: usize = 2 * MOST_COLUMNS;

/// So many cards at the top of a column, which are in sequence, and how many runs they make.
#[derive(Clone, Copy, Default)]
pub(in crate::coach::adviser) struct Stack {
    pub(super) column: u8,
    pub(super) count: u8,
    runs: u8,
}

#[derive(Clone, Copy)]
pub(in crate::coach::adviser) enum Step {
    Carry {
        stack: Stack,
        to: u8,
    },
    /// Two stacks of the same rank change places. The first waits in a space.
    Swap {
        one: Stack,
        other: Stack,
    },
    Discard {
        column: u8,
    },
    /// With the move that fills the last space, if there is one.
    Deal {
        after: Option<(Stack, u8)>,
    },
}

/// The columns in a set, from the left.
fn members(mut columns: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (columns != 0).then(|| columns.trailing_zeros() as u8)?;
        columns &= columns - 1;
        Some(first)
    })
}

/// How many runs can be carried by way of these spaces: each doubles the number.
pub(super) const fn capacity(spaces: u16) -> usize {
    1 << spaces.count_ones()
}

impl Board {
    pub(super) fn play(&mut self, setting: &Setting, step: Step) {
        let moves_for = |stack: Stack| 2 * u16::from(stack.runs) - 1;
        match step {
            Step::Carry { stack, to } => {
                self.effort += moves_for(stack);
                self.carry(setting, stack.column.into(), stack.count, to.into());
            }
            Step::Swap { one, other } => {
                self.effort += 2 * moves_for(one) + moves_for(other);
                self.swap(setting, (one.column.into(), one.count), (other.column.into(), other.count));
            }
            Step::Discard { column } => self.discard(setting, column.into()),
            Step::Deal { after } => {
                after.into_iter().for_each(|(stack, to)| self.play(setting, Step::Carry { stack, to }));
                self.deal(setting);
            }
        }
    }

    /// About how much disorder a step clears.
    pub(super) fn prospect(&self, step: Step) -> f32 {
        let base_and_under = |Stack { column, count, .. }: Stack| {
            let cards = self.column(column.into());
            let (under, moved) = cards.split_at(cards.len() - usize::from(count));
            (moved[0], under.last().copied().unwrap_or(0))
        };
        // To gain a space counts for more than to fill one, which is often only for a while.
        let cost = |base: Face, under: Face, space: f32| match under {
            0 => space,
            _ if under == base + 1 => 0.0,
            _ if rank(under) == rank(base) + 1 => 2.0,
            _ => 4.0,
        };
        match step {
            Step::Carry { stack, to } => {
                let (base, under) = base_and_under(stack);
                cost(base, under, 10.0) - cost(base, self.top(to.into()), 7.0) - 0.5
            }
            Step::Swap { one, other } => {
                let [(base, under), (other_base, under_other)] = [one, other].map(base_and_under);
                4.0 - cost(base, under_other, 0.0) - cost(other_base, under, 0.0)
            }
            Step::Discard { .. } | Step::Deal { .. } => 10.0,
        }
    }

    /// Lists the steps that may improve the columns.
    pub(super) fn improvements(&self, setting: &Setting, list: &mut impl FnMut(Step)) {
        // With fewer cards than columns, the stock could never be dealt again.
        let needed = if self.stock > 0 && !setting.deals_on_empty { setting.columns } else { 0 };
        let may_strand = needed > 0 && self.in_columns() < needed + 2 * setting.highest_rank;
        let is_safe = |step: Step| {
            let mut next = *self;
            next.play(setting, step);
            next.in_columns() >= needed
        };
        let whole = (0..setting.columns).filter(|&column| self.has_whole_suit(setting, column));
        match whole.map(|column| Step::Discard { column: column as u8 }).find(|&step| is_safe(step)) {
            Some(discard) => list(discard),
            None => self.rearrangements(setting, &mut |step| {
                if !may_strand || is_safe(step) {
                    list(step);
                }
            }),
        }
    }

    fn rearrangements(&self, setting: &Setting, list: &mut impl FnMut(Step)) {
        let mut by_top = [0u16; 17];
        (0..setting.columns).for_each(|column| by_top[rank(self.top(column))] |= 1 << column);
        let (space, most_runs) = (members(by_top[0]).next(), capacity(by_top[0]));
        let (mut swappable, mut listed) = ([(Stack::default(), 0, 0); MOST_SWAPPABLE], 0);
        for column in 0..setting.columns {
            for (runs, run) in (1..).zip(self.runs(column)).take(most_runs) {
                let stack = Stack { column: column as u8, count: run.reach, runs };
                let has_a_space_to_spare = 2 * usize::from(runs) <= most_runs;
                let space = space.filter(|_| has_a_space_to_spare && run.link != Link::Grounded);
                members(by_top[rank(run.base) + 1])
                    .chain(space)
                    .for_each(|to| list(Step::Carry { stack, to }));
                self.regrafts(&by_top, stack, run, list);
                if run.link != Link::Mixed {
                    break;
                }
                if has_a_space_to_spare && listed < MOST_SWAPPABLE {
                    let cards = self.column(column);
                    swappable[listed] = (stack, run.base, cards[cards.len() - usize::from(run.reach) - 1]);
                    listed += 1;
                }
            }
        }
        swaps(&swappable[..listed], list);
    }

    /// Lists the splits of a stack's lowest run that make a longer one elsewhere.
    #[inline]
    fn regrafts(&self, by_top: &[u16; 17], stack: Stack, run: Run, list: &mut impl FnMut(Step)) {
        for left_behind in 1..run.length {
            let parent = run.base - left_behind + 1;
            for to in members(by_top[rank(parent)]).filter(|&to| self.top(to.into()) == parent) {
                if self.runs(to.into()).next().is_some_and(|other| other.base > run.base) {
                    list(Step::Carry { stack: Stack { count: stack.count - left_behind, ..stack }, to });
                }
            }
        }
    }

    /// Lists the deal, or else the ways to fill a space for it, which may be with part of a run.
    pub(super) fn closings(&self, setting: &Setting, list: &mut impl FnMut(Step)) {
        if self.stock == 0 {
            return;
        }
        let spaces = self.spaces(setting);
        if spaces == 0 || setting.deals_on_empty {
            list(Step::Deal { after: None });
        }
        let Some(to) = members(spaces).next() else { return };
        for column in 0..setting.columns {
            let Some(run) = self.runs(column).next() else { continue };
            for count in 1..=run.length - u8::from(run.link == Link::Grounded) {
                let stack = Stack { column: column as u8, count, runs: 1 };
                let may_turn_a_card = count == run.length && run.link == Link::Hiding;
                list(match spaces == 1 << to && !may_turn_a_card {
                    true => Step::Deal { after: Some((stack, to)) },
                    false => Step::Carry { stack, to },
                });
            }
        }
    }
}

/// Lists the swaps that put at least one of two stacks on its own suit. Each comes with its base and the card under it.
#[inline]
fn swaps(swappable: &[(Stack, Face, Face)], list: &mut impl FnMut(Step)) {
    for (index, &(one, base, under)) in swappable.iter().enumerate() {
        for &(other, other_base, under_other) in &swappable[..index] {
            if base + 1 == under_other || other_base + 1 == under {
                // The first moves twice, so let it be the smaller.
                let (one, other) = if one.runs <= other.runs { (one, other) } else { (other, one) };
                list(Step::Swap { one, other });
            }
        }
    }
}
