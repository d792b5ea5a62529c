//! The sizes that a designer allows.

use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::cards::board::{Layout, MOST_SLOTS};
use crate::input::{Invalid, shorten};

/// The rows and columns of a level, each exact or with an upper bound.
#[derive(Clone, Debug)]
pub struct LevelSize {
    heights: RangeInclusive<usize>,
    widths: RangeInclusive<usize>,
}

impl LevelSize {
    /// Just this many rows and columns, which may make 64 slots at most.
    pub fn exactly(rows: usize, columns: usize) -> Result<Self, Invalid> {
        Self::read(&json!([rows, columns])).map_err(|detail| Invalid::value("level_size", detail))
    }

    /// Any size with no more rows and columns than these, and no more than 64 slots.
    pub fn at_most(rows: usize, columns: usize) -> Result<Self, Invalid> {
        let bounds = json!([format!("<={rows}"), format!("<={columns}")]);
        Self::read(&bounds).map_err(|detail| Invalid::value("level_size", detail))
    }

    pub(super) fn row(width: usize) -> Self {
        Self {
            heights: 1..=1,
            widths: width..=width,
        }
    }

    fn read(value: &Value) -> Result<Self, String> {
        let sides = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        let (heights, widths) = match sides {
            [width] => (1..=1, read_side(width)?),
            [height, width] => (read_side(height)?, read_side(width)?),
            sides => {
                return Err(format!(
                    "found {} numbers, but wanted [slots in a row] or [rows, columns]",
                    sides.len()
                ));
            }
        };
        match heights.start() * widths.start() {
            ..=MOST_SLOTS => Ok(Self { heights, widths }),
            slots => Err(format!(
                "that is {slots} slots, but a level may have {MOST_SLOTS} at most"
            )),
        }
    }

    pub(super) fn layouts(&self) -> Vec<Layout> {
        let mut layouts = Vec::new();
        for height in self.heights.clone() {
            let widths = self
                .widths
                .clone()
                .filter(|width| height * width <= MOST_SLOTS);
            layouts.extend(widths.map(|width| Layout::open(height, width)));
        }
        layouts
    }
}

fn read_side(side: &Value) -> Result<RangeInclusive<usize>, String> {
    let text = side
        .as_str()
        .map_or_else(|| side.to_string(), |text| text.trim().to_owned());
    let bound = ["<=", "<", "≤"]
        .into_iter()
        .find_map(|sign| text.strip_prefix(sign));
    match bound.unwrap_or(&text).trim().trim_end_matches(".0").parse() {
        Ok(length @ 1..=MOST_SLOTS) if bound.is_some() => Ok(1..=length),
        Ok(length @ 1..=MOST_SLOTS) => Ok(length..=length),
        _ => Err(format!(
            "found {}, but wanted a whole number from 1 to {MOST_SLOTS}, or a bound such as \
             \"<=4\"; a size is [slots] or [rows, columns]",
            shorten(&side.to_string())
        )),
    }
}

impl<'de> Deserialize<'de> for LevelSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl PartialSchema for LevelSize {
    fn schema() -> RefOr<Schema> {
        let exact = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(1))
            .maximum(Some(MOST_SLOTS));
        let bound = ObjectBuilder::new()
            .schema_type(Type::String)
            .pattern(Some("^<=?[1-9][0-9]?$"));
        ArrayBuilder::new()
            .description(Some(
                "`[4]` is a row of 4, and `[3, 4]` is 3 rows of 4, up to 64 slots. `\"<=4\"` and \
                 `\"<4\"` both mean not over 4.",
            ))
            .items(OneOfBuilder::new().item(exact).item(bound))
            .min_items(Some(1))
            .max_items(Some(2))
            .examples([json!([3, 4])])
            .into()
    }
}

impl ToSchema for LevelSize {
    fn name() -> std::borrow::Cow<'static, str> {
        "CardsLevelSize".into()
    }
}
