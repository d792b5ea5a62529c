//! The calls that do a whole request.

use std::time::Instant;

use super::*;
use crate::budget::Budget;
use crate::games::Cause;
use crate::input::from_json;
use crate::production::Run;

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

#[test]
fn a_size_is_read_into_the_field_for_its_form() {
    let square: PlayRequest = serde_json::from_str(r#"{"size": 3, "board": null}"#).unwrap();
    assert_eq!((square.size, square.rectangle), (Some(3), None));
    let mut oblong: PlayRequest = from_json(br#"{"size": [2, 5.0]}"#).unwrap();
    assert_eq!((oblong.size, oblong.rectangle), (None, Some([2, 5])));
    oblong.size = Some(3);
    assert!(oblong.validate().unwrap_err().detail.contains("not both"));
}

#[test]
fn every_move_is_counted_once_across_pauses() {
    let request: PlayRequest = from_json(br#"{"games": 2, "size": 5, "max_moves": 6}"#).unwrap();
    let games = request.validate().unwrap();
    let mut run = Run::new(1);
    assert_eq!(Run::moves_in(&run.checkpoint()), None);
    let mut counts = Vec::new();
    while run.done() < 2 {
        run.take_turn(&games, 1, Instant::now(), &Budget::unlimited());
        counts.extend(Run::moves_in(&run.checkpoint()[..40]));
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(1..=12));
}

#[test]
fn a_small_exact_loss_shows_beside_huge_tiles() {
    let board = "1048576 1048576 / 2 4".parse().unwrap();
    let found = solve::Found {
        values: [None, None, Some(2_097_153.5), Some(2_097_153.0)],
        algorithm: Algorithm::Exact,
        depth: 12,
    };
    let valuation = valuation::Valuation::new(&board, &found);
    assert_eq!(valuation.loss(Move::Right), Some(0.5));
}

#[test]
fn a_picture_says_when_time_ran_out() {
    let mut request = SolveRequest::from(open_board());
    request.depth = Some(1);
    assert!(!request.solve().unwrap().picture().contains("(time"));
    request.depth = Some(12);
    request.time_limit_ms = Some(1);
    assert!(request.solve().unwrap().picture().contains("(time"));
}
