//! The people who share the host's devices, each with their own games, history and settings.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Code, Desk, Result, bad_request, limits};
use crate::app::context::App;
use crate::app::matches::{clean_name, name_key};
use crate::store::PlayerId;

/// The setting that holds a person's name.
pub(super) const NAME: &str = "name";

#[derive(Serialize, TS)]
pub(crate) struct Person {
    id: PlayerId,
    /// Null until the host gives one.
    name: Option<String>,
}

#[derive(Deserialize)]
struct Naming {
    name: String,
}

/// The host comes first.
fn people(desk: &Desk) -> Result<Vec<Person>> {
    let person = |id| {
        let name = desk.store.settings(id)?.get(NAME).and_then(|name| name.as_str()).map(String::from);
        Ok(Person { id, name })
    };
    desk.store.household()?.into_iter().map(person).collect()
}

pub(super) fn list(app: &App, _: &Request) -> Result<Reply> {
    Reply::json(app.transact(|desk| people(desk))?)
}

pub(super) fn add(app: &App, request: &Request) -> Result<Reply> {
    let Naming { name } = request.json()?;
    Reply::json(app.transact(move |desk| {
        if desk.store.household()?.len() >= limits::HOUSEHOLD {
            return Err(
                Code::Refused.because(format!("A household has {} people at most.", limits::HOUSEHOLD))
            );
        }
        christen(desk, desk.store.add_to_household(desk.now)?, &name)
    })?)
}

pub(super) fn rename(app: &App, request: &Request) -> Result<Reply> {
    let (id, Naming { name }) = (PlayerId(request.number("person")?), request.json()?);
    Reply::json(
        app.transact(move |desk| desk.check_in_household(id).and_then(|()| christen(desk, id, &name)))?,
    )
}

pub(super) fn remove(app: &App, request: &Request) -> Result<Reply> {
    let id = PlayerId(request.number("person")?);
    if id == PlayerId::HOST {
        return Err(Code::Refused.because("The first player cannot be removed."));
    }
    app.transact(move |desk| {
        desk.check_in_household(id)?;
        Ok(desk.store.remove_from_household(id)?)
    })?;
    Reply::json(())
}

fn christen(desk: &Desk, id: PlayerId, typed: &str) -> Result<Person> {
    let name = clean_name(typed)?;
    let mut others = people(desk)?.into_iter().filter(|other| other.id != id).filter_map(|other| other.name);
    if let Some(taken) = others.find(|other| name_key(other) == name_key(&name)) {
        return Err(bad_request(format!("Someone here is already called {taken}.")));
    }
    let mut settings = desk.store.settings(id)?;
    settings.insert(NAME.into(), name.clone().into());
    desk.store.set_settings(id, &settings)?;
    Ok(Person { id, name: Some(name) })
}
