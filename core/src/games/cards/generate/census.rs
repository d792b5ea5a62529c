//! Holds each of an enumeration's levels to the wishes, and notes what the levels come to.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Shape};
use super::plan::Plan;
use super::pool::Sample;
use super::rates::RateRange;
use crate::budget::Budget;
use crate::games::Difficulty;
use crate::games::cards::solve::{Constraints, Search, listed_rate};
use crate::games::exact::Stop;
use crate::games::wording::{figure, listed};
use crate::production::Blame;

/// Nodes for all the levels.
const NODE_LIMIT: usize = 1_000_000;

pub struct Census<'a> {
    plan: &'a Plan,
    sample: &'a Sample,
    budget: &'a Budget,
    nodes_left: usize,
    /// The numbers of solutions that any level has.
    counts: BTreeSet<u64>,
    /// Of the levels that meet every other wish, the highest win rate below the wished ones.
    rate_below: Option<f64>,
    /// And the lowest above them.
    rate_above: Option<f64>,
}

impl<'a> Census<'a> {
    pub fn new(plan: &'a Plan, sample: &'a Sample, budget: &'a Budget) -> Self {
        Self {
            plan,
            sample,
            budget,
            nodes_left: NODE_LIMIT,
            counts: BTreeSet::new(),
            rate_below: None,
            rate_above: None,
        }
    }

    /// Whether the candidate meets the wishes.
    pub fn admits(&mut self, shape: &Shape, candidate: Candidate) -> Result<bool, Stop> {
        let constraints = candidate.constraints(shape, self.sample);
        let count = self.count(&constraints, self.plan.range.count_limit())?;
        self.counts.extend((count > 0).then_some(count));
        if self.plan.range.distance(count) > 0 {
            return Ok(false);
        }
        for matches in &self.sample.matches_without {
            if self.count(
                &constraints.matching_by(candidate.matches(shape, matches)),
                1,
            )? > 0
            {
                return Ok(false);
            }
        }
        match self.plan.rates {
            Some(rates) => self.has_rate(&constraints, rates),
            None => Ok(true),
        }
    }

    fn count(&mut self, constraints: &Constraints, limit: u64) -> Result<u64, Stop> {
        let mut search = Search::new(constraints, limit, self.nodes_left, self.budget);
        let end = search.run();
        self.nodes_left = search.nodes_left;
        match end {
            Ok(()) | Err(Stop::CountLimit) => Ok(search.count),
            Err(stop) => Err(stop),
        }
    }

    fn has_rate(&mut self, constraints: &Constraints, rates: RateRange) -> Result<bool, Stop> {
        let mut search = Search::new(constraints, 1, self.nodes_left, self.budget);
        let (rate, is_exact) = listed_rate(&mut search, NODE_LIMIT as u64)?;
        self.nodes_left = search.nodes_left;
        if !is_exact {
            return Err(Stop::NodeLimit);
        }
        if rate < rates.least {
            self.rate_below = Some(self.rate_below.map_or(rate, |below| below.max(rate)));
        } else if rate > rates.most {
            self.rate_above = Some(self.rate_above.map_or(rate, |above| above.min(rate)));
        }
        Ok(rates.contains(rate))
    }

    /// The wish that turned down the levels that got furthest. `None` if none had a solution.
    pub fn unmet_wish(&self) -> Option<Blame> {
        const NO_LEVEL: &str = "no level of these cards, slots and locks";
        let Plan { range, rates, .. } = *self.plan;
        let nearest = Vec::from_iter(self.rate_below.into_iter().chain(self.rate_above));
        if let Some(rates) = rates.filter(|_| !nearest.is_empty()) {
            let detail = format!(
                "{NO_LEVEL} has {rates}; the nearest have {}",
                listed(nearest.into_iter().map(figure))
            );
            return Some(Blame::new("win_rate", detail));
        }
        if self.counts.iter().any(|&count| range.distance(count) == 0) {
            let detail = format!("{NO_LEVEL} needs {}", listed(self.plan.must_use.names()));
            return Some(Blame::new("must_use", detail));
        }

        let (&fewest, &most) = self.counts.first().zip(self.counts.last())?;
        let grades = self.counts.iter().map(|&count| Difficulty::of(count));
        let names = listed(grades.collect::<BTreeSet<_>>());
        let shown = if most == range.count_limit() {
            format!("at least {most}")
        } else {
            most.to_string()
        };
        let span = if fewest == most {
            shown
        } else {
            format!("between {fewest} and {shown}")
        };
        let detail = format!("{NO_LEVEL} has {range}; those that exist have {span} ({names})");
        Some(Blame::new(range.field, detail))
    }
}
