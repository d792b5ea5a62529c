//! What handlers take from a request's query. Every refusal is a problem document.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use puzzled_core::input::{self, Invalid};
use puzzled_core::operations::Format;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Shared;
use super::problem::Problem;

/// The query string, read by the same rules as a body.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(input::from_query(parts.uri.query().unwrap_or(""))?))
    }
}

/// The query string of a game's route, whose operation knows the options.
pub struct QueryOptions {
    given: Result<Map<String, Value>, Invalid>,
    /// The format that the path's suffix names.
    fixed_format: Option<Format>,
}

impl FromRequestParts<Shared> for QueryOptions {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self {
            given: input::parse_query(parts.uri.query().unwrap_or("")),
            fixed_format: None,
        })
    }
}

impl QueryOptions {
    pub fn with_format(self, fixed_format: Option<Format>) -> Self {
        Self {
            fixed_format,
            ..self
        }
    }

    pub fn read<T>(
        self,
        reader: impl FnOnce(Map<String, Value>) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let mut given = self.given?;
        if let Some(format) = self.fixed_format
            && given
                .insert("format".into(), format.name().into())
                .is_some()
        {
            let detail = "the path's suffix gives the format, so leave out format";
            return Err(Invalid::value("format", detail));
        }
        reader(given).map_err(Invalid::in_query)
    }
}
