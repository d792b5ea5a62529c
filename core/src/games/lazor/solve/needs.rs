//! The bound on the blocks that are still needed. It is a hitting set problem: each of some sets
//! of cells needs a block, and one block serves every set that has its cell.

use arrayvec::ArrayVec;

use super::cells::Cells;

/// The most sets that are weighed. Leaving sets out only weakens the bound.
const MOST_NEEDS: usize = 16;

/// Sets of cells, each of which needs a block that turns beams.
#[derive(Default)]
pub struct Needs<const WORDS: usize>(ArrayVec<Cells<WORDS>, MOST_NEEDS>);

impl<const WORDS: usize> Needs<WORDS> {
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    pub fn push(&mut self, need: Cells<WORDS>) {
        self.0.push(need);
    }

    /// False only if a block on `cell`, and so many `others` on `usable` cells, cannot meet them.
    #[inline(always)]
    pub fn may_be_met(&self, cell: usize, others: usize, usable: Cells<WORDS>) -> bool {
        let mut unmet = self.0.iter().filter(|need| !need.contains(cell));
        if others == 1 {
            let common = unmet.fold(usable, |common, &need| common & need);
            return !common.is_empty();
        }
        // Sets that share no cell need a block each.
        let mut claimed = Cells::EMPTY;
        let mut apart = 0;
        unmet.all(|&need| {
            let need = need & usable;
            if (need & claimed).is_empty() {
                claimed |= need;
                apart += 1;
            }
            apart <= others && !need.is_empty()
        })
    }
}
