//! Answers with the media type of their format.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use puzzled_core::operations::{Format, json_line};
use serde::Serialize;

/// An answer that is already written in `format`.
pub fn written(format: Format, answer: impl Into<Body>) -> Response {
    let content_type = match format.media_type() {
        "text/plain" => "text/plain; charset=utf-8",
        other => other,
    };
    ([(CONTENT_TYPE, content_type)], answer.into()).into_response()
}

pub fn json(answer: &impl Serialize) -> Response {
    written(Format::Json, json_line(answer))
}
