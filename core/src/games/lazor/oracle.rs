//! For tests: small random levels, and their solutions by trying every placement under the plain
//! rules.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::block::{BlockKind, PORTAL_PAIR, each_block};
use super::board::{Grid, Laser, Level, Point, Tile};
use super::rules;

/// With more blocks than this, trying every placement is slow.
const MOST_BLOCKS: usize = 5;

fn grids() -> impl Strategy<Value = Grid> {
    let tiles: Grid = "oooooooooooxABCD".parse().unwrap();
    let tiles = prop::collection::vec(select(tiles.tiles), 16);
    (1..=4usize, 1..=4usize, tiles).prop_map(|(height, width, tiles)| Grid {
        height,
        width,
        tiles: tiles[..height * width].to_vec(),
    })
}

/// Small levels. Most targets lie on the beams of some placement, so that many can be solved.
pub fn levels() -> impl Strategy<Value = Level> {
    let sign = || select(&[-1, 1][..]);
    let blocks = [0..4usize, 0..3, 0..2, 0..2, 0..1];
    // Where the two portals are fixed, if they are not to be placed.
    let portals = prop::option::weighted(0.3, any::<[Option<Index>; PORTAL_PAIR]>());
    let lasers = prop::collection::vec((any::<Index>(), sign(), sign()), 1..4);
    let targets = prop::collection::vec((any::<Index>(), prop::bool::weighted(0.85)), 1..6);
    let parts = (
        grids(),
        blocks,
        prop::bool::weighted(0.3),
        portals,
        lasers,
        targets,
        any::<[Index; MOST_BLOCKS]>(),
    );
    parts.prop_map(
        |(mut grid, mut blocks, has_crystals, portals, lasers, targets, places)| {
            // Without crystals and portals, the search keeps two classes of beams apart.
            if !has_crystals {
                blocks[BlockKind::Crystal as usize] = 0;
                for tile in &mut grid.tiles {
                    if *tile == Tile::Block(BlockKind::Crystal) {
                        *tile = Tile::Open;
                    }
                }
            }
            if let Some(portals) = portals {
                for place in portals.into_iter().flatten() {
                    *place.get_mut(&mut grid.tiles) = Tile::Block(BlockKind::Portal);
                }
                blocks[BlockKind::Portal as usize] = PORTAL_PAIR - grid.portals().count();
            }
            for kind in 0..BlockKind::Portal as usize {
                let excess = blocks.iter().sum::<usize>().saturating_sub(MOST_BLOCKS);
                blocks[kind] = blocks[kind].saturating_sub(excess);
            }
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
            let target =
                |(place, is_lit): (Index, _)| *place.get(if is_lit { &lit } else { &sides });
            let targets = targets.into_iter().map(target).collect();
            Level::new(grid, blocks, lasers, targets)
        },
    )
}

/// Every solution.
pub fn solutions(level: &Level) -> Vec<Grid> {
    let mut found = Vec::new();
    let blocks = each_block(level.blocks);
    place(level, &mut level.grid.clone(), &blocks, 0, &mut found);
    found
}

/// Like blocks go on ever later cells, so that each placement is met once.
fn place(
    level: &Level,
    grid: &mut Grid,
    blocks: &[BlockKind],
    first: usize,
    found: &mut Vec<Grid>,
) {
    let [block, rest @ ..] = blocks else {
        found.extend(rules::lights_all(level, grid).then(|| grid.clone()));
        return;
    };
    for cell in first..grid.tiles.len() {
        if grid.tiles[cell] == Tile::Open {
            grid.tiles[cell] = Tile::Block(*block);
            let is_next_alike = rest.first() == Some(block);
            let next_first = if is_next_alike { cell + 1 } else { 0 };
            place(level, grid, rest, next_first, found);
            grid.tiles[cell] = Tile::Open;
        }
    }
}
