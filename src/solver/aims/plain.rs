//! The best line of any game, on the plain engine. It is slow, and serves where no kernel does.

use crate::rules::building::{Model, Scoring};
use crate::rules::pairing::Win;
use crate::rules::{Family, Move, Position};
use crate::solver::kernels::quest::{Attempt, Quest};
use crate::solver::search::{self, Appraisal, Budget, Costed, Trawled, hash_bytes};

pub(super) fn trawl(position: &Position, attempt: Attempt, budget: &mut Budget) -> Trawled<Vec<Move>> {
    let rules = position.game().rules();
    let heap_bytes = 8 * rules.pack.size() + 64 * position.piles().iter().count();
    let mut game = Plain { quest: attempt.quest, key: Vec::new(), heap_bytes };
    search::trawl(
        &mut game,
        State { position: position.clone(), moves: 0 },
        attempt.bound,
        attempt.width,
        budget,
    )
}

/// The score, signed so that lower is better.
pub(super) fn cost_of(position: &Position) -> i32 {
    position.score() as i32 * if position.game().lower_is_better() { 1 } else { -1 }
}

/// No win from here has fewer moves.
pub(super) fn fewest_moves(position: &Position) -> usize {
    let (rules, piles) = (position.game().rules(), position.piles());
    let (in_tableau, in_stock) = (piles.in_tableau(), piles.stock.len());
    let needed = match &rules.family {
        _ if position.is_won() => return 0,
        Family::Folding(folding) => in_stock + (piles.tableau.len() + in_stock).saturating_sub(folding.goal),
        Family::Chaining(_) => in_tableau,
        Family::Pairing(pairing) if pairing.win == Win::Pyramid => in_tableau.div_ceil(2),
        Family::Pairing(pairing) => pairing.cards_to_go(&rules.pack, piles).div_ceil(2),
        Family::Storing(_) | Family::Grid(_) => rules.pack.size() - piles.founded(),
        Family::Discarding(discarding) => {
            (in_tableau + in_stock).saturating_sub(rules.pack.sequences())
                + in_stock.div_ceil(discarding.piles)
        }
        Family::Building(_) | Family::Clock(_) | Family::Gaps(_) => 0,
    };
    needed.max(1)
}

#[derive(Clone)]
struct State {
    position: Position,
    moves: i32,
}

struct Plain {
    quest: Quest,
    key: Vec<u8>,
    heap_bytes: usize,
}

impl Costed for Plain {
    type State = State;
    type Move = Move;
    const RECURS: bool = true;
    const NODES: u64 = 16;

    fn branch(&self, State { position, moves }: &State, branches: &mut Vec<(Move, State)>) {
        let branch =
            |played| Some((played, State { position: position.after(played).ok()?, moves: moves + 1 }));
        branches.extend(position.legal_moves().into_iter().filter_map(branch));
    }

    fn result(&self, state: &State) -> Option<i32> {
        (self.quest == Quest::BestEnd || state.position.is_won()).then(|| self.spent(state))
    }

    fn appraise(&self, state: &State, bound: i32) -> Option<Appraisal> {
        let position = &state.position;
        if self.quest == Quest::FewestMoves && state.moves + fewest_moves(position) as i32 >= bound {
            return None;
        }
        let down = position.piles().tableau.iter().flatten().filter(|laid| !laid.up).count() as i32;
        Some(Appraisal {
            guess: 2 * cost_of(position) + down,
            identity: hash_bytes(&position.fingerprint()),
            kind: 0,
        })
    }

    fn spent(&self, state: &State) -> i32 {
        if self.quest == Quest::FewestMoves { state.moves } else { cost_of(&state.position) }
    }

    /// The fingerprint, and what else decides the points to come.
    fn key(&mut self, State { position, .. }: &State) -> &[u8] {
        self.key = position.fingerprint();
        if position.game().rules().model().is_some_and(|model| model.scoring == Scoring::Standard) {
            self.key.push(position.redeals().min(Model::FREE_REDEALS) as u8);
        }
        self.key.push(position.streak() as u8);
        &self.key
    }

    fn patience(&self) -> usize {
        if self.quest == Quest::FewestMoves { usize::MAX } else { 40 }
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes
    }
}
