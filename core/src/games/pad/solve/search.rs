//! The stages of a search. The first is always run, and each later one only if something is still
//! wanting.

use std::time::Duration;

use super::beam::{Route, end_of};
use super::crowded::{is_crowded, layout_plans};
use super::expand::Context;
use super::findings::Findings;
use super::passes::{FINALISTS, Passes};
use super::plan::Plan;
use super::planner::{Plans, is_plain, plans};
use super::position::{Planes, Position};
use super::schedule::{Effort, Schedule, narrow};
use super::weights::Weights;
use crate::budget::{Budget, Spent};
use crate::games::pad::Puzzle;
use crate::games::pad::profile::{Outcome, Rank};

/// Even a request with no time left gets this long to plan.
const PLANNING_GRACE: Duration = Duration::from_millis(10);
/// Otherwise planning may take one part in this many of the time that is left.
const PLANNING_PARTS: u32 = 3;
/// How much of the best path is kept each time that its end is searched again, in eighths.
const EIGHTHS_KEPT: [usize; 7] = [8, 2, 4, 6, 3, 5, 7];
/// The plans that each get a turn at that.
const REWORKING_PLANS: usize = 2;

/// Annealing takes as long as this many usual passes: by default, and for a `target`.
const ANNEALING_PASSES: [usize; 2] = [2, 6];

