//! What `benches/fit.py` learns from: the boards of a sweep that led furthest, each beside some rivals that did not.

use std::collections::HashMap;

use super::board::Board;
use super::features::{FEATURES, Feature, Tally};
use super::play::Step;
use super::stages::Staged;
use super::weights::{Search, traits};
use crate::solver::search::{Answer, Budget, Finding, Puzzle, Stages, Sweep, mix};

const RIVALS: usize = 7;
/// A board's neighbours are expanded within so many places of it.
const NEAR: usize = 20;

struct Counts([i32; FEATURES]);

impl Tally for Counts {
    fn add(&mut self, feature: Feature, times: i32) {
        self.0[feature as usize] += times;
    }
}

/// Sweeps once. On standard error it gives the game's kind and weights, each lesson's features, and the cards left.
///
/// Where a stage is one draw, the board that left it is set beside any of the stage. In a longer stage that would only
/// teach that the last board has used up its moves, so there every board of the line is set beside its neighbours.
pub(super) fn sweep<const CARDS: usize, const PILES: usize>(
    game: &Staged<CARDS, PILES>,
    start: Board<CARDS, PILES>,
    width: usize,
    budget: &mut Budget,
) -> Answer<Vec<Step>> {
    game.expanded.replace(Some(Vec::new()));
    let mut sweep = Sweep::new(start, width, 0, budget);
    let finding = sweep.run(game, budget)?;
    let line = if let Finding::Win(line) = &finding { line.clone() } else { sweep.furthest_line() };

    let (rules, expanded) = (game.game.rules, game.expanded.take().unwrap_or_default());
    let identity = |board: &Board<CARDS, PILES>| board.hashes(rules).whole;
    let places: HashMap<u64, usize> =
        expanded.iter().map(identity).enumerate().rev().map(|(place, hash)| (hash, place)).collect();
    let kind = traits(rules, Search::Sweep);
    let (is_by_stages, mut board) = (kind.contains(&"waste"), start);
    let (word, reach) = if is_by_stages { ("stage", 16 * width) } else { ("neighbours", NEAR) };
    let mut report =
        format!("kind {}\nrivals {word}\nweights {:?}\n", kind.join(" "), game.estimate.weights.0);
    for step in line {
        let (leader, seed, stage) = (board, identity(&board), game.stage(&board));
        game.play(&mut board, step);
        let Some(&place) = places.get(&seed).filter(|_| !is_by_stages || game.stage(&board) > stage) else {
            continue;
        };
        let around = &expanded[place.saturating_sub(reach)..expanded.len().min(place + reach)];
        let rivals: Vec<_> = around.iter().filter(|rival| game.stage(rival) == stage).collect();
        if rivals.len() > RIVALS {
            let drawn =
                (0..RIVALS as u64).map(|draw| rivals[(mix(seed ^ draw) >> 32) as usize % rivals.len()]);
            report += "lesson";
            for board in [&leader].into_iter().chain(drawn) {
                let mut counts = Counts([0; FEATURES]);
                game.estimate.tally(board, &mut counts);
                report += &format!(" {:?}", counts.0);
            }
            report += "\n";
        }
    }
    eprintln!("{report}left {}", if board.is_won(rules) { 0 } else { board.count(0..rules.talon + 1) });
    Ok(finding)
}
