//! The signatures of the Puzzle & Dragons search.

use puzzled_core::budget::Budget;
use puzzled_core::games::pad::SolveRequest;
use serde_json::{Value, json};

use crate::{Signature, read};

/// It has the orbs for every shape.
const RED_BOARD: &str = "RGRBLRDRHRBRGLRDRHBRGRLDBHGLDB";

fn signature(requests: impl IntoIterator<Item = Value>) -> Signature {
    let mut signature = Signature::default();
    for request in requests {
        let puzzle = read::<SolveRequest>(&request).validate().unwrap();
        let fields = [
            "/combo_count",
            "/steps",
            "/stats/nodes",
            "/profiles",
            "/dragged_board",
        ];
        signature.add(&request, puzzle.solve(&Budget::unlimited()), &fields);
    }
    signature
}

#[test]
fn default_solves() {
    let boards = [
        "HDHGLGLDBGLHBBHDDDDG",
        "GBDRHBHGHRGBGHBBHHRG",
        "BGGLRGDGHBBBHLHBLHLL",
        "LHRGBGBHRGDGHRLLLRBDHBDBGLHGLB",
        "LRDBLBDGHLDDGBRLRRHGDGBDRGHHGB",
        "GLGGBBRHDGDRGLDDHHDHGBLGHBDBHD",
        "DHRLGHRHBDHLGGDLHRLBBRHRHBGDRD",
        "BHLRDRHGGGGLDBDDRBDLLGDGHLBLHL",
        "BDDHLDGHRBLBGGBRRHHHRLGHHLRDLR",
        "BBBDRHRDDLLBHDGLGGDDHDRRRLHHHL",
        "RGHLBDHHRRGLLRHRHBHBRHGHLHHDHL",
        "LHBHGBDRLHBLRBHDHBDRDLLBGBLHDL",
        "RHDLDHHLGHBBDLGRBGLHBDGRDLDHRL",
        "HDHGGGDDHGDLRHHLLLRLBDRHBHGLLR",
        "GGLLGDRHRDGBLRHRRLGBDLLGBHHHDG",
        "RBHGDGBDBHGHLBHHHBLBDHGRRGGDGRLHBHLGHRBDDG",
        "DDLBHRDRBLRRRDDRGLRBBHDLLDGDDDDBRDLLBDRLLR",
        "RBGRBGHRRBHLRBBRBGLRHRBLDDRBBLLLGLLDRRGBGD",
        "DBLLBLGRRRGGDBRDRDBLHDHLRHLLLHLHBHDGBRBGHD",
    ];
    signature(boards.map(|board| json!({"board": board}))).assert_is("pad-default");
}

#[test]
fn options() {
    let requests = [
        json!({"board": RED_BOARD, "beam_size": 50}),
        json!({"board": RED_BOARD, "beam_size": 8000}),
        json!({"board": RED_BOARD, "max_steps": 12}),
        json!({"board": RED_BOARD, "diagonal": true}),
        json!({"board": RED_BOARD, "min_erase": 4}),
        json!({"board": RED_BOARD, "start": [2, 3], "sealed": [[0, 0], [4, 5]]}),
        json!({"board": RED_BOARD, "unmatchable": "H", "skyfall": true, "alternatives": 2}),
        json!({"board": "RHGBDLGDJLHBBLJRGHHRJGLDDGRXBR"}),
    ];
    signature(requests).assert_is("pad-options");
}

#[test]
fn profiles() {
    let profiles = [
        json!([{"kind": "combo", "target": 5}]),
        json!([{"kind": "two_way", "orbs": "R"}]),
        json!([{"kind": "two_way"}]),
        json!([{"kind": "l", "orbs": "R"}]),
        json!([{"kind": "plus", "orbs": "R"}, {"kind": "colour"}]),
        json!([{"kind": "row", "orbs": "R"}]),
        json!([{"kind": "square", "orbs": "R"}]),
        json!([{"kind": "size", "orbs": "R", "size": 7}]),
        json!([{"kind": "colour"}]),
        json!([{"kind": "orb", "remaining": 3}]),
    ];
    let request = |profiles| json!({"board": RED_BOARD, "profiles": profiles});
    signature(profiles.map(request)).assert_is("pad-profiles");
}

#[test]
fn players() {
    let when = json!([{"kind": "connected", "orbs": "R", "size": 6}]);
    let team = json!({
        "members": [{"attack": 3000, "colours": "RD", "shapes": {"two_way": 2.2}}],
        "bonuses": [{"when": when, "multiplier": 9}],
        "row_bonus": {"R": 0.8},
    });
    let kill = json!([{"kind": "damage", "target": 200_000}]);
    let requests = [
        json!({"board": RED_BOARD, "hand": {}}),
        json!({"board": "HDHGLGLDBGLHBBHDDDDG", "hand": {}}),
        json!({"board": "RBHGDGBDBHGHLBHHHBLBDHGRRGGDGRLHBHLGHRBDDG", "hand": {}}),
        json!({"board": RED_BOARD, "max_turns": 5}),
        json!({"board": RED_BOARD, "spinners": [[1, 1], [3, 4]]}),
        json!({"board": RED_BOARD, "profiles": [{"kind": "keep", "orbs": "R", "count": 4}]}),
        json!({"board": RED_BOARD, "team": team}),
        json!({"board": RED_BOARD, "team": team, "profiles": kill, "hand": {}}),
        json!({"board": "BBBBBBBRRBBRBBBBRBBRBRBBBBBRBR"}),
        json!({"board": "RRBRRBRRRBBRRRRBRRBRRRBRRBRRRBBRRRBRRBRRBR"}),
    ];
    signature(requests).assert_is("pad-players");
}
