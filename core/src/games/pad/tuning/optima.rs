//! Finds the best layout of each mix of orbs, and writes the table `optima.txt`.
//!
//! Annealing comes first. If it reaches `max_combos`, the mix needs no entry. Otherwise branch
//! and bound tries every layout that could beat the annealed one.

use std::path::PathBuf;
use std::time::Instant;
use std::{fs, io};

use bytemuck::Zeroable;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::boards::Random;
use crate::games::pad::board::{Board, Orb, Size};
use crate::games::pad::optima::Mix;
use crate::games::pad::rules::{MIN_ERASE_RANGE, TRIPLE};
use crate::games::pad::solve::annealing::{Annealed, Annealer};
use crate::games::pad::solve::bits::{Fall, RIGHT, bit_of, set_of};
use crate::games::pad::solve::boards::{LANES, count_combos};
use crate::games::pad::solve::matches::Matched;
use crate::games::pad::solve::position::{INERT, Planes, code_of, orb_of};
use crate::simd::{Simd, with_best_simd};

const HEADER: &str = "\
# The mixes of orbs that cannot reach max_combos, each with the most combos that it can make and a
# layout that makes them, in row order. A ? is an orb that cannot erase.
# `tune-pad optima` writes this file.
#
# size  min_erase  orbs         max_combos  combos  layout
";

/// Every kind but bombs and unseen orbs.
const MOST_KINDS: usize = Orb::Bomb as usize;
/// Mixes with more layouts than this are left out. Two kinds on 6×5 have at most 155 million.
const MOST_LAYOUTS: f64 = 1e10;
/// Annealing gets one step for this many layouts, so that it costs little beside the proof.
const LAYOUTS_PER_STEP: f64 = 2000.0;
const MOST_STEPS: usize = 300_000;

/// Finds the most combos that lopsided mixes of orbs can make, and writes them as a table.
#[derive(clap::Args)]
pub struct Tabulation {
    /// Where to write the table.
    #[arg(long)]
    output: PathBuf,
}

/// Writes the table, and reports each entry on standard output as it is found.
pub fn tabulate(tabulation: &Tabulation) -> io::Result<()> {
    let mut mixes = Vec::new();
    for min_erase in MIN_ERASE_RANGE {
        for size in Size::ALL {
            mixes.extend(all_mixes(size, min_erase).into_iter().filter(is_affordable));
        }
    }
    // One mix to a task, since a few of them take most of the time.
    let tasks = mixes.par_iter().with_max_len(1);
    let lines: String = tasks.filter_map(table_line).collect();
    fs::write(&tabulation.output, format!("{HEADER}{lines}"))
}

fn is_affordable(mix: &Mix) -> bool {
    layout_count(mix) <= MOST_LAYOUTS
}

/// Every mix in which something can erase, the most lopsided first.
fn all_mixes(size: Size, min_erase: usize) -> Vec<Mix> {
    let mut mixes = Vec::new();
    let mut pending = vec![Mix {
        size,
        min_erase,
        counts: Default::default(),
    }];
    while let Some(mix) = pending.pop() {
        if mix.counts.len() < MOST_KINDS {
            let room = inert_orbs(&mix);
            let most = mix.counts.last().map_or(room, |&rarest| rarest.min(room));
            for count in min_erase..=most {
                let mut longer = mix.clone();
                longer.counts.push(count);
                pending.push(longer);
            }
        }
        if !mix.counts.is_empty() {
            mixes.push(mix);
        }
    }
    mixes
}

fn inert_orbs(mix: &Mix) -> usize {
    mix.size.cell_count() - mix.counts.iter().sum::<usize>()
}

fn max_combos(mix: &Mix) -> usize {
    mix.counts.iter().map(|count| count / mix.min_erase).sum()
}

/// The code of the mix's `kind`-th commonest kind.
fn code_of_kind(kind: usize) -> usize {
    code_of(Orb::ALL[kind])
}

