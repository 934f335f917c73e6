//! Calling, joining and following matches. They are played at tables like any other game.

use serde::Deserialize;
use ts_rs::TS;

use super::session::Link;
use super::{Reply, Request};
use crate::app::base::{Code, Desk, Result};
use crate::app::catalogue::Choices;
use crate::app::context::App;
use crate::app::matches::{self, Match, Pars, clean_name};
use crate::app::sessions;
use crate::store::{Ending, Grant, GroupId, PlayerId, SeatId, Terms, Timestamp, TokenHash};

const MATCHES_LISTED: usize = 200;

/// Does something to one of the player's matches, and shows the match as that leaves it.
fn change(
    app: &App,
    request: &Request,
    work: impl FnOnce(&mut Match, &Desk) -> Result<()> + Send + 'static,
) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    show(app, player, move |desk| {
        let mut found = Match::open(desk, player, id)?;
        work(&mut found, desk).map(|()| found)
    })
}

/// Shows the match that `find` gives, and sets about any background work that it is waiting for.
pub(super) fn show(
    app: &App,
    player: PlayerId,
    find: impl FnOnce(&Desk) -> Result<Match> + Send + 'static,
) -> Result<Reply> {
    let (view, waiting) = app.with_catalogue(player, move |desk, catalogue| {
        let found = find(desk)?;
        Ok((found.view(desk, &catalogue, player)?, found.needs_tending(desk)?.then_some(found.row.id)))
    })?;
    if let Some(id) = waiting {
        matches::tend(app, id);
    }
    Reply::json(view)
}

pub(super) fn list(app: &App, request: &Request) -> Result<Reply> {
    let player = request.device()?;
    Reply::json(app.with_catalogue(player, move |desk, catalogue| {
        let rows = desk.store.matches_of(player)?.into_iter().take(MATCHES_LISTED);
        rows.map(|row| Match::settle(desk, row)?.entry(desk, &catalogue)).collect::<Result<Vec<_>>>()
    })?)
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
    /// The name that the host plays under. Empty, the host only watches; left out, the group's seats stay as they were.
    #[ts(optional)]
    name: Option<String>,
}

pub(super) fn create(app: &App, request: &Request) -> Result<Reply> {
    let (host, new): (_, NewMatch) = (request.device()?, request.json()?);
    let game = app.catalogue(host)?.game_with(&new.game, &new.rules.unwrap_or_default())?;
    let name =
        new.group_name.filter(|name| !name.trim().is_empty()).map(|name| clean_name(&name)).transpose()?;
    show(app, host, move |desk| {
        let group = match new.group {
            Some(group) if desk.store.group_name(group)?.is_some() => group,
            Some(_) => return Err(Code::NotFound.because("There is no such group.")),
            None => desk.store.add_group(&name.unwrap_or_default())?,
        };
        let created = Match::create(desk, group, &game, new.terms)?;
        new.name.map_or(Ok(()), |name| created.seat_host(desk, &name)).map(|()| created)
    })
}

pub(super) fn look(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, |_, _| Ok(()))
}

pub(super) fn invite(app: &App, request: &Request) -> Result<Reply> {
    let id = request.match_id()?;
    let code = app.transact(move |desk| {
        Match::find(desk, id)?.check_refereed()?;
        desk.issue(Grant::Invitation(id))
    })?;
    // After the #, the code is in no request line, and so in no proxy's log.
    Reply::json(Link::to(app, &format!("/#/join/{code}"))?)
}

/// Those who have joined keep their seats.
pub(super) fn withdraw_invitations(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, |found, desk| Ok(desk.store.withdraw_all(Grant::Invitation(found.row.id))?))
}

#[derive(Deserialize)]
struct Invitation {
    code: String,
}

impl Invitation {
    /// Its match, and when it was issued.
    fn read(&self, desk: &Desk) -> Result<(Match, Option<Timestamp>)> {
        let token = TokenHash::of(&self.code);
        match desk.store.grant_of(token, desk.now)? {
            Some(Grant::Invitation(id)) => Ok((Match::find(desk, id)?, Some(desk.store.issued_at(token)?))),
            _ => Err(Code::NotFound
                .because("This invitation is not valid, or has been withdrawn. Ask the host for a new one.")),
        }
    }
}

