//! Calling, joining and following matches. They are played at tables like any other game.

use serde::Deserialize;
use ts_rs::TS;

use super::session::Link;
use super::{Reply, Request};
use crate::app::base::{Code, Desk, Result};
use crate::app::catalogue::Choices;
use crate::app::context::App;
use crate::app::matches::{self, Match, Pars, clean_name};
use crate::store::{Grant, GroupId, PlayerId, SeatId, Terms, TokenHash};

const MATCHES_LISTED: usize = 200;

/// Does something to one of the player's matches, and shows the match as that leaves it.
fn change(
    app: &App,
    request: &Request,
    work: impl FnOnce(&mut Match, &Desk) -> Result<()> + Send + 'static,
) -> Result<Reply> {
    let (player, id) = (request.player()?, request.match_id()?);
    show(app, player, move |desk| {
        let mut found = Match::open(desk, player, id)?;
        work(&mut found, desk).map(|()| found)
    })
}

/// Shows the match that `find` gives, and sets about any background work that it is waiting for.
fn show(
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
    let player = request.player()?;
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
}

pub(super) fn create(app: &App, request: &Request) -> Result<Reply> {
    let (host, new): (_, NewMatch) = (request.player()?, request.json()?);
    let game = app.catalogue(host)?.game_with(&new.game, &new.rules.unwrap_or_default())?;
    let name =
        new.group_name.filter(|name| !name.trim().is_empty()).map(|name| clean_name(&name)).transpose()?;
    show(app, host, move |desk| {
        let group = match new.group {
            Some(group) if desk.store.group_name(group)?.is_some() => group,
            Some(_) => return Err(Code::NotFound.because("There is no such group.")),
            None => desk.store.add_group(&name.unwrap_or_default())?,
        };
        Match::create(desk, group, &game, new.terms)
    })
}

pub(super) fn look(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, |_, _| Ok(()))
}

pub(super) fn invite(app: &App, request: &Request) -> Result<Reply> {
    let id = request.match_id()?;
    let code = app.transact(move |desk| desk.issue(Grant::Invitation(Match::find(desk, id)?.row.id)))?;
    // After the #, the code is in no request line, and so in no proxy's log.
    Reply::json(Link::to(app, &format!("/#/join/{code}"))?)
}

#[derive(Deserialize)]
struct Invitation {
    code: String,
}

impl Invitation {
    fn to_match(&self, desk: &Desk) -> Result<Match> {
        match desk.store.grant_of(TokenHash::of(&self.code), desk.now)? {
            Some(Grant::Invitation(id)) => Match::find(desk, id),
            _ => Err(Code::NotFound.because("This invitation is not valid. Ask the host for a new one.")),
        }
    }
}

/// A match's game goes by the name that its host knows it by.
pub(super) fn read_invitation(app: &App, request: &Request) -> Result<Reply> {
    let invitation: Invitation = request.json()?;
    Reply::json(app.with_catalogue(PlayerId::HOST, move |desk, catalogue| {
        invitation.to_match(desk)?.entry(desk, &catalogue)
    })?)
}

#[derive(Deserialize)]
struct Acceptance {
    #[serde(flatten)]
    invitation: Invitation,
    name: String,
}

/// A stranger becomes a guest here, and nowhere else.
pub(super) fn accept_invitation(app: &App, request: &Request) -> Result<Reply> {
    let (caller, Acceptance { invitation, name }) = (request.caller, request.json()?);
    let (session, view) = app.with_catalogue(PlayerId::HOST, move |desk, catalogue| {
        let joined = invitation.to_match(desk)?;
        let (player, session) = match caller {
            Some(player) => (player, None),
            None => {
                let guest = desk.store.add_guest()?;
                (guest, Some(desk.issue(Grant::Session(guest))?))
            }
        };
        joined.join(desk, Some(player), &name)?;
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
    let (player, NewSeat { name }) = (request.player()?, request.json()?);
    change(app, request, move |found, desk| found.join(desk, Some(player), &name).map(drop))
}

pub(super) fn seat_adviser(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, |found, desk| found.join(desk, None, "The adviser").map(drop))
}

pub(super) fn remove_seat(app: &App, request: &Request) -> Result<Reply> {
    let (player, seat) = (request.player()?, SeatId(request.number("seat")?));
    change(app, request, move |found, desk| found.remove_seat(desk, player, seat))
}

pub(super) fn start(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, Match::start)
}

pub(super) fn end(app: &App, request: &Request) -> Result<Reply> {
    change(app, request, Match::end)
}

pub(super) fn rematch(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.player()?, request.match_id()?);
    show(app, player, move |desk| {
        let rematch = Match::open(desk, player, id)?.rematch(desk)?;
        Match::open(desk, player, rematch.row.id)
    })
}

pub(super) fn par(app: &App, request: &Request) -> Result<Reply> {
    let (app, player, id) = (app.clone(), request.player()?, request.match_id()?);
    let (pars, task) = app.transact(move |desk| Pars::stored(desk, &Match::open(desk, player, id)?))?;
    Reply::after(task.for_player(player), move |found| {
        Reply::json(app.transact(move |desk| pars.complete(desk, found?))?)
    })
}

pub(super) fn league(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.player()?, request.match_id()?);
    Reply::json(app.transact(move |desk| matches::league(desk, Match::open(desk, player, id)?.row.group))?)
}

pub(super) fn results(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.player()?, request.match_id()?);
    let sheet = app.transact(move |desk| {
        let found = Match::open(desk, player, id)?;
        matches::csv(&found.standings(desk, player)?, found.row.terms.deals)
    })?;
    Reply::file(format!("match-{id}.csv"), "text/csv; charset=utf-8", sheet)
}
