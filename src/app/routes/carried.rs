//! Challenges in an exported history. Each result is a link of its own, so a large challenge fits too.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::challenges::check_letter;
use crate::app::base::{Code, Failure, Result, bad_request};
use crate::app::challenges::{Challenge, Effort, Letter};
use crate::app::context::App;
use crate::store::PlayerId;

#[derive(Serialize, Deserialize)]
pub(super) struct Carried {
    link: String,
    /// Its result was played on the device that exported it.
    #[serde(default, skip_serializing_if = "Not::not")]
    own: bool,
}

impl Carried {
    /// The host's challenges, oldest first: each bare, and then with each finished attempt.
    pub(super) fn all(app: &App) -> Result<Vec<Self>> {
        let rows = app.transact(|desk| Ok(desk.store.challenges_of(PlayerId::HOST)?))?;
        let mut all = Vec::new();
        for row in rows.into_iter().rev().filter(|row| row.dealt >= row.terms.deals) {
            let (charter, results) = app.transact(move |desk| {
                let challenge = Challenge::open(desk, PlayerId::HOST, row.id)?;
                Ok((challenge.charter(desk)?, challenge.results(desk, PlayerId::HOST)?))
            })?;
            let mut add = |attempts, own| {
                Letter::new(&charter, attempts)
                    .map(|letter| all.extend(letter.to_link().map(|link| Self { link, own })))
            };
            add(Vec::new(), false)?;
            for played in results {
                match played.attempt(&mut Effort::default()) {
                    Err(Failure { code: Code::TooLarge, .. }) => {}
                    attempt => add(vec![attempt?], played.is_askers)?,
                }
            }
        }
        Ok(all)
    }

    /// Says whether its challenge was new here.
    pub(super) fn take_in(self, app: &App) -> Result<bool> {
        let letter = Letter::read(&self.link)?;
        let (charter, checked, left_out) = check_letter(app, Some(PlayerId::HOST), &letter)?;
        if let Some(reason) = left_out.into_iter().next() {
            return Err(bad_request(reason));
        }
        app.transact(move |desk| {
            let known = Challenge::marked(desk, &letter.mark)?;
            let is_new = known.is_none();
            let challenge = known.map_or_else(|| Challenge::take_up(desk, &charter), Ok)?;
            challenge.merge(desk, checked, self.own.then_some(PlayerId::HOST)).map(|_| is_new)
        })
    }
}
