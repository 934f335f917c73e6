//! The queue on real jobs, with a clock that moves only when a search reads it.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::app::base::{Code, Result, limits};
use crate::coach::{Adviser, Grade, Picker, play_out};
use crate::formats::{Record, Start};
use crate::rules::Game;
use crate::solver::{Limits, Objective, Solver, optimise};
use crate::store::{PlayId, PlayerId};
use crate::table::Transcript;

#[derive(Default)]
struct Bench {
    queue: Queue,
    workshop: Workshop,
    now: Cell<Duration>,
}

impl Bench {
    fn ask(&mut self, job: Job) -> (Claim, Receiver<Result<Value>>) {
        // As a browser would, on the way to its other worker.
        let job = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
        let (sender, answer) = mpsc::channel();
        (self.queue.submit(job, self.now.get(), Box::new(move |answer| _ = sender.send(answer))), answer)
    }

    fn run_slice(&mut self) {
        self.run_slice_of(Duration::MAX);
    }

    /// Gives the time that it took.
    fn run_slice_of(&mut self, longest: Duration) -> Duration {
        let began = self.now.get();
        let mut turn = self.queue.next(began, longest).expect("a job waits");
        let clock = || self.now.replace(self.now.get() + Duration::from_micros(200));
        turn.run(&self.workshop, 64 << 20, &clock);
        self.queue.give_back(turn).into_iter().for_each(|deliver| deliver());
        self.now.get() - began
    }

    fn wait_for(&mut self, answer: &Receiver<Result<Value>>) -> Result<Value> {
        loop {
            match answer.try_recv() {
                Ok(answer) => return answer,
                Err(_) => self.run_slice(),
            }
        }
    }

    fn answer(&mut self, task: Task) -> Value {
        let (_, answer) = self.ask(task.for_player(PlayerId::HOST));
        self.wait_for(&answer).unwrap()
    }
}

fn dealt(game: &str, deal: &str) -> Record {
    Record::new(Game::builtin(game).unwrap(), Start::Deal(deal.parse().unwrap()))
}

fn lesson(play: i64, seq: u32, dealt: Record) -> Lesson {
    Lesson { play: PlayId(play), seq, transcript: Transcript { dealt, events: Vec::new() } }
}

/// No search decides this within a test's time.
fn endless(play: i64, seq: u32) -> Job {
    Task::Status(lesson(play, seq, dealt("forty-thieves", "1"))).for_player(PlayerId(play))
}

#[test]
fn a_new_job_is_answered_before_an_old_one_gets_another_slice() {
    let mut bench = Bench::default();
    let (_, old) = bench.ask(endless(2, 0));
    (0..2).for_each(|_| bench.run_slice());
    let (_, new) = bench.ask(Task::Hint(lesson(3, 0, dealt("clock", "1"))).for_player(PlayerId(3)));
    bench.run_slice();
    assert_eq!(new.try_recv().unwrap().unwrap()["seq"], 0);
    assert!(old.try_recv().is_err());
}

#[test]
fn a_short_slice_runs_over_only_while_no_other_job_waits() {
    let overrun = |jobs: i64| {
        let mut bench = Bench::default();
        (0..jobs).for_each(|play| _ = bench.ask(endless(2 + play, 0)));
        let short = 2 * (0..jobs).map(|_| bench.run_slice_of(Duration::MAX)).max().unwrap();
        bench.run_slice_of(short).saturating_sub(short)
    };
    assert!(overrun(1) > overrun(2) + Duration::from_millis(1), "{:?}", [1, 2].map(overrun));
}

#[test]
fn a_short_slice_is_not_cut_for_a_job_that_needs_a_long_one() {
    let second_slice = |has_an_old_job: bool| {
        let mut bench = Bench::default();
        if has_an_old_job {
            bench.ask(endless(2, 0));
            (0..2).for_each(|_| bench.run_slice());
        }
        bench.ask(endless(3, 0));
        let short = 2 * bench.run_slice_of(Duration::MAX);
        bench.run_slice_of(short)
    };
    assert_eq!(second_slice(true), second_slice(false));
}

