//! The page's files, which a release build holds and a debug build reads from `web/`.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::app::{Code, Result};

const INDEX: &str = "index.html";

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Web;

/// It changes with any of the files, so that an open tab can tell by the index's tag that it is out of date.
fn hash_of_all() -> [u8; 32] {
    let hashes = Web::iter().filter_map(|name| Some(Web::get(&name)?.metadata.sha256_hash()));
    hashes.fold([0; 32], |all, one| std::array::from_fn(|byte| all[byte].wrapping_add(one[byte])))
}

/// The files' names stay the same from version to version, so browsers keep them but ask before each use.
pub(super) async fn file(uri: Uri, headers: HeaderMap) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => INDEX,
        name => name,
    };
    let file = Some(name).filter(|name| !name.contains("..")).and_then(Web::get);
    let file = file.ok_or_else(|| Code::NotFound.because("There is nothing at this address."))?;
    let hash = if name == INDEX { hash_of_all() } else { file.metadata.sha256_hash() };
    // Weak, because the same tag goes with the compressed form.
    let tag = format!("W/\"{}\"", URL_SAFE_NO_PAD.encode(&hash[..12]));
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
