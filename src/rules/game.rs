//! A game: a rule file with its house rules chosen.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rand::Rng;
use rand::seq::SliceRandom;
use serde_json::{Map, Value};

use super::dealer::Dealer;
use super::families::Mechanic;
use super::house_rules::{Choice, value_as_text};
use super::position::State;
use super::reserved::{BUILTIN_PREFIX, is_reserved_name};
use super::rule_file::{RuleFile, read_rules};
use super::setup::require;
use super::words::{Words, count};
use super::{HouseRule, Position, RuleError, Rules, Section, Setup, SetupError, Topic, catalogue};
use crate::cards::{DealNumber, Shuffler};

/// A game under one set of house rules. It is cheap to clone.
///
/// Two are equal if they have the same name and play the same.
///
/// ```
/// use patience::rules::Game;
///
/// let game = Game::builtin("TriPeaks")?.with_rules([("wrap", "no")])?;
/// assert_eq!((game.name(), game.title()), ("tri-peaks", "Tri-Peaks"));
/// let wrap = game.house_rules().iter().find(|rule| rule.name == "wrap").unwrap();
/// assert_eq!((&*wrap.value, &*wrap.default), ("no", "yes"));
/// assert_eq!(Game::from_toml(&game.to_toml())?, game);
/// # Ok::<(), patience::rules::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(Arc<Chosen>);

#[derive(Debug)]
struct Chosen {
    file: Arc<RuleFile>,
    asked: Vec<Choice>,
    rules: Rules,
    house_rules: OnceLock<Vec<HouseRule>>,
    is_builtin: OnceLock<bool>,
    /// It was built in when it was stored, though its file may have changed since.
    was_builtin: bool,
}

