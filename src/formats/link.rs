//! A record in a form that fits in a URL: its JSON, compressed by zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{FormatError, MAX_BYTES};

/// Names the form and its version, and lets a link be found inside a URL or a message.
const PREFIX: &str = "pt1.";
const BEST_COMPRESSION: u8 = 9;

pub(super) fn encode(json: &[u8]) -> String {
    PREFIX.to_owned() + &pack(json)
}

/// What follows a link's prefix.
pub(crate) fn pack(json: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, BEST_COMPRESSION))
}

/// The payload of the link that `text` holds, if it holds one.
pub(super) fn find(text: &str) -> Option<&str> {
    let (before, after) = text.rsplit_once(PREFIX)?;
    let payload = after.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next()?;
    (!before.ends_with(char::is_alphanumeric) && !payload.is_empty()).then_some(payload)
}

/// The JSON in a payload. Inflation stops at [`MAX_BYTES`], and zlib's checksum catches damage.
pub(crate) fn decode(payload: &str) -> Result<Vec<u8>, FormatError> {
    let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| FormatError::BrokenLink)?;
    decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => FormatError::TooLarge,
        _ => FormatError::BrokenLink,
    })
}
