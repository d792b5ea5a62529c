//! Telling levels apart.

use crate::games::lazor::board::{Level, Point};
use crate::hash::canonical_hash;

/// The same for a level's mirror images and turns.
pub fn fingerprint(level: &Level) -> u64 {
    // Points are spread apart, so that a laser can show its direction by standing a step ahead.
    const SPREAD: i64 = 6;
    const LASER: u64 = 1;
    const TARGET: u64 = 2;
    let thing = |point: Point, dx: i64, dy: i64, kind: u64| {
        // A laser may point off the grid, so everything moves one step inward.
        let x = SPREAD * point.x + dx + 1;
        let y = SPREAD * point.y + dy + 1;
        (y as usize, x as usize, kind)
    };

    let mut things = Vec::new();
    for cell in level.grid.cells() {
        let kind = level.grid[cell].letter().into();
        things.push(thing(Point::centre_of(cell), 0, 0, kind));
    }
    for laser in &level.lasers {
        things.push(thing(laser.point(), laser.dx, laser.dy, LASER));
    }
    for &target in &level.targets {
        things.push(thing(target, 0, 0, TARGET));
    }
    canonical_hash(&things)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Version 0.1.0 stored these. With other values, a half-done job could repeat a level.
    #[test]
    fn levels_keep_their_released_fingerprints() {
        let released = [
            ("o o o\no o o", "A 1\nL 0 3 1 -1\nP 1 0", 0x5bd64124fb26147e),
            ("o o o\no o o", "A 1\nL 1 0 1 1\nP 3 4", 0x4016a88e96425b0a),
            ("o o o\no o o", "A 1\nL 6 1 -1 1\nP 4 1", 0xa680f0e38466d4a),
            ("o o o\no o o", "A 1\nL 3 4 1 -1\nP 1 0", 0x33258a3fcbcaa494),
            ("o o o\no o o", "A 1\nL 5 2 -1 1\nP 5 4", 0x3e05c313505951a3),
            ("o o o\no o o", "A 1\nL 2 1 1 -1\nP 1 0", 0x1f5b958b90cfa5),
        ];
        for (grid, rest, stored) in released {
            let level = format!("GRID START\n{grid}\nGRID STOP\n{rest}")
                .parse()
                .unwrap();
            assert_eq!(fingerprint(&level), stored, "{level}");
        }
    }
}
