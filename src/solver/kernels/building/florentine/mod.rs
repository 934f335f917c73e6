//! Florentine and Four Seasons: five piles built down in any suit and round the corner, and a stock drawn singly.
//!
//! A beam looks for a win, while a complete search looks for a loss.

mod board;
mod guide;
#[cfg(test)]
mod tests;

use self::board::{Board, Cross, PILES, Pile, Ranked, Step};
use self::guide::Guide;
use crate::cards::Pack;
use crate::rules::building::{Build, Centre, Deals, Foundations, Plain, Runs, Spaces, Stock, Tableau, Take};
use crate::rules::{Laid, Move, Passes, Position};
use crate::solver::search::{
    Answer, Beam, Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle, Race,
};

pub(super) fn solve(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (cross, read) = read(position)?;
    let start = cross.settled(read);
    let mut beam = Beam::new(Guide(&cross), start, 1);
    let mut complete = Complete::search(&cross, start, budget);
    let race = Race::new()
        .with_a_seed(8000, move |budget| beam.run(budget))
        .with_a_first_look(1000, move |budget| complete.run(budget));
    Some(race.run(budget).map(|finding| finding.map(|steps| cross.spell(read, &steps))))
}

/// Packs a position, if these are its rules and its piles are face up and built.
fn read(position: &Position) -> Option<(Cross, Board)> {
    let (rules, pack) = (position.game().rules().plain()?, &position.game().rules().pack);
    let Pack { decks: 1, suits: 4, ranks, cards: None } = *pack else { return None };
    let Plain {
        deal: _,
        tableau:
            Tableau {
                piles: PILES,
                build: Build::Any,
                wrap: true,
                runs: Runs::Single,
                spaces: Spaces::Any,
                shape: _,
                centre,
            },
        foundations:
            foundations @ Foundations { piles: _, bases: _, take: Take::Cards, discard: _, worry_back: false },
        cells: 0,
        reserve: _,
        stock: Stock { deals: Deals::Waste, draw: 1, passes: Passes::Limited(_), deal_on_empty: _ },
        scoring: _,
        timed: _,
    } = *rules
    else {
        return None;
    };
    let piles = position.piles();
    let is_built = |pair: &[Laid]| pair[0].up && rules.tableau.builds_on(pack, pair[1].card, pair[0].card);
    let is_packable =
        |pile: &Vec<Laid>| pile.len() < Pile::MOST_CARDS.into() && pile.windows(2).all(is_built);
    if rules.has_reserve() || ranks < 2 || !piles.tableau.iter().all(is_packable) {
        return None;
    }
    let base = foundations.base(piles);
    let ranked = |laid: &Laid| Ranked((laid.card.rank() + ranks - base) % ranks * 4 + laid.card.suit() as u8);
    let row: Vec<_> = piles.waste.iter().chain(piles.stock.iter().rev()).map(ranked).collect();
    let board = Board {
        piles: std::array::from_fn(|pile| {
            piles.tableau[pile].iter().map(ranked).fold(Pile::EMPTY, Pile::with)
        }),
        heights: std::array::from_fn(|suit| piles.foundations[suit].len() as u8),
        left: (1 << row.len()) - 1,
        cursor: piles.waste.len() as u8,
        redeals: position.redeals_left()? as u8,
    };
    Some((Cross { row, ranks, base, centre_is_reserve: centre == Centre::Reserve }, board))
}

/// Every line of play, pruned only by safe moves.
struct Complete<'a> {
    cross: &'a Cross,
}

impl<'a> Complete<'a> {
    fn search(cross: &'a Cross, board: Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { cross }, board, KeyTable::new(budget), budget)
    }
}

impl Puzzle for Complete<'_> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        self.cross.is_won(board)
    }

    fn moves(&self, board: &Self::State, steps: &mut Moves<Step>) {
        self.cross.list_shifts(board, steps);
        steps.extend(self.cross.onward(board));
    }

    #[inline]
    fn play(&self, board: &mut Self::State, step: Step) {
        self.cross.play(board, step, |_| {});
    }
}

impl Keyed for Complete<'_> {
    type Visited = KeyTable<{ PILES + 1 }>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        board: &mut Self::State,
        visited: &mut Self::Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if board.has_full_pile() {
            return Err(Halt::Memory);
        }
        visited.insert(board.key(self.cross.centre_is_reserve), budget)
    }
}
