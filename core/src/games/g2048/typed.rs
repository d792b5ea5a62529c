//! A board in any of the forms that people type, brought to rows of numbers.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::PartialSchema;
use utoipa::openapi::schema::{
    ArrayBuilder, KnownFormat, ObjectBuilder, OneOfBuilder, SchemaFormat, SchemaType, Type,
};

use super::board::{LONGEST_SIDE, SHORTEST_SIDE};
use crate::games::Cell;
use crate::games::wording::counted;
use crate::input::shorten;

/// `None` is an empty cell, as 0 is.
pub(super) type Row = Vec<Option<i64>>;

/// Editors and web pages leave these in text.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

/// Reads a request's field.
pub(super) fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Row>, D::Error> {
    Ok(Typed::deserialize(deserializer)?.0)
}

/// The forms of such a field.
pub(super) fn schema(description: &str) -> OneOfBuilder {
    forms(Type::Array.into()).description(Some(description))
}

/// The same for a field that may be `null`.
pub(super) fn optional_schema(description: &str) -> OneOfBuilder {
    forms(SchemaType::from_iter([Type::Array, Type::Null])).description(Some(description))
}

fn forms(type_of_rows: SchemaType) -> OneOfBuilder {
    let tile = ObjectBuilder::new()
        .schema_type(SchemaType::from_iter([Type::Integer, Type::Null]))
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64)))
        .build();
    let list = |least: usize, most: usize| {
        ArrayBuilder::new()
            .min_items(Some(least))
            .max_items(Some(most))
    };
    let rows = || list(SHORTEST_SIDE, LONGEST_SIDE);
    let cells = list(SHORTEST_SIDE.pow(2), LONGEST_SIDE.pow(2));
    let row = ArrayBuilder::new().items(tile.clone());
    OneOfBuilder::new()
        .item(rows().schema_type(type_of_rows).items(row))
        .item(cells.items(tile))
        .item(rows().items(String::schema()))
        .item(String::schema())
}

/// A board's rows, whose sides and tiles are not yet checked.
pub(super) struct Typed(pub Vec<Row>);

impl Typed {
    /// Rows that are set apart by `/` or line breaks, or all the cells of a square on one line.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let text = text.replace(INVISIBLE, "");
        let lines = text.split(['/', '\n', '\r']);
        // Tabs alone are a spreadsheet's empty row.
        let lines = lines.filter(|line| line.contains('\t') || !line.trim().is_empty());
        match Self::from_lines(lines)? {
            Self(mut rows) if rows.len() == 1 => Self::from_cells(rows.remove(0)),
            board => Ok(board),
        }
    }

    fn from_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let rows = lines.enumerate().map(|(row, line)| read_row(row, line));
        let rows = rows.collect::<Result<Vec<Row>, String>>()?;
        refuse_blank_lines(&rows)?;
        Ok(Self(rows))
    }

    fn from_cells(cells: Row) -> Result<Self, String> {
        let side = cells.len().isqrt();
        if side < SHORTEST_SIDE || side * side != cells.len() {
            let cells = counted(cells.len(), "cell");
            return Err(format!(
                "a board of {cells} in one run is no square, so its shape is unknown; give it as \
                 rows, in lists or with / between them"
            ));
        }
        Ok(Self(cells.chunks(side).map(<[_]>::to_vec).collect()))
    }

    fn from_entries(entries: Vec<Entry>) -> Result<Self, String> {
        let mut cells = Vec::new();
        let mut lines = Vec::new();
        let mut rows = Vec::new();
        for entry in entries {
            match entry {
                Entry::Cell(cell) => cells.push(cell),
                Entry::Line(line) => lines.push(line.replace(INVISIBLE, "")),
                Entry::Row(row) => rows.push(row),
            }
        }
        match (cells.len(), lines.len(), rows.len()) {
            (0, 0, _) => Ok(Self(rows)),
            (0, _, 0) => Self::from_lines(lines.iter().map(String::as_str)),
            (_, 0, 0) => Self::from_cells(cells),
            _ => Err(
                "the board mixes forms; give only rows as lists, only rows as strings, or only \
                 numbers"
                    .to_owned(),
            ),
        }
    }
}

/// Nothing between two commas or tabs is an empty cell, as in a spreadsheet. Only such a blank is
/// `None` here.
fn read_row(row: usize, line: &str) -> Result<Row, String> {
    let separator = if line.contains(',') { ',' } else { '\t' };
    let mut cells = Vec::new();
    for part in line.split(separator) {
        if part.trim().is_empty() {
            cells.push(None);
        }
        for word in part.split_whitespace() {
            cells.push(Some(read_tile(word, Cell::new(row, cells.len()))?));
        }
    }
    Ok(cells)
}

fn read_tile(word: &str, cell: Cell) -> Result<i64, String> {
    if word == "." {
        return Ok(0);
    }
    word.parse().map_err(|_| {
        format!(
            "\"{}\" at {cell} is not a tile; give a power of 2, or 0 or . for none, with spaces or \
             commas between the cells",
            shorten(word)
        )
    })
}

/// A row or a column of blanks may be empty cells, or stray separators such as a comma at the end
/// of each row. The two are different boards.
fn refuse_blank_lines(rows: &[Row]) -> Result<(), String> {
    let width = rows.iter().map(Vec::len).min().unwrap_or(0);
    let is_blank_row = |row: &Row| row.iter().all(Option::is_none);
    let is_blank_column = |&column: &usize| rows.iter().all(|row| row[column].is_none());
    let line = if let Some(row) = rows.iter().position(is_blank_row) {
        format!("row {row}")
    } else if let Some(column) = (0..width).find(is_blank_column) {
        format!("column {column}")
    } else {
        return Ok(());
    };
    Err(format!(
        "{line} (counted from 0) is blank throughout; write 0 or . in it if it is part of the \
         board, or else remove its commas or tabs"
    ))
}

impl<'de> Deserialize<'de> for Typed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoardVisitor)
    }
}

struct BoardVisitor;

impl<'de> Visitor<'de> for BoardVisitor {
    type Value = Typed;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of rows, or a string with / between the rows")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Typed, E> {
        Typed::from_text(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Typed, A::Error> {
        let entries = Vec::deserialize(SeqAccessDeserializer::new(entries))?;
        Typed::from_entries(entries).map_err(A::Error::custom)
    }
}

/// One entry of a board that is given as a list.
enum Entry {
    Cell(Option<i64>),
    Line(String),
    Row(Row),
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row or a tile")
    }

    fn visit_unit<E>(self) -> Result<Entry, E> {
        Ok(Entry::Cell(None))
    }

    fn visit_i64<E>(self, tile: i64) -> Result<Entry, E> {
        Ok(Entry::Cell(Some(tile)))
    }

    fn visit_u64<E: Error>(self, tile: u64) -> Result<Entry, E> {
        self.visit_i64(whole_number(tile)?)
    }

    fn visit_f64<E: Error>(self, tile: f64) -> Result<Entry, E> {
        self.visit_i64(whole_number(tile)?)
    }

    fn visit_str<E>(self, line: &str) -> Result<Entry, E> {
        Ok(Entry::Line(line.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Entry, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cells)).map(Entry::Row)
    }
}

/// Reads a number as a request's whole numbers are read, so that `2.0` is 2.
pub(super) fn whole_number<E: Error>(number: impl Into<serde_json::Value>) -> Result<i64, E> {
    crate::input::from_value(number.into()).map_err(E::custom)
}
