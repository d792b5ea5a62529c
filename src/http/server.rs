//! The accept loop. `axum::serve` sets no timer, and so would hold a stalled client for ever.

use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

use super::body::Draining;
use super::socket::Socket;

/// For a request's headers, and so also the longest that an idle connection is kept.
const HEADER_TIMEOUT: Duration = Duration::from_secs(20);
/// The same, on a connection that is one too many.
const EXCESS_HEADER_TIMEOUT: Duration = Duration::from_secs(2);
/// How many of those may be open. Further ones are closed unanswered.
const MOST_EXCESS: usize = 1024;
/// For a client that has stopped reading its answer.
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
/// A connection's buffer, and so the most that a request's headers may take.
const BUFFER: usize = 32 * 1024;

/// Where a request came from.
#[derive(Clone, Copy)]
pub struct Link {
    pub peer: IpAddr,
    /// The connection is one too many. It gets one answer, which for a busy caller is a refusal.
    pub is_excess: bool,
}

pub struct Limits {
    pub connections: usize,
    pub shutdown: Duration,
}

/// Serves until `shutdown` completes, then answers the requests in hand and returns.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    limits: &Limits,
    shutdown: impl Future<Output = ()>,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(BUFFER);
    let connections = GracefulShutdown::new();
    let mut shutdown = pin!(shutdown);
    loop {
        // axum's `accept` rides out errors such as running out of file descriptors.
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut shutdown => break,
        };
        if connections.count() >= limits.connections + MOST_EXCESS {
            continue;
        }
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "cannot set TCP_NODELAY");
        }
        let router = router.clone();
        let (socket, ending) = Socket::new(stream);
        let mut stream = TimeoutStream::new(socket);
        stream.set_write_timeout(Some(WRITE_TIMEOUT));
        let link = Link {
            peer: peer.ip(),
            is_excess: connections.count() >= limits.connections,
        };
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(link);
            router.clone().oneshot(Draining::wrap(request))
        });
        http.header_read_timeout(if link.is_excess {
            EXCESS_HEADER_TIMEOUT
        } else {
            HEADER_TIMEOUT
        });
        let connection = http
            .keep_alive(!link.is_excess)
            .serve_connection(TokioIo::new(Box::pin(stream)), service);
        let connection = connections.watch(connection);
        tokio::spawn(async move {
            // The socket lives for as long as this does.
            let mut connection = pin!(connection);
            let Err(error) = connection.as_mut().await else {
                return ending.mark_as_whole();
            };
            tracing::debug!(%error, "connection ended");
            // These two happen between answers.
            if error.is_timeout() || error.is_parse() {
                ending.mark_as_whole();
            }
        });
    }
    drop(listener);
    tracing::info!("shutting down once the requests in hand are answered");
    if tokio::time::timeout(limits.shutdown, connections.shutdown())
        .await
        .is_err()
    {
        tracing::warn!("dropping the connections that are still open");
    }
}
