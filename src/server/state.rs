//! What every request shares.

use std::sync::Arc;

use super::access::gate::Gate;
use super::addresses::Addresses;
use super::workers::Workers;
use crate::app::{App, Result, internal};

#[derive(Clone)]
pub(super) struct Server {
    pub(super) app: App,
    pub(super) gate: Arc<Gate>,
    pub(super) addresses: Arc<Addresses>,
    pub(super) workers: Workers,
}

impl Server {
    /// Runs the application, which may wait for the database, off the threads that serve connections.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let app = self.app.clone();
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(internal)?
    }
}
