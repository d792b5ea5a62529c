//! Answers in the format that was asked for.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The query of a route that can draw its answer.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct View {
    /// `svg` gives a picture of the answer in place of JSON.
    #[param(inline, example = "json")]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Svg,
}

impl View {
    pub fn reply(&self, answer: &impl Serialize, picture: impl FnOnce() -> String) -> Response {
        match self.format {
            None | Some(Format::Json) => Json(answer).into_response(),
            Some(Format::Svg) => svg(picture()),
        }
    }
}

pub fn svg(picture: String) -> Response {
    ([(CONTENT_TYPE, "image/svg+xml")], picture).into_response()
}
