//! Routes about the service itself. They need no key.

use axum::extract::State;
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use puzzled_core::input::from_query;
use puzzled_core::operations::Format;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::problem::Problem;
use crate::http::{Flavor, Shared, reply};

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(healthz))
        .routes(routes!(readyz))
        .routes(routes!(metrics))
        .routes(routes!(openapi))
}

/// The service is up.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    #[schema(example = "ok")]
    status: &'static str,
    /// The release.
    #[schema(example = "0.1.0")]
    version: &'static str,
}

const HEALTHY: Health = Health {
    status: "ok",
    version: env!("CARGO_PKG_VERSION"),
};

/// Is the process alive?
///
/// Answers at once, however busy the solvers are.
#[utoipa::path(get, path = "/healthz", tag = "Service", responses(
    (status = 200, description = "Alive.", body = Health),
))]
async fn healthz() -> Response {
    reply::json(&HEALTHY)
}

/// Can it take requests?
///
/// Ready means that the job database takes writes. Solves work without it.
#[utoipa::path(get, path = "/readyz", tag = "Service", responses(
    (status = 200, description = "Ready.", body = Health),
    (
        status = 503, description = "The job database is away or full.", body = Problem,
        content_type = "application/problem+json",
    ),
))]
async fn readyz(State(service): State<Shared>) -> Result<Response, Problem> {
    service.queue.store.check().await?;
    Ok(reply::json(&HEALTHY))
}

/// Prometheus metrics
///
/// Requests, durations, waits, refusals and time-outs by route and game; and unfinished jobs.
#[utoipa::path(get, path = "/metrics", tag = "Service", responses((
    status = 200, description = "The metrics.", body = String,
    content_type = "application/openmetrics-text",
    example = "puzzled_requests_total{route=\"/pad/solve\",game=\"pad\",status=\"200\"} 3",
)))]
async fn metrics(State(service): State<Shared>) -> impl IntoResponse {
    let backlog = service.queue.store.backlog().await.ok();
    let metrics = service
        .metrics
        .render(&service.compute.occupancy(), backlog);
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, media_type)], metrics)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct DocumentOptions {
    /// `simple` gives each field one type, for generators of Kotlin, Swift and Dart.
    #[param(inline, example = "simple")]
    flavor: Option<Flavor>,
}

/// This document
///
/// Its `servers` entry holds the service's `--base-path`.
#[utoipa::path(get, path = "/openapi.json", tag = "Service", params(DocumentOptions), responses(
    (
        status = 200, description = "The OpenAPI document.", body = Object,
        example = json!({"openapi": "3.1.0"}),
    ),
    (
        status = 422, description = "There is no such flavor.", body = Problem,
        content_type = "application/problem+json",
    ),
))]
async fn openapi(State(service): State<Shared>, uri: Uri) -> Result<Response, Problem> {
    // Tools add options of their own to this address, to get past caches. Those are ignored.
    let is_flavor = |pair: &&str| pair.to_ascii_lowercase().starts_with("flavo");
    let pairs = uri.query().unwrap_or_default().split('&');
    let query = pairs.filter(is_flavor).collect::<Vec<_>>().join("&");
    let DocumentOptions { flavor } = from_query(&query)?;
    let document = service.documents.get(flavor.unwrap_or_default());
    Ok(reply::written(Format::Json, document))
}
