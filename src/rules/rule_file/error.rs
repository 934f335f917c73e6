//! Mistakes in rule files and house rules, and where they stand.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::rules::nearest;

/// A game, rule file or house rule that cannot be used. It prints its file, line, key and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    file: Option<String>,
    line: Option<usize>,
    key: String,
    /// The key whose line is shown, where `key` is inherited.
    culprit: Option<Box<str>>,
    cause: String,
}

impl RuleError {
    pub(crate) fn new(key: &str, cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, key: key.into(), culprit: None, cause: cause.to_string() }
    }

    pub(crate) fn unless(holds: bool, key: &str, cause: impl fmt::Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(key, cause)) }
    }

    /// A name that is not known, with the nearest that is.
    pub(crate) fn unknown<'a>(
        key: &str,
        kind: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let advice = nearest(typed, known).map_or(String::new(), |word| format!("; did you mean `{word}`?"));
        Self::new(key, format!("there is no {kind} `{typed}`{advice}"))
    }

    /// Names the file at fault, unless a parent's file is already named.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The line at fault, counted from 1, if it is known.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The key at fault, such as `tableau.piles`, or nothing if no one key is.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(super) fn brought_on_by(self, key: String) -> Self {
        Self { culprit: Some(key.into()), ..self }
    }

    pub(super) fn of_syntax(error: &toml::de::Error, text: &str) -> Self {
        Self { line: error.span().map(|span| line_at(text, span.start)), ..Self::new("", error.message()) }
    }

    /// Finds the line of the key at fault, or of the nearest table around it that the text has.
    pub(super) fn located_in(mut self, text: &str) -> Self {
        let Some(root) = DeTable::parse(text).ok().filter(|_| self.file.is_none()) else { return self };
        let root = DeValue::Table(root.into_inner());
        let mut value = &root;
        // A key that this text does not have at all was inherited.
        self.line = value
            .get("parent")
            .filter(|_| !self.key.is_empty())
            .map(|parent| line_at(text, parent.span().start));
        for step in self.culprit.as_deref().unwrap_or(&self.key).split('.') {
            let Some(inner) = value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?)) else {
                break;
            };
            self.line = Some(line_at(text, inner.span().start));
            value = inner.get_ref();
        }
        self
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// A key counts the steps of a deal from 0, and people from 1.
fn in_words(key: &str) -> String {
    let step = ["deal", "redeal.deal"].into_iter().find_map(|deal| {
        let rest = key.strip_prefix(deal)?.strip_prefix('.')?;
        let (index, word) = rest.split_once('.').unwrap_or((rest, ""));
        let step = format!("step {} of `{deal}`", index.parse::<usize>().ok()?.checked_add(1)?);
        Some(if word.is_empty() { step } else { format!("{step}, `{word}`") })
    });
    step.unwrap_or_else(|| format!("`{key}`"))
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if !self.key.is_empty() {
            write!(f, "{}: ", in_words(&self.key))?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for RuleError {}

/// Reads the part of a rule file under `key`. `other_keys` are the file's keys that are read elsewhere, dotted.
pub(super) fn read<T: DeserializeOwned>(
    value: &Value,
    key: &str,
    other_keys: &[&str],
) -> Result<T, RuleError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let inner_steps =
            error.path().iter().map(|step| step.to_string().trim_matches(['[', ']']).to_owned());
        let steps: Vec<String> =
            std::iter::once(key.to_owned()).filter(|key| !key.is_empty()).chain(inner_steps).collect();
        let (key, message) = (steps.join("."), error.inner().to_string());
        // Serde puts the word that it met, and then those that it knows, in backticks.
        let mut quoted = message.split('`').skip(1).step_by(2);
        match (message.split('`').next(), quoted.next()) {
            (Some("unknown field "), Some(typed)) => {
                let beside =
                    other_keys.iter().copied().filter(|other| steps.len() == 1 && !other.contains('.'));
                let misspelt = || RuleError::unknown(&key, "key", typed, quoted.chain(beside));
                misplaced(&key, typed, other_keys).unwrap_or_else(misspelt)
            }
            (Some("unknown variant "), Some(typed)) => RuleError::unknown(&key, "choice", typed, quoted),
            _ => RuleError::new(&key, in_plain_words(&message)),
        }
    })
}

/// The fault of a key that is spelt right, but stands in the wrong table.
fn misplaced(key: &str, typed: &str, known: &[&str]) -> Option<RuleError> {
    let place = known.iter().find_map(|&known| match known.rsplit_once('.') {
        Some((table, word)) => (word == typed).then(|| format!("under `[{table}]`")),
        None => (known == typed).then(|| "at the top of the file, above every table".into()),
    })?;
    Some(RuleError::new(key, format!("`{typed}` belongs {place}")))
}

fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "usize" | "u32" | "u64" => "a whole number",
        "u8" => "a small whole number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "a string" | "string or map" => "text in quotes",
        other if other.starts_with("struct ") || other == "a map" => "a table",
        other => other,
    };
    format!("expected {expected}, not {}", found.split_once(": ").map_or(found, |(_, found)| found))
}
