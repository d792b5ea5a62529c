//! How the text of a flag becomes the JSON of a field.
//!
//! The field's schema gives its shape, and the shape says how to cut the text. Nothing here knows
//! a field by its name, and values are judged later, by the request's own reader.

use puzzled_core::input::{parse_literals, shorten};
use serde_json::{Map, Number, Value};

/// What stands between the rows of a grid, or between the objects of a list.
const ROW_ENDS: [char; 3] = ['/', '\n', '\r'];

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Boolean,
    Number,
    Text,
    /// One of these names.
    Choice(Vec<String>),
    List(Box<Shape>),
    Object {
        fields: Vec<(String, Shape)>,
        /// The shape of any other field.
        others: Box<Shape>,
    },
    /// Any of these, the simplest first.
    Either(Vec<Shape>),
}

impl Shape {
    /// The shape of `schema`, whose references lead into `components`.
    pub fn of(schema: &Value, components: &Value) -> Self {
        let shape_of = |inner: &Value| Self::of(inner, components);
        if let Some(target) = referenced(schema, components) {
            return shape_of(target);
        }
        if let Some(forms) = schema["oneOf"].as_array() {
            let forms = forms.iter().filter(|form| form["type"] != "null");
            return Self::either(forms.map(shape_of).collect());
        }
        if let Some(names) = schema["enum"].as_array() {
            let names = names.iter().filter_map(Value::as_str);
            return Self::Choice(names.map(str::to_owned).collect());
        }
        // An optional field has the types [T, "null"].
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => Self::Boolean,
            Some("integer" | "number") => Self::Number,
            Some("array") => Self::List(shape_of(&schema["items"]).into()),
            Some("object") => {
                let fields = schema["properties"].as_object().into_iter().flatten();
                Self::Object {
                    fields: fields
                        .map(|(name, field)| (name.clone(), shape_of(field)))
                        .collect(),
                    others: shape_of(&schema["additionalProperties"]).into(),
                }
            }
            _ => Self::Text,
        }
    }

    fn either(mut forms: Vec<Self>) -> Self {
        if forms.len() == 1 {
            return forms.remove(0);
        }
        forms.sort_by_key(|form| (form.depth(), *form == Self::Text));
        Self::Either(forms)
    }

    /// How many kinds of separator its simplest spelling needs.
    fn depth(&self) -> usize {
        match self {
            Self::Boolean | Self::Number | Self::Text | Self::Choice(_) => 0,
            Self::List(item) => 1 + item.depth(),
            Self::Object { .. } => 1,
            Self::Either(forms) => forms.first().map_or(0, Self::depth),
        }
    }

    /// What stands for a value in the help.
    pub fn placeholder(&self) -> &'static str {
        match self {
            Self::Boolean => "BOOL",
            Self::Number => "N",
            Self::Text => "TEXT",
            Self::Choice(_) => "NAME",
            Self::Object { .. } => "KEY=VALUE,…",
            Self::List(item) => match (&**item, item.depth()) {
                (Self::Object { .. }, _) => "KEY=VALUE,…/…",
                (_, 0) => "A,B,…",
                (_, 1) => "A,B/C,D",
                _ => "JSON",
            },
            Self::Either(forms) => match &forms[..] {
                [Self::List(_), .., grid] => grid.placeholder(),
                [first, ..] => first.placeholder(),
                [] => "JSON",
            },
        }
    }

    /// Reads a flag's whole value, which may also be JSON or Python literals.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        if text.trim_start().starts_with(['[', '{']) {
            return parse_literals(text).map_err(|invalid| invalid.detail);
        }
        self.read_part(text)
    }

    /// An empty part is `null`: an empty cell, or a field's default.
    fn read_part(&self, text: &str) -> Result<Value, String> {
        let trimmed = text.trim();
        if trimmed.is_empty() {
            return Ok(Value::Null);
        }
        match self {
            Self::Boolean => match trimmed.to_lowercase().parse::<bool>() {
                Ok(flag) => Ok(flag.into()),
                Err(_) => Err(format!("{} is neither true nor false", shorten(trimmed))),
            },
            Self::Number => read_number(trimmed),
            // Blank lines before a file's text count in the line numbers of its messages.
            Self::Text if text.contains('\n') => Ok(text.into()),
            Self::Text | Self::Choice(_) => Ok(trimmed.into()),
            Self::List(item) => item.read_list(text),
            Self::Object { fields, others } => read_object(trimmed, fields, others),
            Self::Either(forms) => read_either(text, forms),
        }
    }

    /// Reads a list whose items have this shape.
    fn read_list(&self, text: &str) -> Result<Value, String> {
        let parts: Vec<&str> = match self.depth() {
            0 if *self == Self::Number
                && let Some(sides) = sides(text) =>
            {
                sides.into()
            }
            0 if *self == Self::Number && !text.contains(',') => {
                rows(text).flat_map(str::split_whitespace).collect()
            }
            0 => rows(text).flat_map(|row| row.split(',')).collect(),
            1 => rows(text).collect(),
            _ => return Err("this field has lists within lists, so give it as JSON".to_owned()),
        };
        parts.into_iter().map(|part| self.read_part(part)).collect()
    }
}

