//! Sigmar's Garden.

use serde_json::{Value, json};

use crate::client::post;

const DEAL: &str =
    "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";
const ROW_LENGTHS: [usize; 11] = [6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6];

/// Seven marbles: the centre, then its neighbours in row order.
fn flower(marbles: &str) -> String {
    let mut board = vec!['.'; 91];
    let places = [45, 34, 35, 44, 46, 55, 56];
    for (index, marble) in places.into_iter().zip(marbles.chars()) {
        board[index] = marble;
    }
    board.into_iter().collect()
}

fn rows(mut board: &str) -> Vec<&str> {
    let mut take = |length| {
        let row;
        (row, board) = board.split_at(length);
        row
    };
    ROW_LENGTHS.map(&mut take).to_vec()
}

async fn solve(board: impl Into<Value>) -> Value {
    post("/sigmar/solve", &json!({"board": board.into()}))
        .await
        .answer()
}

async fn check(board: &str, moves: Value) -> Value {
    post("/sigmar/check", &json!({"board": board, "moves": moves}))
        .await
        .answer()
}

#[tokio::test]
async fn a_deal_is_solved_however_it_is_typed() {
    let answer = solve(DEAL).await;
    assert_eq!(answer["status"], "solved");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 28);
    let hexagon = rows(DEAL)
        .iter()
        .map(|row| format!("{:^22}", row.replace("", " ")))
        .collect::<Vec<_>>()
        .join("\r\n");
    for form in [
        json!(rows(DEAL)),
        json!(hexagon),
        json!(DEAL.to_uppercase().replace('Q', "q")),
    ] {
        assert_eq!(solve(form).await, answer);
    }
    assert_eq!(check(DEAL, answer["moves"].clone()).await["solved"], true);
}

#[tokio::test]
async fn hints_alone_win_the_game() {
    let mut board = DEAL.to_owned();
    for _ in 0..28 {
        let hint = check(&board, Value::Null).await["next_move"]["cells"].clone();
        board = check(&board, json!([hint])).await["board"]
            .as_str()
            .unwrap()
            .to_owned();
    }
    assert_eq!(board, ".".repeat(91));
    assert_eq!(solve(board).await["status"], "solved");
}

#[tokio::test]
async fn quintessence_takes_one_of_each_element() {
    let answer = solve(flower("6aeQfw")).await;
    assert_eq!(
        answer["moves"][0]["marbles"],
        json!(["Q", "a", "e", "f", "w"])
    );
}

#[tokio::test]
async fn a_reason_says_what_to_look_at() {
    let cases = [
        (
            DEAL.replacen('m', "v", 1),
            "5 vitae but 3 mors: a marble may be misread",
        ),
        (
            DEAL.replacen('q', ".", 1),
            "4 quicksilver but 1 lead, 1 tin, 1 iron, 1 copper and 1 silver",
        ),
        (DEAL.to_uppercase(), "quicksilver is q"),
        (flower("aaae"), "3 air, 1 earth and no salt cannot pair off"),
        (flower("Qaef"), "1 quintessence but no water"),
        (
            flower("1qq..2."),
            "no free pair: only the quicksilver at [4, 4] and the quicksilver at [4, 5] are free",
        ),
        (
            flower("1qq..2.").replacen("..", "aa", 1),
            "4 marbles are deadlocked",
        ),
    ];
    for (board, cause) in cases {
        let answer = solve(board).await;
        assert!(
            answer["status"] == "unsolvable" && answer["reason"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn a_check_stops_at_the_first_illegal_move() {
    let cases = [
        (
            json!([[5, 5]]),
            "the gold at [5, 5] is not free until the silver is gone",
        ),
        (json!([[4, 5], [5, 4]]), "quicksilver and air do not match"),
        (json!([[4, 4], [5, 4]]), "[4, 4] is empty"),
        (json!([[6, 4], [6, 4]]), "given twice"),
        (json!([[0, 6], [6, 4]]), "off the board"),
        (
            json!({"cells": [[5, 4], [6, 4]], "marbles": "ss"}),
            "air and salt",
        ),
    ];
    for (bad, cause) in cases {
        let board = flower("6vqams5")
            .replacen('5', ".", 1)
            .replacen('.', "5", 1);
        let board = if cause.contains("gold") {
            board.replace('s', ".").replacen('.', "s", 1)
        } else {
            board
        };
        let judged = check(&board, json!([[[4, 4], [5, 6]], bad, [[0, 0]]])).await;
        assert_eq!(judged["valid"], false);
        assert_eq!(judged["bad_move"], 1);
        assert_eq!(judged["still_solvable"], true);
        assert!(
            judged["reason"].as_str().unwrap().contains(cause),
            "{judged}"
        );
    }
}

#[tokio::test]
async fn a_check_names_the_move_that_lost_the_game() {
    let board = format!("{:.<91}", "vm..ae".to_owned() + "......." + "ss..ww..");
    let judged = check(
        &board,
        json!([[[0, 0], [0, 1]], [[2, 0], [2, 1]], [[2, 4], [2, 5]]]),
    )
    .await;
    assert_eq!(judged["valid"], true);
    assert_eq!(judged["still_solvable"], false);
    assert_eq!(judged["losing_move"], 1);
    assert_eq!(
        judged["reason"],
        "1 air, 1 earth and no salt cannot pair off; take back move 1 (counted from 0)"
    );
    let misread = check(&board.replace('m', "v"), json!([[[2, 0], [2, 1]]])).await;
    assert!(
        misread.get("losing_move").is_none()
            && misread["reason"].as_str().unwrap().contains("misread"),
        "{misread}"
    );
}

#[tokio::test]
async fn a_mistyped_board_is_refused_at_its_fault() {
    let shifted = rows(DEAL).join("\n").replacen('\n', ".\n", 1);
    let cases = [
        (json!(DEAL[1..]), "90 cells, but must have 91"),
        (json!(format!("z{}", &DEAL[1..])), "'z'"),
        (json!(rows(DEAL)[1..]), "10 rows"),
        (
            json!(shifted[..shifted.len() - 1].replace('\n', ",")),
            "row 0 (counted from 0) has 7 cells",
        ),
        (
            json!(shifted[..shifted.len() - 1]),
            "row 0 (counted from 0) has 7 cells, but must have 6",
        ),
    ];
    for (board, cause) in cases {
        post("/sigmar/solve", &json!({"board": board}))
            .await
            .assert_problem(422, "invalid_value", Some("board"), cause);
    }
    let request = json!({"board": DEAL, "moves": [{"cells": [[0, 0]], "marble": "a"}]});
    post("/sigmar/check", &request).await.assert_problem(
        422,
        "invalid_value",
        Some("moves[0]"),
        "nearest is marbles",
    );
}

#[tokio::test]
async fn the_picture_numbers_every_marble() {
    let picture = post("/sigmar/solve?format=svg", &json!({"board": DEAL}))
        .await
        .text;
    assert!(picture.contains("Solved in 28 moves"));
    assert_eq!(picture.matches("r=\"15\"").count(), 55);
}
