//! An attempt's rounds, and the choice among their levels.

use super::candidate::Candidate;
use super::effort::Effort;
use super::fair::fixed_cells;
use super::layout::Layout;
use super::loosen::loosen;
use super::miss::Miss;
use super::plan::{Plan, barred_aim};
use super::plant::plant;
use super::request::Wishes;
use crate::budget::Spent;
use crate::production::Random;

/// Rounds on a tiny grid cost so little that the effort alone would allow thousands.
const MOST_ROUNDS: usize = 400;
/// The most layouts that a round chooses among.
const LAYOUTS_PER_ROUND: usize = 5;
/// With a level in hand that only bars more cells than the aim, an attempt goes on for no more than
/// this many rounds, and this many nodes.
const IMPROVING_ROUNDS: usize = 12;
const IMPROVING_NODES: usize = 1_000_000;

/// The level with the fewest barred cells that meets every wish, or else the nearest miss.
pub fn search(
    wishes: &Wishes,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<Result<Candidate, Miss>, Spent> {
    let mut best: Option<Candidate> = None;
    let mut nearest = Miss::Uncounted;
    for round in 0..MOST_ROUNDS {
        let has_tried_enough = round >= IMPROVING_ROUNDS || effort.used() >= IMPROVING_NODES;
        let is_good_enough = |best: &Candidate| {
            has_tried_enough || wishes.keeps_grid || best.barred() <= barred_aim(wishes)
        };
        if effort.left() == 0 || best.as_ref().is_some_and(is_good_enough) {
            break;
        }
        let (plan, layout) = best_layout(wishes, round, random, effort)?;
        if effort.left() == 0 {
            break;
        }
        let loosened = loosen(&layout, wishes, &plan, random, effort)?;
        match loosened.and_then(|candidate| judged(candidate, wishes)) {
            Ok(candidate) => {
                best = best
                    .into_iter()
                    .chain([candidate])
                    .min_by_key(Candidate::barred)
            }
            Err(miss) => nearest = std::cmp::min_by_key(nearest, miss, |miss| miss.distance()),
        }
    }
    Ok(best.ok_or(nearest))
}

/// Planting is far cheaper than loosening, so a round plants until it has a good layout.
fn best_layout(
    wishes: &Wishes,
    round: usize,
    random: &mut Random,
    effort: &mut Effort,
) -> Result<(Plan, Layout), Spent> {
    let mut best_plan = Plan::draw(wishes, round, random);
    let (mut best, mut best_cost) = plant(wishes, &best_plan, random, effort)?;
    for retry in 1..LAYOUTS_PER_ROUND {
        if best_cost == 0 || effort.left() == 0 {
            break;
        }
        let plan = best_plan.with_other_lasers(wishes, round + retry, random);
        let (layout, cost) = plant(wishes, &plan, random, effort)?;
        if cost < best_cost {
            best_plan = plan;
            best = layout;
            best_cost = cost;
        }
    }
    Ok((best_plan, best))
}

/// The candidate, if it meets every wish.
fn judged(candidate: Candidate, wishes: &Wishes) -> Result<Candidate, Miss> {
    let found = candidate.count;
    let off = wishes.range.distance(found);
    if off > 0 {
        return Err(Miss::Solutions { found, off });
    }
    let found = candidate.level.targets.len();
    let off = wishes.targets.map_or(0, |wished| wished.abs_diff(found));
    if off > 0 {
        return Err(Miss::Targets { found, off });
    }
    let found = fixed_cells(&candidate.level.grid).count();
    let under = wishes.fixed_blocks.unwrap_or(0).saturating_sub(found);
    if under > 0 {
        return Err(Miss::FixedBlocks { found, under });
    }
    let found = candidate.barred();
    let over = found.saturating_sub(wishes.most_barred.unwrap_or(found));
    if over > 0 {
        return Err(Miss::Barred { found, over });
    }
    Ok(candidate)
}
