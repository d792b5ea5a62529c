//! Runs the children's cascades, and reports those that beat what is known.

use super::{Chunk, Expander, Scratch};
use crate::games::pad::hand::Cost;
use crate::games::pad::solve::boards::LANES;
use crate::games::pad::solve::children::Children;
use crate::games::pad::solve::findings::Quality;
use crate::games::pad::solve::judge::{RanksByCombos, Shortcut, Value, ValueCache};
use crate::hash::{absorb, scatter};

/// Each of a thread's tables has two to this power slots.
const SLOT_BITS: u32 = 12;

/// What the search made of an outcome.
#[derive(Clone, Copy, Default)]
struct Verdict {
    sketch: u64,
    score: i32,
    /// It only falls during a pass, so an old one lets no good path slip by.
    cost_to_beat: Cost,
}

/// One thread's memory, for one puzzle.
#[derive(Default)]
pub struct Verdicts {
    /// From a hash of where the odd combos lay to one of what they are, which far more boards share.
    odd_combos: Vec<(u64, u64)>,
    by_sketch: Vec<Verdict>,
    values: ValueCache,
}

impl Verdicts {
    /// Forgets what holds for only one pass.
    pub fn clear(&mut self) {
        self.by_sketch.clear();
    }
}

impl Expander<'_> {
    /// Gives each child its combos, its pending orbs, and a first score for its progress.
    #[inline(always)]
    pub(super) fn judge(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        let shortcut = &self.context.judge.shortcut;
        if !matches!(shortcut, Shortcut::None) || self.triple_codes != 0 {
            self.run_cascades(scratch);
        }
        let Scratch {
            children, verdicts, ..
        } = scratch;
        match shortcut {
            Shortcut::Count(ranks) => self.judge_by_count(ranks, children, chunk),
            Shortcut::Sketch(_) => self.judge_by_sketch(children, chunk, verdicts),
            Shortcut::None => {
                for child in children.all() {
                    self.judge_in_full(child, children, chunk, &mut verdicts.values);
                }
            }
        }
    }

    /// For a sketch, it leaves the odd combos in the children's words.
    #[inline(always)]
    fn run_cascades(&self, scratch: &mut Scratch) {
        let judge = &self.context.judge;
        let Scratch {
            children, cascades, ..
        } = scratch;
        for first in children.groups() {
            let lanes = first..first + LANES;
            let mut boards = children.boards(first);
            for lane in 0..LANES {
                boards.set(lane, judge.released(boards.get(lane)));
            }
            if let Shortcut::Sketch(codes) = judge.shortcut {
                cascades.run::<true>(&boards);
                children.words[lanes.clone()].copy_from_slice(&cascades.odd_combos);
                children.orbs_left[lanes.clone()].copy_from_slice(&cascades.orbs_left(codes));
            } else {
                cascades.run::<false>(&boards);
            }
            children.combos[lanes.clone()].copy_from_slice(&cascades.combos);
            children.pending[lanes].copy_from_slice(&cascades.pending(self.triple_codes));
        }
    }

    #[inline(always)]
    fn judge_by_count(&self, ranks: &RanksByCombos, children: &mut Children, chunk: &mut Chunk) {
        let prices = self.movement.prices();
        let mut most_combos = 0;
        let mut least_cost = Cost::MAX;
        for child in children.all() {
            children.scores[child] = 0;
            most_combos = most_combos.max(children.combos[child]);
            least_cost = least_cost.min(prices.drag_ms(children.tally(child)));
        }
        let costs_to_beat = ranks.each_ref().map(|rank| chunk.known.cost_to_beat(rank));
        let reached = &costs_to_beat[..=usize::from(most_combos)];
        let Some(fewest_combos) = reached.iter().position(|&cost| least_cost < cost) else {
            return;
        };
        for child in children.all() {
            let combos = usize::from(children.combos[child]);
            if combos >= fewest_combos {
                let cost = prices.drag_ms(children.tally(child));
                if cost < costs_to_beat[combos] {
                    self.report(child, children, Quality::new(ranks[combos], cost), chunk);
                }
            }
        }
    }

    #[inline(always)]
    fn judge_by_sketch(&self, children: &mut Children, chunk: &mut Chunk, verdicts: &mut Verdicts) {
        verdicts.odd_combos.resize(1 << SLOT_BITS, (0, 0));
        verdicts
            .by_sketch
            .resize(1 << SLOT_BITS, Verdict::default());
        let odd_combos = &mut verdicts.odd_combos[..1 << SLOT_BITS];
        let by_sketch = &mut verdicts.by_sketch[..1 << SLOT_BITS];
        let prices = self.movement.prices();
        for child in children.all() {
            let as_laid = children.words[child];
            let known = &mut odd_combos[scatter(as_laid, SLOT_BITS)];
            let sketch = absorb(known.1, children.orbs_left[child]);
            let verdict = &by_sketch[scatter(sketch, SLOT_BITS)];
            let cost = prices.drag_ms(children.tally(child));
            if known.0 == as_laid && verdict.sketch == sketch && cost >= verdict.cost_to_beat {
                children.scores[child] = verdict.score;
                continue;
            }
            let value = self.judge_in_full(child, children, chunk, &mut verdicts.values);
            *known = (as_laid, value.odd_combos);
            let sketch = absorb(value.odd_combos, children.orbs_left[child]);
            by_sketch[scatter(sketch, SLOT_BITS)] = Verdict {
                sketch,
                score: children.scores[child],
                cost_to_beat: chunk.known.cost_to_beat(&value.rank),
            };
        }
    }

    #[inline(always)]
    fn judge_in_full<'v>(
        &self,
        child: usize,
        children: &mut Children,
        chunk: &mut Chunk,
        values: &'v mut ValueCache,
    ) -> &'v Value {
        let judge = &self.context.judge;
        let value = judge.value(judge.released(children.planes(child)), values);
        children.combos[child] = value.combos;
        children.scores[child] = self.steering.for_progress(value.progress);
        let cost = self.movement.cost(children.tally(child));
        if cost < chunk.known.cost_to_beat(&value.rank) {
            self.report(child, children, Quality::new(value.rank, cost), chunk);
        }
        value
    }

    fn report(&self, child: usize, children: &Children, quality: Quality, chunk: &mut Chunk) {
        let planes = self.context.judge.released(children.planes(child));
        chunk.found.offer(quality, planes, || children.links[child]);
    }
}
