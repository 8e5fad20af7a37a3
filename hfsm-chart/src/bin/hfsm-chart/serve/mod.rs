//! `hfsm-chart serve`.

mod http;
mod session;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

use hfsm_chart::ChartFile;
use oxhttp::Server;
use session::Session;

use crate::console::{Exit, list_diagnostics};
use crate::player::Settings;

/// A browser keeps about six open.
const CONNECTIONS: usize = 128;

#[derive(clap::Args)]
pub struct Options {
    /// The chart
    file: PathBuf,
    /// The port on 127.0.0.1, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    #[command(flatten)]
    settings: Settings,
}

pub fn main(options: Options) -> Exit {
    let file = ChartFile::load(options.file);
    list_diagnostics(file.as_ref().map(ChartFile::chart));
    let Ok(file) = file else { return Ok(ExitCode::FAILURE) };
    let session = Mutex::new(Session::start(file, options.settings));

    let cannot_listen = |error| format!("cannot listen on port {}: {error}", options.port);
    // The server does not tell which port it has got, so a free one is found first.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
        .map_err(cannot_listen)?
        .local_addr()?;
    let server = Server::new(move |request| http::answer(request, address.port(), &session))
        .bind(address)
        .with_max_concurrent_connections(CONNECTIONS)
        .spawn()
        .map_err(cannot_listen)?;
    writeln!(io::stdout(), "Open http://{address}/ in a browser. Ctrl+C stops the chart.")?;
    server.join()?;
    Ok(ExitCode::SUCCESS)
}
