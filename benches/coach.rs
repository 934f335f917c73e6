//! How soon the status and a hint are ready, over the positions of games that the fair adviser plays.
//!
//! `coach-latency DEALS [GAME...]` prints a row for each game named, or for each of the sixteen. Times are the
//! thread's processor time for both answers together, and "unknown" counts as a miss. With `--quick` first, no answer
//! is waited for beyond the first deadline.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use patience::cards::DealNumber;
use patience::coach::{Adviser, Coach, History, Prospect, play_out};
use patience::rules::{Game, Position};
use patience::solver::{Limits, Solver};

/// Far from the deals that the solver and the adviser were tuned on.
const FIRST_DEAL: u128 = 7_000_001;
const DEADLINES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(2)];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_quick = arguments.first().is_some_and(|first| first == "--quick");
    let patience = DEADLINES[usize::from(!is_quick)];
    let Some((deals, names)) = arguments[usize::from(is_quick)..].split_first() else {
        return Err("usage: coach-latency [--quick] DEALS [GAME...]".into());
    };
    let mut games = names.iter().map(|name| Game::builtin(name)).collect::<Result<Vec<_>, _>>()?;
    if games.is_empty() {
        games.extend(Game::builtins().filter(Game::is_main));
    }
    println!("| Game | Positions | Within 200 ms | Within 2 s | Median ms |\n|---|---|---|---|---|");
    for game in games {
        let mut times = Vec::new();
        for number in (FIRST_DEAL..).take(deals.parse()?) {
            times.extend(latencies(game.deal(DealNumber::new(number)?), patience)?);
        }
        times.sort_unstable();
        let [quick, slow] = DEADLINES.map(|deadline| {
            100.0 * times.partition_point(|&time| time <= deadline) as f64 / times.len() as f64
        });
        let median = times.get(times.len() / 2).map_or(0.0, Duration::as_secs_f64) * 1000.0;
        println!("| {} | {} | {quick:.1}% | {slow:.1}% | {median:.2} |", game.title(), times.len());
    }
    Ok(())
}

/// One for each position in which the adviser moves.
fn latencies(start: Position, patience: Duration) -> Result<Vec<Duration>, Box<dyn Error>> {
    let game = play_out(&mut Adviser::new(), start.clone())?;
    let (mut coach, mut history, mut times) = (Coach::default(), History::new(start), Vec::new());
    for played in game.moves {
        let (began, mut solver) = (ThreadTime::now(), Solver::new());
        let is_late = || began.elapsed() > patience;
        let mut search = |position: &Position| solver.solve_until(position, Limits::default(), &is_late);
        let status = coach.status(&history, &mut search);
        coach.hint(&history, &mut search);
        times.push(if status.prospect == Prospect::Unknown { Duration::MAX } else { began.elapsed() });
        history.play(played)?;
    }
    Ok(times)
}
