//! Runs passes for one puzzle, and keeps what they find.

use std::cmp::Reverse;
use std::time::Duration;

use super::beam::{Beam, Route, end_of};
use super::expand::{Context, Expander, Scratch};
use super::findings::{Findings, Quality};
use super::plan::Plan;
use super::schedule::{Schedule, WIDEST_QUICK};
use crate::budget::{Budget, Spent};
use crate::games::pad::board::Orb;
use crate::games::pad::hand::Cost;
use crate::games::pad::profile::Rank;

/// A plan's ideal is a true bound only on a count of combos. For other goals a cascade may do what
/// no plan foresaw, so the search looks this much further.
const STEPS_BEYOND_IDEAL: Cost = 4;
/// With `skyfall`, this many more solutions are kept to choose among.
const SKYFALL_CHOICES: usize = 7;
/// Even a request with no time left gets this long for its first, narrow pass.
const FIRST_PASS_GRACE: Duration = Duration::from_millis(25);

/// After a pass this wide, only the best [`FINALISTS`] go on. After narrower ones, half do.
const DECISIVE_WIDTH: usize = 400;
pub const FINALISTS: usize = 2;

pub struct Passes<'a> {
    context: &'a Context<'a>,
    budget: &'a Budget,
    schedule: Schedule,
    pub findings: Findings<Route>,
    scratch: Vec<Scratch>,
}

impl<'a> Passes<'a> {
    pub fn new(context: &'a Context<'a>, schedule: Schedule, budget: &'a Budget) -> Self {
        let puzzle = context.puzzle;
        let choices = if puzzle.skyfall { SKYFALL_CHOICES } else { 0 };
        Self {
            context,
            budget,
            schedule,
            findings: Findings::new(1 + puzzle.alternatives + choices, puzzle.tradeoffs),
            scratch: Vec::new(),
        }
    }

    /// Successive halving: runs the plans at each width, and drops the worse half each time, down
    /// to the `finalists`. It gives them all back, best first. The first of `plans` has the highest
    /// ideal.
    pub fn race<'p>(
        &mut self,
        plans: &'p [Plan],
        widths: &[usize],
        finalists: usize,
    ) -> Result<Vec<&'p Plan>, Spent> {
        let mut standings: Vec<&Plan> = plans.iter().collect();
        let mut runners = standings.len();
        for &width in widths {
            runners = runners.min(standings.len());
            self.round(&mut standings[..runners], width, plans[0].ideal)?;
            standings.retain(|plan| {
                plan.ideal == plans[0].ideal || self.rank_reached() <= Some(plan.ideal)
            });
            runners = match width {
                ..DECISIVE_WIDTH => runners.div_ceil(2).max(finalists),
                _ => finalists,
            };
        }
        Ok(standings)
    }

    /// Runs those of `plans` that could still add something, and sorts them by how well they did.
    pub fn round(&mut self, plans: &mut [&Plan], width: usize, goal: Rank) -> Result<(), Spent> {
        let mut results = Vec::new();
        for &plan in &*plans {
            let is_outdone = self.rank_reached() > Some(plan.ideal) && plan.ideal != goal;
            let quality = (!is_outdone).then(|| self.pass(plan, width));
            results.push((quality.transpose()?, plan));
        }
        results.sort_by_key(|&(quality, _)| Reverse(quality));
        for (place, (_, plan)) in plans.iter_mut().zip(results) {
            *place = plan;
        }
        // An ambitious plan does badly in a narrow beam, so the best of those that aim at the
        // goal moves up to second place, and always goes on.
        if let Some(index) = plans.iter().position(|plan| plan.ideal == goal) {
            plans[index.min(1)..=index].rotate_right(1);
        }
        Ok(())
    }

    /// Runs one plan at one width, and returns how well it did.
    pub fn pass(&mut self, plan: &Plan, width: usize) -> Result<Quality, Spent> {
        let context = self.context;
        let budget = match self.findings.best[..] {
            [] => &self.budget.with_grace(FIRST_PASS_GRACE),
            _ => self.budget,
        };
        let budget = &match width {
            ..=WIDEST_QUICK => budget.on_own_thread(),
            _ => budget.clone(),
        };
        // A tie with an earlier pass is allowed, since it still shows how good the plan is.
        let after_earlier = settled_from(context, &self.findings, plan).saturating_add(1);
        let fixed_limit = plan.deadline.unwrap_or(Cost::MAX).min(after_earlier);
        let expander = Expander::new(context, plan);
        let found = self.findings.emptied();
        let mut beam = Beam::new(&expander, &plan.stems, width, found, &mut self.scratch);
        let mut outcome = Ok(());
        while outcome.is_ok() {
            let settled = settled_from(context, &beam.findings, plan);
            let cost_limit = fixed_limit.min(settled);
            if !beam.can_advance(cost_limit) {
                break;
            }
            // A race against a deadline is short, and needs its width from the start.
            let kept = match plan.deadline {
                Some(_) => width,
                None => self.schedule.width_at(width, beam.depth()),
            };
            // A lucky path can lift the other limit, so only this one tells which layer is the last.
            outcome = match beam.affords(2, fixed_limit) {
                true => beam.advance(cost_limit, kept, budget),
                false => beam.finish(cost_limit, budget),
            };
        }
        self.findings.merge(&beam.findings);
        outcome.map(|()| beam.findings.best[0].quality)
    }

    /// Takes a path that another search found.
    pub fn adopt(&mut self, route: &Route) {
        let end = end_of(route);
        let planes = self.context.judge.released(end.planes);
        self.findings
            .offer(self.context.quality(&end), planes, || route.clone());
    }

    /// The rank that every solution asked for has reached, once there are enough of them.
    pub fn rank_reached(&self) -> Option<Rank> {
        let last_wanted = self.findings.quality_at(self.context.puzzle.alternatives);
        last_wanted.map(|last| last.rank)
    }
}

/// The cost from which paths have nothing to add to `findings` under `plan`. A path that beats the
/// plan's ideal shows that the ideal is no bound, and settles nothing.
fn settled_from(context: &Context, findings: &Findings<Route>, plan: &Plan) -> Cost {
    let puzzle = context.puzzle;
    let last_wanted = findings.quality_at(puzzle.alternatives);
    let Some(last) = last_wanted.filter(|last| last.rank == plan.ideal) else {
        return Cost::MAX;
    };
    if puzzle.profiles.count_combos_only() {
        last.cost()
    } else if puzzle.board.count(Orb::Bomb) > 0 {
        // Blasts take orbs that no plan counts on.
        Cost::MAX
    } else {
        last.cost() + STEPS_BEYOND_IDEAL * context.moves.usual_step_cost
    }
}
