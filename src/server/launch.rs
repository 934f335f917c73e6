//! Starting the server, and telling its host where it is.

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, bail};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::net::TcpListener;

use super::access::gate::Gate;
use super::addresses::{Addresses, PublicUrl, site_address};
use super::data_folder;
use super::db_thread::{DbThread, now};
use super::listener::{Door, Peer, room_for_connections};
use super::machine::{Machine, random_seed};
use super::router::router;
use super::signals::asked_to_stop;
use super::state::Server;
use super::workers::Workers;
use crate::app::{App, Desk, Failure, resume_open_matches, sessions};
use crate::rule_files::DiskFolder;
use crate::store::{Grant, OpenError, Store};

/// Most of them wait for the database, which commits their requests together.
const REQUESTS_AT_ONCE: usize = 64;

const USUAL_PORT: u16 = 7452;

/// Holds the address of the server that is using the data folder, for a second one to point to.
const ADDRESS_FILE: &str = "address";

/// Holds the host's address with its key, where printing that would put it in a log.
const HOST_LINK_FILE: &str = "host-link";

pub(crate) struct Options {
    pub(crate) host: IpAddr,
    /// By default the usual one, or a free one if that is busy.
    pub(crate) port: Option<u16>,
    /// By default in the user's data folder.
    pub(crate) data: Option<PathBuf>,
    /// The address that players use, when the server is behind a proxy.
    pub(crate) public_url: Option<String>,
    /// A published site, which links for friends lead to.
    pub(crate) site_url: Option<String>,
    /// Whether to open the table in a browser.
    pub(crate) open: bool,
}

/// Serves the table until it is asked to stop, and then closes the database. A kill is safe too, at any moment.
pub(crate) fn serve(options: Options) -> Result<()> {
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    let public = options.public_url.as_deref().map(PublicUrl::parse).transpose()?;
    let site = options.site_url.as_deref().map(site_address).transpose()?;
    let (folder, stop) = (data_folder::chosen_or_usual(options.data.clone())?, asked_to_stop()?);
    let store = match Store::open(&folder) {
        Err(in_use @ OpenError::InUse { .. }) => return defer(&in_use, &folder, options.open),
        opened => opened?,
    };
    data_folder::unpack_rule_files(&store, &folder)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(REQUESTS_AT_ONCE)
        .enable_all()
        .build()?;
    let close_database = runtime.block_on(async {
        let socket = bind(options.host, options.port).await?;
        let addresses = Arc::new(Addresses::new(socket.local_addr()?, public));
        let unwritable = || format!("cannot write to {}", folder.display());
        let gate = Arc::new(Gate::new(&store.installation()?));
        let mut desk = Desk::new(store, random_seed());
        // A proxy may log the address, so there the key must be of no use once it has been seen.
        let grant = if addresses.is_proxied() { Grant::OneTimeKey } else { Grant::HostKey };
        let key = desk.transact(now(), |desk| desk.issue(grant)).map_err(reason).with_context(unwritable)?;
        let page = if addresses.is_proxied() { sessions::page_for_key(&key) } else { format!("/?key={key}") };
        let host_link = addresses.own() + &page;
        fs::write(folder.join(ADDRESS_FILE), addresses.own()).with_context(unwritable)?;
        let greeting = greeting(&addresses, &host_link, &folder).with_context(unwritable)?;

        let (workers, (db, close_database)) = (Workers::start()?, DbThread::start(desk)?);
        let machine = Machine { db, workers: workers.clone(), addresses: addresses.clone(), site };
        let app = App::new(Box::new(machine), Box::new(DiskFolder(folder.join(data_folder::GAMES))));
        resume_open_matches(&app).map_err(reason)?;
        let service =
            router(Server { app, gate, addresses, workers }).into_make_service_with_connect_info::<Peer>();

        // The table is still of use if nobody reads this.
        let _ = io::stdout().write_all(greeting.as_bytes());
        if options.open {
            thread::spawn(move || open_browser(&host_link));
        }
        tokio::select! {
            served = axum::serve(Door::new(socket, room_for_connections()), service) => served?,
            () = stop => {}
        }
        anyhow::Ok(close_database)
    })?;
    // A page sends again whatever was not answered, so no request is waited for.
    runtime.shutdown_background();
    close_database();
    Ok(())
}

fn reason(failure: Failure) -> anyhow::Error {
    anyhow!(failure.error)
}

/// Leaves the data folder to the server that has it, and shows that one's table if a table was wanted.
fn defer(in_use: &OpenError, folder: &Path, open: bool) -> Result<()> {
    let Ok(address) = fs::read_to_string(folder.join(ADDRESS_FILE)) else { bail!("{in_use}") };
    if !open {
        bail!("{in_use}, at {address}");
    }
    writeln!(io::stdout(), "Patience is already running at {address}")?;
    open_browser(&address);
    Ok(())
}

async fn bind(host: IpAddr, port: Option<u16>) -> Result<TcpListener> {
    let wanted = port.unwrap_or(USUAL_PORT);
    match TcpListener::bind((host, wanted)).await {
        Err(_) if port.is_none() => TcpListener::bind((host, 0)).await,
        bound => bound,
    }
    .with_context(|| format!("cannot listen on port {wanted} of {host}"))
}

fn greeting(addresses: &Addresses, host_link: &str, folder: &Path) -> Result<String> {
    if addresses.is_proxied() && !io::stdout().is_terminal() {
        let file = folder.join(HOST_LINK_FILE);
        write_private(&file, host_link)?;
        return Ok(format!(
            "Patience is at {}\nThe host's own address is in {}\n",
            addresses.local(),
            file.display()
        ));
    }
    let mut greeting = format!("Patience is at {host_link}\n");
    greeting += "Keep that address to yourself: it makes a browser the host. Ctrl+C stops the server.\n";
    if let Some(shared) = addresses.shared() {
        // Inverted, for a dark terminal.
        let code = QrCode::new(&shared).map_err(anyhow::Error::msg)?;
        let code = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        greeting += &format!("\nOther devices reach it at {shared}\n{code}\n");
        greeting += "To let one in, show it a match's invitation or your pairing code, from the page.\n";
    }
    Ok(greeting)
}

fn write_private(path: &Path, line: &str) -> io::Result<()> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    writeln!(options.write(true).create(true).truncate(true).open(path)?, "{line}")
}

fn open_browser(address: &str) {
    if open::that_detached(address).is_err() {
        tracing::warn!("no browser could be started: open the address above yourself");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_free_port_is_taken_when_the_usual_one_is_busy() {
        let loopback = IpAddr::from([127, 0, 0, 1]);
        let _first = bind(loopback, None).await.unwrap();
        assert_ne!(bind(loopback, None).await.unwrap().local_addr().unwrap().port(), USUAL_PORT);
    }
}
