//! Calling, joining and following matches. They are played at tables like any other game.

use axum::extract::State;
use axum::http::Method;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use ts_rs::TS;

use super::session::Link;
use super::{Route, download};
use crate::server::App;
use crate::server::access::{Access, Caller};
use crate::server::catalogue::Choices;
use crate::server::contest::{self, Contest, LeagueRow, MatchEntry, MatchView, Par, clean_name};
use crate::server::desk::Desk;
use crate::server::error::{Code, Result};
use crate::server::extract::{Json, Path};
use crate::store::{Grant, GroupId, MatchId, PlayerId, SeatId, Terms, TokenHash};

const MATCHES_LISTED: usize = 200;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/matches", list),
        Route::new(Access::Host, Method::POST, "/matches", create),
        Route::new(Access::Player, Method::GET, "/matches/{match}", look),
        Route::new(Access::Host, Method::POST, "/matches/{match}/invitations", invite),
        Route::new(Access::Anyone, Method::POST, "/invitations/read", read_invitation),
        Route::new(Access::Anyone, Method::POST, "/invitations/accept", accept_invitation),
        Route::new(Access::Player, Method::POST, "/matches/{match}/seats", add_seat),
        Route::new(Access::Player, Method::DELETE, "/matches/{match}/seats/{seat}", remove_seat),
        Route::new(Access::Host, Method::POST, "/matches/{match}/adviser", seat_adviser),
        Route::new(Access::Host, Method::POST, "/matches/{match}/start", start),
        Route::new(Access::Host, Method::POST, "/matches/{match}/end", end),
        Route::new(Access::Player, Method::POST, "/matches/{match}/rematch", rematch),
        Route::new(Access::Player, Method::GET, "/matches/{match}/par", par),
        Route::new(Access::Player, Method::GET, "/matches/{match}/league", league),
        Route::new(Access::Player, Method::GET, "/matches/{match}/results.csv", results),
    ]
}

/// Does something to one of the player's matches, and shows the match as that leaves it.
async fn change(
    app: &App,
    player: PlayerId,
    id: MatchId,
    work: impl FnOnce(&mut Contest, &Desk) -> Result<()> + Send + 'static,
) -> Result<Json<MatchView>> {
    show(app, player, move |desk| {
        let mut contest = Contest::open(desk, player, id)?;
        work(&mut contest, desk).map(|()| contest)
    })
    .await
}

/// Shows the match that `find` gives, and sets about any background work that it is waiting for.
async fn show(
    app: &App,
    player: PlayerId,
    find: impl FnOnce(&Desk) -> Result<Contest> + Send + 'static,
) -> Result<Json<MatchView>> {
    let found = app.transact(move |desk| {
        let contest = find(desk)?;
        Ok((contest.view(desk, player)?, contest.needs_tending(desk)?.then_some(contest.row.id)))
    });
    let (view, waiting) = found.await?;
    if let Some(id) = waiting {
        app.tend(id);
    }
    Ok(Json(view))
}

async fn list(State(app): State<App>, Caller(player): Caller) -> Result<Json<Vec<MatchEntry>>> {
    app.transact(move |desk| {
        let rows = desk.store.matches_of(player)?.into_iter().take(MATCHES_LISTED);
        rows.map(|row| Contest::settle(desk, row)?.entry(desk)).collect::<Result<_>>().map(Json)
    })
    .await
}

#[derive(Deserialize, TS)]
pub(crate) struct NewMatch {
    game: String,
    #[ts(optional)]
    rules: Option<Choices>,
    terms: Terms,
    /// The group whose players and league it takes over. Without one, it begins a new group.
    #[ts(optional)]
    group: Option<GroupId>,
    /// A name for that new group.
    #[ts(optional)]
    group_name: Option<String>,
}

async fn create(
    State(app): State<App>,
    Caller(host): Caller,
    Json(new): Json<NewMatch>,
) -> Result<Json<MatchView>> {
    let game = app.catalogue.variant(host, &new.game, &new.rules.unwrap_or_default())?;
    let name =
        new.group_name.filter(|name| !name.trim().is_empty()).map(|name| clean_name(&name)).transpose()?;
    show(&app, host, move |desk| {
        let group = match new.group {
            Some(group) if desk.store.group_name(group)?.is_some() => group,
            Some(_) => return Err(Code::NotFound.because("There is no such group.")),
            None => desk.store.add_group(&name.unwrap_or_default())?,
        };
        Contest::create(desk, group, &game, new.terms)
    })
    .await
}

