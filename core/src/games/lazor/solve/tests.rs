//! Seeded property tests that hold the search to trying every placement under the plain rules.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::search::arrangements;
use super::{Count, RayGraph, decide, filled, plain_obstacle, simple_solution};
use crate::budget::Budget;
use crate::games::exact::Verdict;
use crate::games::lazor::board::{Block, Grid, Laser, Level, Point, Tile, each_block};
use crate::games::lazor::rules::{self, lights_all};
use crate::games::seeded;

fn grids() -> impl Strategy<Value = Grid> {
    let mut tiles = vec![Tile::Open; 9];
    tiles.push(Tile::Barred);
    tiles.extend(Block::ALL.map(Tile::Block));
    let tiles = prop::collection::vec(select(tiles), 16);
    (1..=4usize, 1..=4usize, tiles).prop_map(|(height, width, tiles)| Grid {
        height,
        width,
        tiles: tiles[..height * width].to_vec(),
    })
}

/// Small levels. Most targets lie on the beams of some placement, so that many can be solved.
fn levels() -> impl Strategy<Value = Level> {
    let sign = || select(&[-1, 1][..]);
    let blocks = [0..4usize, 0..2, 0..2];
    let lasers = prop::collection::vec((any::<Index>(), sign(), sign()), 1..4);
    let targets = prop::collection::vec((any::<Index>(), prop::bool::weighted(0.85)), 1..6);
    let parts = (grids(), blocks, lasers, targets, any::<[Index; 5]>());
    parts.prop_map(|(grid, blocks, lasers, targets, places)| {
        let points = (0..9).flat_map(|x| (0..9).map(move |y| Point { x, y }));
        let sides: Vec<Point> = points
            .filter(|&point| grid.require_side(point).is_ok())
            .collect();
        let laser = |(side, dx, dy): (Index, _, _)| {
            let &Point { x, y } = side.get(&sides);
            Laser { x, y, dx, dy }
        };
        let lasers: Vec<Laser> = lasers.into_iter().map(laser).collect();
        let mut planted = grid.clone();
        for (place, block) in places.iter().zip(each_block(blocks)) {
            *place.get_mut(&mut planted.tiles) = Tile::Block(block);
        }
        let lit = rules::trace(&planted, &lasers).concat();
        let target = |(place, is_lit): (Index, _)| *place.get(if is_lit { &lit } else { &sides });
        let targets = targets.into_iter().map(target).collect();
        Level::new(grid, blocks, lasers, targets)
    })
}

/// Like blocks go on ever later cells, so that each placement is met once.
fn brute_count(level: &Level, grid: &mut Grid, blocks: &[Block], first: usize) -> u64 {
    let [block, rest @ ..] = blocks else {
        return lights_all(level, grid).into();
    };
    let mut count = 0;
    for cell in first..grid.tiles.len() {
        if grid.tiles[cell] == Tile::Open {
            grid.tiles[cell] = Tile::Block(*block);
            let is_next_alike = rest.first() == Some(block);
            let next_first = if is_next_alike { cell + 1 } else { 0 };
            count += brute_count(level, grid, rest, next_first);
            grid.tiles[cell] = Tile::Open;
        }
    }
    count
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_count_is_that_of_trying_every_placement(level in levels(), limit in 1..6u64) {
        let wanted = brute_count(&level, &mut level.grid.clone(), &each_block(level.blocks), 0);
        let (verdict, Count { found, is_exact }) = decide(&level, u64::MAX, &Budget::unlimited());
        prop_assert_eq!((found, is_exact), (wanted, true));
        let (limited, Count { found, is_exact }) = decide(&level, limit, &Budget::unlimited());
        prop_assert_eq!((found, is_exact), (wanted.min(limit), wanted < limit));
        let graph = RayGraph::new(&level);
        if plain_obstacle(&level, &graph).is_none()
            && let Some(fills) = simple_solution(&level, &graph, &Budget::unlimited())
        {
            prop_assert!(rules::is_solution(&level, &filled(&level.grid, &fills)));
        }
        match (verdict, limited) {
            (Verdict::Solved(grid), Verdict::Solved(same)) => {
                prop_assert!(grid == same && rules::is_solution(&level, &grid));
            }
            (Verdict::Unsolvable(_), Verdict::Unsolvable(_)) => prop_assert_eq!(wanted, 0),
            _ => prop_assert!(false, "the limit changed the verdict"),
        }
    }
}

#[test]
fn arrangements_are_exact_until_they_saturate() {
    assert_eq!(arrangements(10, [2, 3, 1]), 12_600);
    assert_eq!(arrangements(256, [255, 0, 1]), 256);
    assert_eq!(arrangements(64, [32, 0, 0]), 1_832_624_140_942_590_534);
    assert_eq!(arrangements(256, [80, 80, 80]), u64::MAX);
}
