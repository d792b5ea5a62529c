//! What the job routes share: submitting, waiting, and answering with a job or its result.

mod events;
mod view;

use std::ops::Range;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

pub use self::view::{JobResult, JobView};
use super::Shared;
use super::extract::{Query, read_body};
use super::problem::{Code, Problem};
use crate::compute::Failure;
use crate::jobs::kinds::{self, Kind};
use crate::jobs::{Job, Owner};
use puzzled_core::input::{self, Invalid, shorten};
use puzzled_core::production::Shortfall;

const LONGEST_WAIT_SECS: f64 = 300.0;
const LONGEST_KEY: usize = 255;
pub const ITEMS_PER_SHEET: usize = 48;
const JSON: &str = "application/json";

/// The query of a submission.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SubmitQuery {
    /// Seconds to wait for the job to finish. If it does, the answer is 200, also if it failed.
    #[param(minimum = 0, maximum = 300, example = 60)]
    wait: Option<f64>,
    /// Answer with the result itself if the job has finished, or with its problem if it failed.
    #[param(inline)]
    format: Option<Format>,
}

/// `text` is the level file, and `svg` a contact sheet.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Text,
    Svg,
}

/// The jobs of whoever sent the request.
#[derive(Clone)]
pub struct Jobs {
    pub service: Shared,
    pub owner: Owner,
}

impl FromRequestParts<Shared> for Jobs {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Shared) -> Result<Self, Problem> {
        Ok(Self {
            service: service.clone(),
            owner: parts
                .extensions
                .get::<Owner>()
                .expect("job routes check the key")
                .clone(),
        })
    }
}

pub fn no_such_job(id: &str) -> Problem {
    Problem::new(
        Code::NotFound,
        format!(
            "there is no job {}; it may have been deleted, or have expired",
            shorten(id)
        ),
    )
}

pub fn wait_time(seconds: Option<f64>) -> Result<Duration, Invalid> {
    match seconds.unwrap_or(0.0) {
        seconds @ 0.0..=LONGEST_WAIT_SECS => Ok(Duration::from_secs_f64(seconds)),
        seconds => Err(Invalid::value(
            "wait",
            format!("wait is {seconds}, but must be from 0 to {LONGEST_WAIT_SECS} seconds"),
        )),
    }
}

impl Jobs {
    pub async fn get(&self, id: &str) -> Result<Job, Problem> {
        self.service
            .queue
            .store
            .get(&self.owner, id)
            .await?
            .ok_or_else(|| no_such_job(id))
    }

    /// The job once it has finished, or as it stands after `time` or at shutdown.
    pub async fn wait(&self, mut job: Job, time: Duration) -> Result<Job, Problem> {
        let (queue, deadline) = (&self.service.queue, tokio::time::Instant::now() + time);
        while !job.is_finished() && !time.is_zero() {
            match tokio::time::timeout_at(deadline, queue.next_state(&self.owner, &job)).await {
                Ok(Some(next)) => job = next,
                Ok(None) if !queue.is_stopping() => return Err(no_such_job(&job.id)),
                _ => break,
            }
        }
        Ok(job)
    }

    /// With its result, if it has finished.
    async fn job_json(&self, job: &Job) -> Result<Bytes, Problem> {
        let (view, seed) = (JobView::from(job), job.seed);
        if !job.is_finished() {
            return Ok(view.json(|json| json.push_str("null")).into());
        }
        self.render(job, 0..job.done, move |kind, items| {
            view.json(|json| kind.write_result(seed, items, json))
        })
        .await
    }

    fn location(&self, job: &Job) -> [(HeaderName, String); 1] {
        [(
            LOCATION,
            format!("{}/jobs/{}", self.service.base_path, job.id),
        )]
    }

    pub async fn reply(&self, status: StatusCode, job: &Job) -> Result<Response, Problem> {
        Ok((
            status,
            self.location(job),
            [(CONTENT_TYPE, JSON)],
            self.job_json(job).await?,
        )
            .into_response())
    }

    /// A failed job's problem, in place of its result.
    pub fn failure(&self, job: &Job, mut error: Shortfall) -> Response {
        let [(_, location)] = self.location(job);
        if job.done > 0 {
            error.detail += &format!(". What it made is at {location}/result?partial=true");
        }
        (self.location(job), Problem::from(error)).into_response()
    }

