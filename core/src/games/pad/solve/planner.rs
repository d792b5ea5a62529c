//! Turns a puzzle into the plans that its search tries.

use std::cmp::Reverse;
use std::sync::Arc;

use super::beam::Route;
use super::distance::Subgoal;
use super::judge::ranks_by_combos;
use super::moves::goes_by_runs;
use super::packing::{Packing, packings};
use super::placing::{Placer, cells_closed_to};
use super::plan::Plan;
use super::position::{KindCount, Planes, Position, code_of, code_set};
use super::sites::Sites;
use super::weights::Weights;
use crate::budget::Budget;
use crate::games::Cell;
use crate::games::pad::Puzzle;
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::profile::{Outcome, PROGRESS_PER_COMBO, Piece, Rank};
use crate::games::pad::rules::TRIPLE;

/// The most ways of changing the orbs by a spinner that get plans of their own.
const MOST_OTHER_STOCKS: usize = 2;

#[derive(Default)]
pub struct Plans {
    /// At least one, those with the highest ideal first.
    pub main: Vec<Plan>,
    /// Plans that steer only what the profiles need, for a goal that the others leave unmet.
    pub focused: Vec<Plan>,
    /// For tradeoffs: plans for fewer combos, the most first.
    pub modest: Vec<Plan>,
}

