//! The application's state, and what it asks of the server or browser that it runs in.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::base::{Desk, Result, internal};
use super::catalogue::{Catalogue, OwnGames, RuleFolder};
use super::jobs::{DealPool, Job, Recipient};
use crate::store::{MatchId, PlayerId, Timestamp, TokenHash};

/// Work on the database, with the type of its result hidden.
pub(crate) type Transaction = Box<dyn FnOnce(&mut Desk) -> Result<Box<dyn Any + Send>> + Send>;

pub(crate) trait Platform: Send + Sync {
    /// Runs `work` in [`Desk::transact`], and returns once that is stored.
    fn transact(&self, work: Transaction) -> Result<Box<dyn Any + Send>>;

    /// Queues a job that no request waits for, and returns at once. `then` may use the database.
    fn start(&self, job: Job, then: Recipient);

    fn now(&self) -> Timestamp;

    /// Bytes that nobody can predict.
    fn seed(&self) -> [u8; 32];

    fn address(&self) -> Address;
}

/// Where the page is, for links to it.
pub(crate) struct Address {
    /// With no slash at its end.
    pub(crate) url: String,
    /// Whether other devices can reach it.
    pub(crate) is_shared: bool,
    /// A site that links for friends lead to instead. It ends in a slash.
    pub(crate) site: Option<String>,
}

/// What every route shares. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(super) platform: Box<dyn Platform>,
    pub(super) own_games: OwnGames,
    pub(super) deal_pool: Mutex<DealPool>,
    /// Tokens already looked up, so that a request need not wait for the database twice.
    pub(super) known_tokens: Mutex<HashMap<TokenHash, PlayerId>>,
    /// The matches that have a job under way.
    pub(super) busy_matches: Mutex<HashSet<MatchId>>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub(crate) fn new(platform: Box<dyn Platform>, rule_folder: Box<dyn RuleFolder>) -> Self {
        Self(Arc::new(Shared {
            platform,
            own_games: OwnGames::new(rule_folder),
            deal_pool: Mutex::default(),
            known_tokens: Mutex::default(),
            busy_matches: Mutex::default(),
        }))
    }

    /// Runs `work` as one transaction, and returns once that is stored. On a failure nothing is changed.
    ///
    /// Every player waits meanwhile, so bounded work comes before or after it, and a search is a job.
    pub(crate) fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Desk) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = self.platform.transact(Box::new(|desk| Ok(Box::new(work(desk)?))))?;
        result.downcast().map(|value| *value).map_err(|_| internal("a transaction gave another's result"))
    }

    /// A transaction that looks games up by name, or names them.
    pub(super) fn with_catalogue<T: Send + 'static>(
        &self,
        player: PlayerId,
        work: impl FnOnce(&mut Desk, Catalogue) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.own_games.contents();
        self.transact(move |desk| work(desk, Catalogue::new(player, own, desk.store.game_keys()?)))
    }

    pub(super) fn catalogue(&self, player: PlayerId) -> Result<Catalogue> {
        self.with_catalogue(player, |_, catalogue| Ok(catalogue))
    }

    /// A generator that nobody can predict.
    pub(super) fn random(&self) -> ChaCha20Rng {
        ChaCha20Rng::from_seed(self.platform.seed())
    }
}
