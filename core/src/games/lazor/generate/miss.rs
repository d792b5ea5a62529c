//! Why a round made no level, and which wish is to blame.

use super::fair::Flaw;
use super::request::Wishes;
use crate::games::wording::counted;
use crate::production::Blame;

/// More than any miss can be off by, so that the kind of a miss counts first.
const RANK: u64 = 1 << 48;

/// How a round fell short.
#[derive(Clone, Copy, Debug)]
pub enum Miss {
    /// The level had `found` barred cells, which is `over` too many.
    Barred {
        found: usize,
        over: usize,
    },
    /// Only `found` fixed blocks mattered, which is `under` too few.
    FixedBlocks {
        found: usize,
        under: usize,
    },
    /// It needed `found` targets, which is `off` from the wish.
    Targets {
        found: usize,
        off: usize,
    },
    /// It had `found` solutions, which is `off` from the range.
    Solutions {
        found: u64,
        off: u64,
    },
    /// It had too many solutions even with every lit point as a target.
    Ambiguous,
    Unfair(Flaw),
    /// A count took too many nodes.
    Uncounted,
}

impl Miss {
    /// A miss is nearer the more wishes it is known to have met.
    pub fn distance(self) -> u64 {
        let (rank, off) = match self {
            Self::Barred { over, .. } => (0, over as u64),
            Self::FixedBlocks { under, .. } => (1, under as u64),
            Self::Targets { off, .. } => (2, off as u64),
            Self::Solutions { off, .. } => (3, off),
            Self::Ambiguous => (4, 0),
            Self::Unfair(Flaw::NeedlessFixedBlock) => (5, 0),
            Self::Unfair(Flaw::NeedlessLaser) => (6, 0),
            Self::Unfair(Flaw::SolvedAtStart) => (7, 0),
            Self::Uncounted => (8, 0),
        };
        rank * RANK + off
    }

    pub fn blame(self, wishes: &Wishes) -> Blame {
        let range = wishes.range;
        let (field, lack) = match self {
            Self::Barred { found, over } => {
                let allowed = counted(found - over, "barred cell");
                let cells = wishes.grid.tiles.len();
                let nearest = format!("the nearest had {found} of its {cells} cells barred");
                ("max_barred", format!("with at most {allowed}; {nearest}"))
            }
            Self::FixedBlocks { found, under } => {
                let wished = counted(found + under, "fixed block");
                let lack = format!("with a use for {wished}; the nearest had a use for {found}");
                ("fixed_blocks", lack)
            }
            Self::Targets { found, .. } => {
                let wished = counted(wishes.targets.unwrap_or(0), "target");
                (
                    "targets",
                    format!("that needs exactly {wished}; the nearest needed {found}"),
                )
            }
            Self::Solutions { found, .. } => {
                let nearest = counted(found as usize, "solution");
                (
                    range.field,
                    format!("with {range}; the nearest had {nearest}"),
                )
            }
            Self::Ambiguous if range.most.is_some() => {
                (range.field, format!("with {range}; every one had more"))
            }
            Self::Unfair(Flaw::NeedlessLaser) if wishes.lasers.is_some() => {
                let wished = counted(wishes.lasers.unwrap_or(0), "laser");
                (
                    "lasers",
                    format!("that needs {wished}; try fewer, or more blocks"),
                )
            }
            Self::Unfair(Flaw::NeedlessFixedBlock) if wishes.fixed_blocks.is_some() => (
                "fixed_blocks",
                "in which every fixed block matters; try fewer".to_owned(),
            ),
            Self::Uncounted if wishes.keeps_grid => {
                let lack = "on this grid whose solutions could be counted in time; bar some cells, \
                    or try fewer blocks";
                ("grid", lack.to_owned())
            }
            Self::Uncounted => {
                let lack = "whose solutions could be counted in time; try fewer blocks";
                ("blocks", lack.to_owned())
            }
            Self::Ambiguous | Self::Unfair(_) => {
                let field = if wishes.keeps_grid { "grid" } else { "blocks" };
                let lack = "that needs its blocks and all of its targets; try other numbers of \
                    blocks";
                (field, lack.to_owned())
            }
        };
        Blame::new(field, format!("no level was found {lack}"))
    }
}
