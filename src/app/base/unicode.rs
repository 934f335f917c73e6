//! What takes Unicode's tables. A browser has its own, and ours would add 70 KB to a first visit.

pub(crate) use tables::{is_combining_mark, nfc, nfkc};

#[cfg(not(target_family = "wasm"))]
mod tables {
    use unicode_normalization::UnicodeNormalization;
    pub(crate) use unicode_normalization::char::is_combining_mark;

    pub(crate) fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    pub(crate) fn nfkc(text: &str) -> String {
        text.nfkc().collect()
    }
}

#[cfg(target_family = "wasm")]
mod tables {
    use js_sys::{JsString, RegExp};

    pub(crate) fn is_combining_mark(letter: char) -> bool {
        RegExp::new(r"\p{M}", "u").test(&letter.to_string())
    }

    pub(crate) fn nfc(text: &str) -> String {
        JsString::from(text).normalize("NFC").into()
    }

    pub(crate) fn nfkc(text: &str) -> String {
        JsString::from(text).normalize("NFKC").into()
    }
}
