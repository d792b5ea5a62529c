//! Cards, rules and layouts as text.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::board::{Layout, Slot};
use super::card::Card;
use super::rule::Rule;
use crate::input::{Invalid, parse_literals};

impl FromStr for Card {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let value = if text.trim_start().starts_with('{') {
            parse_literals(text)?
        } else {
            text.into()
        };
        Self::read(value).map_err(|detail| Invalid::value("card", detail))
    }
}

impl FromStr for Rule {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::read(&text.into()).map_err(|detail| Invalid::value("rule", detail))
    }
}

impl FromStr for Layout {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let rows = if text.starts_with('[') {
            parse_literals(text)?
        } else {
            text.split(['/', '\n'])
                .filter(|row| !row.trim().is_empty())
                .map(row_as_json)
                .collect()
        };
        Self::read(rows).map_err(|detail| Invalid::value("level_layout", detail))
    }
}

fn row_as_json(row: &str) -> Value {
    row.split(|letter: char| letter == ',' || letter.is_whitespace())
        .filter(|word| !word.is_empty())
        .map(|word| match word {
            "." | "null" => Value::Null,
            _ => word.into(),
        })
        .collect()
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rows: Option<Vec<String>> = self.rows().iter().map(|row| row_as_codes(row)).collect();
        let separator = if formatter.alternate() { "\n" } else { " / " };
        match rows {
            Some(rows) => formatter.write_str(&rows.join(separator)),
            None => write!(formatter, "{}", serde_json::json!(self)),
        }
    }
}

/// `None` if the row would not read back: it is empty, or one of its cards has no code.
fn row_as_codes(row: &[Slot]) -> Option<String> {
    let word = |slot: &Slot| match slot {
        Slot::Hole => Some("#".to_owned()),
        Slot::Open => Some(".".to_owned()),
        Slot::Card(card) => card.code(),
    };
    let words: Vec<String> = row.iter().map(word).collect::<Option<_>>()?;
    (!words.is_empty()).then(|| words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_prints_as_it_was_written() {
        for text in [
            "R1 . . B7 / # . Y12",
            r#"[[{"color":"red","number":1,"art":"fox"},null]]"#,
            r#"[[{"color":"rose","number":1},null]]"#,
            "[[],[null]]",
        ] {
            let layout: Layout = text.parse().unwrap();
            assert_eq!(layout.to_string(), text);
            assert_eq!(format!("{layout:#}").parse(), Ok(layout));
        }
    }

    #[test]
    fn bad_text_is_told_its_fault() {
        for (error, cause) in [
            ("R1 . / X9".parse::<Layout>().unwrap_err(), "at [1, 0]"),
            ("".parse::<Layout>().unwrap_err(), "0 slots"),
            ("red".parse::<Card>().unwrap_err(), "not a card's code"),
            (" , ".parse::<Rule>().unwrap_err(), "no attribute"),
        ] {
            assert!(error.detail.contains(cause), "{error}");
        }
    }
}
