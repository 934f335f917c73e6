//! How a request fails.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use ts_rs::TS;

use super::view::TableView;
use crate::store::StoreError;
use crate::table::Objection;

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "FailureCode")]
pub(super) enum Code {
    BadRequest,
    Stranger,
    Forbidden,
    NotFound,
    Stale,
    TooLarge,
    Refused,
    TooMany,
    Internal,
    NotSaved,
}

impl Code {
    /// A failure of this kind, with a sentence for the player.
    pub(super) fn because(self, reason: impl ToString) -> Failure {
        Failure { code: self, error: reason.to_string(), table: None }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::Stranger => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Stale => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Refused => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::NotSaved => StatusCode::INSUFFICIENT_STORAGE,
        }
    }
}

#[derive(Clone, Serialize, TS)]
pub(super) struct Failure {
    pub(super) code: Code,
    pub(super) error: String,
    /// The table as it stands, when an action on it was stale or refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) table: Option<Box<TableView>>,
}

/// For `map_err`, where the cause is the caller's input.
pub(super) fn bad_request(cause: impl ToString) -> Failure {
    Code::BadRequest.because(cause)
}

/// For `map_err`, where the cause is a fault of ours.
pub(super) fn internal(cause: impl ToString) -> Failure {
    let cause = cause.to_string();
    tracing::error!("{cause}");
    Code::Internal.because(format!("The server failed: {cause}"))
}

pub(super) fn not_saved(cause: impl ToString) -> Failure {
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

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.code.status(), Json(self)).into_response()
    }
}
