//! The page and its engine, over HTTP on this machine.

mod connections;
mod copies;
mod dispatcher;
mod guard;

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};
use hyper::body::{Body, Incoming};
use hyper::header::{HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use tokio::task::{LocalSet, spawn_blocking};

use crate::files::{Backend, files};
use crate::games::Games;
use crate::protocol::{MAX_REQUEST_BYTES, refusal};
use copies::Copies;
pub use copies::usual_folder;
use dispatcher::Dispatcher;
use guard::Guard;

/// A browser keeps its games for each port, so the port should stay the same from run to run.
const USUAL_PORT: u16 = 7359;

const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];
const TEXT: &str = "text/plain; charset=utf-8";

/// Serves on other threads until the program ends, and returns the page's URL.
///
/// Port 0 is any free one, and `None` the usual one if that is free. The `folder` gets a copy of each game.
pub fn serve(games: Games, port: Option<u16>, folder: Option<PathBuf>) -> Result<String> {
    let ports = port.map_or([USUAL_PORT, 0], |port| [port; 2]);
    let listener = match TcpListener::bind(&ports.map(|port| (Ipv4Addr::LOCALHOST, port).into())[..]) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(anyhow!(
            "port {} is taken by another program; name another, or use --port 0 for any free one",
            ports[0]
        )),
        bound => bound.with_context(|| format!("cannot listen on port {}", ports[0])),
    }?;
    let guard = Guard::new(listener.local_addr()?.port())?;
    let site = Site { guard, dispatcher: Dispatcher::new(games), copies: Copies::new(folder) };
    let url = site.guard.url();
    spawn(listener, site).context("cannot start the server")?;
    Ok(url)
}

/// One thread has all the connections. Each request to the engine gets another.
fn spawn(listener: TcpListener, site: Site) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let run = move || LocalSet::new().block_on(&runtime, connections::accept(listener, Arc::new(site)));
    thread::Builder::new().spawn(run).map(drop)
}

struct Site {
    guard: Guard,
    dispatcher: Dispatcher,
    copies: Copies,
}

impl Site {
    async fn respond(self: Arc<Site>, request: Request<Incoming>) -> Response<String> {
        let Some(name) = self.guard.admit(&request) else {
            let advice = "This is not the page's address. Open the one that nply printed.\n";
            return response(StatusCode::FORBIDDEN, TEXT, advice);
        };
        let job = request.uri().query().unwrap_or_default().to_owned();
        match (request.method(), name) {
            (&Method::POST, "stop") => {
                self.dispatcher.stop(&job);
                response(StatusCode::OK, "application/json", "{}")
            }
            (&Method::POST, "ask" | "keep" | "kept") => {
                let name = name.to_owned();
                let Ok(bytes) = read(request.into_body()).await else {
                    return response(StatusCode::BAD_REQUEST, TEXT, "The request was cut short.\n");
                };
                let status =
                    if bytes.len() > MAX_REQUEST_BYTES { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::OK };
                let answer = move || match name.as_str() {
                    "keep" => self.copies.keep(&bytes).map_or_else(|error| refusal(&error), |()| "{}".to_owned()),
                    "kept" => self.copies.list(),
                    _ => self.dispatcher.answer(&bytes, job),
                };
                match spawn_blocking(answer).await {
                    Ok(answer) => response(status, "application/json", answer),
                    Err(_) => response(StatusCode::INTERNAL_SERVER_ERROR, TEXT, "The request has failed.\n"),
                }
            }
            (&Method::GET, name) => {
                let name = if name.is_empty() { "index.html" } else { name };
                match files(Backend::Server).find(|(known, _)| *known == name) {
                    Some((name, content)) => response(StatusCode::OK, content_type(name), content),
                    None => response(StatusCode::NOT_FOUND, TEXT, "There is no such file.\n"),
                }
            }
            _ => response(StatusCode::METHOD_NOT_ALLOWED, TEXT, "That method is not allowed here.\n"),
        }
    }
}

/// Up to a byte beyond the limit. The rest is read and dropped, since a browser sends it all before it takes an answer.
async fn read(mut body: Incoming) -> hyper::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data = frame?.into_data().unwrap_or_default();
        bytes.extend_from_slice(&data[..data.len().min(MAX_REQUEST_BYTES + 1 - bytes.len())]);
    }
    Ok(bytes)
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

fn response(status: StatusCode, content_type: &'static str, body: impl Into<String>) -> Response<String> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = HEADERS.into_iter().chain([("content-type", content_type)]);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value))));
    response
}
