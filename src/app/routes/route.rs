//! One route: who may use it, and how much they may send.

use super::reply::Reply;
use super::request::{Request, stranger};
use crate::app::base::{Code, Result, limits};
use crate::app::context::App;
use crate::store::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Anyone,
    /// The host or a guest.
    Player,
    Host,
}

type Handler = fn(&App, &Request) -> Result<Reply>;

pub(crate) struct Route {
    pub(crate) access: Access,
    pub(crate) method: &'static str,
    pub(crate) path: &'static str,
    most_bytes: usize,
    handler: Handler,
}

pub(super) const fn route(
    access: Access,
    method: &'static str,
    path: &'static str,
    handler: Handler,
) -> Route {
    Route { access, method, path, most_bytes: limits::REQUEST_BYTES, handler }
}

impl Route {
    /// Lets the route take a larger body than usual.
    pub(super) const fn taking(self, most_bytes: usize) -> Self {
        Self { most_bytes, ..self }
    }

    /// Refuses a caller who may not use the route, or a body that is too large. Ask before reading one in.
    pub(crate) fn admit(&self, caller: Option<PlayerId>, bytes: usize) -> Result<()> {
        match (self.access, caller) {
            (Access::Player | Access::Host, None) => Err(stranger()),
            (Access::Host, Some(guest)) if guest != PlayerId::HOST => {
                Err(Code::Forbidden.because("Only the host can do that."))
            }
            _ if bytes > self.most_bytes => Err(Code::TooLarge.because("The request is too large.")),
            _ => Ok(()),
        }
    }

    pub(crate) fn answer(&self, app: &App, request: &Request) -> Result<Reply> {
        self.admit(request.caller, request.body.len())?;
        if let Some(person) = request.person()? {
            if request.device()? != PlayerId::HOST {
                return Err(Code::Forbidden.because("Only the host has a household."));
            }
            app.transact(move |desk| desk.check_in_household(person))?;
        }
        (self.handler)(app, request)
    }
}
