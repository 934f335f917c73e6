//! Which games each network learns from, and the program that fits every file of weights.

use super::building::heaps;
use super::{building, chaining, folding, klondike, spider};
use crate::coach::adviser::planner::Network;
use crate::coach::adviser::planner::training::{train, train_gated};
use crate::rules::Game;

/// The name of its file, how many deals it plays, and their games.
const LESSONS: [(&str, usize, &[&str]); 9] = [
    ("klondike", 900_000, &["klondike"]),
    ("klondike-singly", 450_000, &["klondike,draw=1"]),
    ("klondike-passes", 400_000, &["klondike,passes=3", "klondike,passes=3", "klondike,passes=2"]),
    (
        "klondike-passes-singly",
        400_000,
        &[
            "klondike,draw=1,passes=1",
            "klondike,draw=1,passes=1",
            "klondike,draw=1,passes=2",
            "klondike,draw=1,passes=1",
            "klondike,draw=1,passes=3",
        ],
    ),
    ("heaps", 150_000, &["yukon"]),
    ("heaps-in-suit", 200_000, &["russian", "russian", "odessa"]),
    ("peaks", 80_000, &["tri-peaks,wrap=no"]),
    ("peaks-wrapping", 150_000, &["tri-peaks"]),
    ("folding", 200_000, &["harbacue,moves=forced"]),
];

fn teach(name: &str, deals: usize, games: &[&str]) -> Vec<u8> {
    let games: Vec<Game> = games.iter().map(|spec| game(spec)).collect();
    match name {
        "klondike" | "klondike-singly" => train_gated(&games, deals, klondike::pack, &klondike::ENDLESS),
        "klondike-passes" | "klondike-passes-singly" => {
            // With few passes a beginner hardly ever wins, so it learns the endless game first.
            let grounding = train(&[game("klondike")], deals, klondike::pack, &klondike::ENDLESS, None);
            train(&games, deals, klondike::pack, &klondike::LIMITED, Some(&Network::from_bytes(&grounding)))
        }
        "heaps" | "heaps-in-suit" => {
            train(&games, deals, |deal| heaps::pack_heaps(&games[0], deal), &heaps::MANNER, None)
        }
        "folding" => train(&games, deals, folding::pack, &folding::MANNER, None),
        _ => train(&games, deals, chaining::pack, &chaining::MANNER, None),
    }
}

/// Three games in four are of four suits, which is the hardest.
fn teach_spider() -> Vec<u8> {
    let others = ["spider,suits=2", "spiderette", "spider,suits=2", "spider,suits=1"];
    let games = others.map(|other| ["spider", "spider", "spider", other].map(game));
    train_gated(games.as_flattened(), 96_000, spider::pack, &spider::MANNER)
}

/// From a name and house rules, as in `golf,wrap=yes`.
pub(in crate::coach::adviser) fn game(spec: &str) -> Game {
    let mut words = spec.split(',');
    let game = Game::builtin(words.next().unwrap()).unwrap();
    game.with_rules(words.filter_map(|rule| rule.split_once('='))).unwrap()
}

#[test]
#[ignore = "rewrites the weights, or those that PATIENCE_LESSON names, in minutes of a release build"]
#[allow(clippy::disallowed_methods, reason = "it is a tool, not part of the library")]
fn train_the_adviser() {
    let wanted = std::env::var("PATIENCE_LESSON").ok();
    let fit = |name: &str, extension: &str, weights: &dyn Fn() -> Vec<u8>| {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/coach/adviser/families/weights");
            std::fs::write(format!("{folder}/{name}.{extension}"), weights()).unwrap();
        }
    };
    for (name, deals, games) in LESSONS {
        fit(name, "bin", &|| teach(name, deals, games));
    }
    fit("spider", "bin", &teach_spider);
    fit("building", "tsv", &building::lessons::teach);
}
