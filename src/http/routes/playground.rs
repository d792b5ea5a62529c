//! The playground at /, from the files in `web/`. A release build embeds them.

use axum::Router;
use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::http::Shared;

/// Nothing is loaded from elsewhere, and no text can become a script.
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'";

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/", get(file))
        .route("/web/{*file}", get(file))
}

async fn file(uri: Uri) -> Response {
    let name = uri.path().strip_prefix("/web/").unwrap_or("index.html");
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let headers = [
        (CONTENT_TYPE, media_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (CACHE_CONTROL, "no-cache"),
    ];
    match Files::get(name) {
        Some(file) => (headers, file.data).into_response(),
        None => super::not_found(uri).await.into_response(),
    }
}
