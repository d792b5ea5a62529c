//! What a drag costs the player: its steps, its turns and its time.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::input::{Invalid, within};

const SLOWEST_MS: usize = 10_000;

/// What a drag costs this player, in whole milliseconds.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadHand)]
#[non_exhaustive]
pub struct HandRequest {
    /// For each step up, down, left or right.
    #[schema(minimum = 0, maximum = 10000, default = 50, example = 60)]
    pub step_ms: Option<i64>,
    /// For each turn, on top of the step that follows it.
    #[schema(minimum = 0, maximum = 10000, default = 200, example = 250)]
    pub turn_ms: Option<i64>,
    /// For each diagonal step.
    #[schema(minimum = 0, maximum = 10000, default = 200, example = 300)]
    pub diagonal_ms: Option<i64>,
}

impl HandRequest {
    pub(super) fn validate(&self) -> Result<Hand, Invalid> {
        let millis = |field, given, default| {
            let millis = within(field, given, 0..=SLOWEST_MS);
            let millis = millis.map_err(|invalid| invalid.inside("hand"))?;
            Ok::<_, Invalid>(millis.map_or(default, |millis| millis as u32))
        };
        Ok(Hand {
            step_ms: millis("step_ms", self.step_ms, Hand::USUAL.step_ms)?,
            turn_ms: millis("turn_ms", self.turn_ms, Hand::USUAL.turn_ms)?,
            diagonal_ms: millis("diagonal_ms", self.diagonal_ms, Hand::USUAL.diagonal_ms)?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hand {
    pub step_ms: u32,
    pub turn_ms: u32,
    pub diagonal_ms: u32,
}

impl Hand {
    pub const USUAL: Self = Self {
        step_ms: 50,
        turn_ms: 200,
        diagonal_ms: 200,
    };

    /// Its time is the number of steps.
    pub const COUNTING_STEPS: Self = Self {
        step_ms: 1,
        turn_ms: 0,
        diagonal_ms: 1,
    };

    #[inline(always)]
    pub fn drag_ms(self, tally: Tally) -> u32 {
        let straight = u32::from(tally.steps - tally.diagonals);
        straight * self.step_ms
            + u32::from(tally.diagonals) * self.diagonal_ms
            + u32::from(tally.turns) * self.turn_ms
    }
}

/// What a path's cost depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Tally {
    pub steps: u8,
    /// The steps that go in another direction than the step before.
    pub turns: u8,
    /// The steps that are diagonal.
    pub diagonals: u8,
}

/// The last thing that solutions rank by: with a hand the time, and otherwise the steps.
pub(super) type Cost = u32;
