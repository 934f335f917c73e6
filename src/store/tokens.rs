//! Secrets that let their bearer in. Only their hashes are stored.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rand::{CryptoRng, RngExt};
use sha2::{Digest, Sha256};

use super::{MatchId, PlayerId, Result, Store, Timestamp};

/// How long a code for pairing a phone can be used.
const PAIRING_MS: i64 = 10 * 60 * 1000;

/// How many tokens of one grant stay valid. Issuing another withdraws the oldest.
const KEPT_TOKENS: u32 = 256;

/// What a token gives its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grant {
    /// Acts as this player: a browser's cookie.
    Session(PlayerId),
    /// Acts as the host, and makes a browser the host: the key in the address that `serve` prints.
    HostKey,
    /// Makes one browser the host.
    OneTimeKey,
    /// Makes one browser the host, if used soon.
    Pairing,
    /// Takes a seat in this match.
    Invitation(MatchId),
}

impl Grant {
    fn columns(self) -> (&'static str, i64) {
        match self {
            Self::Session(player) => ("session", player.0),
            Self::HostKey => ("host-key", 0),
            Self::OneTimeKey => ("one-time-key", 0),
            Self::Pairing => ("pairing", 0),
            Self::Invitation(id) => ("invitation", id.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash([u8; 32]);

impl TokenHash {
    pub(crate) fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

/// 144 random bits, as text that is safe in an address.
pub(crate) fn random_text(random: &mut impl CryptoRng) -> String {
    URL_SAFE_NO_PAD.encode(random.random::<[u8; 18]>())
}

impl Store {
    pub(crate) fn issue(&self, grant: Grant, now: Timestamp, random: &mut impl CryptoRng) -> Result<String> {
        let token = random_text(random);
        let (purpose, subject) = grant.columns();
        let row = (TokenHash::of(&token).0, purpose, subject, now);
        self.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", row)?;
        self.execute(
            "DELETE FROM tokens WHERE rowid IN (SELECT rowid FROM tokens WHERE purpose = ? AND subject = ?
             ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (purpose, subject, KEPT_TOKENS),
        )?;
        Ok(token)
    }

    pub(crate) fn grant_of(&self, token: TokenHash, now: Timestamp) -> Result<Option<Grant>> {
        let sql = "SELECT purpose, subject, issued_at FROM tokens WHERE hash = ?";
        let row = self.row(sql, [token.0], |row| <(String, i64, Timestamp)>::try_from(row))?;
        Ok(row.and_then(|(purpose, subject, issued_at)| match purpose.as_str() {
            "session" => Some(Grant::Session(PlayerId(subject))),
            "host-key" => Some(Grant::HostKey),
            "one-time-key" => Some(Grant::OneTimeKey),
            "pairing" if now - issued_at <= PAIRING_MS => Some(Grant::Pairing),
            "invitation" => Some(Grant::Invitation(MatchId(subject))),
            _ => None,
        }))
    }

    /// Of a token that is valid.
    pub(crate) fn issued_at(&self, token: TokenHash) -> Result<Timestamp> {
        self.value("SELECT issued_at FROM tokens WHERE hash = ?", [token.0])
    }

    pub(crate) fn withdraw(&self, token: TokenHash) -> Result<()> {
        self.execute("DELETE FROM tokens WHERE hash = ?", [token.0])
    }

    pub(crate) fn withdraw_all(&self, grant: Grant) -> Result<()> {
        self.execute("DELETE FROM tokens WHERE purpose = ? AND subject = ?", grant.columns())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha20Rng;

    use super::*;

    #[test]
    fn a_pairing_code_expires_and_a_key_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let random = &mut ChaCha20Rng::seed_from_u64(1);
        let mut issue = |grant| TokenHash::of(&store.issue(grant, 0, random).unwrap());
        let (code, key) = (issue(Grant::Pairing), issue(Grant::HostKey));
        assert_eq!(store.grant_of(code, PAIRING_MS).unwrap(), Some(Grant::Pairing));
        assert_eq!(store.grant_of(code, PAIRING_MS + 1).unwrap(), None);
        assert_eq!(store.grant_of(key, PAIRING_MS + 1).unwrap(), Some(Grant::HostKey));
    }
}
