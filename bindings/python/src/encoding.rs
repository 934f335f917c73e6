//! A game's numbering, for any of its positions.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::bad_value;
use crate::game::Game;
use crate::numbering::Numbering;
use crate::position::Position;

#[pyclass(frozen, module = "patience._native")]
pub struct Encoding(pub Arc<Numbering>);

fn names(things: &[impl ToString]) -> Vec<String> {
    things.iter().map(ToString::to_string).collect()
}

#[pymethods]
impl Encoding {
    #[new]
    fn new(game: &Game) -> Self {
        Self(Arc::new(Numbering::of(&game.0)))
    }

    /// The cards, the piles and the targets.
    fn names(&self) -> (Vec<String>, Vec<String>, Vec<String>) {
        let shape = &self.0.shape;
        (names(&shape.cards), names(&shape.piles), names(&shape.targets))
    }

    fn highest(&self) -> Vec<usize> {
        self.0.highest()
    }

    fn observe<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyByteArray>> {
        self.0.admit(&position.now).map_err(bad_value)?;
        let mut observation = vec![[0; 2]; self.0.observation_size()];
        self.0.observe(&position.now, &mut observation);
        Ok(PyByteArray::new(py, observation.as_flattened()))
    }

    fn legal(&self, position: &Position) -> PyResult<Vec<(usize, String)>> {
        let now = &position.now;
        self.0.admit(now).map_err(bad_value)?;
        Ok(now
            .legal_moves()
            .into_iter()
            .map(|legal| (self.0.action(now, legal), legal.to_string()))
            .collect())
    }
}
