//! Cards.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;
use utoipa::openapi::schema::{AdditionalProperties, ObjectBuilder, OneOfBuilder};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::hash::hash_text;
use crate::input::{compact_value, fold_name, shorten};

const DEEPEST_VALUE: usize = 16;
/// The most attributes that stand for a card with no name in a message.
const MOST_SHOWN: usize = 8;
const CODE_COLOURS: [&str; 4] = ["red", "green", "blue", "yellow"];

/// Any attributes. Cards are equal if all their attributes are, compared as the rule compares them.
/// It parses from a code such as `R1` or from a JSON object, serialises as the object that it came
/// as, and prints briefly.
///
/// ```
/// use puzzled_core::games::cards::Card;
///
/// let card: Card = "R1".parse()?;
/// assert_eq!(card, r#"{"Colour": "RED", "number": "1"}"#.parse()?);
/// assert_eq!(card.to_string(), "red 1");
/// # Ok::<(), puzzled_core::input::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Card(Arc<Attributes>);

#[derive(Debug)]
struct Attributes {
    given: Map<String, Value>,
    /// By folded name, as trimmed, lower-case text. An attribute with no value is left out.
    values: BTreeMap<String, BTreeSet<String>>,
    hash: u64,
    /// The code or the name that it was written as, which may stand for a card of a deck.
    text: Option<Box<str>>,
}

impl Card {
    /// From an object, or a code such as `R1`.
    pub(super) fn read(value: Value) -> Result<Self, String> {
        match value {
            Value::Object(given) => Self::new(given, None),
            Value::String(code) => Self::from_code(&code).ok_or_else(|| {
                format!(
                    "\"{}\" is not a card's code; give R, G, B or Y and a number, such as R1, or \
                     an object",
                    shorten(&code)
                )
            }),
            other => Err(format!(
                "found {}, but wanted a card: an object of attributes, or a code such as \"R1\"",
                shorten(&other.to_string())
            )),
        }
    }

    /// As [`Card::read`], but any other text is taken for a name, to be looked up in a deck.
    pub(super) fn read_or_name(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(Self::from_code(&text).unwrap_or_else(|| Self::named(&text))),
            other => Self::read(other),
        }
    }

    /// A card that has only a name.
    pub(super) fn named(name: &str) -> Self {
        let given = Map::from_iter([("name".to_owned(), name.into())]);
        Self::new(given, Some(name)).expect("any text is a name")
    }

    pub(super) fn from_code(code: &str) -> Option<Self> {
        let (letter, digits) = code.trim().split_at_checked(1)?;
        let colour = CODE_COLOURS
            .into_iter()
            .find(|colour| colour[..1].eq_ignore_ascii_case(letter))?;
        let digits = digits.trim();
        if digits.starts_with('+') {
            return None;
        }
        let number: u32 = digits.parse().ok()?;
        let given = [("color", Value::from(colour)), ("number", number.into())];
        let given = given.map(|(name, value)| (name.to_owned(), value));
        Self::new(Map::from_iter(given), Some(code)).ok()
    }

    /// The code or the name that it was written as.
    pub(super) fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// The code that reads back as this very card, if there is one.
    pub(super) fn code(&self) -> Option<String> {
        let colour = self.attributes().get("color")?.as_str()?;
        let number = self.attributes().get("number")?.as_u64()?;
        let code = format!("{}{number}", colour.get(..1)?.to_uppercase());
        (Self::from_code(&code)?.attributes() == self.attributes()).then_some(code)
    }

    fn new(given: Map<String, Value>, text: Option<&str>) -> Result<Self, String> {
        let mut values = BTreeMap::new();
        for (name, value) in &given {
            require_keepable(value, DEEPEST_VALUE)
                .map_err(|why| format!("the card's {} {why}", shorten(name)))?;
            let texts: BTreeSet<String> = listed_values(value)
                .map(|value| plain(value).to_lowercase().nfc().collect())
                .collect();
            if !texts.is_empty() && values.insert(fold_name(name), texts).is_some() {
                return Err(format!(
                    "the card has {} twice, spelt in two ways; keep one",
                    shorten(name)
                ));
            }
        }
        let hash = hash_text(&serde_json::to_string(&values).expect("the values are plain text"));
        Ok(Self(Arc::new(Attributes {
            given,
            values,
            hash,
            text: text.map(Box::from),
        })))
    }

    /// The attributes as they were given.
    pub fn attributes(&self) -> &Map<String, Value> {
        &self.0.given
    }

    /// The values of the attribute with this folded name.
    pub(super) fn values(&self, attribute: &str) -> &BTreeSet<String> {
        static NONE: BTreeSet<String> = BTreeSet::new();
        self.0.values.get(attribute).unwrap_or(&NONE)
    }

    /// Equal for equal cards.
    pub(super) fn hash(&self) -> u64 {
        self.0.hash
    }

    /// One attribute as it was given, such as `red` or `red/blue`.
    pub(super) fn show(&self, attribute: &str) -> Option<String> {
        let mut given = self.attributes().iter();
        let (_, value) =
            given.find(|(name, value)| !value.is_null() && fold_name(name) == attribute)?;
        let texts: Vec<String> = listed_values(value).map(plain).collect();
        Some(texts.join("/"))
    }
}

/// Refuses a value that could not be given back as it came.
fn require_keepable(value: &Value, depth: usize) -> Result<(), String> {
    let deeper = |inner| require_keepable(inner, depth - 1);
    // JSON reads a whole number beyond 64 bits as a float, which rounds it.
    let is_huge = |number: f64| number.abs() >= 2f64.powi(63);
    match value {
        _ if depth == 0 => Err(format!("is nested more than {DEEPEST_VALUE} deep")),
        Value::Number(number) if number.is_f64() && number.as_f64().is_some_and(is_huge) => {
            Err("has too many digits for a number; put it in quotes".to_owned())
        }
        Value::Array(items) => items.iter().try_for_each(deeper),
        Value::Object(entries) => entries.values().try_for_each(deeper),
        _ => Ok(()),
    }
}

pub(super) fn listed_values(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter(|value| !value.is_null())
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        // A spreadsheet writes 3 as 3.0.
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        self.0.hash == other.0.hash
            && (Arc::ptr_eq(&self.0, &other.0) || self.0.values == other.0.values)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let all = || {
            let values = self.0.values.keys().filter_map(|name| self.show(name));
            values.take(MOST_SHOWN).collect::<Vec<_>>().join(" ")
        };
        formatter.write_str(&shorten(&self.show("name").unwrap_or_else(all)))
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.given.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(compact_value(deserializer)?).map_err(D::Error::custom)
    }
}

impl PartialSchema for Card {
    fn schema() -> RefOr<Schema> {
        let object =
            ObjectBuilder::new().additional_properties(Some(AdditionalProperties::FreeForm(true)));
        OneOfBuilder::new()
            .description(Some(
                "An object of any attributes, or a code such as `R1`: R, G, B or Y for red, green, \
                 blue or yellow, then the number. Beside a deck, a string may be the `name` of one \
                 of its cards. A list of values makes a wild card. Answers give each card as an \
                 object.",
            ))
            .item(object)
            .item(String::schema())
            .examples([serde_json::json!({"color": "red", "number": 1})])
            .into()
    }
}

impl ToSchema for Card {}