async fn look(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchView>> {
    change(&app, player, id, |_, _| Ok(())).await
}

async fn invite(State(app): State<App>, Path(id): Path<MatchId>) -> Result<Json<Link>> {
    let code = app.transact(move |desk| {
        Ok(desk.store.issue(Grant::Invitation(Contest::find(desk, id)?.row.id), desk.now)?)
    });
    // After the #, the code is in no request line, and so in no proxy's log.
    Link::to(&app, &format!("/#/join/{}", code.await?)).map(Json)
}

#[derive(Deserialize)]
struct Invitation {
    code: String,
}

impl Invitation {
    fn contest(&self, desk: &Desk) -> Result<Contest> {
        match desk.store.grant_of(TokenHash::of(&self.code), desk.now)? {
            Some(Grant::Invitation(id)) => Contest::find(desk, id),
            _ => Err(Code::NotFound.because("This invitation is not valid. Ask the host for a new one.")),
        }
    }
}

async fn read_invitation(
    State(app): State<App>,
    Json(invitation): Json<Invitation>,
) -> Result<Json<MatchEntry>> {
    app.transact(move |desk| invitation.contest(desk)?.entry(desk).map(Json)).await
}

#[derive(Deserialize)]
struct Acceptance {
    #[serde(flatten)]
    invitation: Invitation,
    name: String,
}

/// A stranger becomes a guest here, and nowhere else.
async fn accept_invitation(
    State(app): State<App>,
    caller: Option<Caller>,
    Json(acceptance): Json<Acceptance>,
) -> Result<Response> {
    let joined = app.transact(move |desk| {
        let contest = acceptance.invitation.contest(desk)?;
        let (player, session) = match caller {
            Some(Caller(player)) => (player, None),
            None => {
                let guest = desk.store.add_guest()?;
                (guest, Some(desk.store.issue(Grant::Session(guest), desk.now)?))
            }
        };
        contest.join(desk, Some(player), &acceptance.name)?;
        Ok((session, contest.view(desk, player)?))
    });
    let (session, view) = joined.await?;
    Ok((session.map(|token| app.set_cookie(&token)), Json(view)).into_response())
}

#[derive(Deserialize)]
struct NewSeat {
    name: String,
}

/// The host's own seat, or a further one for taking turns on one device.
async fn add_seat(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
    Json(seat): Json<NewSeat>,
) -> Result<Json<MatchView>> {
    change(&app, player, id, move |contest, desk| contest.join(desk, Some(player), &seat.name).map(drop))
        .await
}

async fn seat_adviser(
    State(app): State<App>,
    Caller(host): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchView>> {
    change(&app, host, id, |contest, desk| contest.join(desk, None, "The adviser").map(drop)).await
}

async fn remove_seat(
    State(app): State<App>,
    Caller(player): Caller,
    Path((id, seat)): Path<(MatchId, SeatId)>,
) -> Result<Json<MatchView>> {
    change(&app, player, id, move |contest, desk| contest.remove_seat(desk, player, seat)).await
}

async fn start(
    State(app): State<App>,
    Caller(host): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchView>> {
    change(&app, host, id, Contest::start).await
}

async fn end(
    State(app): State<App>,
    Caller(host): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchView>> {
    change(&app, host, id, Contest::end).await
}

async fn rematch(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchView>> {
    show(&app, player, move |desk| {
        let rematch = Contest::open(desk, player, id)?.rematch(desk)?;
        Contest::open(desk, player, rematch.row.id)
    })
    .await
}

async fn par(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<Vec<Par>>> {
    app.par(player, id).await.map(Json)
}

async fn league(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<Vec<LeagueRow>>> {
    app.transact(move |desk| contest::league(desk, Contest::open(desk, player, id)?.row.group).map(Json))
        .await
}

async fn results(
    State(app): State<App>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let sheet = app.transact(move |desk| {
        let contest = Contest::open(desk, player, id)?;
        contest::csv(&contest.standings(desk, player)?, contest.row.terms.deals)
    });
    Ok(download(&format!("match-{id}.csv"), "text/csv; charset=utf-8", sheet.await?))
}
