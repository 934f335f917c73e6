//! The player's own games, where there is no folder to put them in.

use std::io;
use std::sync::Arc;

use super::tab::Tab;
use crate::app::{FileStamp, RuleFolder, locked};
use crate::rules::Game;
use crate::store::{RuleTexts, StoreError};

impl Tab {
    fn with_texts<T>(&self, work: impl FnOnce(&RuleTexts) -> Result<T, StoreError>) -> io::Result<T> {
        work(locked(&self.rule_texts).as_ref().ok_or(io::ErrorKind::NotConnected)?).map_err(io::Error::other)
    }
}

impl RuleFolder for Arc<Tab> {
    fn place(&self) -> String {
        "this browser".into()
    }

    fn list(&self) -> Vec<FileStamp> {
        let versions = self.with_texts(RuleTexts::versions).unwrap_or_default();
        versions
            .into_iter()
            .map(|(file, version)| FileStamp { file, version: version.into(), bytes: 0 })
            .collect()
    }

    fn load(&self, file: &str) -> Result<Game, String> {
        let text = self.with_texts(|texts| texts.read(file)).map_err(|cause| cause.to_string())?;
        Game::from_toml(&text).map_err(|fault| fault.to_string())
    }

    fn write(&self, file: &str, text: &str) -> io::Result<()> {
        self.with_texts(|texts| texts.write(file, text))
    }

    fn remove(&self, file: &str) -> io::Result<()> {
        self.with_texts(|texts| texts.remove(file))
    }
}
