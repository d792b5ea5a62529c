//! Which combos to aim for: mixes of the profiles' wishes that the board has orbs and room for.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::bits::{set_of, spread};
use super::distance::Placement;
use super::forms::Forms;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{Outcome, Piece, Rank};
use crate::games::pad::shape::ShapeSet;

/// Drafts that are extended by one more wish in each round.
const DRAFTS_PER_ROUND: usize = 12;
/// Placements tried before wishes are taken not to fit together.
const PACKING_EFFORT: usize = 4000;
/// The most places that the search weighs for one combo.
const MOST_PLACEMENTS: usize = 64;

/// A choice of wishes to grant.
#[derive(Clone)]
pub struct Draft {
    /// Each with a place where it fits beside the others.
    pub wishes: Vec<(Piece, Placement)>,
    /// The smallest combos, as many as the other orbs make and the profiles reward.
    pub fillers: Vec<Piece>,
    /// The rank if all of it comes true.
    pub ideal: Rank,
    /// The steps that the wishes' orbs are from their places.
    distance: u32,
}

pub struct Drafter<'a> {
    puzzle: &'a Puzzle,
    forms: &'static Forms,
    /// By kind.
    orbs: [u64; Orb::ALL.len()],
    movable: u64,
    /// The shapes that the smallest combos have by their size alone.
    filler_shapes: ShapeSet,
    placements: RefCell<HashMap<Piece, Arc<[Placement]>>>,
}

