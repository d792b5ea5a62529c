//! A rate limit, for each key or else each client.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::{Code, Problem};
use crate::jobs::Owner;

/// After this many requests, the callers that have been quiet are forgotten.
const FORGET_EVERY: u32 = 10_000;

/// Whom a request counts against. Without a valid key, that is its client.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Caller {
    Key(Owner),
    Client(IpAddr),
}

pub struct RateLimit {
    limiter: DefaultKeyedRateLimiter<Caller>,
    per_minute: u32,
    requests: AtomicU32,
}

impl RateLimit {
    pub fn new(per_minute: NonZeroU32, burst: NonZeroU32) -> Self {
        Self {
            limiter: RateLimiter::keyed(Quota::per_minute(per_minute).allow_burst(burst)),
            per_minute: per_minute.get(),
            requests: AtomicU32::new(0),
        }
    }

    pub fn admit(&self, caller: &Caller) -> Result<(), Problem> {
        self.take_turn(caller).map_err(|wait| {
            let seconds = wait.as_secs() + 1;
            let detail = format!(
                "this service limits your requests to {} a minute; try again in {seconds} s",
                self.per_minute
            );
            Problem::new(Code::RateLimited, detail).retry_after(seconds)
        })
    }

    /// For a request that is paced instead of refused.
    pub async fn wait_turn(&self, caller: &Caller) {
        while let Err(wait) = self.take_turn(caller) {
            tokio::time::sleep(wait).await;
        }
    }

    /// Counts a request, or else says how long it has to wait.
    fn take_turn(&self, caller: &Caller) -> Result<(), Duration> {
        let earlier_requests = self.requests.fetch_add(1, Relaxed);
        if earlier_requests.is_multiple_of(FORGET_EVERY) {
            self.limiter.retain_recent();
        }
        let verdict = self.limiter.check_key(caller);
        verdict.map_err(|refusal| refusal.wait_time_from(self.limiter.clock().now()))
    }
}
