//! The server's limits, which the manual states for hosts.

use std::time::Duration;

/// For the tables of all searches together.
pub(super) const SEARCH_BYTES: usize = 768 << 20;

pub(super) const CONNECTIONS: usize = 2000;
pub(super) const CONNECTIONS_AN_ADDRESS: usize = 128;
/// How long a connection may take to send its next request, or the next part of a body.
pub(super) const IDLE: Duration = Duration::from_secs(30);
/// The least rate at which a body must arrive, once it has taken longer than `IDLE`.
pub(super) const BODY_BYTES_A_SECOND: u32 = 1024;

pub(super) const REQUESTS_A_SECOND: u32 = 50;
pub(super) const REQUEST_BURST: u32 = 500;
