//! The accept loop. `axum::serve` sets no timer, and so would hold a stalled client for ever.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

/// For a request's headers, and so also the longest that an idle connection is kept.
const HEADER_TIMEOUT: Duration = Duration::from_secs(20);
/// The longest time limit, and a little more to send the answer.
const SHUTDOWN_DEADLINE: Duration = Duration::from_secs(65);

/// Serves until `shutdown` completes, then answers the requests in hand and returns.
pub async fn serve(mut listener: TcpListener, router: Router, shutdown: impl Future<Output = ()>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let (connections, mut shutdown) = (GracefulShutdown::new(), pin!(shutdown));
    loop {
        // axum's `accept` rides out errors such as running out of file descriptors.
        let (stream, _) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut shutdown => break,
        };
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "cannot set TCP_NODELAY");
        }
        let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        let connection = connections.watch(connection);
        tokio::spawn(async move {
            if let Err(error) = connection.await {
                tracing::debug!(%error, "connection ended");
            }
        });
    }
    drop(listener);
    tracing::info!("shutting down once the requests in hand are answered");
    if tokio::time::timeout(SHUTDOWN_DEADLINE, connections.shutdown()).await.is_err() {
        tracing::warn!("dropping the connections that are still open");
    }
}
