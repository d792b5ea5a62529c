//! The rule by which cards match.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use utoipa::openapi::schema::OneOfBuilder;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::card::{Card, listed_values};
use crate::input::{Invalid, fold_name, match_name, shorten};

/// A rule may name these even if no card has them.
const USUAL_ATTRIBUTES: [&str; 4] = ["color", "number", "symbol", "origin"];
const MOST_RULE_ATTRIBUTES: usize = 16;

/// The attributes in one of which neighbours must share a value. It parses, prints and serialises
/// as `color,number`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    given: Vec<String>,
    folded: Vec<String>,
}

impl Rule {
    pub(super) fn read(value: &Value) -> Result<Self, String> {
        let rule = Self::read_any(value)?;
        if rule.given.is_empty() {
            return Err("the rule names no attribute; give some, such as \"color,number\"".into());
        }
        Ok(rule)
    }

    /// It may name no attribute.
    fn read_any(value: &Value) -> Result<Self, String> {
        let parts: Vec<&str> = listed_values(value)
            .map(Value::as_str)
            .collect::<Option<_>>()
            .ok_or("give attributes' names, such as \"color,number\" or [\"color\", \"number\"]")?;
        let names = parts.iter().flat_map(|part| part.split([',', '|']));
        let mut rule = Self::default();
        for name in names.map(str::trim) {
            if !name.is_empty() && !rule.folded.contains(&fold_name(name)) {
                rule.given.push(name.to_owned());
                rule.folded.push(fold_name(name));
            }
            if rule.given.len() > MOST_RULE_ATTRIBUTES {
                return Err(format!(
                    "the rule may name {MOST_RULE_ATTRIBUTES} attributes at most"
                ));
            }
        }
        Ok(rule)
    }

    /// The attributes' names as they were given.
    pub(super) fn names(&self) -> &[String] {
        &self.given
    }

    /// Their folded names.
    pub(super) fn attributes(&self) -> &[String] {
        &self.folded
    }

    /// The rule less the attribute with this folded name.
    pub(super) fn without(&self, attribute: &str) -> Self {
        let names = self.given.iter().cloned().zip(self.folded.iter().cloned());
        let (given, folded) = names.filter(|(_, name)| name != attribute).unzip();
        Self { given, folded }
    }

    /// Refuses the list `field` if it has an attribute that `rule` lacks.
    pub(super) fn require_within(&self, field: &str, rule: &Self) -> Result<(), Invalid> {
        let mut names = self.given.iter().zip(&self.folded);
        let Some((name, _)) = names.find(|(_, name)| !rule.folded.contains(name)) else {
            return Ok(());
        };
        let detail = format!(
            "{field} names \"{}\", which is not in the rule {}",
            shorten(name),
            shorten(&rule.to_string())
        );
        Err(Invalid::value(field, detail))
    }

    /// Refuses an attribute that none of `cards` has, as a typo.
    pub(super) fn require_known<'a>(
        &self,
        cards: impl Iterator<Item = &'a Card>,
    ) -> Result<(), Invalid> {
        // These keep the advice short, whatever the cards hold.
        const LONG_NAME: usize = 40;
        const MOST_LISTED: usize = 40;

        let names = cards
            .flat_map(|card| card.attributes().keys())
            .map(String::as_str);
        let known: BTreeSet<&str> = names.chain(USUAL_ATTRIBUTES).collect();
        let folded: BTreeSet<String> = known.iter().map(|name| fold_name(name)).collect();
        let mut wanted = self.given.iter().zip(&self.folded);
        let Some((name, _)) = wanted.find(|(_, name)| !folded.contains(*name)) else {
            return Ok(());
        };
        let listed: Vec<&str> = known
            .into_iter()
            .filter(|name| name.len() < LONG_NAME)
            .take(MOST_LISTED)
            .collect();
        let advice = match_name(name, &listed).err().unwrap_or_default();
        Err(Invalid::value(
            "rule",
            format!("no card has the attribute \"{}\"; {advice}", shorten(name)),
        ))
    }
}

/// Reads a field that is written as a rule is, but may be empty.
pub(super) fn read_attributes<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Rule>, D::Error> {
    let value = Option::<Value>::deserialize(field)?;
    let attributes = value.as_ref().map(Rule::read_any).transpose();
    attributes.map_err(D::Error::custom)
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.given.join(","))
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl PartialSchema for Rule {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .description(Some(
                "Neighbours must share a value in at least one of these attributes: \
                 `color,number`, `color|number` or a list.",
            ))
            .item(String::schema())
            .item(Vec::<String>::schema())
            .examples(["color,number"])
            .into()
    }
}

impl ToSchema for Rule {
    fn name() -> std::borrow::Cow<'static, str> {
        "CardsRule".into()
    }
}
