//! `patience rules`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::input::HouseRules;
use crate::cli::output::{print, printable, title, wrap};
use crate::rules::{Game, HouseRule};

const EXAMPLES: &str = "\
Examples:
  patience rules spider --rule suits=2
  patience rules klondike --toml > mine.toml";

/// Tell a game's rules
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Rules {
    /// A game's name, or the path of a rule file
    game: PathBuf,
    #[command(flatten)]
    house_rules: HouseRules,
    /// Print its rule file, to start your own game from
    #[arg(long)]
    toml: bool,
    /// Print the rules in words and the house rules as one line of JSON
    #[arg(long, conflicts_with = "toml")]
    json: bool,
}

impl Rules {
    pub(crate) fn run(self) -> Result<()> {
        let game = self.house_rules.game(&self.game)?;
        if self.toml {
            print(&game.to_toml())
        } else if self.json {
            let rules = json!({
                "game": game.name(),
                "title": game.title(),
                "about": game.about(),
                "rules": game.choices(),
                "words": game.words(),
                "house_rules": game.house_rules(),
            });
            print(&format!("{rules}\n"))
        } else {
            print(&in_words(&game))
        }
    }
}

fn in_words(game: &Game) -> String {
    let introduction = game.about().split_whitespace().chain(game.origin().split_whitespace());
    let mut text = format!("{}\n{}", title(game), wrap(introduction, ""));
    if !game.aliases().is_empty() {
        text += &wrap(format!("Also called {}.", game.aliases().join(", ")).split_whitespace(), "");
    }
    for section in game.words() {
        text += &format!("\n{}\n", section.topic.heading());
        for sentence in &section.sentences {
            text += &wrap(sentence.split_whitespace(), "  ").replacen(' ', "-", 1);
        }
    }
    if !game.house_rules().is_empty() {
        text += "\nHouse rules, set with --rule NAME=VALUE\n";
        text.extend(game.house_rules().iter().map(house_rule));
    }
    text
}

fn house_rule(rule: &HouseRule) -> String {
    let values = match &rule.values[..] {
        [first, .., last] if rule.values.len() > 12 => format!("{first} to {last}"),
        few => few.join(", "),
    };
    let about = if rule.about.is_empty() { &rule.label } else { &rule.about };
    printable(&format!("- {}={} ({values})\n", rule.name, rule.value)) + &wrap(about.split_whitespace(), "  ")
}
