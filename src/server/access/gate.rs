//! What the server keeps to know its callers by.

use std::sync::Mutex;

use axum::http::{HeaderMap, HeaderValue, header};

use super::throttle::Throttle;

pub(crate) struct Gate {
    pub(super) cookie_name: String,
    pub(super) throttle: Mutex<Throttle>,
}

impl Gate {
    pub(crate) fn new(installation: &str) -> Self {
        Self { cookie_name: format!("patience-{installation}"), throttle: Mutex::default() }
    }

    pub(crate) fn cookie<'a>(&self, headers: &'a HeaderMap) -> Option<&'a str> {
        // Other programs on this host set cookies too, which may hold any bytes.
        let lines = headers.get_all(header::COOKIE).iter().map(HeaderValue::as_bytes);
        let mut cookies = lines.flat_map(|line| line.split(|&byte| byte == b';')).flat_map(str::from_utf8);
        cookies.find_map(|cookie| cookie.trim().strip_prefix(&self.cookie_name)?.strip_prefix('='))
    }
}
