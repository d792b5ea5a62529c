//! What browsers and phones expect of answers: permission for other origins, and compression.

use std::time::Duration;

use axum::http::header::{LOCATION, RETRY_AFTER};
use axum::http::{HeaderName, HeaderValue, Method};
use tower_http::CompressionLevel;
use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, DefaultPredicate, Predicate};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;

/// The media type of a batch's answers.
pub const NDJSON: &str = "application/x-ndjson";
/// Without this header, nginx holds a stream back.
pub const NO_PROXY_BUFFERING: (HeaderName, &str) =
    (HeaderName::from_static("x-accel-buffering"), "no");

/// How long a browser may remember that it is allowed.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(3600);
/// What fits in one packet gains nothing from compression.
const PACKET_BYTES: u64 = 1400;

/// `None` if no origin is allowed.
pub fn cors(origins: &[String]) -> Option<CorsLayer> {
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(
            origins
                .iter()
                .filter_map(|origin| HeaderValue::try_from(origin).ok()),
        ),
    };
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([LOCATION, RETRY_AFTER, REQUEST_ID])
        .max_age(PREFLIGHT_LIFE);
    Some(layer)
}

/// Streams are left alone, since a compressor would hold their lines back. The default predicate
/// does that for events.
pub fn compression() -> CompressionLayer<impl Predicate> {
    let is_worthwhile = DefaultPredicate::new()
        .and(NotForContentType::const_new(NDJSON))
        .and(SizeAbove::new(PACKET_BYTES));
    CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(is_worthwhile)
}