impl Plans {
    pub fn goal(&self) -> Rank {
        self.main[0].ideal
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Places {
    /// A combo may be made anywhere.
    Free,
    /// Each special combo has one place, so that they do not compete for room.
    Pinned,
}

/// Whether nothing but a count of triples matters, which the network steers by itself.
pub fn is_plain(puzzle: &Puzzle) -> bool {
    puzzle.profiles.count_combos_only() && puzzle.matching.min_erase == TRIPLE
}

/// Spinners let a path change which orbs there are. One that starts on a spinner saves that orb,
/// and one that takes bombs to a spinner is rid of them. Such plans are kept only if they promise
/// more than the usual ones.
pub fn plans(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Plans {
    let stock = &puzzle.stock;
    let is_rescue = |start: &Cell| stock.rescues.iter().any(|(cell, _)| cell == start);
    let starts = puzzle.movement.starts();
    let starts: Vec<Cell> = starts.filter(|it| !is_rescue(it)).collect();
    let planner = |board| Planner::new(puzzle, board, &starts, weights);
    let usual = (!starts.is_empty()).then(|| planner(&stock.board).plans(budget));

    let mut others: Vec<Plans> = Vec::new();
    let without_bombs = stock.without_bombs();
    if let Some(board) = without_bombs.as_ref().filter(|_| usual.is_some()) {
        let disposer = Planner {
            stems: stems(puzzle, &stock.board, &starts),
            disposes_of_bombs: true,
            ..planner(board)
        };
        others.push(disposer.plans(budget));
    }
    let mut kinds_rescued = Vec::new();
    for (start, board) in &stock.rescues {
        let has_plans = usual.is_some() || !others.is_empty();
        if kinds_rescued.contains(&board[*start]) || has_plans && budget.is_spent() {
            continue;
        }
        kinds_rescued.push(board[*start]);
        others.push(Planner::new(puzzle, board, &[*start], weights).plans(budget));
    }
    others.retain(|plans| Some(plans.goal()) > usual.as_ref().map(Plans::goal));
    others.sort_by_key(|plans| Reverse(plans.goal()));
    others.truncate(MOST_OTHER_STOCKS);

    let mut all = Plans::default();
    for plans in others.into_iter().chain(usual) {
        all.main.extend(plans.main);
        all.focused.extend(plans.focused);
        all.modest.extend(plans.modest);
    }
    all.main.sort_by_key(|plan| Reverse(plan.ideal));
    all
}

/// A path of no steps from each of `starts`.
fn stems(puzzle: &Puzzle, board: &Board, starts: &[Cell]) -> Arc<[Route]> {
    let planes = Planes::new(board, puzzle);
    let stem = |&cell: &Cell| vec![Position::start(planes, cell, board.size)];
    starts.iter().map(stem).collect()
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    /// As the spinners leave it.
    board: &'a Board,
    stems: Arc<[Route]>,
    /// Whether `board` lacks bombs that the stems still have.
    disposes_of_bombs: bool,
    placer: Placer,
    weights: &'a Weights,
}

impl<'a> Planner<'a> {
    fn new(puzzle: &'a Puzzle, board: &'a Board, starts: &[Cell], weights: &'a Weights) -> Self {
        Self {
            puzzle,
            board,
            stems: stems(puzzle, board, starts),
            disposes_of_bombs: false,
            placer: Placer::new(puzzle, board),
            weights,
        }
    }

    fn plans(&self, budget: &Budget) -> Plans {
        if is_plain(self.puzzle) {
            return self.plain_plans();
        }
        let mut plans = Plans::default();
        let packings = packings(self.puzzle, self.board, &self.placer, budget);
        for packing in &packings {
            if !plans.main.is_empty() && budget.is_spent() {
                return plans;
            }
            let places: &[Places] = match packing.placed[..] {
                [] => &[Places::Free],
                _ => &[Places::Free, Places::Pinned],
            };
            for &places in places {
                plans.main.push(self.full_plan(packing, places));
                if packing.is_best && !self.puzzle.profiles.count_combos_only() {
                    plans.focused.push(self.focused_plan(packing, places));
                }
            }
        }
        // When steps are few, what the profiles need may be all that there is time for.
        let leaves_some_out = |plan: &&Plan| plan.combos < plans.main[0].combos;
        let focused = plans.focused.first().filter(leaves_some_out).cloned();
        plans.main.extend(focused);
        if self.puzzle.tradeoffs {
            plans.modest = self.modest_plans(&packings[0]);
        }
        plans
    }

    fn plain_plans(&self) -> Plans {
        let most = self.puzzle.matching.max_combos(self.board);
        let possible = most.min(self.puzzle.stock.possible_combos);
        let ranks = ranks_by_combos(&self.puzzle.profiles);
        let fewest_for_best = (0..=possible).max_by_key(|&combos| (ranks[combos], Reverse(combos)));
        let wanted = fewest_for_best.unwrap_or(0);
        let can_erase = |&orb: &Orb| self.most_combos_of(orb) > 0;
        let kinds = Orb::ALL.into_iter().filter(can_erase);
        let triple_kinds: Vec<KindCount> =
            kinds.map(|orb| KindCount::on(self.board, orb)).collect();
        let whole_triples = |kind: &KindCount| KindCount {
            orbs: kind.orbs - kind.orbs % TRIPLE,
            ..*kind
        };
        let plan = |combos: usize, ideal| Plan {
            triple_kinds: triple_kinds.clone(),
            slack: most - combos,
            needs: triple_kinds
                .iter()
                .map(whole_triples)
                .filter(|_| combos == most)
                .collect(),
            ..self.bare_plan(combos, ideal)
        };
        // A path to all combos may pass a target sooner than one that aims at it.
        let mut main = Vec::new();
        if wanted < possible {
            main.push(plan(wanted, ranks[wanted]));
        }
        if ranks[possible] == ranks[wanted] {
            main.push(plan(most, ranks[wanted]));
        }
        Plans {
            main,
            focused: Vec::new(),
            modest: (1..wanted)
                .rev()
                .filter(|_| self.puzzle.tradeoffs)
                .map(|combos| plan(combos, ranks[combos]))
                .collect(),
        }
    }

    fn most_combos_of(&self, orb: Orb) -> usize {
        self.puzzle.matching.most_combos_of(orb, self.board)
    }

    /// If the plans steer the bombs.
    fn bomb_code(&self) -> Option<usize> {
        self.disposes_of_bombs.then(|| code_of(Orb::Bomb))
    }

    /// A plan that steers nothing yet.
    fn bare_plan(&self, combos: usize, ideal: Rank) -> Plan {
        Plan {
            ideal,
            progress: 0,
            combos,
            triple_kinds: Vec::new(),
            slack: 0,
            subgoals: Vec::new(),
            shows_shapes: false,
            needs: Vec::new(),
            told_apart: None,
            is_focused: false,
            is_hasty: true,
            deadline: None,
            disposes_of_bombs: self.disposes_of_bombs,
            stems: Arc::clone(&self.stems),
        }
    }

    fn full_plan(&self, packing: &Packing, places: Places) -> Plan {
        let mut plan = self.plan(packing, &packing.fillers, &Orb::ALL, places);
        plan.shows_shapes = !plan.subgoals.is_empty() && !goes_by_runs(&self.puzzle.movement);
        if !packing.placed.is_empty() {
            let by_network = |code: &usize| plan.triple_kinds.iter().any(|kind| kind.code == *code);
            let codes = plan.needs.iter().map(|kind| kind.code);
            let codes = codes.filter(|code| !by_network(code));
            plan.told_apart = Some(code_set(codes.chain(self.bomb_code())));
        }
        plan
    }

    fn focused_plan(&self, packing: &Packing, places: Places) -> Plan {
        let fillers = self.needed_fillers(packing);
        let pieces = packing.with(&fillers);
        let is_needed = |&orb: &Orb| pieces.clone().any(|piece| piece.orb == orb);
        let kinds: Vec<Orb> = Orb::ALL.into_iter().filter(is_needed).collect();
        let watched = Orb::ALL
            .into_iter()
            .filter(|&orb| is_needed(&orb) || self.is_harmful(orb, packing, &fillers));
        Plan {
            told_apart: Some(code_set(watched.map(code_of).chain(self.bomb_code()))),
            is_focused: true,
            ..self.plan(packing, &fillers, &kinds, places)
        }
    }

    /// The packing's specials with ever fewer of its fillers, losing the least each time.
    fn modest_plans(&self, packing: &Packing) -> Vec<Plan> {
        let mut plans = Vec::new();
        let mut fillers = packing.fillers.clone();
        while let Some(fewer) = one_fewer(&fillers).max_by_key(|it| self.rank(packing, it)) {
            fillers = fewer;
            plans.push(self.plan(packing, &fillers, &Orb::ALL, Places::Free));
        }
        plans
    }

    /// Steers `kinds` toward the packing's specials and `fillers`.
    fn plan(&self, packing: &Packing, fillers: &[Piece], kinds: &[Orb], places: Places) -> Plan {
        let combos = packing.placed.len() + fillers.len();
        let outcome = self.outcome(packing, fillers);
        let mut plan = self.bare_plan(combos, self.puzzle.profiles.rank(&outcome));
        plan.progress = self.puzzle.profiles.progress(&outcome);
        for &orb in kinds.iter().filter(|&&orb| self.most_combos_of(orb) > 0) {
            let pieces = packing.with(fillers);
            let sizes: Vec<usize> = pieces
                .filter(|it| it.orb == orb)
                .map(|it| it.size.into())
                .collect();
            plan.needs.push(KindCount {
                code: code_of(orb),
                orbs: sizes.iter().sum(),
            });
            let makes_only_triples = sizes.iter().all(|&size| size == TRIPLE)
                && self.puzzle.matching.min_erase == TRIPLE;
            if makes_only_triples && !self.is_harmful(orb, packing, fillers) {
                plan.triple_kinds.push(KindCount::on(self.board, orb));
                plan.slack += self.most_combos_of(orb) - sizes.len();
            } else if !sizes.is_empty() {
                plan.subgoals
                    .push(self.subgoal(orb, packing, fillers, places));
            }
        }
        plan
    }

    /// Whether one more combo of `orb` would lower the rank. The network would make it.
    fn is_harmful(&self, orb: Orb, packing: &Packing, fillers: &[Piece]) -> bool {
        let extra = Piece::plain(orb, self.puzzle.matching.min_erase);
        let pieces = packing.with(fillers).chain([extra]);
        let orbs: usize = pieces
            .filter(|it| it.orb == orb)
            .map(|it| usize::from(it.size))
            .sum();
        orbs <= self.placer.available(orb)
            && self.rank(packing, &[fillers, &[extra]].concat()) < self.rank(packing, fillers)
    }

    /// One kind's share of the packing's specials and of `fillers`.
    fn subgoal(&self, orb: Orb, packing: &Packing, fillers: &[Piece], places: Places) -> Subgoal {
        let mut combos = Vec::new();
        for &(piece, pinned) in packing.placed.iter().filter(|(piece, _)| piece.orb == orb) {
            combos.push(match places {
                Places::Pinned => Sites::only(pinned),
                Places::Free => self.placer.sites(piece, 0),
            });
        }
        let urgency = if combos.is_empty() {
            Weights::NORMAL_URGENCY
        } else {
            self.weights.urgency
        };
        let taken = match places {
            Places::Pinned => cells_closed_to(orb, &packing.placed),
            Places::Free => 0,
        };
        for &filler in fillers.iter().filter(|filler| filler.orb == orb) {
            combos.push(self.placer.sites(filler, taken));
        }
        Subgoal {
            code: code_of(orb),
            combos,
            urgency,
        }
    }

    /// What the packing's specials and `fillers` erase.
    fn outcome(&self, packing: &Packing, fillers: &[Piece]) -> Outcome {
        let mut pieces: Vec<Piece> = packing.with(fillers).collect();
        pieces.sort_unstable();
        Outcome::nothing_erased(self.board).after_erasing(pieces.into_iter())
    }

    fn rank(&self, packing: &Packing, fillers: &[Piece]) -> Rank {
        self.puzzle.profiles.rank(&self.outcome(packing, fillers))
    }

    /// The fillers without which a profile would be unmet, or most of the damage lost.
    fn needed_fillers(&self, packing: &Packing) -> Vec<Piece> {
        let profiles = &self.puzzle.profiles;
        let progress = |fillers: &[Piece]| profiles.progress(&self.outcome(packing, fillers));
        let least_progress = progress(&packing.fillers) - PROGRESS_PER_COMBO;
        let suffices = |fillers: &Vec<Piece>| {
            let rank = self.rank(packing, fillers);
            let is_close = profiles.is_short_by_degree(&rank, &packing.ideal)
                && progress(fillers) >= least_progress;
            is_close || rank.merits() >= packing.ideal.merits()
        };
        let mut needed = packing.fillers.clone();
        loop {
            let Some(fewer) = one_fewer(&needed)
                .filter(suffices)
                .max_by_key(|it| progress(it))
            else {
                return needed;
            };
            needed = fewer;
        }
    }
}

/// `pieces` without each of them in turn.
fn one_fewer(pieces: &[Piece]) -> impl Iterator<Item = Vec<Piece>> + use<> {
    let pieces = pieces.to_vec();
    (0..pieces.len()).map(move |index| [&pieces[..index], &pieces[index + 1..]].concat())
}
