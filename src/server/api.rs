//! Turns an HTTP request into the application's, and its reply into a response.

use std::io;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::StatusCode;
use axum::http::header::{ALLOW, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::{Instant, timeout_at};

use super::guard::text;
use super::limits;
use super::listener::Peer;
use super::state::Server;
use crate::app::routes::{self, Chunks, Reply};
use crate::app::{Code, Failure, Result, bad_request};

const JSON: [(axum::http::HeaderName, &str); 1] = [(CONTENT_TYPE, "application/json")];

pub(super) async fn answer(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
) -> Result<Response> {
    let (head, body) = request.into_parts();
    let (route, params) = match routes::find(head.method.as_str(), head.uri.path()) {
        Err(failure) if failure.code == Code::WrongMethod => {
            return Ok(([(ALLOW, routes::methods(head.uri.path()).join(","))], failure).into_response());
        }
        found => found?,
    };
    let caller = server.admit(&peer, &head.headers).await?;
    let body = read_body(body, limits::IDLE, |bytes| route.admit(caller, bytes)).await?;
    let kind = text(&head.headers, "content-type").and_then(|kind| kind.parse::<mime::Mime>().ok());
    let is_json = kind.is_some_and(|kind| kind.subtype() == mime::JSON || kind.suffix() == Some(mime::JSON));
    let query = head.uri.query().unwrap_or_default().into();
    let request = routes::Request { caller, params, query, body, is_json };

    let mut reply = server.run(move |app| route.answer(app, &request)).await?;
    loop {
        reply = match reply {
            Reply::Json(json) => return Ok((JSON, json).into_response()),
            Reply::Session { token, json } => {
                return Ok((server.set_cookie(&token), JSON, json).into_response());
            }
            Reply::File { name, kind, chunks } => return Ok(download(server, &name, kind, chunks)),
            Reply::Later(job, then) => {
                let answer = server.workers.answer(*job).await;
                server.run(|_| then(answer)).await?
            }
        };
    }
}

/// Reads a body for as long as `admit` allows its size, and it keeps up its pace.
async fn read_body(body: Body, patience: Duration, admit: impl Fn(usize) -> Result<()>) -> Result<Vec<u8>> {
    admit(0)?;
    let (began, mut bytes) = (Instant::now(), Vec::new());
    let mut parts = body.into_data_stream();
    loop {
        let earned = Duration::from_secs(bytes.len() as u64) / limits::BODY_BYTES_A_SECOND;
        let next = timeout_at((began + earned).min(Instant::now()) + patience, parts.next()).await;
        let Some(part) = next.map_err(|_| bad_request("The request took too long to arrive."))? else {
            return Ok(bytes);
        };
        bytes.extend_from_slice(&part.map_err(bad_request)?);
        admit(bytes.len())?;
    }
}

fn download(server: Server, name: &str, kind: &str, chunks: Chunks) -> Response {
    let next = move |mut chunks: Chunks| {
        let server = server.clone();
        async move { server.run(|_| Ok(chunks.next().transpose()?.map(|chunk| (chunk, chunks)))).await }
    };
    let body = Body::from_stream(
        stream::try_unfold(chunks, next).map_err(|failure| io::Error::other(failure.error)),
    );
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &disposition)], body).into_response()
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.code.status()).unwrap_or_default(), axum::Json(self)).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_body_that_drips_is_cut_off() {
        let drips = stream::repeat(()).then(|()| async {
            tokio::time::sleep(Duration::from_millis(5)).await;
            Ok::<_, io::Error>(" ")
        });
        let read =
            read_body(Body::from_stream(drips.take(1000)), Duration::from_millis(50), |_| Ok(())).await;
        assert_eq!(read.unwrap_err().error, "The request took too long to arrive.");
    }
}
