//! What every request and reply passes through: the checks on where it comes from, and the page's policy.

use axum::body::{HttpBody, to_bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::listener::Peer;
use super::state::Server;
use crate::app::{Code, Result, bad_request};

/// A body that is known to be no larger is read before anything is refused.
const SMALL_BODY_BYTES: usize = 128 * 1024;

const POLICY: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
         form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn guard(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let answer = async {
        let request = read_if_small(request).await?;
        check_source(&server, &request)?;
        let _answering = peer.keep_open();
        Result::<_>::Ok(next.run(request).await)
    };
    let mut response = answer.await.into_response();
    for (name, value) in POLICY {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A reply that leaves its request's body unread closes the connection, and the client may never see it.
async fn read_if_small(request: Request) -> Result<Request> {
    if request.body().size_hint().upper().is_none_or(|size| size > SMALL_BODY_BYTES as u64) {
        return Ok(request);
    }
    let (parts, body) = request.into_parts();
    Ok(Request::from_parts(parts, to_bytes(body, SMALL_BODY_BYTES).await.map_err(bad_request)?.into()))
}

fn check_source(server: &Server, request: &Request) -> Result<()> {
    let headers = request.headers();
    let host = text(headers, "host").unwrap_or_default();
    if !server.addresses.answers_to(host) {
        let reason = "The server does not answer to this name. Start it with --public-url to give it one.";
        return Err(Code::Forbidden.because(reason));
    }
    let foreign_origin = headers.contains_key(header::ORIGIN)
        && !text(headers, "origin").is_some_and(|origin| server.addresses.is_own_origin(origin, host));
    // Another site may link to the page, but not to a route: a link carries the cookie and no origin.
    let foreign_link =
        request.uri().path().starts_with("/api/") && is_led_from_elsewhere(server, headers, host);
    if foreign_origin || foreign_link {
        return Err(Code::Forbidden.because("Requests from other sites are refused."));
    }
    Ok(())
}

fn is_led_from_elsewhere(server: &Server, headers: &HeaderMap, host: &str) -> bool {
    match (text(headers, "sec-fetch-site"), headers.get(header::REFERER)) {
        (Some(site), _) => matches!(site, "cross-site" | "same-site"),
        // Over plain HTTP a browser says no more than which page it comes from.
        (None, Some(page)) => {
            let page = String::from_utf8_lossy(page.as_bytes());
            let origin = page.split('/').take(3).collect::<Vec<_>>().join("/");
            !server.addresses.is_own_origin(&origin, host)
        }
        // Another site can hide even that, but our own page never does when it wants a document or a picture.
        (None, None) => {
            let wanted = text(headers, "accept").unwrap_or_default();
            headers.contains_key(header::COOKIE)
                && (wanted.starts_with("text/html") || wanted.starts_with("image/"))
        }
    }
}

/// A header's value, if it is there and is text.
pub(super) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
