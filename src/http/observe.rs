//! Around every request: its arrival time, id, log line and metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use super::Shared;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// Polled all day, so they are logged only at the debug level.
const QUIET_ROUTES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];
/// The status that nginx gives to a request whose client hung up.
const CLIENT_LEFT: u16 = 499;

#[derive(Clone, Copy)]
pub struct Arrival(pub Instant);

pub async fn observe(State(service): State<Shared>, mut request: Request, next: Next) -> Response {
    let arrival = Instant::now();
    request.extensions_mut().insert(Arrival(arrival));
    let id = request_id(request.headers().get(REQUEST_ID));
    let span = tracing::info_span!("request", id, method = %request.method(), path = request.uri().path());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let mut record = Record { service, route, arrival, status: CLIENT_LEFT, span: span.clone() };
    let mut response = next.run(request).instrument(span).await;
    record.status = response.status().as_u16();
    response.headers_mut().extend(HeaderValue::try_from(id).ok().map(|id| (REQUEST_ID, id)));
    response
}

/// The client's or the proxy's own id if it is fit for a log, or else a new one.
fn request_id(given: Option<&HeaderValue>) -> String {
    let is_fit = |id: &&str| (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_graphic());
    let given = given.and_then(|id| id.to_str().ok()).filter(is_fit);
    given.map_or_else(|| format!("{:032x}", fastrand::u128(..)), str::to_owned)
}

/// Written when it is dropped, so that a request whose client hangs up is recorded too.
struct Record {
    service: Shared,
    route: Option<MatchedPath>,
    arrival: Instant,
    status: u16,
    span: tracing::Span,
}

impl Drop for Record {
    fn drop(&mut self) {
        let (route, elapsed) = (self.route.as_ref().map_or("unmatched", MatchedPath::as_str), self.arrival.elapsed());
        self.service.metrics.record_request(route, self.status, elapsed);
        let elapsed_ms = elapsed.as_micros() as f64 / 1000.0;
        if QUIET_ROUTES.contains(&route) && self.status == 200 {
            tracing::debug!(parent: &self.span, status = self.status, elapsed_ms, "finished");
        } else {
            tracing::info!(parent: &self.span, status = self.status, elapsed_ms, "finished");
        }
    }
}
