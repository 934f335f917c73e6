//! The kernel of the grid family: Labyrinth.
//!
//! The only real choices are when to deal, which cards to take from the first row while it is being refilled,
//! and where to spend a grace. Everything else goes up as soon as it can.

#[cfg(test)]
mod tests;

use crate::cards::{ACE, Card, Pack};
use crate::rules::grid::{Free, Grid, Refill};
use crate::rules::{Move, Place, Position};
use crate::solver::search::{Answer, Bits, Budget, ByteTable, DepthFirst, Fidelity, Halt, Kernel, Moves};

const GAP: u8 = u8::MAX;

pub(super) fn solve(position: &Position, rules: &Grid, budget: &mut Budget) -> Answer<Vec<Move>> {
    match position.piles().tableau.len() + position.piles().stock.len() {
        ..=64 => search::<1>(position, rules, budget),
        _ => search::<4>(position, rules, budget),
    }
}

fn search<const N: usize>(position: &Position, rules: &Grid, budget: &mut Budget) -> Answer<Vec<Move>> {
    let finding =
        DepthFirst::new(Maze::<N>::new(position, rules), ByteTable::new(budget), budget).run(budget)?;
    Ok(finding.map(|line| Maze::<N>::new(position, rules).expand(&line)))
}

#[derive(Clone, Copy)]
enum Step {
    Found { place: u8, foundation: u8 },
    DealRow,
}

#[derive(Clone, Copy)]
struct Counts {
    places: usize,
    stock: usize,
    graces_left: u32,
}

struct Maze<const N: usize> {
    pack: Pack,
    width: usize,
    refill: Refill,
    /// For each place, those that can shut it in from above and from below.
    walls: Vec<[Bits<N>; 2]>,
    /// The index of the card at each place dealt so far.
    cards: Vec<u8>,
    filled: Bits<N>,
    /// The places that hold each card.
    places_of: [Bits<N>; 52],
    /// The whole stock at the start, of which the lowest `stock_left` remain.
    stock: Vec<u8>,
    stock_left: usize,
    heights: Vec<u8>,
    graces_left: u32,
}

impl<const N: usize> Maze<N> {
    fn new(position: &Position, &Grid { width, free, refill, grace }: &Grid) -> Self {
        let piles = position.piles();
        let most_places = piles.tableau.len() + piles.stock.len();
        let reach = match free {
            Free::Ends => usize::MAX,
            Free::Edges => 1,
        };
        let walls = (0..most_places).map(|place| {
            let above = (0..=place).rev().step_by(width).skip(1).take(reach);
            let below = (place..most_places).step_by(width).skip(1).take(reach);
            [above.collect(), below.collect()]
        });
        let mut maze = Self {
            pack: position.game().rules().pack,
            width,
            refill,
            walls: walls.collect(),
            cards: Vec::with_capacity(most_places + 2),
            filled: Bits::EMPTY,
            places_of: [Bits::EMPTY; 52],
            stock: piles.stock.iter().map(|laid| laid.card.index() as u8).collect(),
            stock_left: piles.stock.len(),
            heights: piles.foundations.iter().map(|foundation| foundation.len() as u8).collect(),
            graces_left: grace.saturating_sub(position.graces()),
        };
        maze.cards.resize(piles.tableau.len(), GAP);
        for (place, pile) in piles.tableau.iter().enumerate() {
            maze.set(place, pile.first().map_or(GAP, |laid| laid.card.index() as u8));
        }
        maze
    }

    /// Puts a card or a gap at a place.
    fn set(&mut self, place: usize, card: u8) {
        for changed in [std::mem::replace(&mut self.cards[place], card), card] {
            if let Some(places) = self.places_of.get_mut(usize::from(changed)) {
                *places = *places ^ Bits::single(place);
                self.filled = self.filled ^ Bits::single(place);
            }
        }
    }

    fn deal_to(&mut self, place: usize) {
        self.stock_left -= 1;
        self.set(place, self.stock[self.stock_left]);
    }

