//! How hard a level is, and how hard it is wished to be.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wording::counted;
use crate::input::{self, Invalid, within};

/// The most solutions that a generator is asked to count.
const MOST_SOLUTIONS: usize = 100_000;
/// The fewest solutions of a hard level. An expert level has one.
const HARD: u64 = 2;
/// The fewest solutions of a medium level.
const MEDIUM: u64 = 4;
/// The fewest solutions of an easy level.
pub(super) const EASY: u64 = 16;

/// For cards and Lazor: `expert` has 1 solution, `hard` 2 or 3, `medium` 4 to 15, and `easy` 16 or
/// more. For Sigmar's Garden it grades how often random play wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(example = "expert")]
#[expect(missing_docs, reason = "their meaning depends on the game")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub(super) fn of(solutions: u64) -> Self {
        match solutions {
            ..HARD => Self::Expert,
            HARD..MEDIUM => Self::Hard,
            MEDIUM..EASY => Self::Medium,
            _ => Self::Easy,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Difficulty {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        input::from_value(name.into()).map_err(|error| Invalid::value("difficulty", error.detail))
    }
}

/// How many solutions a level may have.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"min": 1, "max": 2}))]
#[non_exhaustive]
pub struct Solutions {
    /// The fewest.
    #[schema(minimum = 1, maximum = 100000, default = 1, example = 1)]
    pub min: Option<i64>,
    /// The most; by default any number.
    #[schema(minimum = 1, maximum = 100000, example = 2)]
    pub max: Option<i64>,
}

impl Solutions {
    /// From `min` to `max` solutions, both included.
    pub fn between(min: u32, max: u32) -> Self {
        Self {
            min: Some(min.into()),
            max: Some(max.into()),
        }
    }

    /// `min` solutions or more.
    pub fn at_least(min: u32) -> Self {
        Self {
            min: Some(min.into()),
            max: None,
        }
    }
}

/// The validated wish for a number of solutions. It prints as `2 to 3 solutions`.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolutionRange {
    pub least: u64,
    pub most: Option<u64>,
    /// The field that asked for it.
    pub field: &'static str,
}

impl SolutionRange {
    pub fn new(
        difficulty: Option<Difficulty>,
        solutions: Option<Solutions>,
    ) -> Result<Self, Invalid> {
        let (least, most) = match (difficulty, solutions) {
            (None, None) => (1, None),
            (Some(Difficulty::Expert), None) => (1, Some(1)),
            (Some(Difficulty::Hard), None) => (HARD, Some(MEDIUM - 1)),
            (Some(Difficulty::Medium), None) => (MEDIUM, Some(EASY - 1)),
            (Some(Difficulty::Easy), None) => (EASY, None),
            (None, Some(solutions)) => {
                return Self::between(solutions).map_err(|invalid| invalid.inside("solutions"));
            }
            _ => {
                let detail = "give difficulty or solutions, not both";
                return Err(Invalid::value("solutions", detail));
            }
        };
        Ok(Self {
            least,
            most,
            field: "difficulty",
        })
    }

    fn between(Solutions { min, max }: Solutions) -> Result<Self, Invalid> {
        let least = within("min", min, 1..=MOST_SOLUTIONS)?.unwrap_or(1);
        let most = within("max", max, least..=MOST_SOLUTIONS)?;
        Ok(Self {
            least: least as u64,
            most: most.map(|most| most as u64),
            field: "solutions",
        })
    }

    /// How far `count` lies outside.
    pub fn distance(self, count: u64) -> u64 {
        let nearest = count.clamp(self.least, self.most.unwrap_or(u64::MAX));
        count.abs_diff(nearest)
    }

    /// Counting this far shows both whether a level is inside, and its difficulty.
    pub fn count_limit(self) -> u64 {
        self.most.map_or(self.least, |most| most + 1).max(EASY)
    }
}

impl fmt::Display for SolutionRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let solutions = |count| counted(count as usize, "solution");
        match self.most {
            None => write!(formatter, "at least {}", solutions(self.least)),
            Some(most) if most == self.least => write!(formatter, "exactly {}", solutions(most)),
            Some(most) => write!(formatter, "{} to {most} solutions", self.least),
        }
    }
}

/// `expert, 1 solution` or `easy, 16 or more solutions`.
pub(super) fn caption(count: u64, is_exact: bool) -> String {
    let solutions = if is_exact {
        counted(count as usize, "solution")
    } else {
        format!("{count} or more solutions")
    };
    format!("{}, {solutions}", Difficulty::of(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difficulty_reads_back() {
        for difficulty in [1, 2, 4, 16].map(Difficulty::of) {
            assert_eq!(difficulty.to_string().parse(), Ok(difficulty));
        }
        let error = "expret".parse::<Difficulty>().unwrap_err();
        assert!(error.detail.contains("the nearest is expert"), "{error}");
    }

    #[test]
    fn a_constructed_range_is_still_validated() {
        let range =
            |solutions| SolutionRange::new(None, Some(solutions)).map(|range| range.to_string());
        assert_eq!(range(Solutions::between(2, 5)).unwrap(), "2 to 5 solutions");
        assert_eq!(
            range(Solutions::at_least(3)).unwrap(),
            "at least 3 solutions"
        );
        let error = range(Solutions::between(5, 2)).unwrap_err();
        assert_eq!(error.field.as_deref(), Some("solutions.max"));
    }
}
