//! What handlers take from a request. Every refusal is a problem document.

use std::time::{Duration, Instant};

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequestParts, Request};
use axum::http::header::EXPECT;
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::time::timeout;

use super::Shared;
use super::observe::Arrival;
use super::problem::{Code, Problem};
use crate::compute::Failure;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::input::{self, Invalid};
use puzzled_core::operations::{Format, LARGEST_REQUEST, Outcome, Prepared};

const BODY_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a refused upload is still read and thrown away.
const LINGER: Duration = Duration::from_secs(2);

pub async fn read_body(request: Request) -> Result<Bytes, Problem> {
    read_body_up_to(request, LARGEST_REQUEST).await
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

/// The bytes that a body may come to, if up to `largest` are read.
pub fn announced_size(request: &Request, largest: usize) -> usize {
    let announced = request.body().size_hint().upper();
    announced.map_or(largest, |size| size.min(largest as u64) as usize)
}

/// Passes `request` on with what a step gave, or else discards it and gives the refusal.
pub fn or_discard<T>(
    step: Result<T, impl Into<Problem>>,
    request: Request,
) -> Result<(T, Request), Problem> {
    match step {
        Ok(value) => Ok((value, request)),
        Err(refusal) => {
            discard(request);
            Err(refusal.into())
        }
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

/// The query string of a game's route, whose operation knows the options.
pub struct QueryOptions {
    given: Result<Map<String, Value>, Invalid>,
    /// The format that the path's suffix names.
    fixed_format: Option<Format>,
}

impl FromRequestParts<Shared> for QueryOptions {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self {
            given: input::parse_query(parts.uri.query().unwrap_or("")),
            fixed_format: None,
        })
    }
}

impl QueryOptions {
    pub fn with_format(self, fixed_format: Option<Format>) -> Self {
        Self {
            fixed_format,
            ..self
        }
    }

    pub fn read<T>(
        self,
        reader: impl FnOnce(Map<String, Value>) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let mut given = self.given?;
        if let Some(format) = self.fixed_format
            && given
                .insert("format".into(), format.name().into())
                .is_some()
        {
            let detail = "the path's suffix gives the format, so leave out format";
            return Err(Invalid::value("format", detail));
        }
        reader(given).map_err(Invalid::in_query)
    }
}

/// Runs a request's search, on a budget that counts from the request's arrival.
pub struct Solver {
    pub service: Shared,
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
    /// Solves or checks. What takes only microseconds is done on the spot.
    pub async fn answer(
        &self,
        prepared: Box<dyn Prepared>,
        time_limit: Duration,
    ) -> Result<Box<dyn Outcome>, Problem> {
        let outcome = match prepared.demand() {
            Some(demand) => {
                let search = move |budget: &Budget| prepared.run(budget);
                self.run(demand, time_limit, search).await?
            }
            None => prepared.run(&Budget::new(self.arrival.at, time_limit)),
        };
        Ok(outcome?)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        demand: Demand,
        time_limit: Duration,
        search: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let metrics = &self.service.metrics;
        let route = &self.arrival.route;
        let budget = Budget::new(self.arrival.at, time_limit);
        let search = move |budget: &Budget| (search(budget), budget.stats().timed_out);
        let asked = Instant::now();
        let outcome = self.service.compute.run(demand, budget, search).await;
        if matches!(outcome, Err(Failure::Overloaded)) {
            metrics.record_search(route, asked.elapsed(), false);
        }
        let ((answer, timed_out), waited) = outcome?;
        metrics.record_search(route, waited, timed_out);
        Ok(answer)
    }
}
