//! Puzzle & Dragons.

use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::detect::{DetectQuery, Detection, Detector};
use crate::http::extract::{JsonBody, Query, Solver};
use crate::http::problem::Problem;
use crate::http::reply::View;
use puzzled_core::budget::Budget;
use puzzled_core::games::pad::{Answer, CheckRequest, SolveRequest};
use puzzled_core::vision::Game;

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(pad_solve))
        .routes(routes!(pad_check))
        .routes(routes!(pad_detect))
}

/// Find the best path
///
/// Searches for the drag that best meets the profiles, then makes the most combos, then takes the
/// fewest steps. At the time limit it answers with the best so far.
#[utoipa::path(
    post, path = "/pad/solve", tag = "Puzzle & Dragons", params(View),
    request_body(content = SolveRequest, examples(
        ("The most combos" = (value = json!({"board": "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR"}))),
        ("A team's needs" = (value = json!({
            "board": ["RHGBDL", "GDRLHB", "BLDRGH", "HRBGLD", "DGRHBR"],
            "profiles": [{"kind": "plus", "orbs": "R"}, {"kind": "colour", "weights": {"G": 2}}],
        }))),
        ("The shortest path to 5 combos" = (value = json!({
            "board": "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR", "profiles": [{"kind": "combo", "target": 5}], "beam_size": 30000,
        }))),
        ("A dungeon's hazards" = (value = json!({
            "board": "RHGBDL/GDJLHB/BLJRGH/HRJGLD/DGRXBR", "start": [2, 3], "sealed": [[0, 0], [0, 1]],
            "unmatchable": "H", "max_steps": 25, "alternatives": 2, "skyfall": true, "time_limit_ms": 1000,
        }))),
    )),
    responses((status = 200, description = "The best path found.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn pad_solve(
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
    Ok(view.reply(&answer, || answer.best.picture()))
}

/// Judge a player's own path
///
/// Gives the answer that a solve would give for this path. An illegal path is refused.
#[utoipa::path(
    post, path = "/pad/check", tag = "Puzzle & Dragons", params(View),
    request_body(content = CheckRequest, examples(
        ("A short drag" = (value = json!({"board": "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR", "path": [[3, 1], [3, 2], [2, 2], [2, 3]]}))),
    )),
    responses((status = 200, description = "What the path achieves.", content(
        (Answer = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn pad_check(
    solver: Solver,
    Query(view): Query<View>,
    JsonBody(request): JsonBody<CheckRequest>,
) -> Result<Response, Problem> {
    let puzzle = request.validate()?;
    let answer = puzzle.check(&request.path, &solver.budget(puzzle.time_limit()))?;
    Ok(view.reply(&answer, || answer.best.picture()))
}

/// Read a screenshot
///
/// Finds a board of any size in a phone's screen or in a crop, and reads its orbs.
#[utoipa::path(
    post, path = "/pad/detect", tag = "Puzzle & Dragons", params(DetectQuery),
    responses((status = 200, description = "The board that was read.", content(
        (Detection<Answer> = "application/json"), (String = "image/svg+xml", example = "<svg>…</svg>"),
    ))),
)]
async fn pad_detect(detector: Detector) -> Result<Response, Problem> {
    let prepare = |board: &str| {
        let puzzle = SolveRequest::new(board).validate()?;
        Ok((puzzle.demand(), move |budget: &Budget| puzzle.solve(budget)))
    };
    detector
        .answer(Game::Pad, prepare, |answer: &Answer| {
            answer.best.path.clone()
        })
        .await
}