/// `None` if the mix reaches `max_combos`.
fn table_line(mix: &Mix) -> Option<String> {
    let started = Instant::now();
    let annealed = with_best_simd!(|_simd| anneal(mix));
    let best = with_best_simd!(|simd| best_layout(simd, mix, annealed));
    let max_combos = max_combos(mix);
    if best.combos == max_combos {
        return None;
    }
    let mut orbs: Vec<String> = mix.counts.iter().map(usize::to_string).collect();
    if inert_orbs(mix) > 0 {
        orbs.push(format!("{}?", inert_orbs(mix)));
    }
    let orbs = orbs.join("+");
    let Mix {
        size, min_erase, ..
    } = mix;
    let combos = best.combos;
    let board = board_of(best.planes, *size);
    let line =
        format!("{size}     {min_erase:<10} {orbs:<12} {max_combos:<11} {combos:<7} {board}");
    println!("{line}  {:.2} s", started.elapsed().as_secs_f64());
    Some(line + "\n")
}

fn board_of(planes: Planes, size: Size) -> Board {
    let orb_in = |cell| match planes.code_at(bit_of(cell, size)) {
        INERT => Some(Orb::Unseen),
        code => Some(orb_of(code)),
    };
    let orbs: Vec<Option<Orb>> = size.cells().map(orb_in).collect();
    Board::new(&orbs).expect("it has a board's size")
}

#[derive(Clone, Copy, Zeroable)]
struct Layout {
    planes: Planes,
    combos: usize,
}

#[inline(always)]
fn count_batch(boards: [Planes; LANES], min_erase: usize) -> [u8; LANES] {
    if min_erase == TRIPLE {
        return count_combos(boards);
    }
    let mut counts = [0; LANES];
    for lane in 0..LANES {
        counts[lane] = count_large_combos(boards[lane], min_erase);
    }
    counts
}

#[inline(always)]
fn count_large_combos(mut planes: Planes, min_erase: usize) -> u8 {
    let mut combos = 0;
    loop {
        let mut holes = 0;
        for group in Matched::find(planes).groups() {
            if group.count_ones() as usize >= min_erase {
                combos += 1;
                holes |= group;
            }
        }
        if holes == 0 {
            return combos;
        }
        let fall = Fall::into_holes(holes);
        planes = planes.map(|plane| fall.apply(plane));
    }
}

/// A good layout, found quickly.
#[inline(always)]
fn anneal(mix: &Mix) -> Layout {
    let cells = set_of(mix.size.cells(), mix.size);
    let max_combos = max_combos(mix);
    let mut annealer = Annealer::new(shuffled(mix), cells, max_combos);
    let steps = (layout_count(mix) / LAYOUTS_PER_STEP).ceil() as usize;
    for _ in 0..steps.min(MOST_STEPS) {
        annealer.step(
            #[inline(always)]
            |boards| count_batch(boards, mix.min_erase),
        );
        if annealer.best.iter().any(|best| best.combos == max_combos) {
            break;
        }
    }
    let best = annealer.best.iter().max_by_key(|best| best.combos);
    let Annealed { planes, combos, .. } = *best.expect("there are lanes");
    Layout { planes, combos }
}

/// The multinomial coefficient, as a float because it can be huge.
fn layout_count(mix: &Mix) -> f64 {
    let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
    let alike: f64 = mix.counts.iter().map(|&count| factorial(count)).product();
    factorial(mix.size.cell_count()) / (alike * factorial(inert_orbs(mix)))
}

fn shuffled(mix: &Mix) -> Planes {
    let mut codes = vec![INERT; inert_orbs(mix)];
    for (kind, &count) in mix.counts.iter().enumerate() {
        codes.extend(std::iter::repeat_n(code_of_kind(kind), count));
    }
    codes.shuffle(&mut Random::seed_from_u64(1));
    let mut planes = Planes::zeroed();
    for (cell, code) in mix.size.cells().zip(codes) {
        planes.put(code, bit_of(cell, mix.size));
    }
    planes
}

/// The best of all layouts: `known`, unless one beats it.
fn best_layout(simd: impl Simd, mix: &Mix, known: Layout) -> Layout {
    let mut search = BranchAndBound {
        simd,
        mix,
        best: known,
        batch: [known.planes; LANES],
        batched: 0,
    };
    let empty = Partial {
        planes: Planes::zeroed(),
        free: set_of(mix.size.cells(), mix.size),
        kind: 0,
        bound: max_combos(mix),
    };
    search.place_kind(&empty, empty.free);
    search.score_batch();
    search.best
}

