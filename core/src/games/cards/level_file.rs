//! The level file that a designer pastes into a game: Python literals, a card to a line.

use std::fmt::Write;

use serde_json::Value;

use super::{Card, GeneratedLevel, Slot};
use crate::games::headings::heading;

/// One level, under a comment with its number and grade.
pub fn level_file(level: &GeneratedLevel, number: usize) -> String {
    let mut lines = vec![
        heading(number, &level.caption()),
        format!("rule = {}", string(&level.rule.to_string())),
        "free_cards = [".to_owned(),
    ];
    for free in &level.free_cards {
        lines.push(format!("    {},", card(free)));
    }
    lines.extend(["]".to_owned(), "level_layout = [".to_owned()]);
    for row in level.level_layout.rows() {
        lines.push("    [".to_owned());
        lines.extend(row.iter().map(|slot| match slot {
            Slot::Hole => "        \"#\",".to_owned(),
            Slot::Open => "        None,".to_owned(),
            Slot::Card(lock) => format!("        {},  # locked card", card(lock)),
        }));
        lines.push("    ],".to_owned());
    }
    lines.join("\n") + "\n]\n"
}

fn card(card: &Card) -> String {
    literal(&card.attributes().clone().into())
}

fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => string(text),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(literal).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{}: {}", string(key), literal(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

/// Whatever an editor might take for a line break, or would not show, is escaped.
fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\0'..' '
            | '\u{7f}'..'\u{a0}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}' => {
                write!(quoted, "\\u{:04x}", u32::from(letter))
                    .expect("writing to a string cannot fail");
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
