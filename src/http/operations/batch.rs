//! Answers a batch of solves, as a stream of lines.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use puzzled_core::budget::Budget;
use puzzled_core::input::parse_json;
use puzzled_core::operations::{Format, Options, Search};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use super::search::prepare;
use crate::batch::{self, RequestText, Requests};
use crate::compute::{Failure, Priority};
use crate::http::Shared;
use crate::http::browser::{NDJSON, NO_PROXY_BUFFERING};
use crate::http::extract::{QueryOptions, announced_size, or_discard, read_body_up_to};
use crate::http::metrics::Route;
use crate::http::observe::Arrival;
use crate::http::problem::{Code, Problem};
use crate::http::rate::Caller;

pub const MOST_REQUESTS: usize = 10_000;
pub const LARGEST_BATCH: usize = 16 << 20;

pub async fn answer(
    search: &'static Search,
    service: Shared,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let options = query.read(|given| {
        let options = search.read_options(given)?;
        batch::require_json(&options).map(|()| options)
    });
    let (options, mut request) = or_discard(options, request)?;
    let known = request.extensions_mut();
    let arrival: Arrival = known.remove().expect("every request is observed");
    let caller: Caller = known.remove().expect("game routes know their caller");
    let size = announced_size(&request, LARGEST_BATCH);
    let (permit, request) = or_discard(service.compute.admit_batch(size).await, request)?;
    let body = read_body_up_to(request, LARGEST_BATCH).await?;
    let requests = tokio::task::spawn_blocking(move || split(&body))
        .await
        .map_err(Failure::from)??;

    let (sender, mut lines) = mpsc::channel(1);
    let searches = Arc::new(Searches::default());
    let cancel_on_hang_up = CancelAllOnDrop(Arc::clone(&searches));
    let batch = Batch {
        search,
        options,
        service,
        route: arrival.route,
        caller,
        runtime: Handle::current(),
        sender,
        searches,
    };
    let running = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        batch.run(requests);
    });
    let lines = stream::poll_fn(move |context| {
        let _cancel_on_hang_up = &cancel_on_hang_up;
        lines.poll_recv(context)
    });
    // A crash breaks the connection, so that a stream that is cut short never looks whole.
    let end = stream::once(async { running.await.map(|()| Bytes::new()) });
    let body = Body::from_stream(lines.map(Ok).chain(end));
    Ok(([(CONTENT_TYPE, NDJSON), NO_PROXY_BUFFERING], body).into_response())
}

/// Every request, or the fault in the batch as a whole.
fn split(body: &[u8]) -> Result<Vec<RequestText>, Problem> {
    let requests: Vec<RequestText> = Requests::new(body)
        .take(MOST_REQUESTS + 1)
        .collect::<Result<_, _>>()?;
    let has_lost_line_breaks =
        |text: &[u8]| text.windows(2).any(|pair| pair == b"}{") && parse_json(text).is_err();
    let not_lines = || {
        let detail = "the body is not one request to a line; with curl, send a file by \
            --data-binary @FILE, since -d drops its line breaks";
        Problem::new(Code::UnreadableBody, detail)
    };
    match &requests[..] {
        all if all.len() > MOST_REQUESTS => Err(Problem::new(
            Code::BodyTooLarge,
            format!("a batch may have {MOST_REQUESTS} requests at most; send it in parts"),
        )),
        [Ok(only)] if only.starts_with(b"@") || has_lost_line_breaks(only) => Err(not_lines()),
        // Without its line breaks, a file that begins with a comment is all comment.
        [] if body.starts_with(b"#") && !body.contains(&b'\n') => Err(not_lines()),
        _ => Ok(requests),
    }
}

struct Batch {
    search: &'static Search,
    options: Options,
    service: Shared,
    route: Route,
    caller: Caller,
    runtime: Handle,
    /// It is closed when the client hangs up.
    sender: mpsc::Sender<Bytes>,
    searches: Arc<Searches>,
}

impl Batch {
    fn run(&self, requests: Vec<RequestText>) {
        let threads = self.service.compute.threads().min(requests.len()).max(1);
        let paced = requests
            .into_iter()
            .enumerate()
            .take_while(|&(index, _)| self.keep_pace(index));
        let answer = |(index, text)| batch::line(batch::isolate(|| self.answer(index, text)));
        let write = |lines: Vec<String>| match self.sender.blocking_send(lines.concat().into()) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let on_start = || Priority::LongSearch.apply();
        batch::map_in_order(paced, threads, on_start, answer, write);
    }

    /// Waits until the rate limit lets this request start. It is false after a hang-up.
    fn keep_pace(&self, index: usize) -> bool {
        match &self.service.rate_limit {
            // The batch's own admission paid for the first.
            Some(limit) if index > 0 => self.wait_for(limit.wait_turn(&self.caller)).is_some(),
            _ => !self.sender.is_closed(),
        }
    }

    fn answer(&self, index: usize, text: RequestText) -> Result<String, Problem> {
        let prepared = prepare(self.search, &self.options, &text?)?;
        let memory = prepared.demand().map_or(0, |demand| demand.memory);
        let admission = self.wait_for(self.service.compute.admit_from_batch(memory));
        // Nobody reads the line of a request whose client has left.
        let _permit = admission.unwrap_or(Err(Failure::Overloaded))?;

        // Its time limit counts from now, since it may have waited behind thousands.
        let budget = Budget::within(prepared.time_limit());
        let outcome = self
            .searches
            .watch(index, &budget, || prepared.run(&budget));
        let timed_out = budget.stats().timed_out && !self.sender.is_closed();
        let metrics = &self.service.metrics;
        metrics.record_search(&self.route, Duration::ZERO, timed_out);
        Ok(outcome?.write(Format::Json)?)
    }

    /// `None` if the client hangs up first.
    fn wait_for<T>(&self, future: impl Future<Output = T>) -> Option<T> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                ready = future => Some(ready),
                () = self.sender.closed() => None,
            }
        })
    }
}

/// The searches of a batch that run now, so that a hang-up can end them.
#[derive(Default)]
struct Searches(Mutex<Running>);

#[derive(Default)]
struct Running {
    /// By the index of their request.
    budgets: HashMap<usize, Budget>,
    is_canceled: bool,
}

impl Searches {
    fn watch<T>(&self, index: usize, budget: &Budget, search: impl FnOnce() -> T) -> T {
        let mut running = self.lock();
        if running.is_canceled {
            budget.cancel();
        }
        running.budgets.insert(index, budget.clone());
        drop(running);
        let outcome = search();
        self.lock().budgets.remove(&index);
        outcome
    }

    fn lock(&self) -> MutexGuard<'_, Running> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct CancelAllOnDrop(Arc<Searches>);

impl Drop for CancelAllOnDrop {
    fn drop(&mut self) {
        let mut running = self.0.lock();
        running.is_canceled = true;
        running.budgets.values().for_each(Budget::cancel);
    }
}
