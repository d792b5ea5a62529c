//! `puzzled::input`

use std::error::Error;
use std::fmt::Debug;

use puzzled::input::{Fault, Invalid, from_json};
use serde_json::Value;

implements! { Invalid: Error, Clone, Eq }
has_fields! { Invalid { fault: Fault, field: Option<String>, detail: String } }

implements! { Fault: Copy, Debug, Eq }
has_variants! { Fault { Unreadable, MissingField, UnknownField, InvalidValue } }

const _: fn(&[u8]) -> Result<Value, Invalid> = from_json;
