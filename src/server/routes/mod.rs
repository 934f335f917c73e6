//! Every route. A route cannot be added without saying who may use it.

pub(super) mod coach;
pub(super) mod daily;
pub(super) mod editor;
pub(super) mod games;
pub(super) mod history;
pub(super) mod matches;
pub(super) mod records;
pub(super) mod session;
pub(super) mod settings;
pub(super) mod sharing;
pub(super) mod tables;
pub(super) mod transfer;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::http::Method;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{self, MethodFilter, MethodRouter};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::access::{Access, admit};
use super::{App, assets, guard, limits};

pub(super) const PREFIX: &str = "/api/v1";

pub(super) fn all() -> impl Iterator<Item = Route> {
    [
        session::routes(),
        games::routes(),
        tables::routes(),
        coach::routes(),
        settings::routes(),
        history::routes(),
        transfer::routes(),
        editor::routes(),
        sharing::routes(),
        records::routes(),
        daily::routes(),
        matches::routes(),
    ]
    .into_iter()
    .flatten()
}

pub(super) struct Route {
    pub(super) access: Access,
    #[cfg_attr(not(test), expect(dead_code, reason = "the pinned list of routes reads it"))]
    pub(super) method: Method,
    pub(super) path: &'static str,
    service: MethodRouter<App>,
}

impl Route {
    fn new<T: 'static>(
        access: Access,
        method: Method,
        path: &'static str,
        handler: impl Handler<T, App>,
    ) -> Self {
        let filter = MethodFilter::try_from(method.clone()).expect("routes use the standard methods");
        Self { access, method, path, service: routing::on(filter, handler) }
    }

    /// Lets the route take a larger body than usual.
    fn taking(self, bytes: usize) -> Self {
        Self { service: self.service.layer(DefaultBodyLimit::max(bytes)), ..self }
    }
}

pub(super) fn router(app: &App) -> Router {
    let gate = |access| from_fn_with_state((app.clone(), access), admit);
    let api = all().fold(Router::new(), |router, route| {
        router.route(&format!("{PREFIX}{}", route.path), route.service.route_layer(gate(route.access)))
    });
    // Replies are compressed lightly, since a move waits for it, and the page's files well.
    let page = Router::new()
        .route("/", routing::get(session::front_door).route_layer(gate(Access::Anyone)))
        .fallback(assets::file)
        .layer(CompressionLayer::new());
    api.layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .merge(page)
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(RequestBodyTimeoutLayer::new(limits::IDLE))
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

/// A reply that the browser saves as a file. The name is ours, never a user's.
fn download(name: &str, kind: &str, body: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &disposition)], body).into_response()
}
