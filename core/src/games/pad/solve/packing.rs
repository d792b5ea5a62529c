//! Which combos to aim for: sets of the profiles' useful combos that the board has orbs and room
//! for.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::bits::{set_of, spread};
use super::distance::Placement;
use super::shape_index::ShapeIndex;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{Outcome, Piece, Rank};
use crate::games::pad::shape::ShapeSet;

/// Packings that are extended by one more piece in each round.
const PACKINGS_PER_ROUND: usize = 12;
/// Placements tried before pieces are taken not to fit together.
const PACKING_EFFORT: usize = 4000;
/// The most places that the search weighs for one combo.
const MOST_PLACEMENTS: usize = 64;

/// A set of combos that fit on the board together.
#[derive(Clone)]
pub struct Packing {
    /// The combos that the profiles ask for, each with a place where it fits beside the others.
    pub placed: Vec<(Piece, Placement)>,
    /// The smallest combos, as many as the other orbs make and the profiles reward.
    pub fillers: Vec<Piece>,
    /// The rank if all of them are made.
    pub ideal: Rank,
    /// The steps that the orbs of the placed combos are from their places.
    distance: u32,
}

impl Packing {
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.placed.iter().map(|&(piece, _)| piece)
    }

    fn sort_key(&self) -> (Reverse<Rank>, u32) {
        (Reverse(self.ideal), self.distance)
    }
}

pub struct Packer<'a> {
    puzzle: &'a Puzzle,
    shape_index: &'static ShapeIndex,
    /// The cells of the orbs that can match, by kind.
    orbs: [u64; Orb::ALL.len()],
    movable: u64,
    /// The shapes that the smallest combos have by their size alone.
    filler_shapes: ShapeSet,
    placements: RefCell<HashMap<Piece, Arc<[Placement]>>>,
}

