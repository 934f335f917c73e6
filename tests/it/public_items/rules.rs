//! The released items of `patience::rules`.

use super::*;

fn game_type() {
    fn builtins() -> impl Iterator<Item = Game> {
        Game::builtins()
    }
    fn from_toml_with(text: &str, parents: impl FnMut(&str) -> Option<String>) -> Result<Game, RuleError> {
        Game::from_toml_with(text, parents)
    }
    fn with_rules<N: AsRef<str>, V: AsRef<str>>(
        this: &Game,
        choices: impl IntoIterator<Item = (N, V)>,
    ) -> Result<Game, RuleError> {
        Game::with_rules(this, choices)
    }
    let _: fn(&str) -> Result<Game, RuleError> = Game::builtin;
    let _: fn(&str) -> Result<Game, RuleError> = Game::from_toml;
    let _: fn(&Game) -> &[HouseRule] = Game::house_rules;
    let _: fn(&Game) -> &str = Game::name;
    let _: fn(&Game) -> &str = Game::title;
    let _: fn(&Game) -> &[String] = Game::aliases;
    let _: fn(&Game) -> &str = Game::about;
    let _: fn(&Game) -> &str = Game::origin;
    let _: fn(&Game) -> bool = Game::is_builtin;
    let _: fn(&Game) -> bool = Game::is_main;
    let _: fn(&Game) -> String = Game::to_toml;
    let _: fn(&Game) -> bool = Game::hides_cards;
    let _: fn(&Game) -> bool = Game::lower_is_better;
    let _: fn(&Game) -> Vec<Section> = Game::words;
    let _: fn(&Game, DealNumber) -> Position = Game::deal;
    let _: fn(&Game, Setup) -> Result<Position, SetupError> = Game::position;
    implements!(Game: Plain + Clone + Debug + Eq);
}

fn house_rule_type() {
    fields!(HouseRule { name: String, label: String, about: String, values: Vec<String>, default: String, value: String });
    implements!(HouseRule: Plain + Clone + Debug + Eq + Serialize);
}

fn laid_type() {
    const fn new(card: Card, up: bool) -> Laid {
        Laid::new(card, up)
    }
    fields!(Laid { card: Card, up: bool, seen: bool });
    implements!(Laid: Plain + Copy + Eq + Display + Debug + FromStr<Err = ParseCardError> + Serialize + DeserializeOwned);
}

fn move_type() {
    const fn shift(card: Card, from: Place, to: Place) -> Move {
        Move::shift(card, from, to)
    }
    let _ = |card: Card, from: Place, to: Place, twin: u8| Move::Shift { card, from, to, twin };
    let _: fn((Card, Place), (Card, Place)) -> Move = Move::Pair;
    let _ = |card: Card, from: Place| Move::Discard { card, from };
    let _ = |value: Move| {
        matches!(
            value,
            Move::Shift { .. } | Move::Pair(..) | Move::Discard { .. } | Move::Draw | Move::Redeal
        )
    };
    let _: fn((Card, Place), (Card, Place)) -> Move = Move::pair;
    implements!(Move: Plain + Copy + Debug + Ord + Hash + Display + FromStr<Err = ParseMoveError> + Serialize + DeserializeOwned);
}

fn parse_move_error_type() {
    implements!(ParseMoveError: Plain + Clone + Eq + Error);
}

fn piles_type() {
    fn iter(this: &Piles) -> impl Iterator<Item = (Place, &[Laid])> {
        Piles::iter(this)
    }
    fn cards(this: &Piles) -> impl Iterator<Item = &Laid> {
        Piles::cards(this)
    }
    fields!(Piles { tableau: Vec<Vec<Laid>>, foundations: Vec<Vec<Laid>>, cells: Vec<Vec<Laid>>, stock: Vec<Laid>, waste: Vec<Laid>, reserve: Vec<Laid> });
    let _: fn(&Piles, Place) -> Option<&[Laid]> = Piles::get;
    let _: fn(&Piles, Place) -> Option<Card> = Piles::top;
    implements!(Piles: Plain + Clone + Debug + Default + Eq + Serialize + DeserializeOwned);
}

