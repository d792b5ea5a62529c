//! Plans: the ways of steering the orbs that a search tries.

use super::distance::Pursuit;
use super::draft::{Draft, Drafter};
use super::position::code_of;
use super::weights::Weights;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{Outcome, Piece, Rank};

/// Drafts to try among those that achieve the most.
const BOLDEST_DRAFTS: usize = 3;
/// Drafts that achieve less, for when the boldest are out of reach.
const HUMBLER_DRAFTS: usize = 5;

#[derive(Clone)]
pub struct Plan {
    /// The rank if the plan comes true.
    pub ideal: Rank,
    /// The combos that it makes.
    pub combos: usize,
    /// The kinds that only make triples, which the network steers: codes and numbers of orbs.
    pub learned: Vec<(usize, usize)>,
    /// The triples that those kinds could make beyond the plan's.
    pub slack: usize,
    /// The kinds that are steered by distance.
    pub pursuits: Vec<Pursuit>,
}

impl Plan {
    /// How far a number of combos is from the plan's. Too many is off too: `exact` forbids them.
    #[inline(always)]
    pub fn missing(&self, combos: usize) -> usize {
        self.combos.abs_diff(combos)
    }

    /// Roughly what scoring a position costs, where the network alone costs 1.
    pub fn effort(&self) -> usize {
        // The more orbs a kind has, the less often its cost is remembered.
        let effort = |pursuit: &Pursuit| {
            let orbs: usize = pursuit
                .combos
                .iter()
                .map(|places| places[0].cells().count_ones() as usize)
                .sum();
            orbs * pursuit
                .combos
                .iter()
                .map(|places| places.len())
                .sum::<usize>()
        };
        1 + usize::from(!self.pursuits.is_empty())
            + self.pursuits.iter().map(effort).sum::<usize>() / 200
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// A wish may come true anywhere.
    Free,
    /// Each wish has one place, so that wishes do not compete for room.
    Pinned,
    /// Only what the profiles need is steered, for when steps are few.
    Focused,
}

/// At least one plan, those with the highest ideal first.
pub fn plans(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Vec<Plan> {
    let planner = Planner {
        puzzle,
        drafter: Drafter::new(puzzle),
        weights,
    };
    let mut plans = Vec::new();
    for draft in planner.shortlist(planner.drafter.drafts(budget)) {
        let is_first = plans.is_empty();
        plans.push(planner.plan(&draft, Style::Free));
        if !draft.wishes.is_empty() {
            plans.push(planner.plan(&draft, Style::Pinned));
        }
        if is_first && !puzzle.profiles.count_combos_only() {
            plans.push(planner.plan(&draft, Style::Focused));
        }
    }
    plans
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    drafter: Drafter<'a>,
    weights: &'a Weights,
}

impl Planner<'_> {
    fn shortlist(&self, drafts: Vec<Draft>) -> Vec<Draft> {
        let progress = |draft: &Draft| self.puzzle.profiles.progress(&draft.ideal);
        let mut levels = drafts.chunk_by(|a, b| progress(a) == progress(b));
        let boldest = levels.next().into_iter().flatten().take(BOLDEST_DRAFTS);
        let mut shortlist: Vec<Draft> = boldest
            .chain(levels.map(|level| &level[0]).take(HUMBLER_DRAFTS))
            .cloned()
            .collect();
        if shortlist.iter().all(|draft| !draft.wishes.is_empty()) {
            shortlist.extend(drafts.into_iter().find(|draft| draft.wishes.is_empty()));
        }
        shortlist
    }

    fn plan(&self, draft: &Draft, style: Style) -> Plan {
        let Puzzle {
            board, matching, ..
        } = self.puzzle;
        let fillers = if style == Style::Focused {
            self.needed_fillers(draft)
        } else {
            draft.fillers.clone()
        };
        let combos = draft.wishes.len() + fillers.len();
        let mut plan = Plan {
            ideal: draft.ideal,
            combos,
            learned: Vec::new(),
            slack: 0,
            pursuits: Vec::new(),
        };
        for orb in Orb::ALL {
            let wishes: Vec<_> = draft
                .wishes
                .iter()
                .filter(|(piece, _)| piece.orb == orb)
                .collect();
            let fillers: Vec<Piece> = fillers
                .iter()
                .copied()
                .filter(|piece| piece.orb == orb)
                .collect();
            let most_combos = matching.most_combos_of(orb, board);
            if most_combos == 0
                || style == Style::Focused && wishes.is_empty() && fillers.is_empty()
            {
                continue;
            }
            if wishes.is_empty() && matching.min_erase == 3 {
                plan.learned.push((code_of(orb), board.count(orb)));
                plan.slack += most_combos - fillers.len();
                continue;
            }
            let wished = wishes.iter().map(|&&(piece, pinned)| match style {
                Style::Pinned => [pinned].into(),
                Style::Free | Style::Focused => self.drafter.placements(piece),
            });
            let combos = wished.chain(
                fillers
                    .into_iter()
                    .map(|filler| self.drafter.placements(filler)),
            );
            plan.pursuits.push(Pursuit {
                code: code_of(orb),
                combos: combos.filter(|placements| !placements.is_empty()).collect(),
                urgency: if wishes.is_empty() {
                    16
                } else {
                    self.weights.urgency
                },
            });
        }
        plan
    }

    /// The fillers without which the profiles would achieve less.
    fn needed_fillers(&self, draft: &Draft) -> Vec<Piece> {
        let profiles = &self.puzzle.profiles;
        let progress = |fillers: &[Piece]| {
            let nothing = Outcome {
                orbs_left: self.puzzle.board.orb_count(),
                ..Outcome::default()
            };
            let pieces = draft.wishes.iter().map(|(piece, _)| piece).chain(fillers);
            profiles.progress(
                &profiles.rank(&pieces.fold(nothing, |outcome, &piece| outcome.with(piece))),
            )
        };
        let mut needed = draft.fillers.clone();
        for index in (0..needed.len()).rev() {
            let without = [&needed[..index], &needed[index + 1..]].concat();
            if progress(&without) == progress(&needed) {
                needed = without;
            }
        }
        needed
    }
}