/// What the search finds within `budget`, which is at least one path.
pub fn search(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Findings<Route> {
    let context = Context::new(puzzle, weights);
    let planning_budget = budget.first_part(PLANNING_PARTS).with_grace(PLANNING_GRACE);
    let plans = plans(puzzle, weights, &planning_budget);
    let schedule = Schedule::new(puzzle);
    let mut search = Search {
        context: &context,
        budget,
        plans: &plans,
        schedule,
        passes: Passes::new(&context, schedule, budget),
    };
    // Running out of time only ends the search: what it found by then is the answer.
    let _: Result<(), Spent> = search.run();
    search.passes.findings
}

struct Search<'a> {
    context: &'a Context<'a>,
    budget: &'a Budget,
    plans: &'a Plans,
    schedule: Schedule,
    passes: Passes<'a>,
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Result<(), Spent> {
        let standings = self.race_main_plans()?;
        self.retry_without_haste(&standings)?;
        self.search_for_earlier_profiles()?;
        self.search_round_spinners()?;
        self.search_for_unmet_goal()?;
        self.rework_ending(narrow(self.schedule.usual))?;
        if self.search_toward_layouts()? {
            self.widen(standings.clone(), Self::is_short_of_goal)?;
        }
        self.undercut_target(&standings)?;
        self.fill_frontier()
    }

    /// The plans, best first. A plain search has only a few, and no narrow pass to tell them apart.
    fn race_main_plans(&mut self) -> Result<Vec<&'a Plan>, Spent> {
        let plans = &self.plans.main;
        let finalists = match is_plain(self.context.puzzle) {
            true => plans.len(),
            false => FINALISTS,
        };
        self.passes
            .race(plans, &self.schedule.usual_widths(), finalists)
    }

    fn best_rank(&self) -> Rank {
        self.passes.findings.best[0].quality.rank
    }

    fn best_route(&self) -> &Route {
        &self.passes.findings.best[0].path
    }

    fn best_outcome(&self) -> Outcome {
        self.context.judge.outcome(&end_of(self.best_route()))
    }

    fn is_short_of_goal(&self) -> bool {
        self.passes.rank_reached() < Some(self.plans.goal())
    }

    /// Whether a profile could achieve more, and by more than a degree.
    fn has_unmet_goal(&self) -> bool {
        let best = self.best_rank();
        let goal = self.plans.goal();
        let profiles = &self.context.puzzle.profiles;
        let is_gradual = profiles.is_short_by_degree(&best, &goal) && self.is_every_profile_met();
        best.merits() < goal.merits() && !is_gradual
    }

    /// Whether the best path meets each profile that has the orbs for it.
    fn is_every_profile_met(&self) -> bool {
        let profiles = &self.context.puzzle.profiles;
        profiles.are_met_as_far_as_orbs_allow(&self.best_outcome())
    }

    /// Haste gives up a path that would reach the goal just within a limit. This finds what the
    /// same search would have found under a wider limit.
    fn retry_without_haste(&mut self, standings: &[&Plan]) -> Result<(), Spent> {
        let goal = self.plans.goal();
        let aiming = standings.iter().find(|plan| plan.ideal == goal);
        if let Some(plan) = aiming.filter(|_| self.has_unmet_goal()) {
            self.passes.pass(&plan.patient(), self.schedule.usual)?;
        }
        Ok(())
    }

    /// A later profile must never cost an earlier one. Unless the earlier ones have all that they
    /// could, this runs the very search that they would get without the last, and takes its path.
    fn search_for_earlier_profiles(&mut self) -> Result<(), Spent> {
        let puzzle = self.context.puzzle;
        let count = puzzle.profiles.len() - 1;
        if count == 0 {
            return Ok(());
        }
        let earlier = Puzzle {
            profiles: puzzle.profiles.first(count),
            tradeoffs: false,
            ..puzzle.clone()
        };
        if earlier
            .profiles
            .are_unbeatable(&self.best_outcome(), &puzzle.stock)
        {
            return Ok(());
        }
        self.adopt_best_of(&earlier)
    }

    /// The networks have not learned what a spinner does, so going round them may work out better.
    fn search_round_spinners(&mut self) -> Result<(), Spent> {
        match self.context.puzzle.with_spinners_sealed() {
            Some(sealed) => self.adopt_best_of(&sealed),
            None => Ok(()),
        }
    }

    /// Searches a puzzle whose paths are all legal in this one too.
    fn adopt_best_of(&mut self, other: &Puzzle) -> Result<(), Spent> {
        self.budget.poll()?;
        for found in search(other, self.context.weights, self.budget).best {
            self.passes.adopt(&self.retrace(&found.path));
        }
        self.budget.poll()
    }

    /// Another search's route, whose boards may tell fewer kinds apart than this one's.
    fn retrace(&self, route: &Route) -> Route {
        let puzzle = self.context.puzzle;
        let start = route[0].cell(puzzle.board.size);
        let planes = Planes::new(puzzle.stock.board_from(start), puzzle);
        let mut retraced = vec![Position { planes, ..route[0] }];
        for next in &route[1..] {
            let (position, _) = self.context.moves.step(&end_of(&retraced), next.heading());
            retraced.push(position);
        }
        retraced
    }

    /// Steers only what the profiles need, and leaves the other combos to chance.
    fn search_for_unmet_goal(&mut self) -> Result<(), Spent> {
        let focused = &self.plans.focused;
        if focused.is_empty() || !self.has_unmet_goal() || self.is_every_profile_met() {
            return Ok(());
        }
        let patient: Vec<Plan> = focused.iter().map(Plan::patient).collect();
        let standings = self
            .passes
            .race(&patient, &self.schedule.usual_widths(), FINALISTS)?;
        self.widen(standings, Self::has_unmet_goal)
    }

    /// Keeps the beginning of the best path, and lets the most ambitious plans find another end for
    /// it. Such passes are short, and start where the beam would long since have crowded it out.
    fn rework_ending(&mut self, width: usize) -> Result<(), Spent> {
        if is_plain(self.context.puzzle) {
            return Ok(());
        }
        for eighths in EIGHTHS_KEPT {
            let route = self.best_route().clone();
            let stem = &route[..=(route.len() - 1) * eighths / 8];
            let plans = self.plans.main.iter();
            let plans = plans.filter(|it| !it.is_focused && it.can_follow(&route));
            for plan in plans.take(REWORKING_PLANS) {
                if plan.ideal > self.best_rank() {
                    self.passes.pass(&plan.after(stem.to_vec()), width)?;
                }
            }
        }
        Ok(())
    }

    /// On a crowded board the goal may be more than any layout makes. This tells whether the
    /// usual plans are worth widening afterwards.
    fn search_toward_layouts(&mut self) -> Result<bool, Spent> {
        let puzzle = self.context.puzzle;
        if !is_crowded(puzzle) || self.best_rank() >= self.plans.goal() {
            return Ok(true);
        }
        let has_target = puzzle.profiles.end_ranking_by_combos();
        let nodes = self.schedule.usual_nodes() * ANNEALING_PASSES[usize::from(has_target)];
        let Some(mut plans) = layout_plans(self.context, &self.plans.main[0], nodes, self.budget)?
        else {
            return Ok(true);
        };
        plans.retain(|plan| plan.ideal > self.best_rank());
        let Some(found) = plans.first().map(|plan| plan.ideal) else {
            return Ok(has_target);
        };
        let widths = self.schedule.narrowed().usual_widths();
        self.passes.race(&plans, &widths, FINALISTS)?;
        Ok(has_target || self.best_rank() < found)
    }

    /// Runs ever wider passes of the plans that aim higher than the best path, for as long as
    /// `is_wanting` holds and the effort lasts.
    fn widen(
        &mut self,
        mut standings: Vec<&Plan>,
        is_wanting: fn(&Self) -> bool,
    ) -> Result<(), Spent> {
        let mut widening = self.schedule.widening();
        while is_wanting(self) {
            let reached = self.passes.rank_reached();
            standings.retain(|plan| Some(plan.ideal) > reached);
            let count = standings.len().min(FINALISTS);
            let effort_per_child = standings[..count].iter().map(|plan| plan.effort()).sum();
            let Some(width) = widening.next(effort_per_child, self.effort()) else {
                break;
            };
            self.passes
                .round(&mut standings[..count], width, self.plans.goal())?;
            self.rework_ending(narrow(width))?;
            if self.passes.rank_reached() == reached {
                // Plans get stuck in different ways, so the next one has its turn.
                standings[count - 1..].rotate_left(1);
            }
        }
        Ok(())
    }

    /// What it is worth to look further.
    fn effort(&self) -> Effort {
        let profiles = &self.context.puzzle.profiles;
        if self.is_goal_doubtful() {
            Effort::SLIGHT
        } else if self.has_unmet_goal() && self.is_every_profile_met() {
            Effort::AMPLE
        } else if self.has_unmet_goal() {
            Effort::FULL
        } else if profiles.is_short_by_degree(&self.best_rank(), &self.plans.goal()) {
            let shortfall = self.plans.main[0].progress - profiles.progress(&self.best_outcome());
            Effort::for_shortfall(shortfall)
        } else if is_crowded(self.context.puzzle) {
            Effort::SLIGHT
        } else {
            Effort::MODERATE
        }
    }

    /// Whether the goal is only the most combos, and something makes that many unlikely.
    fn is_goal_doubtful(&self) -> bool {
        let Puzzle {
            profiles,
            movement,
            stock,
            ..
        } = self.context.puzzle;
        let is_hand_limited = movement.max_turns.is_some() || movement.move_time_ms.is_some();
        let is_hindered = is_hand_limited
            || stock.has_spinners
            || stock.has_certain_blast()
            || is_crowded(self.context.puzzle);
        is_hindered && profiles.count_combos_only() && !profiles.end_ranking_by_combos()
    }

    /// Once a target is met, only the cost is left to improve.
    fn undercut_target(&mut self, standings: &[&Plan]) -> Result<(), Spent> {
        let goal = self.plans.goal();
        if self.context.puzzle.profiles.end_ranking_by_combos() && self.best_rank() == goal {
            for plan in standings.iter().take(FINALISTS) {
                self.undercut(plan, goal)?;
            }
        }
        Ok(())
    }

    /// Paths that aim high pass few cheap solutions on their way, so lower aims get passes too.
    fn fill_frontier(&mut self) -> Result<(), Spent> {
        if !self.context.puzzle.tradeoffs {
            return Ok(());
        }
        let Plans { main, modest, .. } = self.plans;
        let easier = main.iter().filter(|plan| plan.ideal < main[0].ideal);
        for plan in modest.iter().chain(easier) {
            self.undercut(plan, plan.ideal)?;
            self.undercut(&main[0], plan.ideal)?;
        }
        Ok(())
    }

    /// Steers by `plan` against the least that `rank` has cost, for as long as that lowers it. A
    /// beam with no deadline prefers promise to combos in hand, and so misses short paths.
    fn undercut(&mut self, plan: &Plan, rank: Rank) -> Result<(), Spent> {
        let mut deadline = None;
        while let Some(cheapest) = self.passes.findings.least_cost(&rank)
            && deadline.is_none_or(|deadline| cheapest < deadline)
        {
            deadline = Some(cheapest);
            self.passes
                .pass(&plan.before(cheapest, rank), self.schedule.usual)?;
        }
        Ok(())
    }
}
