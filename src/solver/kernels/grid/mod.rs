//! The kernel of the grid family: Labyrinth.
//!
//! The only real choices are when to deal, which cards to take from the first row while it is being refilled,
//! and where to spend a grace. Everything else goes up as soon as it can.

#[cfg(test)]
mod tests;

use crate::cards::{ACE, Card, Pack};
use crate::rules::grid::{Free, Grid, Refill};
use crate::rules::{MOST_PILES, Move, Place, Position};
use crate::solver::search::{
    Answer, Bits, Budget, ByteTable, DepthFirst, Fidelity, Halt, Keyed, Moves, Puzzle,
};

const GAP: u8 = u8::MAX;
/// Four suits in each of four packs.
const MOST_FOUNDATIONS: usize = 16;

pub(super) fn solve(position: &Position, rules: &Grid, budget: &mut Budget) -> Answer<Vec<Move>> {
    match position.piles().tableau.len() + position.piles().stock.len() {
        ..=64 => search::<1>(position, rules, budget),
        _ => search::<4>(position, rules, budget),
    }
}

fn search<const N: usize>(position: &Position, rules: &Grid, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (maze, start) = Maze::<N>::new(position, rules);
    let mut search = DepthFirst::new(maze, start, ByteTable::new(budget), budget);
    Ok(search.run(budget)?.map(|line| search.puzzle().expand(start, &line)))
}

#[derive(Clone, Copy)]
enum Step {
    Found { place: u8, foundation: u8 },
    DealRow,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    /// The index of the card at each place, of which so many have been dealt to.
    cards: [[u8; 64]; N],
    places: usize,
    filled: Bits<N>,
    /// Where each card was dealt, by its number in [`Maze::copies`]. It may have left since.
    dealt_to: [[u8; 64]; N],
    stock_left: usize,
    heights: [u8; MOST_FOUNDATIONS],
    graces_left: u32,
}

impl<const N: usize> State<N> {
    fn cards(&self) -> &[u8] {
        &self.cards.as_flattened()[..self.places]
    }

    fn put(&mut self, place: usize, card: u8, number: usize) {
        self.cards.as_flattened_mut()[place] = card;
        self.dealt_to.as_flattened_mut()[number] = place as u8;
        self.filled |= Bits::single(place);
    }

    fn empty(&mut self, place: usize) {
        self.cards.as_flattened_mut()[place] = GAP;
        self.filled = self.filled ^ Bits::single(place);
    }
}

struct Maze<const N: usize> {
    pack: Pack,
    width: usize,
    refill: Refill,
    foundations: usize,
    /// For each place, those that can shut it in from above and from below.
    walls: Vec<[Bits<N>; 2]>,
    /// The whole stock at the start, of which the lowest `stock_left` remain.
    stock: Vec<u8>,
    /// The numbers of each card's copies: the stock's come first, and then the grid's.
    copies: [Bits<N>; 52],
}

