//! Swagger UI at /docs, served from the binary so that it needs no network.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use crate::http::Shared;

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/docs", get(to_docs))
        .route("/docs/", get(file))
        .route("/docs/{file}", get(file))
}

async fn to_docs(State(service): State<Shared>) -> Redirect {
    Redirect::to(&format!("{}/docs/", service.base_path))
}

async fn file(uri: Uri) -> Response {
    // The relative address holds behind any proxy. The validator is a service on the internet.
    let config = Config::from("../openapi.json")
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    let name = uri.path().trim_start_matches("/docs/");
    match utoipa_swagger_ui::serve(name, Arc::new(config))
        .ok()
        .flatten()
    {
        Some(file) => ([(CONTENT_TYPE, file.content_type)], file.bytes).into_response(),
        None => super::not_found(uri).await.into_response(),
    }
}
