//! Wishes that provably cannot be met together.

use super::fair::fixed_cells;
use super::request::Wishes;
use crate::games::lazor::block::turning_blocks;
use crate::games::lazor::board::Tile;
use crate::games::lazor::solve;
use crate::games::wording::counted;
use crate::production::Blame;

/// The wish to blame, if a conflict shows without a search.
pub fn conflict(wishes: &Wishes) -> Option<Blame> {
    with_grid(wishes)
        .or_else(|| of_blocks(wishes))
        .or_else(|| of_points(wishes))
}

fn with_grid(wishes: &Wishes) -> Option<Blame> {
    if !wishes.keeps_grid {
        return None;
    }
    let fixed = fixed_cells(&wishes.grid).count();
    if wishes.fixed_blocks.is_some_and(|wished| wished != fixed) {
        let detail = format!(
            "grid is kept as it is, and has {}; change it, or leave out fixed_blocks",
            counted(fixed, "fixed block")
        );
        return Some(Blame::new("fixed_blocks", detail));
    }
    let barred = wishes.grid.count(Tile::Barred);
    let most = wishes.most_barred.filter(|&most| barred > most)?;
    let detail = format!(
        "grid is kept as it is, and has {}, but max_barred allows {most}",
        counted(barred, "barred cell")
    );
    Some(Blame::new("max_barred", detail))
}

fn of_blocks(wishes: &Wishes) -> Option<Blame> {
    if turning_blocks(wishes.blocks) == 0 {
        let detail = "only a reflect or refract block, a crystal or a portal can light a target \
            that is dark at first; add one";
        return Some(Blame::new("blocks", detail));
    }
    let open = wishes.grid.count(Tile::Open);
    let blocks = wishes.blocks.iter().sum::<usize>();
    if blocks >= open {
        let cell = if wishes.keeps_grid {
            "open cell"
        } else {
            "cell"
        };
        let detail = format!(
            "a grid of {} leaves no choice for {}; it takes {} at most",
            counted(open, cell),
            counted(blocks, "block"),
            open.saturating_sub(1)
        );
        let field = if open > 1 || !wishes.keeps_grid {
            "blocks"
        } else {
            "grid"
        };
        return Some(Blame::new(field, detail));
    }

    let to_fix = wishes
        .fixed_blocks
        .filter(|_| !wishes.keeps_grid)
        .unwrap_or(0);
    if to_fix >= wishes.spare_cells() {
        let detail = format!(
            "with {} to place and a cell to spare, the grid has room for {} at most",
            counted(blocks, "block"),
            counted(wishes.spare_cells() - 1, "fixed block")
        );
        return Some(Blame::new("fixed_blocks", detail));
    }
    let placements = solve::arrangements(open - to_fix, wishes.blocks);
    let detail = format!(
        "the blocks can be placed in only {placements} ways, too few for {} and a wrong one",
        wishes.range
    );
    (placements <= wishes.range.least).then(|| Blame::new(wishes.range.field, detail))
}

fn of_points(wishes: &Wishes) -> Option<Blame> {
    let lasers = wishes.lasers.unwrap_or(1);
    let targets = wishes.targets.unwrap_or(lasers);
    if lasers > targets {
        let detail = format!(
            "a laser is needed only if it has a target of its own, so {} can have {} at most",
            counted(targets, "target"),
            counted(targets, "laser")
        );
        return Some(Blame::new("lasers", detail));
    }
    let height = wishes.grid.height;
    let width = wishes.grid.width;
    let sides = height * (width + 1) + width * (height + 1);
    let detail = format!(
        "the grid's cells have {sides} sides, too few for {} and {}",
        counted(lasers, "laser"),
        counted(targets, "target")
    );
    let field = if targets > lasers {
        "targets"
    } else {
        "lasers"
    };
    (lasers + targets > sides).then(|| Blame::new(field, detail))
}
