//! What playing a game is like, which is how players look for one. It follows from the rules.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::building::{Deals, Faces, Goal, Model, Runs, Shape, Take};
use crate::rules::{Family, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "GameStyle")]
pub(crate) enum Style {
    Stock,
    Open,
    Rounds,
    Heaps,
    Runs,
    Fans,
    Placing,
    Pairs,
    Chains,
    Gaps,
    Other,
}

impl Style {
    pub(crate) fn of(game: &Game) -> Self {
        match (game.rules().model(), &game.rules().family) {
            (Some(model), _) => Self::of_building(model),
            (_, Family::Storing(_) | Family::Grid(_)) => Self::Placing,
            (_, Family::Pairing(_)) => Self::Pairs,
            (_, Family::Chaining(_)) => Self::Chains,
            (_, Family::Gaps(_)) => Self::Gaps,
            _ => Self::Other,
        }
    }

    fn of_building(model: &Model) -> Self {
        let tableau = &model.groups[0];
        let takes_batches = model.foundations.iter().any(|pile| pile.take != Take::Cards);
        match model.stock.deals {
            _ if takes_batches || model.goal == Goal::Order => Self::Runs,
            _ if tableau.places.is_empty() || tableau.links.iter().all(|link| link.step.is_none()) => {
                Self::Placing
            }
            _ if tableau.runs == Runs::Heap => Self::Heaps,
            _ if tableau.shape == Shape::Fans => Self::Fans,
            Deals::Waste => Self::Stock,
            Deals::Columns => Self::Rounds,
            Deals::None if tableau.faces == Faces::Up => Self::Open,
            Deals::None => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_known_games_are_where_a_player_would_look() {
        let style = |name| Style::of(&Game::builtin(name).unwrap());
        assert_eq!(["klondike", "freecell", "spider"].map(style), [Style::Stock, Style::Open, Style::Runs]);
        assert_eq!(["yukon", "easthaven", "golf"].map(style), [Style::Heaps, Style::Rounds, Style::Chains]);
    }
}
