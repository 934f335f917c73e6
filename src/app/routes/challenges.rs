//! Setting challenges, and opening and writing their links. All else about one goes by the routes of a match.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::matches::show;
use super::{Reply, Request};
use crate::app::base::{Code, Desk, Failure, Result, bad_request};
use crate::app::catalogue::Choices;
use crate::app::challenges::{Challenge, Charter, Checked, Effort, Letter, Played};
use crate::app::context::App;
use crate::app::matches::{Match, MatchEntry, clean_name};
use crate::app::sessions;
use crate::store::PlayerId;

#[derive(Serialize, TS)]
pub(crate) struct ChallengeEntry {
    #[serde(flatten)]
    entry: MatchEntry,
    /// Whether the asker has played it to the end.
    finished: bool,
}

pub(super) fn list(app: &App, request: &Request) -> Result<Reply> {
    let player = request.device()?;
    Reply::json(app.with_catalogue(player, move |desk, catalogue| {
        let listed = |row| {
            let found = Match::settle(desk, row)?;
            let finished = found.check_revealed(desk, player).is_ok();
            Ok(ChallengeEntry { entry: found.entry(desk, &catalogue)?, finished })
        };
        desk.store.challenges_of(player)?.into_iter().map(listed).collect::<Result<Vec<_>>>()
    })?)
}

#[derive(Deserialize, TS)]
pub(crate) struct NewChallenge {
    game: String,
    #[ts(optional)]
    rules: Option<Choices>,
    deals: u32,
    #[serde(default)]
    winnable: bool,
    #[serde(default)]
    undo: bool,
    #[serde(default)]
    title: String,
    /// The name that its setter plays under. Empty, they have no seat yet.
    #[serde(default)]
    name: String,
}

pub(super) fn create(app: &App, request: &Request) -> Result<Reply> {
    let (host, new): (_, NewChallenge) = (request.device()?, request.json()?);
    let game = app.catalogue(host)?.game_with(&new.game, &new.rules.unwrap_or_default())?;
    let title = if new.title.trim().is_empty() { String::new() } else { clean_name(&new.title)? };
    show(app, host, move |desk| {
        let created = Challenge::set(desk, &game, &title, new.deals, new.winnable, new.undo)?.played_as;
        created.seat_host(desk, &new.name).map(|()| created)
    })
}

#[derive(Deserialize)]
struct Opening {
    /// Alone, or in an address or a message.
    link: String,
    /// To take a seat under.
    name: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "OpenedChallenge")]
pub(crate) struct Opened {
    challenge: MatchEntry,
    /// False for a visitor to a server who has yet to give a name. Nothing is stored until then.
    is_kept: bool,
    /// The players whose results were new.
    added: Vec<String>,
    /// A sentence for each result that failed its check.
    left_out: Vec<String>,
}

/// The challenge of this mark, if it is here. Only the host can bring one that is not.
fn admitted(desk: &Desk, caller: Option<PlayerId>, mark: &str) -> Result<Option<Challenge>> {
    match Challenge::marked(desk, mark)? {
        known if caller == Some(PlayerId::HOST) => Ok(known),
        Some(known) if known.was_set_here() => {
            caller.map_or(Ok(()), |guest| known.played_as.check_welcome(desk, guest, None))?;
            Ok(Some(known))
        }
        _ => Err(Code::Forbidden.because("This challenge was not set on this server, or has been deleted.")),
    }
}

pub(super) fn open(app: &App, request: &Request) -> Result<Reply> {
    let (caller, Opening { link, name }) = (request.caller, request.json()?);
    let letter = Letter::read(&link)?;
    let (charter, checked, left_out) = check_letter(app, caller, &letter)?;
    let (session, opened) = app.with_catalogue(PlayerId::HOST, move |desk, catalogue| {
        let challenge =
            admitted(desk, caller, &letter.mark)?.map_or_else(|| Challenge::take_up(desk, &charter), Ok)?;
        let found = &challenge.played_as;
        let is_kept =
            name.is_some() || caller.is_some_and(|player| Match::open(desk, player, found.row.id).is_ok());
        let added = if is_kept { challenge.merge(desk, checked, None)? } else { Vec::new() };
        let mut session = None;
        if let Some(name) = name {
            let player;
            (player, session) = sessions::player_or_new_guest(desk, caller)?;
            found.join(desk, player, &name, None)?;
        }
        Ok((session, Opened { challenge: found.entry(desk, &catalogue)?, is_kept, added, left_out }))
    })?;
    Reply::with_session(session, opened)
}

/// A link's terms, its results that are new here, and a sentence for each of those that failed its check.
pub(super) fn check_letter(
    app: &App,
    caller: Option<PlayerId>,
    letter: &Letter,
) -> Result<(Charter, Vec<Checked>, Vec<String>)> {
    let mark = letter.mark.clone();
    let known = app.transact(move |desk| {
        admitted(desk, caller, &mark)?.map(|known| Ok((known.charter(desk)?, known.marks(desk)?))).transpose()
    })?;
    let (charter, (stored, marks)) = (letter.charter()?, known.unzip());
    if stored.is_some_and(|stored| stored != charter) {
        return Err(bad_request(
            "This link has been altered: its game or deals are not those of its challenge.",
        ));
    }
    let known = marks.unwrap_or_default();
    let (mut checked, mut left_out, mut effort) = (Vec::new(), Vec::new(), Effort::default());
    for attempt in letter.results.iter().filter(|attempt| !known.contains(&attempt.mark())) {
        match attempt.check(&charter, &mut effort) {
            Ok(result) => checked.push(result),
            Err(failure @ Failure { code: Code::TooLarge, .. }) => return Err(failure),
            Err(Failure { error, .. }) => {
                let whose = clean_name(&attempt.name).map_or("A".into(), |name| format!("{name}’s"));
                left_out.push(format!("{whose} result was left out: {error}."));
            }
        }
    }
    Ok((charter, checked, left_out))
}

/// Each is null if it would hold too much to be read.
#[derive(Serialize, TS)]
#[ts(rename = "ChallengeLinks")]
pub(crate) struct Links {
    /// With every result that is known here.
    everyone: Option<String>,
    /// With only those of the asker's device, if it has any.
    own: Option<String>,
    /// Where other devices can reach this copy and join the challenge, if they can.
    address: Option<String>,
}

pub(super) fn links(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.device()?, request.match_id()?);
    let (charter, results, invites) = app.transact(move |desk| {
        let challenge = Challenge::open(desk, player, id)?;
        Ok((challenge.charter(desk)?, challenge.results(desk, player)?, challenge.was_set_here()))
    })?;
    let link = |is_wanted: fn(&&Played) -> bool| {
        let effort = &mut Effort::default();
        match results.iter().filter(is_wanted).map(|played| played.attempt(effort)).collect() {
            Err(Failure { code: Code::TooLarge, .. }) => Ok(None),
            attempts => Letter::new(&charter, attempts?).map(|letter| letter.to_link()),
        }
    };
    let address = app.platform.address();
    Reply::json(Links {
        everyone: link(|_| true)?,
        own: link(|played| played.is_askers)?,
        address: (invites && address.is_shared).then_some(address.url),
    })
}
