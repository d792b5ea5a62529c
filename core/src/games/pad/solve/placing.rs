//! Where combos can be made on one board, alone and together.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::bits::{set_of, spread};
use super::distance::Placement;
use super::shape_index::ShapeIndex;
use super::sites::Sites;
use crate::games::pad::Puzzle;
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::profile::Piece;

/// Placements tried before pieces are taken not to fit together.
const EFFORT: usize = 4000;
/// The most places that the search weighs for one combo.
const MOST_PLACEMENTS: usize = 64;

pub struct Placer {
    shape_index: &'static ShapeIndex,
    min_erase: usize,
    /// The cells of the orbs that can match, by kind.
    orbs: [u64; Orb::ALL.len()],
    /// The cells that orbs can be brought to.
    open: u64,
    spinners: u64,
    placements: RefCell<HashMap<Piece, Arc<[Placement]>>>,
    sites: RefCell<HashMap<(Piece, u64), Arc<Sites>>>,
}

impl Placer {
    /// `board` is the puzzle's, as its spinners leave it.
    pub fn new(puzzle: &Puzzle, board: &Board) -> Self {
        let size = board.size;
        let matchable_cells = |orb| {
            let can_match = puzzle.matching.can_match(orb);
            let cells = size
                .cells()
                .filter(|&cell| can_match && board[cell] == Some(orb));
            set_of(cells, size)
        };
        let closed = puzzle.movement.sealed.iter().chain(&puzzle.spinners);
        Self {
            shape_index: ShapeIndex::of(size),
            min_erase: puzzle.matching.min_erase,
            orbs: Orb::ALL.map(matchable_cells),
            open: set_of(size.cells(), size) & !set_of(closed.copied(), size),
            spinners: puzzle.spinner_cells(),
            placements: RefCell::default(),
            sites: RefCell::default(),
        }
    }

    /// The orbs of a kind that can match.
    pub fn available(&self, orb: Orb) -> usize {
        self.orbs[orb as usize].count_ones() as usize
    }

    /// Where `piece` can be made, nearest to its orbs first.
    pub fn placements(&self, piece: Piece) -> Arc<[Placement]> {
        self.placements
            .borrow_mut()
            .entry(piece)
            .or_insert_with(|| self.find_placements(piece).into())
            .clone()
    }

    /// The placements of a feasible `piece` that keep clear of `taken`, or all if none does.
    pub fn sites(&self, piece: Piece, taken: u64) -> Arc<Sites> {
        let find = || {
            let all = self.placements(piece);
            let clear = Vec::from_iter(all.iter().copied().filter(|it| it.cells() & taken == 0));
            Arc::new(Sites::new(if clear.is_empty() {
                all.to_vec()
            } else {
                clear
            }))
        };
        let mut sites = self.sites.borrow_mut();
        Arc::clone(sites.entry((piece, taken)).or_insert_with(find))
    }

    fn find_placements(&self, piece: Piece) -> Vec<Placement> {
        let orbs = self.orbs[piece.orb as usize];
        // An orb on a spinner is the one that the path picks up.
        let spinning = self.spinners & orbs;
        let movable_orbs = (orbs & self.open | spinning).count_ones();
        let can_fill = |&cells: &u64| {
            let closed_to_it = cells & !self.open & !(orbs ^ spinning);
            closed_to_it == 0 && (cells & self.open).count_ones() <= movable_orbs
        };
        let mut placements: Vec<Placement> = self
            .shape_index
            .placements(piece.size, piece.shapes)
            .filter(can_fill)
            .map(|cells| Placement::new(cells, self.open))
            .collect();
        placements.sort_by_cached_key(|placement| self.distance(piece, placement));
        placements.truncate(MOST_PLACEMENTS);
        placements
    }

    /// About how many steps a feasible piece takes: one for each orb, and those to its best place.
    pub fn difficulty(&self, piece: Piece) -> u32 {
        u32::from(piece.size) + self.distance(piece, &self.placements(piece)[0])
    }

    fn distance(&self, piece: Piece, placement: &Placement) -> u32 {
        placement.orb_distance(self.orbs[piece.orb as usize], piece.size.into())
    }

    /// `piece` with every shape that comes with it, if it can be made at all.
    pub fn feasible(&self, piece: Piece) -> Option<Piece> {
        let sizes = self.min_erase..=self.available(piece.orb);
        if !sizes.contains(&piece.size.into()) {
            return None;
        }
        let placements = self.placements(piece);
        let cells = placements.iter().map(Placement::cells);
        let shapes = self.shape_index.common_shapes(cells)?;
        Some(Piece { shapes, ..piece })
    }

    /// A place for each of `pieces`, if they are found to fit together. The earlier pieces choose
    /// first.
    pub fn place(&self, pieces: &[Piece]) -> Option<Vec<(Piece, Placement)>> {
        let options: Vec<_> = pieces.iter().map(|&piece| self.placements(piece)).collect();
        let mut placed = Vec::new();
        let mut effort = EFFORT;
        place_rest(pieces, &options, &mut placed, &mut effort).then_some(placed)
    }
}

/// Combos cannot overlap, and those of one kind would merge if they touched.
pub fn cells_closed_to(orb: Orb, placed: &[(Piece, Placement)]) -> u64 {
    let mut closed = 0;
    for (other, placement) in placed {
        closed |= placement.cells();
        if other.orb == orb {
            closed |= spread(placement.cells());
        }
    }
    closed
}

/// Backtracks for a place for each piece that is not yet placed.
fn place_rest(
    pieces: &[Piece],
    options: &[Arc<[Placement]>],
    placed: &mut Vec<(Piece, Placement)>,
    effort: &mut usize,
) -> bool {
    let Some(&piece) = pieces.get(placed.len()) else {
        return true;
    };
    let blocked = cells_closed_to(piece.orb, placed);
    for &placement in options[placed.len()].iter() {
        if placement.cells() & blocked != 0 {
            continue;
        }
        if *effort == 0 {
            return false;
        }
        *effort -= 1;
        placed.push((piece, placement));
        if place_rest(pieces, options, placed, effort) {
            return true;
        }
        placed.pop();
    }
    false
}
