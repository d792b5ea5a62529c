//! Fields and names in JSON that has no type yet, matched as loosely as a typed request's are.

use serde::de::Error;
use serde_json::{Map, Value};

use super::{Fault, Invalid, fold_name, match_name, shorten};

/// The one of `known` that `key` means.
pub(super) fn known_field<'a>(key: &str, known: &[&'a str]) -> Result<&'a str, Invalid> {
    match_name(key, known).map_err(|advice| {
        let key = shorten(key);
        let detail = format!("there is no field {key}; {advice}");
        Invalid::new(Fault::UnknownField, Some(&key), detail)
    })
}

/// `object` with each key spelt as in `known`, and without its nulls.
pub fn known_fields(
    object: Map<String, Value>,
    known: &[&str],
) -> Result<Map<String, Value>, Invalid> {
    let mut fields = Map::new();
    for (key, value) in object {
        let name = known_field(&key, known)?;
        if !value.is_null() && fields.insert(name.to_owned(), value).is_some() {
            return Err(Invalid::repeated(name));
        }
    }
    Ok(fields)
}

/// Sets a field however `request` spells it, and gives the value that it had. A request that is
/// no object stays as it is, for its reader to refuse.
pub fn replace_field(request: &mut Value, name: &str, value: Value) -> Option<Value> {
    let object = request.as_object_mut()?;
    let folded = fold_name(name);
    let given = object
        .iter_mut()
        .find(|(key, earlier)| !earlier.is_null() && fold_name(key) == folded);
    if let Some((_, earlier)) = given {
        return Some(std::mem::replace(earlier, value));
    }
    object.insert(name.to_owned(), value);
    None
}

/// The index of the one of `names` that `value` means.
pub(crate) fn one_of(value: &Value, names: &[&str]) -> Result<usize, Invalid> {
    let Some(given) = value.as_str() else {
        let found = shorten(&value.to_string());
        let wanted = names.join(", ");
        return Err(Invalid::custom(format!(
            "found {found}, but wanted one of {wanted}"
        )));
    };
    let name = match_name(given, names).map_err(|advice| {
        Invalid::custom(format!("\"{}\" is unknown; {advice}", shorten(given)))
    })?;
    Ok(names.iter().take_while(|&&other| other != name).count())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_field_is_replaced_however_it_is_spelt() {
        let mut request = json!({"Max-Steps": 9, "start": null});
        let earlier = replace_field(&mut request, "max_steps", json!(25));
        assert_eq!(earlier, Some(json!(9)));
        assert_eq!(replace_field(&mut request, "start", json!([0, 1])), None);
        assert_eq!(request, json!({"Max-Steps": 25, "start": [0, 1]}));
    }

    #[test]
    fn two_spellings_of_one_field_are_refused() {
        let object = Map::from_iter(["Level", "level"].map(|key| (key.to_owned(), json!(1))));
        assert_eq!(
            known_fields(object, &["level"]),
            Err(Invalid::repeated("level"))
        );
    }
}
