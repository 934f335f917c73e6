//! Searches the outline while playing each action out on the real columns, to find wins.

use super::board::{Board, Layout, NONE, Step};
use super::outline::{Action, actions};
use crate::cards::sets::{Id, members, only, parents};
use crate::solver::search::{Answer, Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle};

/// The most hops that are tried to clear the way for one action.
const MOST_HOPS: u32 = 3;

pub(super) struct Guided<'a> {
    layout: &'a Layout,
}

impl<'a> Guided<'a> {
    /// The search, as a race takes it.
    pub(super) fn search(
        layout: &'a Layout,
        start: Board,
        budget: &Budget,
    ) -> impl FnMut(&mut Budget) -> Answer<Vec<Step>> + use<'a> {
        let mut search = DepthFirst::new(Self { layout }, start, KeyTable::new(budget), budget);
        move |budget| Ok(search.run(budget)?.map(|actions| Self { layout }.steps(start, &actions)))
    }

    fn steps(&self, mut board: Board, actions: &[Action]) -> Vec<Step> {
        let mut steps = Vec::new();
        for &action in actions {
            let start = steps.len();
            self.perform(&mut board, action, &mut |step| steps.push(step));
            steps[start..].reverse();
        }
        steps
    }

    /// Plays the action after as few hops as will do, and reports the steps last first. If none will do,
    /// nothing changes, and the search then finds itself in a position that it has seen.
    fn perform(&self, board: &mut Board, action: Action, report: &mut impl FnMut(Step)) {
        let reached = (0..=MOST_HOPS).find_map(|hops| self.after(board, action, hops, NONE, report));
        *board = reached.unwrap_or(*board);
    }

    fn after(
        &self,
        board: &Board,
        action: Action,
        hops: u32,
        last_hopper: Id,
        report: &mut impl FnMut(Step),
    ) -> Option<Board> {
        let played = |step: Step| {
            let mut next = *board;
            next.play(self.layout, step);
            next
        };
        if hops == 0 {
            return self.step_for(board, action).inspect(|&step| report(step)).map(played);
        }
        let on_parents = board.progress.moved & !(board.progress.home | board.bottoms | only(last_hopper));
        members(on_parents).find_map(|card| {
            let onto = Some(board.links.under(card) ^ 1).filter(|&twin| board.is_open_to(twin, card))?;
            let hop = Step::Build { card, onto };
            self.after(&played(hop), action, hops - 1, card, report).inspect(|_| report(hop))
        })
    }

    fn step_for(&self, board: &Board, action: Action) -> Option<Step> {
        match action {
            Action::Found(card) => (board.tops & only(card) != 0).then_some(Step::Found(card)),
            Action::Build(card) if self.layout.kings & only(card) != 0 => {
                Some(Step::Build { card, onto: NONE })
            }
            Action::Build(card) => members(parents(only(card)))
                .find(|&parent| board.is_open_to(parent, card))
                .map(|onto| Step::Build { card, onto }),
        }
    }
}

impl Puzzle for Guided<'_> {
    type State = Board;
    type Move = Action;

    fn is_won(&self, board: &Self::State) -> bool {
        board.progress.home == self.layout.pack
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Action>) {
        actions(self.layout, board.progress, moves);
    }

    #[inline]
    fn play(&self, board: &mut Self::State, action: Action) {
        self.perform(board, action, &mut |_| {});
    }
}

impl Keyed for Guided<'_> {
    type Visited = KeyTable<2>;
    const FIDELITY: Fidelity = Fidelity::Stricter;

    fn first_visit(
        &self,
        board: &mut Self::State,
        visited: &mut KeyTable<2>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        visited.insert([board.progress.moved, board.progress.home], budget)
    }
}
