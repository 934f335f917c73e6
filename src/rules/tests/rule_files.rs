//! Rule files, variants and house rules, and what is said of mistakes in them.

use serde_json::json;

use super::game;
use crate::rules::Game;

fn fault(text: &str) -> String {
    Game::from_toml(text).unwrap_err().to_string()
}

#[test]
fn games_are_found_by_their_usual_names() {
    for (typed, name) in [
        ("TriPeaks", "tri-peaks"),
        ("triple peaks", "tri-peaks"),
        ("Free_Cell", "freecell"),
        ("Spider Solitaire", "spider"),
        ("solitaire", "klondike"),
        ("double solitaire", "double-klondike"),
        ("Baker's Game", "bakers-game"),
        ("Spanish Patience", "spanish-patience"),
        ("fair lucy solitaire", "la-belle-lucie"),
    ] {
        assert_eq!(Game::builtin(typed).unwrap().name(), name);
    }
    assert_eq!(Game::builtins().filter(Game::is_main).count(), 16);
    assert!(Game::builtins().all(|game| game.is_builtin() && Game::builtin(game.title()) == Ok(game)));
}

#[test]
fn every_alias_finds_its_own_game() {
    for game in Game::builtins() {
        for alias in game.aliases() {
            assert_eq!(Game::builtin(alias).unwrap().name(), game.name(), "{alias}");
        }
        assert!(!game.about().is_empty(), "{}", game.name());
    }
}

#[test]
fn a_named_form_is_its_parent_under_house_rules() {
    assert_eq!(
        Game::named_forms().filter(|(title, form)| Game::builtin(title).as_ref() == Ok(form)).count(),
        13
    );
    assert_eq!(game("spider-1-suit"), game("spider suits=1"));
    let child = Game::from_toml("title = 'Mine'\nparent = 'spider-1-suit'").unwrap();
    assert_eq!(child.rules(), game("spider suits=1").rules());
}

