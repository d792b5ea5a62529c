//! Layouts and levels.

use std::ops::{Index, IndexMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::card::Card;
use super::rule::Rule;
use crate::games::Cell;
use crate::games::wording::counted;
use crate::input::{Invalid, compact_value};

/// The most slots of a level, open or locked; also the most rows, and the most cells in a row.
pub(super) const MOST_SLOTS: usize = 64;

type ReadCard = fn(Value) -> Result<Card, String>;

/// What a cell of a layout holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    /// `"#"`: no slot.
    Hole,
    /// `null`
    Open,
    /// In a level, a locked card.
    Card(Card),
}

impl Slot {
    /// The card, if it holds one.
    pub fn card(&self) -> Option<&Card> {
        if let Self::Card(card) = self {
            Some(card)
        } else {
            None
        }
    }

    fn read(value: Value, read_card: ReadCard) -> Result<Self, String> {
        match value {
            Value::Null => Ok(Self::Open),
            Value::String(text) if text.trim() == "#" => Ok(Self::Hole),
            Value::Array(_) => {
                Err("a list is not a slot; give rows only, or one row alone".to_owned())
            }
            card => read_card(card)
                .map(Self::Card)
                .map_err(|why| why + "; null is an open slot, and \"#\" none"),
        }
    }
}

impl Serialize for Slot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Hole => serializer.serialize_str("#"),
            Self::Open => serializer.serialize_none(),
            Self::Card(card) => card.serialize(serializer),
        }
    }
}

/// Rows of slots. A short row ends in holes.
///
/// As text, a slot is a card's code, `.` if it is open or `#` for a hole, and a slash or a line
/// break ends a row. A layout with a card that has no code prints as JSON, which parses too.
///
/// ```
/// use puzzled_core::games::Cell;
/// use puzzled_core::games::cards::{Layout, Slot};
///
/// let mut layout: Layout = r##"[["R1", null], ["#", null]]"##.parse()?;
/// layout[Cell::new(0, 1)] = Slot::Card("R3".parse()?);
/// assert_eq!(layout.to_string(), "R1 R3 / # .");
/// # Ok::<(), puzzled_core::input::Invalid>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Layout(pub(super) Vec<Vec<Slot>>);

impl Layout {
    pub(super) fn open(height: usize, width: usize) -> Self {
        Self(vec![vec![Slot::Open; width]; height])
    }

    pub(super) fn read(value: Value) -> Result<Self, String> {
        Self::read_with(value, Card::read)
    }

    pub(super) fn read_with(value: Value, read_card: ReadCard) -> Result<Self, String> {
        let rows = match value {
            Value::Array(rows) if rows.iter().all(Value::is_array) => rows,
            Value::Array(_) => vec![value],
            _ => {
                return Err(
                    "give a list of rows, or one row alone, such as [\"R1\", null, \"#\"]"
                        .to_owned(),
                );
            }
        };
        let mut layout = Self::default();
        for (row, values) in rows.into_iter().enumerate() {
            let Value::Array(values) = values else {
                unreachable!("every row is a list")
            };
            let mut slots = Vec::with_capacity(values.len());
            for (column, value) in values.into_iter().enumerate() {
                slots.push(
                    Slot::read(value, read_card)
                        .map_err(|why| format!("at [{row}, {column}], {why}"))?,
                );
            }
            layout.0.push(slots);
        }
        let slots = layout.slots().count();
        let (height, width) = layout.size();
        if !(1..=MOST_SLOTS).contains(&slots) {
            return Err(format!(
                "the layout has {slots} slots, but must have from 1 to {MOST_SLOTS}"
            ));
        }
        if height.max(width) > MOST_SLOTS {
            return Err(format!(
                "the layout is {height} by {width} with its holes, but a side may be {MOST_SLOTS} \
                 at most"
            ));
        }
        Ok(layout)
    }

    /// The rows from the top.
    pub fn rows(&self) -> &[Vec<Slot>] {
        &self.0
    }

    /// Height and width.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0.iter().map(Vec::len).max().unwrap_or(0))
    }

    /// Every cell that is not a hole, in row order.
    pub fn slots(&self) -> impl Iterator<Item = Cell> {
        let cells = (0..self.0.len())
            .flat_map(|row| (0..self.0[row].len()).map(move |column| Cell::new(row, column)));
        cells.filter(|&cell| self[cell] != Slot::Hole)
    }

    /// The cells of the open slots, in row order.
    pub fn open_slots(&self) -> impl Iterator<Item = Cell> {
        self.slots().filter(|&cell| self[cell] == Slot::Open)
    }

    /// The cards that it holds, in row order.
    pub fn cards(&self) -> impl Iterator<Item = &Card> + Clone {
        self.0.iter().flatten().filter_map(Slot::card)
    }
}

pub(super) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1
}

impl Index<Cell> for Layout {
    type Output = Slot;

    fn index(&self, cell: Cell) -> &Slot {
        self.0
            .get(cell.row)
            .and_then(|row| row.get(cell.column))
            .unwrap_or(&Slot::Hole)
    }
}

impl IndexMut<Cell> for Layout {
    fn index_mut(&mut self, cell: Cell) -> &mut Slot {
        &mut self.0[cell.row][cell.column]
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(compact_value(deserializer)?).map_err(D::Error::custom)
    }
}

impl PartialSchema for Layout {
    fn schema() -> RefOr<Schema> {
        let slot = OneOfBuilder::new()
            .item(Ref::from_schema_name("Card"))
            .item(ObjectBuilder::new().schema_type(Type::Null));
        let row = Schema::from(ArrayBuilder::new().items(slot).max_items(Some(MOST_SLOTS)));
        let rows = ArrayBuilder::new()
            .items(RefOr::T(row.clone()))
            .min_items(Some(1))
            .max_items(Some(MOST_SLOTS));
        OneOfBuilder::new()
            .description(Some(
                "Rows of cards (locked), `null` (open) and `\"#\"` (no slot), with up to 64 slots. \
                 In a request a single row may stand alone.",
            ))
            .item(rows)
            .item(row)
            .examples([json!([["R1", null, null, "B7"]])])
            .into()
    }
}

impl ToSchema for Layout {
    fn name() -> std::borrow::Cow<'static, str> {
        "CardsLayout".into()
    }
}

/// A valid level: it has a free card for each open slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    pub(super) rule: Rule,
    pub(super) free_cards: Vec<Card>,
    pub(super) layout: Layout,
}

impl Level {
    /// The level in which `free_cards` go into the open slots of `layout`. It is refused if their
    /// numbers differ, or if `rule` names an attribute that looks like a typo.
    pub fn new(rule: Rule, free_cards: Vec<Card>, layout: Layout) -> Result<Self, Invalid> {
        let open = layout.open_slots().count();
        if free_cards.len() != open {
            let cards = counted(free_cards.len(), "card");
            let slots = counted(open, "open slot");
            let detail = format!(
                "free_cards has {cards}, but level_layout has {slots}; give one for each null"
            );
            return Err(Invalid::value("free_cards", detail));
        }
        rule.require_known(free_cards.iter().chain(layout.cards()))?;
        Ok(Self {
            rule,
            free_cards,
            layout,
        })
    }

    /// What makes two cards match.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The cards to place.
    pub fn free_cards(&self) -> &[Card] {
        &self.free_cards
    }

    /// The slots, with the locked cards.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}
