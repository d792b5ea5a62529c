//! The `size` of a game, which is a side or `[rows, columns]`.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::{
    ArrayBuilder, KnownFormat, ObjectBuilder, OneOfBuilder, Schema, SchemaFormat, Type,
};

use super::board::{LONGEST_SIDE, SHORTEST_SIDE};
use super::typed::whole_number;

pub(super) const DEFAULT_SIDE: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Size {
    Square(i64),
    Rectangle([i64; 2]),
}

impl Size {
    pub fn schema() -> Schema {
        let number = |kind: Type| {
            let format = SchemaFormat::KnownFormat(KnownFormat::Int64);
            ObjectBuilder::new().schema_type(kind).format(Some(format))
        };
        let side = number(Type::Integer)
            .minimum(Some(SHORTEST_SIDE))
            .maximum(Some(LONGEST_SIDE))
            .build();
        let rectangle = ArrayBuilder::new()
            .items(side.clone())
            .min_items(Some(2))
            .max_items(Some(2));
        OneOfBuilder::new()
            .item(side)
            .item(rectangle)
            // The released document gives `null` a format too.
            .item(number(Type::Null))
            .description(Some(
                "The side of a square board, or `[rows, columns]`, which is `3x4` on the command \
                 line. Each game starts on it with two random tiles.",
            ))
            .default(Some(DEFAULT_SIDE.into()))
            .examples([[3, 4]])
            .into()
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SizeVisitor)
    }
}

struct SizeVisitor;

impl<'de> Visitor<'de> for SizeVisitor {
    type Value = Size;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number, or [rows, columns]")
    }

    fn visit_i64<E>(self, side: i64) -> Result<Size, E> {
        Ok(Size::Square(side))
    }

    fn visit_u64<E: Error>(self, side: u64) -> Result<Size, E> {
        whole_number(side).map(Size::Square)
    }

    fn visit_f64<E: Error>(self, side: f64) -> Result<Size, E> {
        whole_number(side).map(Size::Square)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, sides: A) -> Result<Size, A::Error> {
        match Vec::deserialize(SeqAccessDeserializer::new(sides))?[..] {
            [rows, columns] => Ok(Size::Rectangle([rows, columns])),
            _ => Err(A::Error::custom(
                "as a list, size is exactly two numbers, [rows, columns]",
            )),
        }
    }
}
