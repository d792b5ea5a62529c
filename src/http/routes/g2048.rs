//! 2048.

use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::extract::{JsonBody, Query, Solver};
use crate::http::jobs::{Submission, SubmitQuery};
use crate::http::problem::Problem;
use crate::http::reply::View;
use crate::jobs::kinds;
use puzzled_core::games::g2048::{Answer, CheckRequest, Judgement, PlayRequest, SolveRequest};

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(g2048_solve))
        .routes(routes!(g2048_check))
        .routes(routes!(g2048_play))
}

/// Find the best move
///
/// Values every legal move. At the time limit it answers with the deepest search that has finished.
#[utoipa::path(
    post, path = "/2048/solve", tag = "2048", params(View),
    request_body(content = SolveRequest, examples(
        ("A hint" = (value = json!({"board": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]}))),
        ("Minimax with weights of your own" = (value = json!({
            "board": [[2, null, null], [4, 2, null], [16, 8, 8]], "algorithm": "minimax", "depth": 4, "weights": {"corner": 20},
        }))),
    )),
    responses((status = 200, description = "The best move.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn g2048_solve(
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

/// Judge a player's own move
///
/// Says whether it is legal, and how much value it gives up against the best move.
#[utoipa::path(
    post, path = "/2048/check", tag = "2048", params(View),
    request_body(content = CheckRequest, examples(
        ("Out of the corner" = (value = json!({"board": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]], "move": "up"}))),
    )),
    responses((status = 200, description = "What the move comes to.", content(
        (Judgement = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn g2048_check(
    solver: Solver,
    Query(view): Query<View>,
    JsonBody(request): JsonBody<CheckRequest>,
) -> Result<Response, Problem> {
    let (puzzle, played) = request.validate()?;
    let judgement = solver
        .run(puzzle.demand(), puzzle.time_limit(), move |budget| {
            puzzle.check(played, budget)
        })
        .await?;
    Ok(view.reply(&judgement, || judgement.picture()))
}

/// Play whole games
///
/// A job in which the solver plays against random spawns.
#[utoipa::path(
    post, path = "/2048/play", tag = "2048", params(SubmitQuery),
    request_body(content = PlayRequest, examples(
        ("Three quick games" = (value = json!({"games": 3, "depth": 1, "seed": 7}))),
        ("A recorded opening" = (value = json!({"size": 5, "record": true, "max_moves": 20}))),
    )),
)]
async fn g2048_play(submission: Submission) -> Result<Response, Problem> {
    submission.submit(&kinds::G2048_PLAY).await
}