    /// The items that the job has saved. A contact sheet shows those on `page`, from 1.
    pub async fn reply_with_result(
        &self,
        job: &Job,
        format: Format,
        page: usize,
    ) -> Result<Response, Problem> {
        let (seed, done) = (job.seed, job.done);
        let shortfall = format!(
            " (only {done} of {}: the job's status is {})",
            job.total,
            job.status.name()
        );
        let title = format!(
            "Made by puzzled from the seed {seed}{}",
            if done < job.total { &shortfall } else { "" }
        );
        let (media_type, body) = match format {
            Format::Json => {
                let write = move |kind: &Kind, items| {
                    let mut json = String::new();
                    kind.write_result(seed, items, &mut json);
                    json
                };
                (JSON, self.render(job, 0..done, write).await?)
            }
            Format::Text => (
                "text/plain; charset=utf-8",
                self.render(job, 0..done, move |kind, items| kind.text(&title, items))
                    .await?,
            ),
            Format::Svg => {
                let (first, pages) = (
                    (page - 1) * ITEMS_PER_SHEET,
                    done.div_ceil(ITEMS_PER_SHEET).max(1),
                );
                let paging = if pages > 1 {
                    format!(", page {page} of {pages}")
                } else {
                    String::new()
                };
                let draw = move |kind: &Kind, items: Vec<String>| {
                    kind.sheet(&items, first + 1, &format!("{title}{paging}"))
                };
                (
                    "image/svg+xml",
                    self.render(job, first..done.min(first + ITEMS_PER_SHEET), draw)
                        .await?,
                )
            }
        };
        Ok((self.location(job), [(CONTENT_TYPE, media_type)], body).into_response())
    }

    /// A result can be large, so it is admitted by memory, and keeps its place until it has been sent.
    async fn render(
        &self,
        job: &Job,
        numbers: Range<usize>,
        write: impl FnOnce(&Kind, Vec<String>) -> String + Send + 'static,
    ) -> Result<Bytes, Problem> {
        let kind = kinds::named(&job.kind).ok_or_else(|| {
            Problem::new(Code::Overloaded, "a later release made this job; try again")
        })?;
        let permit = self
            .service
            .compute
            .admit_result(job.result_bytes / job.done.max(1) * numbers.len())
            .await?;
        let items = self
            .service
            .queue
            .store
            .items(&job.id, numbers)
            .await?
            .ok_or_else(|| no_such_job(&job.id))?;
        let writing = tokio::task::spawn_blocking(move || permit.attach_to(write(kind, items)));
        Ok(Bytes::from_owner(
            writing
                .await
                .map_err(|error| Failure::Crashed(error.to_string()))?,
        ))
    }
}

/// A request for a job, read but not yet checked.
pub struct Submission {
    jobs: Jobs,
    idempotency_key: Option<String>,
    query: SubmitQuery,
    body: Value,
}

impl FromRequest<Shared> for Submission {
    type Rejection = Problem;

    async fn from_request(request: Request, service: &Shared) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        let (jobs, Query(query)) = (
            Jobs::from_request_parts(&mut parts, service).await?,
            Query::from_request_parts(&mut parts, service).await?,
        );
        let idempotency_key = idempotency_key(&parts.headers)?;
        Ok(Self {
            jobs,
            idempotency_key,
            query,
            body: input::parse_json(&read_body(Request::from_parts(parts, body)).await?)?,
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

impl Submission {
    pub async fn submit(self, kind: &Kind) -> Result<Response, Problem> {
        let Self {
            jobs,
            idempotency_key,
            query: SubmitQuery { wait, format },
            body,
        } = self;
        let time = wait_time(wait)?;
        let stored = jobs
            .service
            .queue
            .submit(&jobs.owner, idempotency_key.as_deref(), kind, body)
            .await?;
        let job = jobs.wait(stored.clone(), time).await?;
        let reply = match format.filter(|_| job.is_finished()) {
            Some(_) if let Some(error) = job.error.clone() => return Ok(jobs.failure(&job, error)),
            Some(format) => jobs.reply_with_result(&job, format, 1).await,
            None => {
                jobs.reply(
                    if wait.is_some() && job.is_finished() {
                        StatusCode::OK
                    } else {
                        StatusCode::ACCEPTED
                    },
                    &job,
                )
                .await
            }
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
