//! How far a candidate is from the wishes, measured quickly enough to be asked at every step.

use super::candidate::{Candidate, Shape};
use super::plan::Plan;
use super::pool::Sample;
use super::rates::RateRange;
use crate::budget::{Budget, Spent};
use crate::games::cards::solve::{Constraints, Search, listed_rate, share_won};
use crate::games::exact::Count;

/// Nodes for a search. A candidate that is hard to judge is passed over.
const SEARCH_NODES: usize = 400;
/// A count has this many more for each solution that it may find.
const NODES_PER_SOLUTION: usize = 3;
/// Counting stops at half as many solutions again as are wished, and this many more.
const SPARE_SOLUTIONS: u64 = 16;
/// The placements that are listed for a win rate. With more, games are played.
const MOST_PLACEMENTS: u64 = 100;
/// Nodes for that listing.
const LISTING_NODES: usize = 1200;
const GAMES: usize = 200;
/// It stands for a rate of which nothing was seen, and lies below that of any level.
const LOWEST_RATE: f64 = 1e-100;
/// The solutions that are counted under a lesser rule, to tell how near the level is to none.
const MOST_LESSER_SOLUTIONS: u64 = 8;
/// The factor of a wish that is missed at all.
const MISS: f64 = 1.1;
/// The factor of a wild card, where those are shunned.
const WILD: f64 = 1.5;
/// One attempt in this many does not shun them.
const ATTEMPTS_PER_WILD: u64 = 3;
/// The factor of a candidate that is too hard to count.
const UNCOUNTED: f64 = 1e6;

#[derive(Clone, Copy)]
pub struct Energy {
    /// The product of the factors by which each wish is missed, and so 1 at best.
    pub total: f64,
    pub meets_wishes: bool,
    /// Slots where a rival solution differs from the planted one.
    pub ambiguous: u64,
}

impl Energy {
    pub fn beats(self, other: Self) -> bool {
        (!self.meets_wishes, self.total) < (!other.meets_wishes, other.total)
    }

    /// Takes in a wish that is missed by `factor`, which is 1 if it is met.
    fn weigh(&mut self, factor: f64) {
        if factor > 1.0 {
            self.total *= factor * MISS;
            self.meets_wishes = false;
        }
    }
}

/// What one attempt leans toward, among the levels that meet the wishes.
#[derive(Clone, Copy)]
pub struct Aim {
    win_rate: Option<f64>,
    /// A wild card fits anywhere, so nearly every level would have one if none were shunned.
    shuns_wild_cards: bool,
}

impl Aim {
    /// For the attempt with this number in its stage.
    pub fn new(plan: &Plan, attempt: u64) -> Self {
        Self {
            win_rate: plan.rates.map(|rates| rates.aim(attempt)),
            shuns_wild_cards: plan.rates.is_some() && !attempt.is_multiple_of(ATTEMPTS_PER_WILD),
        }
    }
}

pub struct Gauge<'a> {
    plan: &'a Plan,
    shape: &'a Shape<'a>,
    sample: &'a Sample,
    aim: Aim,
    budget: &'a Budget,
    /// The nodes that it has visited.
    pub nodes: usize,
}

impl<'a> Gauge<'a> {
    pub fn new(
        plan: &'a Plan,
        shape: &'a Shape<'a>,
        sample: &'a Sample,
        aim: Aim,
        budget: &'a Budget,
    ) -> Self {
        Self {
            plan,
            shape,
            sample,
            aim,
            budget,
            nodes: 0,
        }
    }

    pub fn energy(&mut self, candidate: Candidate) -> Result<Energy, Spent> {
        self.budget.poll()?;
        // Setting a candidate up costs about a node for each slot.
        self.nodes += self.shape.cells.len();
        let mut energy = Energy {
            total: 1.0,
            meets_wishes: true,
            ambiguous: 0,
        };
        let constraints = candidate.constraints(self.shape, self.sample);
        if self.plan.range.least > 1 || self.plan.range.most.is_some() {
            self.weigh_solutions(&constraints, &mut energy)?;
        }
        if let Some((rates, aim)) = self.plan.rates.zip(self.aim.win_rate) {
            self.weigh_win_rate(&constraints, rates, aim, &mut energy)?;
        }
        if self.aim.shuns_wild_cards && candidate.cards_on(self.shape.all) & self.sample.wild != 0 {
            energy.total *= WILD;
        }
        for matches in &self.sample.matches_without {
            let lesser = constraints.matching_by(candidate.matches(self.shape, matches));
            let mut found = 0;
            let mut search = Search::new(&lesser, 1, SEARCH_NODES, self.budget);
            let is_complete = search.list(MOST_LESSER_SOLUTIONS, &mut |_| found += 1)?;
            self.nodes += SEARCH_NODES - search.nodes_left;
            energy.weigh(f64::from(1 + found + u32::from(!is_complete)));
        }
        Ok(energy)
    }

    fn weigh_solutions(
        &mut self,
        constraints: &Constraints,
        energy: &mut Energy,
    ) -> Result<(), Spent> {
        let range = self.plan.range;
        let limit = range
            .most
            .map_or(range.least, |most| most + most / 2 + SPARE_SOLUTIONS);
        let nodes = SEARCH_NODES + NODES_PER_SOLUTION * limit as usize;
        let mut search = Search::new(constraints, limit, nodes, self.budget);
        let end = search.run();
        self.nodes += nodes - search.nodes_left;
        energy.ambiguous |= search.ambiguous;
        let Some(count) = Count::settled(search.count, end)? else {
            energy.weigh(UNCOUNTED);
            return Ok(());
        };
        let most = range.most.unwrap_or(u64::MAX);
        if !count.is_exact && count.found > most {
            energy.weigh((limit * limit) as f64);
            return Ok(());
        }
        let found = count.found as f64;
        energy.weigh((range.least as f64 / found).max(found / most as f64));
        energy.total *= stray_factor(count.found, range.least, most) as f64;
        Ok(())
    }

    fn weigh_win_rate(
        &mut self,
        constraints: &Constraints,
        rates: RateRange,
        aim: f64,
        energy: &mut Energy,
    ) -> Result<(), Spent> {
        let mut search = Search::new(constraints, 1, LISTING_NODES, self.budget);
        let (mut rate, is_exact) = listed_rate(&mut search, MOST_PLACEMENTS)?;
        self.nodes += LISTING_NODES - search.nodes_left;
        energy.ambiguous |= search.ambiguous;
        if !is_exact {
            rate = rate.max(share_won(constraints, GAMES, self.budget)?);
            self.nodes += GAMES;
        }
        let rate = rate.max(LOWEST_RATE);
        energy.weigh(rates.excess(rate));
        energy.total *= (rate / aim).max(aim / rate);
        Ok(())
    }
}

/// Parts of a level that can be solved apart multiply their solutions, mostly by 2 or 3. This is
/// what must go of those factors of `count` before any of its multiples is within the range.
fn stray_factor(count: u64, least: u64, most: u64) -> u64 {
    let powers = |prime: u64| {
        let powers = std::iter::successors(Some(1u64), move |power| power.checked_mul(prime));
        powers.take_while(move |&power| count.is_multiple_of(power))
    };
    let factors = || powers(2).flat_map(|twos| powers(3).map(move |threes| twos * threes));
    let has_multiple_in_range = |&factor: &u64| most / factor * factor >= least;
    let usable = factors().filter(has_multiple_in_range).max().unwrap_or(1);
    factors().max().unwrap_or(1) / usable
}