/// The schema that a `$ref` leads to.
pub fn referenced<'a>(schema: &Value, components: &'a Value) -> Option<&'a Value> {
    let (_, name) = schema["$ref"].as_str()?.rsplit_once('/')?;
    Some(&components[name])
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.split(ROW_ENDS).filter(|row| !row.trim().is_empty())
}

/// The two numbers of a size such as `3x4`.
fn sides(text: &str) -> Option<[&str; 2]> {
    let sides = <[&str; 2]>::from(text.split_once(['x', 'X', '×'])?);
    let is_side = |side: &&str| matches!(side.trim().parse::<u32>(), Ok(1..));
    sides.iter().all(is_side).then_some(sides)
}

fn read_number(text: &str) -> Result<Value, String> {
    let whole = text.parse::<i64>().ok().map(Number::from);
    whole
        .or_else(|| Number::from_f64(text.parse().ok()?))
        .map(Value::Number)
        .ok_or_else(|| format!("{} is not a number", shorten(text)))
}

fn read_object(text: &str, fields: &[(String, Shape)], others: &Shape) -> Result<Value, String> {
    let mut object = Map::new();
    for pair in text.split(',') {
        let Some((key, value)) = pair.split_once('=') else {
            return Err(format!("\"{}\" is not KEY=VALUE", shorten(pair)));
        };
        let key = key.trim();
        let is_meant = |name: &str| name.eq_ignore_ascii_case(&key.replace('-', "_"));
        let shape = match fields.iter().find(|(name, _)| is_meant(name)) {
            Some((_, shape)) if shape.depth() > 0 => {
                return Err(format!(
                    "{key} has parts of its own, so give it all as JSON"
                ));
            }
            Some((_, shape)) => shape,
            None => others,
        };
        if object.insert(key.into(), shape.read_part(value)?).is_some() {
            return Err(format!("{} is given twice; keep one", shorten(key)));
        }
    }
    Ok(object.into())
}

/// Takes the simplest form that fits. A flat list does not fit several rows if a grid is offered.
fn read_either(text: &str, forms: &[Shape]) -> Result<Value, String> {
    let has_rows = rows(text).nth(1).is_some();
    let needs_grid = has_rows && forms.iter().any(|form| form.depth() > 1);
    let mut fault = "give this field as JSON".to_owned();
    for form in forms.iter().filter(|form| !needs_grid || form.depth() != 1) {
        match form.read_part(text) {
            Ok(value) => return Ok(value),
            Err(cause) => fault = cause,
        }
    }
    Err(fault)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn list(item: Value) -> Value {
        json!({"type": "array", "items": item})
    }

    fn read(schema: &Value, text: &str) -> Result<Value, String> {
        let components = json!({"Cell": list(json!({"type": "integer"}))});
        Shape::of(schema, &components).read(text)
    }

    #[test]
    fn a_value_is_cut_by_its_fields_shape() {
        let number = json!({"type": ["integer", "null"]});
        let text = json!({"type": "string"});
        let cells = list(json!({"$ref": "#/components/schemas/Cell"}));
        let board = json!({"oneOf": [list(text.clone()), text]});
        let layout = json!({"oneOf": [list(list(text.clone())), list(text.clone())]});
        let size = list(json!({"oneOf": [text, number]}));
        let profiles = list(json!({"type": "object", "properties": {"kind": text, "n": number}}));
        let cases = [
            (&number, "-007", json!(-7)),
            (&number, ".5", json!(0.5)),
            (&number, "", json!(null)),
            (&text, "123", json!("123")),
            (&cells, "3,1/3, 2/", json!([[3, 1], [3, 2]])),
            (&cells, "2 0\r\n0  4\r\n", json!([[2, 0], [0, 4]])),
            (&list(number.clone()), "3x4", json!([3, 4])),
            (&cells, "[[3, 1]]", json!([[3, 1]])),
            (&board, "RG/BH", json!("RG/BH")),
            (&layout, "R1,,B7", json!(["R1", null, "B7"])),
            (&layout, "R1,/,B7", json!([["R1", null], [null, "B7"]])),
            (&size, "3,<=4", json!([3, "<=4"])),
            (
                &profiles,
                "kind=plus/kind=5,N=5",
                json!([{"kind": "plus"}, {"kind": "5", "N": 5}]),
            ),
        ];
        for (schema, text, value) in cases {
            assert_eq!(read(schema, text), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_value_that_does_not_fit_is_named() {
        let number = json!({"type": "number"});
        let object = json!({"type": "object", "properties": {"all": list(number.clone())}});
        let cases = [
            (&number, "many", "many is not a number"),
            (&number, "inf", "inf is not a number"),
            (&json!({"type": "boolean"}), "2", "neither true nor false"),
            (&object, "a", "not KEY=VALUE"),
            (&object, "a=1,a=2", "given twice"),
            (&object, "all=1", "as JSON"),
            (&list(list(list(number.clone()))), "1,2", "as JSON"),
        ];
        for (schema, text, cause) in cases {
            let fault = read(schema, text).unwrap_err();
            assert!(fault.contains(cause), "{text}: {fault}");
        }
    }
}