fn place_type() {
    let _: fn(u8) -> Place = Place::Tableau;
    let _: fn(u8) -> Place = Place::Foundation;
    let _: fn(u8) -> Place = Place::Cell;
    let _ = |value: Place| {
        matches!(
            value,
            Place::Tableau(..)
                | Place::Foundation(..)
                | Place::Cell(..)
                | Place::Reserve
                | Place::Waste
                | Place::Stock
        )
    };
    implements!(Place: Plain + Copy + Debug + Ord + Hash + Display + FromStr<Err = ParseMoveError> + Serialize + DeserializeOwned);
}

fn position_type() {
    const fn game(this: &Position) -> &Game {
        Position::game(this)
    }
    const fn piles(this: &Position) -> &Piles {
        Position::piles(this)
    }
    const fn redeals(this: &Position) -> u32 {
        Position::redeals(this)
    }
    const fn graces(this: &Position) -> u32 {
        Position::graces(this)
    }
    const fn last(this: &Position) -> Option<Card> {
        Position::last(this)
    }
    let _: fn(&Position, Place) -> &[Laid] = Position::pile;
    let _: fn(&Position) -> Option<u32> = Position::redeals_left;
    let _: fn(&Position) -> Vec<Move> = Position::legal_moves;
    let _: fn(&Position, Move) -> Result<(), Refusal> = Position::check;
    let _: fn(&mut Position, Move) -> Result<(), Refusal> = Position::play;
    let _: fn(&Position, Move) -> Result<Position, Refusal> = Position::after;
    let _: fn(&Position) -> bool = Position::is_won;
    let _: fn(&Position) -> i64 = Position::score;
    let _: fn(&Position) -> Setup = Position::setup;
    let _: fn(&Position) -> Vec<u8> = Position::fingerprint;
    let _: fn(&Position) -> Seen = Position::seen;
    implements!(Position: Plain + Clone + Debug + Eq);
}

fn refusal_type() {
    implements!(Refusal: Plain + Copy + Eq + Error);
}

fn rule_error_type() {
    fn in_file(this: RuleError, file: impl Display) -> RuleError {
        RuleError::in_file(this, file)
    }
    const fn line(this: &RuleError) -> Option<usize> {
        RuleError::line(this)
    }
    let _: fn(&RuleError) -> &str = RuleError::key;
    let _: fn(&RuleError) -> &str = RuleError::cause;
    implements!(RuleError: Plain + Clone + Eq + Error);
}

fn section_type() {
    fields!(Section { topic: Topic, sentences: Vec<String>, example: Vec<Card> });
    implements!(Section: Plain + Clone + Debug + Eq + Serialize);
}

fn seen_type() {
    const fn game(this: &Seen) -> &Game {
        Seen::game(this)
    }
    const fn stand_in(this: &Seen) -> &Position {
        Seen::stand_in(this)
    }
    let _: fn(&Seen) -> Vec<Move> = Seen::legal_moves;
    let _: fn(&Seen) -> &[Card] = Seen::unseen;
    let _: fn(&Seen, u64) -> Position = Seen::sample;
    implements!(Seen: Plain + Clone + Debug + Eq);
}

fn setup_type() {
    fields!(Setup { piles: Piles, redeals: u32, graces: u32, last: Option<Card> });
    implements!(Setup: Plain + Clone + Debug + Default + Eq + Serialize + DeserializeOwned);
}

fn setup_error_type() {
    implements!(SetupError: Plain + Clone + Eq + Error);
}

fn topic_type() {
    const fn heading(this: Topic) -> &'static str {
        Topic::heading(this)
    }
    let _ = |value: Topic| {
        matches!(value, Topic::Goal | Topic::Setup | Topic::Moves | Topic::Stock | Topic::Score)
    };
    implements!(Topic: Plain + Copy + Debug + Eq + Serialize);
}

fn free_items() {
    let _: fn() -> String = patience::rules::rule_file_schema;
}
