//! Counting solutions, and keeping the first.

use super::anneal::Annealer;
use super::family::Family;
use super::rays::RayTable;
use super::search::{NODES_PER_INTERLUDE, Visitor, search};
use crate::budget::{Budget, Meter, Spent};
use crate::games::exact::{Count, Stop};
use crate::games::lazor::board::{Grid, Level};

/// The first solution, if there is one, and the number of solutions up to `limit`. The exhaustive
/// search and the local one take turns until either has found a solution.
pub fn solve<const WORDS: usize>(
    table: &'static RayTable<WORDS>,
    level: &Level,
    limit: u64,
    budget: &Budget,
) -> (Option<Grid>, Count) {
    let mut solver = Solver {
        table,
        level,
        searched: Tally::new(limit),
        annealed: Tally::new(limit),
        annealer: None,
        first: None,
    };
    let end = search(table, level, usize::MAX, budget, &mut solver);
    let count = Count {
        // The two searches may have met the same solutions.
        found: solver.searched.found.max(solver.annealed.found),
        is_exact: end.is_ok(),
    };
    (solver.first, count)
}

/// The number of solutions up to `limit`, unless that takes more than `node_limit` nodes.
pub fn count<const WORDS: usize>(
    table: &'static RayTable<WORDS>,
    level: &Level,
    limit: u64,
    node_limit: usize,
    budget: &Budget,
) -> Result<Option<Count>, Spent> {
    let mut tally = Tally::new(limit);
    let end = search(table, level, node_limit, budget, &mut tally);
    Count::settled(tally.found, end)
}

struct Tally {
    found: u64,
    limit: u64,
}

impl Tally {
    fn new(limit: u64) -> Self {
        Self { found: 0, limit }
    }
}

impl<const WORDS: usize> Visitor<WORDS> for Tally {
    fn visit(&mut self, family: Family<WORDS>) -> Result<(), Stop> {
        self.found = self
            .found
            .saturating_add(family.spare.ways())
            .min(self.limit);
        if self.found == self.limit {
            return Err(Stop::CountLimit);
        }
        Ok(())
    }
}

struct Solver<'a, const WORDS: usize> {
    table: &'static RayTable<WORDS>,
    level: &'a Level,
    searched: Tally,
    annealed: Tally,
    annealer: Option<Annealer<WORDS>>,
    first: Option<Grid>,
}

impl<const WORDS: usize> Visitor<WORDS> for Solver<'_, WORDS> {
    fn visit(&mut self, family: Family<WORDS>) -> Result<(), Stop> {
        self.first.get_or_insert_with(|| family.example(self.level));
        self.searched.visit(family)
    }

    fn interlude(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.first.is_some() {
            return Ok(());
        }
        let start = || Annealer::new(self.table, self.level);
        let annealer = self.annealer.get_or_insert_with(start);
        let Some(family) = annealer.run(NODES_PER_INTERLUDE, meter)? else {
            return Ok(());
        };
        self.first = Some(family.example(self.level));
        self.annealed.visit(family)
    }
}
