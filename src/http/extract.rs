//! What handlers take from a request. Every refusal is a problem document.

use std::time::{Duration, Instant};

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::EXPECT;
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::Shared;
use super::observe::Arrival;
use super::problem::{Code, Problem};
use crate::compute::Failure;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::input;

const LARGEST_BODY: usize = 256 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a refused upload is still read and thrown away.
const LINGER: Duration = Duration::from_secs(2);

/// A JSON body, whatever its `Content-Type`.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Shared> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(input::from_json(&read_body(request).await?)?))
    }
}

/// A body that is JSON if it begins like JSON, and otherwise the text of a file.
pub enum JsonOrText<T> {
    Json(T),
    Text(String),
}

impl<T: DeserializeOwned> FromRequest<Shared> for JsonOrText<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &Shared) -> Result<Self, Problem> {
        let body = read_body(request).await?;
        let text = input::decode(&body);
        // `{\` begins rich text. A body that a shell mangled gets the JSON reader's advice.
        let mut start = text.chars().filter(|letter| !letter.is_whitespace());
        Ok(match [start.next(), start.next()] {
            [Some('{'), Some('\\')] => Self::Text(text.into_owned()),
            [Some('{' | '\'' | '@'), _] => Self::Json(input::from_json(&body)?),
            _ => Self::Text(text.into_owned()),
        })
    }
}

impl<T> JsonOrText<T> {
    pub fn into_json_or(self, from_text: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Json(request) => request,
            Self::Text(text) => from_text(&text),
        }
    }
}

pub async fn read_body(request: Request) -> Result<Bytes, Problem> {
    read_body_up_to(request, LARGEST_BODY).await
}

pub async fn read_body_up_to(request: Request, largest: usize) -> Result<Bytes, Problem> {
    let too_large = |size: &str| {
        Problem::new(
            Code::BodyTooLarge,
            format!("the body has {size} bytes, but may have {largest} at most"),
        )
    };
    let announced = request.body().size_hint().lower();
    if announced > largest as u64 {
        discard(request);
        return Err(too_large(&announced.to_string()));
    }
    let mut body = request.into_body();
    match timeout(BODY_TIMEOUT, Limited::new(&mut body, largest).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            discard(Request::new(body));
            Err(too_large("too many"))
        }
        Ok(Err(error)) => Err(Problem::new(
            Code::UnreadableBody,
            format!("the body was cut off: {error}"),
        )),
        Err(_) => Err(Problem::new(
            Code::BodyTimeout,
            format!(
                "the body did not arrive within {} s; check Content-Length",
                BODY_TIMEOUT.as_secs()
            ),
        )),
    }
}

/// Closing a socket with unread data resets it, and the client may then never see the refusal.
pub fn discard(mut request: Request) {
    // A client that waits to be asked for its body has sent none.
    if !request.headers().contains_key(EXPECT) {
        tokio::spawn(timeout(LINGER, async move {
            while let Some(Ok(_)) = request.frame().await {}
        }));
    }
}

/// The query string, read by the same rules as a body.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(input::from_query(parts.uri.query().unwrap_or(""))?))
    }
}

/// Runs a request's search, on a budget that counts from the request's arrival.
pub struct Solver {
    service: Shared,
    arrival: Arrival,
}

impl FromRequestParts<Shared> for Solver {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Shared) -> Result<Self, Problem> {
        let arrival = parts
            .extensions
            .remove()
            .expect("every request is observed");
        Ok(Self {
            service: service.clone(),
            arrival,
        })
    }
}

impl Solver {
    /// For work that takes so little time that it is done on the spot.
    pub fn budget(&self, time_limit: Duration) -> Budget {
        Budget::new(self.arrival.at, time_limit)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        demand: Demand,
        time_limit: Duration,
        search: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let search = move |budget: &Budget| (search(budget), budget.stats().timed_out);
        let asked = Instant::now();
        let outcome = self
            .service
            .compute
            .run(demand, self.budget(time_limit), search)
            .await;
        if matches!(outcome, Err(Failure::Overloaded)) {
            self.service
                .metrics
                .record_search(&self.arrival.route, asked.elapsed(), false);
        }
        let ((answer, timed_out), waited) = outcome?;
        self.service
            .metrics
            .record_search(&self.arrival.route, waited, timed_out);
        Ok(answer)
    }
}
