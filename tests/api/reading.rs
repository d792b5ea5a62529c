//! `POST /GAME/read`.

use serde_json::json;

use crate::client::{Client, post};

#[tokio::test]
async fn a_board_comes_back_plain_and_can_be_solved_as_it_is() {
    let red = |number| json!({"color": "red", "number": number});
    let empty = ".".repeat(89);
    for (game, typed, plain) in [
        (
            "pad",
            json!({"board": "rrbrg/bgldh/ldhbg/hldte", "max_steps": 9}),
            json!({"board": "RRBRGBGLDHLDHBGHLDMX"}),
        ),
        (
            "2048",
            json!({"board": "2 . / 4,8"}),
            json!({"board": [[2, 0], [4, 8]]}),
        ),
        (
            "sigmar",
            json!({"board": format!("V m {empty}")}),
            json!({"board": format!("vm{empty}")}),
        ),
        (
            "lazor",
            json!({"bff": "grid start # x\r\nOO\r\ngrid stop\r\nP 1,0\r\na: 1\r\nL 0,1,+1,1"}),
            json!({"bff": "GRID START\no o\nGRID STOP\nA 1\nL 0 1 1 1\nP 1 0\n"}),
        ),
        (
            "cards",
            json!({"rule": ["color"], "free_cards": ["R3"], "level_layout": ["R1", null]}),
            json!({"rule": "color", "free_cards": [red(3)], "level_layout": [[red(1), null]]}),
        ),
    ] {
        assert_eq!(post(&format!("/{game}/read"), &typed).await.json(), plain);
        let solved = post(&format!("/{game}/solve"), &plain).await;
        assert_eq!(solved.status, 200, "{game}");
    }
}

#[tokio::test]
async fn a_level_is_picked_from_a_file() {
    let level = |number| {
        format!(
            "# Level {number}: x\nrule = 'color'\nfree_cards = ['R{number}']\n\
             level_layout = [None]\n"
        )
    };
    let file = level(1) + &level(2);
    let reply = Client::new(&[]).post("/cards/read?level=2", file).await;
    assert_eq!(reply.json()["free_cards"][0]["number"], 2);
}

#[tokio::test]
async fn a_link_that_is_pasted_into_a_board_is_refused() {
    let link = "https://pad.dawnglare.com/?patt=RRBRGBGLDHLDHBGHLDGBRGBLDHHDLB";
    let board = format!("RHGBDL\nGDRLHB\nBLDRGH{link}\nHRBGLD\nDGRHBR");
    let reply = post("/pad/read", &json!({"board": board})).await;
    reply.assert_problem(422, "invalid_value", Some("board"), "orbs and then a link");
    let with_words = json!({"board": format!("Try this: {link}")});
    assert_eq!(post("/pad/read", &with_words).await.status, 200);
}
