//! The built-in games. Their texts are compiled in.

use std::sync::OnceLock;

use crate::rules::Game;

pub(super) struct Builtin {
    pub name: &'static str,
    pub text: &'static str,
    pub game: OnceLock<Game>,
}

macro_rules! builtins {
    ($(#[$doc:meta])* $list:ident in $folder:literal: $($name:literal)*) => {
        $(#[$doc])*
        pub(super) static $list: [Builtin; [$($name),*].len()] = [$(Builtin {
            name: $name,
            text: include_str!(concat!("../../../", $folder, $name, ".toml")),
            game: OnceLock::new(),
        }),*];
    };
}

builtins!(
    /// In the order of the home page.
    MAIN in "games/":
    "klondike" "freecell" "spider" "tri-peaks" "pyramid" "golf" "yukon" "double-klondike"
    "harbacue" "accordion" "penguin" "flower-garden" "colorado" "florentine" "labyrinth" "clock"
);

builtins!(FURTHER in "games/more/":
    "bakers-game" "black-hole" "canfield" "easthaven" "eight-off" "forty-thieves" "gargantua"
    "king-albert" "russian" "scorpion" "seahaven-towers" "simple-simon" "spiderette" "westcliff"
);

builtins!(LATER in "games/more/":
    "aces-and-kings" "aces-up" "acme" "agnes-bernauer" "agnes-sorel" "alaska" "alhambra" "all-in-a-row"
    "alternation" "american-canister" "american-toad" "arizona" "athena" "auld-lang-syne" "aunt-mary"
    "australian-patience"
    "backbone" "bakers-dozen" "bastion" "batsford" "bear-river" "beleaguered-castle" "betsy-ross" "big-harp"
    "big-spider" "bisley" "black-widow" "blind-alleys" "block-ten" "blockade" "blue-moon" "braid" "brigade"
    "bristol" "british-canister" "busy-aces"
    "calculation" "canister" "capricieuse" "captive-queens" "carpet" "castles-in-spain" "challenge-freecell"
    "chameleon" "chessboard" "chinese-solitaire" "citadel" "congress" "corona" "courtyard" "cover" "crescent"
    "cruel" "curds-and-whey"
    "deuces" "diplomat" "double-bisley" "double-canfield" "double-freecell" "double-golf" "double-pyramid"
    "double-rail" "double-russian-solitaire" "double-scorpion" "double-seahaven-towers" "double-yukon"
    "doublets" "duchess"
    "eagle-wing" "eastcliff" "elevator" "emperor" "escalator" "exiled-kings"
    "fan" "forecell" "fortress" "fortunes" "fortunes-favor" "forty-and-eight" "fourteen" "free-fan" "frog"
    "gate" "giant" "giza" "gold-mine" "good-measure" "grandfathers-clock" "gypsy" "gypsy-3-decks"
    "hopscotch" "house-in-the-wood"
    "indian"
    "josephine"
    "king-tut"
    "la-belle-lucie" "lady-betty" "lady-jane" "lady-palk" "lexington-harp" "limited" "lucas"
    "maria" "martha" "milligan-cell" "miss-milligan" "montana" "monte-carlo" "mount-olympus" "mrs-mop"
    "napoleons-square" "napoleons-tomb" "nationale" "neighbour" "nestor" "nomad" "northwest-territory"
    "number-ten"
    "odd-and-even" "odessa" "open-gargantua" "open-spider" "osmosis"
    "pas-seul" "patient-pairs" "peek" "perpetual-motion" "perseverance" "picture-gallery" "pile-on"
    "portuguese-solitaire" "pyramid-thirteen"
    "quatorze" "queenie"
    "raglan" "rainbow" "rank-and-file" "red-and-black" "red-moon" "relaxed-exit" "rouge-et-noir"
    "royal-cotillion" "royal-east"
    "sanibel" "saratoga" "scotch-patience" "scuffle" "seven-by-four" "shamrocks" "siegecraft" "simple-pairs"
    "simplicity" "single-rail" "sir-tommy" "sixty-thieves" "small-backbone" "somerset" "spaces"
    "spanish-patience" "spanish-patience-ii" "spider-web" "st-helena" "stalactites" "stonewall" "storehouse"
    "streets" "streets-and-alleys" "stronghold" "sultan" "super-flower-garden" "superior-canfield"
    "take-away" "tam-oshanter" "tarantula" "ten-across" "ten-by-one" "terrace" "thieves-of-egypt" "thirteens"
    "thirty-six" "three-blind-mice" "thumb-and-pouch" "trefoil" "triangle" "trigon" "triple-freecell"
    "triple-klondike" "triple-scorpion" "tuxedo" "tvetes-grandfather"
    "union-square"
    "valentine"
    "wasp" "westhaven" "whitehead" "will-o-the-wisp" "windmill"
    "zebra"
);

/// A well-known name for a game under some of its house rules.
pub(super) struct Form {
    pub title: &'static str,
    pub game: &'static str,
    pub rules: &'static [(&'static str, &'static str)],
}

const fn form(title: &'static str, game: &'static str, rules: &'static [(&str, &str)]) -> Form {
    Form { title, game, rules }
}

pub(super) const FORMS: [Form; 13] = [
    form("Dead King Golf", "golf", &[("queens-on-kings", "no")]),
    form(
        "Double Klondike (Draw 1)",
        "double-klondike",
        &[("draw", "1"), ("foundations", "8"), ("spaces", "kings"), ("worry-back", "yes")],
    ),
    form("Four Seasons", "florentine", &[("centre", "pile"), ("passes", "1")]),
    form("FreeCell (0 Cells)", "freecell", &[("cells", "0")]),
    form("FreeCell (2 Cells)", "freecell", &[("cells", "2")]),
    form("Klondike (Draw 1)", "klondike", &[("draw", "1")]),
    form("Putt Putt", "golf", &[("wrap", "yes")]),
    form("Relaxed FreeCell", "freecell", &[("supermove", "unlimited")]),
    form("Relaxed Golf", "golf", &[("wrap", "yes")]),
    form("Relaxed Pyramid", "pyramid", &[]),
    form("Relaxed Spider", "spider", &[("deal-on-empty", "yes")]),
    form("Spider (1 Suit)", "spider", &[("suits", "1")]),
    form("Spider (2 Suits)", "spider", &[("suits", "2")]),
];

impl Builtin {
    /// Its title and aliases, picked from the text so that finding one game does not read them all.
    pub fn other_names(&self) -> impl Iterator<Item = &'static str> {
        let header = self.text.lines().take_while(|line| !line.is_empty());
        let named = header.filter(|line| line.starts_with("title =") || line.starts_with("aliases ="));
        named.flat_map(|line| line.split('"').skip(1).step_by(2))
    }
}

pub(super) fn entries() -> impl Iterator<Item = &'static Builtin> {
    MAIN.iter().chain(&FURTHER).chain(&LATER)
}
