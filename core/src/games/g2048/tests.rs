//! The calls that do a whole request.

use super::*;
use crate::games::Cause;

/// No search of depth 12 ends in time on a board this open.
fn open_board() -> Board {
    let text = format!("2 0 0 0 0 0 0 0{}", " / 0 0 0 0 0 0 0 0".repeat(7));
    text.parse().unwrap()
}

#[test]
fn a_solve_keeps_to_its_time_limit() {
    let mut request = SolveRequest::from(open_board());
    request.algorithm = Some(Algorithm::Minimax);
    request.depth = Some(12);
    request.time_limit_ms = Some(10);
    let answer = request.solve().unwrap();
    assert!(answer.stats.timed_out);
    assert!(answer.r#move.is_some());
}

#[test]
fn a_check_keeps_to_its_time_limit() {
    let mut request = CheckRequest::new(open_board(), Move::Down);
    request.algorithm = Some(Algorithm::Minimax);
    request.depth = Some(12);
    request.time_limit_ms = Some(10);
    let judgement = request.check().unwrap();
    assert!(judgement.stats.timed_out);
    assert!(judgement.legal);
}

#[test]
fn play_keeps_to_its_time_limit() {
    let mut request = PlayRequest::from(open_board());
    request.time_limit_ms = Some(10);
    let played = request.play().unwrap();
    assert!(played.items.is_empty());
    assert_eq!(played.shortfall.unwrap().cause, Cause::NotFound);
}

#[test]
fn a_constructed_request_is_still_validated() {
    let no_board = SolveRequest::new(Board::default()).solve().unwrap_err();
    assert_eq!(no_board.field.as_deref(), Some("board"));
    let no_games = PlayRequest::new(0).play().unwrap_err();
    assert_eq!(no_games.field.as_deref(), Some("games"));
}
