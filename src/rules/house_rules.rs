//! House rules: the choices that a rule file offers, each of which sets one of its words.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::rule_file::{is_single, read_rules, single_keys, value_as_text, yes_no_as_flags};
use super::spelling::plain;
use super::words::list;
use super::{RuleError, Rules};

const THOUGHTFUL: &str = "thoughtful";
const MOST_OFFERS: usize = 64;
const MOST_VALUES: usize = 256;

/// A choice that a game offers, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HouseRule {
    /// The name in commands and records, such as `draw`.
    pub name: String,
    /// A few words for a form.
    pub label: String,
    /// A sentence on what the values mean. It may be empty.
    pub about: String,
    /// What may be chosen, such as `3` and `1`, or `yes` and `no`.
    pub values: Vec<String>,
    /// The value that holds unless another is chosen, given the other choices.
    pub default: String,
    /// The value in force.
    pub value: String,
}

/// A choice that players may make before a deal. Its default is what the file's own words say.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Offer {
    /// The key that the choice sets, such as "stock.draw".
    sets: String,
    /// What may be chosen.
    values: Vec<Value>,
    /// What a value sets the key to, where that is not the value itself.
    #[serde(default)]
    means: BTreeMap<String, Value>,
    /// A few words for a form.
    #[serde(default)]
    label: String,
    /// A sentence on what the values mean.
    #[serde(default)]
    about: String,
}

/// Some choices of house rules, which change the defaults of others.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Implied {
    /// The choices.
    when: BTreeMap<String, Value>,
    /// The defaults that then hold.
    then: BTreeMap<String, Value>,
}

/// A house rule and one of its values, each by its place in its list.
pub(super) type Choice = (usize, usize);

#[derive(Debug)]
struct Offered {
    name: String,
    offer: Offer,
    default: usize,
    /// The values as they are typed.
    values: Vec<String>,
}

/// All the house rules of a rule file.
#[derive(Debug)]
pub(super) struct Offers {
    offered: Vec<Offered>,
    implied: Vec<[Vec<Choice>; 2]>,
}

impl Offer {
    fn meaning(&self, value: &Value) -> Value {
        yes_no_as_flags(self.means.get(&value_as_text(value)).unwrap_or(value).clone())
    }

    fn thoughtful() -> Self {
        Self {
            sets: THOUGHTFUL.into(),
            values: vec!["no".into(), "yes".into()],
            means: BTreeMap::new(),
            label: "Show hidden cards".into(),
            about: "Face-down cards can be read. No move changes.".into(),
        }
    }
}

impl Offered {
    fn new(name: String, mut offer: Offer, words: &Value) -> Result<Self, RuleError> {
        let key = format!("house-rules.{name}");
        RuleError::unless(
            offer.values.len() <= MOST_VALUES,
            &key,
            format_args!("the limit is {MOST_VALUES} values"),
        )?;
        let Some(current) =
            offer.sets.split('.').try_fold(words, |table, key| table.get(key)).filter(|word| is_single(word))
        else {
            let known = single_keys(words, "");
            return Err(RuleError::unknown(
                &format!("{key}.sets"),
                "key",
                &offer.sets,
                known.iter().map(String::as_str),
            ));
        };
        // A variant may have set the word to something that its parent did not offer.
        let default =
            offer.values.iter().position(|value| offer.meaning(value) == *current).unwrap_or_else(|| {
                offer.means.remove(&value_as_text(current));
                offer.values.push(current.clone());
                offer.values.len() - 1
            });
        let values = offer.values.iter().map(value_as_text).collect();
        Ok(Self { name, offer, default, values })
    }
}

impl Offers {
    pub fn new(
        mut listed: Vec<(Offer, String)>,
        implied: Vec<Implied>,
        rules: &Rules,
    ) -> Result<Self, RuleError> {
        let too_many = format_args!("the limit is {MOST_OFFERS}");
        RuleError::unless(listed.len() <= MOST_OFFERS, "house-rules", too_many)?;
        RuleError::unless(implied.len() <= MOST_OFFERS, "implied", too_many)?;
        if listed.iter().all(|(_, name)| name != THOUGHTFUL) {
            listed.push((Offer::thoughtful(), THOUGHTFUL.into()));
        }
        let words = Value::Object(rules.in_full());
        let offered = listed.into_iter().map(|(offer, name)| Offered::new(name, offer, &words));
        let mut offers = Self { offered: offered.collect::<Result<_, _>>()?, implied: Vec::new() };
        // An inherited entry lapses when the variant withdraws a house rule that it names.
        let choices = |named: &BTreeMap<String, Value>| -> Option<Vec<Choice>> {
            named.iter().map(|(name, value)| offers.ask(name, &value_as_text(value)).ok()).collect()
        };
        offers.implied =
            implied.iter().filter_map(|entry| Some([choices(&entry.when)?, choices(&entry.then)?])).collect();
        Ok(offers)
    }

