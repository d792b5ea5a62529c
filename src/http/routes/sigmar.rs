//! Sigmar's Garden.

use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::detect::{DetectQuery, Detection, Detector};
use crate::http::extract::{JsonBody, Query, Solver};
use crate::http::jobs::{Submission, SubmitQuery};
use crate::http::problem::Problem;
use crate::http::reply::View;
use crate::jobs::kinds;
use puzzled_core::budget::Budget;
use puzzled_core::games::sigmar::{Answer, CheckRequest, GenerateRequest, Judgement, SolveRequest};
use puzzled_core::vision::Game;

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(sigmar_solve))
        .routes(routes!(sigmar_check))
        .routes(routes!(sigmar_detect))
        .routes(routes!(sigmar_generate))
}

/// Clear a board
///
/// Finds the moves that clear a full deal or a game in progress, or proves that there are none and
/// says why.
#[utoipa::path(
    post, path = "/sigmar/solve", tag = "Sigmar's Garden", params(View),
    request_body(content = SolveRequest, examples(
        ("A full deal" = (value = json!({"board": "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s."}))),
        ("A game in progress" = (value = json!({"board": [
            "......", ".......", "........", ".........", "....vq....", "....a6m....", "....s5....", ".........",
            "........", ".......", "......",
        ]}))),
        ("A misread marble" = (value = json!({
            "board": "....../......./......../........./....vq..../....a6v..../....s5..../........./......../......./......",
        }))),
    )),
    responses((status = 200, description = "The solution, or why there is none.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn sigmar_solve(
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

/// Judge a player's own moves
///
/// Finds the first illegal move, and says whether the game can still be won and by which next move.
#[utoipa::path(
    post, path = "/sigmar/check", tag = "Sigmar's Garden", params(View),
    request_body(content = CheckRequest, examples(
        ("A hint after one move" = (value = json!({
            "board": "....../......./......../........./....vq..../....a6m..../....s5..../........./......../......./......",
            "moves": [[[4, 4], [5, 6]]],
        }))),
        ("Gold too early" = (value = json!({
            "board": "....../......./......../........./....vq..../....a6m..../....s5..../........./......../......./......",
            "moves": [{"cells": [[4, 4], [5, 6]], "marbles": ["v", "m"]}, {"cells": [[5, 5]]}],
        }))),
    )),
    responses((status = 200, description = "What the moves come to.", content(
        (Judgement = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn sigmar_check(
    solver: Solver,
    Query(view): Query<View>,
    JsonBody(request): JsonBody<CheckRequest>,
) -> Result<Response, Problem> {
    let puzzle = request.validate()?;
    let judgement = solver
        .run(puzzle.demand(), puzzle.time_limit(), move |budget| {
            puzzle.check(request.moves(), budget)
        })
        .await?;
    Ok(view.reply(&judgement, || judgement.picture()))
}

/// Make deals
///
/// A job that makes solvable deals, shaped like the game's, and graded by how often random play wins.
#[utoipa::path(
    post, path = "/sigmar/generate", tag = "Sigmar's Garden", params(SubmitQuery),
    request_body(content = GenerateRequest, examples(("Hard deals" = (value = json!({"difficulty": "hard", "count": 3}))))),
)]
async fn sigmar_generate(submission: Submission) -> Result<Response, Problem> {
    submission.submit(&kinds::SIGMAR_GENERATE).await
}

/// Read a screenshot
///
/// Finds the board in a desktop or in a crop, and reads its marbles, lit and faded.
#[utoipa::path(
    post, path = "/sigmar/detect", tag = "Sigmar's Garden", params(DetectQuery),
    responses((status = 200, description = "The board that was read.", content(
        (Detection<Answer> = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn sigmar_detect(detector: Detector) -> Result<Response, Problem> {
    let prepare = |board: &str| {
        let puzzle = SolveRequest::new(board).validate()?;
        Ok((puzzle.demand(), move |budget: &Budget| puzzle.solve(budget)))
    };
    let clicks = |answer: &Answer| {
        answer
            .moves
            .iter()
            .flat_map(|step| step.cells.clone())
            .collect()
    };
    detector.answer(Game::Sigmar, prepare, clicks).await
}