#[test]
fn a_misspelling_gets_the_nearest_name() {
    assert_eq!(
        Game::builtin("klondyke").unwrap_err().to_string(),
        "there is no game `klondyke`; did you mean `klondike`?"
    );
    assert_eq!(crate::rules::nearest("cruel", ["canfield", "freecell"]), None);
    assert_eq!(crate::rules::nearest("direction", ["version", "origin"]), None);
    assert_eq!(crate::rules::nearest("thieves", ["forty-thieves", "tri-peaks"]), Some("forty-thieves"));
    assert_eq!(Game::builtin("?").unwrap_err().to_string(), "there is no game `?`");
    let fault = |name, value| game("klondike").with_rules([(name, value)]).unwrap_err().to_string();
    assert_eq!(fault("drw", "1"), "there is no house rule `drw`; did you mean `draw`?");
    assert_eq!(fault("draw", "2"), "the house rule `draw` is 3, 1 or 3-2-1, not `2`");
    assert_eq!(game("klondike Worry_Back=false"), game("klondike worry-back=no"));
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_nearest_word() {
    for (words, expected) in [
        (
            "[tableau]\npiles = 7\nbiuld = 'suit'",
            "line 5: `tableau.biuld`: there is no key `biuld`; did you mean `build`?",
        ),
        (
            "tableau.build = 'color'",
            "line 3: `tableau.build`: there is no choice `color`; did you mean `colour`?",
        ),
        ("abuot = 'Mine'", "line 3: `abuot`: there is no key `abuot`; did you mean `about`?"),
        ("cells = 'two'", "line 3: `cells`: expected a whole number, not string \"two\""),
        (
            "deal = [\n{},\n{ cards = 'stair' }]",
            "line 5: step 2 of `deal`, `cards`: there is no choice `stair`; did you mean `stairs`?",
        ),
        ("[rules]\ndraws = 1", "line 4: `rules.draws`: there is no house rule `draws`; did you mean `draw`?"),
        ("pack.decks = 5", "line 3: `pack.decks`: 5 is not from 1 to 4"),
        ("version = 2", "line 3: `version`: this file is version 2, and this program reads up to 1"),
        ("deal = [{ cards = 8 }]", "line 3: `deal`: the deal needs 56 cards, but the pack has 52"),
        ("deal = [{ piles = [8] }]", "line 3: step 1 of `deal`: there is no pile 8 among 7"),
        (
            "cells = 250",
            "line 3: `cells`: that makes 261 columns, cells and foundations, and the limit is 256",
        ),
        ("cells = 1\ntableau.piles = 10", "line 4: `deal`: the deal needs 55 cards, but the pack has 52"),
        ("spaces = 'any'", "line 3: `spaces`: `spaces` belongs under `[tableau]`"),
        ("stock.decks = 2", "line 3: `stock.decks`: `decks` belongs under `[pack]`"),
        (
            "[stock]\nabout = 'x'",
            "line 4: `stock.about`: `about` belongs at the top of the file, above every table",
        ),
        ("family = 'grid'", "line 3: `family`: a variant keeps its parent's family, which is \"building\""),
        (
            "[house-rules.free]\nsets = 'cell'\nvalues = [0, 1]",
            "line 4: `house-rules.free.sets`: there is no key `cell`; did you mean `cells`?",
        ),
        (
            "[house-rules.free]\nsets = 'cells'\nvalues = [0, 'one']",
            "line 5: `house-rules.free.values`: with `one`, `cells`: expected a whole number, not string \"one\"",
        ),
    ] {
        let found = fault(&format!("title = 'Mine'\nparent = 'klondike'\n{words}"));
        assert!(found.starts_with("line ") && found.ends_with(expected), "{found}");
    }
    assert!(fault("title = 'Mine'\nparent = klondike").starts_with("line 2: "));
    assert_eq!(
        fault("title = 'Mine'\nparent = 'gof'"),
        "line 2: `parent`: there is no game `gof`; did you mean `golf`?"
    );
    assert_eq!(
        fault("title = 'Mine'\nparnet = 'golf'"),
        "line 2: `parnet`: there is no key `parnet`; did you mean `parent`?"
    );
    assert_eq!(fault(&" ".repeat((1 << 20) + 1)), "a rule file may be 1 MiB at most");
}

#[test]
fn a_parent_may_be_another_file_but_not_its_own_child() {
    let files = |name: &str| match name {
        "wide" => Some("title = 'Wide'\nparent = 'golf'\nwidth = 8".into()),
        "hen" => Some("title = 'Hen'\nparent = 'egg'".into()),
        "egg" => Some("title = 'Egg'\n\nparent = 'hen'".into()),
        _ => None,
    };
    let child = Game::from_toml_with("title = 'Wide and Deep'\nparent = 'wide'\ndepth = 6", files).unwrap();
    assert_eq!(child.deal("1".parse().unwrap()).piles().in_tableau(), 48);
    assert_eq!(
        Game::from_definition(child.definition().clone().into()),
        Ok(child),
        "it stands without its parents"
    );
    let cycle = Game::from_toml_with("title = 'Chick'\nparent = 'hen'", files).unwrap_err();
    assert_eq!(cycle.to_string(), "egg.toml, line 3: `parent`: `hen` is its own ancestor");
}

#[test]
fn a_variant_sets_the_defaults_of_its_house_rules() {
    let variant =
        Game::from_toml("title = 'Two'\nparent = 'klondike'\nstock.draw = 2\nrules.worry-back = 'no'")
            .unwrap();
    let rule = |name| variant.house_rules().iter().find(|rule| rule.name == name).unwrap();
    assert_eq!((rule("draw").values.join(" "), &*rule("draw").default), ("3 1 3-2-1 2".into(), "2"));
    assert_eq!(rule("worry-back").default, "no");
    assert!(variant.choices().is_empty() && !variant.is_builtin());
}

#[test]
fn a_value_may_be_in_any_case_and_a_number_quoted_or_with_a_point() {
    let read =
        |words| Game::from_toml(&format!("title = 'Mine'\nparent = 'klondike'\n{words}")).unwrap().to_toml();
    assert_eq!(
        read("version = 1.0\nfamily = 'BUILDING'\ncells = '2'\ntableau = { piles = 6.0, build = 'Suit ' }"),
        read("cells = 2\ntableau = { piles = 6, build = 'suit' }")
    );
}

#[test]
fn an_edited_copy_of_a_builtin_game_is_not_builtin() {
    let edited = Game::from_toml(&game("golf").to_toml().replace("width = 7", "width = 6")).unwrap();
    assert_eq!((edited.name(), edited.is_builtin()), ("golf", false));
}

#[test]
fn a_separate_accent_does_not_split_a_name() {
    let game = Game::from_toml("title = 'Cre\u{300}me Bru\u{302}le\u{301}e'\nparent = 'golf'").unwrap();
    assert_eq!(game.name(), "creme-brulee");
}

#[test]
fn a_definition_that_no_rule_file_could_hold_is_refused() {
    let deep = (0..100).fold(json!(1), |inner, _| json!([inner]));
    for (offer, cause) in [
        (json!({"sets": "width", "values": [7, u64::MAX]}), "too large"),
        (json!({"sets": "starter", "values": ["AS", null]}), "null"),
        (json!({"sets": "starter", "values": ["AS", "none"], "means": {"none": null}}), "null"),
        (json!({"sets": "width", "values": [7], "means": {"unused": deep}}), "nested"),
    ] {
        let definition = json!({"title": "Mine", "parent": "black-hole", "house-rules": {"odd": offer}});
        let error = Game::from_definition(definition).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let unset =
        Game::from_definition(json!({"title": "Mine", "parent": "black-hole", "starter": null})).unwrap();
    assert_eq!(Game::from_toml(&unset.to_toml()).unwrap(), unset);
}
