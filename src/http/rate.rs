//! The optional rate limit, for each key or else each client.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::{Code, Problem};
use crate::config::Settings;
use crate::jobs::Owner;

/// After this many requests, the callers that have been quiet are forgotten.
const FORGET_EVERY: u32 = 10_000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Caller {
    Key(Owner),
    Client(IpAddr),
}

pub struct RateLimit {
    limiter: DefaultKeyedRateLimiter<Caller>,
    per_minute: u32,
    requests: AtomicU32,
}

impl RateLimit {
    pub fn new(settings: &Settings) -> Option<Self> {
        let per_minute = settings.rate_limit?;
        Some(Self {
            limiter: RateLimiter::keyed(
                Quota::per_minute(per_minute).allow_burst(settings.rate_burst),
            ),
            per_minute: per_minute.get(),
            requests: AtomicU32::new(0),
        })
    }

    /// A request without a valid key counts against its client.
    pub fn admit(&self, key: Option<&Owner>, client: IpAddr) -> Result<(), Problem> {
        if self
            .requests
            .fetch_add(1, Relaxed)
            .is_multiple_of(FORGET_EVERY)
        {
            self.limiter.retain_recent();
        }
        let caller = key.cloned().map_or(Caller::Client(client), Caller::Key);
        self.limiter.check_key(&caller).map_err(|refusal| {
            let seconds = refusal.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            let detail = format!(
                "this service limits your requests to {} a minute; try again in {seconds} s",
                self.per_minute
            );
            Problem::new(Code::RateLimited, detail).retry_after(seconds)
        })
    }
}