/// Places the kinds one after another, commonest first, and each kind's orbs in rising order.
///
/// The bound comes from the first wave. A combo with more than `min_erase` orbs wastes the extra
/// ones, so a kind makes at most `(orbs − wasted) / min_erase` combos. Placing further orbs can
/// only grow or join its groups, which never lessens the waste.
struct BranchAndBound<'a, S> {
    simd: S,
    mix: &'a Mix,
    best: Layout,
    /// Whole layouts. The first `batched` of them wait to be scored.
    batch: [Planes; LANES],
    batched: usize,
}

/// A layout in which the kinds before `kind` are placed.
struct Partial {
    planes: Planes,
    free: u64,
    kind: usize,
    /// No way to finish the layout makes more combos.
    bound: usize,
}

impl<S: Simd> BranchAndBound<'_, S> {
    /// Tries every way to put the next kind's orbs in the `open` cells.
    fn place_kind(&mut self, partial: &Partial, open: u64) {
        self.place_orbs(partial, 0, open);
    }

    /// Tries every way to add the rest of the kind's orbs to `placed`, from the `open` cells.
    fn place_orbs(&mut self, partial: &Partial, placed: u64, mut open: u64) {
        let min_erase = self.mix.min_erase;
        let count = self.mix.counts[partial.kind];
        let other_kinds_bound = partial.bound - count / min_erase;
        // Recursion cannot be inlined, so each call asks for the wider instructions again.
        self.simd.run(
            #[inline(always)]
            || {
                let missing = count as u32 - placed.count_ones();
                while open.count_ones() >= missing {
                    let is_forced = open.count_ones() == missing;
                    let added = if is_forced { open } else { lowest(open) };
                    open ^= added;
                    let cells = placed | added;
                    let useful = count - wasted_orbs(cells, min_erase);
                    let bound = other_kinds_bound + useful / min_erase;
                    if bound <= self.best.combos {
                        continue;
                    }
                    if cells.count_ones() as usize == count {
                        self.finish_kind(partial, cells, bound);
                    } else {
                        self.place_orbs(partial, cells, open);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn finish_kind(&mut self, partial: &Partial, cells: u64, bound: usize) {
        let kind = partial.kind;
        // A layout and its mirror image make the same combos.
        if kind == 0 && mirrored(cells, self.mix.size) < cells {
            return;
        }
        let next = Partial {
            planes: filled(partial.planes, cells, code_of_kind(kind)),
            free: partial.free ^ cells,
            kind: kind + 1,
            bound,
        };
        let counts = &self.mix.counts;
        if next.kind == counts.len() {
            self.batch[self.batched] = next.planes;
            self.batched += 1;
            if self.batched == LANES {
                self.score_batch();
            }
        } else if kind > 0 && counts[next.kind] == counts[kind] {
            // Kinds of one count can trade places, so only one order of their lowest cells is
            // tried. The first kind is left out, because the mirror test has chosen for it.
            let earlier_cells = lowest(cells) - 1;
            self.place_kind(&next, next.free & !earlier_cells);
        } else {
            self.place_kind(&next, next.free);
        }
    }

    #[inline(always)]
    fn score_batch(&mut self) {
        let counts = count_batch(self.batch, self.mix.min_erase);
        for (planes, combos) in self.batch.into_iter().zip(counts.map(usize::from)) {
            if combos > self.best.combos {
                self.best = Layout { planes, combos };
            }
        }
        self.batched = 0;
    }
}

/// The orbs past `min_erase` in each combo that one kind's `cells` make in the first wave.
#[inline(always)]
fn wasted_orbs(cells: u64, min_erase: usize) -> usize {
    let mut wasted = 0;
    for group in Matched::find(Planes([cells, 0, 0, 0])).groups() {
        wasted += (group.count_ones() as usize).saturating_sub(min_erase);
    }
    wasted
}

#[inline(always)]
fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

#[inline(always)]
fn mirrored(set: u64, size: Size) -> u64 {
    set.swap_bytes() >> (u64::BITS - RIGHT * size.columns as u32)
}

#[inline(always)]
fn filled(mut planes: Planes, cells: u64, code: usize) -> Planes {
    for (index, plane) in planes.0.iter_mut().enumerate() {
        *plane |= cells * (code as u64 >> index & 1);
    }
    planes
}
