//! The limits that docs/hosting.md states, and the count of each client's requests.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::store::PlayerId;

pub(super) const REQUEST_BYTES: usize = 64 * 1024;
pub(super) const IMPORT_BYTES: usize = 256 * 1024 * 1024;
/// Room for the largest record in UTF-16.
pub(super) const FILE_BYTES: usize = 2 * crate::formats::MAX_BYTES + 2;
pub(super) const OWN_GAMES: usize = 200;
pub(super) const SETTINGS_BYTES: usize = 16 * 1024;
pub(super) const REQUEST_ID_BYTES: usize = 64;
pub(super) const NAME_CHARS: usize = 32;

pub(super) const DEALS_A_MATCH: u32 = 20;
pub(super) const MINUTES_A_MATCH: u32 = 366 * 24 * 60;
pub(super) const SEATS_A_MATCH: usize = 256;
pub(super) const SEATS_A_DEVICE: usize = 8;
pub(super) const OPEN_MATCHES: usize = 50;

/// In each of the solver's lanes.
pub(super) const SEARCHES_WAITING: usize = 64;
/// For the tables of one search.
pub(super) const SEARCH_BYTES: usize = 256 * 1024 * 1024;

pub(super) const CONNECTIONS: usize = 2000;
pub(super) const CONNECTIONS_AN_ADDRESS: usize = 128;
/// How long a connection may take to send its next request, or the next part of a body.
pub(super) const IDLE: Duration = Duration::from_secs(30);

const REQUESTS_A_SECOND: u32 = 50;
const REQUEST_BURST: u32 = 500;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Client {
    Guest(PlayerId),
    Stranger(IpAddr),
}

/// Lets each client make a burst of requests, and then go on at a steady rate.
#[derive(Default)]
pub(super) struct Throttle {
    /// When each client's allowance will be full again.
    rested_at: HashMap<Client, Instant>,
}

impl Throttle {
    pub(super) fn admit(&mut self, client: Client, now: Instant) -> bool {
        let cost = Duration::from_secs(1) / REQUESTS_A_SECOND;
        if self.rested_at.len() == self.rested_at.capacity() {
            self.rested_at.retain(|_, rested_at| *rested_at > now);
        }
        let rested_at = self.rested_at.entry(client).or_insert(now);
        let later = now.max(*rested_at) + cost;
        let admitted = later <= now + cost * REQUEST_BURST;
        if admitted {
            *rested_at = later;
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_gets_a_burst_and_then_a_steady_rate() {
        let mut throttle = Throttle::default();
        let mut admitted = |guest, at| (0..1000).filter(|_| throttle.admit(Client::Guest(guest), at)).count();
        let start = Instant::now();
        assert_eq!(admitted(PlayerId(2), start), REQUEST_BURST as usize);
        assert_eq!(admitted(PlayerId(3), start), REQUEST_BURST as usize);
        assert_eq!(admitted(PlayerId(2), start + Duration::from_secs(1)), REQUESTS_A_SECOND as usize);
    }
}