impl Game {
    /// A built-in game by any of its names, in any case and usual spelling. A few names, such as
    /// `spider-1-suit`, give a game with some of its house rules chosen.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn builtin(name: &str) -> Result<Self, RuleError> {
        catalogue::find(name)
    }

    /// A built-in game by its own name alone.
    pub(crate) fn builtin_named(name: &str) -> Option<Self> {
        catalogue::named(name)
    }

    /// Every built-in game: the main ones, then the further ones. Later releases may add more.
    pub fn builtins() -> impl Iterator<Item = Self> {
        catalogue::all()
    }

    /// The well-known names that stand for a built-in game under some house rules, each with that game.
    pub(crate) fn named_forms() -> impl Iterator<Item = (&'static str, Self)> {
        catalogue::forms()
    }

    /// The game of a rule file whose parent, if it has one, is built in.
    ///
    /// ```
    /// use patience::rules::Game;
    ///
    /// let game = Game::from_toml("title = 'Wide Golf'\nparent = 'golf'\nwidth = 8")?;
    /// assert_eq!(game.name(), "wide-golf");
    /// assert_eq!(game.deal("1".parse()?).piles().tableau.len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no rule file, or its rules cannot work.
    pub fn from_toml(text: &str) -> Result<Self, RuleError> {
        Self::from_toml_with(text, |_| None)
    }

    /// The game of a rule file. `parents` gives the text of a parent by its name, or `None` to leave it to
    /// the built-in games. It is not asked about the first thirty of those, nor about `builtin:NAME`.
    ///
    /// # Errors
    /// As for [`Game::from_toml`], or if a parent is missing, faulty or its own ancestor.
    pub fn from_toml_with(
        text: &str,
        mut parents: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, RuleError> {
        RuleFile::from_text(text, None, &mut parents).map(Self::of)
    }

    /// [`Game::from_toml_with`] for a file on disk, whose `name` serves if it gives none.
    #[cfg(feature = "cli")]
    pub(crate) fn from_file(
        text: &str,
        name: &str,
        mut parents: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, RuleError> {
        RuleFile::from_text(text, Some(name), &mut parents).map(Self::of)
    }

    /// The game of a rule file given as JSON, such as a record's `definition`.
    pub(crate) fn from_definition(definition: Value) -> Result<Self, RuleError> {
        match definition {
            Value::Object(table) => RuleFile::from_table(table).map(Self::of),
            _ => Err(RuleError::new("", "a game's definition is an object with the keys of a rule file")),
        }
    }

    fn of(file: RuleFile) -> Self {
        let rules = file.rules.clone();
        Self::chosen(Arc::new(file), Vec::new(), rules, false)
    }

    fn chosen(file: Arc<RuleFile>, asked: Vec<Choice>, rules: Rules, was_builtin: bool) -> Self {
        Self(Arc::new(Chosen {
            file,
            asked,
            rules,
            house_rules: OnceLock::new(),
            is_builtin: OnceLock::new(),
            was_builtin,
        }))
    }

    /// This game with some house rules changed, each given by name and value: `("draw", "1")`.
    ///
    /// # Errors
    /// If the game does not offer a house rule or a value, or the choices cannot work together.
    pub fn with_rules<N: AsRef<str>, V: AsRef<str>>(
        &self,
        choices: impl IntoIterator<Item = (N, V)>,
    ) -> Result<Self, RuleError> {
        let file = &self.0.file;
        let mut asked = self.0.asked.clone();
        for (name, value) in choices {
            let choice = file.offers.ask(name.as_ref(), value.as_ref())?;
            asked.retain(|earlier| earlier.0 != choice.0);
            asked.push(choice);
        }
        if asked == self.0.asked {
            return Ok(self.clone());
        }
        let mut definition = file.definition.clone();
        file.offers.apply(&asked, &mut definition);
        let rules = read_rules(&definition)?;
        rules.validate()?;
        Ok(Self::chosen(file.clone(), asked, rules, self.0.was_builtin))
    }

    /// [`Game::with_rules`] for house rules as a record holds them: numbers, text, or true and false.
    pub(crate) fn with_choices(&self, choices: &Map<String, Value>) -> Result<Self, RuleError> {
        self.with_rules(choices.iter().map(|(name, value)| (name, value_as_text(value))))
    }

    /// The house rules that differ from their defaults, as a record holds them.
    pub(crate) fn choices(&self) -> Map<String, Value> {
        let as_value = |text: &str| text.parse::<u64>().map_or_else(|_| text.into(), Value::from);
        let changed = self.house_rules().iter().filter(|rule| rule.value != rule.default);
        changed.map(|rule| (rule.name.clone(), as_value(&rule.value))).collect()
    }

    /// Every house rule on offer, with the value in force.
    pub fn house_rules(&self) -> &[HouseRule] {
        self.0.house_rules.get_or_init(|| self.0.file.offers.list(&self.0.asked, self.hides_cards()))
    }

    /// The name that commands and records use, such as `double-klondike`.
    pub fn name(&self) -> &str {
        &self.0.file.header.name
    }

    /// The name that players see.
    pub fn title(&self) -> &str {
        &self.0.file.header.title
    }

    /// The game's other names.
    pub fn aliases(&self) -> &[String] {
        &self.0.file.header.aliases
    }

    /// A sentence or two of introduction.
    pub fn about(&self) -> &str {
        &self.0.file.header.about
    }

    /// Where the game comes from. It is empty if that is not known.
    pub fn origin(&self) -> &str {
        &self.0.file.header.origin
    }

    /// Whether this is a built-in game, under any house rules, so that its name alone finds it again.
    pub fn is_builtin(&self) -> bool {
        *self.0.is_builtin.get_or_init(|| {
            // One that an earlier release stored may lack a name or a house rule that has been added since.
            let is_alike = |builtin: &Self| {
                is_reserved_name(self.name())
                    && builtin.title() == self.title()
                    && builtin.with_choices(&self.choices()).is_ok_and(|chosen| chosen == *self)
            };
            let builtin = catalogue::named(self.name());
            builtin.is_some_and(|builtin| builtin.definition() == self.definition() || is_alike(&builtin))
        })
    }

    /// What its table and statistics are kept under. Unlike the name, it tells a built-in game from a user's.
    pub(crate) fn key(&self) -> String {
        let may_have_namesake = !is_reserved_name(self.name()) && (self.0.was_builtin || self.is_builtin());
        format!("{}{}", if may_have_namesake { BUILTIN_PREFIX } else { "" }, self.name())
    }

    /// This game as one that was stored under `key`.
    pub(crate) fn stored_under(self, key: &str) -> Self {
        let Chosen { file, asked, rules, .. } = &*self.0;
        Self::chosen(file.clone(), asked.clone(), rules.clone(), key.starts_with(BUILTIN_PREFIX))
    }

    /// Whether this is one of the main games, which lead the list of built-in ones.
    pub fn is_main(&self) -> bool {
        self.is_builtin() && catalogue::is_main(self.name())
    }

    /// The whole rule file as JSON, with its parents folded in and without the house rules chosen.
    pub(crate) fn definition(&self) -> &Map<String, Value> {
        &self.0.file.definition
    }

    /// The whole rule file as text, with the house rules in force as its defaults.
    pub fn to_toml(&self) -> String {
        super::rule_file::write(&self.definition_in_force())
    }

    /// [`Game::definition`] with the house rules in force as its defaults.
    pub(super) fn definition_in_force(&self) -> Map<String, Value> {
        let mut definition = self.definition().clone();
        self.0.file.offers.apply(&self.0.asked, &mut definition);
        definition
    }

    /// [`Game::definition`] with every word stated, and with the house rules in force as its defaults.
    pub(crate) fn spelt_out(&self) -> Map<String, Value> {
        let mut definition = self.definition().clone();
        if let Ok(Value::Object(words)) = serde_json::to_value(self.rules()) {
            definition.extend(words);
        }
        definition
    }

    /// Whether a deal has cards that lie face down.
    pub fn hides_cards(&self) -> bool {
        self.deal_in_order(&self.rules().pack.sorted(), Shuffler::UNKNOWN)
            .piles()
            .cards()
            .any(|laid| !laid.up)
    }

    /// Whether a redeal shuffles, and so hides what it will bring even where every card is face up.
    pub(crate) fn reshuffles(&self) -> bool {
        self.mechanic().reshuffles()
    }

    /// Whether a lower score is the better one.
    pub fn lower_is_better(&self) -> bool {
        self.mechanic().lower_is_better()
    }

    /// The rules in words, under the house rules in force.
    pub fn words(&self) -> Vec<Section> {
        let mut words = Words::default();
        self.mechanic().describe(&self.rules().pack, &mut words);
        if self.rules().thoughtful && self.hides_cards() {
            words.say(Topic::Setup, "You can read the face-down cards, though they still play as face down.");
        }
        words.into_sections()
    }

    /// The opening position of a numbered deal.
    pub fn deal(&self, number: DealNumber) -> Position {
        let mut shuffler = Shuffler::new(number);
        let order = shuffler.shuffle_pack(&self.rules().pack);
        self.deal_in_order(&order, shuffler)
    }

    /// The opening position of a pack that `rng` shuffles.
    pub(crate) fn deal_with(&self, rng: &mut impl Rng) -> Position {
        let mut order = self.rules().pack.sorted();
        order.shuffle(rng);
        self.deal_in_order(&order, if self.reshuffles() { Shuffler::random(rng) } else { Shuffler::UNKNOWN })
    }

    /// The opening position of a pack in this order, each card given by its place in the sorted decks.
    pub(crate) fn deal_in_order(&self, order: &[u8], shuffler: Shuffler) -> Position {
        let pack = self.rules().pack;
        let piles = self.mechanic().deal(&pack, Dealer::new(pack.in_order(order)).with_shuffler(shuffler));
        Position::start(
            self,
            State { shuffler: self.reshuffles().then_some(shuffler), ..State::new(pack, piles) },
        )
    }

    /// Checks a written position. It need not be one that a deal could lead to.
    ///
    /// ```
    /// use patience::rules::Game;
    ///
    /// let game = Game::builtin("freecell")?;
    /// let mut setup = game.deal("1".parse()?).setup();
    /// let card = setup.piles.tableau[0].pop().unwrap();
    /// assert_eq!(game.position(setup.clone()).unwrap_err().to_string(), "6S is missing");
    /// setup.piles.cells[0].push(card);
    /// assert!(game.position(setup).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a card is missing or doubled, or the piles are not this game's.
    pub fn position(&self, setup: Setup) -> Result<Position, SetupError> {
        let Setup { piles, redeals, graces, last, base, shuffle } = setup;
        super::unknown::refuse_unknown(&piles)?;
        let mechanic = self.mechanic();
        let allowed = [
            (redeals, mechanic.passes().redeals_left(0), "redeal"),
            (graces, Some(mechanic.graces()), "grace"),
        ];
        for (used, most, noun) in allowed {
            let most = most.unwrap_or(u32::MAX);
            require(used <= most, || {
                format!("these rules allow {}, not {used}", count(most as usize, noun))
            })?;
        }
        let last = last.filter(|_| mechanic.tracks_last_card());
        let shuffler = self.reshuffles().then(|| shuffle.unwrap_or(Shuffler::UNKNOWN));
        let base = base.filter(|_| mechanic.may_lose_base());
        let mut state =
            State { redeals, graces, last, base, shuffler, ..State::new(self.rules().pack, piles) };
        mechanic.check_cards(&state)?;
        mechanic.admit(&mut state)?;
        state.piles.cards_mut().for_each(|laid| laid.seen = laid.up);
        Ok(Position::start(self, state))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(super) fn mechanic(&self) -> &dyn Mechanic {
        self.0.rules.mechanic()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name() == other.name() && self.rules() == other.rules())
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}
