//! Python literals to JSON, for requests that designers paste from their game's source.
//!
//! A text is one literal, or assignments of literals, which become the fields of an object. Nothing
//! is run. JSON's `null`, `true` and `false` are read too, since typed text often mixes the two.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{DictItem, Expr, Number, Stmt, UnaryOp};
use ruff_python_parser::lexer::lex;
use ruff_python_parser::{Mode, parse_module};
use ruff_text_size::Ranged;
use serde_json::{Map, Value};

use super::{Fault, Invalid, is_meant_as_json, parse_json, shorten};

/// The most brackets that may be open, together with all the tokens that no literal has.
const DEEPEST: usize = 40;

/// Reads JSON, or else Python literals.
pub fn parse_literals(text: &str) -> Result<Value, Invalid> {
    match parse_json(text.as_bytes()) {
        Err(refusal) if refusal.fault == Fault::Unreadable => match parse_python(text) {
            Err(_) if !is_meant_as_python(text) => Err(refusal),
            outcome => outcome,
        },
        outcome => outcome,
    }
}

/// Whether a text that cannot be read is better told its fault as Python than as JSON.
fn is_meant_as_python(text: &str) -> bool {
    const MARKS: [&str; 4] = ["'", "None", "True", "False"];
    if text.trim_start().starts_with(['{', '[']) {
        return MARKS.iter().any(|mark| text.contains(mark)) && !text.contains(['“', '”']);
    }
    !is_meant_as_json(text) && text.contains('=')
}

fn parse_python(text: &str) -> Result<Value, Invalid> {
    let code = dedented(text);
    let source = Source(&code);
    require_shallow(&code)?;
    let module = parse_module(&code).map_err(|error| source.refuse(&error, &error.error))?;
    match &module.suite()[..] {
        [] => Err(unreadable("the text holds only comments".to_owned())),
        [Stmt::Expr(only)] => source.value(&only.value),
        statements => source.assignments(statements),
    }
}

/// Without the indent of its first line of code, as when it is pasted from a function.
fn dedented(text: &str) -> String {
    let lines = text.split_inclusive(['\n', '\r']);
    let is_code = |line: &&str| line.trim_start().starts_with(|letter| letter != '#');
    let first = lines.clone().find(is_code).unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    lines
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect()
}

/// The parser takes any depth, with a stack to match. Its tree is no deeper than the brackets that
/// are open, and the tokens that join values into something other than a literal.
fn require_shallow(code: &str) -> Result<(), Invalid> {
    use TokenKind as Token;

    let mut lexer = lex(code, Mode::Module);
    let mut closers = Vec::new();
    let mut operators = 0;
    let mut expects_value = true;
    while closers.len() + operators <= DEEPEST {
        let token = lexer.next_token();
        let closer = match token {
            Token::Lpar => Some(Token::Rpar),
            Token::Lsqb => Some(Token::Rsqb),
            Token::Lbrace => Some(Token::Rbrace),
            _ => None,
        };
        let is_plain = match token {
            Token::EndOfFile => return Ok(()),
            Token::Comment | Token::NonLogicalNewline => continue,
            Token::Lpar | Token::Lsqb | Token::Lbrace | Token::Minus => expects_value,
            Token::Rpar | Token::Rsqb | Token::Rbrace => {
                closers.pop_if(|closer| *closer == token).is_some()
            }
            Token::Name | Token::Int | Token::Float | Token::String => true,
            Token::None | Token::True | Token::False => true,
            Token::Comma | Token::Colon | Token::Equal | Token::Newline => true,
            _ => false,
        };
        operators += usize::from(!is_plain);
        closers.extend(closer);
        expects_value = closer.is_some()
            || matches!(
                token,
                Token::Comma | Token::Colon | Token::Equal | Token::Newline
            );
    }
    Err(unreadable(format!(
        "the text is nested more than {DEEPEST} deep, or holds code; give only literals"
    )))
}

fn unreadable(detail: String) -> Invalid {
    Invalid::new(Fault::Unreadable, None, detail)
}

