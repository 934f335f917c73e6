//! Solves a numbered deal, and prints a line that a person can follow.
//!
//! `cargo run --release --example solve_a_deal -- spider 24`

use std::error::Error;

use patience::rules::Game;
use patience::solver::{Limits, shorten, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let game = Game::builtin(&arguments.next().unwrap_or_else(|| "klondike".into()))?;
    let position = game.deal(arguments.next().as_deref().unwrap_or("1").parse()?);

    let outcome = solve(&position, Limits::nodes(10_000_000));
    println!("{} after {} nodes", outcome.verdict, outcome.nodes);
    if let Some(solution) = outcome.solution {
        shorten(&position, &solution).iter().for_each(|played| println!("{played}"));
    }
    Ok(())
}
