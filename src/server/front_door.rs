//! The page's own address, where a key becomes a cookie.

use axum::extract::{ConnectInfo, Query, State};
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::assets;
use super::listener::Peer;
use super::state::Server;
use crate::app::{Result, bad_request, sessions};
use crate::store::{PlayerId, TokenHash};

#[derive(Deserialize)]
struct Knock {
    key: Option<String>,
}

/// Serves the page. A key in the address is first traded for a cookie, and dropped from the address.
pub(super) async fn open(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    let caller = server.admit(&peer, &headers).await?;
    let cookie = caller.and(server.gate.cookie(&headers));
    let Query(Knock { key }) = Query::try_from_uri(&uri).map_err(bad_request)?;
    let Some(key) = key.as_deref().map(TokenHash::of) else {
        let renewal = cookie.map(|token| server.set_cookie(token));
        return Ok((renewal, assets::file(uri, headers).await?).into_response());
    };
    let is_host = caller == Some(PlayerId::HOST) && cookie.is_some();
    let session = if is_host { None } else { server.run(move |app| sessions::trade_key(app, key)).await? };
    Ok((session.map(|token| server.set_cookie(&token)), Redirect::to("/")).into_response())
}
