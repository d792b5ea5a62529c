//! What a designer asks of every level, once it is validated.

use super::candidate::Shape;
use super::pool::Pool;
use crate::games::cards::board::Layout;
use crate::games::cards::card::Rule;
use crate::games::difficulty::SolutionRange;

/// Where the cards come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Cards,
    Deck,
    BuiltIn,
}

pub struct Wishes {
    pub rule: Rule,
    pub range: SolutionRange,
    pub max_locked: Option<usize>,
    pub pool: Pool,
    pub source: Source,
    /// Whether the request gave a layout, and not a size.
    pub has_layout: bool,
    /// One for each size that is allowed.
    pub layouts: Vec<Layout>,
}

impl Wishes {
    pub fn shape<'a>(&self, layout: &'a Layout) -> Shape<'a> {
        Shape::new(layout, self.max_locked)
    }
}
