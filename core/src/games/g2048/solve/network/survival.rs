//! What a network's sum of weights stands for.
//!
//! A board is worth the moves that the game will still last, each counting a little less than the
//! one before. As a share of the most that this can be, it is much like the chance to survive the
//! coming large merges. The weights add up to the logarithm of the odds of that, so a network tells
//! small risks apart as finely as large ones.

/// What a game that never ends is worth.
pub const HORIZON: f32 = 1000.0;
/// How much a move counts, beside the one before it.
pub const DISCOUNT: f32 = 1.0 - 1.0 / HORIZON;

/// The logistic function, near enough. Unlike `exp`, products round alike on every processor.
#[inline(always)]
pub fn share(log_odds: f32) -> f32 {
    const SQUARINGS: u32 = 6;
    const POWER: f32 = (1 << SQUARINGS) as f32;
    let root = (1.0 - log_odds / POWER).clamp(0.0, 2.0);
    let odds_against = (0..SQUARINGS).fold(root, |power, _| power * power);
    1.0 / (1.0 + odds_against)
}

/// How likely it is, from 0 to 1, that a move of this value is really as good as the best.
#[inline(always)]
pub fn plausibility(value: f32, best: f32) -> f32 {
    /// In moves. Even a board that looks safe, or lost, may be misjudged.
    const LEAST_STAKE: f32 = 5.0;
    /// A move that trails by this share of the stake has a plausibility of a quarter.
    const MARGIN: f32 = 0.1;
    // The network's errors grow with the variance of survival.
    let stake = (best * (1.0 - best / HORIZON)).max(LEAST_STAKE);
    let lag = (best - value).max(0.0) / (MARGIN * stake);
    let root = 1.0 / (1.0 + lag * lag);
    root * root
}
