//! Sends each request to the application or to the page's files.

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use super::state::Server;
use super::{api, assets, front_door, guard};
use crate::app::routes::PREFIX;

pub(super) fn router(server: Server) -> Router {
    // Replies are compressed lightly, since a move waits for it, and the page's files well.
    let api = any(api::answer).layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
    Router::new()
        .route("/", get(front_door::open))
        .fallback(assets::file)
        .layer(CompressionLayer::new())
        .route(&format!("{PREFIX}/{{*route}}"), api)
        .layer(from_fn_with_state(server.clone(), guard::guard))
        .with_state(server)
}
