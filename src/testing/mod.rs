//! What the property tests share: seeded games and positions, and unpruned search.

mod dice;
mod endgames;
mod games;
pub(crate) mod oracle;
mod snapshots;

use serde_json::{Value, json};

pub(crate) use self::dice::Dice;
pub(crate) use self::endgames::endgame;
pub(crate) use self::games::{house_ruled, invented, shortened};
pub(crate) use self::snapshots::assert_current;
use crate::rules::{Game, Position, Setup};

/// A position of this game, or of one like it, that unpruned search has a chance to exhaust.
pub(crate) fn small_position(game: &Game, dice: &mut Dice) -> Position {
    let game = house_ruled(game, dice);
    let game = match dice.within(0..=2) {
        0 => return endgame(&game, dice.within(4..=24), dice),
        1 => shortened(&game, dice),
        _ => invented(&game, dice),
    };
    if dice.one_in(2) { game.deal_with(dice.rng()) } else { endgame(&game, dice.within(6..=20), dice) }
}

/// A record of the position, ready for `patience solve --file`.
pub(crate) fn record(position: &Position) -> Value {
    let mut record = json!(position.setup());
    record["game"] = position.game().name().into();
    record["rules"] = position.game().choices().into();
    if !position.game().is_builtin() {
        record["definition"] = position.game().definition().clone().into();
    }
    record
}

/// A position written in a test: a built-in game's name or a rule file's text, and a record's `piles` and so on.
pub(crate) fn written(game: &str, house_rules: &[(&str, &str)], setup: Value) -> Position {
    let game = Game::builtin(game).or_else(|_| Game::from_toml(game)).unwrap();
    let setup: Setup = serde_json::from_value(setup).unwrap();
    game.with_rules(house_rules.iter().copied()).unwrap().position(setup).unwrap()
}
