//! The HTTP service.

mod auth;
mod extract;
mod metrics;
mod observe;
mod problem;
mod reply;
mod routes;
mod server;
mod spec;

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use tower_http::catch_panic::CatchPanicLayer;

pub use server::serve;
pub use spec::openapi_json;

use self::auth::Keys;
use self::metrics::Metrics;
use crate::compute::Compute;
use crate::config::Settings;

/// What handlers share.
struct Service {
    compute: Compute,
    keys: Keys,
    metrics: Metrics,
    base_path: String,
    openapi_json: String,
}

type Shared = Arc<Service>;

/// Every route, ready to [`serve`]. It fails if the settings cannot work.
pub fn router(settings: &Settings) -> io::Result<Router> {
    let service = Arc::new(Service {
        compute: Compute::new(settings.thread_count(), settings.memory_mb),
        keys: Keys::new(&settings.api_key)?,
        metrics: Metrics::new(),
        base_path: settings.base_path.clone(),
        openapi_json: openapi_json(&settings.base_path),
    });
    Ok(Router::from(routes::games())
        .route_layer(from_fn_with_state(service.clone(), auth::require_key))
        .merge(routes::status::routes())
        .merge(routes::docs::routes())
        .fallback(routes::not_found)
        .method_not_allowed_fallback(routes::wrong_method)
        .layer(CatchPanicLayer::custom(problem::from_panic))
        .layer(from_fn_with_state(service.clone(), observe::observe))
        .with_state(service))
}
