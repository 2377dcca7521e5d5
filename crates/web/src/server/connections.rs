//! Accepting connections, so that idle ones keep no other waiting.

use std::cell::Cell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinHandle, spawn_local, yield_now};

use super::Site;

/// A browser keeps six open, however many tabs it has. macOS allows a program 256 open files.
const MAX_CONNECTIONS: usize = 128;
/// A browser sends the cookies of every server on this machine, whatever its port: up to 180 of 4 KB.
const MAX_HEAD_BYTES: usize = 1 << 20;

struct Connection {
    task: JoinHandle<()>,
    /// `None` while a request is being answered.
    idle_since: Rc<Cell<Option<Instant>>>,
}

/// Serves for ever. One connection too many closes the one that has been idle longest.
pub(super) async fn accept(listener: TcpListener, site: Arc<Site>) {
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.task.is_finished());
        // A failure is most likely for want of a file descriptor.
        if open.len() >= MAX_CONNECTIONS || accepted.is_err() {
            let idle = open.iter().enumerate().filter_map(|(index, it)| Some((it.idle_since.get()?, index)));
            match idle.min() {
                Some((_, index)) => open.swap_remove(index).task.abort(),
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
        open.extend(accepted.map(|(stream, _)| serve(stream, Arc::clone(&site))));
        // Requests that have arrived are read before more connections can push theirs out.
        yield_now().await;
    }
}

fn serve(stream: TcpStream, site: Arc<Site>) -> Connection {
    let _ = stream.set_nodelay(true);
    let idle_since = Rc::new(Cell::new(Some(Instant::now())));
    let shared = Rc::clone(&idle_since);
    let service = service_fn(move |request| {
        let (site, idle_since) = (Arc::clone(&site), Rc::clone(&shared));
        async move {
            idle_since.set(None);
            let response = site.respond(request).await;
            idle_since.set(Some(Instant::now()));
            Ok::<_, Infallible>(response)
        }
    });
    let mut http = http1::Builder::new();
    let served = http.max_buf_size(MAX_HEAD_BYTES).half_close(true).serve_connection(TokioIo::new(stream), service);
    // A connection that fails is the client's to open again.
    Connection { task: spawn_local(async { drop(served.await) }), idle_since }
}
