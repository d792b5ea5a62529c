//! The stages of a search. The first is always run, and each later one only if something is still
//! wanting.

use std::time::Duration;

use super::beam::{Route, end_of};
use super::crowded::{is_crowded, layout_plans};
use super::expand::Context;
use super::findings::Findings;
use super::moves::goes_by_runs;
use super::network::{Layout, Network};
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
/// How much of the best path is kept each time that its end is searched again, in eighths.
const EIGHTHS_KEPT: [usize; 7] = [8, 2, 4, 6, 3, 5, 7];
/// The plans that each get a turn at that.
const REWORKING_PLANS: usize = 2;

/// Annealing takes as long as this many usual passes: by default, and for a `target`.
const ANNEALING_PASSES: [usize; 2] = [2, 6];

/// What the search finds within `budget`, which is at least one path.
pub fn search(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Findings<Route> {
    let layout = Layout::new(puzzle.board.size, goes_by_runs(&puzzle.movement));
    let context = Context::new(puzzle, Network::shipped(layout), weights);
    let plans = plans(puzzle, weights, &budget.with_grace(PLANNING_GRACE));
    let mut search = Search {
        context: &context,
        budget,
        plans: &plans,
        schedule: Schedule::new(puzzle),
        passes: Passes::new(&context, budget),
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
        self.search_for_unmet_goal()?;
        self.rework_ending(narrow(self.schedule.usual))?;
        if self.search_toward_layouts()? {
            self.widen(standings, Self::is_short_of_goal)?;
        }
        self.fill_frontier()
    }

    /// The plans, best first. A plain search has only a few, and no narrow pass to tell them apart.
    fn race_main_plans(&mut self) -> Result<Vec<&'a Plan>, Spent> {
        let widths = self.schedule.usual_widths();
        if !is_plain(self.context.puzzle) {
            return self.passes.race(&self.plans.main, &widths);
        }
        let mut standings = Vec::from_iter(&self.plans.main);
        for width in widths {
            self.passes
                .round(&mut standings, width, self.plans.goal())?;
        }
        Ok(standings)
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
        if let Some(plan) = aiming.filter(|_| self.is_short_of_goal() && self.has_unmet_goal()) {
            self.passes.pass(&plan.patient(), self.schedule.usual)?;
        }
        Ok(())
    }

    /// A later profile must never cost an earlier one. Unless the earlier ones have all that they
    /// could, this runs the very search that they would get without the last, and takes its path.
    fn search_for_earlier_profiles(&mut self) -> Result<(), Spent> {
        let Context {
            puzzle, weights, ..
        } = *self.context;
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
        self.budget.poll()?;
        for found in search(&earlier, weights, self.budget).best {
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
            let last = &retraced[retraced.len() - 1];
            retraced.push(self.context.moves.step(last, next.heading()).0);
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
        let standings = self.passes.race(&patient, &self.schedule.usual_widths())?;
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
        self.passes.race(&plans, &widths)?;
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
        let puzzle = self.context.puzzle;
        let profiles = &puzzle.profiles;
        let movement = &puzzle.movement;
        let is_hand_limited = movement.max_turns.is_some() || movement.move_time_ms.is_some();
        let wants_most_combos = profiles.count_combos_only() && !profiles.end_ranking_by_combos();
        let meets_a_plan = self
            .plans
            .main
            .iter()
            .any(|plan| plan.ideal <= self.best_rank());
        let lacks_only_a_rescue = !puzzle.spinners.is_empty() && meets_a_plan;
        if wants_most_combos && (is_hand_limited || is_crowded(puzzle) || lacks_only_a_rescue) {
            Effort::SLIGHT
        } else if self.has_unmet_goal() {
            Effort::FULL
        } else if profiles.is_short_by_degree(&self.best_rank(), &self.plans.goal()) {
            let shortfall = self.plans.main[0].progress - profiles.progress(&self.best_outcome());
            Effort::for_shortfall(shortfall)
        } else {
            Effort::MODERATE
        }
    }

    /// Paths that aim high pass few cheap solutions on their way, so lower aims get passes too.
    fn fill_frontier(&mut self) -> Result<(), Spent> {
        if !self.context.puzzle.tradeoffs {
            return Ok(());
        }
        let easier = self
            .plans
            .main
            .iter()
            .filter(|plan| plan.ideal < self.plans.goal());
        for plan in self.plans.modest.iter().chain(easier) {
            let cheapest = self.passes.findings.frontier_cost(&plan.ideal);
            self.passes
                .pass_within(plan, self.schedule.usual, cheapest)?;
        }
        Ok(())
    }
}
