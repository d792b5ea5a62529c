//! A review says what checks say, however it is read, shared out and interrupted.

use std::time::Instant;

use serde_json::{Value, json};

use super::*;
use crate::budget::Budget;
use crate::games::g2048::{Algorithm, Board, CheckRequest, Game, Move, PlayRequest, rules};
use crate::input::{Invalid, from_value};
use crate::production::{Run, read_item};

/// A game of 250 turns by a weaker player than the one that reviews it.
fn game() -> Game {
    let request = json!({
        "size": [4, 5], "algorithm": "minimax", "depth": 1, "record": true, "max_moves": 250,
        "seed": 1,
    });
    let request: PlayRequest = from_value(request).unwrap();
    request.play().unwrap().items.remove(0)
}

fn request_for(game: Game) -> ReviewRequest {
    let mut request = ReviewRequest::new(game.start.unwrap(), game.turns.unwrap());
    request.depth = Some(2);
    request
}

fn read(text: &str) -> Result<ReviewRequest, Invalid> {
    from_value(read_review(text.as_bytes())?)
}

#[test]
fn every_turn_is_judged_as_a_check_judges_it() {
    let request = request_for(game());
    let review = request.review().unwrap();
    assert_eq!(review.turns.len(), 250);
    assert_eq!(review.algorithm, Some(Algorithm::Expectimax));

    let mut board = game().start.unwrap();
    let mut mistakes = Vec::new();
    for (index, (turn, reviewed)) in request.turns.iter().zip(&review.turns).enumerate() {
        let mut check = CheckRequest::new(board, turn.r#move);
        check.depth = request.depth;
        check.time_limit_ms = Some(60_000);
        let judgement = check.check().unwrap();
        assert_eq!(judgement.best_move, Some(reviewed.best_move));
        assert_eq!(judgement.loss, Some(reviewed.loss));
        if reviewed.loss > 0.0 {
            mistakes.push(Mistake {
                index,
                board,
                r#move: turn.r#move,
                best_move: reviewed.best_move,
                loss: reviewed.loss,
            });
        }
        board = rules::spawn(&board.after(turn.r#move).unwrap(), turn.cell, turn.tile).unwrap();
    }
    assert_eq!(review.accuracy, (250 - mistakes.len()) as f64 / 250.0);
    mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
    assert_eq!(review.mistakes, mistakes[..10]);
}

#[test]
fn a_review_that_is_stored_after_every_turn_is_the_same() {
    let request = request_for(game());
    let mut checkpoint = Run::new(0).checkpoint();
    let mut findings = Findings::default();
    let mut turns = Vec::new();
    let mut fingerprints = Vec::new();
    while turns.len() < 250 {
        let reviewer = request.validate().unwrap();
        let mut run = Run::resume(0, &checkpoint, fingerprints.clone()).unwrap();
        let turn = run.take_turn(&reviewer, 2, Instant::now(), &Budget::unlimited());
        for item in turn.items {
            let stretch = read_item(&item.json);
            findings.add(&stretch);
            turns.extend(stretch.turns);
            fingerprints.push(item.fingerprint);
        }
        checkpoint = run.checkpoint();
    }
    let review = request.review().unwrap();
    assert_eq!(turns, review.turns);
    assert_eq!(findings.mistakes, review.mistakes);
}

#[test]
fn a_played_game_is_read_as_it_is_however_it_is_saved() {
    let game = json!(game());
    let pretty = format!("\u{feff}{game:#}").replace('\n', "\r\n");
    let short = read_review(pretty.as_bytes()).unwrap();
    let loose = game.to_string().replace("move\"", "Move\"");
    for text in [pretty, short.to_string(), loose.replace("turns", "tUrns")] {
        assert_eq!(json!(read(&text).unwrap().turns), game["turns"]);
    }
}

#[test]
fn a_bad_turn_is_named_by_its_index() {
    let turn =
        |way: &str, cell: [i64; 2], tile: i64| json!({"move": way, "cell": cell, "tile": tile});
    let cases = [
        (turn("left", [0, 1], 2), ".move", "left is illegal"),
        (turn("rihgt", [0, 0], 2), ".move", "the nearest is right"),
        (turn("right", [0, 1], 2), ".cell", "[0, 1] is not empty"),
        (turn("right", [2, 0], 2), ".cell", "off the board"),
        (turn("right", [256, 0], 2), ".cell", "off the board"),
        (turn("right", [0, 0], 258), ".tile", "not 258"),
        (json!({"move": "right"}), ".cell", "cell is required"),
        (json!("right"), "", "wanted an object"),
        (json!(vec![0; 3000]), "", "4096 bytes"),
    ];
    for (second, field, cause) in cases {
        let request = json!({"start": "0 2 / 0 0", "turns": [turn("left", [1, 0], 4), second]});
        let refusal = read(&request.to_string()).and_then(|request| request.validate());
        let refusal = refusal.unwrap_err();
        assert_eq!(refusal.field, Some(format!("turns[1]{field}")), "{refusal}");
        assert!(refusal.detail.contains("turns[1]"), "{refusal}");
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn a_bad_request_is_told_its_fault() {
    let with_turns = |turns: Value| json!({"start": "2 4 / 4 2", "turns": turns}).to_string();
    let cases = [
        (with_turns(json!("L002")), "already over"),
        (with_turns(json!("L002 left")), "turns[1] is \"left\""),
        (with_turns(json!([])), "nothing to review"),
        (with_turns(json!(" ".repeat(2_000_000))), "as a string"),
        (with_turns(json!(7)), "wanted a list of turns"),
        (with_turns(json!("L002 ".repeat(200_001))), "200000 entries"),
        (with_turns(json!({"a": "a".repeat(300_000)})), "apart from"),
        (r#"{"turns": [], "turns": []}"#.into(), "given twice"),
        (r#"{"seed": 1, "games": []}"#.into(), "one of its games"),
        (r#"{"start": "2 0 / 0 0"}"#.into(), "turns is required"),
        (r#"{"turns": ["#.into(), "not JSON"),
    ];
    for (text, cause) in cases {
        let refusal = read(&text).and_then(|request| request.validate());
        let refusal = refusal.unwrap_err();
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn the_picture_of_the_longest_game_is_small_and_shows_its_mistakes() {
    let board: Board = "2 4 8 16 / 32 64 128 256 / 2 4 8 16 / 0 2 4 8"
        .parse()
        .unwrap();
    let mistake = |index| Mistake {
        index,
        board,
        r#move: Move::Left,
        best_move: Move::Down,
        loss: 0.0123,
    };
    let stretch = Stretch {
        mistakes: (199_990..200_000).map(mistake).collect(),
        ..Stretch::default()
    };
    let mut findings = Findings::default();
    findings.add(&stretch);
    let values = Vec::from_iter((0..200_000).map(|index| f64::from(index % 977)));
    let picture = plot(&findings, &values, "");
    assert!(picture.len() < 80_000, "{}", picture.len());
    assert_eq!(picture.matches("left loses 0.012").count(), 10);
}

#[test]
fn the_picture_falls_with_a_fatal_last_move() {
    // Down leaves no move, whatever spawns.
    let request = r#"{"start": "8 16 8 / 32 64 32 / 2 4 0", "turns": "D022"}"#;
    let review = read(request).unwrap().review().unwrap();
    assert_eq!(review.mistakes.len(), 1);
    let picture = review.picture();
    let curve = picture.lines().find(|line| line.contains(plot::CURVE));
    let corner = plot::BOTTOM_RIGHT.to_string();
    assert!(curve.unwrap().contains(&corner), "{picture}");
    assert!(picture.contains("ntuple"));
}

#[test]
fn a_flat_or_a_lost_game_can_be_drawn() {
    for values in [&[][..], &[0.0], &[5.0, 5.0], &[-1e9, -1e9], &[3.0, -1e9]] {
        let picture = plot(&Findings::default(), values, "");
        assert!(!picture.contains("NaN") && !picture.contains("inf"));
    }
}
