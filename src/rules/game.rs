//! A game: a rule file with its house rules chosen.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};

use super::dealer::Dealer;
use super::families::Mechanic;
use super::house_rules::Choice;
use super::reserved::BUILTIN_PREFIX;
use super::rule_file::{RuleFile, read_rules, value_as_text, write};
use super::state::State;
use super::words::Words;
use super::{HouseRule, RuleError, Rules, Section, Topic};
use crate::cards::Shuffler;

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
pub struct Game(pub(super) Arc<Chosen>);

#[derive(Debug)]
pub(super) struct Chosen {
    file: Arc<RuleFile>,
    asked: Vec<Choice>,
    rules: Rules,
    house_rules: OnceLock<Vec<HouseRule>>,
    pub is_builtin: OnceLock<bool>,
    /// It was built in when it was stored, though its file may have changed since.
    pub was_builtin: bool,
}

impl Game {
    pub(super) fn of(file: RuleFile) -> Self {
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

    /// This game as one that was stored under `key`.
    pub(crate) fn stored_under(self, key: &str) -> Self {
        let Chosen { file, asked, rules, .. } = &*self.0;
        Self::chosen(file.clone(), asked.clone(), rules.clone(), key.starts_with(BUILTIN_PREFIX))
    }

    /// The whole rule file as JSON, with its parents folded in and without the house rules chosen.
    pub(crate) fn definition(&self) -> &Map<String, Value> {
        &self.0.file.definition
    }

    /// The whole rule file as text, with the house rules in force as its defaults.
    pub fn to_toml(&self) -> String {
        write(&self.definition_in_force())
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
        let mut state = self.lay_out(&self.rules().pack.sorted(), Shuffler::UNKNOWN);
        self.mechanic().settle(&mut state);
        state.piles.cards().any(|laid| !laid.up)
    }

    pub(super) fn lay_out(&self, order: &[u8], shuffler: Shuffler) -> State {
        let pack = self.rules().pack;
        let piles = self.mechanic().deal(&pack, Dealer::new(pack.in_order(order)).with_shuffler(shuffler));
        State { shuffler: self.reshuffles().then_some(shuffler), ..State::new(pack, piles) }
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
