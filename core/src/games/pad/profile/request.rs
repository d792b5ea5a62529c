//! A profile as a request gives it.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::colour::ColourGoal;
use super::combo::ComboGoal;
use super::goal::Goal;
use super::orbs_left::OrbsLeftGoal;
use super::outcome::MOST_COMBOS;
use super::shaped::{Form, ShapedGoal};
use crate::games::pad::board::{Board, Orb, OrbSet, Size};
use crate::games::pad::notation::read_orb_set;
use crate::games::pad::rules::{Matching, TRIPLE};
use crate::games::pad::shape::Shape;
use crate::input::{self, Invalid, shorten, within};

const HEAVIEST_WEIGHT: f64 = 1000.0;
/// The default weight, 1. Weights are held in thousandths, so that ranks are integers.
const UNIT_WEIGHT: u32 = 1000;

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
    /// For `combo`: the combos wanted, after which only a shorter path is better. By default
    /// `max_combos`.
    #[schema(minimum = 0, maximum = 14, example = 7)]
    pub target: Option<i64>,
    /// For `combo`: make exactly `target` combos and no more.
    #[schema(default = false, example = true)]
    pub exact: Option<bool>,
    /// For `colour`, the shapes and `size`: the letters of the orbs that count.
    #[schema(default = "RBGLD", example = "RG")]
    pub orbs: Option<String>,
    /// For `colour`: the kinds wanted, by default all that the board has enough of. For the shapes
    /// and `size`: the combos wanted; by default one meets the goal and more is better.
    #[schema(minimum = 1, maximum = 14, example = 1)]
    pub count: Option<i64>,
    /// For `colour`: which kinds matter most when not all can be had, by letter. From 0 to 1000,
    /// read to three decimals, and 1 by default.
    #[schema(example = json!({"R": 2}))]
    pub weights: Option<BTreeMap<String, f64>>,
    /// For `size`, which requires it: the exact number of orbs in the combo.
    #[schema(minimum = 3, maximum = 42, example = 6)]
    pub size: Option<i64>,
    /// For `orb`: the most orbs that may be left. By default 5 meets the goal and fewer is better.
    #[schema(minimum = 0, maximum = 42, example = 5)]
    pub remaining: Option<i64>,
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
        }
    }

    pub(super) fn goal(&self, board: &Board, matching: Matching) -> Result<Box<dyn Goal>, Invalid> {
        let shape =
            |shape| self.shaped_goal(Form::Shape(shape), &["orbs", "count"], board, matching);
        match self.kind {
            ProfileKind::Combo => self.combo_goal(board, matching),
            ProfileKind::Colour => self.colour_goal(board, matching),
            ProfileKind::TwoWay => shape(Shape::TwoWay),
            ProfileKind::L => shape(Shape::L),
            ProfileKind::T => shape(Shape::T),
            ProfileKind::Plus => shape(Shape::Plus),
            ProfileKind::Square => shape(Shape::Square),
            ProfileKind::Row => shape(Shape::Row),
            ProfileKind::Column => shape(Shape::Column),
            ProfileKind::Soybean => shape(Shape::Soybean),
            ProfileKind::Size => self.size_goal(board, matching),
            ProfileKind::Orb => self.orbs_left_goal(matching),
        }
    }

    fn combo_goal(&self, board: &Board, matching: Matching) -> Result<Box<dyn Goal>, Invalid> {
        self.takes_only(&["target", "exact"])?;
        let target = within("target", self.target, 0..=MOST_COMBOS)?;
        Ok(Box::new(ComboGoal {
            target,
            exact: self.exact == Some(true),
            max_combos: matching.max_combos(board),
        }))
    }

    fn colour_goal(&self, board: &Board, matching: Matching) -> Result<Box<dyn Goal>, Invalid> {
        self.takes_only(&["orbs", "count", "weights"])?;
        let orbs = self.orb_set()?;
        let count = within("count", self.count, 1..=MOST_COMBOS)?;
        let available = orbs
            .iter()
            .filter(|&orb| matching.most_combos_of(orb, board) > 0)
            .count();
        Ok(Box::new(ColourGoal {
            orbs,
            count,
            available,
            weights: self.weights_in_thousandths(orbs)?,
        }))
    }

    fn size_goal(&self, board: &Board, matching: Matching) -> Result<Box<dyn Goal>, Invalid> {
        let size = within("size", self.size, TRIPLE..=Size::MOST_CELLS)?;
        let size = size.ok_or_else(|| Invalid::missing("size"))?;
        let options = ["orbs", "count", "size"];
        self.shaped_goal(Form::Size(size), &options, board, matching)
    }

    fn shaped_goal(
        &self,
        form: Form,
        options: &[&str],
        board: &Board,
        matching: Matching,
    ) -> Result<Box<dyn Goal>, Invalid> {
        self.takes_only(options)?;
        let orbs = self.orb_set()?;
        let count = within("count", self.count, 1..=MOST_COMBOS)?;
        Ok(Box::new(ShapedGoal {
            form,
            orbs,
            count,
            board_size: board.size,
            min_erase: matching.min_erase,
        }))
    }

    fn orbs_left_goal(&self, matching: Matching) -> Result<Box<dyn Goal>, Invalid> {
        self.takes_only(&["remaining"])?;
        let remaining = within("remaining", self.remaining, 0..=Size::MOST_CELLS)?;
        Ok(Box::new(OrbsLeftGoal {
            remaining,
            min_erase: matching.min_erase,
        }))
    }

    fn takes_only(&self, options: &[&str]) -> Result<(), Invalid> {
        let given = [
            ("target", self.target.is_some()),
            ("exact", self.exact == Some(true)),
            ("orbs", self.orbs.is_some()),
            ("count", self.count.is_some()),
            ("weights", self.weights.is_some()),
            ("size", self.size.is_some()),
            ("remaining", self.remaining.is_some()),
        ];
        for (option, is_given) in given {
            if is_given && !options.contains(&option) {
                let kind = self.kind;
                let options = options.join(", ");
                let detail =
                    format!("the kind \"{kind}\" has no option {option}; it takes {options}");
                return Err(Invalid::value(option, detail));
            }
        }
        Ok(())
    }

    fn orb_set(&self) -> Result<OrbSet, Invalid> {
        let Some(letters) = &self.orbs else {
            return Ok(OrbSet::ATTACK);
        };
        let orbs = read_orb_set("orbs", letters)?;
        if orbs.len() == 0 {
            let detail = "orbs is empty; give letters, or leave it out for RBGLD";
            return Err(Invalid::value("orbs", detail));
        }
        Ok(orbs)
    }

    fn weights_in_thousandths(&self, orbs: OrbSet) -> Result<[u32; Orb::ALL.len()], Invalid> {
        let mut weights = [None; Orb::ALL.len()];
        for (letters, &weight) in self.weights.iter().flatten() {
            let field = format!("weights.{}", shorten(letters));
            let refuse = |detail: String| Err(Invalid::value(&field, detail));
            if !(0.0..=HEAVIEST_WEIGHT).contains(&weight) {
                return refuse(format!(
                    "the weight is {weight}, but must be from 0 to {HEAVIEST_WEIGHT}"
                ));
            }
            let named: Vec<Orb> = read_orb_set(&field, letters)?.iter().collect();
            let [orb] = named[..] else {
                return refuse("a weight's key is one orb letter, as in {\"R\": 2}".to_owned());
            };
            if !orbs.contains(orb) {
                return refuse(format!(
                    "{orb} has a weight, but is not among orbs; add it there"
                ));
            }
            if weights[orb as usize].is_some() {
                return refuse(format!("{orb} has two weights; keep one"));
            }
            weights[orb as usize] = Some((weight * f64::from(UNIT_WEIGHT)).round() as u32);
        }
        Ok(weights.map(|weight| weight.unwrap_or(UNIT_WEIGHT)))
    }
}
