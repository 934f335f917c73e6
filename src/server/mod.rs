//! HTTP, access and threads around the application. `api` is the place to start.

mod access;
mod addresses;
mod api;
mod assets;
mod data_folder;
mod db_thread;
mod front_door;
mod guard;
mod launch;
mod limits;
mod listener;
mod machine;
mod router;
mod signals;
mod state;
mod workers;

pub(crate) use data_folder::back_up;
pub(crate) use launch::{Options, serve};