impl<'a> Drafter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (board, size) = (&puzzle.board, puzzle.board.size);
        let cells = |orb| {
            size.cells()
                .filter(move |&cell| board[cell] == Some(orb) && puzzle.matching.can_match(orb))
        };
        let movable =
            set_of(size.cells(), size) & !set_of(puzzle.movement.sealed.iter().copied(), size);
        let (forms, orbs) = (
            Forms::of(size),
            Orb::ALL.map(|orb| set_of(cells(orb), size)),
        );
        let filler_shapes = forms
            .common_shapes(forms.placements(puzzle.matching.min_erase as u8, ShapeSet::default()));
        Self {
            puzzle,
            forms,
            orbs,
            movable,
            filler_shapes: filler_shapes.unwrap_or_default(),
            placements: RefCell::default(),
        }
    }

    /// Drafts, best first, found by granting one more wish in each round for as long as that raises
    /// the rank. The draft that grants none is always among them.
    pub fn drafts(&self, budget: &Budget) -> Vec<Draft> {
        let wishes: BTreeSet<Piece> = self.puzzle.profiles.wishes().into_iter().collect();
        let wishes: Vec<Piece> = wishes
            .into_iter()
            .filter_map(|wish| self.realised(wish))
            .collect();
        let mut drafts = Vec::from_iter(self.draft(&[], None));
        let (mut round, mut tried) = (drafts.clone(), BTreeSet::new());
        while !round.is_empty() {
            let mut next = Vec::new();
            for (draft, &wish) in round
                .iter()
                .flat_map(|draft| wishes.iter().map(move |wish| (draft, wish)))
            {
                if budget.is_spent() {
                    break;
                }
                for pieces in self
                    .granting(draft, wish)
                    .into_iter()
                    .filter(|pieces| tried.insert(pieces.clone()))
                {
                    next.extend(self.draft(&pieces, Some(draft.ideal)));
                }
            }
            next.sort_by_key(Draft::order);
            next.truncate(DRAFTS_PER_ROUND);
            drafts.extend_from_slice(&next);
            round = next;
        }
        drafts.sort_by_key(Draft::order);
        drafts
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
        let has_orbs = |cells: u64| {
            cells & !(self.movable | orbs) == 0
                && (cells & self.movable).count_ones() <= (orbs & self.movable).count_ones()
        };
        let places = self
            .forms
            .placements(piece.size, piece.shapes)
            .filter(|&cells| has_orbs(cells));
        let mut placements: Vec<Placement> = places
            .map(|cells| Placement::new(cells, self.movable))
            .collect();
        placements.sort_by_cached_key(|placement| placement.orb_distance(orbs, piece.size.into()));
        placements.truncate(MOST_PLACEMENTS);
        placements
    }

    /// `wish` with every shape that comes with it, if it can be made at all.
    fn realised(&self, wish: Piece) -> Option<Piece> {
        let size = usize::from(wish.size);
        if size < self.puzzle.matching.min_erase
            || size > self.orbs[wish.orb as usize].count_ones() as usize
        {
            return None;
        }
        Some(Piece {
            shapes: self
                .forms
                .common_shapes(self.placements(wish).iter().map(Placement::cells))?,
            ..wish
        })
    }

    /// The draft's wishes with one more: as a combo of its own, or as one combo with an earlier
    /// wish, such as a row that is a soybean too.
    fn granting(&self, draft: &Draft, wish: Piece) -> Vec<Vec<Piece>> {
        let pieces: Vec<Piece> = draft.wishes.iter().map(|&(piece, _)| piece).collect();
        let mut ways = vec![[&pieces[..], &[wish]].concat()];
        for (index, piece) in pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.orb == wish.orb)
        {
            let shapes = piece.shapes.union(wish.shapes);
            // A row and a column share one orb; other pairs fit in the larger of the two.
            for size in [piece.size.max(wish.size), piece.size + wish.size - 1] {
                if let Some(merged) = (*piece != wish)
                    .then(|| {
                        self.realised(Piece {
                            size,
                            shapes,
                            ..wish
                        })
                    })
                    .flatten()
                {
                    ways.push([&pieces[..index], &[merged], &pieces[index + 1..]].concat());
                }
            }
        }
        ways.iter_mut()
            .for_each(|way| way.sort_by_key(|piece| (Reverse(piece.size), *piece)));
        ways
    }

    fn draft(&self, pieces: &[Piece], to_beat: Option<Rank>) -> Option<Draft> {
        let (fillers, ideal) = self
            .fill(pieces)
            .filter(|&(_, ideal)| Some(ideal) > to_beat)?;
        let options: Vec<_> = pieces.iter().map(|&piece| self.placements(piece)).collect();
        let mut wishes = Vec::new();
        pack(pieces, &options, &mut wishes, &mut { PACKING_EFFORT }).then_some(())?;
        let distance = |(piece, place): &(Piece, Placement)| {
            place.orb_distance(self.orbs[piece.orb as usize], piece.size.into())
        };
        Some(Draft {
            distance: wishes.iter().map(distance).sum(),
            wishes,
            fillers,
            ideal,
        })
    }

    /// Adds the smallest combos to `pieces` for as long as the rank rises, if there are orbs enough
    /// for the pieces themselves.
    fn fill(&self, pieces: &[Piece]) -> Option<(Vec<Piece>, Rank)> {
        let (profiles, size) = (&self.puzzle.profiles, self.puzzle.matching.min_erase as u8);
        let mut spare = self.orbs.map(|orbs| orbs.count_ones() as u8);
        let mut outcome = Outcome {
            orbs_left: self.puzzle.board.orb_count(),
            ..Outcome::default()
        };
        for &piece in pieces {
            spare[piece.orb as usize] = spare[piece.orb as usize].checked_sub(piece.size)?;
            outcome = outcome.with(piece);
        }
        let shapes = self.filler_shapes;
        let mut rank = profiles.rank(&outcome);
        loop {
            let fillers = Orb::ALL
                .into_iter()
                .filter(|&orb| spare[orb as usize] >= size)
                .map(|orb| Piece { orb, size, shapes });
            // Among equals, a kind with many orbs tends to have some close together.
            let best = fillers
                .map(|filler| {
                    (
                        profiles.rank(&outcome.with(filler)),
                        spare[filler.orb as usize],
                        filler,
                    )
                })
                .max();
            let Some((higher, _, filler)) = best.filter(|&(higher, ..)| higher > rank) else {
                return Some((outcome.combos[pieces.len()..].to_vec(), rank));
            };
            spare[filler.orb as usize] -= size;
            (outcome, rank) = (outcome.with(filler), higher);
        }
    }
}

impl Draft {
    fn order(&self) -> (Reverse<Rank>, u32) {
        (Reverse(self.ideal), self.distance)
    }
}

/// Backtracks for places that do not overlap, nor touch where they are of one kind.
fn pack(
    pieces: &[Piece],
    options: &[Arc<[Placement]>],
    placed: &mut Vec<(Piece, Placement)>,
    effort: &mut usize,
) -> bool {
    let Some(&piece) = pieces.get(placed.len()) else {
        return true;
    };
    let reach = |(other, place): &(Piece, Placement)| {
        if other.orb == piece.orb {
            spread(place.cells())
        } else {
            place.cells()
        }
    };
    let blocked = placed.iter().map(reach).fold(0, |all, cells| all | cells);
    for &placement in options[placed.len()]
        .iter()
        .filter(|placement| placement.cells() & blocked == 0)
    {
        let Some(left) = effort.checked_sub(1) else {
            return false;
        };
        *effort = left;
        placed.push((piece, placement));
        if pack(pieces, options, placed, effort) {
            return true;
        }
        placed.pop();
    }
    false
}
