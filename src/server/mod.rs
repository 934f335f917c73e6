//! HTTP, access and threads around the application. `api` is the place to start.

mod access;
mod addresses;
mod api;
mod assets;
mod db_thread;
mod front_door;
mod guard;
mod launch;
mod limits;
mod listener;
mod machine;
mod router;
mod state;
mod workers;

pub(crate) use launch::{Options, serve};
