//! The built-in games. Each file is read when it is first wanted, so that a command starts quickly.

use std::sync::OnceLock;

use super::reserved::BUILTIN_PREFIX;
use super::spelling::{plain, without_kind};
use super::{Game, RuleError};

struct Builtin {
    name: &'static str,
    text: &'static str,
    game: OnceLock<Game>,
}

macro_rules! builtins {
    ($folder:literal: $($name:literal)*) => {
        [$(Builtin {
            name: $name,
            text: include_str!(concat!("../../", $folder, $name, ".toml")),
            game: OnceLock::new(),
        }),*]
    };
}

/// In the order of the home page.
static MAIN: [Builtin; 16] = builtins!("games/":
    "klondike" "freecell" "spider" "tri-peaks" "pyramid" "golf" "yukon" "double-klondike"
    "harbacue" "accordion" "penguin" "flower-garden" "colorado" "florentine" "labyrinth" "clock"
);

static FURTHER: [Builtin; 41] = builtins!("games/more/":
    "aces-up" "all-in-a-row" "bakers-game" "black-hole" "block-ten" "blue-moon" "canfield" "cover"
    "double-golf" "double-pyramid" "easthaven" "eight-off" "elevator" "escalator" "fortunes" "forty-thieves"
    "fourteen" "gargantua" "giza" "king-albert" "king-tut" "montana" "monte-carlo" "neighbour" "nestor"
    "patient-pairs" "pyramid-thirteen" "quatorze" "red-moon" "relaxed-exit" "russian" "scorpion"
    "seahaven-towers" "simple-pairs" "simple-simon" "spaces" "spiderette" "take-away" "thirteens" "triangle"
    "westcliff"
);

impl Builtin {
    fn game(&self) -> Game {
        let read =
            || Game::from_toml(self.text).unwrap_or_else(|error| panic!("{}", error.in_file(self.name)));
        self.game.get_or_init(read).clone()
    }
}

fn entries() -> impl Iterator<Item = &'static Builtin> {
    MAIN.iter().chain(&FURTHER)
}

pub(super) fn all() -> impl Iterator<Item = Game> {
    entries().map(Builtin::game)
}

pub(super) fn is_main(name: &str) -> bool {
    MAIN.iter().any(|builtin| builtin.name == name)
}

pub(super) fn named(name: &str) -> Option<Game> {
    entries().find(|builtin| builtin.name == name).map(Builtin::game)
}

pub(super) fn find(typed: &str) -> Result<Game, RuleError> {
    let typed = typed.strip_prefix(BUILTIN_PREFIX).unwrap_or(typed);
    if let Some(game) = named(typed) {
        return Ok(game);
    }
    let wanted = plain(typed);
    let wanted = without_kind(&wanted);
    let answers_to = |game: &Game| {
        game.aliases().iter().map(|alias| plain(alias)).any(|alias| alias == wanted || alias == plain(typed))
    };
    entries()
        .find(|builtin| plain(builtin.name) == wanted)
        .map(Builtin::game)
        .or_else(|| all().find(answers_to))
        .ok_or_else(|| RuleError::unknown("", "game", typed, entries().map(|builtin| builtin.name)))
}
