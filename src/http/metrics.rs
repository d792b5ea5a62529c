//! Prometheus metrics. Labels hold routes, never raw paths, so their number is bounded.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::jobs::Backlog;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ByRoute {
    route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ByStatus {
    route: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ByKind {
    kind: String,
    status: String,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<ByStatus, Counter>,
    durations: Family<ByRoute, Histogram>,
    jobs: Family<ByKind, Gauge>,
    job_ages: Family<ByKind, Gauge>,
}

impl Metrics {
    pub fn new() -> Self {
        let requests = Family::default();
        let durations: Family<ByRoute, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.00025, 4.0, 10)));
        let mut registry = Registry::with_prefix("puzzled");
        registry.register("requests", "Finished requests; status 499 is a client that hung up", requests.clone());
        registry.register("request_duration_seconds", "Time from arrival to answer", durations.clone());
        let (jobs, job_ages) = (Family::default(), Family::default());
        registry.register("jobs", "Unfinished jobs, of all replicas", jobs.clone());
        registry.register("oldest_job_age_seconds", "Time since the oldest unfinished job came", job_ages.clone());
        Self { registry, requests, durations, jobs, job_ages }
    }

    pub fn record_request(&self, route: &str, status: u16, elapsed: Duration) {
        self.requests.get_or_create(&ByStatus { route: route.to_owned(), status }).inc();
        self.durations.get_or_create(&ByRoute { route: route.to_owned() }).observe(elapsed.as_secs_f64());
    }

    pub fn render(&self, backlog: Vec<Backlog>) -> String {
        self.jobs.clear();
        self.job_ages.clear();
        for Backlog { kind, status, jobs, oldest } in backlog {
            let labels = ByKind { kind, status };
            self.jobs.get_or_create(&labels).set(jobs);
            self.job_ages.get_or_create(&labels).set(oldest.as_secs() as i64);
        }
        let mut page = String::new();
        text::encode(&mut page, &self.registry).expect("writing to a string cannot fail");
        page
    }
}