/// Its verdict takes under a thousand nodes, and its best score hundreds of thousands.
#[test]
fn a_hint_whose_verdict_is_in_is_finished_in_the_same_slice() {
    let mut bench = Bench::default();
    let (_, answer) = bench.ask(Task::Hint(lesson(3, 0, dealt("tri-peaks", "3"))).for_player(PlayerId(3)));
    bench.run_slice();
    assert_eq!(answer.try_recv().unwrap().unwrap()["hint"]["aim"], "win");
}

#[test]
fn best_play_is_never_said_to_be_worse_than_the_players_own() {
    let record = dealt("klondike", "1");
    let start = record.opening().unwrap();
    let played = optimise(&start, Objective::Shortest, Limits::nodes(100_000)).line;
    let end = Record { moves: played.clone(), ..record }.position().unwrap();
    let best = optimise(&start, Objective::Shortest, Limits::nodes(2000));
    assert!(best.line.len() > played.len());
    let found = best_play::Outlook { objective: Objective::Shortest, best };
    assert_eq!(found.or_as_played(&played, &end).best.line, played);
}

#[test]
fn a_job_ends_when_it_is_abandoned_or_its_game_moves_on() {
    let mut bench = Bench::default();
    let ((claim, abandoned), (_, stale)) = (bench.ask(endless(2, 0)), bench.ask(endless(3, 0)));
    (0..4).for_each(|_| bench.run_slice());
    claim.abandon();
    let (_, later) = bench.ask(endless(3, 1));
    (0..2).for_each(|_| bench.run_slice());
    for answer in [abandoned, stale] {
        assert_eq!(answer.try_recv().unwrap().unwrap_err().code, Code::Stale);
    }
    assert!(later.try_recv().is_err());
}

#[test]
fn a_job_whose_time_is_up_says_that_it_does_not_know() {
    let mut bench = Bench::default();
    let (_, answer) = bench.ask(endless(2, 0));
    bench.run_slice();
    bench.now.set(limits::JOB_TIME);
    bench.run_slice();
    assert_eq!(answer.try_recv().unwrap().unwrap()["prospect"], "unknown");
}

#[test]
fn one_player_cannot_fill_the_queue() {
    let mut bench = Bench::default();
    let answers: Vec<_> = (0..=limits::JOBS_A_PLAYER).map(|_| bench.ask(endless(2, 0)).1).collect();
    assert_eq!(bench.wait_for(&answers[limits::JOBS_A_PLAYER]).unwrap_err().code, Code::TooMany);
    assert_eq!(bench.answer(Task::Solve(dealt("clock", "1")))["verdict"], "unwinnable");
}

#[test]
fn two_jobs_never_use_one_coach_at_once() {
    let mut bench = Bench::default();
    let _answers = [bench.ask(endless(2, 0)), bench.ask(endless(2, 0))];
    let first = bench.queue.next(Duration::ZERO, Duration::MAX).unwrap();
    assert!(bench.queue.next(Duration::ZERO, Duration::MAX).is_none());
    assert!(bench.queue.give_back(first).is_none());
    assert!(bench.queue.next(Duration::ZERO, Duration::MAX).is_some());
}

#[test]
fn slices_change_no_answer() {
    let mut bench = Bench::default();
    let lost = bench.answer(Task::Status(lesson(1, 0, dealt("freecell", "11982"))));
    assert_eq!(lost["prospect"], "never-winnable");

    let game = Game::builtin("tri-peaks").unwrap();
    let picker = Picker::grading(game, &mut Solver::new()).unwrap();
    let (deal, _) = picker.pick("77".parse().unwrap(), Some(Grade::Hard), &mut Solver::new()).unwrap();
    assert_eq!(
        bench.answer(Task::WinnableDeal(dealt("tri-peaks", "77"), Some(Grade::Hard)))["deal"],
        deal.to_string()
    );

    let klondike = dealt("klondike", "1");
    let whole = play_out(&mut Adviser::new(), klondike.opening().unwrap()).unwrap();
    assert_eq!(bench.answer(Task::PlayOut(klondike)), serde_json::to_value(whole.moves).unwrap());
}
