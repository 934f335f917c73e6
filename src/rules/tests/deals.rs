//! A deal number keeps its layout for good.

use std::collections::BTreeSet;

use super::{deal, text};
use crate::rules::Game;

/// The layouts come from PySolFC 3.6.1.
#[test]
fn every_series_of_numbers_deals_as_pysolfc_does() {
    for (game, number, first_column) in [
        ("freecell", "1", "JD KD 2S 4C 3S 6D 6S"),
        ("freecell", "11982", "AH 3D KD JC 6C JD KC"),
        ("freecell", "ms32000", "QD 3S 8C JH 3D 6H TC"),
        ("freecell", "32001", "4C JC 7S QD 9D 6C 3S"),
        ("freecell", "1000000", "TD TC 5H 3C QS 8H 9D"),
        ("freecell", "63721506919004353672", "QD KC KH 8C 2H 6C 9C"),
        ("freecell", "ms1000000", "2D 9C KD JD 3H TC TS"),
        ("freecell", "ms3630718869", "6C 6D AH 4H 3S TC 9C"),
        ("freecell", "ms8373195743", "TD 8D 3H 4D JD 9C QC"),
        ("spider", "1", "3d as kd 7d 3s 8H"),
        ("spider", "20320539214185556739", "6d 3c 6s 9h td 4H"),
        ("spider", "ms7107679694", "kc ts 3s qh 5d 2H"),
    ] {
        assert_eq!(text(&deal(game, number).piles().tableau[0]), first_column, "{game} {number}");
    }
}

#[test]
fn deal_32000_is_microsofts() {
    assert_eq!(deal("freecell", "32000"), deal("freecell", "ms32000"));
}

#[test]
fn every_builtin_game_keeps_its_layout() {
    let layout = |game: Game| {
        let position = game.deal("100001".parse().unwrap());
        let filled = position.piles().iter().filter(|(_, pile)| !pile.is_empty());
        let piles: Vec<String> = filled.map(|(place, pile)| format!("{place} {}", text(pile))).collect();
        format!("{}: {}", game.name(), piles.join(", "))
    };
    let files = [
        include_str!("../../../tests/fixtures/layouts-of-deal-100001.txt"),
        include_str!("../../../tests/fixtures/layouts-of-other-families.txt"),
        include_str!("../../../tests/fixtures/layouts-of-later-building-games.txt"),
    ];
    let pinned: BTreeSet<String> = files.into_iter().flat_map(str::lines).map(String::from).collect();
    let dealt: BTreeSet<String> = Game::builtins().map(layout).collect();
    assert_eq!(pinned.symmetric_difference(&dealt).collect::<Vec<_>>(), [""; 0]);
}
