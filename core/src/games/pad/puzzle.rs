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

    /// The puzzle for paths that keep off the spinners, if it has any and such a path can start.
    pub(super) fn with_spinners_sealed(&self) -> Option<Self> {
        let mut movement = self.movement.clone();
        movement.sealed.extend(&self.spinners);
        let can_start = movement.starts().next().is_some();
        (self.stock.has_spinners && can_start).then(|| Self {
            board: self.stock.board,
            spinners: Vec::new(),
            stock: Stock::new(&self.stock.board, self.matching, &[], &[]),
            movement,
            tradeoffs: false,
            ..self.clone()
        })
    }
}
