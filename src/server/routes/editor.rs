//! Inventing games: drafts of rules, how often they can be won, and the host's folder of them.

use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::Route;
use super::games::GameSheet;
use crate::cards::DealNumber;
use crate::formats::MAX_BYTES;
use crate::rules::Game;
use crate::server::access::{Access, Caller};
use crate::server::catalogue::Choices;
use crate::server::error::{Result, bad_request};
use crate::server::extract::{Json, Path, Query};
use crate::server::own_games::BrokenFile;
use crate::server::queue::Cancelled;
use crate::server::{App, compute, limits};
use crate::solver::{Limits, Solver, Verdict};
use crate::survey::Tally;

/// How long one request adds deals to an estimate, so that the page can show it narrowing.
const ESTIMATE_STEP: Duration = Duration::from_millis(400);
/// A deal that takes more than this is left undecided, which widens the interval.
const NODES_A_DEAL: u64 = 300_000;
const TIME_A_DEAL: Duration = Duration::from_secs(2);
const DEALS_AN_ESTIMATE: u64 = 1000;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Host, Method::GET, "/games/{game}/draft", draft),
        Route::new(Access::Host, Method::POST, "/drafts/preview", preview).taking(MAX_BYTES),
        Route::new(Access::Host, Method::POST, "/drafts/estimate", estimate).taking(MAX_BYTES),
        Route::new(Access::Host, Method::GET, "/own-games", folder),
        Route::new(Access::Host, Method::POST, "/own-games", add).taking(MAX_BYTES),
        Route::new(Access::Host, Method::PUT, "/own-games/{game}", update).taking(MAX_BYTES),
        Route::new(Access::Host, Method::DELETE, "/own-games/{game}", remove),
    ]
}

/// A rule file as JSON.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Definition(#[ts(type = "Record<string, any>")] Map<String, Value>);

impl Definition {
    fn game(self) -> Result<Game> {
        Game::from_definition(self.0.into()).map_err(bad_request)
    }
}

async fn draft(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Query(choices): Query<Map<String, Value>>,
) -> Result<Json<Definition>> {
    compute(move || {
        Ok(Json(Definition(app.catalogue.variant(player, &name, &Choices(choices))?.spelt_out())))
    })
    .await?
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Preview {
    Game {
        sheet: Box<GameSheet>,
        /// The text of its rule file.
        file: String,
    },
    Mistake {
        /// Such as "tableau.piles" or "deal.0". It is empty if no one key is at fault.
        key: String,
        cause: String,
    },
}

async fn preview(Json(definition): Json<Definition>) -> Result<Json<Preview>> {
    compute(move || {
        Json(match Game::from_definition(definition.0.into()) {
            Ok(game) => Preview::Game { sheet: Box::new(GameSheet::of(&game)), file: game.to_toml() },
            Err(error) => Preview::Mistake { key: error.key().into(), cause: error.cause().into() },
        })
    })
    .await
}

/// How the deals numbered from 1 have come out.
#[derive(Default, Serialize, Deserialize, TS)]
struct Counts {
    won: u16,
    lost: u16,
    unknown: u16,
}

#[derive(Deserialize)]
struct Question {
    definition: Definition,
    #[serde(default)]
    so_far: Counts,
}

#[derive(Serialize, TS)]
pub(crate) struct Estimate {
    counts: Counts,
    /// The ends of the 95% interval for the share of deals that can be won.
    low: f64,
    high: f64,
    /// Asking again would add no deal.
    complete: bool,
}

impl Counts {
    fn tally(&self) -> Tally {
        Tally { won: self.won.into(), lost: self.lost.into(), unknown: self.unknown.into() }
    }

    /// Solves further deals for a moment. One that is begun is always counted, or hard deals would be left out.
    fn extend(&mut self, game: &Game, solver: &mut Solver, cancelled: Cancelled<'_>) {
        let limits = Limits { nodes: Some(NODES_A_DEAL), memory: limits::SEARCH_BYTES };
        let step_began = Instant::now();
        for number in self.tally().deals() + 1..=DEALS_AN_ESTIMATE {
            let deal = game.deal(DealNumber::new(number.into()).expect("deals count from 1"));
            let began = Instant::now();
            match solver.solve_until(&deal, limits, &|| cancelled() || began.elapsed() > TIME_A_DEAL).verdict
            {
                Verdict::Winnable => self.won += 1,
                Verdict::Unwinnable => self.lost += 1,
                Verdict::Unknown => self.unknown += 1,
            }
            if cancelled() || step_began.elapsed() > ESTIMATE_STEP {
                break;
            }
        }
    }
}

async fn estimate(State(app): State<App>, Json(question): Json<Question>) -> Result<Json<Estimate>> {
    let Question { definition, so_far: mut counts } = question;
    let work = app.lanes.slow.run(move |solver, cancelled| {
        counts.extend(&definition.game()?, solver, cancelled);
        let tally = counts.tally();
        let (low, high) = tally.interval();
        Ok(Json(Estimate { counts, low, high, complete: tally.deals() >= DEALS_AN_ESTIMATE }))
    });
    work.await?
}

#[derive(Serialize, TS)]
pub(crate) struct OwnFolder {
    path: String,
    /// The names of the games in it.
    games: Vec<String>,
    broken: Vec<BrokenFile>,
}

impl OwnFolder {
    fn of(app: &App) -> Self {
        let own = &app.catalogue.own;
        let contents = own.contents();
        Self {
            path: own.folder().display().to_string(),
            games: contents.games().map(|game| game.name().into()).collect(),
            broken: contents.broken.clone(),
        }
    }
}

async fn folder(State(app): State<App>) -> Result<Json<OwnFolder>> {
    compute(move || Json(OwnFolder::of(&app))).await
}

async fn add(State(app): State<App>, Json(definition): Json<Definition>) -> Result<Json<GameSheet>> {
    compute(move || {
        let game = definition.game()?;
        app.catalogue.own.add(&game)?;
        Ok(Json(GameSheet::of(&game)))
    })
    .await?
}

/// The name stays, whatever the new title, and so do the game's table and statistics.
async fn update(
    State(app): State<App>,
    Path(name): Path<String>,
    Json(mut definition): Json<Definition>,
) -> Result<Json<GameSheet>> {
    definition.0.insert("name".into(), name.into());
    compute(move || {
        let game = definition.game()?;
        app.catalogue.own.update(&game)?;
        Ok(Json(GameSheet::of(&game)))
    })
    .await?
}

async fn remove(State(app): State<App>, Path(name): Path<String>) -> Result<Json<OwnFolder>> {
    compute(move || app.catalogue.own.remove(&name).map(|()| Json(OwnFolder::of(&app)))).await?
}
