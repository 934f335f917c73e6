//! The jobs that look for winnable deals.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::searches::Searches;
use super::slice::{Break, Effort, Slice, effort};
use super::workshop::{Grader, Workshop};
use crate::app::base::{Code, locked};
use crate::cards::DealNumber;
use crate::coach::{DealSearch, Grade, Grading, Picker, Scarcity};
use crate::formats::Record;
use crate::rules::Game;
use crate::solver::Verdict;

/// A match passes over a deal that takes more search than this.
const NODES_A_SECRET_DEAL: u64 = 300_000;

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct WinnableDeal {
    pub(crate) deal: String,
    /// Null if none was asked for, or the game has no grades.
    grade: Option<Grade>,
}

pub(super) fn winnable(first: Record, wanted: Option<Grade>, workshop: &Workshop) -> Effort {
    let (game, first) = (first.game, first.start.deal().unwrap_or(DealNumber::FIRST));
    let grader = wanted.map(|_| workshop.graders.get(game.clone()));
    let mut search = None;
    effort(move |slice| {
        if slice.is_last {
            let reason = "Winnable deals are still being looked for. Try again in a moment.";
            return Err(Code::TooMany.because(reason).into());
        }
        let search = match (&mut search, &grader) {
            (Some(search), _) => search,
            (none, None) => none.insert(DealSearch::new(Picker::new(game.clone()), first, wanted)),
            (none, Some(grader)) => {
                none.insert(DealSearch::new(locked(grader).picker(&game, slice)?, first, wanted))
            }
        };
        let tried = search.deals_tried();
        let found = slice.allow(|allowance| search.advance(allowance));
        slice.has_gained.set(search.deals_tried() > tried);
        let (deal, grade) = found?.map_err(scarce)?;
        Ok(WinnableDeal { deal: deal.to_string(), grade })
    })
}

impl Grader {
    fn picker(&mut self, game: &Game, slice: &Slice<'_>) -> Result<Picker, Break> {
        let done = match self.done.take() {
            Some(done) => done,
            None => {
                let grading = self.under_way.get_or_insert_with(|| Grading::new(game.clone()));
                let tried = grading.deals_tried();
                let done = slice.allow(|allowance| grading.advance(allowance));
                slice.has_gained.set(grading.deals_tried() > tried);
                done?
            }
        };
        *self = Self { under_way: None, done: Some(done.clone()) };
        done.map_err(scarce)
    }
}

fn scarce(scarcity: Scarcity) -> Break {
    Code::Refused.because(scarcity).into()
}

/// Gives the deal as a record, or none if the job's time ran out first.
pub(super) fn secret(game: Game, seed: [u8; 32]) -> Effort {
    let mut random = ChaCha20Rng::from_seed(seed);
    let mut deal = game.deal_with(&mut random);
    effort(move |slice| {
        if slice.is_last {
            return Ok(None);
        }
        let search = || Searches::new(Some(NODES_A_SECRET_DEAL), Duration::MAX);
        while search().solve(&deal, slice)?.verdict != Verdict::Winnable {
            deal = game.deal_with(&mut random);
            if slice.is_spent() {
                return Err(Break::Spent);
            }
        }
        Ok(Some(Record::at(&deal)))
    })
}
