//! How well the fair adviser plays beside its targets, how true its chances are, and how soon they come.
//!
//! docs/figures.md gives the method. Each deal's result goes to standard error as it is played.

use std::error::Error;

use clap::Parser;
use cpu_time::ThreadTime;
use patience::cards::DealNumber;
use patience::coach::{Adviser, play_out};
use patience::rules::{Game, Move, Position};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each game with its house rules, its target, and how many moves pass between two chances asked for, on average.
/// Only the sixteen are asked.
const GAMES: [(&str, Target, Option<u32>); 24] = [
    ("klondike", Target::Wins(56.0), Some(30)),
    ("klondike,draw=1", Target::Wins(79.0), None),
    ("klondike,passes=3", Target::Wins(18.0), None),
    ("klondike,draw=1,passes=1", Target::Wins(6.5), None),
    ("double-klondike", Target::Wins(96.0), Some(600)),
    ("harbacue", Target::None, Some(100)),
    ("harbacue,moves=forced", Target::Piles(8.7), None),
    ("spider", Target::Wins(50.0), Some(60)),
    ("spider,suits=2", Target::Wins(88.0), None),
    ("spider,suits=1", Target::Wins(98.0), None),
    ("colorado", Target::Wins(98.0), Some(600)),
    ("colorado,bases=found", Target::Wins(94.0), None),
    ("golf", Target::Wins(23.0), Some(40)),
    ("golf,wrap=yes", Target::Wins(71.0), None),
    ("tri-peaks", Target::Wins(62.0), Some(10)),
    ("yukon", Target::Wins(62.0), Some(15)),
    ("pyramid", Target::None, Some(40)),
    ("florentine", Target::None, Some(150)),
    ("labyrinth", Target::None, Some(30)),
    ("clock", Target::None, Some(40)),
    ("freecell", Target::None, Some(100)),
    ("penguin", Target::None, Some(100)),
    ("flower-garden", Target::None, Some(100)),
    ("accordion", Target::None, Some(50)),
];

/// A tenth of the range with fewer games says too little to be shown.
const ENOUGH_GAMES: usize = 30;
/// The standard errors that a 95% interval reaches.
const Z: f64 = 1.96;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
enum Target {
    None,
    /// A percentage.
    Wins(f64),
    /// The mean of the piles left.
    Piles(f64),
}

#[derive(Parser)]
struct Options {
    /// Games with any house rules, as in golf,wrap=yes [default: those with targets, and the sixteen]
    games: Vec<String>,
    #[arg(long, default_value_t = 2000)]
    deals: u32,
    #[arg(long, default_value_t = 1_000_001)]
    first: u128,
    /// Ask for chances only in so many of the deals
    #[arg(long, default_value_t = u32::MAX)]
    asked: u32,
}

/// One game as the adviser played it.
struct Played {
    is_won: bool,
    score: f64,
    seconds: f64,
    /// Each chance given on the way, with the seconds that it and the advice took.
    chances: Vec<(f64, f64)>,
}

fn main() -> Outcome<()> {
    let mut options = Options::parse();
    if options.games.is_empty() {
        options.games = GAMES.iter().map(|(spec, ..)| spec.to_string()).collect();
    }
    println!("| Game | Deals | Result | Target | Met | Seconds a game |\n|---|---|---|---|---|---|");
    let mut chances = Vec::new();
    for spec in &options.games {
        let listed = GAMES.iter().find(|(listed, ..)| listed == spec);
        let (target, gap) = listed.map_or((Target::None, None), |&(_, target, gap)| (target, gap));
        let games = (0..options.deals).map(|index| {
            play(spec, options.first + u128::from(index), gap.filter(|_| index < options.asked))
        });
        let games = games.collect::<Outcome<Vec<Played>>>()?;
        let seconds = mean(games.iter().map(|game| game.seconds));
        println!("| {spec} | {} | {} | {seconds:.3} |", games.len(), beside(target, &games));
        chances.extend(truth_of_chances(&games).map(|row| format!("| {spec} | {row} |")));
    }
    println!(
        "\n| Game | Chances | 95% within, ms | Brier score | Base rate's | Given → won % (games), by tenths |"
    );
    println!("|---|---|---|---|---|---|\n{}", chances.join("\n"));
    Ok(())
}

