//! From a method and a path to a route.

use std::collections::BTreeSet;
use std::iter;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;

use super::list::{PREFIX, ROUTES};
use super::route::Route;
use crate::app::base::{Code, Result, bad_request};

static PATHS: LazyLock<matchit::Router<&'static str>> = LazyLock::new(|| {
    let mut paths = matchit::Router::new();
    for path in ROUTES.iter().map(|route| route.path).collect::<BTreeSet<_>>() {
        paths.insert(format!("{PREFIX}{path}"), path).expect("no two paths match one address");
    }
    paths
});

/// The methods that a path takes.
pub(crate) fn methods(path: &str) -> Vec<&'static str> {
    let routes = ROUTES.iter().filter(|route| PATHS.at(path).is_ok_and(|found| route.path == *found.value));
    routes
        .flat_map(|route| iter::once(route.method).chain((route.method == "GET").then_some("HEAD")))
        .collect()
}

/// The route, and the [`Request::params`](super::Request::params) of the path.
pub(crate) fn find(method: &str, path: &str) -> Result<(&'static Route, Vec<(String, String)>)> {
    let found = PATHS.at(path).map_err(|_| Code::NotFound.because("There is nothing at this address."))?;
    let method = if method == "HEAD" { "GET" } else { method };
    let route = ROUTES.iter().find(|route| route.path == *found.value && route.method == method);
    let route =
        route.ok_or_else(|| Code::WrongMethod.because(format!("This address does not take {method}.")))?;
    let decoded = |(name, text): (&str, &str)| {
        Ok((name.into(), percent_decode_str(text).decode_utf8().map_err(bad_request)?.into()))
    };
    Ok((route, found.params.iter().map(decoded).collect::<Result<_>>()?))
}
