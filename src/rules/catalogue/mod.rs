//! Where games come from: the built-in ones, and rule files, whose parents may be built in.
//!
//! A built-in file is read when it is first wanted, so that a command starts quickly.

mod list;

use serde_json::Value;

use self::list::{Builtin, FORMS, Form, MAIN, entries};
use super::reserved::{BUILTIN_PREFIX, is_reserved_name};
use super::rule_file::{Lineage, Parents};
use super::spelling::{plain, without_kind};
use super::{Game, RuleError};

impl Game {
    /// A built-in game by any of its names, in any case and usual spelling. A few names, such as
    /// `spider-1-suit`, give a game with some of its house rules chosen.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn builtin(name: &str) -> Result<Self, RuleError> {
        find(name)
    }

    /// A built-in game by its own name alone.
    pub(crate) fn builtin_named(name: &str) -> Option<Self> {
        entries().find(|builtin| builtin.name == name).map(Builtin::game)
    }

    /// Every built-in game: the main ones, then the further ones. Later releases may add more.
    pub fn builtins() -> impl Iterator<Item = Self> {
        entries().map(Builtin::game)
    }

    /// The well-known names that stand for a built-in game under some house rules, each with that game.
    pub(crate) fn named_forms() -> impl Iterator<Item = (&'static str, Self)> {
        FORMS.iter().map(|form| (form.title, form.game()))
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
        lineage(&mut parents).read_text(text, None).map(Self::of)
    }

    /// [`Game::from_toml_with`] for a file on disk, whose `name` serves if it gives none.
    #[cfg(feature = "cli")]
    pub(crate) fn from_file(
        text: &str,
        name: &str,
        mut parents: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, RuleError> {
        lineage(&mut parents).read_text(text, Some(name)).map(Self::of)
    }

    /// The game of a rule file given as JSON, such as a record's `definition`.
    pub(crate) fn from_definition(definition: Value) -> Result<Self, RuleError> {
        match definition {
            Value::Object(table) => lineage(&mut |_| None).read_table(table).map(Self::of),
            _ => Err(RuleError::new("", "a game's definition is an object with the keys of a rule file")),
        }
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
            let builtin = Self::builtin_named(self.name());
            builtin.is_some_and(|builtin| builtin.definition() == self.definition() || is_alike(&builtin))
        })
    }

    /// What its table and statistics are kept under. Unlike the name, it tells a built-in game from a user's.
    pub(crate) fn key(&self) -> String {
        let may_have_namesake = !is_reserved_name(self.name()) && (self.0.was_builtin || self.is_builtin());
        format!("{}{}", if may_have_namesake { BUILTIN_PREFIX } else { "" }, self.name())
    }

    /// Whether this is one of the main games, which lead the list of built-in ones.
    pub fn is_main(&self) -> bool {
        self.is_builtin() && MAIN.iter().any(|builtin| builtin.name == self.name())
    }
}

fn lineage(parents: Parents<'_>) -> Lineage<'_> {
    Lineage::new(parents, |name| find(name).map(|game| game.definition_in_force()))
}

impl Form {
    fn game(&self) -> Game {
        let game =
            Game::builtin_named(self.game).and_then(|game| game.with_rules(self.rules.iter().copied()).ok());
        game.expect("a form names a built-in game and its house rules")
    }
}

impl Builtin {
    fn game(&self) -> Game {
        let read =
            || Game::from_toml(self.text).unwrap_or_else(|error| panic!("{}", error.in_file(self.name)));
        self.game.get_or_init(read).clone()
    }
}

fn find(typed: &str) -> Result<Game, RuleError> {
    let typed = typed.strip_prefix(BUILTIN_PREFIX).unwrap_or(typed);
    if let Some(game) = Game::builtin_named(typed) {
        return Ok(game);
    }
    let whole = plain(typed);
    let answering_to = |wanted: &str| {
        let fits = |name: &str| plain(name) == wanted;
        let by_name = entries().find(|builtin| fits(builtin.name));
        let builtin = by_name.or_else(|| entries().find(|builtin| builtin.other_names().any(fits)));
        builtin.map(Builtin::game).or_else(|| FORMS.iter().find(|form| fits(form.title)).map(Form::game))
    };
    answering_to(&whole)
        .or_else(|| answering_to(without_kind(&whole)))
        .ok_or_else(|| RuleError::unknown("", "game", typed, entries().map(|builtin| builtin.name)))
}
