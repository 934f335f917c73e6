//! What a handler is asked, whether it came over HTTP or from a page's worker.

use serde::de::DeserializeOwned;

use crate::app::base::{Code, Failure, Result, bad_request};
use crate::store::{MatchId, PlayId, PlayerId};

/// In the query of any route, it names the one of the host's household who asks.
const PERSON: &str = "as_person";

pub(crate) struct Request {
    /// None for a stranger.
    pub(crate) caller: Option<PlayerId>,
    /// What the route's path had in braces, decoded.
    pub(crate) params: Vec<(String, String)>,
    /// What follows the `?`.
    pub(crate) query: String,
    pub(crate) body: Vec<u8>,
    /// Whether the body is declared as JSON, which another site's form cannot do.
    pub(crate) is_json: bool,
}

impl Request {
    /// Whose games and settings are meant.
    pub(super) fn player(&self) -> Result<PlayerId> {
        self.person()?.map_or_else(|| self.device(), Ok)
    }

    /// Whose matches and challenges are meant, which a household shares.
    pub(super) fn device(&self) -> Result<PlayerId> {
        self.caller.ok_or_else(stranger)
    }

    /// `Route::answer` checks that the caller may act for them.
    pub(super) fn person(&self) -> Result<Option<PlayerId>> {
        let named = form_urlencoded::parse(self.query.as_bytes()).find(|(key, _)| key == PERSON);
        let read =
            |id: &str| id.parse().map_err(|_| bad_request(format!("“{id}” is not a person's number.")));
        named.map(|(_, id)| read(&id).map(PlayerId)).transpose()
    }

    pub(super) fn param(&self, name: &str) -> &str {
        let found = self.params.iter().find(|(key, _)| key == name);
        &found.expect("a handler asks only for what its route's path has").1
    }

    pub(super) fn number(&self, name: &str) -> Result<i64> {
        let text = self.param(name);
        text.parse().map_err(|_| bad_request(format!("“{text}” is not the number of a {name}.")))
    }

    pub(super) fn play(&self) -> Result<PlayId> {
        self.number("play").map(PlayId)
    }

    pub(super) fn match_id(&self) -> Result<MatchId> {
        self.number("match").map(MatchId)
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Result<T> {
        let own = form_urlencoded::parse(self.query.as_bytes()).filter(|(key, _)| key != PERSON);
        let own = form_urlencoded::Serializer::new(String::new()).extend_pairs(own).finish();
        let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(own.as_bytes()));
        serde_path_to_error::deserialize(pairs)
            .map_err(|cause| bad_request(format!("The address is wrong: {cause}")))
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        if !self.is_json {
            return Err(bad_request("The request needs `Content-Type: application/json`."));
        }
        let wrong =
            |cause: &dyn ToString| bad_request(format!("The request is wrong: {}", cause.to_string()));
        let mut text = serde_json::Deserializer::from_slice(&self.body);
        let value = serde_path_to_error::deserialize(&mut text).map_err(|cause| wrong(&cause))?;
        text.end().map(|()| value).map_err(|cause| wrong(&cause))
    }
}

pub(super) fn stranger() -> Failure {
    Code::Stranger.because("Open the address that `patience serve` printed, or a link to a match.")
}
