//! The refusals that routes have in common, as the OpenAPI document describes them.

use std::collections::BTreeMap;

use utoipa::IntoResponses;
use utoipa::openapi::{ContentBuilder, Ref, RefOr, Response, ResponseBuilder};

use super::problem::{self, Code, Problem};

type Responses = BTreeMap<String, RefOr<Response>>;

/// Those of every game and job route.
pub struct CommonRefusals;

impl IntoResponses for CommonRefusals {
    fn responses() -> Responses {
        Responses::from([
            refusal(
                Code::RateLimited,
                "Too many requests. `Retry-After` says when to try again.",
                "this service limits your requests to 60 a minute",
            ),
            refusal(
                Code::Unauthorized,
                "The service needs an API key.",
                "the key is not one of this service's",
            ),
            refusal(
                Code::Forbidden,
                "A page on another site sent the request, and `--cors-origin` does not name it.",
                "a page on another site may call this service only if its --cors-origin names it",
            ),
            refusal(
                Code::InvalidValue,
                "The request is not valid, or its job failed.",
                "time_limit_ms is 0, but must be from 1 to 60000",
            ),
            refusal(
                Code::Internal,
                "A fault in the service.",
                "a fault in the service; please report it",
            ),
            refusal(
                Code::Overloaded,
                "Overloaded, or the job database is away. `Retry-After` says when to try again.",
                "the service is busy",
            ),
        ])
    }
}

/// Those of a route that reads a body.
pub struct BodyRefusals;

impl IntoResponses for BodyRefusals {
    fn responses() -> Responses {
        Responses::from([
            refusal(
                Code::UnreadableBody,
                "The body cannot be read.",
                "the request is empty; give a JSON object",
            ),
            refusal(
                Code::BodyTimeout,
                "The body came too slowly.",
                "the body did not arrive within 20 s; check Content-Length",
            ),
            refusal(
                Code::BodyTooLarge,
                "The body is too large.",
                "the body has 300000 bytes, but may have 262144 at most",
            ),
        ])
    }
}

/// That of a route which is about one job.
pub struct NoSuchJob;

impl IntoResponses for NoSuchJob {
    fn responses() -> Responses {
        Responses::from([refusal(
            Code::NotFound,
            "The job is gone, or another key's.",
            "there is no job 5f0c",
        )])
    }
}

/// A status and its response, with `detail` in the example.
fn refusal(code: Code, meaning: &str, detail: &str) -> (String, RefOr<Response>) {
    let example = Problem::new(code, detail);
    let content = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .example(serde_json::to_value(&example).ok());
    let response = ResponseBuilder::new()
        .description(meaning)
        .content(problem::MEDIA_TYPE, content.build());
    (example.status().as_str().to_owned(), response.into())
}
