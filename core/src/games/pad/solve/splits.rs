//! The ways in which one kind's orbs can be split into combos.

use std::collections::BTreeSet;

use super::placing::Placer;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::Piece;

/// A kind with many orbs has thousands of splits. Those with the fewest sorts of piece are kept.
const MOST_SPLITS: usize = 300;

/// Some combos of one kind.
#[derive(Clone, Default)]
pub struct Split {
    /// In ascending order, so the fillers come first.
    pub pieces: Vec<Piece>,
    /// How many are the smallest combo that erases, which may have any shape.
    pub fillers: usize,
    /// About how many steps they are from being made.
    pub difficulty: u32,
}

impl Split {
    /// The pieces that need a certain size or shape.
    pub fn specials(&self) -> &[Piece] {
        &self.pieces[self.fillers..]
    }

    fn orbs(&self) -> usize {
        self.pieces.iter().map(|it| usize::from(it.size)).sum()
    }

    fn with(&self, piece: Piece, placer: &Placer) -> Option<Self> {
        if self.orbs() + usize::from(piece.size) > placer.available(piece.orb) {
            return None;
        }
        let mut split = self.clone();
        split.pieces.push(piece);
        split.pieces.sort_unstable();
        split.difficulty += placer.difficulty(piece);
        Some(split)
    }

    /// This split with `piece` once, twice and so on, for as long as there are orbs.
    fn with_some(&self, piece: Piece, placer: &Placer) -> impl Iterator<Item = Self> {
        let once = self.with(piece, placer);
        std::iter::successors(once, move |split| split.with(piece, placer))
    }
}

/// The splits of `orb` into fillers and what can be made of the `useful` pieces. The first is the
/// empty one.
pub fn splits(orb: Orb, useful: &[Piece], min_erase: usize, placer: &Placer) -> Vec<Split> {
    let Some(filler) = placer.feasible(Piece::plain(orb, min_erase)) else {
        return vec![Split::default()];
    };
    let mut sorts = sorts_of_piece(orb, useful, placer);
    sorts.retain(|&piece| piece != filler);

    // Breadth first. Each entry has the specials so far, and the first sort that it may yet add.
    let mut queue = vec![(Split::default(), 0)];
    let mut splits = Vec::new();
    for index in 0.. {
        if index == queue.len() || splits.len() >= MOST_SPLITS {
            break;
        }
        let (specials, next_sort) = queue[index].clone();
        for (sort, &piece) in sorts.iter().enumerate().skip(next_sort) {
            if queue.len() < MOST_SPLITS {
                queue.extend(specials.with_some(piece, placer).map(|it| (it, sort + 1)));
            }
        }
        splits.push(specials.clone());
        for (filled, fillers) in specials.with_some(filler, placer).zip(1..) {
            splits.push(Split { fillers, ..filled });
        }
    }
    splits
}

/// The useful pieces of `orb`, then those that are two of them at once, then larger ones.
fn sorts_of_piece(orb: Orb, useful: &[Piece], placer: &Placer) -> Vec<Piece> {
    let own = useful.iter().filter(|piece| piece.orb == orb);
    let own: BTreeSet<Piece> = own.filter_map(|&piece| placer.feasible(piece)).collect();
    let mut sorts = Vec::from_iter(own.iter().copied());
    for (index, one) in own.iter().enumerate() {
        for other in own.iter().take(index) {
            let shapes = one.shapes.union(other.shapes);
            // A row and a column share one orb; other pairs fit in the larger of the two.
            let sizes = [one.size.max(other.size), one.size + other.size - 1];
            sorts.extend(sizes.map(|size| Piece { orb, size, shapes }));
        }
    }
    for &piece in &own {
        let larger = piece.size + 1..=placer.available(orb) as u8;
        sorts.extend(larger.map(|size| Piece { size, ..piece }));
    }
    let mut seen = BTreeSet::new();
    let feasible = sorts.into_iter().filter_map(|piece| placer.feasible(piece));
    feasible.filter(|&piece| seen.insert(piece)).collect()
}
