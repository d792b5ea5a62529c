//! Seeded property tests that hold the searches to trying every placement under the plain rules.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::anneal::Annealer;
use super::*;
use crate::budget::Meter;
use crate::games::lazor::block::BlockKind;
use crate::games::lazor::board::{LONGEST_SIDE, Laser, Point};
use crate::games::lazor::oracle::{levels, solutions};
use crate::games::lazor::rules;
use crate::games::{Cell, seeded};

/// The level with barred rows above it and barred columns to its left. It has the same solutions,
/// since a beam that leaves the level's own cells never comes back.
fn shifted(level: &Level, rows: usize, columns: usize) -> Level {
    let height = level.grid.height + rows;
    let width = level.grid.width + columns;
    let tiles = vec![Tile::Barred; height * width];
    let mut grid = Grid {
        height,
        width,
        tiles,
    };
    for cell in level.grid.cells() {
        grid[Cell::new(cell.row + rows, cell.column + columns)] = level.grid[cell];
    }
    let right = 2 * columns as i64;
    let down = 2 * rows as i64;
    let laser = |at: &Laser| Laser::new(at.x + right, at.y + down, at.dx, at.dy);
    let target = |at: &Point| Point::new(at.x + right, at.y + down);
    let lasers = level.lasers.iter().map(laser).collect();
    let targets = level.targets.iter().map(target).collect();
    Level::new(grid, level.blocks, lasers, targets)
}

/// An open square with two lasers that cross it, and the rest of a `.bff` file.
fn open_level(side: usize, rest: &str) -> Level {
    let rows = format!("{}\n", "o".repeat(side)).repeat(side);
    let lasers = format!("L 0 3 1 1\nL 5 {} -1 -1", 2 * side);
    let rest = rest.replace(';', "\n");
    let file = format!("GRID START\n{rows}GRID STOP\n{lasers}\n{rest}");
    file.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_count_is_that_of_trying_every_placement(level in levels(), limit in 1..6u64) {
        let wanted = solutions(&level).len() as u64;
        let (verdict, Count { found, is_exact }) = decide(&level, u64::MAX, &Budget::unlimited());
        prop_assert_eq!((found, is_exact), (wanted, true));
        let (limited, Count { found, is_exact }) = decide(&level, limit, &Budget::unlimited());
        prop_assert_eq!((found, is_exact), (wanted.min(limit), wanted < limit));
        match (verdict, limited) {
            (Verdict::Solved(grid), Verdict::Solved(same)) => {
                prop_assert!(grid == same && rules::is_solution(&level, &grid));
            }
            (Verdict::Unsolvable(_), Verdict::Unsolvable(_)) => prop_assert_eq!(wanted, 0),
            _ => prop_assert!(false, "the limit changed the verdict"),
        }
    }

    #[test]
    fn the_count_is_the_same_anywhere_on_either_table(
        level in levels(),
        rows in 0..=LONGEST_SIDE - 4,
        columns in 0..=LONGEST_SIDE - 4,
    ) {
        let count = |level| decide(level, u64::MAX, &Budget::unlimited()).1;
        let moved = shifted(&level, rows, columns);
        prop_assert_eq!(count(&moved), count(&level));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn annealing_finds_only_solutions_and_counts_no_more_than_there_are(level in levels()) {
        if plain_obstacle(&level).is_none() {
            let budget = Budget::unlimited();
            let mut annealer = Annealer::new(&NARROW, &level);
            if let Some(family) = annealer.run(500, &mut Meter::new(&budget)).unwrap() {
                let solutions = solutions(&level);
                prop_assert!(solutions.contains(&family.example(&level)));
                prop_assert!((1..=solutions.len() as u64).contains(&family.spare.ways()));
            }
        }
    }

    #[test]
    fn both_ways_keep_as_many_moves_as_the_nearest_solution(
        level in levels(),
        blocks in prop::collection::vec((any::<Index>(), select(&BlockKind::ALL[..])), 1..9),
        node_limit in select(&[0, 5, 20, usize::MAX][..]),
    ) {
        let mut grid = level.grid.clone();
        for (place, block) in blocks {
            *place.get_mut(&mut grid.tiles) = Tile::Block(block);
        }
        let moves = level.moves_in(&grid);
        let solutions = solutions(&level);
        let most_shared = |moves: &[Move]| {
            let shared = |solution: &Grid| {
                let is_in = |next: &&Move| solution[next.cell] == Tile::Block(next.block);
                moves.iter().filter(is_in).count()
            };
            solutions.iter().map(shared).max()
        };
        if most_shared(&moves) != Some(moves.len()) {
            let budget = Budget::unlimited();
            let kept = keep::most_kept(&NARROW, &level, &moves, node_limit, &budget).unwrap();
            prop_assert_eq!(kept.as_ref().map(Vec::len), most_shared(&moves));
            prop_assert_eq!(kept.and_then(|kept| most_shared(&kept)), most_shared(&moves));
        }
    }
}

#[test]
fn a_large_open_grid_is_solved_and_shown_ambiguous_in_few_nodes() {
    let targets = "P 24 7;P 17 2;P 9 14;P 3 8;P 20 21;P 13 6;P 22 15;P 7 20;P 16 11";
    let level = open_level(12, &format!("A 13;B 3;C 1;{targets}"));
    let (verdict, count) = decide(&level, 2, &Budget::unlimited().for_glance(1_000_000));
    assert!(matches!(verdict, Verdict::Solved(grid) if rules::is_solution(&level, &grid)));
    assert_eq!(count.found, 2);
}

#[test]
fn a_count_gives_up_at_its_node_limit() {
    let level = open_level(6, "A 4;C 1;P 12 5;P 3 8;P 7 2");
    let count = |nodes| count(&level, u64::MAX, nodes, &Budget::unlimited()).unwrap();
    assert_eq!(count(100), None);
    assert!(count(1_000_000).is_some_and(|count| count.is_exact));
}

#[test]
fn every_ray_of_the_largest_grid_leads_back_to_its_point() {
    let span = 0..=2 * LONGEST_SIDE as i64;
    for x in span.clone() {
        for y in span.clone().filter(|y| (x + y) % 2 == 1) {
            for beam in rays::leaving(Point::new(x, y)) {
                assert_eq!(rays::point_of(rays::ray_of(beam)), beam.point());
            }
        }
    }
}

#[test]
fn arrangements_are_exact_until_they_saturate() {
    assert_eq!(arrangements(10, [2, 3, 1, 0, 0]), 12_600);
    assert_eq!(arrangements(256, [255, 0, 1, 0, 0]), 256);
    assert_eq!(
        arrangements(64, [32, 0, 0, 0, 0]),
        1_832_624_140_942_590_534
    );
    assert_eq!(arrangements(256, [80, 80, 80, 0, 0]), u64::MAX);
}
