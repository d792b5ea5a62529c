//! The win rates that a designer wishes for.

use std::fmt;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::games::wording::figure;
use crate::input::Invalid;

/// With no lower end, levels are aimed no lower than this share of the upper one.
const LOWEST_AIM: f64 = 0.1;
/// Multiples of it, less their whole parts, spread evenly however many are taken.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// The chance that a player wins who never takes a card back, as a range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CardsWinRates, example = json!({"min": 0.1, "max": 0.35}))]
#[non_exhaustive]
pub struct WinRates {
    /// The lowest.
    #[schema(minimum = 0, maximum = 1, default = 0, example = 0.1)]
    pub min: Option<f64>,
    /// The highest.
    #[schema(minimum = 0, maximum = 1, default = 1, example = 0.35)]
    pub max: Option<f64>,
}

impl WinRates {
    /// From `min` to `max`, both included.
    pub fn between(min: f64, max: f64) -> Self {
        Self {
            min: Some(min),
            max: Some(max),
        }
    }
}

/// The validated wish. It prints as `a win rate from 0.1 to 0.35`.
#[derive(Clone, Copy, Debug)]
pub struct RateRange {
    pub least: f64,
    pub most: f64,
}

impl RateRange {
    pub fn new(WinRates { min, max }: WinRates) -> Result<Self, Invalid> {
        let least = share("min", min.unwrap_or(0.0), 0.0)?;
        let most = share("max", max.unwrap_or(1.0), least)?;
        Ok(Self { least, most })
    }

    pub fn contains(self, rate: f64) -> bool {
        (self.least..=self.most).contains(&rate)
    }

    /// The factor by which `rate` lies outside, which is 1 inside.
    pub fn excess(self, rate: f64) -> f64 {
        (self.least / rate).max(rate / self.most).max(1.0)
    }

    /// The rate at which the attempt with this number aims. The aims spread evenly by their square
    /// roots, since a step from 0.04 to 0.01 is felt more than one from 0.9 to 0.87.
    pub fn aim(self, attempt: u64) -> f64 {
        let lowest = if self.least > 0.0 {
            self.least
        } else {
            self.most * LOWEST_AIM
        };
        let share = (0.5 + attempt as f64 * GOLDEN_SECTION).fract();
        let root = lowest.sqrt() + share * (self.most.sqrt() - lowest.sqrt());
        root * root
    }
}

fn share(field: &str, value: f64, least: f64) -> Result<f64, Invalid> {
    if (least..=1.0).contains(&value) {
        return Ok(value);
    }
    let advice = if value > 1.0 {
        "; it is a share, so 35% is 0.35"
    } else {
        ""
    };
    let detail = format!(
        "{field} is {}, but must be from {} to 1{advice}",
        figure(value),
        figure(least)
    );
    Err(Invalid::value(field, detail).inside("win_rate"))
}

impl fmt::Display for RateRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "a win rate from {} to {}",
            figure(self.least),
            figure(self.most)
        )
    }
}
