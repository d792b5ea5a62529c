//! A profile as a request gives it.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::pad::shape::Shape;
use crate::input::{self, Invalid};

/// What a profile counts. Requests may also say `color`, `tpa` (for `two_way`), `cross` (for
/// `plus`), `void_pen` (for `square`) and `one_row` (for `row`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PadProfileKind, example = "combo")]
#[non_exhaustive]
pub enum ProfileKind {
    /// Combos.
    Combo,
    /// Kinds of orb erased.
    Colour,
    /// Combos of exactly 4 orbs.
    #[serde(alias = "tpa")]
    TwoWay,
    /// L shapes.
    L,
    /// T shapes.
    T,
    /// Crosses.
    #[serde(alias = "cross")]
    Plus,
    /// 3×3 squares.
    #[serde(alias = "void_pen")]
    Square,
    /// Combos that hold a full row.
    #[serde(alias = "one_row")]
    Row,
    /// Combos that hold a full column.
    Column,
    /// Combos of 10 orbs or more.
    Soybean,
    /// Combos of a given size.
    Size,
    /// Orbs left on the board.
    Orb,
    /// Combos of a given size or more.
    Connected,
    /// Combos of kinds that must not erase.
    Avoid,
    /// Orbs of some kinds that are left on the board.
    Keep,
    /// The HP that poison and bombs take, in per cent.
    Safe,
    /// The team's damage.
    Damage,
}

impl ProfileKind {
    /// The shape that it counts, if it counts one.
    pub(super) fn shape(self) -> Option<Shape> {
        Some(match self {
            Self::TwoWay => Shape::TwoWay,
            Self::L => Shape::L,
            Self::T => Shape::T,
            Self::Plus => Shape::Plus,
            Self::Square => Shape::Square,
            Self::Row => Shape::Row,
            Self::Column => Shape::Column,
            Self::Soybean => Shape::Soybean,
            _ => return None,
        })
    }
}

impl fmt::Display for ProfileKind {
    /// Writes the name that JSON uses.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for ProfileKind {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        input::from_value(text.into()).map_err(|invalid| invalid.inside("kind"))
    }
}

/// One goal. An option that its kind does not take is refused.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadProfile, example = json!({"kind": "two_way", "orbs": "G", "count": 1}))]
#[non_exhaustive]
pub struct ProfileRequest {
    /// What to count.
    #[schema(example = "two_way")]
    #[serde(alias = "type")]
    pub kind: ProfileKind,
    /// For `combo`: the combos wanted, up to 14; by default `possible_combos`. For `damage`: the
    /// damage wanted. With it, and without `orbs`, only a cheaper path is better after that.
    #[schema(minimum = 0, example = 7)]
    pub target: Option<i64>,
    /// For `combo`: make exactly `target` combos and no more.
    #[schema(default = false, example = true)]
    pub exact: Option<bool>,
    /// The letters of the orbs that count. A `combo` without it counts every kind, whatever the
    /// default. The kinds `orb`, `safe` and `damage` do not take it.
    #[schema(default = "RBGLD", example = "RG")]
    pub orbs: Option<String>,
    /// For `colour`: the kinds wanted, by default all that the board has enough of. For the shapes
    /// and `size`: the combos wanted; by default one meets the goal and more is better. For
    /// `connected`: the combos wanted, by default 1. For `keep`: the orbs to leave, by default all.
    #[schema(minimum = 1, maximum = 42, example = 1)]
    pub count: Option<i64>,
    /// For `colour`: which kinds matter most when not all can be had, by letter. From 0 to 1000,
    /// read to three decimals, and 1 by default.
    #[schema(example = json!({"R": 2}))]
    pub weights: Option<BTreeMap<String, f64>>,
    /// Required by `size`, as the exact number of orbs in a combo, and by `connected`, as the
    /// fewest.
    #[schema(minimum = 3, maximum = 42, example = 6)]
    pub size: Option<i64>,
    /// For `orb`: the most orbs that may be left. By default 5 meets the goal and fewer is better.
    #[schema(minimum = 0, maximum = 42, example = 5)]
    pub remaining: Option<i64>,
    /// For `combo` with `orbs`, `connected`, `size` and the shapes: ask it of every kind in `orbs`,
    /// so that `achieved` is the least among them.
    #[schema(default = false, example = true)]
    pub each: Option<bool>,
    /// For `safe`: the most HP that may be lost, in per cent.
    #[schema(minimum = 0, maximum = 1000, default = 0, example = 20)]
    pub percent: Option<f64>,
}

impl From<ProfileKind> for ProfileRequest {
    fn from(kind: ProfileKind) -> Self {
        Self::new(kind)
    }
}

impl ProfileRequest {
    /// A profile with every option at its default.
    pub fn new(kind: ProfileKind) -> Self {
        Self {
            kind,
            target: None,
            exact: None,
            orbs: None,
            count: None,
            weights: None,
            size: None,
            remaining: None,
            each: None,
            percent: None,
        }
    }
}
