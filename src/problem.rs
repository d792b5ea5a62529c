//! The one form in which a refusal is written: an RFC 9457 problem document.

use axum::http::StatusCode;
use puzzled_core::input::Invalid;
use puzzled_core::operations::{Code, Refusal};
use puzzled_core::production::Shortfall;
use puzzled_core::vision::Unread;
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request was not answered (RFC 9457).
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// The HTTP status in words.
    #[schema(example = "Unprocessable Entity")]
    title: &'static str,
    /// The HTTP status.
    #[schema(example = 422)]
    status: u16,
    /// What programs should test.
    #[schema(example = "invalid_value")]
    pub code: Code,
    /// The cause and the mend, for people. The wording may change.
    #[schema(example = "the board has 29 orbs, but must have 20 (5×4), 30 (6×5) or 42 (7×6)")]
    pub detail: String,
    /// The field to blame, if there is one, as a path such as `profiles[0].kind`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = "board", nullable = false)]
    pub field: Option<String>,
    #[serde(skip)]
    pub retry_after_secs: Option<u64>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Refusal::new(code, detail).into()
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).expect("it was made from one")
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self {
            retry_after_secs: Some(seconds),
            ..self
        }
    }

    fn with_status(refusal: Refusal, status: StatusCode) -> Self {
        let retry_after_secs = match refusal.code {
            Code::Overloaded => Some(1),
            Code::QueueFull | Code::DatabaseUnavailable => Some(5),
            Code::StorageFull => Some(60),
            _ => None,
        };
        Self {
            title: status.canonical_reason().unwrap_or("Error"),
            status: status.as_u16(),
            code: refusal.code,
            detail: refusal.detail,
            field: refusal.field,
            retry_after_secs,
        }
    }
}

fn status_of(code: Code) -> StatusCode {
    match code {
        Code::UnreadableBody => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::BodyTimeout => StatusCode::REQUEST_TIMEOUT,
        Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::MissingField
        | Code::UnknownField
        | Code::InvalidValue
        | Code::SearchTooLarge
        | Code::NoSolution
        | Code::NoBoard
        | Code::TimedOut
        | Code::IdempotencyKeyReused
        | Code::Infeasible
        | Code::ResultTooLarge => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Internal | Code::WorkersLost => StatusCode::INTERNAL_SERVER_ERROR,
        Code::Overloaded | Code::QueueFull | Code::StorageFull | Code::DatabaseUnavailable => {
            StatusCode::SERVICE_UNAVAILABLE
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let status = status_of(refusal.code);
        Self::with_status(refusal, status)
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        Refusal::from(invalid).into()
    }
}

impl From<Unread> for Problem {
    fn from(unread: Unread) -> Self {
        Refusal::from(unread).into()
    }
}

impl From<Shortfall> for Problem {
    fn from(shortfall: Shortfall) -> Self {
        let refusal = Refusal::from(shortfall);
        match refusal.code {
            // A 404 would say that the job is gone.
            Code::NotFound => Self::with_status(refusal, StatusCode::UNPROCESSABLE_ENTITY),
            _ => refusal.into(),
        }
    }
}
