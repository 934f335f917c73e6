//! What the server keeps to know its callers by.

use std::sync::Mutex;

use axum::http::{HeaderMap, header};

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
        let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
        let mut cookies = lines.flat_map(|line| line.split(';'));
        cookies.find_map(|cookie| cookie.trim().strip_prefix(&self.cookie_name)?.strip_prefix('='))
    }
}
