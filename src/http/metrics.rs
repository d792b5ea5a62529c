//! Prometheus metrics. Labels hold routes, never raw paths, so their number is bounded.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::MatchedPath;
use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::problem::Code;
use crate::jobs::{Backlog, kinds};

/// The histograms' buckets double from a quarter of a millisecond to beyond a minute.
const SHORTEST_SECS: f64 = 0.00025;
const BUCKETS: u16 = 19;

type Labels<const N: usize> = [(&'static str, Arc<str>); N];

/// The labels `route` and `game`.
#[derive(Clone)]
pub struct Route(Labels<2>);

impl Route {
    pub fn new(path: Option<&MatchedPath>) -> Self {
        let path = path.map_or("unmatched", MatchedPath::as_str);
        let game = path[1..]
            .split_once('/')
            .map(|(first, _)| first)
            .filter(|first| !["jobs", "docs"].contains(first));
        Self([("route", path.into()), ("game", game.unwrap_or("").into())])
    }

    pub fn path(&self) -> &str {
        &self.0[0].1
    }

    fn and(&self, name: &'static str, value: &str) -> Labels<3> {
        let [route, game] = self.0.clone();
        [route, game, (name, value.into())]
    }
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<3>, Counter>,
    refusals: Family<Labels<3>, Counter>,
    timeouts: Family<Labels<2>, Counter>,
    durations: Family<Labels<2>, Histogram>,
    waits: Family<Labels<2>, Histogram>,
    searches: Family<Labels<2>, Gauge>,
    jobs: Family<Labels<2>, Gauge>,
    job_ages: Family<Labels<2>, Gauge>,
    database_up: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let seconds = || -> Family<Labels<2>, Histogram> {
            Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(SHORTEST_SECS, 2.0, BUCKETS))
            })
        };
        let mut registry = Registry::with_prefix("puzzled");
        let to = &mut registry;
        Self {
            requests: add(
                to,
                "requests",
                "Finished requests; status 499 is a client that hung up",
                Family::default(),
            ),
            refusals: add(
                to,
                "refusals",
                "Answers that were problem documents",
                Family::default(),
            ),
            timeouts: add(
                to,
                "timeouts",
                "Searches that ended at their time limit",
                Family::default(),
            ),
            durations: add(
                to,
                "request_duration_seconds",
                "Time from arrival to answer",
                seconds(),
            ),
            waits: add(
                to,
                "thread_wait_seconds",
                "Time that a search waited for a thread",
                seconds(),
            ),
            searches: add(
                to,
                "searches",
                "Searches that run or wait now",
                Family::default(),
            ),
            jobs: add(
                to,
                "jobs",
                "Unfinished jobs, of all replicas",
                Family::default(),
            ),
            job_ages: add(
                to,
                "oldest_job_age_seconds",
                "Time since the oldest unfinished job came",
                Family::default(),
            ),
            database_up: add(
                to,
                "database_up",
                "Whether the job database answered this scrape",
                Gauge::default(),
            ),
            registry,
        }
    }

    pub fn record_request(
        &self,
        route: &Route,
        status: &str,
        refusal: Option<Code>,
        elapsed: Duration,
    ) {
        self.requests
            .get_or_create(&route.and("status", status))
            .inc();
        self.durations
            .get_or_create(&route.0)
            .observe(elapsed.as_secs_f64());
        if let Some(code) = refusal {
            self.refusals
                .get_or_create(&route.and("code", &code.name()))
                .inc();
        }
    }

    pub fn record_search(&self, route: &Route, waited: Duration, timed_out: bool) {
        self.waits
            .get_or_create(&route.0)
            .observe(waited.as_secs_f64());
        self.timeouts
            .get_or_create(&route.0)
            .inc_by(timed_out.into());
    }

    /// `searches` has each lane's name, and those that run and wait in it.
    pub fn render(
        &self,
        searches: &[(&str, usize, usize)],
        backlog: Option<Vec<Backlog>>,
    ) -> String {
        for &(lane, running, waiting) in searches {
            for (state, count) in [("running", running), ("waiting", waiting)] {
                self.searches
                    .get_or_create(&[("lane", lane.into()), ("state", state.into())])
                    .set(count as i64);
            }
        }
        self.database_up.set(backlog.is_some().into());
        // A kind with no unfinished job is 0, and not absent.
        let none = kinds::names()
            .into_iter()
            .flat_map(|kind| ["queued", "running"].map(|status| (kind, status)));
        for (kind, status) in none.filter(|_| backlog.is_some()) {
            let row = backlog
                .iter()
                .flatten()
                .find(|row| row.kind == kind && row.status == status);
            let labels = [("kind", kind.into()), ("status", status.into())];
            self.jobs
                .get_or_create(&labels)
                .set(row.map_or(0, |row| row.jobs));
            self.job_ages
                .get_or_create(&labels)
                .set(row.map_or(0, |row| row.oldest.as_secs() as i64));
        }
        let mut page = String::new();
        text::encode(&mut page, &self.registry).expect("writing to a string cannot fail");
        page
    }
}
