//! What the job routes share: waiting, and answering with a job or its result.

mod download;
mod events;
mod submission;
mod view;

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::header::LOCATION;
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use puzzled_core::input::{Invalid, shorten};
use puzzled_core::operations::{Format, Presentation, json_line};
use puzzled_core::production::Shortfall;
use serde::Deserialize;
use utoipa::ToSchema;

use self::download::Download;
pub use self::events::LAST_EVENT_ID;
pub use self::submission::{LONGEST_KEY, Submission, SubmitQuery};
pub use self::view::{JobResult, JobView};
use super::problem::{Code, Problem};
use super::rate::Caller;
use super::{Shared, reply};
use crate::compute::Party;
use crate::jobs::kinds::{self, Kind};
use crate::jobs::{Job, Owner};

const LONGEST_WAIT_SECS: f64 = 300.0;

/// `text` is the level file, and `svg` a contact sheet. For a review they are a report and a plot.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultFormat {
    Json,
    Text,
    Svg,
}

impl From<ResultFormat> for Format {
    fn from(format: ResultFormat) -> Self {
        match format {
            ResultFormat::Json => Self::Json,
            ResultFormat::Text => Self::Text,
            ResultFormat::Svg => Self::Svg,
        }
    }
}

/// The jobs of whoever sent the request.
#[derive(Clone)]
pub struct Jobs {
    pub service: Shared,
    pub owner: Owner,
    party: Party,
}

impl FromRequestParts<Shared> for Jobs {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Shared) -> Result<Self, Problem> {
        let known = &parts.extensions;
        let owner: &Owner = known.get().expect("job routes check the key");
        let caller: &Caller = known.get().expect("job routes know their caller");
        Ok(Self {
            service: service.clone(),
            owner: owner.clone(),
            party: Party::of(caller),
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

pub fn kind_of(job: &Job) -> Result<&'static Kind, Problem> {
    kinds::named(&job.kind)
        .ok_or_else(|| Problem::new(Code::Overloaded, "a later release made this job; try again"))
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
        let queue = &self.service.queue;
        let deadline = tokio::time::Instant::now() + time;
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
    async fn job_json(&self, job: &Job) -> Result<Download, Problem> {
        let line = json_line(&JobView::from(job).with_null_result());
        if !job.is_finished() {
            return Ok(Download::whole(line));
        }
        // A result is too large to serialise at once, so it is streamed in place of the null.
        let opening = line.strip_suffix("null}\n").expect("the result comes last");
        let presentation = present(job, Format::Json, 1);
        Download::of_result(self, job, &presentation, opening.to_owned(), "}\n").await
    }

    /// Whether a refusal may pass, for an answer that has begun and so cannot give it.
    fn is_worth_retrying(&self, problem: &Problem) -> bool {
        problem.status() == StatusCode::SERVICE_UNAVAILABLE && !self.service.queue.is_stopping()
    }

    fn location(&self, job: &Job) -> [(HeaderName, String); 1] {
        [(
            LOCATION,
            format!("{}/jobs/{}", self.service.base_path, job.id),
        )]
    }

    pub async fn reply(&self, status: StatusCode, job: &Job) -> Result<Response, Problem> {
        let answer = reply::written(Format::Json, self.job_json(job).await?.into_body());
        Ok((status, self.location(job), answer).into_response())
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
        let presentation = present(job, format, page);
        let closing = if format == Format::Json { "\n" } else { "" };
        let result = Download::of_result(self, job, &presentation, String::new(), closing).await?;
        let answer = reply::written(format, result.into_body());
        Ok((self.location(job), answer).into_response())
    }
}

fn present(job: &Job, format: Format, page: usize) -> Presentation {
    Presentation {
        seed: job.seed,
        done: job.done,
        total: job.total,
        status: job.status.name(),
        format,
        page,
    }
}