impl<'a> Packer<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let board = &puzzle.board;
        let size = board.size;
        let matchable_cells = |orb| {
            let can_match = puzzle.matching.can_match(orb);
            let cells = size
                .cells()
                .filter(|&cell| can_match && board[cell] == Some(orb));
            set_of(cells, size)
        };
        let sealed = set_of(puzzle.movement.sealed.iter().copied(), size);
        let shape_index = ShapeIndex::of(size);
        let smallest = shape_index.placements(puzzle.matching.min_erase as u8, ShapeSet::default());
        Self {
            puzzle,
            shape_index,
            orbs: Orb::ALL.map(matchable_cells),
            movable: set_of(size.cells(), size) & !sealed,
            filler_shapes: shape_index.common_shapes(smallest).unwrap_or_default(),
            placements: RefCell::default(),
        }
    }

    /// Packings, best first, found by adding one more piece in each round for as long as that
    /// raises the rank. The packing of fillers alone is always among them.
    pub fn packings(&self, budget: &Budget) -> Vec<Packing> {
        let distinct = BTreeSet::from_iter(self.puzzle.profiles.useful_combos());
        let feasible = distinct
            .into_iter()
            .filter_map(|piece| self.feasible(piece));
        let useful: Vec<Piece> = feasible.collect();
        let mut packings = Vec::from_iter(self.packing(&[], None));
        let mut round = packings.clone();
        let mut tried = BTreeSet::new();
        while !round.is_empty() {
            round = self.next_round(&round, &useful, &mut tried, budget);
            round.sort_by_key(Packing::sort_key);
            round.truncate(PACKINGS_PER_ROUND);
            packings.extend_from_slice(&round);
        }
        packings.sort_by_key(Packing::sort_key);
        packings
    }

    /// The untried packings that improve on one of `round` by one of the `useful` pieces.
    fn next_round(
        &self,
        round: &[Packing],
        useful: &[Piece],
        tried: &mut BTreeSet<Vec<Piece>>,
        budget: &Budget,
    ) -> Vec<Packing> {
        let mut next = Vec::new();
        for packing in round {
            for &piece in useful {
                if budget.is_spent() {
                    return next;
                }
                for pieces in self.ways_to_add(packing, piece) {
                    if tried.insert(pieces.clone()) {
                        next.extend(self.packing(&pieces, Some(packing.ideal)));
                    }
                }
            }
        }
        next
    }

    /// Where `piece` can be made, nearest to its orbs first.
    pub fn placements(&self, piece: Piece) -> Arc<[Placement]> {
        self.placements
            .borrow_mut()
            .entry(piece)
            .or_insert_with(|| self.find_placements(piece).into())
            .clone()
    }

    fn find_placements(&self, piece: Piece) -> Vec<Placement> {
        let orbs = self.orbs[piece.orb as usize];
        let movable_orbs = (orbs & self.movable).count_ones();
        let can_fill = |&cells: &u64| {
            let sealed_with_other_orb = cells & !self.movable & !orbs;
            sealed_with_other_orb == 0 && (cells & self.movable).count_ones() <= movable_orbs
        };
        let mut placements: Vec<Placement> = self
            .shape_index
            .placements(piece.size, piece.shapes)
            .filter(can_fill)
            .map(|cells| Placement::new(cells, self.movable))
            .collect();
        placements.sort_by_cached_key(|placement| self.distance(piece, placement));
        placements.truncate(MOST_PLACEMENTS);
        placements
    }

    fn distance(&self, piece: Piece, placement: &Placement) -> u32 {
        placement.orb_distance(self.orbs[piece.orb as usize], piece.size.into())
    }

    /// `piece` with every shape that comes with it, if it can be made at all.
    fn feasible(&self, piece: Piece) -> Option<Piece> {
        let available = self.orbs[piece.orb as usize].count_ones() as usize;
        let sizes = self.puzzle.matching.min_erase..=available;
        if !sizes.contains(&piece.size.into()) {
            return None;
        }
        let placements = self.placements(piece);
        let cells = placements.iter().map(Placement::cells);
        let shapes = self.shape_index.common_shapes(cells)?;
        Some(Piece { shapes, ..piece })
    }

    /// The packing's pieces with one more: as a combo of its own, or as one combo with an earlier
    /// piece, such as a row that is a soybean too.
    fn ways_to_add(&self, packing: &Packing, added: Piece) -> Vec<Vec<Piece>> {
        let pieces: Vec<Piece> = packing.pieces().collect();
        let separate = packing.pieces().chain([added]).collect();
        let mut ways: Vec<Vec<Piece>> = vec![separate];
        for (index, &piece) in pieces.iter().enumerate() {
            if piece.orb != added.orb || piece == added {
                continue;
            }
            let shapes = piece.shapes.union(added.shapes);
            // A row and a column share one orb; other pairs fit in the larger of the two.
            for size in [piece.size.max(added.size), piece.size + added.size - 1] {
                let merged = Piece {
                    size,
                    shapes,
                    ..added
                };
                if let Some(merged) = self.feasible(merged) {
                    let mut way = pieces.clone();
                    way[index] = merged;
                    ways.push(way);
                }
            }
        }
        for way in &mut ways {
            way.sort_by_key(|&piece| (Reverse(piece.size), piece));
        }
        ways
    }

    /// The packing of `pieces`, if they fit and its rank is above `to_beat`.
    fn packing(&self, pieces: &[Piece], to_beat: Option<Rank>) -> Option<Packing> {
        let (fillers, ideal) = self.fill(pieces)?;
        if Some(ideal) <= to_beat {
            return None;
        }
        let options: Vec<_> = pieces.iter().map(|&piece| self.placements(piece)).collect();
        let mut placed = Vec::new();
        let mut effort = PACKING_EFFORT;
        if !place_rest(pieces, &options, &mut placed, &mut effort) {
            return None;
        }
        let distance = placed
            .iter()
            .map(|(piece, placement)| self.distance(*piece, placement))
            .sum();
        Some(Packing {
            placed,
            fillers,
            ideal,
            distance,
        })
    }

    /// The smallest combos that raise the rank when added to `pieces`, and the rank with them. It
    /// is `None` if there are too few orbs for the pieces themselves.
    fn fill(&self, pieces: &[Piece]) -> Option<(Vec<Piece>, Rank)> {
        let profiles = &self.puzzle.profiles;
        let mut spare = self.orbs.map(|orbs| orbs.count_ones() as u8);
        let mut outcome = Outcome::nothing_erased(&self.puzzle.board);
        for &piece in pieces {
            let spare = &mut spare[piece.orb as usize];
            *spare = spare.checked_sub(piece.size)?;
            outcome = outcome.with(piece);
        }
        let size = self.puzzle.matching.min_erase as u8;
        let shapes = self.filler_shapes;
        let mut rank = profiles.rank(&outcome);
        loop {
            let fillers = Orb::ALL
                .into_iter()
                .filter(|&orb| spare[orb as usize] >= size)
                .map(|orb| Piece { orb, size, shapes });
            // Among equals, a kind with many orbs tends to have some close together.
            let preference = |filler: Piece| {
                let rank = profiles.rank(&outcome.with(filler));
                (rank, spare[filler.orb as usize], filler)
            };
            match fillers.map(preference).max() {
                Some((higher, _, filler)) if higher > rank => {
                    spare[filler.orb as usize] -= size;
                    outcome = outcome.with(filler);
                    rank = higher;
                }
                _ => return Some((outcome.combos[pieces.len()..].to_vec(), rank)),
            }
        }
    }
}

/// Backtracks for places that do not overlap, nor touch where they are of one kind.
fn place_rest(
    pieces: &[Piece],
    options: &[Arc<[Placement]>],
    placed: &mut Vec<(Piece, Placement)>,
    effort: &mut usize,
) -> bool {
    let Some(&piece) = pieces.get(placed.len()) else {
        return true;
    };
    let mut blocked = 0;
    for (other, placement) in placed.iter() {
        blocked |= placement.cells();
        if other.orb == piece.orb {
            blocked |= spread(placement.cells());
        }
    }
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
