//! Plans: the ways of steering the orbs that a search tries.

use super::distance::Subgoal;
use super::packing::{Packer, Packing};
use super::position::{KindCount, code_of};
use super::weights::Weights;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{Outcome, Piece, Rank};
use crate::games::pad::rules::TRIPLE;

/// Packings to try among those that achieve the most.
const BEST_PACKINGS: usize = 3;
/// Packings that achieve less, for when the best are out of reach.
const FALLBACK_PACKINGS: usize = 5;
/// The [`subgoal_work`] that takes about as long as scoring a position by the network.
const WORK_PER_EFFORT: usize = 200;

#[derive(Clone)]
pub struct Plan {
    /// The rank if the plan succeeds.
    pub ideal: Rank,
    /// The combos that it makes.
    pub combos: usize,
    /// The kinds that only make triples, which the network steers.
    pub triple_kinds: Vec<KindCount>,
    /// The triples that those kinds could make beyond the plan's.
    pub slack: usize,
    /// The kinds that are steered by distance.
    pub subgoals: Vec<Subgoal>,
}

impl Plan {
    /// How far a number of combos is from the plan's. Too many is off too: `exact` forbids them.
    #[inline(always)]
    pub fn missing(&self, combos: usize) -> usize {
        self.combos.abs_diff(combos)
    }

    /// Roughly what scoring a position costs, where the network alone costs 1.
    pub fn effort(&self) -> usize {
        let overhead = usize::from(!self.subgoals.is_empty());
        let work: usize = self.subgoals.iter().map(subgoal_work).sum();
        1 + overhead + work / WORK_PER_EFFORT
    }
}

/// Placements times orbs, since the more orbs a kind has, the less often its cost is remembered.
fn subgoal_work(subgoal: &Subgoal) -> usize {
    let orbs: u32 = subgoal.combos.iter().map(|places| places[0].size()).sum();
    let placements: usize = subgoal.combos.iter().map(|places| places.len()).sum();
    orbs as usize * placements
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// A combo may be made anywhere.
    Free,
    /// Each combo that the profiles ask for has one place, so that they do not compete for room.
    Pinned,
    /// Only what the profiles need is steered, for when steps are few.
    Focused,
}

/// At least one plan, those with the highest ideal first.
pub fn plans(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Vec<Plan> {
    let planner = Planner {
        puzzle,
        packer: Packer::new(puzzle),
        weights,
    };
    let mut plans = Vec::new();
    for packing in planner.shortlist(planner.packer.packings(budget)) {
        let is_first = plans.is_empty();
        plans.push(planner.plan(&packing, Style::Free));
        if !packing.placed.is_empty() {
            plans.push(planner.plan(&packing, Style::Pinned));
        }
        if is_first && !puzzle.profiles.count_combos_only() {
            plans.push(planner.plan(&packing, Style::Focused));
        }
    }
    plans
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    packer: Packer<'a>,
    weights: &'a Weights,
}

impl Planner<'_> {
    /// A few of the best packings, one from each lower level of progress, and that of fillers only.
    fn shortlist(&self, packings: Vec<Packing>) -> Vec<Packing> {
        let progress = |packing: &Packing| self.puzzle.profiles.progress(&packing.ideal);
        let mut levels = packings.chunk_by(|a, b| progress(a) == progress(b));
        let best = levels.next().into_iter().flatten().take(BEST_PACKINGS);
        let fallbacks = levels.map(|level| &level[0]).take(FALLBACK_PACKINGS);
        let mut shortlist: Vec<Packing> = best.chain(fallbacks).cloned().collect();
        let is_fillers_only = |packing: &Packing| packing.placed.is_empty();
        if !shortlist.iter().any(is_fillers_only) {
            shortlist.extend(packings.into_iter().find(is_fillers_only));
        }
        shortlist
    }

    fn plan(&self, packing: &Packing, style: Style) -> Plan {
        let board = &self.puzzle.board;
        let matching = self.puzzle.matching;
        let fillers = match style {
            Style::Focused => self.needed_fillers(packing),
            Style::Free | Style::Pinned => packing.fillers.clone(),
        };
        let mut plan = Plan {
            ideal: packing.ideal,
            combos: packing.placed.len() + fillers.len(),
            triple_kinds: Vec::new(),
            slack: 0,
            subgoals: Vec::new(),
        };
        for orb in Orb::ALL {
            let is_asked_for = packing.pieces().any(|piece| piece.orb == orb);
            let filler_count = fillers.iter().filter(|piece| piece.orb == orb).count();
            let is_needed = is_asked_for || filler_count > 0;
            let most_combos = matching.most_combos_of(orb, board);
            if most_combos == 0 || (style == Style::Focused && !is_needed) {
                continue;
            }
            if !is_asked_for && matching.min_erase == TRIPLE {
                plan.triple_kinds.push(KindCount::on(board, orb));
                plan.slack += most_combos - filler_count;
            } else {
                let subgoal = self.subgoal(orb, packing, &fillers, style);
                plan.subgoals.push(subgoal);
            }
        }
        plan
    }

    /// One kind's share of the packing's placed combos and of `fillers`.
    fn subgoal(&self, orb: Orb, packing: &Packing, fillers: &[Piece], style: Style) -> Subgoal {
        let mut combos = Vec::new();
        for &(piece, pinned) in packing.placed.iter().filter(|(piece, _)| piece.orb == orb) {
            combos.push(match style {
                Style::Pinned => [pinned].into(),
                Style::Free | Style::Focused => self.packer.placements(piece),
            });
        }
        let urgency = if combos.is_empty() {
            Weights::NORMAL_URGENCY
        } else {
            self.weights.urgency
        };
        for &filler in fillers.iter().filter(|filler| filler.orb == orb) {
            combos.push(self.packer.placements(filler));
        }
        combos.retain(|placements| !placements.is_empty());
        Subgoal {
            code: code_of(orb),
            combos,
            urgency,
        }
    }

    /// The fillers without which the profiles would achieve less.
    fn needed_fillers(&self, packing: &Packing) -> Vec<Piece> {
        let profiles = &self.puzzle.profiles;
        let progress = |fillers: &[Piece]| {
            let mut outcome = Outcome::nothing_erased(&self.puzzle.board);
            for piece in packing.pieces().chain(fillers.iter().copied()) {
                outcome = outcome.with(piece);
            }
            profiles.progress(&profiles.rank(&outcome))
        };
        let mut needed = packing.fillers.clone();
        for index in (0..needed.len()).rev() {
            let mut without = needed.clone();
            without.remove(index);
            if progress(&without) == progress(&needed) {
                needed = without;
            }
        }
        needed
    }
}
