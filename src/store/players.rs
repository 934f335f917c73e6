//! Players and their settings.

use serde_json::{Map, Value};

use super::{Json, PlayerId, Result, Store, Timestamp};

impl Store {
    /// A random name for this data folder, which is no secret.
    pub(crate) fn installation(&self) -> Result<String> {
        self.value("SELECT name FROM installation", [])
    }

    pub(crate) fn add_guest(&self) -> Result<PlayerId> {
        self.value("INSERT INTO players DEFAULT VALUES RETURNING id", [])
    }

    /// The host, and then the others in the order that they came.
    pub(crate) fn household(&self) -> Result<Vec<PlayerId>> {
        self.rows("SELECT id FROM players WHERE id <= ? ORDER BY id DESC", [PlayerId::HOST], |row| row.get(0))
    }

    /// The number follows from the time, so that a browser which remembers a removed person never finds a new one.
    pub(crate) fn add_to_household(&self, now: Timestamp) -> Result<PlayerId> {
        self.value("INSERT INTO players (id) SELECT min(min(id), 0, -?) - 1 FROM players RETURNING id", [now])
    }

    /// Their games and settings go with them.
    pub(crate) fn remove_from_household(&self, person: PlayerId) -> Result<()> {
        self.execute("DELETE FROM tables WHERE player = ?", [person])?;
        self.execute("DELETE FROM plays WHERE player = ?", [person])?;
        self.execute("DELETE FROM players WHERE id = ?", [person])
    }

    pub(crate) fn settings(&self, player: PlayerId) -> Result<Map<String, Value>> {
        self.value("SELECT settings FROM players WHERE id = ?", [player]).map(|Json(settings)| settings)
    }

    pub(crate) fn set_settings(&self, player: PlayerId, settings: &Map<String, Value>) -> Result<()> {
        self.execute("UPDATE players SET settings = ? WHERE id = ?", (Json(settings), player))
    }
}
