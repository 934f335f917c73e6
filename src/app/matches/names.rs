//! Players' names, and when one could pass for another.

use crate::app::base::unicode::{is_combining_mark, nfc, nfkc};
use crate::app::base::{Result, bad_request, limits};

/// Shows nothing, or turns the text round.
fn is_dropped(letter: char) -> bool {
    (letter.is_control() && !letter.is_whitespace())
        || matches!(
            letter,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
        )
        || matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(letter, '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFC}')
        || matches!(letter, '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D159}' | '\u{1D173}'..='\u{1D17A}')
}

/// Shows nothing itself, but shapes its neighbours in an emoji or a joined script.
fn is_shaping(letter: char) -> bool {
    matches!(letter, '\u{180B}'..='\u{180F}' | '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E0FFF}')
}

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as typed, with its spaces tidied.
pub(crate) fn clean_name(typed: &str) -> Result<String> {
    let name = tidied(&nfc(&typed.replace(is_dropped, "")));
    let is_blank = plain(&name).chars().all(|letter| letter == ' ' || is_combining_mark(letter));
    if is_blank || name.chars().count() > limits::NAME_CHARS {
        return Err(bad_request(format!("A name has from 1 to {} characters.", limits::NAME_CHARS)));
    }
    Ok(name)
}

/// In ordinary letters, where it has wide or ornate ones.
fn plain(name: &str) -> String {
    tidied(&nfkc(&name.replace(|letter| is_dropped(letter) || is_shaping(letter), "")))
}

/// Names that differ only in case, or in how they are encoded, are the same player's.
pub(crate) fn name_key(name: &str) -> String {
    plain(name).to_lowercase()
}

/// By Unicode's table of confusable letters, where "I" is like "l" but "i" is not.
#[cfg(feature = "server")]
pub(super) fn look_alike(one: &str, other: &str) -> bool {
    let shape = |name: &str| unicode_security::skeleton(name).collect::<String>().to_lowercase();
    shape(&name_key(one)) == shape(&name_key(other)) || shape(&plain(one)) == shape(&plain(other))
}

/// With no server every name is typed on one device, so the table is not worth its download.
#[cfg(not(feature = "server"))]
pub(super) fn look_alike(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}
