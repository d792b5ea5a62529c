//! The kinds of block.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

/// How many kinds of block there are.
pub(super) const KINDS: usize = 5;
/// A level that has portals has this many.
pub(super) const PORTAL_PAIR: usize = 2;

/// A number of blocks of each kind, in the order of [`BlockKind::ALL`].
pub(super) type Stock = [usize; KINDS];

/// `reflect` (A) turns a beam, `opaque` (B) stops it, and `refract` (C) both passes and turns it.
/// `crystal` (D) carries it straight across, and `portal` (W) sends it out of the other portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LazorBlock, example = "reflect")]
#[non_exhaustive]
pub enum BlockKind {
    /// `A`
    Reflect,
    /// `B`
    Opaque,
    /// `C`
    Refract,
    /// `D`
    Crystal,
    /// `W`
    Portal,
}

impl BlockKind {
    /// Every kind.
    pub(super) const ALL: [Self; KINDS] = [
        Self::Reflect,
        Self::Opaque,
        Self::Refract,
        Self::Crystal,
        Self::Portal,
    ];

    /// The letter that stands for it in a grid.
    pub fn letter(self) -> char {
        b"ABCDW"[self as usize].into()
    }

    pub(super) fn name(self) -> &'static str {
        ["reflect", "opaque", "refract", "crystal", "portal"][self as usize]
    }
}

impl fmt::Display for BlockKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The three kinds of block that most levels use. This list never grows, so a `match` on it needs
/// no wildcard. [`BlockKind`] has crystals and portals too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LazorBlock, example = "reflect")]
pub enum Block {
    /// `A`
    Reflect,
    /// `B`
    Opaque,
    /// `C`
    Refract,
}

impl Block {
    /// All three.
    pub const ALL: [Block; 3] = [Block::Reflect, Block::Opaque, Block::Refract];

    /// The letter that stands for it in a grid.
    pub fn letter(self) -> char {
        BlockKind::from(self).letter()
    }

    /// The same kind, unless it is a crystal or a portal.
    pub(super) fn of(kind: BlockKind) -> Option<Self> {
        Self::ALL.into_iter().find(|&block| kind == block.into())
    }
}

impl From<Block> for BlockKind {
    fn from(block: Block) -> Self {
        match block {
            Block::Reflect => Self::Reflect,
            Block::Opaque => Self::Opaque,
            Block::Refract => Self::Refract,
        }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        BlockKind::from(*self).fmt(formatter)
    }
}

/// How many of these blocks can send a beam somewhere new, which all but the opaque ones can.
pub(super) fn turning_blocks(blocks: Stock) -> usize {
    blocks.iter().sum::<usize>() - blocks[BlockKind::Opaque as usize]
}

/// The blocks with one of this kind taken out, if there is one.
pub(super) fn without_one(mut blocks: Stock, kind: BlockKind) -> Option<Stock> {
    blocks[kind as usize] = blocks[kind as usize].checked_sub(1)?;
    Some(blocks)
}

/// One block for each that is counted, in the order of their kinds.
pub(super) fn each_block(blocks: Stock) -> Vec<BlockKind> {
    let of_kind = |kind: BlockKind| std::iter::repeat_n(kind, blocks[kind as usize]);
    BlockKind::ALL.into_iter().flat_map(of_kind).collect()
}

/// Refuses portals that do not make a pair.
pub(super) fn require_portal_pair(fixed: usize, movable: usize) -> Result<(), String> {
    match fixed + movable {
        0 | PORTAL_PAIR => Ok(()),
        _ => Err(format!(
            "a portal needs a partner, so a level has two portals or none, but this one has \
             {fixed} in the grid and {movable} to place"
        )),
    }
}
