//! How well the fair adviser plays beside a greedy player, and how true its chances are.
//!
//! `adviser-skill DEALS ASKED GAME[,RULE=VALUE]...` plays so many deals of each game, and asks for the chance
//! of winning at two moments of each of the first `ASKED`: an early one, and one in its second half.

use std::error::Error;

use cpu_time::ThreadTime;
use patience::cards::DealNumber;
use patience::coach::{Adviser, GreedyPlayer, play_out};
use patience::rules::{Game, Move, Position};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Far from the deals that the adviser was tuned on.
const FIRST_DEAL: u128 = 8_000_001;
/// A tenth of the range with fewer games says too little.
const ENOUGH_GAMES: usize = 30;
/// Early moments are drawn from so many opening moves. Drawing from a game's own length would tell how it ends.
const HORIZON: usize = 100;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [deals, asked, games @ ..] = &arguments[..] else {
        return Err("usage: adviser-skill DEALS ASKED GAME[,RULE=VALUE]...".into());
    };
    println!(
        "| Game | Deals | Adviser wins | Greedy wins | Mean scores | Seconds a game |\n|---|---|---|---|---|---|"
    );
    let mut forecasts = Forecasts::default();
    for spec in games {
        measure(spec, deals.parse()?, asked.parse()?, &mut forecasts)?;
    }
    report_calibration(&forecasts.early);
    println!();
    report_brier("Early", &forecasts.early);
    report_brier("Second half", &forecasts.late);
    Ok(())
}

/// Each chance given, with whether that game was won.
#[derive(Default)]
struct Forecasts {
    early: Vec<(f64, f64)>,
    late: Vec<(f64, f64)>,
}

/// Prints a game's row.
fn measure(spec: &str, deals: u128, asked: u128, forecasts: &mut Forecasts) -> Outcome<()> {
    let mut words = spec.split(',');
    let game = Game::builtin(words.next().unwrap_or_default())?;
    let game = game.with_rules(words.filter_map(|rule| rule.split_once('=')))?;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut wins, mut scores, mut seconds) = ([0; 2], [0; 2], 0.0);
    for index in 0..deals {
        let start = game.deal(DealNumber::new(FIRST_DEAL + index)?);
        let clock = ThreadTime::now();
        let fair = play_out(&mut Adviser::new(), start.clone())?;
        seconds += clock.elapsed().as_secs_f64();
        let greedy = play_out(&mut GreedyPlayer::default(), start.clone())?;
        for (player, end) in [&fair.end, &greedy.end].into_iter().enumerate() {
            wins[player] += u32::from(end.is_won());
            scores[player] += end.score();
        }
        let (length, won) = (fair.moves.len(), f64::from(fair.end.is_won()));
        let moments = [(&mut forecasts.early, 0..HORIZON), (&mut forecasts.late, length / 2..length.max(1))];
        for (forecasts, range) in moments.into_iter().filter(|_| index < asked) {
            if let Some(moves) = fair.moves.get(..rng.random_range(range)) {
                forecasts.push((chance_after(start.clone(), moves)?, won));
            }
        }
    }
    let mean = |total: f64| total / deals as f64;
    let [fair, greedy] = wins.map(|wins| 100.0 * mean(wins.into()));
    let [fair_score, greedy_score] = scores.map(|total| mean(total as f64));
    println!(
        "| {spec} | {deals} | {fair:.1}% | {greedy:.1}% | {fair_score:.1}, {greedy_score:.1} | {:.3} |",
        mean(seconds)
    );
    Ok(())
}

fn chance_after(mut position: Position, moves: &[Move]) -> Outcome<f64> {
    let mut adviser = Adviser::new();
    for &played in moves {
        adviser.passed(&position.seen());
        position.play(played)?;
    }
    Ok(adviser.advise(&position.seen()).win_chance)
}

fn mean(forecasts: &[(f64, f64)], of: &dyn Fn(f64, f64) -> f64) -> f64 {
    forecasts.iter().map(|&(chance, won)| of(chance, won)).sum::<f64>() / forecasts.len() as f64
}

fn report_calibration(forecasts: &[(f64, f64)]) {
    println!("\n| Chance given | Games | Mean chance | Won |\n|---|---|---|---|");
    for tenth in 0..10 {
        let within: Vec<_> = forecasts
            .iter()
            .copied()
            .filter(|(chance, _)| ((chance * 10.0) as usize).min(9) == tenth)
            .collect();
        if within.len() >= ENOUGH_GAMES {
            let (chance, won) =
                (mean(&within, &|chance, _| 100.0 * chance), mean(&within, &|_, won| 100.0 * won));
            println!(
                "| {} to {}% | {} | {chance:.0}% | {won:.0}% |",
                10 * tenth,
                10 * tenth + 10,
                within.len()
            );
        }
    }
}

fn report_brier(moment: &str, forecasts: &[(f64, f64)]) {
    if !forecasts.is_empty() {
        let base_rate = mean(forecasts, &|_, won| won);
        let (brier, guessing) =
            (mean(forecasts, &|chance, won| (chance - won).powi(2)), base_rate * (1.0 - base_rate));
        println!(
            "{moment}: Brier score {brier:.3} over {} games; the base rate's is {guessing:.3}",
            forecasts.len()
        );
    }
}
