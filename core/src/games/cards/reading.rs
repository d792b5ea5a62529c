//! From a file as a designer keeps it to a request as JSON.

use serde_json::Value;

use crate::games::headings::{is_heading, pick_level, require_one_level};
use crate::games::wording::counted;
use crate::input::{Invalid, fold_name, parse_literals};

/// What designers' own files call a field, and its name here.
type OtherName = (&'static str, &'static str);

const RULE: OtherName = ("level_rule", "rule");
const CARDS: OtherName = ("level_cards", "cards");
/// The fields that may hold the levels, from the outermost: those of a job, and a level's own name.
const WRAPPERS: [&str; 3] = ["result", "levels", "level"];

/// The wishes for a generator, in JSON or Python literals.
pub fn read_wishes(text: &str) -> Result<Value, Invalid> {
    let mut wishes = parse_literals(text)?;
    let rename = |fields: &mut Value| rename_fields(fields, &[RULE, CARDS]);
    rename(&mut wishes)?;
    let stages = wishes.get_mut("stages").and_then(Value::as_array_mut);
    stages.into_iter().flatten().try_for_each(rename)?;
    Ok(wishes)
}

/// A level, in JSON or Python literals. `number` picks one of several: those under the headings of
/// a level file, or those in a list, alone or in a job or its result.
pub fn read_level(text: &str, number: Option<u64>) -> Result<Value, Invalid> {
    let refuse = |detail| Invalid::value("level", detail);
    let has_headings = || text.split(['\n', '\r']).any(is_heading);
    let mut level = match number {
        Some(number) if has_headings() => {
            parse_literals(&pick_level(text, number).map_err(refuse)?)?
        }
        _ => {
            require_one_level(text).map_err(refuse)?;
            pick_listed(parse_literals(text)?, number).map_err(refuse)?
        }
    };
    rename_fields(&mut level, &[RULE])?;
    Ok(level)
}

fn pick_listed(mut value: Value, number: Option<u64>) -> Result<Value, String> {
    for wrapper in WRAPPERS {
        let holds_levels = |inner: &&mut Value| inner.is_array() || inner.is_object();
        if let Some(inner) = value.get_mut(wrapper).filter(holds_levels) {
            value = inner.take();
        }
    }
    let mut levels = match value {
        Value::Array(levels) if levels.first().is_some_and(Value::is_object) => levels,
        only => vec![only],
    };
    let holds = |count| format!("the text holds {}", counted(count, "level"));
    match (number, levels.len()) {
        (None, 1) => Ok(levels.remove(0)),
        (None, count) => Err(holds(count) + "; the option level picks one by its number"),
        (Some(number), count) if number > count as u64 => {
            Err(format!("{}, so there is no level {number}", holds(count)))
        }
        (Some(number), _) => Ok(levels.swap_remove(number as usize - 1)),
    }
}

/// Gives each field its own name, so that a flag of that name takes its place.
fn rename_fields(request: &mut Value, names: &[OtherName]) -> Result<(), Invalid> {
    let Some(fields) = request.as_object_mut() else {
        return Ok(());
    };
    for &(other, name) in names {
        // Only a name of this length can be it, and folding every other would slow a batch down.
        let is_other = |key: &&String| key.trim().len() == other.len() && fold_name(key) == other;
        let Some(key) = fields.keys().find(is_other).cloned() else {
            continue;
        };
        let value = fields.shift_remove(&key).unwrap_or_default();
        if fields.insert(name.to_owned(), value).is_some() {
            return Err(Invalid::repeated(name));
        }
    }
    Ok(())
}