fn play(spec: &str, deal: u128, gap: Option<u32>) -> Outcome<Played> {
    let mut words = spec.split(',');
    let game = Game::builtin(words.next().unwrap_or_default())?;
    let start = game.with_rules(words.filter_map(|rule| rule.split_once('=')))?.deal(DealNumber::new(deal)?);
    let clock = ThreadTime::now();
    let played = play_out(&mut Adviser::new(), start.clone())?;
    let (is_won, score, seconds) = (played.end.is_won(), played.end.score(), clock.elapsed().as_secs_f64());
    let rng = &mut ChaCha8Rng::seed_from_u64(deal as u64);
    // Each move has the same odds of being asked about, so that being asked tells nothing of how the game ends.
    let moments = (0..played.moves.len()).filter(|_| gap.is_some_and(|gap| rng.random_ratio(1, gap)));
    let chances = moments.map(|moment| ask_after(start.clone(), &played.moves[..moment]));
    let chances = chances.collect::<Outcome<Vec<_>>>()?;
    eprintln!("{spec} {deal} {is_won} {score} {seconds:.4} {chances:.3?}");
    Ok(Played { is_won, score: score as f64, seconds, chances })
}

/// An adviser who comes new to the game is asked, as at the table.
fn ask_after(mut position: Position, moves: &[Move]) -> Outcome<(f64, f64)> {
    let mut adviser = Adviser::new();
    for &played in moves {
        adviser.passed(&position.seen());
        position.play(played)?;
    }
    let clock = ThreadTime::now();
    Ok((adviser.advise(&position.seen()).win_chance, clock.elapsed().as_secs_f64()))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The result with its interval, the target, and whether that lies within the interval or on its worse side.
fn beside(target: Target, games: &[Played]) -> String {
    let (count, verdict) = (games.len() as f64, |is_met: bool| if is_met { "yes" } else { "no" });
    if let Target::Piles(most) = target {
        let piles = mean(games.iter().map(|game| game.score));
        let reach = Z * (mean(games.iter().map(|game| (game.score - piles).powi(2))) / count).sqrt();
        return format!("{piles:.2} ± {reach:.2} piles | {most} | {}", verdict(piles - reach <= most));
    }
    // Wilson's interval.
    let (share, pull) = (mean(games.iter().map(|game| game.is_won.into())), Z * Z / count);
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    let [low, high] = [-reach, reach].map(|reach| 100.0 * (share + pull / 2.0 + reach) / (1.0 + pull));
    let result = format!("{:.1}% ({low:.1}–{high:.1})", 100.0 * share);
    match target {
        Target::Wins(least) => format!("{result} | {least} | {}", verdict(least <= high)),
        Target::None | Target::Piles(_) => format!("{result} | | "),
    }
}

fn truth_of_chances(games: &[Played]) -> Option<String> {
    let asked = || {
        games.iter().flat_map(|game| game.chances.iter().map(move |&chance| (chance, f64::from(game.is_won))))
    };
    let mut seconds: Vec<f64> = asked().map(|((_, seconds), _)| seconds).collect();
    seconds.sort_by(f64::total_cmp);
    let slow = 1000.0 * seconds.get(seconds.len() * 95 / 100)?;
    let (brier, base_rate) =
        (mean(asked().map(|((chance, _), won)| (chance - won).powi(2))), mean(asked().map(|(_, won)| won)));
    let of_a_tenth = |tenth: usize| {
        // A game counts once in a tenth.
        let first_within = |game: &Played| {
            let (chance, _) =
                game.chances.iter().find(|(chance, _)| ((chance * 10.0) as usize).min(9) == tenth)?;
            Some([100.0 * chance, 100.0 * f64::from(game.is_won)])
        };
        let within: Vec<[f64; 2]> = games.iter().filter_map(first_within).collect();
        let [given, won] = [0, 1].map(|part| mean(within.iter().map(|pair| pair[part])));
        (within.len() >= ENOUGH_GAMES).then(|| format!("{given:.0} → {won:.0} ({})", within.len()))
    };
    let tenths: Vec<String> = (0..10).filter_map(of_a_tenth).collect();
    Some(format!(
        "{} | {slow:.0} | {brier:.3} | {:.3} | {}",
        seconds.len(),
        base_rate * (1.0 - base_rate),
        tenths.join(", ")
    ))
}
