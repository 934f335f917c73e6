//! Games' rules, each set stored once and in full.

use serde_json::{Map, Value};

use super::ids::RulebookId;
use super::{Json, PlayerId, Result, Store, StoreError};
use crate::rules::Game;

impl Store {
    pub(super) fn rulebook_for(&self, game: &Game) -> Result<RulebookId> {
        let row = (game.name(), Json(game.definition()), Json(game.choices()));
        let find = "SELECT id FROM rulebooks WHERE game = ? AND definition = ? AND house_rules = ?";
        match self.row(find, (row.0, &row.1, &row.2), |row| row.get(0))? {
            Some(known) => Ok(known),
            None => self.value("INSERT INTO rulebooks VALUES (NULL, ?, ?, ?) RETURNING id", row),
        }
    }

    pub(super) fn game(&self, id: RulebookId) -> Result<Game> {
        if let Some(game) = self.games.borrow().get(&id) {
            return Ok(game.clone());
        }
        let sql = "SELECT definition, house_rules FROM rulebooks WHERE id = ?";
        let row = self.row(sql, [id], |row| <(Json<Value>, Json<Map<String, Value>>)>::try_from(row))?;
        let (Json(definition), Json(choices)) = row.ok_or_else(|| StoreError::unreadable("missing rules"))?;
        let game = Game::from_definition(definition).and_then(|game| game.with_choices(&choices));
        Ok(self.games.borrow_mut().entry(id).or_insert(game.map_err(StoreError::unreadable)?).clone())
    }

    /// The rules of the latest game of this name that the player was dealt, alone or in a match.
    pub(crate) fn last_dealt(&self, player: PlayerId, name: &str) -> Result<Option<Game>> {
        let sql = "SELECT rulebook FROM plays
                   WHERE (player = ?1 OR seat IN (SELECT id FROM seats WHERE player = ?1))
                   AND rulebook IN (SELECT id FROM rulebooks WHERE game = ?2) ORDER BY id DESC LIMIT 1";
        self.row(sql, (player, name), |row| row.get(0))?.map(|id| self.game(id)).transpose()
    }

    /// Call after a rollback that may have taken a rulebook away, whose number could then be used again.
    pub(crate) fn forget_rulebooks(&self) {
        self.games.borrow_mut().clear();
    }
}
