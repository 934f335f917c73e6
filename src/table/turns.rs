//! The rule that makes it safe to send an action again, or to play in two tabs.

/// How far a table has got.
#[derive(Clone, Default)]
pub(crate) struct Turns {
    /// How many requests have changed the table.
    pub(crate) seq: u32,
    /// The page's name for the last of them.
    pub(crate) request: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Next,
    /// It was carried out already, and its reply was lost.
    Repeated,
    /// It was meant for the table as it stood earlier.
    Stale,
}

impl Turns {
    /// Judges a request from a page whose last view had `seq`.
    pub(crate) fn judge(&self, seq: u32, request: &str) -> Timing {
        match self.seq.checked_sub(seq) {
            Some(0) => Timing::Next,
            Some(1) if self.request == request => Timing::Repeated,
            _ => Timing::Stale,
        }
    }

    pub(crate) fn advance(&mut self, request: String) {
        *self = Self { seq: self.seq + 1, request };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_request_can_be_repeated() {
        let mut turns = Turns::default();
        turns.advance("a".into());
        turns.advance("b".into());
        let judged = [(2, "c"), (1, "b"), (1, "c"), (0, "a"), (3, "b")].map(|(seq, id)| turns.judge(seq, id));
        assert_eq!(judged, [Timing::Next, Timing::Repeated, Timing::Stale, Timing::Stale, Timing::Stale]);
    }
}
