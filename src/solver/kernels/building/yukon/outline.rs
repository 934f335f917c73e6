//! Yukon in outline: a looser game that forgets which of its two parents a moved card lies on.
//!
//! A card on one parent can hop to the other when that is free, and back, which multiplies the positions
//! without changing what can be done. In outline a pair of twins simply has *room* for as many children as
//! it has bared cards. Every real line is a line of the outline once its hops are left out, so a loss here
//! is a loss. The reverse fails only where a hop would put a card on its own column.
//!
//! All this needs alternate colours, and spaces that take only Kings.

use super::board::{Layout, Progress};
use crate::cards::sets::{
    Cards, Id, both_twins, children, members, one_parent_each, only, parents, suit_of, with_twins,
};
use crate::solver::search::{Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// A card leaves the place where it began, or its foundation, for a parent or a space.
    Build(Id),
    Found(Id),
}

/// A set of actions.
#[derive(Clone, Copy, Default)]
struct Actions {
    build: Cards,
    found: Cards,
}

impl Actions {
    /// Both ways for these cards to leave.
    const fn removing(cards: Cards) -> Self {
        Self { build: cards, found: cards }
    }

    const fn and(self, other: Self) -> Self {
        Self { build: self.build | other.build, found: self.found | other.found }
    }
}

/// The position, with what follows from it at once.
struct Survey<'a> {
    layout: &'a Layout,
    progress: Progress,
    /// The pairs of twins that have room for one more child, or for one of them to go up.
    roomy: Cards,
    open: Actions,
}

impl<'a> Survey<'a> {
    #[inline]
    fn of(layout: &'a Layout, progress: Progress) -> Self {
        Self::given(layout, progress, progress.bared & !progress.home, progress.moved & !progress.home)
    }

    /// `hosts` can each hold a child, and `guests` each take up such a place, or a space.
    #[inline]
    fn given(layout: &'a Layout, progress: Progress, hosts: Cards, guests: Cards) -> Self {
        let taken = one_parent_each(guests);
        let roomy = with_twins(hosts) & !with_twins(taken) | both_twins(hosts) & !both_twins(taken);
        let has_space =
            (layout.bottoms & !progress.moved | guests & layout.kings).count_ones() < layout.columns;
        let movable = progress.face_up(layout) & !progress.moved | progress.returnable(layout);
        let builds = members(movable & children(roomy))
            .filter(|&card| {
                members(hosts & parents(only(card)))
                    .any(|parent| !is_fixed_over(layout, progress, parent, card))
            })
            .fold(if has_space { movable & layout.kings } else { 0 }, |cards, card| cards | only(card));
        Self {
            layout,
            progress,
            roomy,
            open: Actions { build: builds, found: progress.wanted(layout) & hosts & roomy },
        }
    }

    /// The open actions that bear on founding `goal`, the next card of some suit.
    ///
    /// This is a stubborn set (Valmari 1989). It holds the goal; for each closed action in it, some actions
    /// of which one must come first; and for each open one, all that compete with it for room. Every win
    /// uses an action of the set. The first that it uses is open now, and hinders none before it, so it can
    /// be brought to the front. Worrying back would make room in ways that the set ignores.
    fn bearing_on(&self, goal: Id) -> Actions {
        let mut set = Actions { build: 0, found: only(goal) };
        let mut examined = Actions { build: self.progress.moved, found: self.progress.home };
        loop {
            if let Some(card) = members(set.found & !examined.found).next() {
                examined.found |= only(card);
                set = set.and(self.tied_to_founding(card, set));
            } else if let Some(card) = members(set.build & !examined.build).next() {
                examined.build |= only(card);
                set = set.and(self.tied_to_building(card));
            } else {
                return Actions { build: set.build & self.open.build, found: set.found & self.open.found };
            }
        }
    }

    fn tied_to_founding(&self, card: Id, set: Actions) -> Actions {
        let (wanted, uncovering) = (self.progress.wanted(self.layout), self.baring(only(card)));
        let is_tied_already = uncovering.build != 0 && uncovering.build & !(set.build & set.found) == 0;
        if self.open.found & only(card) != 0 {
            using_room(with_twins(only(card)))
        } else if wanted & only(card) == 0 && !is_tied_already {
            Actions { build: 0, found: wanted & suit_of(card) }
        } else if uncovering.build != 0 {
            uncovering
        } else {
            self.making_room(with_twins(only(card)))
        }
    }

    fn tied_to_building(&self, card: Id) -> Actions {
        let (Layout { kings, bottoms, above, .. }, moved) = (self.layout, self.progress.moved);
        let (is_king, parents) = (kings & only(card) != 0, parents(only(card)));
        if self.open.build & only(card) != 0 {
            if is_king { Actions { build: *kings, found: 0 } } else { using_room(parents) }
        } else if self.progress.face_up(self.layout) & only(card) == 0 {
            self.baring(only(card))
        } else if is_king {
            Actions::removing(bottoms & !moved).and(Actions { build: 0, found: kings & moved })
        } else if self.roomy & parents == 0 {
            self.making_room(parents)
        } else {
            self.baring(parents).and(Actions { build: above[usize::from(card)], found: 0 })
        }
    }

    fn baring(&self, cards: Cards) -> Actions {
        let covered = members(cards & !self.progress.bared);
        Actions::removing(covered.fold(0, |covers, card| covers | only(self.layout.links.cover(card))))
    }

