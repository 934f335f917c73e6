//! Answers the page's requests. A job goes out as JSON, and its answer comes back the same way.

use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tab::{Browser, Tab};
use crate::app::jobs::{Job, Recipient};
use crate::app::routes::{self, PREFIX, Reply, Request};
use crate::app::{App, Desk, Platform, Result, RunningClocks, internal, locked};
use crate::store::{Keeping, PlayerId, RuleTexts, Store};

const JSON: &str = "application/json";

/// The application, for one player who is its host.
pub struct Engine {
    app: App,
    tab: Arc<Tab>,
    folder: PathBuf,
    /// As they were when the databases were last closed.
    clocks: RunningClocks,
    /// What follows each job that is out.
    sequels: HashMap<u32, Recipient<Result<Reply>>>,
    jobs_sent: u32,
}

/// A reply, or a job that must be done first.
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// The body's media type.
    pub kind: &'static str,
    /// The name to save the body under.
    pub file: Option<String>,
    /// If the body is a job, its number for [`Engine::resume`].
    pub job: Option<u32>,
    /// The reply or the job.
    pub body: Vec<u8>,
}

impl Engine {
    /// Its databases are in `folder`, and closed.
    pub fn new(browser: Browser, folder: &Path) -> Self {
        let (desk, rule_texts, background_jobs) = Default::default();
        let tab = Arc::new(Tab { browser, desk, rule_texts, background_jobs });
        let app = App::new(Box::new(tab.clone()), Box::new(tab.clone()));
        let (clocks, sequels, jobs_sent) = Default::default();
        Self { app, tab, folder: folder.into(), clocks, sequels, jobs_sent }
    }

    /// Opens the stored databases, which no other tab may have open.
    pub fn open(&mut self) -> Result<(), String> {
        self.open_as(Keeping::Stored)
    }

    /// Opens copies of them in memory, for when they cannot be written to.
    pub fn open_copy(&mut self) -> Result<(), String> {
        self.open_as(Keeping::Copied)
    }

    /// Opens new ones in memory, for when they cannot be read.
    pub fn open_empty(&mut self) -> Result<(), String> {
        self.open_as(Keeping::Empty)
    }

    fn open_as(&mut self, keeping: Keeping) -> Result<(), String> {
        self.close();
        let store = Store::open_alone(&self.folder, keeping).map_err(|cause| cause.to_string())?;
        let rule_texts = RuleTexts::open(&self.folder, keeping).map_err(|cause| cause.to_string())?;
        let mut desk = Desk::new(store, self.tab.seed());
        desk.resume_clocks(mem::take(&mut self.clocks));
        *locked(&self.tab.desk) = Some(desk);
        *locked(&self.tab.rule_texts) = Some(rule_texts);
        Ok(())
    }

    /// Leaves the databases to another tab.
    pub fn close(&mut self) {
        if let Some(desk) = locked(&self.tab.desk).take() {
            self.clocks = desk.into_running_clocks();
        }
        *locked(&self.tab.rule_texts) = None;
    }

    /// `address` is a route's path and query, without the prefix.
    pub fn ask(&mut self, method: &str, address: &str, body: Vec<u8>, is_json: bool) -> Answer {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let reply = routes::find(method, &format!("{PREFIX}{path}")).and_then(|(route, params)| {
            let request =
                Request { caller: Some(PlayerId::HOST), params, query: query.into(), body, is_json };
            route.answer(&self.app, &request)
        });
        self.answer(reply)
    }

    /// Goes on with what the [`JobRunner`](super::JobRunner) made of a job.
    pub fn resume(&mut self, job: u32, outcome: &str) -> Answer {
        let outcome = serde_json::from_str(outcome).unwrap_or_else(|cause| Err(internal(cause)));
        let sequel = self.sequels.remove(&job).ok_or_else(|| internal("no such job is out"));
        self.answer(sequel.and_then(|then| then(outcome)))
    }

    /// Drops a job that nobody waits for any longer.
    pub fn forget(&mut self, job: u32) {
        self.sequels.remove(&job);
    }

    /// The next job that the application has started for itself.
    pub fn background_job(&mut self) -> Option<Answer> {
        let (job, then) = locked(&self.tab.background_jobs).pop_front()?;
        let sequel = move |outcome| {
            then(outcome);
            Ok(Reply::Json(Vec::new()))
        };
        Some(self.answer(Ok(Reply::Later(Box::new(job), Box::new(sequel)))))
    }

    fn answer(&mut self, reply: Result<Reply>) -> Answer {
        let answer = reply.and_then(|reply| match reply {
            Reply::Json(json) | Reply::Session { json, .. } => Ok(Answer::json(200, json)),
            Reply::File { name, kind, chunks } => {
                let body = chunks.collect::<Result<Vec<_>>>()?.concat();
                Ok(Answer { kind, file: Some(name), ..Answer::json(200, body) })
            }
            Reply::Later(job, then) => self.send_out(&job, then),
        });
        answer.unwrap_or_else(|failure| {
            Answer::json(failure.code.status(), serde_json::to_vec(&failure).unwrap_or_default())
        })
    }

    fn send_out(&mut self, job: &Job, then: Recipient<Result<Reply>>) -> Result<Answer> {
        let body = serde_json::to_vec(job).map_err(internal)?;
        self.jobs_sent += 1;
        self.sequels.insert(self.jobs_sent, then);
        Ok(Answer { job: Some(self.jobs_sent), ..Answer::json(202, body) })
    }
}

impl Answer {
    const fn json(status: u16, body: Vec<u8>) -> Self {
        Self { status, kind: JSON, file: None, job: None, body }
    }
}