/// A match's game goes by the name that its host knows it by.
pub(super) fn read_invitation(app: &App, request: &Request) -> Result<Reply> {
    let (caller, invitation): (_, Invitation) = (request.caller, request.json()?);
    Reply::json(app.with_catalogue(PlayerId::HOST, move |desk, catalogue| {
        let (found, issued_at) = invitation.read(desk)?;
        caller.map_or(Ok(()), |player| found.check_welcome(desk, player, issued_at))?;
        found.entry(desk, &catalogue)
    })?)
}

#[derive(Deserialize)]
struct Acceptance {
    #[serde(flatten)]
    invitation: Invitation,
    name: String,
}

pub(super) fn accept_invitation(app: &App, request: &Request) -> Result<Reply> {
    let (caller, Acceptance { invitation, name }) = (request.caller, request.json()?);
    let (session, view) = app.with_catalogue(PlayerId::HOST, move |desk, catalogue| {
        let (joined, issued_at) = invitation.read(desk)?;
        let (player, session) = sessions::player_or_new_guest(desk, caller)?;
        joined.join(desk, player, &name, issued_at)?;
        Ok((session, joined.view(desk, &catalogue, player)?))
    })?;
    Reply::with_session(session, view)
}

#[derive(Deserialize)]
struct NewSeat {
    name: String,
}

/// The host's own seat, or a further one for taking turns on one device.
pub(super) fn add_seat(app: &App, request: &Request) -> Result<Reply> {
    let (player, NewSeat { name }) = (request.device()?, request.json()?);
    change(app, request, move |found, desk| found.join(desk, player, &name, None))
}

pub(super) fn seat_adviser(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, Match::seat_adviser)
}

pub(super) fn remove_seat(app: &App, request: &Request) -> Result<Reply> {
    let (player, seat) = (request.device()?, SeatId(request.number("seat")?));
    change(app, request, move |found, desk| found.remove_seat(desk, player, seat))
}

pub(super) fn start(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, Match::start)
}

pub(super) fn end(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, |found, desk| {
        found.check_refereed().and_then(|()| found.end(desk, Some(Ending::Host)))
    })
}

pub(super) fn delete(app: &App, request: &Request) -> Result<Reply> {
    let id = request.match_id()?;
    Reply::json(app.transact(move |desk| Match::find(desk, id)?.delete(desk))?)
}

pub(super) fn lost(app: &App, request: &Request) -> Result<Reply> {
    let player = request.device()?;
    Reply::json(app.transact(move |desk| matches::lost_matches(desk, player))?)
}

pub(super) fn rematch(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    show(app, player, move |desk| {
        let rematch = Match::open(desk, player, id)?.rematch(desk)?;
        Match::open(desk, player, rematch.row.id)
    })
}

pub(super) fn par(app: &App, request: &Request) -> Result<Reply> {
    let (app, player, id) = (app.clone(), request.device()?, request.match_id()?);
    let (pars, task) =
        app.transact(move |desk| Pars::stored(desk, &Match::open(desk, player, id)?, player))?;
    Reply::after(task.for_player(player), move |found| {
        Reply::json(app.transact(move |desk| pars.complete(desk, found?))?)
    })
}

pub(super) fn league(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    Reply::json(app.transact(move |desk| matches::league(desk, Match::open(desk, player, id)?.row.group))?)
}

pub(super) fn results(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    let sheet = app.transact(move |desk| {
        let found = Match::open(desk, player, id)?;
        matches::csv(&found.standings(desk, player)?, found.row.terms.deals)
    })?;
    Reply::file(format!("match-{id}.csv"), "text/csv; charset=utf-8", sheet)
}

pub(super) fn export(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    let standings = app.transact(move |desk| {
        let found = Match::open(desk, player, id)?;
        found.check_revealed(desk, player)?;
        found.standings(desk, player)
    })?;
    let chunks = Box::new(matches::games(app.clone(), id, standings));
    Ok(Reply::File { name: format!("match-{id}.jsonl"), kind: "application/x-ndjson", chunks })
}
