//! A game under its house rules.

use std::path::PathBuf;

use patience::cards::DealNumber;
use patience::formats::{Record, Start, read_text};
use patience::{python, rules};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_value, by_cause};
use crate::position::Position;

#[pyclass(frozen, eq, hash, module = "patience._native")]
#[derive(PartialEq, Hash)]
pub struct Game(pub rules::Game);

#[pymethods]
impl Game {
    #[staticmethod]
    fn find(name_or_path: PathBuf) -> PyResult<Self> {
        python::find_game(&name_or_path).map(Self).map_err(by_cause)
    }

    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        let text = read_text(text.as_bytes()).map_err(bad_value)?;
        rules::Game::from_toml(&text).map(Self).map_err(bad_value)
    }

    #[staticmethod]
    fn builtins() -> Vec<Self> {
        rules::Game::builtins().map(Self).collect()
    }

    fn with_settings(&self, settings: Vec<(String, String)>) -> PyResult<Self> {
        python::with_settings(&self.0, &settings).map(Self).map_err(bad_value)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    fn facts(&self) -> String {
        let game = &self.0;
        let words: Vec<_> =
            game.words().into_iter().map(|part| (part.topic.heading(), part.sentences)).collect();
        let facts = json!({
            "title": game.title(),
            "about": game.about(),
            "builtin": game.is_builtin(),
            "lower_is_better": game.lower_is_better(),
            "house_rules": game.house_rules(),
            "words": words,
        });
        facts.to_string()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn deal(&self, number: &str) -> PyResult<Position> {
        Ok(deal(&self.0, number.parse().map_err(bad_value)?))
    }
}

pub fn deal(game: &rules::Game, number: DealNumber) -> Position {
    Position::starting(Record::new(game.clone(), Start::Deal(number)), game.deal(number))
}
