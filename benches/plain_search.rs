//! Unpruned depth-first search over the plain engine: the yardstick for games that no other solver plays.
//!
//! `plain-search GAME DEAL [NODE-LIMIT]` prints the verdict and the number of moves tried.

use std::collections::HashSet;
use std::error::Error;

use patience::rules::{Game, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, deal, limit @ ..] = arguments.as_slice() else {
        return Err("usage: plain-search GAME DEAL [NODE-LIMIT]".into());
    };
    let node_limit = limit.first().map_or(Ok(u64::MAX), |limit| limit.parse())?;
    let (verdict, nodes) = search(Game::builtin(game)?.deal(deal.parse()?), node_limit)?;
    println!("{verdict} {nodes}");
    Ok(())
}

fn search(start: Position, node_limit: u64) -> Result<(&'static str, u64), Box<dyn Error>> {
    let mut visited = HashSet::from([start.fingerprint()]);
    let mut path = vec![(start.legal_moves().into_iter(), start)];
    let mut nodes = 0;
    while let Some((untried, position)) = path.last_mut() {
        if position.is_won() {
            return Ok(("winnable", nodes));
        }
        if nodes == node_limit {
            return Ok(("unknown", nodes));
        }
        let Some(chosen) = untried.next() else {
            path.pop();
            continue;
        };
        nodes += 1;
        let next = position.after(chosen)?;
        if visited.insert(next.fingerprint()) {
            path.push((next.legal_moves().into_iter(), next));
        }
    }
    Ok(("unwinnable", nodes))
}
