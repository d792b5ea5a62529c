//! Which combos to aim for: a [split](super::splits) for each kind, chosen by local search on what
//! the profiles make of the whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::distance::Placement;
use super::placing::Placer;
use super::splits::{Split, splits};
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::profile::{Outcome, Piece, Rank};

const KINDS: usize = Orb::ALL.len();
/// Two kinds are changed at once only among this many of the simplest splits of each.
const SPLITS_IN_PAIRS: usize = 24;
/// Packings to try among those that achieve the most.
const BEST_PACKINGS: usize = 3;
/// Packings that achieve less but are easier, for when the best are out of reach.
const FALLBACK_PACKINGS: usize = 5;
/// Each of those has at most this percentage of the last one's difficulty.
const FALLBACK_DIFFICULTY_PERCENT: u32 = 85;
/// The sets of pieces that may be found not to fit, which is slow, before no more are tried.
const MOST_MISFITS: usize = 300;

/// For each kind, the place of a split in its list.
type Choice = [u16; KINDS];
/// Higher is better: the rank, and then less difficulty.
type Worth = (Rank, Reverse<u32>);

/// A set of combos that fit on the board together.
#[derive(Clone)]
pub struct Packing {
    /// The combos of a certain size or shape, each with a place where it fits beside the others.
    pub placed: Vec<(Piece, Placement)>,
    /// The smallest combos.
    pub fillers: Vec<Piece>,
    /// The rank if all of them are made.
    pub ideal: Rank,
    /// Whether it is among those that achieve the most.
    pub is_best: bool,
    /// About how many steps the placed combos take.
    difficulty: u32,
}

impl Packing {
    /// Its specials, and then `fillers` in place of its own.
    pub fn with<'a>(&'a self, fillers: &'a [Piece]) -> impl Iterator<Item = Piece> + Clone {
        self.specials().chain(fillers.iter().copied())
    }

    pub fn specials(&self) -> impl Iterator<Item = Piece> + Clone {
        self.placed.iter().map(|&(piece, _)| piece)
    }

    /// Whether `other` makes all of its placed combos.
    fn is_within(&self, other: &Self) -> bool {
        let count = |packing: &Self, piece| packing.specials().filter(|&it| it == piece).count();
        self.specials()
            .all(|piece| count(self, piece) <= count(other, piece))
    }
}

/// Some of the best packings, then easier ones, down to that of fillers alone.
pub fn packings(puzzle: &Puzzle, board: &Board, placer: &Placer, budget: &Budget) -> Vec<Packing> {
    let useful = puzzle.profiles.useful_combos();
    let mut packer = Packer {
        puzzle,
        placer,
        budget,
        untouched: Outcome::nothing_erased(board),
        splits: Orb::ALL.map(|orb| splits(orb, &useful, puzzle.matching.min_erase, placer)),
        worths: HashMap::new(),
        rooms: BTreeMap::new(),
        misfits: 0,
    };
    packer.explore();
    packer.shortlist()
}

struct Packer<'a> {
    puzzle: &'a Puzzle,
    placer: &'a Placer,
    budget: &'a Budget,
    untouched: Outcome,
    splits: [Vec<Split>; KINDS],
    /// Every choice that was valued.
    worths: HashMap<Choice, Worth>,
    /// Where each set of specials that was tried fits.
    rooms: BTreeMap<Vec<Piece>, Option<Vec<(Piece, Placement)>>>,
    misfits: usize,
}

