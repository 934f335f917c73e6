//! What `benches/fit.py` learns from: boards that competed in a sweep, each with where a narrow sweep takes it.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;

use super::board::Board;
use super::features::{FEATURES, Feature, Tally};
use super::play::Step;
use super::stages::Staged;
use super::weights::traits;
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{
    Answer, Budget, Charges, Finding, Halt, Judgement, Moves, Puzzle, Stages, Sweep, mix,
};

/// The boards in each lesson.
const RIVALS: usize = 6;
/// Each is swept at this width and for at most so many nodes, through a sixth of the stock's stages.
const NARROW: usize = 2;
const MOST_NODES: u64 = 800;
const PARTS_OF_THE_GAME: usize = 6;
/// Rivals are of one stage, and were expanded within so many places of each other.
const NEAR: usize = 300;

struct Counts([i32; FEATURES]);

impl Tally for Counts {
    fn add(&mut self, feature: Feature, times: i32) {
        self.0[feature as usize] += times;
    }
}

/// The game up to a stage, with a note of what a sweep does in it.
struct Watched<'a, const CARDS: usize, const PILES: usize> {
    game: &'a Staged<'a, CARDS, PILES>,
    horizon: u32,
    expanded: RefCell<Vec<Board<CARDS, PILES>>>,
    /// The cheapest board of the latest stage.
    best: Cell<((u32, Reverse<i32>), Board<CARDS, PILES>)>,
}

/// The width of the one sweep that the script has asked for, in place of a search.
pub(in crate::solver::kernels::building) fn width() -> Option<usize> {
    Some(tuned!("building.width", 0) as usize).filter(|&width| width > 0)
}

/// Sweeps once, and reports on standard error.
///
/// A `lesson` has two rows for each rival: itself, and the best board that it led to. A row is how the board stands
/// (see [`describe`]) and then its features.
pub(super) fn sweep<const CARDS: usize, const PILES: usize>(
    game: &Staged<CARDS, PILES>,
    start: Board<CARDS, PILES>,
    width: usize,
    budget: &mut Budget,
) -> Answer<Vec<Step>> {
    let (rules, whole) = (game.game.rules, Watched::new(game, u32::MAX, start));
    let finding = whole.sweep(start, width, 2000 * width as u64, budget)?;
    let mut report = format!("kind {}\n", traits(rules).join(" "));
    report += &format!("end {}\n", whole.outcome(&finding));

    let expanded = whole.expanded.take();
    let (paced, rest) = expanded.split_at(expanded.partition_point(|board| board.follows_the_stock(rules)));
    let mut stages: Vec<u32> =
        paced.iter().filter(|board| !board.is_closing).map(|board| game.stage(board)).collect();
    stages.dedup();
    let stages_ahead = (stages.len() / PARTS_OF_THE_GAME).max(2);
    let mut seed = start.hashes(rules).whole;
    let mut below = |bound: usize| {
        seed = mix(seed.wrapping_add(1));
        (seed >> 32) as usize % bound
    };
    for lesson in 0..tuned!("building.lessons", 0) {
        let boards = if rest.is_empty() || (lesson % 4 > 0 && !paced.is_empty()) { paced } else { rest };
        let Some(place) = (!boards.is_empty()).then(|| below(boards.len())) else { break };
        let stage = game.stage(&boards[place]);
        let near = &boards[place.saturating_sub(NEAR)..boards.len().min(place + NEAR)];
        let rivals: Vec<_> = near.iter().filter(|rival| game.stage(rival) == stage).collect();
        let horizon = stages.get(stages.partition_point(|&other| other < stage) + stages_ahead);
        report += "lesson";
        for _ in 0..RIVALS {
            let rival = *rivals[below(rivals.len())];
            let part = Watched::new(game, horizon.copied().unwrap_or(u32::MAX), rival);
            let finding = part.sweep(rival, NARROW, MOST_NODES, budget)?;
            report += &format!(" {} {}", describe(game, &rival, false), part.outcome(&finding));
        }
        report += "\n";
    }
    eprint!("{report}");
    Ok(finding)
}

/// Whether the board led to a win, how much of the stock is to come (or -1), and its features.
fn describe<const CARDS: usize, const PILES: usize>(
    game: &Staged<CARDS, PILES>,
    board: &Board<CARDS, PILES>,
    has_won: bool,
) -> String {
    let mut counts = Counts([0; FEATURES]);
    game.estimate.tally(board, &mut counts);
    let to_come = board.stock_to_come(game.game.rules).map_or(-1, |part| part as i32);
    [has_won.into(), to_come].iter().chain(&counts.0).map(|number| format!("{number} ")).collect()
}

impl<'a, const CARDS: usize, const PILES: usize> Watched<'a, CARDS, PILES> {
    fn new(game: &'a Staged<'a, CARDS, PILES>, horizon: u32, start: Board<CARDS, PILES>) -> Self {
        Self { game, horizon, expanded: RefCell::default(), best: Cell::new(((0, Reverse(i32::MAX)), start)) }
    }

    fn sweep(
        &self,
        start: Board<CARDS, PILES>,
        width: usize,
        nodes: u64,
        budget: &mut Budget,
    ) -> Answer<Vec<Step>> {
        match budget.slice(nodes, |budget| Sweep::new(start, width, 0, budget).run(self, budget)) {
            Err(Halt::Slice) => Ok(Finding::Nothing),
            answer => answer,
        }
    }

    /// Whether the sweep reached its horizon, and then the best board described.
    fn outcome(&self, finding: &Finding<Vec<Step>>) -> String {
        let ((stage, _), board) = self.best.get();
        let has_won = matches!(finding, Finding::Win(_));
        format!("{} {}", u8::from(stage == self.horizon), describe(self.game, &board, has_won))
    }
}

impl<const CARDS: usize, const PILES: usize> Puzzle for Watched<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        self.game.is_won(board)
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        if self.stage(board) < self.horizon {
            self.expanded.borrow_mut().push(*board);
            self.game.moves(board, moves);
        }
    }

    fn unlikely_moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        if self.stage(board) < self.horizon {
            self.game.unlikely_moves(board, moves);
        }
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        self.game.play(board, step);
    }
}

impl<const CARDS: usize, const PILES: usize> Stages for Watched<'_, CARDS, PILES> {
    fn stage(&self, board: &Self::State) -> u32 {
        self.game.stage(board)
    }

    fn expansions(&self, board: &Self::State, width: usize) -> usize {
        self.game.expansions(board, width)
    }

    fn overtime(&self, board: &Self::State) -> usize {
        self.game.overtime(board)
    }

    fn judge(&self, board: &Self::State, is_new: impl FnOnce(u64) -> bool) -> Option<Judgement> {
        self.game.judge(board, is_new).inspect(|judgement| {
            let merit = (self.stage(board).min(self.horizon), Reverse(judgement.cost));
            self.best.update(|best| if merit > best.0 { (merit, *board) } else { best });
        })
    }

    fn charges(&self) -> Charges {
        self.game.charges()
    }

    fn follow_ups(&self, step: Step, after: &Self::State, moves: &mut Moves<Step>) {
        self.game.follow_ups(step, after, moves);
    }
}
