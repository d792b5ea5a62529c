//! A serde reader over a JSON value that matches names loosely and words its errors for users.
//!
//! Request types derive `Deserialize` as usual, but avoid `flatten` and `untagged`: both buffer
//! their input and so bypass this reader.

use std::fmt::Display;

use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde_json::{Map, Value};

use super::fields::{known_field, one_of};
use super::{Fault, Invalid, shorten};

impl de::Error for Invalid {
    fn custom<T: Display>(message: T) -> Self {
        Invalid::new(Fault::InvalidValue, None, message.to_string())
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Unit => "null".to_owned(),
            other => shorten(&other.to_string()),
        };
        Self::custom(format!("found {found}, but wanted {wanted}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Invalid::missing(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Invalid::repeated(field)
    }
}

pub(super) struct Lenient(pub Value);

impl Lenient {
    fn mismatch<T>(&self, wanted: &str) -> Result<T, Invalid> {
        Err(de::Error::custom(format!(
            "found {}, but wanted {wanted}",
            shorten(&self.0.to_string())
        )))
    }
}

macro_rules! require_type {
    ($($method:ident: $fits:ident, $wanted:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
            if self.0.$fits() { self.deserialize_any(visitor) } else { self.mismatch($wanted) }
        }
    )*};
}

macro_rules! read_as_i64 {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
            self.deserialize_i64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient {
    type Error = Invalid;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(whole), _) => visitor.visit_i64(whole),
                (_, Some(large)) => visitor.visit_u64(large),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_string(text),
            Value::Array(items) => visitor.visit_seq(Items(items.into_iter().enumerate())),
            Value::Object(object) => visitor.visit_map(Entries {
                keeps_nulls: true,
                ..Entries::new(object, None)
            }),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        match self.0 {
            Value::Object(object) => visitor.visit_map(Entries::new(object, None)),
            _ => self.mismatch("an object"),
        }
    }

    require_type! {
        deserialize_bool: is_boolean, "true or false";
        deserialize_f64: is_number, "a number";
        deserialize_string: is_string, "a string";
        deserialize_seq: is_array, "a list";
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        const EXACT: f64 = (1u64 << 53) as f64;
        match (self.0.as_i64(), self.0.as_f64()) {
            (Some(whole), _) => visitor.visit_i64(whole),
            (_, Some(number)) if number.abs() >= EXACT => {
                self.mismatch("a far smaller whole number")
            }
            (_, Some(number)) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            _ if self.0.is_string() => self.mismatch("a whole number, without quotes"),
            _ => self.mismatch("a whole number"),
        }
    }

    read_as_i64! {
        deserialize_i8 deserialize_i16 deserialize_i32
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        if self.0.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        match self.0 {
            Value::Object(object) => visitor.visit_map(Entries::new(object, Some(fields))),
            _ if let [first, second] = fields => {
                self.mismatch(&format!("an object, {{\"{first}\": …, \"{second}\": …}}"))
            }
            _ => self.mismatch("an object, {…}"),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        let variant = variants[one_of(&self.0, variants)?];
        visitor.visit_enum(StrDeserializer::new(variant))
    }

    serde::forward_to_deserialize_any! {
        f32 char str bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct identifier ignored_any
    }
}

struct Items(std::iter::Enumerate<std::vec::IntoIter<Value>>);

impl<'de> SeqAccess<'de> for Items {
    type Error = Invalid;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Invalid> {
        let read = |(index, item)| {
            seed.deserialize(Lenient(item))
                .map_err(|error| error.inside(&format!("[{index}]")))
        };
        self.0.next().map(read).transpose()
    }
}

struct Entries {
    entries: serde_json::map::IntoIter,
    /// The fields of a struct; a map takes any key.
    fields: Option<&'static [&'static str]>,
    /// In a request's own fields `null` means the default, but a user's data keeps it.
    keeps_nulls: bool,
    pending: (String, Value),
}

impl Entries {
    fn new(object: Map<String, Value>, fields: Option<&'static [&'static str]>) -> Self {
        Self {
            entries: object.into_iter(),
            fields,
            keeps_nulls: false,
            pending: Default::default(),
        }
    }
}

impl<'de> MapAccess<'de> for Entries {
    type Error = Invalid;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Invalid> {
        for (mut key, value) in self.entries.by_ref() {
            if let Some(fields) = self.fields {
                known_field(&key, fields)?.clone_into(&mut key);
            }
            if self.keeps_nulls || !value.is_null() {
                self.pending = (key, value);
                return seed
                    .deserialize(StrDeserializer::new(&self.pending.0))
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Invalid> {
        let (key, value) = std::mem::take(&mut self.pending);
        seed.deserialize(Lenient(value))
            .map_err(|error| error.inside(&shorten(&key)))
    }
}
