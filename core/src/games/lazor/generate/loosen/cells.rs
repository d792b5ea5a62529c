//! Opening barred cells.

use rand::seq::SliceRandom;

use super::{Halt, Loosener, Trial};
use crate::budget::Spent;
use crate::games::Cell;
use crate::games::lazor::board::Tile;
use crate::games::lazor::generate::miss::Miss;
use crate::games::lazor::generate::plan::most_solutions;

/// The nodes that opening may take.
#[derive(Clone, Copy)]
pub(super) struct OpeningLimits {
    /// For a count before the targets are settled. With fewer targets, later ones are slower.
    first_count: usize,
    /// For a count in the last pass, which no other count follows.
    last_count: usize,
    /// For the whole of a pass.
    pass: usize,
}

impl OpeningLimits {
    /// Enough to open a small grid entirely.
    pub const THOROUGH: Self = Self {
        first_count: 300_000,
        last_count: 400_000,
        pass: 2_500_000,
    };
    /// On a large grid, twice the nodes open only a few more cells.
    pub const QUICK: Self = Self {
        first_count: 60_000,
        last_count: 150_000,
        pass: 900_000,
    };
}

impl Loosener<'_, '_> {
    /// Opens as many of the spare cells as it can.
    pub(super) fn open_cells(&mut self) -> Result<(), Spent> {
        self.spare.shuffle(self.random);
        self.undecided.clear();
        let is_ambiguous = |cell: &Cell| self.rivals.ambiguous_cells.contains(cell);
        let (ambiguous, promising): (Vec<_>, Vec<_>) =
            self.spare.iter().copied().partition(is_ambiguous);
        let node_limit = self.limits.first_count;
        let stop_at = self.effort.used() + self.limits.pass;
        self.open_together(&promising, node_limit, stop_at)?;
        for cell in ambiguous {
            // It is known to add a solution, so the level must have room for one.
            if self.candidate.count < self.most {
                self.open_together(&[cell], node_limit, stop_at)?;
            }
        }
        Ok(())
    }

    /// Tries again, now that the level is sure, the cells that took too long to judge.
    pub(super) fn open_undecided_cells(&mut self) -> Result<(), Spent> {
        let node_limit = self.limits.last_count;
        let stop_at = self.effort.used() + self.limits.pass;
        for cell in std::mem::take(&mut self.undecided) {
            if self.candidate.level.grid[cell] == Tile::Barred {
                self.open_together(&[cell], node_limit, stop_at)?;
            }
        }
        Ok(())
    }

    /// A level needs an open cell more than it has blocks. If it has none, as on a crowded grid,
    /// this opens one for as many solutions as the wishes allow.
    pub(super) fn require_choice(&mut self) -> Result<(), Halt> {
        self.most = self.most.max(most_solutions(self.wishes));
        let blocks: usize = self.wishes.blocks.iter().sum();
        let stop_at = self.effort.used() + self.limits.pass;
        let mut cells = self.spare.clone();
        while self.candidate.level.grid.count(Tile::Open) == blocks {
            let cell = cells.pop().ok_or(Miss::Ambiguous)?;
            self.open_together(&[cell], self.limits.last_count, stop_at)?;
        }
        Ok(())
    }

    /// Opens all the cells at once if it can, or else each half of them in the same way. It gives
    /// up once the effort that is used reaches `stop_at`.
    fn open_together(
        &mut self,
        cells: &[Cell],
        node_limit: usize,
        stop_at: usize,
    ) -> Result<(), Spent> {
        if cells.is_empty() || self.effort.used() >= stop_at {
            self.undecided.extend(cells);
            return Ok(());
        }
        let mut looser = self.candidate.level.clone();
        for &cell in cells {
            looser.grid[cell] = Tile::Open;
        }
        let trial = self.try_level(looser, self.most, node_limit)?;
        if trial != Trial::Taken && cells.len() > 1 {
            let (first, second) = cells.split_at(cells.len() / 2);
            self.open_together(first, node_limit, stop_at)?;
            self.open_together(second, node_limit, stop_at)?;
        } else if trial == Trial::Undecided {
            self.undecided.extend(cells);
        }
        Ok(())
    }
}