    fn wanted(&self, foundation: usize) -> Option<Card> {
        let height = self.heights[foundation];
        (height < self.pack.ranks).then(|| Card::new(ACE + height, self.pack.suit_of(foundation)))
    }

    fn is_free(&self, place: usize) -> bool {
        self.walls[place].iter().any(|wall| !wall.meets(self.filled))
    }

    fn is_refilled(&self, place: usize) -> bool {
        let refilling = match self.refill {
            Refill::Always => true,
            Refill::Opening => self.cards.len() == self.width,
        };
        place < self.width && self.stock_left > 0 && refilling
    }

    /// Sound if the gap stays open and every copy of the card has a foundation ready for it. The move then
    /// only frees cards: it changes no later deal, and takes no place that a twin could want first.
    fn is_safe(&self, place: usize, foundation: usize) -> bool {
        let (suit, height) = (self.pack.suit_of(foundation), self.heights[foundation]);
        let lags = |other: usize| self.heights[other] < height && self.pack.suit_of(other) == suit;
        self.is_free(place) && !self.is_refilled(place) && !(0..self.heights.len()).any(lags)
    }

    fn expand(mut self, line: &[Step]) -> Vec<Move> {
        let plain = |step: &Step| {
            let plain = match *step {
                Step::DealRow => Move::Draw,
                Step::Found { place, foundation } => {
                    let place = usize::from(place);
                    let lower = self.cards[place..].iter().step_by(self.width).skip(1);
                    Move::Shift {
                        card: Card::from_index(self.cards[place].into()),
                        from: Place::Tableau((place % self.width) as u8),
                        to: Place::Foundation(foundation),
                        twin: lower.filter(|&&card| card == self.cards[place]).count() as u8,
                    }
                }
            };
            self.play(*step);
            plain
        };
        line.iter().map(plain).collect()
    }
}

impl<const N: usize> Kernel for Maze<N> {
    type Move = Step;
    type Undo = Counts;
    type Visited = ByteTable;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.filled.is_empty() && self.stock_left == 0
    }

    /// The foundations hold whatever the grid and the stock do not, so the key can leave them out.
    fn first_visit(&mut self, visited: &mut ByteTable, budget: &mut Budget) -> Result<bool, Halt> {
        let places = self.cards.len();
        self.cards.extend([self.stock_left as u8, self.graces_left as u8]);
        let is_new = visited.insert(&self.cards, budget);
        self.cards.truncate(places);
        is_new
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let has_grace = self.stock_left == 0 && self.graces_left > 0;
        for foundation in 0..self.heights.len() {
            let Some(card) = self.wanted(foundation) else { continue };
            for place in self.places_of[card.index()].iter() {
                let step = Step::Found { place: place as u8, foundation: foundation as u8 };
                if self.is_safe(place, foundation) {
                    moves.clear();
                    return moves.push(step);
                }
                moves.extend((has_grace || self.is_free(place)).then_some(step));
            }
        }
        moves.extend((self.stock_left > 0).then_some(Step::DealRow));
    }

    fn play(&mut self, step: Step) -> Counts {
        let before =
            Counts { places: self.cards.len(), stock: self.stock_left, graces_left: self.graces_left };
        match step {
            Step::Found { place, foundation } => {
                let place = usize::from(place);
                self.graces_left -= u32::from(!self.is_free(place));
                self.heights[usize::from(foundation)] += 1;
                if self.is_refilled(place) { self.deal_to(place) } else { self.set(place, GAP) }
            }
            Step::DealRow => {
                self.cards.resize(before.places + self.width.min(self.stock_left), GAP);
                (before.places..self.cards.len()).for_each(|place| self.deal_to(place));
            }
        }
        before
    }

    fn unplay(&mut self, step: Step, before: Counts) {
        if let Step::Found { place, foundation } = step {
            self.heights[usize::from(foundation)] -= 1;
            self.set(place.into(), self.wanted(foundation.into()).map_or(GAP, |card| card.index() as u8));
        }
        (before.places..self.cards.len()).for_each(|place| self.set(place, GAP));
        self.cards.truncate(before.places);
        (self.stock_left, self.graces_left) = (before.stock, before.graces_left);
    }
}
