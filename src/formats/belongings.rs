//! The lines of an exported history that are not records. A reader of records passes over them.

use std::iter;

use super::split::{Chunk, Content, Splitter};

pub(super) fn is_belonging(object: &[u8]) -> bool {
    object.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"belonging\""))
}

/// The line at which each begins, and its JSON.
pub(crate) fn belongings(file: &[u8]) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let mut splitter = Splitter::new(file);
    iter::from_fn(move || splitter.next_chunk().ok()?).filter_map(|Chunk { line, content }| match content {
        Content::Object(object) if is_belonging(&object) => Some((line, object)),
        _ => None,
    })
}
