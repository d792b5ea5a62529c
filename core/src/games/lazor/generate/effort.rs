//! The work that an attempt may do. It is measured in the solver's nodes and never by a clock, so
//! that a seed gives the same levels on every machine.

use super::light::Light;
use crate::budget::{Budget, Spent};
use crate::games::exact::Count;
use crate::games::lazor::board::{Grid, Laser, Level};
use crate::games::lazor::solve;

/// About a second's work.
const MOST_NODES: usize = 9_000_000;
/// Setting up a trace costs as much as this many nodes.
const NODES_PER_TRACE: usize = 4;
/// Following a beam past this many points costs as much as a node.
const POINTS_PER_NODE: usize = 4;

/// Counts and traces, and adds up what they cost.
pub struct Effort<'a> {
    budget: &'a Budget,
    used: usize,
}

impl<'a> Effort<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, used: 0 }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn left(&self) -> usize {
        MOST_NODES.saturating_sub(self.used)
    }

    pub fn poll(&self) -> Result<(), Spent> {
        self.budget.poll()
    }

    /// The solutions, which are exact just when there are no more than `most`. It gives `None` if
    /// `node_limit` or the effort that is left is too little to tell.
    pub fn count(
        &mut self,
        level: &Level,
        most: u64,
        node_limit: usize,
    ) -> Result<Option<Count>, Spent> {
        self.poll()?;
        let node_limit = node_limit.min(self.left());
        if node_limit == 0 {
            return Ok(None);
        }
        // Other threads add their nodes to the run's budget, so these are counted apart.
        let own = self.budget.for_glance(node_limit);
        let count = solve::count(level, most + 1, node_limit, &own);
        self.poll()?;
        let nodes = own.stats().nodes as usize;
        self.budget.advance(nodes);
        // Setting up the solver costs about a node for each cell.
        self.used += nodes + level.grid.tiles.len();
        match count {
            Err(Spent) if own.is_out_of_nodes() => Ok(None),
            count => count,
        }
    }

    pub fn trace(&mut self, grid: &Grid, lasers: &[Laser]) -> Light {
        let light = Light::of(grid, lasers);
        self.used += NODES_PER_TRACE + lasers.len() + light.length() / POINTS_PER_NODE;
        light
    }
}
