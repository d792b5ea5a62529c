//! `puzzled::http`

use std::io;
use std::pin::Pin;

use axum::Router;
use puzzled::config::Settings;
use puzzled::http::{Server, openapi_json};
use tokio::net::TcpListener;

implements_but_may_not_unwind! { Server: }
const _: fn(&Settings) -> io::Result<Server> = Server::start;
const _: fn(&Server) -> Router = Server::router;
const _: fn(Server, TcpListener) -> Pin<Box<dyn Future<Output = ()> + Send>> =
    |server, listener| Box::pin(server.serve(listener, async {}));

const _: fn(&str) -> String = openapi_json;
