//! A player's rules of thumb: how far from a win a position looks, by the cards known when planning began.

use crate::cards::{ACE, Card, Pack};
use crate::rules::clock::Clock;
use crate::rules::discarding::{Discarding, outranks};
use crate::rules::folding::Folding;
use crate::rules::grid::Grid;
use crate::rules::pairing::{Form, Neighbours, Pairing};
use crate::rules::{Family, Laid, Piles, Position, Rules, storing};

pub(super) struct Appraiser {
    /// By [`Laid::tag`].
    is_known: [bool; 256],
}

impl Appraiser {
    pub fn of(start: &Position) -> Option<Self> {
        let mut is_known = [false; 256];
        start.piles().cards().for_each(|laid| is_known[usize::from(laid.tag)] = laid.seen);
        (!matches!(start.game().rules().family, Family::Building(_) | Family::Gaps(_)))
            .then_some(Self { is_known })
    }

    fn card(&self, laid: &Laid) -> Option<Card> {
        self.is_known[usize::from(laid.tag)].then_some(laid.card)
    }

    pub fn has_turned_a_card(&self, position: &Position) -> bool {
        position.piles().cards().any(|laid| laid.seen && self.card(laid).is_none())
    }

    /// Lower is better. Each rule word is named, so that a new one is weighed before it compiles.
    pub fn cost(&self, position: &Position) -> i32 {
        let (Rules { family, pack, thoughtful: _ }, piles) = (position.game().rules(), position.piles());
        let (in_tableau, in_stock) = (piles.in_tableau() as i32, piles.stock.len() as i32);
        match family {
            Family::Building(_) | Family::Gaps(_) => unreachable!("their own families pack every one"),
            Family::Chaining(_) => 20 * (in_tableau - in_stock),
            Family::Pairing(rules) => self.pairing(rules, pack, piles),
            Family::Discarding(Discarding { piles: _, spaces: _ }) => self.discarding(piles),
            Family::Folding(Folding {
                deal: _,
                moves: _,
                ending: _,
                goal: _,
                result: _,
                jumps: _,
                direction: _,
            }) => 20 * (piles.tableau.len() as i32 + in_stock) - self.matches_in_reach(piles),
            Family::Storing(storing::Storing { piles: _, bases: _ }) => self.storing(pack, piles),
            Family::Grid(Grid { width: _, free: _, refill: _, grace: _ }) => 20 * in_tableau + 16 * in_stock,
            Family::Clock(Clock {}) => -20 * position.score() as i32,
        }
    }

    /// Tall columns are worth digging into first, and a grid is better for the known pairs that it leaves in reach.
    fn pairing(&self, rules: &Pairing, pack: &Pack, piles: &Piles) -> i32 {
        let (in_tableau, in_stock) = (piles.in_tableau() as i32, piles.stock.len() as i32);
        match rules.shape {
            Form::Pyramid | Form::Triangle => {
                let in_reserves = piles.reserve.len() + piles.reserves.iter().map(Vec::len).sum::<usize>();
                let covered = piles.tableau.iter().flatten().filter(|laid| !laid.seen).count() as i32;
                20 * (in_tableau + in_reserves as i32)
                    + 8 * covered
                    + 2 * in_stock
                    + 4 * piles.waste.len() as i32
            }
            Form::Columns => piles.iter().map(|(_, pile)| (pile.len() * (20 + pile.len())) as i32).sum(),
            Form::Grid if rules.neighbours == Neighbours::Any => 20 * (in_tableau + in_stock),
            Form::Grid => {
                let known = piles
                    .tableau
                    .iter()
                    .enumerate()
                    .filter_map(|(place, pile)| Some((place, self.card(pile.last()?)?)));
                let has_partner = |&(place, card): &(usize, Card)| {
                    known.clone().any(|(other, partner)| {
                        other != place
                            && rules.are_neighbours(place, other)
                            && rules.matching(pack).are_a_pair(card, partner)
                    })
                };
                20 * (in_tableau + in_stock) - 3 * known.clone().filter(has_partner).count() as i32
            }
        }
    }

    /// A card is hard to be rid of under a higher one of its suit, and worst of all under an Ace.
    fn discarding(&self, piles: &Piles) -> i32 {
        let mut cost = 20 * (piles.in_tableau() + piles.stock.len()) as i32;
        for column in &piles.tableau {
            let cards: Vec<Card> = column.iter().filter_map(|laid| self.card(laid)).collect();
            for (depth, &card) in cards.iter().enumerate() {
                let weight = if card.rank() == ACE { 16 } else { i32::from(card.rank()) / 2 };
                cost += weight * depth as i32
                    + 4 * cards[..depth].iter().filter(|&&under| outranks(card, under)).count() as i32;
            }
        }
        cost
    }

    /// A card should lie on one that the foundations want after it, best of all the very next.
    fn storing(&self, pack: &Pack, piles: &Piles) -> i32 {
        let wait = |card: Card, foundation: usize| {
            let next = storing::wanted(pack, foundation, piles.foundations[foundation].len())?;
            let (earlier, later) = if storing::builds_down(foundation) { (card, next) } else { (next, card) };
            later.rank().checked_sub(earlier.rank()).filter(|_| next.suit() == card.suit()).map(i32::from)
        };
        let foundations = || 0..piles.foundations.len();
        let soonest =
            |card: Card| foundations().filter_map(|foundation| wait(card, foundation)).min().unwrap_or(0);
        let lead = |card: Card, under: Card| {
            let leads = foundations()
                .filter_map(|foundation| Some(wait(under, foundation)? - wait(card, foundation)?));
            leads.filter(|&lead| lead > 0).min()
        };
        let mut cost = 30 * (piles.in_tableau() + piles.stock.len() + piles.waste.len()) as i32
            + 6 * piles.waste.len() as i32;
        for pile in piles.tableau.iter().filter(|pile| pile.len() > 1) {
            let cards: Vec<Card> = pile.iter().filter_map(|laid| self.card(laid)).collect();
            for (depth, &card) in cards.iter().enumerate().skip(1) {
                let delay = |under: Card| (soonest(card) - soonest(under) + 3).max(0);
                cost += lead(card, cards[depth - 1])
                    .map_or(10 + 2 * delay(cards[depth - 1]), |lead| 2 * lead.min(5) - 2);
                cost += cards[..depth - 1].iter().map(|&under| delay(under)).max().unwrap_or(0);
            }
        }
        cost
    }

    /// Piles a little apart that match may come within reach as the row closes up.
    fn matches_in_reach(&self, piles: &Piles) -> i32 {
        let tops: Vec<Card> = piles.tableau.iter().filter_map(|pile| self.card(pile.last()?)).collect();
        let near = [2, 4].into_iter().flat_map(|gap| tops.iter().zip(tops.iter().skip(gap)));
        2 * near.filter(|(left, right)| left.suit() == right.suit() || left.rank() == right.rank()).count()
            as i32
    }
}
