//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.
//!
//! ```
//! use puzzled_core::games::lazor::{Grid, Level, Point, rules};
//!
//! let level: Level = "GRID START\noo\noo\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2".parse()?;
//! assert_eq!(rules::missed_targets(&level, level.grid()), [Point::new(1, 2)]);
//!
//! // The block turns the beam at (2, 1), the middle of its left side.
//! let filled: Grid = "oA/oo".parse()?;
//! let points = [(1, 0), (2, 1), (1, 2), (0, 3)].map(|(x, y)| Point::new(x, y));
//! assert_eq!(rules::beams(&level, &filled), [points]);
//! assert!(rules::is_solution(&level, &filled));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

use std::collections::VecDeque;

use super::block::BlockKind;
use super::board::{Grid, LONGEST_SIDE, Laser, Level, Point, Tile};
use crate::games::Cell;
use crate::games::wording::counted;

/// Points along a side of the largest grid.
const SPAN: usize = 2 * LONGEST_SIDE + 1;

/// The cell that a beam is about to enter. Only that cell acts on it.
fn cell_ahead(grid: &Grid, Laser { x, y, dx, dy }: Laser) -> Option<Cell> {
    let (centre_x, centre_y) = if x % 2 == 0 { (x + dx, y) } else { (x, y + dy) };
    let cell = Cell::new(
        usize::try_from(centre_y).ok()? / 2,
        usize::try_from(centre_x).ok()? / 2,
    );
    (cell.row < grid.height && cell.column < grid.width).then_some(cell)
}

/// The beam as it leaves `cell` by the side opposite to the one that it came in by.
fn across(cell: Cell, beam: Laser) -> Laser {
    let Point { x, y } = Point::centre_of(cell);
    if beam.x % 2 == 0 {
        Laser::new(x + beam.dx, y, beam.dx, beam.dy)
    } else {
        Laser::new(x, y + beam.dy, beam.dx, beam.dy)
    }
}

/// The portal that is paired with the one on `cell`.
fn other_portal(grid: &Grid, cell: Cell) -> Option<Cell> {
    let mut others = grid.portals().filter(|&other| other != cell);
    others.next().filter(|_| others.next().is_none())
}

/// The beams of the level's lasers on `grid`, as the points that they pass. Each laser starts one,
/// and so does each turn at a refract block and each exit from a portal. A beam ends at the edge,
/// at an opaque block, at a portal, or where light already goes its way. Nothing comes out of
/// portals unless the grid has exactly two.
pub fn beams(level: &Level, grid: &Grid) -> Vec<Vec<Point>> {
    trace(grid, &level.lasers)
}

/// The level's targets that no beam on `grid` reaches or starts from.
pub fn missed_targets(level: &Level, grid: &Grid) -> Vec<Point> {
    missed(&level.targets, &beams(level, grid))
}

/// Whether `filled` places every block by the rules, and lights every target.
pub fn is_solution(level: &Level, filled: &Grid) -> bool {
    placement_fault(level, filled).is_none() && lights_all(level, filled)
}

/// [`beams`] for any lasers that stand on a grid.
pub(super) fn trace(grid: &Grid, lasers: &[Laser]) -> Vec<Vec<Point>> {
    // By point: a bit for each of the four directions.
    let mut directions_seen = [[0u8; SPAN]; SPAN];
    let mut is_new = |Laser { x, y, dx, dy }: Laser| {
        let seen = &mut directions_seen[y as usize][x as usize];
        let direction = 1 << (2 * u8::from(dx > 0) + u8::from(dy > 0));
        let is_new = *seen & direction == 0;
        *seen |= direction;
        is_new
    };
    let mut beams = Vec::new();
    // Each start, and whether it is a turn at a refract block.
    let mut starts: VecDeque<_> = lasers.iter().map(|&laser| (laser, false)).collect();
    while let Some((mut at, is_turn)) = starts.pop_front() {
        let mut points = vec![at.point()];
        while let Some(cell) = cell_ahead(grid, at).filter(|_| is_new(at)) {
            let passed = Laser::new(at.x + at.dx, at.y + at.dy, at.dx, at.dy);
            let turned = if at.x % 2 == 0 {
                Laser { dx: -at.dx, ..at }
            } else {
                Laser { dy: -at.dy, ..at }
            };
            at = match grid[cell] {
                Tile::Open | Tile::Barred => passed,
                Tile::Block(BlockKind::Opaque) => break,
                Tile::Block(BlockKind::Reflect) => {
                    at = turned;
                    continue;
                }
                Tile::Block(BlockKind::Refract) => {
                    starts.push_back((turned, true));
                    passed
                }
                Tile::Block(BlockKind::Crystal) => across(cell, at),
                Tile::Block(BlockKind::Portal) => {
                    starts.extend(other_portal(grid, cell).map(|exit| (across(exit, at), false)));
                    break;
                }
            };
            points.push(at.point());
        }
        // A turn that goes nowhere lights nothing new, but any other start lights its own point.
        if !is_turn || points.len() > 1 {
            beams.push(points);
        }
    }
    beams
}

