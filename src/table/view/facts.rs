//! What the rules keep count of, besides the score.

use serde::Serialize;
use ts_rs::TS;

use crate::cards::rank_name;
use crate::rules::{Family, Game, Position};

#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct Fact {
    pub name: &'static str,
    pub value: String,
    /// It says what the score would, and more plainly.
    pub is_score: bool,
}

pub(super) fn list(position: &Position) -> Vec<Fact> {
    let fact = |name, value| Fact { name, value, is_score: false };
    let piles = position.piles();
    let of_family = match &position.game().rules().family {
        Family::Building(_) => position.base().map(|base| fact("Base", rank_name(base).into())),
        Family::Grid(rules) if rules.grace > 0 => {
            Some(fact("Graces", (rules.grace - position.graces()).to_string()))
        }
        Family::Folding(_) => {
            let name = if piles.stock.is_empty() { "Piles" } else { "Piles + stock" };
            Some(Fact { is_score: true, ..fact(name, position.score().to_string()) })
        }
        _ => None,
    };
    let redeals = position.redeals_left().filter(|&left| left > 0 || position.redeals() > 0);
    of_family.into_iter().chain(redeals.map(|left| fact("Redeals", left.to_string()))).collect()
}

/// A rule that is only on or off goes by its label, since its name alone is jargon.
pub(crate) fn house_rules(game: &Game) -> Vec<String> {
    let unusual = game.house_rules().iter().filter(|rule| rule.value != rule.default);
    let words = unusual.map(|rule| match rule.value.as_str() {
        "yes" => rule.label.clone(),
        "no" => format!("{}: no", rule.label),
        value => format!("{} {value}", rule.name).replace('-', " "),
    });
    words.collect()
}
