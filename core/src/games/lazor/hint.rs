//! Hints for a player's unfinished grid.

use super::block::BlockKind;
use super::board::{Grid, Level, Move, Point};
use super::{rules, solve};
use crate::budget::Budget;
use crate::games::Cell;
use crate::games::exact::Verdict;

/// What a player should do next.
#[derive(Debug, PartialEq)]
pub(super) enum Hint {
    /// The grid can be finished, with this move first unless it is finished already.
    GoOn(Option<Move>),
    /// It cannot be, until these cells are as the level has them. No fewer would do.
    TakeBack(Vec<Cell>),
    /// It cannot be, and time ran out before the fewest cells to clear were known.
    Stuck,
    /// The level itself has no solution, for this reason.
    Hopeless(String),
    /// Time ran out before anything was known.
    Undecided,
}

/// The hint for `grid`, which has the level's size.
pub(super) fn hint(level: &Level, grid: &Grid, budget: &Budget) -> Hint {
    let moves = level.moves_in(grid);
    // Any other change, such as a block on a barred cell, is against the rules.
    let keeps_rules = changed_cells(level, grid, &moves).is_empty();
    let take_back_all_but = |kept: &[Move]| Hint::TakeBack(changed_cells(level, grid, kept));

    if let Some(rest) = level.after(&moves) {
        match solve::decide(&rest, 1, budget).0 {
            Verdict::Solved(solution) if keeps_rules => {
                assert!(
                    rules::is_solution(level, &solution),
                    "a hint leads to a solution"
                );
                return Hint::GoOn(next_move(&rest, &solution));
            }
            Verdict::Solved(_) => return take_back_all_but(&moves),
            Verdict::TimedOut if keeps_rules => return Hint::Undecided,
            Verdict::TimedOut => return Hint::Stuck,
            Verdict::Unsolvable(reason) if moves.is_empty() => return Hint::Hopeless(reason),
            Verdict::Unsolvable(_) => {}
        }
    }
    match solve::most_kept(level, &moves, budget) {
        Verdict::Solved(kept) => take_back_all_but(&kept),
        Verdict::Unsolvable(reason) => Hint::Hopeless(reason),
        Verdict::TimedOut => Hint::Stuck,
    }
}

/// The cells where `grid` differs from the level, but for those of the `kept` moves.
fn changed_cells(level: &Level, grid: &Grid, kept: &[Move]) -> Vec<Cell> {
    grid.cells()
        .filter(|&cell| grid[cell] != level.grid[cell])
        .filter(|&cell| kept.iter().all(|kept| kept.cell != cell))
        .collect()
}

/// One of the solution's moves. If possible it turns a beam at once, so that the player sees why.
fn next_move(level: &Level, solution: &Grid) -> Option<Move> {
    let beams = rules::beams(level, &level.grid);
    let is_on_a_beam = |cell: Cell| {
        let centre = Point::centre_of(cell);
        let is_side = |point: &Point| point.x.abs_diff(centre.x) + point.y.abs_diff(centre.y) == 1;
        let mut steps = beams.iter().flat_map(|beam| beam.windows(2));
        steps.any(|step| step.iter().all(is_side))
    };
    let mut moves = level.moves_in(solution);
    moves.sort_by_key(|next| next.block == BlockKind::Opaque);
    let mut turning = moves.iter().filter(|next| next.block != BlockKind::Opaque);
    turning
        .find(|next| is_on_a_beam(next.cell))
        .or(moves.first())
        .copied()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::games::lazor::board::Tile;
    use crate::games::lazor::oracle::{levels, solutions};
    use crate::games::seeded;

    /// Any tile on any cell, whether the rules allow it or not.
    fn edits() -> impl Strategy<Value = Vec<(Index, Tile)>> {
        let tiles: Grid = "oxAAABBCCDW".parse().unwrap();
        prop::collection::vec((any::<Index>(), select(tiles.tiles)), 0..6)
    }

    /// The cells to clear before `grid` can become `solution`.
    fn in_the_way(level: &Level, grid: &Grid, solution: &Grid) -> Vec<Cell> {
        let is_wrong =
            |&cell: &Cell| grid[cell] != level.grid[cell] && grid[cell] != solution[cell];
        grid.cells().filter(is_wrong).collect()
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn hints_clear_the_fewest_cells_and_lead_to_a_solution(
            level in levels(),
            edits in edits(),
        ) {
            let mut grid = level.grid.clone();
            for (place, tile) in edits {
                *place.get_mut(&mut grid.tiles) = tile;
            }
            let ask = |grid: &Grid| hint(&level, grid, &Budget::unlimited());
            let solutions = solutions(&level);
            let distance = |solution| in_the_way(&level, &grid, solution).len();
            let fewest = solutions.iter().map(distance).min();
            match ask(&grid) {
                Hint::GoOn(_) => prop_assert_eq!(fewest, Some(0)),
                Hint::TakeBack(cells) => {
                    prop_assert!(!cells.is_empty());
                    prop_assert_eq!(fewest, Some(cells.len()));
                    for cell in cells {
                        grid[cell] = level.grid[cell];
                    }
                }
                Hint::Hopeless(_) => prop_assert_eq!(fewest, None),
                other => prop_assert!(false, "{other:?} with no time limit"),
            }
            while let Hint::GoOn(Some(Move { block, cell })) = ask(&grid) {
                prop_assert_eq!(grid[cell], Tile::Open);
                grid[cell] = Tile::Block(block);
            }
            prop_assert_eq!(rules::is_solution(&level, &grid), fewest.is_some());
        }
    }

    #[test]
    fn the_next_move_turns_a_beam_if_one_can() {
        // The block on [0, 1] comes first in the grid, but no beam gets there without the other.
        let file = "GRID START\nxox\nxxo\nxxx\nGRID STOP\nA 2\nL 1 6 1 -1\nP 2 3";
        let level: Level = file.parse().unwrap();
        let wanted = Move {
            block: BlockKind::Reflect,
            cell: Cell::new(1, 2),
        };
        assert_eq!(
            hint(&level, &level.grid, &Budget::unlimited()),
            Hint::GoOn(Some(wanted))
        );
    }
}
