//! Games' rules, each set stored once and in full.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::ids::RulebookId;
use super::{Json, PlayerId, Result, Store, StoreError};
use crate::rules::Game;

impl Store {
    pub(super) fn rulebook_for(&self, game: &Game) -> Result<RulebookId> {
        let row = (Json(game.definition()), Json(game.choices()), game.key());
        let find = "SELECT id FROM rulebooks WHERE definition = ? AND house_rules = ?";
        if let Some(known) = self.row(find, (&row.0, &row.1), |row| row.get(0))? {
            return Ok(known);
        }
        self.game_keys.take();
        self.value("INSERT INTO rulebooks (definition, house_rules, game) VALUES (?, ?, ?) RETURNING id", row)
    }

    /// The key of every game that has been dealt here.
    pub(crate) fn game_keys(&self) -> Result<Arc<HashSet<String>>> {
        let keys = match self.game_keys.take() {
            Some(keys) => keys,
            None => {
                Arc::new(HashSet::from_iter(self.rows("SELECT game FROM rulebooks", [], |row| row.get(0))?))
            }
        };
        Ok(self.game_keys.borrow_mut().insert(keys).clone())
    }

    pub(super) fn game(&self, id: RulebookId) -> Result<Game> {
        if let Some(game) = self.games.borrow().get(&id) {
            return Ok(game.clone());
        }
        let sql = "SELECT game, definition, house_rules FROM rulebooks WHERE id = ?";
        let row =
            self.row(sql, [id], |row| <(String, Json<Value>, Json<Map<String, Value>>)>::try_from(row))?;
        let (key, Json(definition), Json(choices)) =
            row.ok_or_else(|| StoreError::unreadable("missing rules"))?;
        let game = Game::from_definition(definition).and_then(|game| game.with_choices(&choices));
        let game = game.map_err(StoreError::unreadable)?.stored_under(&key);
        Ok(self.games.borrow_mut().entry(id).or_insert(game).clone())
    }

    /// The rules of the latest game with this key that the player was dealt, alone or in a match.
    pub(crate) fn last_dealt(&self, player: PlayerId, key: &str) -> Result<Option<Game>> {
        let sql = "SELECT rulebook FROM plays
                   WHERE (player = ?1 OR seat IN (SELECT id FROM seats WHERE player = ?1))
                   AND rulebook IN (SELECT id FROM rulebooks WHERE game = ?2) ORDER BY id DESC LIMIT 1";
        self.row(sql, (player, key), |row| row.get(0))?.map(|id| self.game(id)).transpose()
    }

    /// Call after a rollback that may have taken a rulebook away, whose number could then be used again.
    pub(crate) fn forget_rulebooks(&self) {
        self.games.borrow_mut().clear();
        self.game_keys.take();
    }
}
