//! A player's statistics, past games and replays.

use axum::extract::State;
use axum::http::Method;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Route;
use crate::server::access::{Access, Caller};
use crate::server::error::{Result, internal};
use crate::server::extract::{Json, Path, Query};
use crate::server::film::{Film, Window};
use crate::server::view::Variant;
use crate::server::{App, compute};
use crate::store::{Entry, Log, PlayId, Selection, Timestamp};
use crate::table::{Scale, Summary, Tally};

const GAMES_A_PAGE: u32 = 200;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/statistics", statistics),
        Route::new(Access::Player, Method::GET, "/plays", past_games),
        Route::new(Access::Player, Method::GET, "/plays/{play}", replay),
    ]
}

#[derive(Deserialize)]
struct Filter {
    game: Option<String>,
    before: Option<PlayId>,
    limit: Option<u32>,
}

#[derive(Serialize, TS)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    variant: Variant,
    #[serde(flatten)]
    tally: Tally,
}

async fn statistics(
    State(app): State<App>,
    Caller(player): Caller,
    Query(filter): Query<Filter>,
) -> Result<Json<Vec<Statistics>>> {
    let groups = app.transact(move |desk| Ok(desk.store.summaries(player, filter.game.as_deref())?)).await?;
    compute(move || {
        let all = groups.iter().map(|(game, games)| Statistics {
            variant: Variant::of(game),
            tally: Tally::of(games, Scale::of(game)),
        });
        Json(all.filter(|statistics| statistics.tally.played > 0).collect())
    })
    .await
}

#[derive(Serialize, TS)]
pub(crate) struct PastGame {
    play: PlayId,
    #[serde(flatten)]
    variant: Variant,
    deal: Option<String>,
    daily: Option<String>,
    started_at: Timestamp,
    #[serde(flatten)]
    summary: Summary,
    /// The score in words.
    result: String,
}

impl From<Entry> for PastGame {
    fn from(Entry { play, game, deal, daily, started_at, summary }: Entry) -> Self {
        let result = Scale::of(&game).describe(summary.score);
        Self { play, variant: Variant::of(&game), deal, daily, started_at, summary, result }
    }
}

async fn past_games(
    State(app): State<App>,
    Caller(player): Caller,
    Query(filter): Query<Filter>,
) -> Result<Json<Vec<PastGame>>> {
    let Filter { game, before, limit } = filter;
    let limit = limit.unwrap_or(50).min(GAMES_A_PAGE);
    let page = app.transact(move |desk| {
        Ok(desk.store.history(player, &Selection::Page { game: game.as_deref(), before, limit })?)
    });
    Ok(Json(page.await?.into_iter().map(PastGame::from).collect()))
}

#[derive(Serialize, TS)]
pub(crate) struct Replay {
    past: PastGame,
    #[serde(flatten)]
    film: Film,
}

async fn replay(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<PlayId>,
    Query(window): Query<Window>,
) -> Result<Json<Replay>> {
    let log = app.transact(move |desk| desk.readable_log(player, id)).await?;
    compute(move || frames_of(id, log, &window).map(Json)).await?
}

fn frames_of(id: PlayId, log: Log, window: &Window) -> Result<Replay> {
    let play = log.replay()?;
    let film = Film::of(play.start(), &play.counted_line(), window).map_err(internal)?;
    Ok(Replay { past: log.entry(id, &play).into(), film })
}
