//! Following, canceling and deleting jobs.

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Shared;
use crate::http::extract::Query;
use crate::http::jobs::{
    Format, ITEMS_PER_SHEET, JobResult, JobView, Jobs, no_such_job, wait_time,
};
use crate::http::problem::Problem;
use crate::jobs::{Filter, JobStatus, kinds};
use puzzled_core::input::{Invalid, match_name, shorten, within};

const LONGEST_PAGE: usize = 1000;
/// Makes a cursor text, so that clients treat it as opaque.
const CURSOR: &str = "before-";

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(list_jobs))
        .routes(routes!(get_job, delete_job))
        .routes(routes!(job_events))
        .routes(routes!(job_result))
        .routes(routes!(cancel_job))
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
struct Id(
    /// The job's `id`.
    #[param(example = "5f0c6a1e9b3d4c7e8a2f1d0b9c8e7a65")]
    String,
);

impl FromRequestParts<Shared> for Id {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Shared) -> Result<Self, Problem> {
        // PostgreSQL would fail on some text, and none but this can name a job.
        match Path::<String>::from_request_parts(parts, service).await {
            Ok(Path(id)) if id.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                Ok(Self(id.to_ascii_lowercase()))
            }
            Ok(Path(id)) => Err(no_such_job(&id)),
            Err(_) => Err(no_such_job("with such an id")),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// Only jobs with this status.
    #[param(inline)]
    status: Option<JobStatus>,
    /// Only jobs of this kind.
    #[param(example = "cards.generate")]
    kind: Option<String>,
    /// The most jobs on a page.
    #[param(minimum = 1, maximum = 1000, default = 50)]
    limit: Option<i64>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// A page of jobs, newest first.
#[derive(Serialize, ToSchema)]
struct JobList {
    /// Without their results.
    jobs: Vec<JobView>,
    /// Pass it as `after` for the next page; `null` on the last.
    #[schema(required = true, example = "before-41")]
    next: Option<String>,
}

/// List jobs
///
/// Newest first, without their results. With API keys, only those of the caller's key.
#[utoipa::path(get, path = "/jobs", tag = "Jobs", params(ListQuery), responses((status = 200, description = "A page.", body = JobList)))]
async fn list_jobs(jobs: Jobs, Query(query): Query<ListQuery>) -> Result<Json<JobList>, Problem> {
    let limit = within("limit", query.limit, 1..=LONGEST_PAGE)?.unwrap_or(50);
    let kind = |name: String| {
        match_name(&name, &kinds::ALL.map(|kind| kind.name)).map_err(|advice| {
            Invalid::value(
                "kind",
                format!("\"{}\" is unknown; {advice}", shorten(&name)),
            )
        })
    };
    let serial = |cursor: String| {
        let serial = cursor
            .strip_prefix(CURSOR)
            .and_then(|serial| serial.parse().ok());
        serial.ok_or_else(|| Invalid::value("after", "after must be the next of an earlier page"))
    };
    let (kind, before) = (
        query.kind.map(kind).transpose()?,
        query.after.map(serial).transpose()?,
    );
    let mut found = jobs
        .service
        .queue
        .store
        .list(
            &jobs.owner,
            &Filter {
                status: query.status,
                kind,
                before,
                limit: limit + 1,
            },
        )
        .await?;
    let next = (found.len() > limit).then(|| format!("{CURSOR}{}", found[limit - 1].serial));
    found.truncate(limit);
    Ok(Json(JobList {
        jobs: found.iter().map(JobView::from).collect(),
        next,
    }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WaitQuery {
    /// Seconds to wait for the job to finish.
    #[param(minimum = 0, maximum = 300)]
    wait: Option<f64>,
}

/// Get a job
///
/// With its result, once it has finished.
#[utoipa::path(get, path = "/jobs/{id}", tag = "Jobs", params(Id, WaitQuery), responses((status = 200, description = "The job.", body = JobView)))]
async fn get_job(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<WaitQuery>,
) -> Result<Response, Problem> {
    let time = wait_time(query.wait)?;
    jobs.reply(
        StatusCode::OK,
        &jobs.wait(jobs.get(&id).await?, time).await?,
    )
    .await
}

/// One server-sent event.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the stream")]
struct JobEvent {
    /// `progress` or `finished`.
    #[schema(example = "finished")]
    event: String,
    /// The job, as JSON.
    #[schema(example = r#"{"id": "5f0c", "status": "succeeded"}"#)]
    data: String,
}

/// Follow a job
///
/// Server-sent `progress` events, then one `finished`, each with the job as its data.
#[utoipa::path(get, path = "/jobs/{id}/events", tag = "Jobs", params(Id), responses((
    status = 200, description = "The events.", body = JobEvent, content_type = "text/event-stream",
)))]
async fn job_events(jobs: Jobs, Id(id): Id) -> Result<Response, Problem> {
    let job = jobs.get(&id).await?;
    Ok(jobs.events(job))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ResultQuery {
    /// `text` is the level file, and `svg` a contact sheet.
    #[param(inline, example = "json")]
    format: Option<Format>,
    /// Seconds to wait for the job to finish.
    #[param(minimum = 0, maximum = 300)]
    wait: Option<f64>,
    /// Give what the job has made so far, even if it is unfinished or has failed.
    #[param(default = false)]
    partial: Option<bool>,
    /// The page of the contact sheet. Each holds 48.
    #[param(minimum = 1, default = 1)]
    page: Option<i64>,
}

/// Get a job's result
///
/// An unfinished job gives 202 and the job, and a failed one its problem, unless `partial` is set.
#[utoipa::path(get, path = "/jobs/{id}/result", tag = "Jobs", params(Id, ResultQuery), responses(
    (status = 200, description = "The result.", content(
        (JobResult = "application/json"), (String = "text/plain", example = "# Made by puzzled from the seed 7\n"),
        (String = "image/svg+xml", example = "<svg>…</svg>"),
    )),
    (status = 202, description = "The job, which has not finished.", body = JobView),
))]
async fn job_result(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<ResultQuery>,
) -> Result<Response, Problem> {
    let (time, is_partial) = (wait_time(query.wait)?, query.partial == Some(true));
    let job = jobs.wait(jobs.get(&id).await?, time).await?;
    match job.error.clone() {
        Some(error) if !is_partial => Ok(jobs.failure(&job, error)),
        None if !is_partial && !job.is_finished() => jobs.reply(StatusCode::ACCEPTED, &job).await,
        _ => {
            let page = within(
                "page",
                query.page,
                1..=job.done.div_ceil(ITEMS_PER_SHEET).max(1),
            )?;
            jobs.reply_with_result(
                &job,
                query.format.unwrap_or(Format::Json),
                page.unwrap_or(1),
            )
            .await
        }
    }
}

/// Cancel a job
///
/// Stops its work within a second, and keeps what it has made. A finished job stays as it is.
#[utoipa::path(post, path = "/jobs/{id}/cancel", tag = "Jobs", params(Id), responses((status = 200, description = "The job.", body = JobView)))]
async fn cancel_job(jobs: Jobs, Id(id): Id) -> Result<Response, Problem> {
    let job = jobs
        .service
        .queue
        .store
        .cancel(&jobs.owner, &id)
        .await?
        .ok_or_else(|| no_such_job(&id))?;
    jobs.service.queue.announce(&id);
    jobs.reply(StatusCode::OK, &job).await
}

/// Delete a job
///
/// Cancels it, and forgets it with its result and its idempotency key.
#[utoipa::path(delete, path = "/jobs/{id}", tag = "Jobs", params(Id), responses((status = 204, description = "It is gone.")))]
async fn delete_job(jobs: Jobs, Id(id): Id) -> Result<StatusCode, Problem> {
    let was_there = jobs.service.queue.store.delete(&jobs.owner, &id).await?;
    jobs.service.queue.announce(&id);
    if was_there {
        Ok(StatusCode::NO_CONTENT)
    } else {
        Err(no_such_job(&id))
    }
}