/// The targets that no beam reaches or starts from.
pub(super) fn missed(targets: &[Point], beams: &[Vec<Point>]) -> Vec<Point> {
    let mut is_lit = [[false; SPAN]; SPAN];
    for point in beams.iter().flatten() {
        is_lit[point.y as usize][point.x as usize] = true;
    }
    targets
        .iter()
        .copied()
        .filter(|point| !is_lit[point.y as usize][point.x as usize])
        .collect()
}

pub(super) fn lights_all(level: &Level, grid: &Grid) -> bool {
    missed_targets(level, grid).is_empty()
}

pub(super) fn size_fault(level: &Level, filled: &Grid) -> Option<String> {
    if filled.height == level.grid.height && filled.width == level.grid.width {
        return None;
    }
    let size = |grid: &Grid| {
        let rows = counted(grid.height, "row");
        let cells = counted(grid.width, "cell");
        format!("{rows} of {cells}")
    };
    Some(format!(
        "the solution has {}, but the level has {}",
        size(filled),
        size(&level.grid)
    ))
}

/// What is wrong with the blocks in `filled`, if anything: every one must be placed, each on an
/// open cell, and nothing else about the level's grid may change.
pub fn placement_fault(level: &Level, filled: &Grid) -> Option<String> {
    if let Some(fault) = size_fault(level, filled) {
        return Some(fault);
    }
    for cell in filled.cells() {
        match (level.grid[cell], filled[cell]) {
            (Tile::Open, Tile::Block(_)) => {}
            (before, after) if before == after => {}
            (Tile::Barred, Tile::Block(_)) => return Some(format!("no block may go on {cell}")),
            (before, after) => {
                return Some(format!(
                    "{cell} is {} in the level, and cannot become {}",
                    before.letter(),
                    after.letter()
                ));
            }
        }
    }
    for (block, wanted) in BlockKind::ALL.into_iter().zip(level.blocks) {
        let placed = filled.count(Tile::Block(block)) - level.grid.count(Tile::Block(block));
        if placed != wanted {
            let blocks = counted(wanted, &format!("{block} block"));
            return Some(format!(
                "the level has {blocks} to place, but the grid places {placed}"
            ));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::bff::read_bff;
    use super::*;

    fn beams(rows: &str, laser: &str) -> String {
        let rows = rows.replace(' ', "\n");
        let level = read_bff(&format!("GRID START\n{rows}\nGRID STOP\nL {laser}\nP 0 1")).unwrap();
        let beam = |points: Vec<Point>| {
            points
                .iter()
                .map(|point| format!("{}{}", point.x, point.y))
                .collect::<Vec<_>>()
                .join(" ")
        };
        trace(&level.grid, &level.lasers)
            .into_iter()
            .map(beam)
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn each_block_acts_on_the_beam_about_to_enter_it() {
        assert_eq!(beams("ox oo", "1 0 1 1"), "10 21 32 43");
        assert_eq!(beams("oA oo", "1 0 1 1"), "10 21 12 03");
        assert_eq!(beams("oB oo", "1 0 1 1"), "10 21");
        assert_eq!(beams("oC oo", "1 0 1 1"), "10 21 32 43, 21 12 03");
    }

    #[test]
    fn a_crystal_carries_a_beam_straight_across() {
        assert_eq!(beams("oDo ooo", "1 0 1 1"), "10 21 41 52 63");
        assert_eq!(beams("Do oo", "1 0 1 1"), "10 12 23 34");
    }

    #[test]
    fn a_portal_ends_a_beam_and_the_other_starts_one() {
        assert_eq!(beams("oWo Woo", "1 0 1 1"), "10 21, 23 34");
        assert_eq!(beams("oWo ooW", "1 0 1 1"), "10 21, 63", "at the edge");
    }

    #[test]
    fn a_source_is_lit_wherever_its_beam_goes() {
        assert_eq!(beams("oo", "1 0 1 -1"), "10", "it points off the grid");
        assert_eq!(
            beams("Bo", "2 1 1 1"),
            "21 32",
            "a block behind it does nothing"
        );
        assert_eq!(
            beams("oA", "2 1 1 1"),
            "21 12",
            "a block ahead of it turns it"
        );
        assert_eq!(beams("AA", "2 1 1 1"), "21", "it is shut in");
    }

    #[test]
    fn a_loop_ends_where_it_began() {
        assert_eq!(beams("oAo AoA oAo", "3 2 1 1"), "32 43 34 23 32");
    }
}
