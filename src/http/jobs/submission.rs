//! Submitting a job.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::Response;
use puzzled_core::budget::Demand;
use puzzled_core::input::Invalid;
use puzzled_core::operations::LARGEST_REQUEST;
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Jobs, ResultFormat, wait_time};
use crate::http::Shared;
use crate::http::body::read_upload;
use crate::http::extract::Query;
use crate::http::problem::Problem;
use crate::http::solver::{Solver, reading_demand};
use crate::jobs::Validated;
use crate::jobs::kinds::Kind;

/// The most characters in an `Idempotency-Key`.
pub const LONGEST_KEY: usize = 255;
/// A request beyond the usual size is not read as a tree, but is copied as text a few times.
const LONG_REQUEST_COPIES: usize = 6;

/// The query of a submission.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SubmitQuery {
    /// Seconds to wait for the job to finish. If it does, the answer is 200, also if it failed.
    #[param(minimum = 0, maximum = 300, example = 60)]
    wait: Option<f64>,
    /// Answer with the result itself if the job has finished, or with its problem if it failed.
    #[param(inline)]
    format: Option<ResultFormat>,
}

/// A request for a job, whose body is not yet received.
pub struct Submission {
    jobs: Jobs,
    solver: Solver,
    idempotency_key: Option<String>,
    query: SubmitQuery,
    request: Request,
}

impl FromRequest<Shared> for Submission {
    type Rejection = Problem;

    async fn from_request(request: Request, service: &Shared) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        let jobs = Jobs::from_request_parts(&mut parts, service).await?;
        let solver = Solver::from_request_parts(&mut parts, service).await?;
        let Query(query) = Query::from_request_parts(&mut parts, service).await?;
        let idempotency_key = idempotency_key(&parts.headers)?;
        Ok(Self {
            jobs,
            solver,
            idempotency_key,
            query,
            request: Request::from_parts(parts, body),
        })
    }
}

fn idempotency_key(headers: &HeaderMap) -> Result<Option<String>, Invalid> {
    let read = |key: &HeaderValue| match key.to_str() {
        Ok(key) if (1..=LONGEST_KEY).contains(&key.len()) => Ok(key.to_owned()),
        _ => Err(Invalid::value(
            "Idempotency-Key",
            format!("Idempotency-Key must be 1 to {LONGEST_KEY} ASCII characters"),
        )),
    };
    headers.get("idempotency-key").map(read).transpose()
}

/// What reading a request of `bytes` takes.
fn submission_demand(bytes: usize) -> Demand {
    let tree = reading_demand(bytes.min(LARGEST_REQUEST)).unwrap_or(Demand::quick(0));
    if bytes <= LARGEST_REQUEST {
        return tree;
    }
    Demand::long(tree.memory + LONG_REQUEST_COPIES * bytes)
}

/// However short a request is, preparing its generator can take milliseconds.
async fn validate(solver: &Solver, kind: &'static Kind, body: Bytes) -> Result<Validated, Problem> {
    let demand = submission_demand(body.len());
    let read = move || {
        let refuse = |invalid| Problem::from(invalid).with_curl_advice(&body);
        let request = (kind.work.read)(&body).map_err(refuse)?;
        Ok(Validated::new(kind, request)?)
    };
    solver.run_briefly(demand, read).await?
}

impl Submission {
    pub async fn submit(self, kind: &'static Kind) -> Result<Response, Problem> {
        let Self {
            jobs,
            solver,
            idempotency_key,
            query: SubmitQuery { wait, format },
            request,
        } = self;
        let memory = &solver.service.compute.transfers.batch_memory;
        let body = read_upload(request, kind.work.largest_request, memory, solver.party).await?;
        let time = wait_time(wait)?;
        let request = validate(&solver, kind, body).await?;
        let stored = jobs
            .service
            .queue
            .submit(&jobs.owner, idempotency_key.as_deref(), request)
            .await?;
        let job = jobs.wait(stored.clone(), time).await?;
        let reply = match format.filter(|_| job.is_finished()) {
            Some(_) if let Some(error) = job.error.clone() => return Ok(jobs.failure(&job, error)),
            Some(format) => jobs.reply_with_result(&job, format.into(), 1).await,
            None if wait.is_some() && job.is_finished() => jobs.reply(StatusCode::OK, &job).await,
            None => jobs.reply(StatusCode::ACCEPTED, &job).await,
        };
        // The job is stored, so a 503 now would have the client submit it again.
        match reply {
            Err(problem)
                if problem.status() == StatusCode::SERVICE_UNAVAILABLE && !stored.is_finished() =>
            {
                jobs.reply(StatusCode::ACCEPTED, &stored).await
            }
            reply => reply,
        }
    }
}
