//! Lazor.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::extract::{JsonBody, JsonOrText, Query, Solver};
use crate::http::jobs::{Submission, SubmitQuery};
use crate::http::problem::{Code, Problem};
use crate::http::reply::{self, View};
use crate::jobs::kinds;
use puzzled_core::games::lazor::{Answer, CheckRequest, GenerateRequest, Judgement, SolveRequest};
use puzzled_core::input::Invalid;

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(lazor_solve))
        .routes(routes!(lazor_check))
        .routes(routes!(lazor_generate))
}

/// A raw file has no other place for its options.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SolveQuery {
    /// `svg` gives a picture. `bff` gives the solution as a file, with its blocks fixed in the grid.
    #[param(inline, example = "json")]
    format: Option<Format>,
    /// As in the body, for use with a raw file.
    #[param(minimum = 1, maximum = 9007199254740991u64)]
    count_limit: Option<i64>,
    /// As in the body, for use with a raw file.
    #[param(minimum = 1, maximum = 60000)]
    time_limit_ms: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Json,
    Svg,
    Bff,
}

/// Solve a level
///
/// Places every block so that every target is lit, and counts the ways; or proves that there is
/// none and says why. The body is JSON, or a whole `.bff` file (`curl --data-binary @level.bff`).
#[utoipa::path(
    post, path = "/lazor/solve", tag = "Lazor", params(SolveQuery),
    request_body(content(
        (SolveRequest = "application/json", examples(
            ("Field by field" = (value = json!({
                "grid": ["ooo", "ooo", "oox"], "blocks": {"reflect": 2, "refract": 1},
                "lasers": [{"x": 0, "y": 1, "dx": 1, "dy": 1}], "targets": [{"x": 6, "y": 1}, {"x": 1, "y": 0}],
                "count_limit": 100,
            }))),
            ("A file in JSON" = (value = json!({
                "bff": "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n",
            }))),
        )),
        (String = "text/plain", example = "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n"),
    )),
    responses((status = 200, description = "The solution, or why there is none.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
        (String = "text/plain", example = "GRID START\no A\no o\nGRID STOP\nL 1 0 1 1\nP 1 2\n"),
    ))),
)]
async fn lazor_solve(
    solver: Solver,
    Query(query): Query<SolveQuery>,
    body: JsonOrText<SolveRequest>,
) -> Result<Response, Problem> {
    let mut request = body.into_json_or(SolveRequest::new);
    request.count_limit = given_once("count_limit", request.count_limit, query.count_limit)?;
    request.time_limit_ms =
        given_once("time_limit_ms", request.time_limit_ms, query.time_limit_ms)?;
    let puzzle = request.validate()?;
    let answer = solver
        .run(puzzle.demand(), puzzle.time_limit(), move |budget| {
            puzzle.solve(budget)
        })
        .await?;
    match query.format {
        None | Some(Format::Json) => Ok(Json(answer).into_response()),
        Some(Format::Svg) => Ok(reply::svg(answer.picture())),
        Some(Format::Bff) => {
            let why_not = || {
                answer
                    .reason
                    .as_deref()
                    .unwrap_or("time ran out; raise time_limit_ms")
            };
            let file = answer.bff().ok_or_else(|| {
                Problem::new(
                    Code::NoSolution,
                    format!("there is no solution to write: {}", why_not()),
                )
            })?;
            Ok(([(CONTENT_TYPE, "text/plain; charset=utf-8")], file).into_response())
        }
    }
}

fn given_once(
    field: &str,
    in_body: Option<i64>,
    in_query: Option<i64>,
) -> Result<Option<i64>, Invalid> {
    match (in_body, in_query) {
        (Some(one), Some(other)) if one != other => Err(Invalid::repeated(field)),
        _ => Ok(in_body.or(in_query)),
    }
}

/// Judge a player's own grid
///
/// Traces the beams through the player's blocks, and lists the targets that they miss.
#[utoipa::path(
    post, path = "/lazor/check", tag = "Lazor", params(View),
    request_body(content = CheckRequest, examples(
        ("One block short" = (value = json!({
            "bff": "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n",
            "solution": ["ooo", "Aoo", "oCx"],
        }))),
    )),
    responses((status = 200, description = "What the grid comes to.", content(
        (Judgement = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn lazor_check(
    Query(view): Query<View>,
    JsonBody(request): JsonBody<CheckRequest>,
) -> Result<Response, Problem> {
    let judgement = request.validate()?.check(&request.solution)?;
    Ok(view.reply(&judgement, || judgement.picture()))
}

/// Make levels
///
/// A job that makes distinct levels with a proved number of solutions and no needless target.
#[utoipa::path(
    post, path = "/lazor/generate", tag = "Lazor", params(SubmitQuery),
    request_body(content = GenerateRequest, examples(
        ("One solution each" = (value = json!({
            "level_size": [4, 4], "blocks": {"reflect": 2, "refract": 1}, "difficulty": "expert", "count": 3,
        }))),
    )),
)]
async fn lazor_generate(submission: Submission) -> Result<Response, Problem> {
    submission.submit(&kinds::LAZOR_GENERATE).await
}
