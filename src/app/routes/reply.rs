//! What a handler gives back.

use std::iter;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::app::base::{Result, internal};
use crate::app::jobs::{Job, Recipient, recipient};

pub(crate) enum Reply {
    Json(Vec<u8>),
    /// JSON, for a caller who is from now on known by this token.
    Session {
        token: String,
        json: Vec<u8>,
    },
    /// For the browser to save. The name is ours, never a user's. A failed chunk breaks the download off, so that a
    /// part is never taken for the whole.
    File {
        name: String,
        kind: &'static str,
        chunks: Chunks,
    },
    /// The reply follows from a job's answer.
    Later(Box<Job>, Recipient<Result<Reply>>),
}

/// Each may wait for the database.
pub(crate) type Chunks = Box<dyn Iterator<Item = Result<Vec<u8>>> + Send>;

fn to_json(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(internal)
}

impl Reply {
    pub(super) fn json(value: impl Serialize) -> Result<Self> {
        to_json(&value).map(Self::Json)
    }

    pub(super) fn with_session(token: Option<String>, value: impl Serialize) -> Result<Self> {
        let json = to_json(&value)?;
        Ok(match token {
            Some(token) => Self::Session { token, json },
            None => Self::Json(json),
        })
    }

    pub(super) fn file(name: String, kind: &'static str, contents: Vec<u8>) -> Result<Self> {
        Ok(Self::File { name, kind, chunks: Box::new(iter::once(Ok(contents))) })
    }

    /// The job's answer as it is.
    pub(super) fn answer_of(job: Job) -> Result<Self> {
        Self::after(job, |answer: Result<Value>| Self::json(answer?))
    }

    pub(super) fn after<Answer: DeserializeOwned>(
        job: Job,
        then: impl FnOnce(Result<Answer>) -> Result<Self> + Send + 'static,
    ) -> Result<Self> {
        Ok(Self::Later(Box::new(job), recipient(then)))
    }
}
