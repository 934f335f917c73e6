//! What the rules keep count of, besides the score.

use super::look::{self, Fact};
use crate::rules::{Game, Position};

pub(super) fn list(position: &Position) -> Vec<Fact> {
    let redeals = position.redeals_left().filter(|&left| left > 0 || position.redeals() > 0);
    look::of(position)
        .fact(position)
        .into_iter()
        .chain(redeals.map(|left| Fact::new("Redeals", left)))
        .collect()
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
