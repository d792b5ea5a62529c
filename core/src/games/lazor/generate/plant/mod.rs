//! Planting a solution by simulated annealing over the lasers and the blocks.
//!
//! Most rival solutions are the planted one with a block moved that does nothing, and such a block
//! may go on any *idle* cell, which is one that no beam crosses. So the annealing seeks a layout in
//! which every block and laser lights something, and few cells are idle. It only traces beams,
//! which is far cheaper than counting solutions.

mod cost;
mod moves;

use rand::RngExt;

use self::cost::Scorer;
use self::moves::Mover;
use super::effort::Effort;
use super::layout::Layout;
use super::plan::Plan;
use super::request::Wishes;
use crate::budget::Spent;
use crate::production::Random;

/// The moves that are tried for each block and laser: so many for each spare cell, up to a limit.
const MOVES_PER_SPARE_CELL: usize = 16;
const MOST_MOVES_PER_PART: usize = 500;
/// Planting takes no more than one in this many parts of the effort that is left.
const EFFORT_PARTS: usize = 16;
/// How much worse a move may be on average at first. It falls to 0.
const FIRST_TEMPERATURE: f64 = 1.5;

/// The best layout that was found, and its cost, which is 0 if it is as good as it need be.
/// The grid has open cells to spare for the plan's blocks.
pub fn plant(
    wishes: &Wishes,
    plan: &Plan,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<(Layout, usize), Spent> {
    let mover = Mover::new(&wishes.grid);
    let scorer = Scorer::new(wishes);
    let mut layout = mover.random_layout(wishes, plan, random);
    let mut light = effort.trace(&layout.solution, &layout.lasers);
    let mut cost = scorer.cost(&layout, &light, usize::MAX, effort);
    let mut best = layout.clone();
    let mut best_cost = cost;

    let moves_per_part = MOST_MOVES_PER_PART.min(MOVES_PER_SPARE_CELL * wishes.spare_cells());
    let moves = moves_per_part * (layout.blocks.len() + layout.lasers.len());
    let stop_at = effort.used() + effort.left() / EFFORT_PARTS;
    for moves_left in (0..moves).rev() {
        if best_cost == 0 || effort.used() >= stop_at {
            break;
        }
        effort.poll()?;
        // Drawing the worst cost to accept beforehand lets most moves be refused after one trace.
        let temperature = FIRST_TEMPERATURE * moves_left as f64 / moves as f64;
        let bound = cost + tolerance(temperature, random);
        let moved = mover.moved(&layout, &light, random);
        let moved_light = effort.trace(&moved.solution, &moved.lasers);
        let moved_cost = scorer.cost(&moved, &moved_light, bound, effort);
        if moved_cost > bound {
            continue;
        }
        layout = moved;
        light = moved_light;
        cost = moved_cost;
        if cost < best_cost {
            best = layout.clone();
            best_cost = cost;
        }
    }
    Ok((best, best_cost))
}

/// A geometric draw, which stands in for the usual exponential because `ln` differs by platform.
fn tolerance(temperature: f64, random: &mut Random) -> usize {
    let chance = temperature / (1.0 + temperature);
    (0..).take_while(|_| random.random_bool(chance)).count()
}
