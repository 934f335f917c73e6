//! A game's rules and a picture of it, for the page.

use serde::Serialize;
use ts_rs::TS;

use super::atlas::{AtlasRow, Odds};
use super::choice::RulesInForce;
use super::guide::Guide;
use crate::cards::{Card, DealNumber};
use crate::rules::{Family, Game, HouseRule, Move, Section, Topic};
use crate::table::layout::Layout;
use crate::table::view::Board;

const SAMPLE_CARDS: usize = 20;

#[derive(Serialize, TS)]
pub(crate) struct GameSheet {
    name: String,
    title: String,
    about: String,
    aliases: Vec<String>,
    /// Empty if it is not known.
    origin: String,
    house_rules: Vec<HouseRule>,
    rules: RulesInForce,
    words: Vec<Words>,
    /// A few lines on how to win, for the main games.
    strategy: Vec<&'static str>,
    /// Null unless the atlas has surveyed just these house rules.
    odds: Option<Odds>,
    in_atlas: bool,
    sample: Sample,
}

/// One part of the rules in words.
#[derive(Serialize, TS)]
#[ts(rename = "Section")]
struct Words {
    #[ts(type = "string")]
    topic: Topic,
    heading: &'static str,
    sentences: Vec<String>,
    #[ts(type = "string[]")]
    example: Vec<Card>,
}

impl From<Section> for Words {
    fn from(Section { topic, sentences, example }: Section) -> Self {
        Self { topic, heading: topic.heading(), sentences, example }
    }
}

impl GameSheet {
    /// `name` is what the routes call the game.
    pub(crate) fn of(name: String, game: &Game) -> Self {
        Self {
            name,
            title: game.title().into(),
            about: game.about().into(),
            aliases: game.aliases().into(),
            origin: game.origin().into(),
            house_rules: game.house_rules().into(),
            rules: RulesInForce::of(game),
            words: game.words().into_iter().map(Words::from).collect(),
            strategy: Guide::strategy(game),
            odds: Odds::of(game),
            in_atlas: AtlasRow::exists_for(game),
            sample: Sample::of(game),
        }
    }
}

/// A deal to show what a game looks like.
#[derive(Serialize, TS)]
pub(crate) struct Sample {
    layout: Layout,
    board: Board,
}

impl Sample {
    pub(crate) fn of(game: &Game) -> Self {
        let start = game.deal(DealNumber::FIRST);
        let is_dealt_in_play = matches!(game.rules().family, Family::Folding(_) | Family::Grid(_));
        let mut shown = start.clone();
        // A game that is dealt as it is played would show next to nothing.
        while shown.piles().in_tableau() < SAMPLE_CARDS && is_dealt_in_play && shown.play(Move::Draw).is_ok()
        {
        }
        Self { layout: Layout::of(&start), board: Board::of(&shown) }
    }
}
