//! Winnable deals: from the pool if it has one, and by a search of the player's own if not.

use super::dealing::random_deal;
use crate::app::base::{Result, locked};
use crate::app::context::App;
use crate::app::jobs::{Task, WinnableDeal, recipient};
use crate::coach::Grade;
use crate::formats::{Record, Start};
use crate::rules::Game;

pub(crate) fn pooled_deal(app: &App, game: &Game, grade: Option<Grade>) -> Option<Result<WinnableDeal>> {
    locked(&app.deal_pool).shelf(game, grade).take()
}

pub(crate) fn search_for_deal(app: &App, game: &Game, grade: Option<Grade>) -> Task {
    Task::WinnableDeal(Record::new(game.clone(), Start::Deal(random_deal(&mut app.random()))), grade)
}

/// Fills the pool's shelf of such deals in the background, unless that is under way.
pub(crate) fn prepare_deals(app: &App, game: Game, grade: Option<Grade>) {
    if !locked(&app.deal_pool).shelf(&game, grade).order() {
        return;
    }
    let (job, shared) = (search_for_deal(app, &game, grade).in_background(), app.clone());
    let then = recipient(move |found: Result<WinnableDeal>| {
        let goes_on = found.is_ok();
        locked(&shared.deal_pool).shelf(&game, grade).put(found);
        if goes_on {
            prepare_deals(&shared, game, grade);
        }
    });
    app.platform.start(job, then);
}
