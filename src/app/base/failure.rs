//! How a request fails.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::store::StoreError;
use crate::table::Objection;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "FailureCode")]
pub(crate) enum Code {
    BadRequest,
    Stranger,
    Forbidden,
    NotFound,
    WrongMethod,
    Stale,
    TooLarge,
    Refused,
    TooMany,
    Internal,
    NotSaved,
}

impl Code {
    /// A failure of this kind, with a sentence for the player.
    pub(crate) fn because(self, reason: impl ToString) -> Failure {
        Failure { code: self, error: reason.to_string(), table: None }
    }

    /// The HTTP status that goes with it.
    pub(crate) const fn status(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::Stranger => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::WrongMethod => 405,
            Self::Stale => 409,
            Self::TooLarge => 413,
            Self::Refused => 422,
            Self::TooMany => 429,
            Self::Internal => 500,
            Self::NotSaved => 507,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub(crate) struct Failure {
    pub(crate) code: Code,
    pub(crate) error: String,
    /// The table as it stands, when an action on it was stale or refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "TableView")]
    pub(crate) table: Option<Box<Value>>,
}

/// For `map_err`, where the cause is the caller's input.
pub(crate) fn bad_request(cause: impl ToString) -> Failure {
    Code::BadRequest.because(cause)
}

/// For `map_err`, where the cause is a fault of ours.
pub(crate) fn internal(cause: impl ToString) -> Failure {
    let cause = cause.to_string();
    tracing::error!("{cause}");
    Code::Internal.because(format!("The server failed: {cause}"))
}

pub(crate) fn not_saved(cause: impl ToString) -> Failure {
    let cause = cause.to_string();
    tracing::error!("the database failed: {cause}");
    let advice = "Check that the server's disk has room and can be written to.";
    Code::NotSaved.because(format!("That was not saved ({cause}). {advice}"))
}

impl From<StoreError> for Failure {
    fn from(cause: StoreError) -> Self {
        match cause {
            StoreError::Sqlite(_) => not_saved(cause),
            StoreError::Unreadable(_) => internal(cause),
        }
    }
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        Code::Refused.because(objection)
    }
}
