//! The coach: status, hints, fair advice and winnable deals.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::tables::at_table;
use super::{Reply, Request};
use crate::app::base::{Code, Failure, Result};
use crate::app::catalogue::Choices;
use crate::app::context::App;
use crate::app::jobs::{Lesson, Task, WinnableDeal};
use crate::app::solo;
use crate::coach::Grade;
use crate::rules::Game;
use crate::table::Event;

fn lesson(app: &App, request: &Request) -> Result<Lesson> {
    at_table(app, request.player()?, request.param("table"), |table, _| solo::lesson(table))
}

pub(super) fn status(app: &App, request: &Request) -> Result<Reply> {
    Reply::answer_of(Task::Status(lesson(app, request)?).for_player(request.player()?))
}

#[derive(Deserialize)]
struct HintRequest {
    /// Whether to go only by what the player has seen.
    #[serde(default)]
    fair: bool,
}

pub(super) fn hint(app: &App, request: &Request) -> Result<Reply> {
    let (HintRequest { fair }, lesson) = (request.json()?, lesson(app, request)?);
    let (app, play) = (app.clone(), lesson.play);
    let task = if fair { Task::FairHint(lesson) } else { Task::Hint(lesson) };
    Reply::after(task.for_player(request.player()?), move |answer: Result<Value>| {
        let answer = answer?;
        if !answer["hint"].is_null() {
            app.transact(move |desk| desk.record(play, &Event::Hint))?;
        }
        Reply::json(answer)
    })
}

pub(super) fn chance(app: &App, request: &Request) -> Result<Reply> {
    Reply::answer_of(Task::Chance(lesson(app, request)?).for_player(request.player()?))
}

#[derive(Deserialize, TS)]
#[ts(rename = "DealOrder")]
pub(crate) struct Order {
    #[serde(default)]
    rules: Choices,
    grade: Option<Grade>,
}

fn ordered(app: &App, request: &Request) -> Result<(Game, Option<Grade>)> {
    let Order { rules, grade } = request.json()?;
    Ok((app.catalogue(request.player()?)?.game_with(request.param("game"), &rules)?, grade))
}

pub(super) fn take_deal(app: &App, request: &Request) -> Result<Reply> {
    let (game, grade) = ordered(app, request)?;
    let (pooled, search) = (solo::pooled_deal(app, &game, grade), solo::search_for_deal(app, &game, grade));
    let app = app.clone();
    let hand_over = move |found: Result<WinnableDeal>| {
        // Whoever got a deal will want another, and whoever waited in vain will ask again.
        if matches!(found, Ok(_) | Err(Failure { code: Code::TooMany, .. })) {
            solo::prepare_deals(&app, game, grade);
        }
        Reply::json(found?)
    };
    match pooled {
        Some(found) => hand_over(found),
        None => Reply::after(search.for_player(request.player()?), hand_over),
    }
}

pub(super) fn prepare_deals(app: &App, request: &Request) -> Result<Reply> {
    let (game, grade) = ordered(app, request)?;
    solo::prepare_deals(app, game, grade);
    Reply::json(())
}
