//! Levels are what was asked for, and fair, by the plain rules.

use serde_json::{Value, json};

use super::super::bff::read_bff;
use super::super::block::{BlockKind, each_block};
use super::super::board::{Grid, Level, Tile};
use super::super::solve;
use super::fair::fixed_cells;
use super::*;
use crate::input::from_value;
use crate::production::{End, make_all};

fn generator(request: &Value) -> Generator {
    let request: GenerateRequest = from_value(request.clone()).unwrap();
    request.validate().unwrap()
}

fn generate(request: Value) -> (Vec<GeneratedLevel>, Option<End>) {
    make_all(&generator(&request), &Budget::unlimited())
}

fn task(number: u64) -> Task {
    Task {
        seed: 0,
        number,
        draft: None,
        pause_at: std::time::Instant::now(),
    }
}

/// Tries every placement.
fn plain_count(level: &Level) -> u64 {
    fn place(level: &Level, grid: &mut Grid, blocks: &[BlockKind], first_cell: usize) -> u64 {
        let Some((&block, rest)) = blocks.split_first() else {
            return rules::is_solution(level, grid).into();
        };
        let mut count = 0;
        for cell in first_cell..grid.tiles.len() {
            if grid.tiles[cell] == Tile::Open {
                grid.tiles[cell] = Tile::Block(block);
                let next_cell = if rest.first() == Some(&block) {
                    cell
                } else {
                    0
                };
                count += place(level, grid, rest, next_cell);
                grid.tiles[cell] = Tile::Open;
            }
        }
        count
    }
    place(level, &mut level.grid.clone(), &each_block(level.blocks), 0)
}

/// The solutions up to `limit`, by the solver if there are too many placements to try.
fn count(level: &Level, limit: u64) -> u64 {
    const MOST_TRIED: u64 = 2_000;
    if solve::arrangements(level.grid.count(Tile::Open), level.blocks) <= MOST_TRIED {
        return plain_count(level).min(limit);
    }
    solve::decide(level, limit, &Budget::unlimited()).1.found
}

/// The request's levels, each of which is held to every promise.
fn fair_levels(request: Value) -> Vec<Level> {
    let wishes = generator(&request).wishes;
    let (made, end) = generate(request.clone());
    assert_eq!(end, Some(End::Complete), "{request}");
    made.iter().map(|made| fair_level(made, &wishes)).collect()
}

fn fair_level(made: &GeneratedLevel, wishes: &Wishes) -> Level {
    let bff = &made.bff;
    let level = read_bff(bff).unwrap();
    let solution: Grid = made.solution.join("/").parse().unwrap();
    let has_more = |level: &Level| count(level, made.solution_count + 1) > made.solution_count;
    assert_eq!(level.grid.height, wishes.grid.height);
    assert_eq!(level.grid.width, wishes.grid.width);
    assert_eq!(level.blocks, wishes.blocks);
    assert!(rules::is_solution(&level, &solution), "{bff}");
    assert!(!rules::lights_all(&level, &level.grid), "{bff}");
    assert!(
        level.grid.count(Tile::Open) > level.blocks.iter().sum(),
        "{bff}"
    );
    assert_eq!(count(&level, u64::MAX), made.solution_count, "{bff}");
    assert_eq!(wishes.range.distance(made.solution_count), 0, "{bff}");
    assert_eq!(made.difficulty, Difficulty::of(made.solution_count));

    for index in 0..level.targets.len() {
        let mut fewer = level.clone();
        let target = fewer.targets.remove(index);
        assert!(has_more(&fewer), "{target} is needless in\n{bff}");
    }
    for index in 0..level.lasers.len() {
        let mut fewer = level.clone();
        let laser = fewer.lasers.remove(index);
        assert!(
            !rules::is_solution(&fewer, &solution),
            "{laser:?} is needless in\n{bff}"
        );
    }
    for cell in fixed_cells(&level.grid).filter(|_| !wishes.keeps_grid) {
        let mut plainer = level.clone();
        let mut same_solution = solution.clone();
        plainer.grid[cell] = Tile::Barred;
        same_solution[cell] = Tile::Barred;
        let matters = !rules::is_solution(&plainer, &same_solution) || has_more(&plainer);
        assert!(matters, "the block on {cell} is needless in\n{bff}");
    }
    level
}

