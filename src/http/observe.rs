//! Around every request: its arrival time, id, log line and metrics.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use super::Shared;
use super::client::client;
use super::metrics::Route;
use super::problem::Code;
use super::server::Link;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// The longest request id that is taken from a client.
const LONGEST_ID: usize = 64;
/// Polled all day, so they are logged only at the debug level.
const QUIET_ROUTES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];
/// The status that nginx gives to a request whose client hung up.
const CLIENT_LEFT: u16 = 499;

#[derive(Clone)]
pub struct Arrival {
    pub at: Instant,
    pub route: Route,
    pub client: IpAddr,
}

pub async fn observe(State(service): State<Shared>, mut request: Request, next: Next) -> Response {
    let peer = request
        .extensions()
        .get::<Link>()
        .map_or(Ipv4Addr::LOCALHOST.into(), |link| link.peer);
    let client = client(&service.proxies, peer, request.headers());
    let arrival = Arrival {
        at: Instant::now(),
        route: Route::new(request.extensions().get::<MatchedPath>()),
        client,
    };
    request.extensions_mut().insert(arrival.clone());
    let id = request_id(request.headers().get(REQUEST_ID));
    // At this level the span is kept whatever RUST_LOG says, so that an error names its request.
    let method = request.method();
    let span = tracing::error_span!("request", id, %method, path = request.uri().path());
    let mut record = Record {
        service,
        arrival,
        status: None,
        refusal: None,
        span: span.clone(),
    };
    let mut response = next.run(request).instrument(span).await;
    record.status = Some(response.status());
    record.refusal = response.extensions().get().copied();
    response
        .headers_mut()
        .extend(HeaderValue::try_from(id).ok().map(|id| (REQUEST_ID, id)));
    response
}

/// The client's or the proxy's own id if it is fit for a log, or else a new one.
fn request_id(given: Option<&HeaderValue>) -> String {
    let is_fit = |id: &&str| {
        (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let given = given.and_then(|id| id.to_str().ok()).filter(is_fit);
    given.map_or_else(|| uuid::Uuid::new_v4().simple().to_string(), str::to_owned)
}

/// Written when it is dropped, so that a request whose client hangs up is recorded too.
struct Record {
    service: Shared,
    arrival: Arrival,
    status: Option<StatusCode>,
    refusal: Option<Code>,
    span: tracing::Span,
}

impl Drop for Record {
    fn drop(&mut self) {
        let route = &self.arrival.route;
        let elapsed = self.arrival.at.elapsed();
        let status = self.status.map_or(CLIENT_LEFT, u16::from);
        self.service
            .metrics
            .record_request(route, &status.to_string(), self.refusal, elapsed);
        let elapsed_ms = elapsed.as_micros() as f64 / 1000.0;
        if QUIET_ROUTES.contains(&route.path()) && status == 200 {
            tracing::debug!(parent: &self.span, status, elapsed_ms, "finished");
        } else {
            let client = self.arrival.client;
            let code = self.refusal.map(Code::name);
            tracing::info!(parent: &self.span, status, code, %client, elapsed_ms, "finished");
        }
    }
}
