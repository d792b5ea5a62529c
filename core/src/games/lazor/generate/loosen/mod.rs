//! Loosening a level for as long as its solutions stay few: opening cells, and dropping targets.
//!
//! It starts from the tightest level there is, in which every lit point is a target and every cell
//! without a block is barred. Each step can only add solutions, so a target that was once needed
//! stays needed. Cells come first, because many targets make them safe to open.

mod cells;
mod opaque;
mod targets;

use self::cells::OpeningLimits;
use super::candidate::Candidate;
use super::effort::Effort;
use super::fair::{Flaw, flaw};
use super::layout::Layout;
use super::miss::Miss;
use super::plan::{Plan, most_solutions};
use super::request::Wishes;
use super::rivals::Rivals;
use crate::budget::Spent;
use crate::games::Cell;
use crate::games::lazor::board::{Level, Point, Tile};
use crate::games::lazor::solve;
use crate::production::Random;

/// With more placements than this, a grid is large: with all its cells open, counts take long.
const FEW_PLACEMENTS: u64 = 20_000_000_000;
/// Portals can bring light anywhere, so with them a placement weighs this much more in a count.
const PORTAL_WEIGHT: u64 = 200;
/// Nodes for a count that the level cannot do without.
const PROVING_NODES: usize = 1_500_000;
/// Solutions are counted this far beyond the aim, where it matters by how much they exceed it.
const MOST_COMPARED: u64 = 1_000;

