//! The calls that a program makes.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::budget::Budget;
use crate::games::Cause;
use crate::input::from_value;

fn level(free_cards: &str, layout: &str) -> Level {
    let free_cards = free_cards.split(' ').map(|code| code.parse().unwrap());
    let rule = "color,number".parse().unwrap();
    Level::new(rule, free_cards.collect(), layout.parse().unwrap()).unwrap()
}

#[test]
fn a_solve_keeps_to_its_time_limit() {
    // A row of forty cards, no two of them twins, has too many solutions to count one by one.
    let codes = (0..40).map(|index| format!("{}{}", ["R", "G", "B", "Y"][index % 4], index / 4));
    let free_cards = codes.collect::<Vec<_>>().join(" ");
    let mut request = SolveRequest::from(level(&free_cards, &". ".repeat(40)));
    request.count_limit = Some((1 << 53) - 1);
    request.time_limit_ms = Some(10);
    let answer = request.solve().unwrap();
    assert!(answer.stats.timed_out);
    assert!(!answer.count_exact);
}

#[test]
fn a_layout_of_another_shape_is_no_solution() {
    let level = level("R3", "R1 . B3");
    let short: Layout = "R1 R3".parse().unwrap();
    assert!(!rules::is_solution(&level, &short));
    let error = CheckRequest::new(level, short).check().unwrap_err();
    assert_eq!(error.field.as_deref(), Some("solution"));
}

#[test]
fn a_constructed_size_is_still_validated() {
    assert!(LevelSize::exactly(9, 9).is_err());
    assert!(LevelSize::at_most(0, 4).is_err());
    assert!(LevelSize::at_most(9, 9).is_ok());
}

#[test]
fn wishes_that_conflict_end_in_a_shortfall() {
    let mut request = GenerateRequest::new("color".parse().unwrap(), 1);
    request.deck = Some(vec!["R1".parse().unwrap()]);
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.cause, Cause::Infeasible);
    assert_eq!(shortfall.field.as_deref(), Some("deck"));
}

#[test]
fn a_rule_may_have_sixteen_attributes_however_it_is_punctuated() {
    let names = |count| Vec::from_iter((0..count).map(|index| format!("a{index}"))).join(",");
    for text in [names(16) + ",", names(16) + ",A0,,"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), names(16));
    }
    assert!(names(17).parse::<Rule>().is_err());
}

#[test]
fn a_level_file_reads_back_whatever_its_cards_hold() {
    let text = "a \"b\" 'c' \\ # Level 2:\n\u{2028}é😀\u{0}";
    let odd = json!({"color": "red", "name": text, "n": [-1.5, u64::MAX, true, null, {"k": {}}]});
    let wishes = json!({"rule": "color", "cards": [odd, "R1", "R2"], "count": 2, "seed": 1});
    let levels = from_value::<GenerateRequest>(wishes)
        .unwrap()
        .generate()
        .unwrap()
        .items;
    let file = level_file(&levels[0], 1) + &level_file(&levels[1], 2);
    for (level, number) in levels.iter().zip(1..) {
        let wanted = json!({
            "rule": "color", "free_cards": level.free_cards, "level_layout": level.level_layout
        });
        assert_eq!(read_level(&file, Some(number)), Ok(wanted));
    }
    assert!(
        read_level(&file, None)
            .unwrap_err()
            .detail
            .contains("2 levels")
    );
}

#[test]
fn a_level_is_picked_from_a_list_or_a_result() {
    for text in [
        r#"{"seed": 1, "levels": [{"a": 1}, {"a": 2}]}"#,
        r#"{"id": "x", "result": {"levels": [{"a": 1}, {"a": 2}]}}"#,
        "[{'a': 1}, {'a': 2}]",
    ] {
        assert_eq!(read_level(text, Some(2)), Ok(json!({"a": 2})));
        assert!(
            read_level(text, Some(3))
                .unwrap_err()
                .detail
                .contains("no level 3")
        );
        assert!(
            read_level(text, None)
                .unwrap_err()
                .detail
                .contains("2 levels")
        );
    }
}

#[test]
fn a_designers_own_names_for_fields_are_read() {
    let wishes = read_wishes("LEVEL_RULE = 'color'\nlevel_cards = ['R1']");
    assert_eq!(wishes, Ok(json!({"rule": "color", "cards": ["R1"]})));
    let twice = read_wishes("level_rule = 'color'\nrule = 'number'");
    assert!(twice.unwrap_err().detail.contains("given twice"));
}

#[test]
fn a_player_may_name_the_levels_cards() {
    let request = json!({
        "rule": "color,number", "level_layout": ["R1", null, null, "B7"],
        "free_cards": [
            {"name": "sky", "color": "blue", "number": 3},
            {"name": "ruby", "color": "red", "number": 3},
        ],
        "solution": ["R1", "R3", "sky", "B7"],
    });
    let judgement = from_value::<CheckRequest>(request)
        .unwrap()
        .check()
        .unwrap();
    assert_eq!(
        (judgement.solved, judgement.still_solvable),
        (true, Some(true))
    );
}

#[test]
fn a_hint_without_time_is_undecided() {
    // Whether these fill the grid takes a long search to tell.
    let code = |index: usize| format!("{}{}", ["R", "G", "B", "Y"][index % 4], index * index % 29);
    let cards = Vec::from_iter((0..64).map(code)).join(" ");
    let level = level(&cards, &". . . . . . . . /".repeat(8));
    let puzzle = SolveRequest::new(level).validate().unwrap();
    let budget = Budget::within(Duration::ZERO);
    let judgement = puzzle.check_within(&Layout::default(), &budget).unwrap();
    assert_eq!(
        (judgement.still_solvable, judgement.next_move),
        (None, None)
    );
}

#[test]
fn a_picture_shows_by_what_neighbours_match() {
    let card = |last| json!({"a": last, "b": last, "c": last, "d": last, "origin": "tarot"});
    let request = json!({
        "rule": "a,b,c,d,origin", "free_cards": [card(1)], "level_layout": [card(2), null]
    });
    let picture = from_value::<SolveRequest>(request)
        .unwrap()
        .solve()
        .unwrap()
        .picture();
    assert_eq!(picture.matches("\ntarot\n</text>").count(), 2, "{picture}");
    assert!(picture.contains("<title>origin</title>"), "{picture}");
}
