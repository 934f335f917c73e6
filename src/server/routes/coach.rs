//! The coach: status, hints, fair advice, reviews and winnable deals.

use std::time::Instant;

use axum::extract::State;
use axum::http::Method;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Route;
use crate::coach::{self, Aim, Blame, Coach, Grade, Par, Prospect, Review, is_dead_end, purpose};
use crate::rules::Move;
use crate::server::access::{Access, Caller};
use crate::server::catalogue::Choices;
use crate::server::coaches::timed_search;
use crate::server::error::Result;
use crate::server::extract::{Json, Path};
use crate::server::stock::WinnableDeal;
use crate::server::tables::Lesson;
use crate::server::{App, compute};
use crate::store::PlayId;
use crate::table::Event;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/tables/{table}/status", status),
        Route::new(Access::Player, Method::POST, "/tables/{table}/hint", hint),
        Route::new(Access::Player, Method::GET, "/tables/{table}/chance", chance),
        Route::new(Access::Player, Method::GET, "/plays/{play}/review", review),
        Route::new(Access::Player, Method::POST, "/games/{game}/winnable", take_deal),
        Route::new(Access::Player, Method::PUT, "/games/{game}/winnable", prepare_deals),
    ]
}

#[derive(Serialize, TS)]
pub(crate) struct CoachStatus {
    /// That of the view that it is about.
    seq: u32,
    #[serde(flatten)]
    status: coach::Status,
}

async fn status(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
) -> Result<Json<CoachStatus>> {
    let lesson = app.at_table(player, name, |table| table.lesson()).await?;
    Ok(Json(CoachStatus { seq: lesson.seq, status: app.ask_coach(lesson, Coach::status).await? }))
}

#[derive(Deserialize)]
struct HintRequest {
    /// Whether to go only by what the player has seen.
    #[serde(default)]
    fair: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct HintReply {
    seq: u32,
    /// Null if no move is of any use.
    hint: Option<Hint>,
}

#[derive(Serialize, TS)]
struct Hint {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    advised: Move,
    purpose: String,
    /// Null for fair advice.
    aim: Option<Aim>,
}

async fn hint(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Json(request): Json<HintRequest>,
) -> Result<Json<HintReply>> {
    let lesson = app.at_table(player, name, |table| table.lesson()).await?;
    let (play, seq) = (lesson.play, lesson.seq);
    let hint = if request.fair {
        fair_hint(&app, lesson).await?
    } else {
        let hint = app.ask_coach(lesson, Coach::hint).await?;
        hint.map(|coach::Hint { advised, purpose, aim }| Hint { advised, purpose, aim: Some(aim) })
    };
    if hint.is_some() {
        app.transact(move |desk| desk.record(play, &Event::Hint)).await?;
    }
    Ok(Json(HintReply { seq, hint }))
}

async fn fair_hint(app: &App, Lesson { play, history, .. }: Lesson) -> Result<Option<Hint>> {
    let seen = history.position().seen();
    let advised = app.ask_adviser(play, history).await?;
    compute(move || {
        let advised = advised.filter(|_| !is_dead_end(seen.stand_in()))?;
        Some(Hint { advised, purpose: purpose(seen.stand_in(), &[advised]), aim: None })
    })
    .await
}

#[derive(Serialize, TS)]
pub(crate) struct Chance {
    seq: u32,
    /// From 0 to 1, for a player who follows the fair advice.
    win_chance: f64,
}

async fn chance(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
) -> Result<Json<Chance>> {
    let Lesson { seq, history, .. } = app.at_table(player, name, |table| table.lesson()).await?;
    let advice = app.lanes.slow.run(move |_, _| coach::advise(&history.position().seen())).await?;
    Ok(Json(Chance { seq, win_chance: advice.win_chance }))
}

/// A position is named by the number of moves before it.
#[derive(Serialize, TS)]
pub(crate) struct GameReview {
    prospect: Prospect,
    last_winnable: Option<usize>,
    first_lost: Option<usize>,
    slip: Option<Slip>,
    /// In a folding game that was not won, the fewest piles that its start allowed.
    par: Option<Par>,
}

#[derive(Serialize, TS)]
struct Slip {
    /// From 1.
    number: usize,
    #[ts(type = "string")]
    played: Move,
    #[ts(type = "string")]
    better: Move,
    blame: Blame,
}

impl From<Review> for GameReview {
    fn from(Review { prospect, turning_point, slip, par }: Review) -> Self {
        let coach::TurningPoint { last_winnable, first_lost } = turning_point;
        let slip =
            slip.map(|coach::Slip { number, played, better, blame }| Slip { number, played, better, blame });
        Self { prospect, last_winnable, first_lost, slip, par }
    }
}

async fn review(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<PlayId>,
) -> Result<Json<GameReview>> {
    let asked_at = Instant::now();
    let log = app.transact(move |desk| desk.readable_log(player, id)).await?;
    let review = app.lanes.slow.run(move |solver, cancelled| {
        let play = log.replay()?;
        let history = play.history(play.counted_line())?;
        Ok(Json(coach::review(&history, &mut timed_search(solver, asked_at, cancelled)).into()))
    });
    review.await?
}

#[derive(Deserialize, TS)]
#[ts(rename = "DealOrder")]
pub(crate) struct Order {
    #[serde(default)]
    rules: Choices,
    grade: Option<Grade>,
}

async fn take_deal(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Json(order): Json<Order>,
) -> Result<Json<WinnableDeal>> {
    let game = app.catalogue.variant(player, &name, &order.rules)?;
    app.winnable_deal(game, order.grade).await.map(Json)
}

async fn prepare_deals(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Json(order): Json<Order>,
) -> Result<Json<()>> {
    app.prepare_deals(app.catalogue.variant(player, &name, &order.rules)?, order.grade);
    Ok(Json(()))
}
