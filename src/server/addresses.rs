//! The addresses at which the server is reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Context, ensure};
use axum::http::Uri;
use axum::http::uri::Authority;

/// No outside site can point a name under these at this machine. They are reserved, or kept by a router's maker or
/// by Tailscale for the user's own devices.
const PRIVATE_DOMAINS: [&str; 10] = [
    "localhost",
    "local",
    "localdomain",
    "lan",
    "internal",
    "home",
    "home.arpa",
    "test",
    "fritz.box",
    "ts.net",
];

pub(super) struct Addresses {
    listening: SocketAddr,
    public: Option<PublicUrl>,
}

/// Where players reach a server that is behind a proxy.
pub(super) struct PublicUrl {
    origin: String,
    host: String,
}

impl PublicUrl {
    pub(super) fn parse(url: &str) -> anyhow::Result<Self> {
        let expected =
            || format!("--public-url takes an address such as https://cards.example.org, not {url}");
        let uri: Uri = url.to_lowercase().parse().ok().with_context(expected)?;
        let (scheme, host) = uri.scheme_str().zip(uri.host()).with_context(expected)?;
        ensure!(matches!(scheme, "http" | "https") && uri.path() == "/", expected());
        let origin = match (scheme, uri.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        };
        Ok(Self { origin, host: host.into() })
    }
}

/// A site's address as it was typed or copied from a browser, ready for a page's `#/...` to follow it.
pub(super) fn site_address(url: &str) -> anyhow::Result<String> {
    let expected = || format!("--site-url takes an address such as https://example.org/patience/, not {url}");
    let uri: Uri = url.trim().parse().ok().with_context(expected)?;
    let (scheme, host) = uri.scheme_str().zip(uri.authority()).with_context(expected)?;
    ensure!(matches!(scheme, "http" | "https"), expected());
    Ok(format!("{scheme}://{host}{}/", uri.path().trim_end_matches("/index.html").trim_end_matches('/')))
}

impl Addresses {
    pub(super) fn new(listening: SocketAddr, public: Option<PublicUrl>) -> Self {
        Self { listening, public }
    }

    pub(super) fn is_proxied(&self) -> bool {
        self.public.is_some()
    }

    /// Whether pages come over TLS, so that cookies can insist on it.
    pub(super) fn is_secure(&self) -> bool {
        self.public.as_ref().is_some_and(|public| public.origin.starts_with("https:"))
    }

    /// The address for the host's own browser.
    pub(super) fn own(&self) -> String {
        self.public.as_ref().map_or_else(|| self.local(), |public| public.origin.clone())
    }

    /// The address for programs on this machine.
    pub(super) fn local(&self) -> String {
        self.at(match self.listening.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        })
    }

    /// The address for other devices, if they can reach the server at all.
    pub(super) fn shared(&self) -> Option<String> {
        match (&self.public, self.listening.ip()) {
            (Some(public), _) => Some(public.origin.clone()),
            (None, address) if address.is_loopback() => None,
            (None, address) if address.is_unspecified() => network_address().map(|address| self.at(address)),
            (None, address) => Some(self.at(address)),
        }
    }

    fn at(&self, address: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(address, self.listening.port()))
    }

    /// Whether a `Host` header can rightly name this server.
    pub(super) fn answers_to(&self, host: &str) -> bool {
        let Ok(authority) = host.to_lowercase().parse::<Authority>() else { return false };
        let name = authority.host().trim_end_matches('.');
        let is_under =
            |domain| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        !name.contains('.')
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || PRIVATE_DOMAINS.into_iter().any(is_under)
            || self.public.as_ref().is_some_and(|public| public.host == name)
    }

    /// Whether an `Origin` header names the page that this server sent.
    pub(super) fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        matches!(origin.split_once("://"), Some(("http" | "https", name)) if name.eq_ignore_ascii_case(host))
            || self.public.as_ref().is_some_and(|public| public.origin == origin)
    }
}

/// This machine's address on the local network. Home routers mostly use 192.168, and containers 172.16.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    let best = addresses.max_by_key(|address| {
        let first = address.octets()[0];
        (address.is_private(), first == 192, first == 10)
    });
    best.map(IpAddr::V4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_private_names_and_the_public_one_are_answered() {
        let public = PublicUrl::parse("https://Cards.example.org:443/").unwrap();
        let addresses = Addresses::new(([127, 0, 0, 1], 7452).into(), Some(public));
        for host in ["localhost:7452", "192.168.1.4:7452", "[::1]:80", "den.local", "CARDS.example.org"] {
            assert!(addresses.answers_to(host), "{host}");
        }
        for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org", "a b", ""] {
            assert!(!addresses.answers_to(host), "{host}");
        }
        assert!(addresses.is_own_origin("https://cards.example.org", "127.0.0.1:7452"));
        assert!(!addresses.is_own_origin("http://127.0.0.1:8000", "127.0.0.1:7452"));
    }

    #[test]
    fn a_public_url_is_a_bare_origin() {
        for url in ["cards.example.org", "ftp://cards.example.org", "https://example.org/cards"] {
            assert!(PublicUrl::parse(url).is_err(), "{url}");
        }
    }

    #[test]
    fn a_sites_address_ends_in_a_slash_however_it_was_given() {
        for typed in
            ["https://a.org/Cards", "https://a.org/Cards/#/play/golf", "https://a.org/Cards/index.html"]
        {
            assert_eq!(site_address(typed).unwrap(), "https://a.org/Cards/");
        }
        for wrong in ["a.org/cards", "ftp://a.org/", "javascript:go()", ""] {
            assert!(site_address(wrong).is_err(), "{wrong}");
        }
    }
}
