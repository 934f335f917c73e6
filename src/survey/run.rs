//! Runs one survey, or what is left of it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use super::batch::{self, Sink};
use super::entry::{DealResult, Entry, Subject};
use super::{Contestant, DealRange, Ledger, Limits, Shard, Solved, Solvers, Totals, results};
use crate::cards::DealNumber;
use crate::rules::Game;

const CANNOT_SAVE: &str = "cannot save the results";

pub(crate) struct Survey {
    pub(crate) game: Game,
    pub(crate) whole: DealRange,
    pub(crate) shard: Option<Shard>,
    /// Who plays. Without one, the solver decides with every card known.
    pub(crate) player: Option<Contestant>,
    pub(crate) limits: Limits,
    pub(crate) threads: NonZeroUsize,
}

impl Survey {
    pub(crate) fn subject(&self) -> Subject {
        Subject::new(&self.game, self.player.as_ref().map(ToString::to_string))
    }

    /// The deals that this run covers.
    pub(crate) fn range(&self) -> DealRange {
        self.shard.map_or(self.whole, |shard| self.whole.shard(shard))
    }

    /// Does the deals that `out` lacks, adding a line for each. `show` gets the running totals.
    pub(crate) fn run(&self, out: Option<&Path>, show: impl FnMut(&Totals) + Send) -> Result<Ledger> {
        let subject = self.subject();
        let (file, earlier) =
            out.map(|path| results::resume(path, &subject, self.range())).transpose()?.unzip();
        let earlier = earlier.unwrap_or_default();
        let due = self.range().deals().filter(|&deal| earlier.is_due(deal, &self.limits));
        let mut recorder = Recorder {
            subject,
            whole: self.whole,
            file: file.map(BufWriter::new),
            ledger: earlier.clone(),
            show,
        };
        let solvers = Solvers::new(self.limits, self.threads);
        match &self.player {
            None => {
                let new_worker = || {
                    let seat = solvers.seat();
                    move |deal| (deal, Ok(self.solved(seat.solve(&self.game.deal(deal)))))
                };
                batch::run(due, solvers.threads(), new_worker, &mut recorder)?;
            }
            Some(contestant) => {
                let new_worker = || {
                    let mut play = contestant.sit(&self.game, solvers.seat());
                    move |deal| (deal, play(deal))
                };
                // Another program's memory is its own affair.
                let threads = if contestant.is_ours() { solvers.threads() } else { self.threads };
                batch::run(due, threads, new_worker, &mut recorder)?;
            }
        }
        Ok(recorder.ledger)
    }

    fn solved(&self, Solved { outcome, cpu_ms }: Solved) -> DealResult {
        let (best, best_proven) = outcome.best.map(|best| (best.piles, best.proven)).unzip();
        DealResult::Solved {
            verdict: outcome.verdict,
            best,
            best_proven,
            nodes: outcome.nodes,
            cpu_ms,
            limits: self.limits,
        }
    }
}

/// Counts each result and writes it down.
struct Recorder<Show> {
    subject: Subject,
    whole: DealRange,
    file: Option<BufWriter<File>>,
    ledger: Ledger,
    show: Show,
}

impl<Show: FnMut(&Totals) + Send> Sink<(DealNumber, Result<DealResult>)> for Recorder<Show> {
    fn accept(&mut self, (deal, result): (DealNumber, Result<DealResult>)) -> Result<()> {
        let result = result.with_context(|| format!("deal {deal}"))?;
        self.ledger.enter(deal, &result);
        let Some(file) = &mut self.file else { return Ok(()) };
        let program_version = env!("CARGO_PKG_VERSION").to_owned();
        let entry = Entry { subject: &self.subject, deal, result, survey: self.whole, program_version };
        file.write_all((serde_json::to_string(&entry)? + "\n").as_bytes()).context(CANNOT_SAVE)
    }

    fn tick(&mut self) -> Result<()> {
        (self.show)(&self.ledger.totals);
        self.file.as_mut().map_or(Ok(()), Write::flush).context(CANNOT_SAVE)
    }
}
