//! A request once it is known to be valid.

use std::sync::Arc;
use std::time::Duration;

use super::board::Board;
use super::path::Movement;
use super::profile::{Profiles, Team};
use super::rules::Matching;
use super::stock::Stock;
use crate::games::Cell;

/// A validated request.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) matching: Matching,
    pub(super) spinners: Vec<Cell>,
    pub(super) stock: Stock,
    pub(super) movement: Movement,
    pub(super) team: Option<Arc<Team>>,
    pub(super) profiles: Profiles,
    pub(super) skyfall: bool,
    pub(super) beam_size: Option<usize>,
    pub(super) alternatives: usize,
    pub(super) tradeoffs: bool,
    pub(super) time_limit: Duration,
}

impl Puzzle {
    /// The board before the drag.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The request's `time_limit_ms`, for the caller to make a budget from.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }
}
