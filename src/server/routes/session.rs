//! Becoming the host, on this machine or on a phone.

use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Route;
use crate::server::access::{Access, Caller};
use crate::server::error::{Result, internal};
use crate::server::extract::{Json, Query};
use crate::server::{App, assets};
use crate::store::{Grant, PlayerId, TokenHash};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Anyone, Method::GET, "/session", session),
        Route::new(Access::Host, Method::POST, "/pairings", pair),
        Route::new(Access::Host, Method::DELETE, "/pairings", unpair),
    ]
}

#[derive(Serialize, TS)]
pub(crate) struct Session {
    role: Role,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum Role {
    Host,
    Guest,
    Stranger,
}

async fn session(caller: Option<Caller>) -> Json<Session> {
    let role = match caller {
        Some(Caller(PlayerId::HOST)) => Role::Host,
        Some(_) => Role::Guest,
        None => Role::Stranger,
    };
    Json(Session { role })
}

#[derive(Deserialize)]
pub(super) struct Knock {
    key: Option<String>,
}

/// Serves the page. A key in the address is first traded for a cookie, and dropped from the address.
pub(super) async fn front_door(
    State(app): State<App>,
    caller: Option<Caller>,
    Query(knock): Query<Knock>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    let Some(key) = knock.key.as_deref().map(TokenHash::of) else {
        let renewal = caller.and(app.gate.cookie(&headers)).map(|token| app.set_cookie(token));
        return Ok((renewal, assets::file(uri, headers).await?).into_response());
    };
    let is_host = matches!(caller, Some(Caller(PlayerId::HOST))) && app.gate.cookie(&headers).is_some();
    let session = app.transact(move |desk| {
        match desk.store.grant_of(key, desk.now)? {
            _ if is_host => return Ok(None),
            Some(Grant::HostKey) => {}
            Some(Grant::OneTimeKey | Grant::Pairing) => desk.store.withdraw(key)?,
            _ => return Ok(None),
        }
        Ok(Some(desk.store.issue(Grant::Session(PlayerId::HOST), desk.now)?))
    });
    Ok((session.await?.map(|token| app.set_cookie(&token)), Redirect::to("/")).into_response())
}

/// An address to open on another device.
#[derive(Serialize, TS)]
#[ts(rename = "DeviceLink")]
pub(crate) struct Link {
    url: String,
    /// The address as a QR code, for the `src` of an image.
    qr: String,
    /// No other device can open it until the server is started with `--host 0.0.0.0`.
    loopback_only: bool,
}

impl Link {
    pub(super) fn to(app: &App, path: &str) -> Result<Self> {
        let shared = app.site.shared();
        let loopback_only = shared.is_none();
        let url = shared.unwrap_or_else(|| app.site.own()) + path;
        let image = QrCode::new(&url).map_err(internal)?.render::<svg::Color>().build();
        Ok(Self { url, qr: format!("data:image/svg+xml;base64,{}", STANDARD.encode(image)), loopback_only })
    }
}

async fn pair(State(app): State<App>) -> Result<Json<Link>> {
    let code = app.transact(|desk| Ok(desk.store.issue(Grant::Pairing, desk.now)?)).await?;
    Link::to(&app, &format!("/?key={code}")).map(Json)
}

/// Leaves the browser that asks as the only host.
async fn unpair(State(app): State<App>) -> Result<impl IntoResponse> {
    let own = Grant::Session(PlayerId::HOST);
    let token = app.transact(move |desk| {
        for grant in [own, Grant::HostKey, Grant::OneTimeKey, Grant::Pairing] {
            desk.store.withdraw_all(grant)?;
        }
        Ok(desk.store.issue(own, desk.now)?)
    });
    let cookie = app.set_cookie(&token.await?);
    app.gate.forget();
    Ok((cookie, Json(Session { role: Role::Host })))
}