    fn making_room(&self, twins: Cards) -> Actions {
        self.baring(twins).and(Actions { build: 0, found: children(twins) & self.progress.moved })
    }
}

const fn using_room(twins: Cards) -> Actions {
    Actions { build: children(twins), found: twins }
}

/// Whether `upper` lay above `lower` at the start and has not been parted from it.
#[inline]
fn is_fixed_over(layout: &Layout, progress: Progress, upper: Id, lower: Id) -> bool {
    let (over_lower, over_upper) =
        (layout.above[usize::from(lower) % 64], layout.above[usize::from(upper) % 64]);
    over_lower & only(upper) != 0 && over_lower & !over_upper & progress.moved == 0
}

/// Whether some card could not go up even if no action from now on used any room.
///
/// Under that licence no action hinders another, so doing all that can be done shows all that ever could.
/// Where cards come back, those on the foundations count as room too.
pub(super) fn is_blocked(layout: &Layout, now: Progress) -> bool {
    let gone = if layout.variant.worry_back { 0 } else { now.home };
    let mut hoped = now;
    loop {
        let open = Survey::given(layout, hoped, hoped.bared & !gone, now.moved & !hoped.home).open;
        if open.build & !hoped.moved | open.found == 0 {
            return hoped.home != layout.pack;
        }
        hoped.mark_moved(layout, open.build | open.found);
        hoped.home |= open.found;
    }
}

/// Lists the actions that need trying, first those that turn a card up.
pub(super) fn actions(layout: &Layout, progress: Progress, moves: &mut Moves<Action>) {
    if let Some(card) = progress.safe_to_found(layout, progress.bared) {
        return moves.push(Action::Found(card));
    }
    if is_blocked(layout, progress) {
        return;
    }
    let survey = Survey::of(layout, progress);
    let goals = members(if layout.variant.worry_back { 0 } else { progress.wanted(layout) });
    let fewest = goals
        .map(|goal| survey.bearing_on(goal))
        .min_by_key(|set| set.build.count_ones() + set.found.count_ones());
    let Actions { build, found } = fewest.unwrap_or(survey.open);
    let turning = survey.baring(layout.face_down).build;
    moves.extend(members(build & turning).map(Action::Build));
    moves.extend(members(found).map(Action::Found));
    moves.extend(
        members(build & !turning & !progress.home).chain(members(build & progress.home)).map(Action::Build),
    );
}

pub(super) struct Outline<'a> {
    layout: &'a Layout,
}

impl<'a> Outline<'a> {
    pub(super) fn search(layout: &'a Layout, progress: Progress, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { layout }, progress, KeyTable::new(budget), budget)
    }
}

impl Puzzle for Outline<'_> {
    type State = Progress;
    type Move = Action;

    fn is_won(&self, progress: &Self::State) -> bool {
        progress.home == self.layout.pack
    }

    fn moves(&self, progress: &Self::State, moves: &mut Moves<Action>) {
        actions(self.layout, *progress, moves);
    }

    #[inline]
    fn play(&self, progress: &mut Self::State, action: Action) {
        let (card, home) = match action {
            Action::Build(card) => (card, progress.home & !only(card)),
            Action::Found(card) => (card, progress.home | only(card)),
        };
        progress.mark_moved(self.layout, only(card));
        progress.home = home;
    }
}

impl Keyed for Outline<'_> {
    type Visited = KeyTable<2>;
    const FIDELITY: Fidelity = Fidelity::Looser;

    fn first_visit(
        &self,
        progress: &mut Self::State,
        visited: &mut KeyTable<2>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        visited.insert([progress.moved, progress.home], budget)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::tests::short_deal;
    use super::super::variant;
    use super::*;
    use crate::solver::kernels::differential::Dice;
    use crate::solver::search::Finding;

    fn can_win_by_any_action(
        outline: &Outline,
        progress: Progress,
        seen: &mut HashSet<(Cards, Cards)>,
    ) -> bool {
        let Actions { build, found } = Survey::of(outline.layout, progress).open;
        let mut all = members(found).map(Action::Found).chain(members(build).map(Action::Build));
        outline.is_won(&progress)
            || seen.insert((progress.moved, progress.home))
                && all.any(|action| {
                    let mut after = progress;
                    outline.play(&mut after, action);
                    can_win_by_any_action(outline, after, seen)
                })
    }

    /// On deals too large for the plain engine to exhaust.
    #[test]
    fn pruning_the_outline_changes_no_verdict() {
        let (mut dice, mut losses) = (Dice::new(0), 0);
        for _ in 0..200 {
            let position = short_deal(dice.within(6..=8), dice.within(4..=5), false, &mut dice);
            let (layout, start) = Layout::of(&position, variant(&position).unwrap());
            let budget = &mut Budget::of_nodes(u64::MAX);
            let is_lost = Outline::search(&layout, start.progress, budget).run(budget) == Ok(Finding::Loss);
            let unpruned = &Outline { layout: &layout };
            assert_ne!(
                is_lost,
                can_win_by_any_action(unpruned, start.progress, &mut HashSet::new()),
                "{:?}",
                position.setup()
            );
            losses += usize::from(is_lost);
        }
        assert!(losses > 5, "only {losses} losses came up");
    }
}
