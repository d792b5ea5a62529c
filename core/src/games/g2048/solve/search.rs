//! What the searches share.

use crate::budget::{Budget, Meter};
use crate::games::exact::Stop;
use crate::games::g2048::board::Move;

pub const MAX_DEPTH: usize = 12;

/// The value of each legal move, in the order of [`Move::ALL`].
pub type Values = [Option<f64>; 4];

/// The first of the moves with the highest value.
pub fn best_move(values: &Values) -> Option<Move> {
    let mut best = None;
    for (way, &value) in Move::ALL.into_iter().zip(values) {
        if let Some(value) = value
            && best.is_none_or(|(_, highest)| value > highest)
        {
            best = Some((way, value));
        }
    }
    best.map(|(way, _)| way)
}

/// Counts the boards that are evaluated, and stops the search when it may evaluate no more.
pub struct NodeCounter<'a> {
    meter: Meter<'a>,
    pub remaining: usize,
}

impl<'a> NodeCounter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            meter: Meter::new(budget),
            remaining: 0,
        }
    }

    #[inline(always)]
    pub fn visit(&mut self, count: usize) -> Result<(), Stop> {
        self.remaining = self.remaining.checked_sub(count).ok_or(Stop::NodeLimit)?;
        Ok(self.meter.tick(count)?)
    }
}
