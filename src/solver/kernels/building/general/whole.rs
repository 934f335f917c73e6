//! The features that no one pile shows.

use super::board::Board;
use super::card_sets::{face, has};
use super::features::{Feature, Tally};
use super::groups::GroupRules;
use super::piles::{Setting, Shape};
use crate::rules::Passes;
use crate::rules::building::{Deals, Spaces};

/// How many of the stock's cards count as next.
const NEXT_FEW: usize = 3;
const NEXT_DOZEN: usize = 12;

#[inline]
pub(super) fn tally_the_whole<const CARDS: usize, const PILES: usize>(
    &Setting { rules, waits, .. }: &Setting,
    board: &Board<CARDS, PILES>,
    shape: Shape,
    tally: &mut impl Tally,
) {
    let open_groups = rules.groups.iter().filter(|group| group.spaces != Spaces::None);
    let empty_in = |group: &GroupRules| group.piles.clone().filter(|&pile| board.height(pile) == 0).count();
    let spaces = open_groups.map(empty_in).sum::<usize>() as i32;
    // A space that has to be filled is no asset.
    if board.is_closing {
        tally.add(Feature::FilledPile, spaces);
        tally.add(Feature::Unbuilt, spaces);
    } else {
        tally.add_if(Feature::NoSpace, spaces == 0);
        tally.add_if(Feature::FewSpaces, spaces < 2);
        tally.add_if(Feature::UnderThreeSpaces, spaces < 3);
    }
    tally.add(Feature::Card, board.count(0..rules.talon + 1) as i32);
    tally.add(Feature::Movable, (shape.taken & shape.restless).count_ones() as i32);
    tally.add(Feature::Emptiable, (shape.taken & shape.alone).count_ones() as i32);
    tally.add(Feature::Welcome, shape.taken.count_ones() as i32);
    tally.add(Feature::Lead, waits.lead);
    let (waste, stock) = board.pile(rules.talon).split_at(board.waste.into());
    if rules.model.stock.deals == Deals::Columns {
        let group = &rules.groups[rules.model.stock.to];
        for (&card, pile) in stock.iter().zip(group.piles.clone()) {
            let Some(&top) = board.pile(pile).last() else { continue };
            tally.add_if(Feature::RoundFits, has(group.children[face(top)], card));
            tally.add_if(Feature::RoundCovers, waits.rungs_before(card) > waits.rungs_before(top));
        }
    } else if rules.model.stock.passes != Passes::Unlimited {
        let moves = |&&card: &&u8| has(shape.taken, card) || waits.rungs_before(card) == 0;
        tally.add_if(Feature::WasteMoves, waste.last().filter(moves).is_some());
        tally.add(Feature::NextMoves, stock.iter().take(NEXT_FEW).filter(moves).count() as i32);
        let (mut taken, mut misfits) = (shape.taken, 0);
        for &card in stock.iter().take(NEXT_DOZEN) {
            let fits = has(taken, card);
            taken |= if fits { rules.groups[0].children[face(card)] } else { 0 };
            misfits += i32::from(!fits && waits.rungs_before(card) > 0);
        }
        tally.add(Feature::Misfits, misfits);
    }
}
