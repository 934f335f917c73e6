//! Who holds a token.

use super::base::{Desk, Result, locked};
use super::context::App;
use crate::store::{Grant, PlayerId, TokenHash};

/// The holder of a token that has been seen before. It never waits for the database.
pub(crate) fn known_holder(app: &App, token: TokenHash) -> Option<PlayerId> {
    locked(&app.known_tokens).get(&token).copied()
}

pub(crate) fn holder(app: &App, token: TokenHash) -> Result<Option<PlayerId>> {
    let shared = app.clone();
    app.transact(move |desk| {
        let player = match desk.store.grant_of(token, desk.now)? {
            Some(Grant::Session(player)) => player,
            Some(Grant::HostKey) => PlayerId::HOST,
            _ => return Ok(None),
        };
        locked(&shared.known_tokens).insert(token, player);
        Ok(Some(player))
    })
}

/// The page that trades a key. A program that previews a link never sends what follows the `#`.
pub(crate) fn page_for_key(key: &str) -> String {
    format!("/#/pair?key={key}")
}

/// The caller, or else a new guest and their session. Whoever calls this has checked that they were invited.
pub(super) fn player_or_new_guest(
    desk: &Desk,
    caller: Option<PlayerId>,
) -> Result<(PlayerId, Option<String>)> {
    match caller {
        Some(player) => Ok((player, None)),
        None => {
            let guest = desk.store.add_guest()?;
            Ok((guest, Some(desk.issue(Grant::Session(guest))?)))
        }
    }
}

/// A session for the host, if the key gives one. A key for one use is then used up.
pub(crate) fn trade_key(app: &App, key: TokenHash) -> Result<Option<String>> {
    app.transact(move |desk| {
        match desk.store.grant_of(key, desk.now)? {
            Some(Grant::HostKey) => {}
            Some(Grant::OneTimeKey | Grant::Pairing) => desk.store.withdraw(key)?,
            _ => return Ok(None),
        }
        desk.issue(Grant::Session(PlayerId::HOST)).map(Some)
    })
}

/// Withdraws every key and every session of the host's, and gives one new session.
pub(super) fn renew_host(app: &App) -> Result<String> {
    let own = Grant::Session(PlayerId::HOST);
    let token = app.transact(move |desk| {
        for grant in [own, Grant::HostKey, Grant::OneTimeKey, Grant::Pairing] {
            desk.store.withdraw_all(grant)?;
        }
        desk.issue(own)
    })?;
    locked(&app.known_tokens).clear();
    Ok(token)
}
