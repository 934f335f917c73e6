//! Becoming the host, on this machine or on a phone.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Code, Result, internal};
use crate::app::context::App;
use crate::app::sessions;
use crate::store::{Grant, PlayerId, TokenHash};

#[derive(Serialize, TS)]
pub(crate) struct Session {
    role: Role,
    /// A site that links for friends should lead to.
    site: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum Role {
    Host,
    Guest,
    Stranger,
}

pub(super) fn session(app: &App, request: &Request) -> Result<Reply> {
    let role = match request.caller {
        Some(PlayerId::HOST) => Role::Host,
        Some(_) => Role::Guest,
        None => Role::Stranger,
    };
    Reply::json(Session { role, site: app.platform.address().site })
}

#[derive(Deserialize)]
struct Knock {
    key: String,
}

pub(super) fn use_key(app: &App, request: &Request) -> Result<Reply> {
    let Knock { key } = request.json()?;
    let spent = || {
        Code::NotFound.because("This link has been used, or is too old. Get a new one where you got this.")
    };
    let token = sessions::trade_key(app, TokenHash::of(&key))?.ok_or_else(spent)?;
    Reply::with_session(Some(token), Session { role: Role::Host, site: app.platform.address().site })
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
        let address = app.platform.address();
        let (url, loopback_only) = (address.url + path, !address.is_shared);
        let image = QrCode::new(&url).map_err(internal)?.render::<svg::Color>().build();
        Ok(Self { url, qr: format!("data:image/svg+xml;base64,{}", STANDARD.encode(image)), loopback_only })
    }
}

pub(super) fn pair(app: &App, _: &Request) -> Result<Reply> {
    let code = app.transact(|desk| desk.issue(Grant::Pairing))?;
    Reply::json(Link::to(app, &sessions::page_for_key(&code))?)
}

/// Leaves the browser that asks as the only host.
pub(super) fn unpair(app: &App, _: &Request) -> Result<Reply> {
    Reply::with_session(
        Some(sessions::renew_host(app)?),
        Session { role: Role::Host, site: app.platform.address().site },
    )
}
