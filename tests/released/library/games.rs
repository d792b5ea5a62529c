//! `puzzled::games`

use std::fmt::{Debug, Display};
use std::hash::Hash;

use puzzled::games::{Cell, Difficulty, Rows, Solutions, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

implements! { Cell: Copy, Debug, Ord, Hash, Serialize, Display, DeserializeOwned, ToSchema }
has_only_fields! { Cell { row: usize, column: usize } }
const _: Cell = Cell::new(0, 0);
const _: fn(Cell) -> [usize; 2] = From::from;

implements! { Difficulty: Copy, Debug, Ord, Serialize, DeserializeOwned, ToSchema, Display }
has_only_variants! { Difficulty { Easy, Medium, Hard, Expert } }

implements! { Solutions: Copy, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { Solutions { min: Option<i64>, max: Option<i64> } }

implements! { Status: Copy, Debug, Eq, Serialize, ToSchema }
has_only_variants! { Status { Solved, Unsolvable, TimedOut } }

implements! { Rows: Clone, Debug, Default, From<&'static str>, DeserializeOwned }
has_only_variants! { Rows { Joined(String), Listed(Vec<String>) } }
