//! Answers a batch of solves, as a stream of lines.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::input::decode;
use puzzled_core::operations::{Format, Options, Search};
use serde::de::IgnoredAny;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use super::search::prepare;
use crate::batch::{self, RequestText, Requests};
use crate::compute::{Admitted, Failure, LONGEST_WAIT, Presence, Priority, within};
use crate::http::body::read_upload;
use crate::http::browser::{NDJSON, NO_PROXY_BUFFERING};
use crate::http::extract::QueryOptions;
use crate::http::problem::{Code, Problem};
use crate::http::solver::{Plan, Solver, reading_demand};

pub const MOST_REQUESTS: usize = 10_000;
pub const LARGEST_BATCH: usize = 16 << 20;
/// No further request starts while this many bytes of answers wait to be sent.
const MOST_UNSENT: usize = 256 << 10;
/// Those answers on their way to the socket, and the list of the batch's requests.
const BATCH_MEMORY: usize = 2 << 20;

pub async fn answer(
    search: &'static Search,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let options = query.read(|given| {
        let options = search.read_options(given)?;
        batch::require_json(&options).map(|()| options)
    })?;
    let party = solver.party;
    let transfers = &solver.service.compute.transfers;
    let body = read_upload(request, LARGEST_BATCH, &transfers.batch_memory, party).await?;
    let admission = async {
        let place = transfers.batch_places.take(party, 1).await?;
        let memory = transfers.batch_memory.take(party, BATCH_MEMORY).await?;
        Ok([place, memory])
    };
    let permits = within(LONGEST_WAIT, admission).await?;
    let text = body.clone();
    let requests = tokio::task::spawn_blocking(move || split(&text))
        .await
        .map_err(Failure::from)??;

    let (sender, mut lines) = mpsc::channel(1);
    let (client, presence) = watch::channel(());
    let batch = Batch {
        search,
        options: Arc::new(options),
        solver,
        runtime: Handle::current(),
        sender,
        presence,
        unsent_bytes: watch::Sender::new(0),
    };
    let running = tokio::task::spawn_blocking(move || {
        // The body's own permit covers the requests that were cut from it.
        let _admitted = (permits, body);
        batch.run(requests);
    });
    let lines = stream::poll_fn(move |context| {
        let _client = &client;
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
    let is_json = |text: &[u8]| serde_json::from_str::<IgnoredAny>(&decode(text)).is_ok();
    let has_lost_line_breaks =
        |text: &[u8]| text.windows(2).any(|pair| pair == b"}{") && !is_json(text);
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
    options: Arc<Options>,
    solver: Solver,
    runtime: Handle,
    /// It is closed when the client hangs up.
    sender: mpsc::Sender<Bytes>,
    presence: Presence,
    unsent_bytes: watch::Sender<usize>,
}

impl Batch {
    fn run(&self, requests: Vec<RequestText>) {
        let compute = &self.solver.service.compute;
        let threads = compute.threads().min(requests.len()).max(1);
        let paced = requests
            .into_iter()
            .enumerate()
            .take_while(|&(index, _)| self.wait_for(self.keep_pace(index)).is_some());
        let answer = |(_, text)| {
            let line = batch::line(batch::isolate(|| self.answer(text)));
            self.unsent_bytes.send_modify(|bytes| *bytes += line.len());
            line
        };
        let on_start = || Priority::LongSearch.apply();
        batch::map_in_order(paced, threads, on_start, answer, |lines| self.send(lines));
    }

    fn send(&self, lines: Vec<String>) -> ControlFlow<()> {
        let text = String::from_iter(lines);
        let size = text.len();
        if self.sender.blocking_send(text.into()).is_err() {
            return ControlFlow::Break(());
        }
        self.unsent_bytes.send_modify(|bytes| *bytes -= size);
        ControlFlow::Continue(())
    }

    /// Waits until the client's reading and the rate limit let this request start.
    async fn keep_pace(&self, index: usize) {
        let mut unsent_bytes = self.unsent_bytes.subscribe();
        // It cannot fail, since the batch holds the sender.
        drop(unsent_bytes.wait_for(|&bytes| bytes < MOST_UNSENT).await);
        // The batch's own admission paid for the first.
        if let Some(limit) = &self.solver.service.rate_limit
            && index > 0
        {
            limit.wait_turn(&self.solver.caller).await;
        }
    }

    fn answer(&self, text: RequestText) -> Result<String, Problem> {
        let plan = self.plan(text?)?;
        let mut demand = plan.demand.unwrap_or(Demand::quick(0));
        let work = |budget: &Budget| Ok(plan.run(budget)?.write(Format::Json)?);
        let (line, budget) = loop {
            let admitted = self.admit(demand)?;
            // Its time limit counts from now, since it may have waited behind thousands.
            let budget = Budget::within(plan.time_limit);
            let ended = admitted.run(budget.clone(), work);
            if !ended.was_evicted {
                break (ended.outcome, budget);
            }
            demand.is_long = true;
        };
        let timed_out = budget.stats().timed_out && !self.sender.is_closed();
        let metrics = &self.solver.service.metrics;
        metrics.record_search(&self.solver.arrival.route, Duration::ZERO, timed_out);
        line
    }

    fn plan(&self, text: Vec<u8>) -> Result<Plan, Problem> {
        let reading = reading_demand(text.len());
        let _admitted = reading.map(|demand| self.admit(demand)).transpose()?;
        let search = self.search;
        let options = Arc::clone(&self.options);
        Plan::new(text.len(), move || Ok(prepare(search, &options, &text)?))
    }

    fn admit(&self, demand: Demand) -> Result<Admitted, Failure> {
        let compute = &self.solver.service.compute;
        let admission = compute.admit_from_batch(self.solver.party, demand, self.presence.clone());
        // Nobody reads the line of a request whose client has left.
        self.wait_for(admission).unwrap_or(Err(Failure::Overloaded))
    }

    /// `None` if the client has hung up, or does so first.
    fn wait_for<T>(&self, future: impl Future<Output = T>) -> Option<T> {
        if self.sender.is_closed() {
            return None;
        }
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                ready = future => Some(ready),
                () = self.sender.closed() => None,
            }
        })
    }
}
