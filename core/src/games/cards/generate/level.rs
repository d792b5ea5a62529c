//! A finished level.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::Difficulty;
use crate::games::cards::board::Layout;
use crate::games::cards::card::Card;
use crate::games::cards::rule::Rule;
use crate::games::difficulty::caption;
use crate::games::wording::percentage;

// The job database stores this as JSON, so a field that it once lacked must be optional.
/// A level with its proof. It can be posted to `/cards/solve` as it is.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = CardsLevel)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// The request's rule.
    pub rule: Rule,
    /// The cards to place, shuffled.
    pub free_cards: Vec<Card>,
    /// The slots, with the locked cards.
    pub level_layout: Layout,
    /// The layout, filled.
    pub solution: Layout,
    /// The number of solutions, proved by counting.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// False if there may be more: counting stops at 16, or at the fewest that were asked for.
    #[schema(example = true)]
    pub count_exact: bool,
    /// By `solution_count`.
    pub difficulty: Difficulty,
    /// The mean number of guesses that could be wrong, of a player who makes every forced
    /// placement first, up to 5000.
    #[schema(example = 2.5)]
    pub effort: f64,
    /// The chance that a player wins who never takes a card back. Only a level that version 0.1.0
    /// stored has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 0.25)]
    pub win_rate: Option<f64>,
    /// How far the true win rate may lie from `win_rate`, with 99% confidence; 0 if that is exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 0.0)]
    pub win_rate_error: Option<f64>,
    /// The number of its stage, from 1, if the request has `stages`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 1)]
    pub stage: Option<u32>,
}

impl GeneratedLevel {
    /// `stage 2, win rate 25%, expert, 1 solution, effort 2.5`.
    pub(in crate::games::cards) fn caption(&self) -> String {
        let is_estimate = self.win_rate_error.is_some_and(|error| error > 0.0);
        let about = if is_estimate { "about " } else { "" };
        let win_rate = |rate| format!("win rate {about}{}", percentage(rate));
        let parts = [
            self.stage.map(|stage| format!("stage {stage}")),
            self.win_rate.map(win_rate),
            Some(caption(self.solution_count, self.count_exact)),
            Some(format!("effort {}", self.effort)),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}
