//! Sends each request to the application or to the page's files.

use std::convert::Infallible;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use super::state::Server;
use super::{api, assets, front_door, guard};
use crate::app::routes::PREFIX;

const LONG_REPLY_BYTES: u64 = 50_000;

pub(super) fn router(server: Server) -> Router {
    // A move waits while its reply is compressed, so only long replies and the page's files are compressed well.
    let well = CompressionLayer::new()
        .quality(CompressionLevel::Precise(4))
        .compress_when(SizeAbove::new(LONG_REPLY_BYTES));
    let lightly = CompressionLayer::new().quality(CompressionLevel::Fastest);
    let api = any(api::answer).layer::<_, Infallible>(well).layer(lightly);
    Router::new()
        .route("/", get(front_door::open))
        .fallback(assets::file)
        .layer(CompressionLayer::new())
        .route(&format!("{PREFIX}/{{*route}}"), api)
        .layer(from_fn_with_state(server.clone(), guard::guard))
        .with_state(server)
}
