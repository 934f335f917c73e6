//! What the property tests share: seeded games and positions, and unpruned search.

mod dice;
mod endgames;
mod games;
mod groups;
pub(crate) mod oracle;
mod rule_files;
mod snapshots;

use serde_json::{Value, json};

pub(crate) use self::dice::Dice;
pub(crate) use self::endgames::endgame;
pub(crate) use self::games::{house_ruled, invented, shortened};
pub(crate) use self::rule_files::made_up_building_game;
pub(crate) use self::snapshots::assert_current;
use crate::rules::reserved::is_reserved_name;
use crate::rules::{Game, Position, Setup};

/// Between them, these use every word of the building family that the first thirty games do not.
const VARIED: &str = "alhambra batsford bear-river braid bristol calculation citadel crescent cruel curds-and-whey \
    doublets duchess eagle-wing frog gate indian la-belle-lucie martha miss-milligan osmosis perpetual-motion \
    picture-gallery pile-on rainbow rouge-et-noir st-helena stalactites tarantula terrace tvetes-grandfather \
    union-square valentine windmill";

/// The built-in games, with only a few of the many later building ones.
pub(crate) fn varied_games() -> impl Iterator<Item = Game> {
    Game::builtins().filter(|game| {
        is_reserved_name(game.name())
            || game.rules().model().is_none()
            || VARIED.split(' ').any(|name| name == game.name())
    })
}

/// Those of [`varied_games`] that are plain, or not building games.
pub(crate) fn simple_games() -> impl Iterator<Item = Game> {
    varied_games().filter(|game| game.rules().model().is_none_or(|model| model.plain.is_some()))
}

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
