//! Chooses a route: the network names the likely ones, and short games over the unseen cards rank them.

use rand::Rng;
use rand::seq::SliceRandom;

use super::board::{Board, Setting, Step};
use super::network::Network;
use super::routes::{Reach, Routes};
use crate::cards::sets::members;
use crate::solver::{Meter, Stopped};

/// For the games played in the mind.
pub(super) const QUICK: Reach = Reach { usual: 40, widest: 150, deepest: 200 };
/// For the game on the table.
const THOROUGH: Reach = Reach { usual: 400, widest: 10_000, deepest: 4000 };
const CANDIDATES: usize = 8;
/// How many cards are turned in a game played in the mind, before the network's word is taken.
const TURNS_AHEAD: usize = 3;
/// In the solver's nodes.
pub(super) const WORK_OF_A_GLANCE: u64 = 100;

pub(super) struct Lookahead<'a> {
    network: &'a Network,
    setting: Setting,
    pub routes: Routes,
}

/// A route under consideration.
struct Candidate {
    end: usize,
    board: Board,
    total: f32,
}

impl<'a> Lookahead<'a> {
    pub fn new(network: &'a Network, setting: Setting) -> Self {
        Self { network, setting, routes: Routes::default() }
    }

    /// The chance of winning at first sight, and the end of the best route if a card is left to turn.
    pub fn glance(&mut self, board: Board) -> (f32, Option<Board>) {
        if board.unseen == 0 {
            return (self.routes.wins(&self.setting, board, QUICK).into(), None);
        }
        self.routes.search(&self.setting, board, QUICK);
        let rated = self.routes.ends().map(|&end| (self.network.chance(&self.setting, &end), Some(end)));
        rated.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((0.0, None))
    }

    /// The best route to another card, and the chance of winning after it for a player who only glances.
    pub fn choose(
        &mut self,
        board: Board,
        rng: &mut impl Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Vec<Step>, f32)>, Stopped> {
        let mut routes = Routes::default();
        routes.search(&self.setting, board, THOROUGH);
        let rate = |(end, &board): (usize, &Board)| Candidate {
            end,
            board,
            total: self.network.chance(&self.setting, &board),
        };
        let mut candidates: Vec<Candidate> = routes.ends().enumerate().map(rate).collect();
        let mut unseen: Vec<u8> = members(board.unseen).collect();
        let (mut kept, mut shuffles, mut trials) = (CANDIDATES, 1, 1);
        // Each round drops the worse half, and gives the rest twice the trials.
        loop {
            candidates.sort_by(|one, other| other.total.total_cmp(&one.total));
            candidates.truncate(kept);
            if candidates.len() <= 1 && trials > 1 || candidates.is_empty() {
                return Ok(candidates
                    .first()
                    .map(|best| (routes.steps_to(best.end), best.total / trials as f32)));
            }
            for _ in 0..shuffles {
                unseen.shuffle(rng);
                // Every card comes first once, and all candidates meet the same cards.
                for _ in 0..unseen.len() {
                    unseen.rotate_left(1);
                    meter.spend((candidates.len() * TURNS_AHEAD) as u64 * WORK_OF_A_GLANCE)?;
                    candidates
                        .iter_mut()
                        .for_each(|candidate| candidate.total += self.play_on(candidate.board, &unseen));
                }
            }
            (kept, shuffles, trials) =
                (candidates.len().div_ceil(2), 2 * shuffles, trials + shuffles * unseen.len());
        }
    }

    /// The chance after a few more turns, in which the cards come up in this order.
    fn play_on(&mut self, end: Board, cards: &[u8]) -> f32 {
        let (mut chance, mut end) = (0.0, Some(end));
        for &card in cards.iter().take(TURNS_AHEAD) {
            let Some((board, column)) = end.and_then(|board| Some((board, board.turning()?))) else { break };
            (chance, end) = self.glance(board.showing(column, card));
        }
        chance
    }
}
