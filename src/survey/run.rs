//! Runs a survey or a sweep, or what is left of it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use super::batch::{self, Sink};
use super::entry::{DealResult, Entry, Subject};
use super::ledger::Ledger;
use super::report::{Report, Row};
use super::sweep::{self, Sweep};
use super::{Contestant, DealRange, Limits, Shard, Solved, Solvers, Totals, results};
use crate::cards::DealNumber;
use crate::rules::{Game, Settings};

const CANNOT_SAVE: &str = "cannot save the results";

pub(crate) struct Survey {
    pub(crate) game: Game,
    /// There is one survey for each combination of their values.
    pub(crate) sweeps: Vec<Sweep>,
    pub(crate) whole: DealRange,
    pub(crate) shard: Option<Shard>,
    /// Who plays. Without one, the solver decides with every card known.
    pub(crate) player: Option<Contestant>,
    pub(crate) limits: Limits,
    pub(crate) threads: NonZeroUsize,
}

impl Survey {
    /// The deals that this run covers.
    fn range(&self) -> DealRange {
        self.shard.map_or(self.whole, |shard| self.whole.shard(shard))
    }

    /// How many deals there are to do, counted once for each value of the sweeps.
    pub(crate) fn size(&self) -> u128 {
        self.sweeps
            .iter()
            .fold(self.range().count(), |size, sweep| size.saturating_mul(sweep.values.len() as u128))
    }

    /// Does the deals that `out` lacks, adding a line for each. On this thread, `watch` is told many times a second
    /// how many are done in all, and the totals of the value in hand. Its error ends the survey at once.
    pub(crate) fn run(
        &self,
        out: Option<&Path>,
        mut watch: impl FnMut(u64, &Totals) -> Result<()> + Send,
    ) -> Result<Report> {
        let (mut rows, mut done) = (Vec::new(), 0);
        for (game, settings) in sweep::variants(&self.game, &self.sweeps)? {
            let row = self.run_one(&game, settings, out, |totals| watch(done + totals.deals(), totals))?;
            done += row.ledger.totals.deals();
            rows.push(row);
        }
        Ok(Report::of(rows))
    }

    fn run_one(
        &self,
        game: &Game,
        settings: Settings,
        out: Option<&Path>,
        watch: impl FnMut(&Totals) -> Result<()> + Send,
    ) -> Result<Row> {
        let move_limit = self.player.as_ref().and_then(|player| player.move_limit);
        let subject = Subject::new(game, self.player.as_ref().map(ToString::to_string), move_limit);
        let mut earlier = Ledger::new(!settings.is_empty());
        let file = out
            .map(|path| results::resume(path, &subject, &settings, self.range(), &mut earlier))
            .transpose()?;
        let due = self.range().deals().filter(|&deal| earlier.is_due(deal, &self.limits));
        let solvers = Solvers::new(self.limits, self.threads);
        let mut recorder = Recorder {
            row: Row::new(subject, settings, earlier.clone()),
            whole: self.whole,
            file: file.map(BufWriter::new),
            solvers: &solvers,
            watch,
        };
        match &self.player {
            None => {
                let new_worker = || {
                    let seat = solvers.seat();
                    move |deal| (deal, Ok(self.solved(seat.solve(&game.deal(deal)))))
                };
                batch::run(due, solvers.threads(), new_worker, &mut recorder)?;
            }
            Some(contestant) => {
                let new_worker = || {
                    let mut play = contestant.sit(game, solvers.seat());
                    move |deal| (deal, play(deal))
                };
                // Another program's memory is its own affair.
                let threads = if contestant.is_ours() { solvers.threads() } else { self.threads };
                batch::run(due, threads, new_worker, &mut recorder)?;
            }
        }
        Ok(recorder.row)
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
struct Recorder<'a, Watch> {
    row: Row,
    whole: DealRange,
    file: Option<BufWriter<File>>,
    solvers: &'a Solvers,
    watch: Watch,
}

impl<Watch: FnMut(&Totals) -> Result<()> + Send> Sink<(DealNumber, Result<DealResult>)>
    for Recorder<'_, Watch>
{
    fn accept(&mut self, (deal, result): (DealNumber, Result<DealResult>)) -> Result<()> {
        let Row { subject, settings, ledger, .. } = &mut self.row;
        let place =
            || if settings.is_empty() { format!("deal {deal}") } else { format!("{settings}, deal {deal}") };
        let result = result.with_context(place).inspect_err(|_| self.solvers.cancel())?;
        ledger.enter(deal, &result);
        let Some(file) = &mut self.file else { return Ok(()) };
        let (sweep, program_version) = (settings.clone(), env!("CARGO_PKG_VERSION").to_owned());
        let entry = Entry { subject: &*subject, sweep, deal, result, survey: self.whole, program_version };
        file.write_all((serde_json::to_string(&entry)? + "\n").as_bytes()).context(CANNOT_SAVE)
    }

    fn tick(&mut self) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), Write::flush).context(CANNOT_SAVE)?;
        // A batch takes no result after an error, so a deal that is cut short is never counted.
        (self.watch)(&self.row.ledger.totals).inspect_err(|_| self.solvers.cancel())
    }
}
