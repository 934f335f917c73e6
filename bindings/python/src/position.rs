//! A position, with the start and the moves that led to it.

use std::sync::Arc;

use patience::coach::History;
use patience::formats::{self, FormatError, ReadAs, Record};
use patience::python;
use patience::rules::{self, Laid, Move};
use pyo3::prelude::*;

use crate::errors::{IllegalMove, bad_value, by_cause};
use crate::game::Game;

#[pyclass(module = "patience._native")]
#[derive(Clone)]
pub struct Position {
    /// A record with no moves, and its position. That may have a score and seen cards which the record cannot hold.
    start: Arc<(Record, rules::Position)>,
    moves: Vec<Move>,
    pub now: rules::Position,
}

pub fn written(moves: &[Move]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

impl Position {
    pub fn starting(record: Record, position: rules::Position) -> Self {
        Self { now: position.clone(), start: Arc::new((record, position)), moves: Vec::new() }
    }

    pub fn at(position: rules::Position) -> Self {
        Self::starting(Record::at(&position), position)
    }

    fn of(mut record: Record, guess: Option<u64>) -> Result<Self, FormatError> {
        if let Some(seed) = guess.filter(|_| record.has_unknown_cards()) {
            return Ok(Self::at(record.seen()?.sample(seed)));
        }
        let (opening, now) = (record.opening()?, record.position()?);
        let moves = std::mem::take(&mut record.moves);
        record.solution = None;
        Ok(Self { start: Arc::new((record, opening)), moves, now })
    }

    pub fn play_move(&mut self, played: Move) -> PyResult<()> {
        self.now
            .play(played)
            .map_err(|reason| IllegalMove::new_err(format!("{played} is illegal: {reason}")))?;
        self.moves.push(played);
        Ok(())
    }

    pub fn history(&self) -> PyResult<History> {
        History::of(self.start.1.clone(), &self.moves).map_err(bad_value)
    }

    fn whole_record(&self) -> Record {
        let mut record = self.start.0.clone();
        record.moves.clone_from(&self.moves);
        record
    }
}

#[pymethods]
impl Position {
    #[staticmethod]
    fn read(
        py: Python<'_>,
        bytes: &[u8],
        game: Option<&Game>,
        read_as: Vec<String>,
        guess: Option<u64>,
    ) -> PyResult<Vec<Self>> {
        let read_as = read_as.iter().map(|how| how.parse::<ReadAs>().map_err(bad_value));
        let reader =
            formats::read(bytes, game.map(|game| &game.0)).reading_as(read_as.collect::<PyResult<Vec<_>>>()?);
        let each = reader.enumerate().map(|(index, entry)| {
            py.check_signals()?;
            Self::of(entry.map_err(bad_value)?, guess).map_err(|error| {
                let is_unknown = matches!(error, FormatError::UnknownCards);
                let advice = if is_unknown { "; give guess=SEED to fill them at random" } else { "" };
                let place = if index == 0 { String::new() } else { format!("record {}: ", index + 1) };
                bad_value(format!("{place}{error}{advice}"))
            })
        });
        each.collect()
    }

    /// All that [`Position::restore`] needs.
    fn saved(&self) -> (String, String, Vec<String>) {
        let (record, opening) = &*self.start;
        (serde_json::json!(record).to_string(), python::recollection(opening), self.moves())
    }

    #[staticmethod]
    fn restore(start: &str, recollection: &str, moves: Vec<String>) -> PyResult<Self> {
        let record: Record = start.parse().map_err(bad_value)?;
        let mut opening = record.opening().map_err(bad_value)?;
        python::recollect(&mut opening, recollection).map_err(by_cause)?;
        let mut position = Self::starting(record, opening);
        moves.iter().try_for_each(|played| position.play(played))?;
        Ok(position)
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    fn equals(&self, other: &Self) -> bool {
        self.now == other.now
    }

    fn fingerprint(&self) -> Vec<u8> {
        self.now.fingerprint()
    }

    fn game(&self) -> Game {
        Game(self.now.game().clone())
    }

    fn deal(&self) -> Option<String> {
        self.start.0.start.deal().map(|number| number.to_string())
    }

    fn moves(&self) -> Vec<String> {
        written(&self.moves)
    }

    fn legal(&self) -> Vec<String> {
        written(&self.now.legal_moves())
    }

    fn play(&mut self, played: &str) -> PyResult<()> {
        self.play_move(played.parse().map_err(bad_value)?)
    }

    fn read_moves(&self, text: &str) -> PyResult<Vec<String>> {
        Ok(written(&formats::read_moves(text, &self.now).map_err(bad_value)?))
    }

    fn won(&self) -> bool {
        self.now.is_won()
    }

    fn score(&self) -> i64 {
        self.now.score()
    }

    fn redeals_left(&self) -> Option<u32> {
        self.now.redeals_left()
    }

    fn piles(&self, only_seen: bool) -> Vec<(String, Vec<String>)> {
        let card = |&laid: &Laid| if only_seen && !laid.seen { Laid::UNKNOWN } else { laid }.to_string();
        self.now
            .piles()
            .iter()
            .map(|(place, pile)| (place.to_string(), pile.iter().map(card).collect()))
            .collect()
    }

    fn sample(&self, seed: u64) -> Self {
        Self::at(self.now.seen().sample(seed))
    }

    fn record(&self) -> String {
        serde_json::json!(self.whole_record()).to_string()
    }

    fn link(&self) -> String {
        self.whole_record().to_link()
    }

    fn board(&self, format: &str) -> PyResult<String> {
        match format {
            "fc-solve" => formats::write_board(&self.now).map_err(bad_value),
            "solvitaire" => formats::write_solvitaire(&self.now).map_err(bad_value),
            _ => Err(bad_value(format!("a board's format is fc-solve or solvitaire, not `{format}`"))),
        }
    }

    fn draw(&self) -> String {
        python::draw(&self.now)
    }

    fn spots(&self) -> (&'static str, Vec<(usize, usize)>) {
        python::spots(&self.now)
    }
}
