//! `patience games`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::output::{print, wrap};
use crate::rules::Game;

/// List the games
#[derive(Args)]
#[command(after_help = "Examples:\n  patience games\n  patience games --json")]
pub(crate) struct Games {
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Games {
    pub(crate) fn run(self) -> Result<()> {
        let (main, further): (Vec<Game>, Vec<Game>) = Game::builtins().partition(Game::is_main);
        if self.json {
            return print(&main.iter().chain(&further).map(as_json).collect::<String>());
        }
        let advice = "`patience rules GAME` gives a game's rules and house rules.";
        print(&format!("{}\nMore games\n\n{}\n{advice}\n", list(&main), list(&further)))
    }
}

fn as_json(game: &Game) -> String {
    let entry = json!({
        "game": game.name(),
        "title": game.title(),
        "about": game.about(),
        "main": game.is_main(),
        "house_rules": game.house_rules(),
        "aliases": game.aliases(),
    });
    format!("{entry}\n")
}

fn list(games: &[Game]) -> String {
    let width = games.iter().map(|game| game.name().len()).max().unwrap_or(0) + 2;
    games.iter().map(|game| as_text(game, width)).collect()
}

fn as_text(game: &Game, width: usize) -> String {
    let first_sentence = game.about().split_inclusive(". ").next().unwrap_or_default();
    let about = wrap(first_sentence.split_whitespace(), &" ".repeat(width));
    format!("{:width$}{}\n", game.name(), about.trim())
}
