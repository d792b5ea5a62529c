//! Answers a solve or a check.

use axum::extract::Request;
use axum::response::Response;
use puzzled_core::input::Invalid;
use puzzled_core::operations::{Options, Prepared, Search};

use crate::http::extract::{QueryOptions, Solver, read_body};
use crate::http::problem::Problem;
use crate::http::reply;

pub async fn answer(
    search: &Search,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let options = query.read(|given| search.read_options(given))?;
    let body = read_body(request).await?;
    let refuse = |invalid| Problem::from(invalid).with_curl_advice(&body);
    let prepared = prepare(search, &options, &body).map_err(refuse)?;
    let time_limit = prepared.time_limit();
    let outcome = solver.answer(prepared, time_limit).await?;
    let written = outcome.write(options.format)?;
    Ok(reply::written(options.format, written))
}

/// Reads and validates one request.
pub fn prepare(
    search: &Search,
    options: &Options,
    body: &[u8],
) -> Result<Box<dyn Prepared>, Invalid> {
    let mut request = search.read_request(body)?;
    search.apply_options(options, &mut request)?;
    (search.prepare)(request)
}
