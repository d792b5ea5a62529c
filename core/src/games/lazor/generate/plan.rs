//! Choosing what the wishes leave open. The first rounds keep to what is usual in the game, and
//! later ones try more lasers and allow more solutions, either of which needs fewer barred cells.

use rand::RngExt;

use super::request::{MOST_LASERS, Wishes};
use crate::games::lazor::block::{BlockKind, turning_blocks};
use crate::production::Random;

/// The share of barred cells in the game's own levels.
const USUAL_BARRED: f64 = 0.15;
/// A level may have one more laser for each this many blocks that turn a beam.
const TURNS_PER_OPTIONAL_LASER: usize = 4;
/// It has one more in any case for each this many, so that there are beams for all of them.
const TURNS_PER_EXTRA_LASER: usize = 8;
/// Blocks beyond this many bring no more lasers, which would seldom all be needed.
const MOST_TURNS_SERVED: usize = 16;
/// A laser gives a use to about this many targets, beyond one for each block.
const TARGETS_PER_LASER: usize = 3;
/// The fewest cells for each laser that was not wished for.
const CELLS_PER_LASER: usize = 4;
/// After each this many rounds, the choices widen by a step.
const ROUNDS_PER_STEP: usize = 2;
/// They widen by no more steps than this, and then start again.
const MOST_STEPS: usize = 10;
/// A round aims at the fewest solutions wished for, doubled fewer times than this. With too loose
/// an aim, every target would go.
const AIM_DOUBLINGS: usize = 5;
/// The share of rounds that try for fixed blocks unasked. Some find no use for them, which leaves
/// them in about a quarter of the levels, as in the game.
const FIXING_CHANCE: f64 = 0.35;
/// Such a round may plant one more for each this many spare cells, up to the game's most.
const CELLS_PER_FIXED_BLOCK: usize = 12;
const MOST_USUAL_FIXED: usize = 4;
/// Most of the game's fixed blocks are opaque, and nearly all the others reflect.
const OPAQUE_CHANCE: f64 = 0.9;
const REFRACT_CHANCE: f64 = 0.1;

/// What one round tries for.
#[derive(Clone)]
pub struct Plan {
    pub lasers: usize,
    /// The fixed blocks to plant, which turn a beam.
    pub fixed_turns: Vec<BlockKind>,
    /// The opaque blocks to fix later.
    pub fixed_opaque: usize,
    /// The level is loosened up to this many solutions.
    pub most_solutions: u64,
    /// Whether to take long over opening cells even on a large grid, as `max_barred` may need.
    pub is_thorough: bool,
}

impl Plan {
    pub fn draw(wishes: &Wishes, round: usize, random: &mut Random) -> Self {
        let steps = widening(round);
        let aim = wishes.range.least << random.random_range(0..AIM_DOUBLINGS + steps);
        let (opaque, fixed_turns): (Vec<_>, _) = fixed_blocks(wishes, steps, random)
            .into_iter()
            .partition(|&kind| kind == BlockKind::Opaque);
        Self {
            lasers: laser_count(wishes, steps, random),
            fixed_turns,
            fixed_opaque: opaque.len(),
            most_solutions: aim.min(most_solutions(wishes)),
            is_thorough: wishes.most_barred.is_some() && round > 0,
        }
    }

    /// The same plan, with as many lasers as a later `round` might have.
    pub fn with_other_lasers(&self, wishes: &Wishes, round: usize, random: &mut Random) -> Self {
        Self {
            lasers: laser_count(wishes, widening(round), random),
            ..self.clone()
        }
    }
}

fn widening(round: usize) -> usize {
    round / ROUNDS_PER_STEP % MOST_STEPS
}

/// The most solutions that any level may have.
pub fn most_solutions(wishes: &Wishes) -> u64 {
    let widest_aim = wishes.range.least << (AIM_DOUBLINGS + MOST_STEPS);
    wishes.range.most.unwrap_or(widest_aim)
}

/// With no more barred cells than this, a level is as good as it need be.
pub fn barred_aim(wishes: &Wishes) -> usize {
    let usual = wishes.cells_within(USUAL_BARRED);
    wishes.most_barred.map_or(usual, |most| most.min(usual))
}

fn laser_count(wishes: &Wishes, steps: usize, random: &mut Random) -> usize {
    if let Some(lasers) = wishes.lasers {
        return lasers;
    }
    let turns = turning_blocks(wishes.blocks);
    let surplus_targets = wishes.targets.unwrap_or(0).saturating_sub(turns);
    let turns = turns.min(MOST_TURNS_SERVED);
    let fewest = 1 + turns / TURNS_PER_EXTRA_LASER + surplus_targets / TARGETS_PER_LASER;
    let optional = turns / TURNS_PER_OPTIONAL_LASER + steps;
    // Each laser needs a target of its own.
    let most = wishes.targets.unwrap_or(MOST_LASERS).min(MOST_LASERS);
    let room = wishes.grid.tiles.len().div_ceil(CELLS_PER_LASER);
    let most = most.min(room).min(fewest + optional);
    // The usual number does not suit every wish, so later rounds try fewer as well as more.
    let fewest = fewest.saturating_sub(steps).clamp(1, most);
    random.random_range(fewest..=most)
}

fn fixed_blocks(wishes: &Wishes, steps: usize, random: &mut Random) -> Vec<BlockKind> {
    let spare = wishes.spare_cells();
    let count = match wishes.fixed_blocks {
        _ if wishes.keeps_grid => 0,
        Some(count) => count,
        None if spare > 1 && random.random_bool(FIXING_CHANCE) => {
            let most = (1 + spare / CELLS_PER_FIXED_BLOCK).min(MOST_USUAL_FIXED);
            random.random_range(1..=most)
        }
        None => 0,
    };
    // A fixed opaque block is hard to give a use: more so beside others, or beside the player's.
    let other_opaque = count / 2 + wishes.blocks[BlockKind::Opaque as usize];
    let opaque_chance = OPAQUE_CHANCE / (1 + other_opaque + steps) as f64;
    let kind = |_| {
        if random.random_bool(opaque_chance) {
            BlockKind::Opaque
        } else if random.random_bool(REFRACT_CHANCE) {
            BlockKind::Refract
        } else {
            BlockKind::Reflect
        }
    };
    (0..count).map(kind).collect()
}