impl Packer<'_> {
    /// Climbs from several seeds by changing one kind, and from the best by changing two. A leader
    /// may reward only several shapes together, which no single change would find.
    fn explore(&mut self) {
        let nothing = [0; KINDS];
        let mut best = (self.worth(nothing), nothing);
        for seed in self.seeds() {
            if self.worth(seed).is_some() && self.has_room(seed) {
                let top = self.climb(seed);
                best = best.max((self.worth(top), top));
            }
        }
        let mut best = best.1;
        while let Some(better) = self.best_of(self.pair_changes(best), best) {
            best = self.climb(better);
        }
    }

    /// Nothing, the most fillers, and for each sort of piece, one of it in every kind that can.
    fn seeds(&self) -> Vec<Choice> {
        let sort_of = |piece: &Piece| (piece.size, piece.shapes);
        let useful = self.puzzle.profiles.useful_combos();
        let feasible = useful.iter().filter_map(|&it| self.placer.feasible(it));
        let sorts: BTreeSet<_> = feasible.map(|piece| sort_of(&piece)).collect();
        let mut seeds = vec![[0; KINDS], self.fullest(|_| false)];
        for sort in sorts {
            seeds.push(self.fullest(|specials| specials.iter().map(sort_of).eq([sort])));
        }
        seeds
    }

    /// For each kind, the most combos with specials that are `wanted`, or else with none.
    fn fullest(&self, wanted: impl Fn(&[Piece]) -> bool) -> Choice {
        // Where not all can be made, it is the commonest kind whose combos run together.
        let mut rarest_first = Orb::ALL;
        rarest_first.sort_by_key(|&orb| self.placer.available(orb));
        let mut choice = [0; KINDS];
        let mut room = self.puzzle.stock.possible_combos;
        for kind in rarest_first.map(|orb| orb as usize) {
            let splits = self.splits[kind].iter().zip(0..);
            let allowed = splits.filter(|(split, _)| split.pieces.len() <= room);
            let preference = |(split, _): &(&Split, u16)| {
                let specials = split.specials();
                (wanted(specials), specials.is_empty(), split.pieces.len())
            };
            if let Some((split, index)) = allowed.max_by_key(preference) {
                choice[kind] = index;
                room -= split.pieces.len();
            }
        }
        choice
    }

    fn climb(&mut self, mut choice: Choice) -> Choice {
        while let Some(better) = self.best_of(self.single_changes(choice), choice) {
            choice = better;
        }
        choice
    }

    fn changes(&self, choice: Choice, kind: usize, most: usize) -> impl Iterator<Item = Choice> {
        let others =
            (0..self.splits[kind].len().min(most) as u16).filter(move |&it| it != choice[kind]);
        others.map(move |index| {
            let mut changed = choice;
            changed[kind] = index;
            changed
        })
    }

    fn single_changes(&self, choice: Choice) -> Vec<Choice> {
        let changes = |kind| self.changes(choice, kind, usize::MAX);
        (0..KINDS).flat_map(changes).collect()
    }

    fn pair_changes(&self, choice: Choice) -> Vec<Choice> {
        let mut changes = Vec::new();
        for kind in 0..KINDS {
            for changed in self.changes(choice, kind, SPLITS_IN_PAIRS) {
                let further = |other| self.changes(changed, other, SPLITS_IN_PAIRS);
                changes.extend((0..kind).flat_map(further));
            }
        }
        changes
    }

    /// The best of `choices` that beats `current` and has room, while there is time.
    fn best_of(&mut self, choices: Vec<Choice>, current: Choice) -> Option<Choice> {
        let to_beat = self.worth(current);
        let mut better = Vec::new();
        for choice in choices {
            self.budget.poll().ok()?;
            let worth = self.worth(choice);
            if worth > to_beat {
                better.push((worth, choice));
            }
        }
        better.sort_unstable();
        let mut best_first = better.into_iter().rev().map(|(_, choice)| choice);
        best_first.find(|&choice| self.has_room(choice))
    }

    fn chosen(&self, choice: Choice) -> impl Iterator<Item = &Split> + Clone {
        let kinds = self.splits.iter().zip(choice);
        kinds.map(|(splits, index)| &splits[usize::from(index)])
    }

    /// `None` if no layout makes so many combos.
    fn worth(&mut self, choice: Choice) -> Option<Worth> {
        if let Some(&worth) = self.worths.get(&choice) {
            return Some(worth);
        }
        let pieces = self.chosen(choice).flat_map(|split| &split.pieces);
        let outcome = self.untouched.after_erasing(pieces.copied());
        if outcome.combos.len() > self.puzzle.stock.possible_combos {
            return None;
        }
        let difficulty = self.chosen(choice).map(|split| split.difficulty).sum();
        let worth = (self.puzzle.profiles.rank(&outcome), Reverse(difficulty));
        self.worths.insert(choice, worth);
        Some(worth)
    }

    /// The largest first, since they are the hardest to find room for.
    fn specials(&self, choice: Choice) -> Vec<Piece> {
        let mut specials = Vec::from_iter(self.chosen(choice).flat_map(Split::specials).copied());
        specials.sort_by_key(|&piece| (Reverse(piece.size), piece));
        specials
    }

    fn has_room(&mut self, choice: Choice) -> bool {
        self.room_for(self.specials(choice)).is_some()
    }

    fn room_for(&mut self, specials: Vec<Piece>) -> Option<&Vec<(Piece, Placement)>> {
        let place = |specials: &Vec<Piece>| {
            let is_affordable = self.misfits < MOST_MISFITS && !self.budget.is_spent();
            let may_try = specials.len() <= 1 || is_affordable;
            let placed = may_try.then(|| self.placer.place(specials)).flatten();
            self.misfits += usize::from(placed.is_none());
            placed
        };
        let room = self.rooms.entry(specials).or_insert_with_key(place);
        room.as_ref()
    }

    fn shortlist(&mut self) -> Vec<Packing> {
        let mut best_first: Vec<(Worth, Choice)> = self
            .worths
            .iter()
            .map(|(&choice, &worth)| (worth, choice))
            .collect();
        best_first.sort_unstable_by(|a, b| b.cmp(a));
        let mut shortlist: Vec<Packing> = Vec::new();
        for ((ideal, _), choice) in best_first {
            let is_best = shortlist.len() < BEST_PACKINGS
                && shortlist
                    .first()
                    .is_none_or(|first| self.is_as_good(&ideal, &first.ideal));
            let difficulty = self.difficulty_of_specials(choice);
            let easiest = shortlist.iter().map(|packing| packing.difficulty).min();
            let is_fallback = shortlist.len() < BEST_PACKINGS + FALLBACK_PACKINGS
                && easiest.is_some_and(|easiest| {
                    100 * difficulty <= FALLBACK_DIFFICULTY_PERCENT * easiest
                });
            if !(is_best || is_fallback || difficulty == 0) {
                continue;
            }
            let fillers = self
                .chosen(choice)
                .flat_map(|split| &split.pieces[..split.fillers]);
            let fillers = fillers.copied().collect();
            let Some(placed) = self.room_for(self.specials(choice)) else {
                continue;
            };
            let packing = Packing {
                placed: placed.clone(),
                fillers,
                ideal,
                is_best,
                difficulty,
            };
            // More pieces for no better rank would only be harder.
            if !shortlist.iter().any(|earlier| earlier.is_within(&packing)) {
                shortlist.push(packing);
            }
            if difficulty == 0 {
                break;
            }
        }
        shortlist
    }

    fn is_as_good(&self, ideal: &Rank, best: &Rank) -> bool {
        ideal.merits() == best.merits() || self.puzzle.profiles.is_short_by_degree(ideal, best)
    }

    fn difficulty_of_specials(&self, choice: Choice) -> u32 {
        let specials = self.chosen(choice).flat_map(Split::specials);
        specials.map(|&piece| self.placer.difficulty(piece)).sum()
    }
}
