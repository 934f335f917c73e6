//! What the solver makes of a match's deals. A par is kept once it has been worked out.

use super::lifecycle::Match;
use crate::app::base::{Desk, Result};
use crate::app::jobs::{Par, Task};
use crate::formats::Record;
use crate::store::{MatchId, PlayerId};

/// The pars of a match that is over, by round.
pub(crate) struct Pars {
    id: MatchId,
    known: Vec<Option<Par>>,
}

impl Pars {
    /// Those that are stored, and the work that gives the rest.
    pub(crate) fn stored(desk: &Desk, finished: &Match, asker: PlayerId) -> Result<(Self, Task)> {
        finished.check_revealed(desk, asker)?;
        let (id, rounds) = (finished.row.id, 0..finished.row.dealt);
        let known = rounds.clone().map(|round| Ok(desk.store.par(id, round)?)).collect::<Result<Vec<_>>>()?;
        let missing = rounds.zip(&known).filter(|(_, par)| par.is_none());
        let deals = missing.map(|(round, _)| Ok(Record::at(&finished.opening(desk, round)?)));
        let task = Task::Par(deals.collect::<Result<_>>()?);
        Ok((Self { id, known }, task))
    }

    /// All of them, given the task's answer.
    pub(crate) fn complete(self, desk: &Desk, found: Vec<(Par, bool)>) -> Result<Vec<Par>> {
        // The host may have deleted the match meanwhile.
        Match::find(desk, self.id)?;
        let mut found = found.into_iter();
        let par = |(round, known): (u32, Option<Par>)| match known
            .map(|par| (par, false))
            .or_else(|| found.next())?
        {
            (par, true) => Some(desk.store.keep_par(self.id, round, &par).map_err(Into::into)),
            (par, false) => Some(Ok(par)),
        };
        (0..).zip(self.known).filter_map(par).collect()
    }
}
