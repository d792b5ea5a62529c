//! Following, canceling and deleting jobs.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use puzzled_core::input::{Invalid, match_name, shorten, within};
use puzzled_core::operations::{Format, Presentation};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::extract::Query;
use crate::http::jobs::{
    JobResult, JobView, Jobs, LAST_EVENT_ID, ResultFormat, kind_of, no_such_job, wait_time,
};
use crate::http::problem::Problem;
use crate::http::refusals::NoSuchJob;
use crate::http::{Shared, reply};
use crate::jobs::{Filter, JobStatus, kinds};

const USUAL_PAGE: usize = 50;
const LONGEST_PAGE: usize = 1000;
/// Makes a cursor text, so that clients treat it as opaque.
const CURSOR: &str = "before-";

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(list_jobs))
        .routes(routes!(get_job, delete_job))
        .routes(routes!(job_events))
        .routes(routes!(job_result))
        .routes(routes!(job_result_txt))
        .routes(routes!(job_result_svg))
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
#[utoipa::path(
    get, path = "/jobs", tag = "Jobs", params(ListQuery),
    responses((status = 200, description = "A page.", body = JobList)),
)]
async fn list_jobs(jobs: Jobs, Query(query): Query<ListQuery>) -> Result<Response, Problem> {
    let limit = within("limit", query.limit, 1..=LONGEST_PAGE)?.unwrap_or(USUAL_PAGE);
    let kind = |name: String| {
        match_name(&name, &kinds::names()).map_err(|advice| {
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
    let filter = Filter {
        status: query.status,
        kind: query.kind.map(kind).transpose()?,
        before: query.after.map(serial).transpose()?,
        // One more tells whether there is a next page.
        limit: limit + 1,
    };
    let mut found = jobs.service.queue.store.list(&jobs.owner, &filter).await?;
    let next = (found.len() > limit).then(|| format!("{CURSOR}{}", found[limit - 1].serial));
    found.truncate(limit);
    Ok(reply::json(&JobList {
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
#[utoipa::path(
    get, path = "/jobs/{id}", tag = "Jobs", params(Id, WaitQuery),
    responses((status = 200, description = "The job.", body = JobView), NoSuchJob),
)]
async fn get_job(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<WaitQuery>,
) -> Result<Response, Problem> {
    let time = wait_time(query.wait)?;
    let job = jobs.wait(jobs.get(&id).await?, time).await?;
    jobs.reply(StatusCode::OK, &job).await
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
/// Server-sent `progress` events, then one `finished`, each with the job as its data. That last
/// event has the id `finished`, which a browser sends back as `Last-Event-ID`.
#[utoipa::path(
    get, path = "/jobs/{id}/events", tag = "Jobs", params(Id),
    responses(
        (
            status = 200, description = "The events.", body = JobEvent,
            content_type = "text/event-stream",
        ),
        (status = 204, description = "`Last-Event-ID` says that the client has seen the end."),
        NoSuchJob,
    ),
)]
async fn job_events(jobs: Jobs, Id(id): Id, headers: HeaderMap) -> Result<Response, Problem> {
    let job = jobs.get(&id).await?;
    let last_seen = headers.get("last-event-id");
    // This status is the only thing that stops an EventSource from connecting again.
    if job.is_finished() && last_seen.is_some_and(|id| id == LAST_EVENT_ID) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    Ok(jobs.events(job))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ResultQuery {
    /// `text` is the level file, and `svg` a contact sheet. For a review they are a report and a
    /// plot.
    #[param(inline, example = "json")]
    format: Option<ResultFormat>,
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

/// [`ResultQuery`] for a route whose suffix gives the format.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileQuery {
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
#[utoipa::path(
    get, path = "/jobs/{id}/result", tag = "Jobs", params(Id, ResultQuery),
    responses(
        (status = 200, description = "The result.", content(
            (JobResult = "application/json"),
            (String = "text/plain", example = "# Made by puzzled from the seed 7\n"),
            (String = "image/svg+xml", example = "<svg>…</svg>"),
        )),
        (status = 202, description = "The job, which has not finished.", body = JobView),
        NoSuchJob,
    ),
)]
async fn job_result(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<ResultQuery>,
) -> Result<Response, Problem> {
    let format = query.format.map_or(Format::Json, Format::from);
    let query = FileQuery {
        wait: query.wait,
        partial: query.partial,
        page: query.page,
    };
    result_in(format, &jobs, &id, query).await
}

/// Get a job's level file
///
/// The same as `result?format=text`, for generated clients.
#[utoipa::path(
    get, path = "/jobs/{id}/result.txt", tag = "Jobs", params(Id, FileQuery),
    responses(
        (status = 200, description = "The level file.", body = String, content_type = "text/plain"),
        (status = 202, description = "The job, which has not finished.", body = JobView),
        NoSuchJob,
    ),
)]
async fn job_result_txt(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<FileQuery>,
) -> Result<Response, Problem> {
    result_in(Format::Text, &jobs, &id, query).await
}

/// Get a job's contact sheet
///
/// The same as `result?format=svg`, for generated clients.
#[utoipa::path(
    get, path = "/jobs/{id}/result.svg", tag = "Jobs", params(Id, FileQuery),
    responses(
        (status = 200, description = "The sheet.", body = String, content_type = "image/svg+xml"),
        (status = 202, description = "The job, which has not finished.", body = JobView),
        NoSuchJob,
    ),
)]
async fn job_result_svg(
    jobs: Jobs,
    Id(id): Id,
    Query(query): Query<FileQuery>,
) -> Result<Response, Problem> {
    result_in(Format::Svg, &jobs, &id, query).await
}

async fn result_in(
    format: Format,
    jobs: &Jobs,
    id: &str,
    query: FileQuery,
) -> Result<Response, Problem> {
    let time = wait_time(query.wait)?;
    let is_partial = query.partial == Some(true);
    let job = jobs.wait(jobs.get(id).await?, time).await?;
    match job.error.clone() {
        Some(error) if !is_partial => Ok(jobs.failure(&job, error)),
        None if !is_partial && !job.is_finished() => jobs.reply(StatusCode::ACCEPTED, &job).await,
        _ => {
            let page = Presentation::read_page(kind_of(&job)?.work, query.page, job.done)?;
            jobs.reply_with_result(&job, format, page).await
        }
    }
}

/// Cancel a job
///
/// Stops its work within a second, and keeps what it has made. A finished job stays as it is.
#[utoipa::path(
    post, path = "/jobs/{id}/cancel", tag = "Jobs", params(Id),
    responses((status = 200, description = "The job.", body = JobView), NoSuchJob),
)]
async fn cancel_job(jobs: Jobs, Id(id): Id) -> Result<Response, Problem> {
    let job = jobs.service.queue.store.cancel(&jobs.owner, &id).await?;
    let job = job.ok_or_else(|| no_such_job(&id))?;
    jobs.service.queue.announce(&id);
    jobs.reply(StatusCode::OK, &job).await
}

/// Delete a job
///
/// Cancels it, and forgets it with its result and its idempotency key.
#[utoipa::path(
    delete, path = "/jobs/{id}", tag = "Jobs", params(Id),
    responses((status = 204, description = "It is gone."), NoSuchJob),
)]
async fn delete_job(jobs: Jobs, Id(id): Id) -> Result<StatusCode, Problem> {
    let was_there = jobs.service.queue.store.delete(&jobs.owner, &id).await?;
    jobs.service.queue.announce(&id);
    if was_there {
        Ok(StatusCode::NO_CONTENT)
    } else {
        Err(no_such_job(&id))
    }
}
