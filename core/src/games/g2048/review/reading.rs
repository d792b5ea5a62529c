//! Reading the JSON of a review's request, which may be far longer than any other.
//!
//! As a tree, the longest game would take hundreds of megabytes. So its turns are read one by one
//! into their short form, and only the rest is read as usual.

use std::fmt;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::record::{ShortTurn, in_turn};
use crate::games::g2048::play::MOST_RECORDED_MOVES;
use crate::input::{self, Fault, Invalid, LARGEST_REQUEST};

/// The most bytes in a request. The longest game fits with an indent of two spaces.
pub const LARGEST_REVIEW: usize = 20 << 20;
/// Far more than a turn takes, however it is indented.
const LARGEST_TURN: usize = 4096;
/// A string of turns is stored as it is. This leaves room for `\r\n` after each.
const LARGEST_STRING: usize = 10 * MOST_RECORDED_MOVES;

/// The parts of a request that may be long.
#[derive(Default, Deserialize)]
struct Outline<'a> {
    #[serde(borrow, alias = "Turns", alias = "TURNS")]
    turns: Option<&'a RawValue>,
    games: Option<IgnoredAny>,
}

/// The request that `bytes` hold, with its turns as a string.
pub fn read_review(bytes: &[u8]) -> Result<Value, Invalid> {
    let text = input::decode(bytes);
    let outline: Outline = match serde_json::from_str(&text) {
        Ok(outline) => outline,
        // The usual reader words the fault better.
        Err(_) if text.len() <= LARGEST_REQUEST => Outline::default(),
        Err(error) => return Err(input::unreadable(&text, &error)),
    };
    if outline.games.is_some() {
        let detail = "a review takes one game, so there is no field games; from a result of \
            play, send one of its games, as `jq '.games[0]'` gives it";
        return Err(Invalid::new(Fault::UnknownField, Some("games"), detail));
    }
    let turns = outline.turns.map(RawValue::get);
    let Some(turns) = turns.filter(|turns| turns.starts_with(['[', '"'])) else {
        return read_rest(&[&text]);
    };
    // `turns` is a slice of `text`.
    let start = turns.as_ptr().addr() - text.as_ptr().addr();
    let mut request = read_rest(&[&text[..start], "[]", &text[start + turns.len()..]])?;
    input::replace_field(&mut request, "turns", shortened(turns)?);
    Ok(request)
}

fn read_rest(parts: &[&str]) -> Result<Value, Invalid> {
    if parts.iter().map(|part| part.len()).sum::<usize>() > LARGEST_REQUEST {
        let detail = format!(
            "apart from its list of turns, a request may have {LARGEST_REQUEST} bytes at most"
        );
        return Err(Invalid::new(Fault::InvalidValue, None, detail));
    }
    input::parse_json(parts.concat().as_bytes())
}

/// A list or a string of turns, as a string.
fn shortened(turns: &str) -> Result<Value, Invalid> {
    if turns.starts_with('"') {
        if turns.len() > LARGEST_STRING {
            let detail = format!("as a string, turns may have {LARGEST_STRING} bytes at most");
            return Err(Invalid::value("turns", detail));
        }
        return input::parse_json(turns.as_bytes());
    }
    let entries = serde_json::Deserializer::from_str(turns)
        .deserialize_seq(EntriesVisitor)
        .map_err(|error| input::unreadable(turns, &error))?;
    let mut text = String::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let turn = read_turn(entry.get()).map_err(|invalid| in_turn(index, invalid))?;
        text.extend(turn.letters());
        text.push(' ');
    }
    Ok(text.into())
}

fn read_turn(json: &str) -> Result<ShortTurn, Invalid> {
    if json.len() > LARGEST_TURN {
        let detail = format!("a turn may have {LARGEST_TURN} bytes at most");
        return Err(Invalid::new(Fault::InvalidValue, None, detail));
    }
    ShortTurn::new(input::from_json(json.as_bytes())?)
}

/// Keeps a list's entries as text, up to the one that makes it too long.
struct EntriesVisitor;

impl<'de> Visitor<'de> for EntriesVisitor {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = list.next_element()? {
            if entries.len() <= MOST_RECORDED_MOVES {
                entries.push(entry);
            }
        }
        Ok(entries)
    }
}
