//! The page and its engine, over HTTP on this machine.

mod guard;
mod office;

use std::io::{ErrorKind, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use oxhttp::Server;
use oxhttp::model::{Body, HeaderName, HeaderValue, Method, Request, Response, StatusCode};

use crate::files::{Backend, files};
use crate::games::Games;
use crate::protocol::MAX_REQUEST_BYTES;
use guard::Guard;
use office::Office;

/// A browser keeps its games for each port, so the port should stay the same from run to run.
const USUAL_PORT: u16 = 7359;
/// A browser keeps six open, however many tabs it has.
const MAX_CONNECTIONS: usize = 64;
/// Longer than a browser keeps an idle connection.
const TIMEOUT: Duration = Duration::from_secs(360);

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
/// Port 0 is any free one, and `None` the usual one if that is free.
pub fn serve(games: Games, port: Option<u16>) -> Result<String> {
    let ports = port.map_or([USUAL_PORT, 0], |port| [port; 2]);
    // The server cannot say which port it got, so a listener finds one for it.
    let address = match TcpListener::bind(&ports.map(|port| (Ipv4Addr::LOCALHOST, port).into())[..]) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(anyhow!(
            "port {} is taken by another program; name another, or use --port 0 for any free one",
            ports[0]
        )),
        bound => bound.and_then(|it| it.local_addr()).with_context(|| format!("cannot listen on port {}", ports[0])),
    }?;
    let (guard, office) = (Guard::new(address.port())?, Office::new(games));
    let url = guard.url();
    let server = Server::new(move |request| respond(&guard, &office, request)).bind(address);
    let server = server.with_max_concurrent_connections(MAX_CONNECTIONS).with_global_timeout(TIMEOUT);
    server.spawn().with_context(|| format!("cannot listen on port {}", address.port()))?;
    Ok(url)
}

fn respond(guard: &Guard, office: &Office, request: &mut Request<Body>) -> Response<Body> {
    let Some(name) = guard.admit(request).map(str::to_owned) else {
        return response(
            StatusCode::FORBIDDEN,
            TEXT,
            "This is not the page's address. Open the one that nply printed.\n",
        );
    };
    let job = request.uri().query().unwrap_or_default().to_owned();
    match (request.method(), name.as_str()) {
        (&Method::POST, "stop") => {
            office.stop(&job);
            response(StatusCode::OK, "application/json", "{}")
        }
        (&Method::POST, "ask") => {
            let mut bytes = Vec::new();
            let status = match request.body_mut().take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes) {
                Ok(..=MAX_REQUEST_BYTES) => StatusCode::OK,
                Ok(_) => StatusCode::PAYLOAD_TOO_LARGE,
                Err(_) => return response(StatusCode::BAD_REQUEST, TEXT, "The request was cut short.\n"),
            };
            response(status, "application/json", office.answer(&bytes, job))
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

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

fn response(status: StatusCode, content_type: &'static str, body: impl Into<Body>) -> Response<Body> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = HEADERS.into_iter().chain([("content-type", content_type)]);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value))));
    response
}