impl<const N: usize> Maze<N> {
    fn new(position: &Position, &Grid { width, free, refill, grace }: &Grid) -> (Self, State<N>) {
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
            foundations: piles.foundations.len(),
            walls: walls.collect(),
            stock: piles.stock.iter().map(|laid| laid.card.index() as u8).collect(),
            copies: [Bits::EMPTY; 52],
        };
        let mut start = State {
            cards: [[GAP; 64]; N],
            places: piles.tableau.len(),
            filled: Bits::EMPTY,
            dealt_to: [[0; 64]; N],
            stock_left: piles.stock.len(),
            heights: std::array::from_fn(|index| piles.foundations.get(index).map_or(0, Vec::len) as u8),
            graces_left: grace.saturating_sub(position.graces()),
        };
        for (number, laid) in piles.stock.iter().enumerate() {
            maze.copies[laid.card.index()] |= Bits::single(number);
        }
        for (place, pile) in piles.tableau.iter().enumerate() {
            let (Some(laid), number) = (pile.first(), piles.stock.len() + place) else { continue };
            maze.copies[laid.card.index()] |= Bits::single(number);
            start.put(place, laid.card.index() as u8, number);
        }
        (maze, start)
    }

    fn deal_to(&self, state: &mut State<N>, place: usize) {
        state.stock_left -= 1;
        state.put(place, self.stock[state.stock_left], state.stock_left);
    }

    #[inline]
    fn places_of(&self, state: &State<N>, card: Card) -> Bits<N> {
        let place = |number: usize| usize::from(state.dealt_to.as_flattened()[number]);
        let is_there = |&place: &usize| usize::from(state.cards.as_flattened()[place]) == card.index();
        self.copies[card.index()].iter().map(place).filter(is_there).collect()
    }

    fn wanted(&self, state: &State<N>, foundation: usize) -> Option<Card> {
        let height = state.heights[foundation];
        (height < self.pack.ranks).then(|| Card::new(ACE + height, self.pack.suit_of(foundation)))
    }

    fn is_free(&self, state: &State<N>, place: usize) -> bool {
        self.walls[place].iter().any(|wall| !wall.meets(state.filled))
    }

    fn is_refilled(&self, state: &State<N>, place: usize) -> bool {
        let refilling = match self.refill {
            Refill::Always => true,
            Refill::Opening => state.places == self.width,
        };
        place < self.width && state.stock_left > 0 && refilling
    }

    /// Sound if the gap stays open and every copy of the card has a foundation ready for it. The move then
    /// only frees cards: it changes no later deal, and takes no place that a twin could want first.
    fn is_safe(&self, state: &State<N>, place: usize, foundation: usize) -> bool {
        let (suit, height) = (self.pack.suit_of(foundation), state.heights[foundation]);
        let lags = |other: usize| state.heights[other] < height && self.pack.suit_of(other) == suit;
        self.is_free(state, place) && !self.is_refilled(state, place) && !(0..self.foundations).any(lags)
    }

    fn expand(&self, mut state: State<N>, line: &[Step]) -> Vec<Move> {
        let plain = |step: &Step| {
            let plain = match *step {
                Step::DealRow => Move::Draw,
                Step::Found { place, foundation } => {
                    let place = usize::from(place);
                    let lower = state.cards()[place..].iter().step_by(self.width).skip(1);
                    Move::Shift {
                        card: Card::from_index(state.cards()[place].into()),
                        from: Place::Tableau((place % self.width) as u8),
                        to: Place::Foundation(foundation),
                        twin: lower.filter(|&&card| card == state.cards()[place]).count() as u8,
                    }
                }
            };
            self.play(&mut state, *step);
            plain
        };
        line.iter().map(plain).collect()
    }
}

impl<const N: usize> Puzzle for Maze<N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &State<N>) -> bool {
        state.filled.is_empty() && state.stock_left == 0
    }

    fn moves(&self, state: &State<N>, moves: &mut Moves<Step>) {
        let has_grace = state.stock_left == 0 && state.graces_left > 0;
        for foundation in 0..self.foundations {
            let Some(card) = self.wanted(state, foundation) else { continue };
            for place in self.places_of(state, card).iter() {
                let step = Step::Found { place: place as u8, foundation: foundation as u8 };
                if self.is_safe(state, place, foundation) {
                    moves.clear();
                    return moves.push(step);
                }
                moves.extend((has_grace || self.is_free(state, place)).then_some(step));
            }
        }
        moves.extend((state.stock_left > 0).then_some(Step::DealRow));
    }

    fn play(&self, state: &mut State<N>, step: Step) {
        match step {
            Step::Found { place, foundation } => {
                let place = usize::from(place);
                state.graces_left -= u32::from(!self.is_free(state, place));
                state.heights[usize::from(foundation)] += 1;
                if self.is_refilled(state, place) { self.deal_to(state, place) } else { state.empty(place) }
            }
            Step::DealRow => {
                let row = state.places..state.places + self.width.min(state.stock_left);
                state.places = row.end;
                row.for_each(|place| self.deal_to(state, place));
            }
        }
    }
}

impl<const N: usize> Keyed for Maze<N> {
    type Visited = ByteTable;
    const FIDELITY: Fidelity = Fidelity::Exact;

    /// The foundations hold whatever the grid and the stock do not, so the key can leave them out.
    fn first_visit(
        &self,
        state: &mut State<N>,
        visited: &mut ByteTable,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let mut key = [0; 2 + MOST_PILES];
        key[..2].copy_from_slice(&[state.stock_left as u8, state.graces_left as u8]);
        key[2..][..state.places].copy_from_slice(state.cards());
        visited.insert(&key[..2 + state.places], budget)
    }
}
