//! `patience serve`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::server::{Options, serve};

const EXAMPLES: &str = "\
Examples:
  patience serve --no-open --port 8000
  patience serve --host 0.0.0.0           Let phones on your network join";

/// Open the table in your browser; this is what `patience` alone does
#[derive(Args, Default)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Serve {
    /// The address to listen on [default: 127.0.0.1, this machine only]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    host: Option<IpAddr>,
    /// The port to listen on; 0 takes any [default: 7452, or else a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The folder for saved games and your own rule files [default: your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address that players use, behind a proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// A published site for the links to friends to lead to
    #[arg(long, value_name = "URL")]
    site_url: Option<String>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn address(text: &str) -> Result<IpAddr> {
    Ok(if text.eq_ignore_ascii_case("localhost") {
        LOOPBACK
    } else {
        text.trim_matches(['[', ']']).parse()?
    })
}

impl Serve {
    pub(crate) fn run(self) -> Result<()> {
        let Self { host, port, data, public_url, site_url, no_open } = self;
        serve(Options { host: host.unwrap_or(LOOPBACK), port, data, public_url, site_url, open: !no_open })
    }
}
