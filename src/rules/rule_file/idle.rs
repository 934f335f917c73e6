//! Words that a rule file states to no effect. They are only warned of, since such files have always loaded.

use serde_json::{Map, Value};

use super::RuleError;
use crate::rules::Game;

/// The words under `[stock]`, each with what it needs.
const STOCK_WORDS: [(&str, &str); 3] = [
    ("passes", "nothing in this game is dealt again"),
    ("draw", "this game draws no cards to a waste"),
    ("deal-on-empty", "this game deals no rounds from a stock"),
];

impl Game {
    /// Those words of the game's own text, not its parents', without which the rules would read the same.
    pub(crate) fn idle_words(&self, text: &str) -> Vec<RuleError> {
        let own: Map<String, Value> = toml::from_str(text).unwrap_or_default();
        let is_stated = |word| own.get("stock").is_some_and(|stock| stock.get(word).is_some());
        let idle = STOCK_WORDS.iter().filter(|&&(word, _)| is_stated(word) && self.is_idle(word));
        let warning = |(word, reason): &(&str, &str)| {
            RuleError::new(&format!("stock.{word}"), format!("this has no effect, since {reason}"))
                .located_in(text)
        };
        idle.map(warning).collect()
    }

    fn is_idle(&self, word: &str) -> bool {
        let mut without = self.definition().clone();
        without.retain(|key, _| key != "house-rules" && key != "implied");
        without.get_mut("stock").and_then(Value::as_object_mut).and_then(|stock| stock.shift_remove(word));
        let reads_the_same = |other: Self| other.rules() != self.rules() && other.words() == self.words();
        !self.is_builtin() && Self::from_definition(without.into()).is_ok_and(reads_the_same)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warnings(words: &str) -> Vec<String> {
        let text = format!("title = 'Mine'\n{words}");
        Game::from_toml(&text).unwrap().idle_words(&text).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn passes_without_a_stock_load_with_a_warning() {
        assert_eq!(
            warnings("parent = 'freecell'\nstock.passes = 3"),
            ["line 3: `stock.passes`: this has no effect, since nothing in this game is dealt again"]
        );
        assert_eq!(warnings("parent = 'spider'\n[stock]\npasses = 2\ndraw = 3").len(), 2);
    }

    #[test]
    fn a_word_that_counts_or_is_inherited_gets_none() {
        for words in ["parent = 'klondike'\nstock.passes = 2", "parent = 'easthaven'\ncells = 1"] {
            assert_eq!(warnings(words), [""; 0], "{words}");
        }
    }
}
