//! Winnable deals, found ahead of time so that one is there when a player asks.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use tokio::sync::watch;
use ts_rs::TS;

use super::error::{Code, Failure, Result};
use super::recent::Recent;
use super::tables::random_deal;
use super::{App, locked};
use crate::coach::{Grade, Picker, Scarcity};
use crate::rules::Game;
use crate::solver::Solver;

const DEALS_A_SHELF: usize = 3;
/// The page takes a server that is silent for half a minute to be away.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Default)]
pub(super) struct Stock {
    shelves: Recent<(Game, Option<Grade>), Shelf, 64>,
    /// Setting a game's grades takes seconds, and is done once for all three.
    graders: Recent<Game, Mutex<Option<Result<Picker, Scarcity>>>, 64>,
}

/// Whoever waits for a deal subscribes to its shelf.
type Shelf = watch::Sender<Contents>;

#[derive(Default)]
struct Contents {
    deals: Vec<WinnableDeal>,
    is_being_filled: bool,
    /// Why the last filling ended short. There is no other until a player has been told.
    failure: Option<Failure>,
}

#[derive(Serialize, TS)]
pub(super) struct WinnableDeal {
    deal: String,
    /// Null if none was asked for, or the game has no grades.
    grade: Option<Grade>,
}

impl App {
    /// Starts filling the shelf of such deals, unless that is under way.
    pub(super) fn prepare_deals(&self, game: Game, grade: Option<Grade>) {
        let shelf = self.stock.shelves.get((game.clone(), grade));
        let is_needed = shelf.send_if_modified(|contents| {
            let is_short = contents.deals.len() < DEALS_A_SHELF && contents.failure.is_none();
            let is_needed = is_short && !contents.is_being_filled;
            contents.is_being_filled |= is_needed;
            is_needed
        });
        if is_needed {
            tokio::spawn(self.clone().fill(shelf, game, grade));
        }
    }

    /// Takes a deal off its shelf, waiting for one if need be.
    pub(super) async fn winnable_deal(&self, game: Game, grade: Option<Grade>) -> Result<WinnableDeal> {
        let shelf = self.stock.shelves.get((game.clone(), grade));
        let mut news = shelf.subscribe();
        let wait = async {
            loop {
                self.prepare_deals(game.clone(), grade);
                let mut outcome = None;
                shelf.send_if_modified(|contents| {
                    outcome = contents.deals.pop().map(Ok).or_else(|| contents.failure.take().map(Err));
                    false
                });
                match outcome {
                    Some(outcome) => return outcome,
                    None => _ = news.changed().await,
                }
            }
        };
        let late =
            |_| Code::TooMany.because("Winnable deals are still being looked for. Try again in a moment.");
        let deal = tokio::time::timeout(LONGEST_WAIT, wait).await.map_err(late)??;
        drop(news);
        self.prepare_deals(game, grade);
        Ok(deal)
    }

    async fn fill(self, shelf: Arc<Shelf>, game: Game, grade: Option<Grade>) {
        let mut goes_on = true;
        while goes_on {
            let is_awaited = shelf.receiver_count() > 0 && shelf.borrow().deals.is_empty();
            let lane = if is_awaited { &self.lanes.slow } else { &self.lanes.spare };
            let (app, game) = (self.clone(), game.clone());
            let found = lane.run(move |solver, _| app.stock.find(game, grade, solver)).await;
            shelf.send_modify(|contents| {
                match found.and_then(|found| found.map_err(|scarcity| Code::Refused.because(scarcity))) {
                    Ok(deal) => contents.deals.push(deal),
                    Err(failure) => contents.failure = Some(failure),
                }
                goes_on = contents.failure.is_none() && contents.deals.len() < DEALS_A_SHELF;
                contents.is_being_filled = goes_on;
            });
        }
    }
}

impl Stock {
    fn find(&self, game: Game, wanted: Option<Grade>, solver: &mut Solver) -> Result<WinnableDeal, Scarcity> {
        let picker = match wanted {
            None => Picker::new(game),
            Some(_) => {
                let grader = self.graders.get(game.clone());
                locked(&grader).get_or_insert_with(|| Picker::grading(game, solver)).clone()?
            }
        };
        let (deal, grade) = picker.pick(random_deal(), wanted, solver)?;
        Ok(WinnableDeal { deal: deal.to_string(), grade })
    }
}