/// A fair level that `layout` solves: it leaves a choice of cells, is not solved before a block is
/// placed, and has no needless target, laser or fixed block. It has no more solutions than the plan
/// aims at, unless it cannot do with so few and the wishes allow more.
pub fn loosen(
    layout: &Layout,
    wishes: &Wishes,
    plan: &Plan,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<Result<Candidate, Miss>, Spent> {
    let mut loosener = Loosener::new(layout, wishes, plan, random, effort)?;
    match loosener.run(plan) {
        Ok(()) => Ok(Ok(loosener.candidate)),
        Err(Halt::Missed(miss)) => Ok(Err(miss)),
        Err(Halt::Spent) => Err(Spent),
    }
}

/// Why loosening ended without a level.
enum Halt {
    Missed(Miss),
    Spent,
}

impl Halt {
    /// The same, but a miss is told as `miss`.
    fn or_miss(self, miss: Miss) -> Self {
        match self {
            Self::Missed(_) => Self::Missed(miss),
            Self::Spent => Self::Spent,
        }
    }
}

impl From<Spent> for Halt {
    fn from(Spent: Spent) -> Self {
        Self::Spent
    }
}

impl From<Miss> for Halt {
    fn from(miss: Miss) -> Self {
        Self::Missed(miss)
    }
}

struct Loosener<'a, 'b> {
    candidate: Candidate,
    /// The most solutions that the level may come to have.
    most: u64,
    is_large: bool,
    limits: OpeningLimits,
    rivals: Rivals,
    /// The cells that may be barred.
    spare: Vec<Cell>,
    /// The barred cells of which it was too hard to tell whether they can be opened.
    undecided: Vec<Cell>,
    /// The planted fixed blocks, all of which turn a beam.
    fixed_turns: Vec<Cell>,
    wishes: &'a Wishes,
    random: &'a mut Random,
    effort: &'a mut Effort<'b>,
}

impl<'a, 'b> Loosener<'a, 'b> {
    fn new(
        layout: &Layout,
        wishes: &'a Wishes,
        plan: &Plan,
        random: &'a mut Random,
        effort: &'a mut Effort<'b>,
    ) -> Result<Self, Spent> {
        let Layout {
            solution,
            blocks,
            lasers,
        } = layout;
        let light = effort.trace(solution, lasers);
        let is_free = |&point: &Point| lasers.iter().all(|laser| laser.point() != point);
        let targets = light.points().filter(is_free).collect();
        let level = Level::new(layout.unsolved(), wishes.blocks, lasers.clone(), targets);

        let placements = solve::arrangements(level.grid.count(Tile::Open), level.blocks);
        let has_portals = solution.portals().next().is_some();
        let weight = if has_portals { PORTAL_WEIGHT } else { 1 };
        let is_large = placements > FEW_PLACEMENTS / weight;
        let limits = if is_large && !plan.is_thorough {
            OpeningLimits::QUICK
        } else {
            OpeningLimits::THOROUGH
        };
        let may_be_barred = |&cell: &Cell| solution[cell] == Tile::Open && !wishes.keeps_grid;
        let fixed = blocks.iter().filter(|block| block.is_fixed);
        let movable = blocks.iter().filter(|block| !block.is_fixed);
        let placed = movable
            .map(|block| (block.cell, solution[block.cell]))
            .collect();
        Ok(Self {
            most: plan.most_solutions,
            is_large,
            limits,
            rivals: Rivals::of(layout, &level.targets, random, effort)?,
            spare: solution.cells().filter(may_be_barred).collect(),
            undecided: Vec::new(),
            fixed_turns: fixed.map(|block| block.cell).collect(),
            candidate: Candidate {
                level,
                count: 0,
                placed,
            },
            wishes,
            random,
            effort,
        })
    }

    fn run(&mut self, plan: &Plan) -> Result<(), Halt> {
        // Two lasers that were alike have become one.
        if self.candidate.level.lasers.len() != plan.lasers {
            return Err(Miss::Unfair(Flaw::NeedlessLaser).into());
        }
        self.tighten()?;
        if self.is_large {
            // On long beams, all those targets would make every node of every count slow.
            self.drop_minor_targets()?;
        }
        self.open_cells()?;
        self.thin_targets()?;
        self.settle_targets()?;
        self.add_solutions()?;
        self.fix_opaque_blocks(plan.fixed_opaque)?;
        self.cut_targets()?;
        self.remove_needless_opaque_blocks()?;
        self.open_undecided_cells()?;
        self.require_fair()?;
        self.require_choice()
    }

    /// Bars every cell that may be barred, and counts the solutions that are left.
    fn tighten(&mut self) -> Result<(), Halt> {
        for &cell in &self.spare {
            self.candidate.level.grid[cell] = Tile::Barred;
        }
        self.require_fair()?;
        // Counting beyond the wish lets a miss say how near it came.
        let allowed = most_solutions(self.wishes);
        let level = &self.candidate.level;
        let count = self
            .effort
            .count(level, allowed + MOST_COMPARED, PROVING_NODES)?;
        let count = count.ok_or(Miss::Uncounted)?;
        let found = count.found;
        if !count.is_exact {
            return Err(Miss::Ambiguous.into());
        }
        if self.wishes.range.most.is_some_and(|most| found > most) {
            let off = self.wishes.range.distance(found);
            return Err(Miss::Solutions { found, off }.into());
        }
        self.candidate.count = found;
        self.most = self.most.max(found);
        Ok(())
    }

    /// Takes `looser` as the level if it has no more than `most` solutions.
    fn try_level(&mut self, looser: Level, most: u64, node_limit: usize) -> Result<Trial, Spent> {
        Ok(match self.effort.count(&looser, most, node_limit)? {
            None => Trial::Undecided,
            Some(count) if !count.is_exact => Trial::TooMany,
            Some(count) => {
                self.candidate.level = looser;
                self.candidate.count = count.found;
                Trial::Taken
            }
        })
    }

    fn require_fair(&mut self) -> Result<(), Miss> {
        let flaw = self.flaw(&self.candidate.level.clone());
        flaw.map_or(Ok(()), |flaw| Err(Miss::Unfair(flaw)))
    }

    fn flaw(&mut self, level: &Level) -> Option<Flaw> {
        flaw(
            level,
            &self.candidate.solution(),
            &self.fixed_turns,
            self.effort,
        )
    }
}

/// What came of trying a looser level.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Taken,
    TooMany,
    Undecided,
}
