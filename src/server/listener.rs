//! Accepting connections: a limited number of them, each closed once it idles.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll};

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, Sleep, sleep};

use super::limits;
use crate::app::locked;

const REFUSAL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\n\
    connection: close\r\n\r\n{\"code\":\"too-many\",\"error\":\"The server has too many open connections.\"}";

/// How many connections each address has open.
type Census = Arc<Mutex<HashMap<IpAddr, usize>>>;

pub(super) struct Door {
    socket: TcpListener,
    census: Census,
    capacity: usize,
}

impl Door {
    pub(super) fn new(socket: TcpListener, capacity: usize) -> Self {
        Self { socket, census: Census::default(), capacity }
    }

    fn admit(&self, address: IpAddr) -> bool {
        let mut census = locked(&self.census);
        // Everyone behind a proxy shares the loopback address.
        let crowding =
            !address.is_loopback() && census.get(&address) >= Some(&limits::CONNECTIONS_AN_ADDRESS);
        let admitted = !crowding && census.values().sum::<usize>() < self.capacity;
        if admitted {
            *census.entry(address).or_default() += 1;
        }
        admitted
    }
}

/// How many connections there is room for. Each takes an open file, and one past the system's limit on those could
/// not even be told that the server is full.
#[cfg(unix)]
pub(super) fn room_for_connections() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const FILES_OF_OUR_OWN: u64 = 64;
    let wanted = limits::CONNECTIONS as u64 + FILES_OF_OUR_OWN;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised = current.map(|current| current.max(wanted.min(maximum.unwrap_or(wanted))));
    let files = setrlimit(Resource::Nofile, Rlimit { current: raised, maximum }).map_or(current, |()| raised);
    files.unwrap_or(wanted).min(wanted).saturating_sub(FILES_OF_OUR_OWN).max(1) as usize
}

#[cfg(not(unix))]
pub(super) fn room_for_connections() -> usize {
    limits::CONNECTIONS
}

impl Listener for Door {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, from) = Listener::accept(&mut self.socket).await;
            let address = from.ip().to_canonical();
            if self.admit(address) {
                // A socket that refuses this still works, only slower.
                let _ = stream.set_nodelay(true);
                let (census, idle) = (self.census.clone(), Box::pin(sleep(limits::IDLE)));
                return (Connection { stream, address, census, idle, requests: Arc::default() }, from);
            }
            // The refusal is a courtesy: the connection closes whether or not it arrives.
            let _ = stream.into_std().and_then(|mut stream| stream.write_all(REFUSAL));
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

/// The other end of a request's connection.
#[derive(Clone)]
pub(super) struct Peer {
    pub(super) address: IpAddr,
    requests: Weak<()>,
}

impl Peer {
    /// The connection does not count as idle while the result is held.
    pub(super) fn keep_open(&self) -> impl Sized + use<> {
        self.requests.upgrade()
    }
}

impl Connected<IncomingStream<'_, Door>> for Peer {
    fn connect_info(stream: IncomingStream<'_, Door>) -> Self {
        Self { address: stream.io().address, requests: Arc::downgrade(&stream.io().requests) }
    }
}

pub(super) struct Connection {
    stream: TcpStream,
    address: IpAddr,
    census: Census,
    /// Put off by writing only, so that a request sent a byte at a time cannot hold the connection.
    idle: Pin<Box<Sleep>>,
    /// Shared with each request that is being answered.
    requests: Arc<()>,
}

impl Connection {
    fn put_off_idling(&mut self) {
        self.idle.as_mut().reset(Instant::now() + limits::IDLE);
    }

    fn unless_idle<T>(&mut self, cx: &mut Context<'_>, io: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        while io.is_pending() && self.idle.as_mut().poll(cx).is_ready() {
            if Arc::strong_count(&self.requests) == 1 {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            self.put_off_idling();
        }
        io
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let mut census = locked(&self.census);
        if let Some(others @ 1..) = census.remove(&self.address).map(|open| open - 1) {
            census.insert(self.address, others);
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(cx, buf);
        self.unless_idle(cx, read)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(cx, buf);
        if written.is_ready() {
            self.put_off_idling();
        }
        self.unless_idle(cx, written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[tokio::test]
    async fn a_connection_past_the_limit_is_told_so_and_a_closed_one_makes_room() {
        let mut door = Door::new(TcpListener::bind("127.0.0.1:0").await.unwrap(), 1);
        let address = door.local_addr().unwrap();
        let _first = std::net::TcpStream::connect(address).unwrap();
        let admitted = door.accept().await;
        let next = tokio::spawn(async move { door.accept().await.1 });

        let refusal = tokio::task::spawn_blocking(move || {
            let mut reply = String::new();
            std::net::TcpStream::connect(address).unwrap().read_to_string(&mut reply).unwrap();
            reply
        });
        assert!(refusal.await.unwrap().contains("too many open connections"));

        drop(admitted);
        let third = std::net::TcpStream::connect(address).unwrap();
        assert_eq!(next.await.unwrap(), third.local_addr().unwrap());
    }
}
