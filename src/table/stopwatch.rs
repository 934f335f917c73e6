//! A game's clock, which runs only while someone is at the table.

/// The most that a silence counts for. The page reports in more often than this.
const LONGEST_SILENCE_MS: i64 = 30_000;

/// Takes the time of day, in milliseconds, from its caller.
pub(crate) struct Stopwatch {
    elapsed_ms: i64,
    last_heard: Option<i64>,
}

impl Stopwatch {
    pub(crate) fn stopped_at(elapsed_ms: i64) -> Self {
        Self { elapsed_ms, last_heard: None }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.last_heard.is_some()
    }

    pub(crate) fn read(&self, now: i64) -> i64 {
        self.elapsed_ms + self.last_heard.map_or(0, |heard| (now - heard).clamp(0, LONGEST_SILENCE_MS))
    }

    /// Counts the time up to `now`, and then runs on or stops.
    pub(crate) fn set_running(&mut self, running: bool, now: i64) {
        *self = Self { elapsed_ms: self.read(now), last_heard: running.then_some(now) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_away_from_the_table_does_not_count() {
        let mut watch = Stopwatch::stopped_at(500);
        watch.set_running(true, 1_000);
        watch.set_running(false, 3_000);
        assert_eq!(watch.read(1_000_000), 2_500);

        watch.set_running(true, 1_000_000);
        assert_eq!(watch.read(9_000_000), 2_500 + LONGEST_SILENCE_MS);
        assert_eq!(watch.read(0), 2_500, "the system's clock was set back");
    }
}
