//! Players and their settings.

use serde_json::{Map, Value};

use super::{Json, PlayerId, Result, Store};

impl Store {
    /// A random name for this data folder, which is no secret.
    pub(crate) fn installation(&self) -> Result<String> {
        self.value("SELECT name FROM installation", [])
    }

    pub(crate) fn add_guest(&self) -> Result<PlayerId> {
        self.value("INSERT INTO players DEFAULT VALUES RETURNING id", [])
    }

    pub(crate) fn settings(&self, player: PlayerId) -> Result<Map<String, Value>> {
        self.value("SELECT settings FROM players WHERE id = ?", [player]).map(|Json(settings)| settings)
    }

    pub(crate) fn set_settings(&self, player: PlayerId, settings: &Map<String, Value>) -> Result<()> {
        self.execute("UPDATE players SET settings = ? WHERE id = ?", (Json(settings), player))
    }
}