#[test]
fn levels_of_every_difficulty_are_fair() {
    for difficulty in ["expert", "hard", "medium", "easy"] {
        let blocks = json!({"reflect": 2, "opaque": 1, "refract": 1});
        let request =
            json!({"level_size": [4, 5], "blocks": blocks, "difficulty": difficulty, "count": 4});
        assert_eq!(fair_levels(request).len(), 4);
    }
}

#[test]
fn levels_of_odd_shapes_and_blocks_are_fair() {
    for (size, blocks) in [
        ([1, 4], json!({"reflect": 1})),
        ([2, 2], json!({"refract": 1})),
        ([3, 3], json!({"reflect": 7})),
        ([3, 3], json!({"reflect": 1, "opaque": 4})),
        ([3, 4], json!({"reflect": 1, "crystal": 2})),
        ([3, 4], json!({"reflect": 1, "portal": 2})),
        ([3, 3], json!({"portal": 2})),
        ([16, 16], json!({"reflect": 2})),
    ] {
        let request = json!({"level_size": size, "blocks": blocks, "count": 2});
        assert_eq!(fair_levels(request).len(), 2);
    }
}

#[test]
fn a_level_can_have_a_great_many_solutions() {
    let blocks = json!({"reflect": 3, "opaque": 2});
    let solutions = json!({"min": 1000, "max": 1500});
    let request = json!({"level_size": [5, 5], "blocks": blocks, "solutions": solutions});
    assert_eq!(fair_levels(request).len(), 1);
}

#[test]
fn few_cells_are_barred_even_with_an_opaque_block() {
    let blocks = json!({"reflect": 3, "opaque": 1, "refract": 1});
    let request =
        json!({"level_size": [6, 6], "blocks": blocks, "difficulty": "expert", "count": 4});
    let levels = fair_levels(request);
    let barred: usize = levels
        .iter()
        .map(|level| level.grid.count(Tile::Barred))
        .sum();
    assert!(barred <= 4 * 36 / 5, "{barred}");
}

#[test]
fn some_levels_have_fixed_blocks_unasked() {
    let levels = fair_levels(json!({"count": 40}));
    let with = |kind| {
        let has_it = |level: &&Level| level.grid.count(Tile::Block(kind)) > 0;
        levels.iter().filter(has_it).count()
    };
    assert!((1..20).contains(&with(BlockKind::Opaque)));
    assert!((1..20).contains(&with(BlockKind::Reflect)));
}

#[test]
fn wished_numbers_are_met_exactly() {
    for (lasers, targets, fixed) in [(1, 1, 0), (1, 3, 1), (2, 3, 3), (3, 5, 2)] {
        let request = json!({
            "lasers": lasers, "targets": targets, "fixed_blocks": fixed,
            "difficulty": "expert", "count": 3,
        });
        for level in fair_levels(request) {
            assert_eq!(level.lasers.len(), lasers);
            assert_eq!(level.targets.len(), targets);
            assert_eq!(fixed_cells(&level.grid).count(), fixed);
        }
    }
}

#[test]
fn no_more_cells_are_barred_than_wished() {
    let blocks = json!({"reflect": 3, "opaque": 1});
    for (share, most) in [(0.0, 0), (0.07, 1)] {
        let request =
            json!({"blocks": blocks, "difficulty": "expert", "max_barred": share, "count": 3});
        for level in fair_levels(request) {
            assert!(level.grid.count(Tile::Barred) <= most, "{level}");
        }
    }
    let wishes = generator(&json!({"level_size": [10, 10], "max_barred": 0.29})).wishes;
    assert_eq!(wishes.most_barred, Some(29));
}

