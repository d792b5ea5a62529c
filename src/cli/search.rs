//! Answers a solve or a check.

use std::time::Duration;

use puzzled_core::budget::Budget;
use puzzled_core::input::{Invalid, parse_json};
use puzzled_core::operations::{
    Code, LARGEST_REQUEST, LARGEST_UPLOAD, Options, Outcome, Prepared, Refusal, Search,
};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::report::{Reply, Status, answer_each};
use crate::batch::{RequestText, Requests};
use crate::compute::start_shared_pool;

pub fn run(search: &Search, arguments: &Arguments) -> Result<Status, Refusal> {
    let options = search.read_options(arguments.options.clone())?;
    arguments.check_format(options.format)?;
    // A file of many levels is far larger than the request that is cut from it.
    let largest = match options.level {
        Some(_) => LARGEST_UPLOAD,
        None => LARGEST_REQUEST,
    };
    let inputs = arguments.requests(search.prepare)?;
    Ok(answer_each(&inputs, |input| {
        let bytes = input.read(largest)?;
        let request = if arguments.stand_alone(&bytes) {
            json!({})
        } else {
            read_one_request(search, &options, &bytes)?
        };
        let prepared = prepare(search, arguments, &options, request)?;
        let outcome = answer(&*prepared, prepared.time_limit(), arguments)?;
        let failure = outcome.failure();
        let written = match outcome.write(options.format) {
            // The format can hold only a solution, and the failure says why there is none.
            Err(refusal) if refusal.code == Code::NoSolution => String::new(),
            written => written?,
        };
        Ok(Reply { written, failure })
    }))
}

fn read_one_request(search: &Search, options: &Options, bytes: &[u8]) -> Result<Value, Invalid> {
    let is_object = |next: Result<RequestText, Refusal>| {
        let text = next.flatten().unwrap_or_default();
        parse_json(&text).is_ok_and(|request| request.is_object())
    };
    let request = search.read_request(options, bytes);
    let is_single = request.as_ref().is_ok_and(Value::is_object);
    if !is_single
        && options.level.is_none()
        && Requests::new(bytes).take(2).map(is_object).eq([true, true])
    {
        let detail = "it holds several requests; add --batch to answer each";
        return Err(Invalid::value("INPUT", detail));
    }
    request
}

/// Validates a request, once the flags have had their say.
pub fn prepare(
    search: &Search,
    arguments: &Arguments,
    options: &Options,
    mut request: Value,
) -> Result<Box<dyn Prepared>, Invalid> {
    arguments.override_fields(&mut request);
    search.apply_options(options, &mut request)?;
    (search.prepare)(request)
}

/// Runs a search. Threads are started only for one that is long enough to gain from them.
pub fn answer(
    prepared: &dyn Prepared,
    time_limit: Duration,
    arguments: &Arguments,
) -> Result<Box<dyn Outcome>, Refusal> {
    let budget = Budget::within(time_limit);
    let Some(demand) = prepared.demand().filter(|demand| demand.uses_threads) else {
        return Ok(prepared.run(&budget)?);
    };
    let threads = arguments.threads();
    if !demand.is_long {
        let on_demand = move || start_shared_pool(threads);
        return Ok(prepared.run(&budget.with_threads(on_demand))?);
    }
    let budget = budget.with_threads(move || threads);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| {
        let detail = format!("cannot start {threads} threads: {error}; lower --threads");
        Refusal::new(Code::Internal, detail)
    })?;
    Ok(pool.install(|| prepared.run(&budget))?)
}
