//! Answers a solve or a check.

use std::sync::Arc;

use axum::extract::Request;
use axum::response::Response;
use puzzled_core::budget::Demand;
use puzzled_core::input::Invalid;
use puzzled_core::operations::{Format, Options, Outcome, Prepared, Search};

use crate::http::body::read_body;
use crate::http::extract::QueryOptions;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::solver::{Plan, Solver};

/// For a picture's nodes and its text.
const DRAWING_MEMORY: usize = 4 << 20;

pub async fn answer(
    search: &'static Search,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let options = Arc::new(query.read(|given| search.read_options(given))?);
    let format = options.format;
    let body = read_body(request).await?;
    let bytes = body.len();
    let prepare_body = move || {
        let refuse = |invalid| Problem::from(invalid).with_curl_advice(&body);
        prepare(search, &options, &body).map_err(refuse)
    };
    let read = move || Plan::new(bytes, prepare_body.clone());
    let mut plan = solver.read(bytes, read).await?;
    if format != Format::Json {
        // A picture takes too long for the threads that serve HTTP, however quick its search is.
        let search = plan.demand.unwrap_or(Demand::quick(0));
        plan.demand = Some(search.beside(DRAWING_MEMORY).at_a_glance(false));
    }
    let write = move |outcome: &dyn Outcome| Ok(outcome.write(format)?);
    Ok(reply::written(format, solver.answer(plan, write).await?))
}

/// Reads and validates one request.
pub fn prepare(
    search: &Search,
    options: &Options,
    body: &[u8],
) -> Result<Box<dyn Prepared>, Invalid> {
    let mut request = search.read_request(options, body)?;
    search.apply_options(options, &mut request)?;
    (search.prepare)(request)
}
