use serde_json::json;

use super::{Cards, Columns, Ghosts, Table};
use crate::cards::DealNumber;
use crate::rules::{Family, Game, Position};
use crate::solver::Verdict;
use crate::solver::kernels::differential::{SOLVER, assert_verdict, compare, written};
use crate::solver::search::{Answer, Budget, ByteTable, DepthFirst, Finding, Keyed};

const GAMES: &[&str] = &["aces-up", "fortunes"];

#[test]
fn agrees_with_unpruned_search() {
    compare(GAMES, 300, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_positions() {
    compare(GAMES, 60, |position, budget| match &position.game().rules().family {
        Family::Discarding(rules) => Some(super::search::<4>(position, rules, budget)),
        _ => None,
    });
}

/// What the eager game, the real one and the one with ghosts each come to alone.
fn findings(position: &Position) -> [Answer<()>; 3] {
    fn alone<P: Keyed<Visited = (ByteTable, Vec<u8>)>>(game: P, start: P::State) -> Answer<()> {
        let budget = &mut Budget::of_nodes(20_000);
        let visited = (ByteTable::new(budget), Vec::new());
        DepthFirst::new(game, start, visited, budget).run(budget).map(|finding| finding.map(drop))
    }
    let Family::Discarding(rules) = &position.game().rules().family else { panic!("another family") };
    let (cards, count) = (&Cards::<1>::new(position, rules), rules.piles);
    let (table, ghosts) = (Table::new(cards, position), Ghosts(Columns { cards, count }));
    let haunted = ghosts.start(table);
    [
        alone(Columns::<1, true> { cards, count }, table),
        alone(Columns::<1, false> { cards, count }, table),
        alone(ghosts, haunted),
    ]
}

fn short_game(ranks: u8, spaces: &str) -> String {
    format!("title = 'Short'\nfamily = 'discarding'\npack.ranks = {ranks}\nspaces = '{spaces}'")
}

/// A separate program's unpruned search found this deal.
#[test]
fn a_card_that_could_go_may_have_to_be_kept() {
    let stock = ["4s", "2d", "2h", "3s", "3h", "3c", "4c", "3d", "as", "4d", "ah", "4h"];
    let piles = json!({ "tableau": [["2S"], ["AD"], ["AC"], ["2C"]], "foundations": [[]], "stock": stock });
    let position = written(&short_game(4, "any"), &[], json!({ "piles": piles }));
    assert!(matches!(
        findings(&position),
        [Ok(Finding::Nothing), Ok(Finding::Win(())), Ok(Finding::Nothing)]
    ));
    assert_verdict(&position, Verdict::Winnable);
}

#[test]
fn ghosts_refute_no_deal_that_can_be_won() {
    for spaces in ["any", "aces", "heap"] {
        let (game, mut refuted) = (Game::from_toml(&short_game(5, spaces)).unwrap(), 0);
        for number in 1..=100 {
            if let [_, real, Ok(Finding::Loss)] = findings(&game.deal(DealNumber::new(number).unwrap())) {
                assert!(!matches!(real, Ok(Finding::Win(()))), "deal {number} with spaces = {spaces}");
                refuted += 1;
            }
        }
        assert!(refuted > 0, "{spaces}");
    }
}
