//! Levels are what was asked for, and fair.

use serde_json::{Value, json};

use super::super::bff::read_bff;
use super::loosen::without_target;
use super::*;
use crate::input::from_value;
use crate::production::{End, make_all};

fn generate(request: Value) -> (Vec<GeneratedLevel>, Option<End>) {
    let request: GenerateRequest = from_value(request).unwrap();
    make_all(&request.validate().unwrap(), &Budget::unlimited())
}

#[test]
fn levels_have_their_count_and_need_every_target() {
    let count = |level: &Level| solve::decide(level, u64::MAX, &Budget::unlimited()).1.found;
    for difficulty in [
        Difficulty::Expert,
        Difficulty::Hard,
        Difficulty::Medium,
        Difficulty::Easy,
    ] {
        let blocks = json!({"reflect": 2, "opaque": 1, "refract": 1});
        let (levels, _) = generate(
            json!({"level_size": [4, 5], "blocks": blocks, "difficulty": difficulty, "count": 5}),
        );
        assert_eq!(levels.len(), 5);
        for made in levels {
            let level = read_bff(&made.bff).unwrap();
            assert_eq!(
                (level.grid.height, level.grid.width, level.blocks),
                (4, 5, [2, 1, 1])
            );
            assert_eq!(count(&level), made.solution_count);
            assert_eq!(Difficulty::of(made.solution_count), difficulty);
            assert_eq!(made.difficulty, difficulty);
            for &target in &level.targets {
                assert!(count(&without_target(&level, target)) > made.solution_count);
            }
            assert!(!rules::lights_all(&level, &level.grid));
        }
    }
}

#[test]
fn a_range_may_reach_beyond_the_number_of_placements() {
    let request = json!({"level_size": [3, 3], "blocks": {"reflect": 1}, "solutions": {"max": 10}});
    assert_eq!(generate(request).1, Some(End::Complete));
}

#[test]
fn a_mirror_image_has_the_same_fingerprint() {
    let of = |rest: &str| fingerprint(&read_bff(&format!("GRID START\n{rest}")).unwrap());
    let level = of("oox\nooo\nGRID STOP\nL 0 1 1 1\nP 3 0");
    assert_eq!(level, of("xoo\nooo\nGRID STOP\nL 6 1 -1 1\nP 3 0"));
    assert_eq!(level, of("oo\noo\nxo\nGRID STOP\nL 1 0 1 1\nP 0 3"));
    assert_ne!(level, of("oox\nooo\nGRID STOP\nL 0 1 1 -1\nP 3 0"));
}

#[test]
fn a_conflict_is_proved_and_names_its_wish() {
    for (request, field) in [
        (json!({"blocks": {"opaque": 2}}), "blocks"),
        (json!({"level_size": [1, 3]}), "blocks"),
        (
            json!({"level_size": [2, 2], "difficulty": "easy"}),
            "difficulty",
        ),
    ] {
        assert!(
            matches!(generate(request).1, Some(End::Infeasible(blame)) if blame.field == field)
        );
    }
}
