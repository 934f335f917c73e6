//! Pairing in a grid, as in Monte Carlo. A position is the kind of card in each place and the size of the stock.

use crate::rules::pairing::matching::Fate;
use crate::rules::pairing::{CloseUp, MOST_IN_A_GRID, Neighbours, Pairing, Refill, Win};
use crate::rules::{Move, Place, Position};
use crate::solver::search::{
    Answer, Bits, Budget, ByteTable, DepthFirst, Fidelity, Halt, Keyed, Moves, Puzzle,
};

const GAP: u8 = 0;
type Places = Bits<1>;

pub(super) fn solve(position: &Position, rules: &Pairing, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (grid, start) = Grid::new(position, rules);
    let finding = DepthFirst::new(grid, start, ByteTable::new(budget), budget).run(budget)?;
    let mut reached = position.clone();
    let mut plain = |step| {
        let top =
            |place: u8| reached.piles().top(Place::Tableau(place)).map(|card| (card, Place::Tableau(place)));
        let played = match step {
            Step::Discard(one, other) if one == other => {
                top(one).map(|(card, from)| Move::Discard { card, from })?
            }
            Step::Discard(one, other) => Move::pair(top(one)?, top(other)?),
            Step::Deal => Move::Draw,
        };
        reached.play(played).ok().map(|()| played)
    };
    Ok(finding.map(|line| line.into_iter().map_while(&mut plain).collect()))
}

#[derive(Clone, Copy)]
enum Step {
    /// The cards in two places, or twice the same for one that goes alone.
    Discard(u8, u8),
    Deal,
}

#[derive(Clone, Copy)]
struct State {
    kinds: [u8; MOST_IN_A_GRID],
    in_grid: u8,
    in_stock: u8,
}

struct Grid<'a> {
    rules: &'a Pairing,
    /// For each place, the earlier ones near enough to pair with it.
    near: Vec<Places>,
    fates: [Fate; 16],
    stock: Vec<u8>,
    spare: usize,
}

impl<'a> Grid<'a> {
    fn new(position: &Position, rules: &'a Pairing) -> (Self, State) {
        let (piles, matching) = (position.piles(), rules.matching(&position.game().rules().pack));
        let mut kinds = [GAP; MOST_IN_A_GRID];
        for (kind, place) in kinds.iter_mut().zip(&piles.tableau) {
            *kind = place.last().map_or(GAP, |laid| matching.kind(laid.card));
        }
        let near = |place| (0..place).filter(|&other| rules.are_neighbours(place, other)).collect();
        let grid = Self {
            rules,
            near: (0..piles.tableau.len()).map(near).collect(),
            fates: std::array::from_fn(|kind| {
                if kind == usize::from(GAP) { Fate::Stays } else { matching.fate(kind as u8) }
            }),
            stock: piles.stock.iter().map(|laid| matching.kind(laid.card)).collect(),
            spare: matching.spare(),
        };
        (grid, State { kinds, in_grid: piles.in_tableau() as u8, in_stock: piles.stock.len() as u8 })
    }

    fn close_up(&self, state: &mut State) {
        let mut filled = 0;
        for place in 0..self.near.len() {
            let kind = std::mem::replace(&mut state.kinds[place], GAP);
            state.kinds[filled] = kind;
            filled += usize::from(kind != GAP);
        }
    }

    fn refill(&self, state: &mut State) {
        if self.rules.close_up == CloseUp::Always {
            self.close_up(state);
        }
        let State { kinds, in_grid, in_stock } = state;
        for gap in kinds[..self.near.len()].iter_mut().filter(|kind| **kind == GAP).take((*in_stock).into()) {
            (*in_grid, *in_stock) = (*in_grid + 1, *in_stock - 1);
            *gap = self.stock[usize::from(*in_stock)];
        }
        if self.rules.close_up == CloseUp::AtEnd {
            self.close_up(state);
        }
    }

    /// A deal that would change nothing meets the table, so it need not be told apart here.
    fn may_deal(&self, state: &State) -> bool {
        self.rules.refill == Refill::Manual && usize::from(state.in_grid) < self.near.len()
    }

    /// When any two cards may pair and gaps fill by themselves, places mean nothing. A discard then spoils no other
    /// but those of its own kinds, which come to the same, so every order ends alike.
    fn one_discard_will_do(&self) -> bool {
        (self.rules.neighbours, self.rules.refill) == (Neighbours::Any, Refill::Auto)
    }
}

impl Puzzle for Grid<'_> {
    type State = State;
    type Move = Step;

    fn is_won(&self, state: &Self::State) -> bool {
        match self.rules.win {
            Win::Pyramid => state.in_grid == 0,
            Win::All => usize::from(state.in_grid + state.in_stock) == self.spare,
        }
    }

    fn moves(&self, state: &Self::State, moves: &mut Moves<Step>) {
        let mut of_kind = [Places::EMPTY; 16];
        for (place, &kind) in state.kinds[..self.near.len()].iter().enumerate() {
            let partners = match self.fates[usize::from(kind)] {
                Fate::Pairs(partner) => of_kind[usize::from(partner)] & self.near[place],
                Fate::Alone => Places::single(place),
                Fate::Stays => Places::EMPTY,
            };
            for other in partners.iter() {
                moves.push(Step::Discard(other as u8, place as u8));
                if self.one_discard_will_do() {
                    return;
                }
            }
            of_kind[usize::from(kind)] |= Places::single(place);
        }
        moves.extend(self.may_deal(state).then_some(Step::Deal));
    }

    #[inline]
    fn play(&self, state: &mut Self::State, step: Step) {
        if let Step::Discard(one, other) = step {
            (state.kinds[usize::from(one)], state.kinds[usize::from(other)]) = (GAP, GAP);
            state.in_grid -= 1 + u8::from(one != other);
        }
        if matches!(step, Step::Deal) || self.rules.refill == Refill::Auto {
            self.refill(state);
        }
    }
}

impl Keyed for Grid<'_> {
    type Visited = ByteTable;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        state: &mut Self::State,
        visited: &mut ByteTable,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let mut key = [state.in_stock; 1 + MOST_IN_A_GRID / 2];
        for (byte, two) in key[1..].iter_mut().zip(state.kinds.chunks_exact(2)) {
            *byte = two[0] << 4 | two[1];
        }
        visited.insert(&key[..=self.near.len().div_ceil(2)], budget)
    }
}
