//! Reading and answering a request, each once it is admitted.

use std::time::{Duration, Instant};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::operations::{Outcome, Prepared};

use super::Shared;
use super::observe::Arrival;
use super::problem::Problem;
use super::rate::Caller;
use crate::compute::{Failure, Party};

/// A text of up to this many bytes is read on the spot. That takes microseconds, and its
/// connection's own share of memory covers it.
const SHORT_TEXT: usize = 2048;
/// The most memory that one byte of a request takes while it is read. Objects that hold only
/// another object come nearest to it.
const MEMORY_PER_BYTE: usize = 160;

/// What reading a text of `bytes` takes, unless it is short.
pub fn reading_demand(bytes: usize) -> Option<Demand> {
    (bytes > SHORT_TEXT).then(|| Demand::quick(MEMORY_PER_BYTE * bytes))
}

/// A solve or a check that is known to be sound.
pub struct Plan {
    /// `None` if it takes only microseconds.
    pub demand: Option<Demand>,
    pub time_limit: Duration,
    form: Form,
}

enum Form {
    Prepared(Box<dyn Prepared>),
    /// A long request waits as its text, which takes a small part of the memory. It is read again
    /// when its turn comes.
    Text(Box<dyn Fn() -> Result<Box<dyn Prepared>, Problem> + Send + Sync>),
}

impl Plan {
    /// Calls `prepare`, which reads a text of `bytes`.
    pub fn new(
        bytes: usize,
        prepare: impl Fn() -> Result<Box<dyn Prepared>, Problem> + Send + Sync + 'static,
    ) -> Result<Self, Problem> {
        let prepared = prepare()?;
        let time_limit = prepared.time_limit();
        let (demand, form) = match (prepared.demand(), reading_demand(bytes)) {
            (search, None) => (search, Form::Prepared(prepared)),
            (search, Some(reading)) => {
                let both = search.map_or(reading, |search| search.beside(reading.memory));
                (Some(both.at_a_glance(false)), Form::Text(Box::new(prepare)))
            }
        };
        Ok(Self {
            demand,
            time_limit,
            form,
        })
    }

    pub fn run(&self, budget: &Budget) -> Result<Box<dyn Outcome>, Problem> {
        Ok(match &self.form {
            Form::Prepared(prepared) => prepared.run(budget)?,
            Form::Text(prepare) => prepare()?.run(budget)?,
        })
    }
}

/// Runs a request's work, on a budget that counts from the request's arrival.
pub struct Solver {
    pub service: Shared,
    pub caller: Caller,
    pub party: Party,
    pub arrival: Arrival,
}

impl FromRequestParts<Shared> for Solver {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Shared) -> Result<Self, Problem> {
        let known = &mut parts.extensions;
        let caller: Caller = known.remove().expect("game routes know their caller");
        Ok(Self {
            service: service.clone(),
            party: Party::of(&caller),
            caller,
            arrival: known.remove().expect("every request is observed"),
        })
    }
}

impl Solver {
    /// Calls `reader`, which reads a text of `bytes` and keeps little of it.
    pub async fn read<T: Send + 'static>(
        &self,
        bytes: usize,
        reader: impl Fn() -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        match reading_demand(bytes) {
            Some(demand) => self.run_briefly(demand, reader).await?,
            None => reader(),
        }
    }

    /// Runs work that is no search, and has no time limit.
    pub async fn run_briefly<T: Send + 'static>(
        &self,
        demand: Demand,
        work: impl Fn() -> T + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let compute = &self.service.compute;
        let ran = compute.run(self.party, demand, Budget::unlimited(), move |_| work());
        Ok(ran.await?.0)
    }

    /// Solves or checks, and lets `write` have the outcome while its memory is still admitted.
    pub async fn answer<T: Send + 'static>(
        &self,
        plan: Plan,
        write: impl Fn(&dyn Outcome) -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let Plan {
            demand, time_limit, ..
        } = plan;
        let work = move |budget: &Budget| write(&*plan.run(budget)?);
        match demand {
            Some(demand) => self.run(demand, time_limit, work).await?,
            None => work(&Budget::new(self.arrival.at, time_limit)),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        demand: Demand,
        time_limit: Duration,
        search: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let metrics = &self.service.metrics;
        let route = &self.arrival.route;
        let budget = Budget::new(self.arrival.at, time_limit);
        let search = move |budget: &Budget| (search(budget), budget.stats().timed_out);
        let asked = Instant::now();
        let compute = &self.service.compute;
        let outcome = compute.run(self.party, demand, budget, search).await;
        if matches!(outcome, Err(Failure::Overloaded)) {
            metrics.record_search(route, asked.elapsed(), false);
        }
        let ((answer, timed_out), waited) = outcome?;
        metrics.record_search(route, waited, timed_out);
        Ok(answer)
    }
}
