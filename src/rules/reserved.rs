//! The names that always mean a built-in game. Any other is the user's if they have a game of that name, so that
//! adding a game never displaces theirs. These lists never grow.

use super::spelling::{plain, without_kind};

/// Before a name, says that the built-in game is meant. No game's own name has a colon.
pub(crate) const BUILTIN_PREFIX: &str = "builtin:";

/// In the order that a table is tried against them when it names no game.
pub(crate) const NAMES: &str = "klondike freecell spider tri-peaks pyramid golf yukon double-klondike harbacue accordion \
    penguin flower-garden colorado florentine labyrinth clock bakers-game black-hole canfield easthaven eight-off \
    forty-thieves gargantua king-albert russian scorpion seahaven-towers simple-simon spiderette westcliff";

const ALIASES: &str = "idle-year methuselah tower-of-babel sundial travellers four-of-a-kind double-solitaire \
    klondike-two-decks the-garden the-bouquet parterre one-foundation solitaire patience pile-of-28 three-peaks \
    triple-peaks tri-towers demon napoleon-at-st-helena big-forty le-cadran idiots-delight seahaven";

/// Whether no game of a user's may have this very name.
pub(crate) fn is_reserved_name(name: &str) -> bool {
    NAMES.split(' ').any(|reserved| reserved == name)
}

/// Whether a name, in any usual spelling, means a built-in game whatever files the user has.
pub(crate) fn always_means_builtin(typed: &str) -> bool {
    let whole = plain(typed);
    let mut reserved = NAMES.split(' ').chain(ALIASES.split(' ')).map(plain);
    typed.starts_with(BUILTIN_PREFIX) || reserved.any(|name| name == whole || name == without_kind(&whole))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn every_reserved_name_and_alias_has_its_game() {
        for name in NAMES.split(' ') {
            assert_eq!(Game::builtin(name).unwrap().name(), name);
        }
        for alias in ALIASES.split(' ') {
            assert!(is_reserved_name(Game::builtin(alias).unwrap().name()), "{alias}");
        }
        assert!(always_means_builtin("Tri Peaks Solitaire") && always_means_builtin("builtin:cruel"));
        assert!(!always_means_builtin("cruel"));
    }
}
