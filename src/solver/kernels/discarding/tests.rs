use super::{Cards, Columns, Ghosts, Table};
use crate::cards::DealNumber;
use crate::rules::{Family, Game};
use crate::solver::kernels::differential::{SOLVER, compare};
use crate::solver::search::{Budget, ByteTable, DepthFirst, Finding};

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

/// The deals that must keep a card are those in which eager discards are unsound, and where the ghosts matter.
#[test]
fn a_deal_that_is_won_only_by_keeping_a_card_is_not_lost_with_ghosts() {
    let (mut traps, mut refuted) = (0, 0);
    for spaces in ["any", "aces", "heap"] {
        let file = format!("title = 'Short'\nfamily = 'discarding'\npack.ranks = 6\nspaces = '{spaces}'");
        let game = Game::from_toml(&file).unwrap();
        let Family::Discarding(rules) = &game.rules().family else { panic!("{file}") };
        for number in 1..=300 {
            let position = game.deal(DealNumber::new(number).unwrap());
            let (cards, count) = (&Cards::<1>::new(&position, rules), rules.piles);
            let (table, budget) = (Table::new(cards, &position), &mut Budget::of_nodes(u64::MAX));
            let [eager, complete, looser] = [(); 3].map(|()| (ByteTable::new(budget), Vec::new()));
            let ghosts = Ghosts(Columns { cards, count });
            let haunted = ghosts.start(table);
            let looser = DepthFirst::new(ghosts, haunted, looser, budget).run(budget);
            let eager =
                DepthFirst::new(Columns::<1, true> { cards, count }, table, eager, budget).run(budget);
            let real =
                DepthFirst::new(Columns::<1, false> { cards, count }, table, complete, budget).run(budget);
            let (is_won, is_refuted) =
                (matches!(real, Ok(Finding::Win(_))), matches!(looser, Ok(Finding::Loss)));
            assert!(!(is_won && is_refuted), "deal {number} with spaces = {spaces}");
            traps += usize::from(is_won && matches!(eager, Ok(Finding::Nothing)));
            refuted += usize::from(is_refuted);
        }
    }
    assert!(traps > 0 && refuted > 100, "{traps} deals must keep a card, and {refuted} are refuted");
}
