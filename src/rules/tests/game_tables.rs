//! The manual's tables of games and house rules, which are generated from the game files.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::{Game, HouseRule};
use crate::testing::assert_current;

const SIXTEEN: &str = include_str!("../../../docs/players/games.md");
const MORE: &str = include_str!("../../../docs/players/more-games.md");

/// Past so many, the games that offer a house rule are counted and not named.
const MOST_NAMED: usize = 4;

/// A house rule's name, label and explanation.
type Meaning<'a> = (&'a str, &'a str, &'a str);

/// The pages speak of `thoughtful` once, for all games.
fn offered(game: &Game) -> impl Iterator<Item = &HouseRule> {
    game.house_rules().iter().filter(|rule| rule.name != "thoughtful")
}

/// The default, then the other values: "**4**/0–8".
fn values(rule: &HouseRule) -> String {
    let numbers: BTreeSet<usize> = rule.values.iter().filter_map(|value| value.parse().ok()).collect();
    let others = match (numbers.first(), numbers.last()) {
        (Some(low), Some(high)) if numbers.len() == rule.values.len().max(5).max(high - low + 1) => {
            format!("{low}–{high}")
        }
        _ => {
            let others = rule.values.iter().filter(|&value| *value != rule.default);
            others.map(String::as_str).collect::<Vec<_>>().join("/")
        }
    };
    format!("**{}**/{others}", rule.default)
}

fn games_table(games: &[Game]) -> String {
    let rows = games.iter().map(|game| {
        let rules: Vec<_> = offered(game).map(|rule| format!("`{}` {}", rule.name, values(rule))).collect();
        format!("| {}<br>`{}` | {} | {} |\n", game.title(), game.name(), game.about(), rules.join(", "))
    });
    format!("| Game | About | House rules |\n|---|---|---|\n{}", rows.collect::<String>())
}

fn meanings(games: &[Game]) -> BTreeMap<Meaning<'_>, Vec<&str>> {
    let mut meanings = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        for rule in offered(game) {
            meanings.entry((&*rule.name, &*rule.label, &*rule.about)).or_default().push(game.title());
        }
    }
    meanings
}

/// The house rules of `games`, but for those that `explained` offer too.
fn house_rules_table(games: &[Game], explained: &[Game]) -> String {
    let explained = meanings(explained);
    let rows = meanings(games).into_iter().filter(|(meaning, _)| !explained.contains_key(meaning));
    let rows = rows.map(|((name, label, about), titles)| {
        let games = match titles.len() {
            ..=MOST_NAMED => titles.join(", "),
            count => format!("{count} games"),
        };
        format!("| `{name}` | {} | {games} |\n", format!("{label}. {about}").trim_end())
    });
    format!("| House rule | Meaning | In |\n|---|---|---|\n{}", rows.collect::<String>())
}

/// Puts a table in place of the one under the comment that names it.
fn with_table(page: &str, name: &str, table: &str) -> String {
    let comment = format!("<!-- {name} -->\n");
    let (before, rest) = page.split_once(&comment).unwrap();
    let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    format!("{before}{comment}{table}{after}")
}

#[test]
fn the_manuals_tables_of_games_are_current() {
    let (sixteen, mut more): (Vec<_>, Vec<_>) = Game::builtins().partition(Game::is_main);
    more.sort_by(|one, other| one.name().cmp(other.name()));
    for (name, page, games, explained) in
        [("games", SIXTEEN, &sixteen, &[][..]), ("more-games", MORE, &more, &sixteen[..])]
    {
        let page = with_table(&page.replace("\r\n", "\n"), "games", &games_table(games));
        let page = with_table(&page, "house-rules", &house_rules_table(games, explained));
        assert_current(&format!("docs/players/{name}.md"), &page);
    }
}