/// The code that a syntax tree's places refer to.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// The number of the line on which something starts, from 1.
    fn line(self, place: &impl Ranged) -> usize {
        let before = &self.0.as_bytes()[..usize::from(place.start())];
        let before = String::from_utf8_lossy(before).replace("\r\n", "\n");
        1 + before.matches(['\n', '\r']).count()
    }

    fn refuse(self, place: &impl Ranged, cause: impl std::fmt::Display) -> Invalid {
        let line = self.line(place);
        unreadable(format!(
            "line {line} is neither JSON nor Python literals: {cause}"
        ))
    }

    /// Refuses a part of the code, and quotes it.
    fn refuse_as(self, part: &impl Ranged, advice: &str) -> Invalid {
        let words = self.0[part.range()].split_whitespace();
        let quoted = shorten(&Vec::from_iter(words).join(" "));
        self.refuse(part, format!("found {quoted}, but {advice}"))
    }

    fn assignments(self, statements: &[Stmt]) -> Result<Value, Invalid> {
        let mut fields = Map::new();
        for statement in statements {
            let (target, literal) = match statement {
                Stmt::Assign(plain) if let [target] = &plain.targets[..] => (target, &*plain.value),
                Stmt::AnnAssign(typed) if let Some(value) = &typed.value => {
                    (&*typed.target, &**value)
                }
                // A docstring.
                Stmt::Expr(alone) if alone.value.is_string_literal_expr() => continue,
                _ => return Err(self.refuse_as(statement, "wanted a line such as name = value")),
            };
            let Expr::Name(name) = target else {
                return Err(self.refuse_as(target, "wanted a name before the ="));
            };
            let literal = match literal {
                // A stray comma at the end of the line.
                Expr::Tuple(tuple) if !tuple.parenthesized && tuple.elts.len() == 1 => {
                    &tuple.elts[0]
                }
                literal => literal,
            };
            self.insert(&mut fields, name.id.as_str(), literal)?;
        }
        Ok(fields.into())
    }

    fn value(self, literal: &Expr) -> Result<Value, Invalid> {
        match literal {
            Expr::NoneLiteral(_) => Ok(Value::Null),
            Expr::BooleanLiteral(flag) => Ok(flag.value.into()),
            Expr::NumberLiteral(number) => self.number(literal, &number.value, 1),
            Expr::UnaryOp(signed)
                if let (UnaryOp::USub, Expr::NumberLiteral(number)) =
                    (signed.op, &*signed.operand) =>
            {
                self.number(literal, &number.value, -1)
            }
            // Python would join the two, which in a list is a slip.
            Expr::StringLiteral(text) if text.value.is_implicit_concatenated() => {
                Err(self.refuse_as(literal, "wanted a comma between them"))
            }
            Expr::StringLiteral(text) => Ok(text.value.to_str().into()),
            Expr::List(list) => self.list(&list.elts),
            Expr::Tuple(tuple) => self.list(&tuple.elts),
            Expr::Set(set) => self.list(&set.elts),
            Expr::Dict(dict) => self.object(&dict.items),
            Expr::Name(name) => match name.id.as_str() {
                "null" => Ok(Value::Null),
                "true" => Ok(true.into()),
                "false" => Ok(false.into()),
                _ => Err(self.refuse_as(literal, "names are not looked up; put text in quotes")),
            },
            Expr::Subscript(_) => Err(self.refuse_as(literal, "wanted a comma before a [")),
            _ => Err(self.refuse_as(literal, "code is not run; write the value out")),
        }
    }

    fn number(self, literal: &Expr, size: &Number, sign: i8) -> Result<Value, Invalid> {
        let number = match size {
            Number::Int(whole) => whole.as_u64().and_then(|whole| {
                serde_json::Number::from_i128(i128::from(sign) * i128::from(whole))
            }),
            Number::Float(float) => serde_json::Number::from_f64(f64::from(sign) * float),
            Number::Complex { .. } => None,
        };
        let refuse = || self.refuse_as(literal, "JSON has no such number; put it in quotes");
        number.map(Value::Number).ok_or_else(refuse)
    }

    fn list(self, items: &[Expr]) -> Result<Value, Invalid> {
        let mut list = Vec::with_capacity(items.len());
        for item in items {
            list.push(self.value(item)?);
        }
        Ok(list.into())
    }

    fn object(self, entries: &[DictItem]) -> Result<Value, Invalid> {
        let mut object = Map::new();
        for entry in entries {
            let key = entry.key.as_ref().map(|key| self.value(key)).transpose()?;
            let Some(Value::String(key)) = key else {
                return Err(self.refuse_as(entry, "wanted a key in quotes"));
            };
            self.insert(&mut object, &key, &entry.value)?;
        }
        Ok(object.into())
    }

    /// Python would keep the last of two values silently.
    fn insert(
        self,
        object: &mut Map<String, Value>,
        key: &str,
        literal: &Expr,
    ) -> Result<(), Invalid> {
        if object
            .insert(key.to_owned(), self.value(literal)?)
            .is_none()
        {
            return Ok(());
        }
        let mut refusal = Invalid::repeated(&shorten(key));
        refusal.detail = format!("line {}: {}", self.line(literal), refusal.detail);
        Err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn literals_read_as_their_json() {
        let cases = [
            ("['R1', None, None, 'B7',]", json!(["R1", null, null, "B7"])),
            (
                "\n  {'a': (1, -2.5, True), \"b\": [null, false],  # two\r\n 'c': {'x'}}\n",
                json!({"a": [1, -2.5, true], "b": [null, false], "c": ["x"]}),
            ),
            (
                "\"\"\"A level.\"\"\"\n# one\nrule = 'it\\'s #1 \\u00e9'\rn = [\n  0x10,\n]",
                json!({"rule": "it's #1 é", "n": [16]}),
            ),
            (
                "# one\n    a: int = 1\n\n    b = [2],\n    c = 3, 4\n",
                json!({"a": 1, "b": [2], "c": [3, 4]}),
            ),
            (r#"["\/", "\ud83d\ude00"]"#, json!(["/", "😀"])),
        ];
        for (text, value) in cases {
            assert_eq!(parse_literals(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_fault_is_told_with_its_line() {
        let cases = [
            ("\n\na = 1\r\nb = ['R1' 'B7']", "line 4", "a comma between"),
            ("a = [\n[None]\n[None]]", "line 2", "a comma before"),
            ("a = [R1]", "line 1", "found R1, but names"),
            ("a = [None] * 4", "line 1", "code is not run"),
            ("a = 1\nimport os", "line 2", "name = value"),
            ("a = {1: 2}", "line 1", "a key in quotes"),
            ("a = 1e999", "line 1", "no such number"),
            ("a = 99999999999999999999", "line 1", "no such number"),
            ("{'a': 1,\n'b' 2}", "line 2", "Expected"),
            ("a = 1\na = 2", "line 2", "a is given twice"),
            ("{'a': 1,\n'a': 2}", "line 2", "a is given twice"),
            ("# a = 1", "", "only comments"),
            ("{\"a\": ", "", "not JSON"),
        ];
        for (text, place, cause) in cases {
            let detail = parse_literals(text).unwrap_err().detail;
            assert!(
                detail.starts_with(place) && detail.contains(cause),
                "{text}: {detail}"
            );
        }
    }

    #[test]
    fn no_text_is_too_deep_for_the_stack() {
        for part in [
            "[", "[),", "-", "1-", "[1,]", "a.", "not ", "f'{", "lambda:", "a()", "{1:",
        ] {
            let text = format!("a = {}1", part.repeat(50_000));
            let detail = parse_literals(&text).unwrap_err().detail;
            assert!(detail.contains("nested more than"), "{part}: {detail}");
        }
        for part in ["1:", "a=", "1,:", "a b ", "(1:),", "\n:"] {
            let text = format!("a = [{}", part.repeat(20_000));
            assert!(parse_literals(&text).is_err(), "{part}");
        }
    }
}
