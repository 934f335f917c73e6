//! A walk through a game's deals in order, from one winnable deal to the next.

use crate::cards::DealNumber;
use crate::rules::{Game, Position};
use crate::solver::{Limits, Meter, Solver, Stopped, Verdict};

/// A deal that is not won within these is passed over.
const LIMITS: Limits = Limits { nodes: Some(400_000), memory: 128 << 20 };
/// Counted for dealing and setting up a search, so that quick losses use up the work too.
const NODES_A_DEAL: u64 = 1000;
/// Rules that give no win for this many nodes' work almost never win.
const NODES_A_WIN: u64 = 20_000_000;

/// Why a hunt found no further win.
pub(super) enum Dry {
    /// So many deals were lost in a row.
    NoWins(u64),
    NoMoreNumbers,
}

/// It keeps its place when it is stopped.
pub(super) struct Hunt {
    game: Game,
    next: Option<DealNumber>,
    /// Whether `next` is known to be winnable.
    is_at_a_win: bool,
    nodes: u64,
    pub tried: u64,
    /// The nodes and the deals tried when the last win was passed.
    at_last_win: (u64, u64),
}

impl Hunt {
    pub const fn new(game: Game, first: DealNumber) -> Self {
        Self { game, next: Some(first), is_at_a_win: false, nodes: 0, tried: 0, at_last_win: (0, 0) }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn nodes_at_last_win(&self) -> u64 {
        self.at_last_win.0
    }

    /// The next winnable deal: the same one until it is passed.
    pub fn win(
        &mut self,
        solver: &mut Solver,
        meter: &mut Meter<'_>,
    ) -> Result<Result<(DealNumber, Position), Dry>, Stopped> {
        while let Some(deal) = self.next {
            let start = self.game.deal(deal);
            if self.is_at_a_win {
                return Ok(Ok((deal, start)));
            } else if self.nodes >= self.at_last_win.0 + NODES_A_WIN {
                return Ok(Err(Dry::NoWins(self.tried - self.at_last_win.1)));
            }
            meter.spend(NODES_A_DEAL)?;
            let outcome = meter.solve(solver, &start, LIMITS)?;
            (self.nodes, self.tried) = (self.nodes + outcome.nodes + NODES_A_DEAL, self.tried + 1);
            self.is_at_a_win = outcome.verdict == Verdict::Winnable;
            if !self.is_at_a_win {
                self.next = deal.checked_add(1);
            }
        }
        Ok(Err(Dry::NoMoreNumbers))
    }

    /// Moves on from the win.
    pub fn pass(&mut self) {
        self.next = self.next.and_then(|deal| deal.checked_add(1));
        (self.is_at_a_win, self.at_last_win) = (false, (self.nodes, self.tried));
    }
}