    /// Refuses a value that its key cannot take. Whether it can work with the other words is found when
    /// it is chosen, since that may depend on other choices.
    pub fn check_values(&self, rules: &Rules) -> Result<(), RuleError> {
        let (mut words, mut checked) = (rules.in_full(), HashSet::new());
        for Offered { name, offer, default, .. } in &self.offered {
            // One whole number reads like the next, and reading each would slow every start.
            let is_plain = |value: &Value| {
                value.is_boolean() || value.as_u64().is_some_and(|number| (1..=52).contains(&number))
            };
            let usual = offer.meaning(&offer.values[*default]);
            let numbers = || offer.values.iter().filter_map(|value| offer.meaning(value).as_u64());
            let (least, most) = (numbers().min(), numbers().max());
            for value in &offer.values {
                let meaning = offer.meaning(value);
                let is_between =
                    meaning.as_u64().is_some_and(|number| least < Some(number) && Some(number) < most);
                if meaning != usual
                    && !is_between
                    && !(is_plain(&meaning) && is_plain(&usual) && meaning.is_boolean() == usual.is_boolean())
                    && checked.insert((&offer.sets, meaning.to_string()))
                {
                    set(&mut words, &offer.sets, meaning);
                    let cause = |error| format!("with `{}`, {error}", value_as_text(value));
                    read_rules(&words).map_err(|error| {
                        RuleError::new(&format!("house-rules.{name}.values"), cause(error))
                    })?;
                    set(&mut words, &offer.sets, usual.clone());
                }
            }
        }
        Ok(())
    }

    /// Finds a house rule and its value as a person typed them.
    pub fn ask(&self, name: &str, value: &str) -> Result<Choice, RuleError> {
        let Some(index) = self.offered.iter().position(|offered| plain(&offered.name) == plain(name)) else {
            return Err(RuleError::unknown(
                "",
                "house rule",
                name,
                self.offered.iter().map(|offered| &*offered.name),
            ));
        };
        let (name, values) = (&self.offered[index].name, &self.offered[index].values);
        let typed = match value.trim().to_lowercase() {
            flag if flag == "true" => "yes".into(),
            flag if flag == "false" => "no".into(),
            other => other.replace(['_', ' '], "-"),
        };
        let found = values.iter().position(|known| known.to_lowercase() == typed).ok_or_else(|| {
            let allowed = match &values[..] {
                [first, .., last] if values.len() > 12 => format!("from {first} to {last}"),
                few => list(few, "or"),
            };
            RuleError::new("", format!("the house rule `{name}` is {allowed}, not `{value}`"))
        })?;
        Ok((index, found))
    }

    /// Each house rule's default and value, when these were asked for. Later choices win.
    fn settle(&self, asked: &[Choice]) -> Vec<(usize, usize)> {
        let asked_for = |index: usize| asked.iter().rfind(|choice| choice.0 == index).map(|choice| choice.1);
        let value = |index: usize| asked_for(index).unwrap_or(self.offered[index].default);
        let mut defaults: Vec<usize> = self.offered.iter().map(|offered| offered.default).collect();
        for [when, then] in &self.implied {
            // Where the file's own words already meet the condition, its other words stand.
            let is_change = when.iter().any(|&(index, chosen)| chosen != self.offered[index].default);
            if is_change && when.iter().all(|&(index, chosen)| value(index) == chosen) {
                then.iter().for_each(|&(index, default)| defaults[index] = default);
            }
        }
        defaults
            .into_iter()
            .enumerate()
            .map(|(index, default)| (default, asked_for(index).unwrap_or(default)))
            .collect()
    }

    /// Writes the choices into a definition's words.
    pub fn apply(&self, asked: &[Choice], definition: &mut Map<String, Value>) {
        for (offered, (_, value)) in self.offered.iter().zip(self.settle(asked)) {
            if value != offered.default {
                set(definition, &offered.offer.sets, offered.offer.meaning(&offered.offer.values[value]));
            }
        }
    }

    /// Every house rule as it stands. A game with nothing to show takes `thoughtful`, but does not list it.
    pub fn list(&self, asked: &[Choice], hides_cards: bool) -> Vec<HouseRule> {
        let standing = self
            .offered
            .iter()
            .zip(self.settle(asked))
            .filter(|(offered, _)| hides_cards || offered.name != THOUGHTFUL);
        standing
            .map(|(offered, (default, value))| {
                let Offered { name, offer, values, .. } = offered;
                HouseRule {
                    name: name.clone(),
                    label: if offer.label.is_empty() { name.replace('-', " ") } else { offer.label.clone() },
                    about: offer.about.clone(),
                    default: values[default].clone(),
                    value: values[value].clone(),
                    values: values.clone(),
                }
            })
            .collect()
    }
}

fn set(table: &mut Map<String, Value>, key: &str, value: Value) {
    let Some((outer, inner)) = key.split_once('.') else { return drop(table.insert(key.into(), value)) };
    if let Value::Object(table) = table.entry(outer).or_insert_with(|| Map::new().into()) {
        set(table, inner, value);
    }
}
