//! Axum's extractors, failing in the API's own shape.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{Code, Failure, Result};

pub(super) struct Json<T>(pub(super) T);
pub(super) struct Path<T>(pub(super) T);
pub(super) struct Query<T>(pub(super) T);
pub(super) struct Bytes(pub(super) axum::body::Bytes);

fn rejected(status: StatusCode, reason: String) -> Failure {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Code::TooLarge.because("The request is too large."),
        _ => Code::BadRequest.because(reason),
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let body = axum::Json::from_request(request, state).await;
        body.map(|body| Self(body.0)).map_err(|cause| rejected(cause.status(), cause.body_text()))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl<S: Send + Sync> FromRequest<S> for Bytes {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let body = axum::body::Bytes::from_request(request, state).await;
        body.map(Self).map_err(|cause| rejected(cause.status(), cause.body_text()))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|cause| rejected(cause.status(), cause.body_text()))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|cause| rejected(cause.status(), cause.body_text()))
    }
}
