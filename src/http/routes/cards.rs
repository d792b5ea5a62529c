//! Card matching.

use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::extract::{JsonBody, Query, Solver};
use crate::http::jobs::{Submission, SubmitQuery};
use crate::http::problem::Problem;
use crate::http::reply::View;
use crate::jobs::kinds;
use puzzled_core::games::cards::{Answer, CheckRequest, GenerateRequest, Judgement, SolveRequest};

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(cards_solve))
        .routes(routes!(cards_check))
        .routes(routes!(cards_generate))
}

/// Solve a level
///
/// Puts every free card where it matches its neighbours, and counts the ways; or proves that there
/// is none and says why.
#[utoipa::path(
    post, path = "/cards/solve", tag = "Cards", params(View),
    request_body(content = SolveRequest, examples(
        ("A row" = (value = json!({
            "rule": "color,number", "free_cards": ["B3", "R3"], "level_layout": ["R1", null, null, "B7"], "count_limit": 100,
        }))),
        ("A hole and a wild card" = (value = json!({
            "rule": ["color", "number"], "free_cards": ["G1", "G5", "B5", {"name": "wild", "color": ["red", "green", "blue"]}],
            "level_layout": [["R1", null, null], [null, "#", null]],
        }))),
    )),
    responses((status = 200, description = "The solution, or why there is none.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn cards_solve(
    solver: Solver,
    Query(view): Query<View>,
    JsonBody(request): JsonBody<SolveRequest>,
) -> Result<Response, Problem> {
    let puzzle = request.validate()?;
    let answer = solver
        .run(puzzle.demand(), puzzle.time_limit(), move |budget| {
            puzzle.solve(budget)
        })
        .await?;
    Ok(view.reply(&answer, || answer.picture()))
}

/// Judge a player's own placement
///
/// Lists the neighbours that do not match. The placement need not be finished.
#[utoipa::path(
    post, path = "/cards/check", tag = "Cards", params(View),
    request_body(content = CheckRequest, examples(
        ("Two cards swapped" = (value = json!({
            "rule": "color,number", "free_cards": ["B3", "R3"], "level_layout": ["R1", null, null, "B7"],
            "solution": ["R1", "B3", "R3", "B7"],
        }))),
    )),
    responses((status = 200, description = "What the placement comes to.", content(
        (Judgement = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn cards_check(
    Query(view): Query<View>,
    JsonBody(request): JsonBody<CheckRequest>,
) -> Result<Response, Problem> {
    let judgement = request.validate()?.check(&request.solution)?;
    Ok(view.reply(&judgement, || judgement.picture()))
}

/// Make levels
///
/// A job that makes distinct levels, each with its number of solutions proved. If the wishes
/// conflict it fails, names the one to blame, and says what is reachable.
#[utoipa::path(
    post, path = "/cards/generate", tag = "Cards", params(SubmitQuery),
    request_body(content = GenerateRequest, examples(
        ("From the built-in deck" = (value = json!({"rule": "color,number", "level_size": [3, 4], "difficulty": "expert", "count": 3}))),
        ("Exact cards on a layout" = (value = json!({
            "rule": "color,number", "cards": ["R3", "B3", "R1", "B7"], "level_layout": ["R1", null, null, "B7"], "difficulty": "expert",
        }))),
        ("Starters and a range" = (value = json!({
            "rule": "color,number", "starter_cards": ["R1", "G7"], "level_size": ["<=6"], "solutions": {"min": 2, "max": 5}, "seed": 7,
        }))),
    )),
)]
async fn cards_generate(submission: Submission) -> Result<Response, Problem> {
    submission.submit(&kinds::CARDS_GENERATE).await
}
