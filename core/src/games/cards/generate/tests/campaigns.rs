//! Win rates, stages, their order, and the attributes that a level must use.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::generate;
use crate::games::Status;
use crate::games::cards::{Answer, Card, GenerateRequest, GeneratedLevel, SolveRequest};
use crate::input::from_value;
use crate::production::End;

fn solved(level: &GeneratedLevel, rule: &str) -> Answer {
    let mut request: SolveRequest = from_value(json!(level)).unwrap();
    request.rule = rule.parse().unwrap();
    request.rate = Some(true);
    request.time_limit_ms = Some(60_000);
    request.solve().unwrap()
}

fn rates(levels: &[GeneratedLevel]) -> Vec<f64> {
    levels.iter().map(|level| level.win_rate.unwrap()).collect()
}

#[test]
fn levels_spread_over_the_wished_win_rates() {
    let request = json!({"win_rate": {"min": 0.01, "max": 0.9}, "count": 30, "order": "rising"});
    let (levels, end) = generate(request);
    assert_eq!(end, End::Complete);
    let rates = rates(&levels);
    assert!(
        rates.is_sorted_by(|earlier, later| earlier >= later),
        "{rates:?}"
    );
    assert!((0.7..=0.9).contains(&rates[0]), "{rates:?}");
    assert!((0.15..=0.4).contains(&rates[15]), "{rates:?}");
    assert!((0.01..=0.03).contains(&rates[29]), "{rates:?}");
    let is_wild = |card: &Card| card.to_string() == "uno_wild";
    let wild = levels
        .iter()
        .filter(|level| level.solution.cards().any(is_wild));
    assert!(wild.count() <= 10);
    for level in &levels {
        let answer = solved(level, "color,number");
        assert_eq!(
            (answer.win_rate, answer.effort),
            (level.win_rate, Some(level.effort))
        );
    }
}

#[test]
fn a_stage_is_laid_over_the_request() {
    let (levels, end) = generate(json!({
        "level_layout": ["R1", null, null, null, null], "difficulty": "expert", "count": 2,
        "starter_cards": ["G7"], "order": "rising",
        "stages": [
            {},
            {"level_size": [2, 3], "solutions": {"min": 2, "max": 9}, "count": 6},
            {"level_size": [7], "win_rate": {"max": 0.2}, "starter_cards": [], "order": "made"},
            {"cards": ["G7", "G1", "R1"], "level_size": [3], "count": 1},
        ],
    }));
    assert_eq!(end, End::Complete);
    let green_7 = "G7".parse().unwrap();
    let describe = |level: &GeneratedLevel| {
        let has_starter = level.solution.cards().any(|card| *card == green_7);
        let is_expert = level.solution_count == 1;
        (
            level.stage.unwrap(),
            level.solution.size(),
            is_expert,
            has_starter,
        )
    };
    let wanted = [
        vec![(1, (1, 5), true, true); 2],
        vec![(2, (2, 3), false, true); 6],
        vec![(3, (1, 7), true, false); 2],
        vec![(4, (1, 3), true, true); 1],
    ];
    assert_eq!(Vec::from_iter(levels.iter().map(describe)), wanted.concat());
    assert!(rates(&levels[2..8]).is_sorted_by(|earlier, later| earlier >= later));
    assert!(rates(&levels[8..10]).iter().all(|&rate| rate <= 0.2));
}

#[test]
fn no_stage_repeats_a_level_of_another() {
    // The chain makes four levels, and each stage numbers its cards in another order.
    let stage = |starter| json!({"starter_cards": [starter], "count": 2});
    let (levels, end) = generate(json!({
        "cards": ["R1", "R3", "B3", "B7"], "difficulty": "expert", "max_locked": 1,
        "stages": [stage("R1"), stage("B7"), stage("B3")],
    }));
    let lock = |level: &GeneratedLevel| level.level_layout.cards().next().unwrap().to_string();
    assert_eq!(
        HashSet::<String>::from_iter(levels.iter().map(lock)).len(),
        4
    );
    assert_eq!(levels.len(), 4);
    assert!(matches!(end, End::Infeasible(blame) if blame.field == "stages[2].count"));
}

#[test]
fn a_level_has_no_solution_without_an_attribute_that_it_must_use() {
    for size in [json!([4]), json!([3, 3])] {
        let (levels, end) = generate(json!({
            "rule": "color,number,symbol", "must_use": ["number", "Symbol"], "level_size": size,
            "count": 5,
        }));
        assert_eq!(end, End::Complete);
        for level in &levels {
            for lesser in ["color,symbol", "color,number"] {
                assert_eq!(solved(level, lesser).status, Status::Unsolvable);
            }
        }
    }
}

#[test]
fn a_win_rate_out_of_reach_is_blamed_with_the_nearest() {
    let mut request: GenerateRequest = from_value(json!({
        "rule": "color,number", "level_size": [3], "win_rate": {"min": 0.9, "max": 0.95},
    }))
    .unwrap();
    request.seed = Some(1);
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.field.as_deref(), Some("win_rate"));
    assert!(
        shortfall.detail.contains("the nearest had 1"),
        "{shortfall}"
    );
}

#[test]
fn a_faulty_wish_is_refused_where_it_stands() {
    let cases: [(Value, &str, &str); 8] = [
        (
            json!({"win_rate": {"max": 35}}),
            "win_rate.max",
            "35% is 0.35",
        ),
        (
            json!({"win_rate": {"min": 0.5, "max": 0.2}}),
            "win_rate.max",
            "from 0.5",
        ),
        (json!({"must_use": "symbol"}), "must_use", "not in the rule"),
        (json!({"stages": []}), "stages", "empty"),
        (
            json!({"stages": [{}, {}], "count": 6000}),
            "stages",
            "12000 levels",
        ),
        (
            json!({"stages": [{}, {"count": 0}]}),
            "stages[1].count",
            "in stage 2",
        ),
        (
            json!({"stages": [{"win_rate": {"min": -1}}]}),
            "stages[0].win_rate.min",
            "-1",
        ),
        (
            json!({"stages": [{"seed": 1}]}),
            "stages[0].seed",
            "no field seed",
        ),
    ];
    for (mut request, field, cause) in cases {
        request["rule"] = json!("color,number");
        let validated = from_value::<GenerateRequest>(request).and_then(|one| one.validate());
        let refusal = validated.err().unwrap();
        assert_eq!(refusal.field.as_deref(), Some(field), "{refusal}");
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}
