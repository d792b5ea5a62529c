//! Why an operation gave no answer, in the same words for every front end.

use serde::Serialize;
use utoipa::ToSchema;

use crate::input::{Fault, Invalid};
use crate::production::{Cause, Shortfall};
use crate::vision::Unread;

/// The kind of problem. A code keeps its meaning; a later release may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode, example = "invalid_value")]
#[expect(missing_docs, reason = "docs/api.md explains each code")]
pub enum Code {
    UnreadableBody,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    BodyTooLarge,
    MissingField,
    UnknownField,
    InvalidValue,
    SearchTooLarge,
    NoSolution,
    NoBoard,
    TimedOut,
    IdempotencyKeyReused,
    Infeasible,
    ResultTooLarge,
    RateLimited,
    Internal,
    WorkersLost,
    Overloaded,
    QueueFull,
    StorageFull,
    DatabaseUnavailable,
}

impl Code {
    /// As in a problem document.
    pub fn name(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().to_owned()
    }
}

/// Why a request was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Refusal {
    /// What programs should test.
    pub code: Code,
    /// The field to blame, if there is one.
    pub field: Option<String>,
    /// The cause and the mend.
    pub detail: String,
}

impl Refusal {
    /// A refusal that blames no field.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            code,
            field: None,
            detail: detail.into(),
        }
    }

    /// The refusal of an input that has more than `largest` bytes.
    pub fn too_large(what: &str, largest: usize) -> Self {
        let detail = format!("{what} has too many bytes, and may have {largest} at most");
        Self::new(Code::BodyTooLarge, detail)
    }

    fn blaming(code: Code, field: Option<String>, detail: String) -> Self {
        // Many clients show only the detail, so it names the field too.
        let detail = match &field {
            Some(field) if !detail.contains(field) => format!("{field}: {detail}"),
            _ => detail,
        };
        Self {
            code,
            field,
            detail,
        }
    }
}

impl From<Invalid> for Refusal {
    fn from(invalid: Invalid) -> Self {
        let code = match invalid.fault {
            Fault::Unreadable => Code::UnreadableBody,
            Fault::MissingField => Code::MissingField,
            Fault::UnknownField => Code::UnknownField,
            Fault::InvalidValue => Code::InvalidValue,
        };
        Self::blaming(code, invalid.field, invalid.detail)
    }
}

impl From<Unread> for Refusal {
    fn from(unread: Unread) -> Self {
        match unread {
            Unread::Unreadable(detail) => Self::new(Code::UnreadableBody, detail),
            Unread::TooLarge(detail) => Self::new(Code::BodyTooLarge, detail),
            Unread::NoBoard(detail) => Self::new(Code::NoBoard, detail),
            Unread::Stopped(detail) => {
                Self::blaming(Code::TimedOut, Some("time_limit_ms".to_owned()), detail)
            }
        }
    }
}

impl From<Shortfall> for Refusal {
    fn from(shortfall: Shortfall) -> Self {
        let code = match shortfall.cause {
            Cause::Infeasible => Code::Infeasible,
            Cause::NotFound => Code::NotFound,
            Cause::ResultTooLarge => Code::ResultTooLarge,
            Cause::WorkersLost => Code::WorkersLost,
            Cause::Internal => Code::Internal,
        };
        Self::blaming(code, shortfall.field, shortfall.detail)
    }
}
