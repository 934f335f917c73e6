//! Knows a request's player by their cookie or key.

use std::net::IpAddr;
use std::time::Instant;

use axum::http::HeaderMap;
use axum::http::header::{self, HeaderName};

use super::throttle::Client;
use crate::app::{Code, Result, locked, sessions};
use crate::server::guard::text;
use crate::server::listener::Peer;
use crate::server::state::Server;
use crate::store::{PlayerId, TokenHash};

/// The longest that browsers keep a cookie. Each visit to the page renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

impl Server {
    /// Who is asking, unless they have asked too often. None is a stranger.
    pub(in crate::server) async fn admit(
        &self,
        peer: &Peer,
        headers: &HeaderMap,
    ) -> Result<Option<PlayerId>> {
        let player = self.identify(headers).await?;
        let client = match player {
            Some(PlayerId::HOST) => None,
            Some(guest) => Some(Client::Guest(guest)),
            None => Some(Client::Stranger(self.address_of(peer, headers))),
        };
        if client.is_some_and(|client| !locked(&self.gate.throttle).admit(client, Instant::now())) {
            return Err(Code::TooMany.because("Too many requests. Wait a moment and try again."));
        }
        Ok(player)
    }

    /// The header that gives a browser its session.
    pub(in crate::server) fn set_cookie(&self, token: &str) -> [(HeaderName, String); 1] {
        let name = &self.gate.cookie_name;
        let secure = if self.addresses.is_secure() { "; Secure" } else { "" };
        let cookie =
            format!("{name}={token}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}");
        [(header::SET_COOKIE, cookie)]
    }

    async fn identify(&self, headers: &HeaderMap) -> Result<Option<PlayerId>> {
        let bearer = text(headers, "authorization").and_then(|value| value.strip_prefix("Bearer "));
        let Some(token) = bearer.or_else(|| self.gate.cookie(headers)).map(TokenHash::of) else {
            return Ok(None);
        };
        match sessions::known_holder(&self.app, token) {
            Some(player) => Ok(Some(player)),
            None => self.run(move |app| sessions::holder(app, token)).await,
        }
    }

    /// Behind a proxy on this machine, the address that the proxy saw. That comes last; the client wrote the rest.
    fn address_of(&self, peer: &Peer, headers: &HeaderMap) -> IpAddr {
        let forwarded = || {
            let line = headers.get_all("x-forwarded-for").iter().next_back()?;
            String::from_utf8_lossy(line.as_bytes()).rsplit(',').next()?.trim().parse().ok()
        };
        let trusted = self.addresses.is_proxied() && peer.address.is_loopback();
        trusted.then(forwarded).flatten().unwrap_or(peer.address)
    }
}
