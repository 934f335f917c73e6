//! The page's files, which a release build holds and a debug build reads from `web/`.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::error::{Code, Result};

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Web;

/// The files' names stay the same from version to version, so browsers keep them but ask before each use.
pub(super) async fn file(uri: Uri, headers: HeaderMap) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let file = Some(name).filter(|name| !name.contains("..")).and_then(Web::get);
    let file = file.ok_or_else(|| Code::NotFound.because("There is nothing at this address."))?;
    // Weak, because the same tag goes with the compressed form.
    let tag = format!("W/\"{}\"", URL_SAFE_NO_PAD.encode(&file.metadata.sha256_hash()[..12]));
    let caching = [(CACHE_CONTROL, "no-cache"), (ETAG, &tag)];
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let kind = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    Ok((caching, [(CONTENT_TYPE, kind)], file.data).into_response())
}