#[test]
fn a_given_grid_is_kept() {
    for (rows, blocks) in [
        (["oooo", "oBox", "Aooo"], json!({"reflect": 2, "opaque": 1})),
        (["Wooo", "ooox", "oDoo"], json!({"reflect": 1, "portal": 1})),
    ] {
        let request = json!({
            "grid": rows, "blocks": blocks, "difficulty": "expert", "count": 3,
            "level_size": [3, 4], "fixed_blocks": 2, "max_barred": 0.1,
        });
        for level in fair_levels(request) {
            assert_eq!(level.grid.rows(), rows);
        }
    }
}

#[test]
fn an_attempt_does_not_depend_on_its_budget() {
    let generator = generator(&json!({"blocks": {"reflect": 3, "opaque": 1}}));
    let used = Budget::unlimited();
    used.advance(1 << 40);
    let first = generator.attempt(task(3), &Budget::unlimited()).unwrap();
    assert_eq!(generator.attempt(task(3), &used).unwrap(), first);
    used.cancel();
    assert!(generator.attempt(task(3), &used).is_err());
}

#[test]
fn a_miss_blames_its_wish_and_says_what_was_reached() {
    let one_block = json!({"reflect": 1});
    for (request, field, reached) in [
        (
            json!({"level_size": [2, 2], "blocks": one_block, "targets": 6}),
            "targets",
            "exactly 6 targets; the nearest needed",
        ),
        (
            json!({
                "level_size": [4, 4], "blocks": {"reflect": 1, "opaque": 1}, "lasers": 1,
                "fixed_blocks": 0, "difficulty": "expert", "max_barred": 0,
            }),
            "max_barred",
            "of its 16 cells barred",
        ),
        (
            json!({"grid": ["ooo", "ooo"], "blocks": one_block, "solutions": {"min": 5}}),
            "solutions",
            "at least 5 solutions; the nearest had",
        ),
        (
            json!({"level_size": [2, 2], "blocks": one_block, "lasers": 6}),
            "lasers",
            "6 lasers",
        ),
    ] {
        let attempt = generator(&request).attempt(task(0), &Budget::unlimited());
        let Ok(Attempt::Missed(_, blame)) = attempt else {
            panic!("{request} gave {attempt:?}");
        };
        assert_eq!(blame.field, field, "{}", blame.detail);
        assert!(blame.detail.contains(reached), "{}", blame.detail);
    }
}

#[test]
fn a_hopeless_wish_is_given_up_after_few_attempts() {
    let request = json!({"level_size": [1, 3], "blocks": {"reflect": 1}, "targets": 8});
    let request: GenerateRequest = from_value(request).unwrap();
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert!(
        shortfall.detail.ends_with("failed in a row: 30)"),
        "{shortfall}"
    );
}

#[test]
fn a_bad_value_is_refused_at_its_field() {
    for (request, field) in [
        (json!({"lasers": 0}), "lasers"),
        (json!({"targets": 65}), "targets"),
        (json!({"fixed_blocks": -1}), "fixed_blocks"),
        (json!({"max_barred": 15}), "max_barred"),
        (json!({"max_barred": -0.1}), "max_barred"),
        (json!({"grid": []}), "grid"),
        (json!({"grid": ["oo", "o?"]}), "grid[1]"),
        (
            json!({"grid": ["oo", "oo"], "level_size": [2, 3]}),
            "level_size",
        ),
        (json!({"grid": ["oW", "oo"]}), "grid"),
        (json!({"blocks": {"portal": 1}}), "blocks.portal"),
    ] {
        let request: GenerateRequest = from_value(request).unwrap();
        assert_eq!(request.validate().unwrap_err().field.unwrap(), field);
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
        (json!({"grid": ["xx", "xx"]}), "grid"),
        (json!({"grid": ["oo", "ox"]}), "blocks"),
        (
            json!({"grid": ["ooo", "oox"], "max_barred": 0.1}),
            "max_barred",
        ),
        (
            json!({"grid": ["ooo", "ooA"], "fixed_blocks": 2}),
            "fixed_blocks",
        ),
        (json!({"fixed_blocks": 13}), "fixed_blocks"),
        (json!({"lasers": 3, "targets": 2}), "lasers"),
        (json!({"targets": 40}), "targets"),
    ] {
        assert!(
            matches!(generate(request).1, Some(End::Infeasible(blame)) if blame.field == field)
        );
    }
}
