//! The optional rate limit, for each key or else each client.

use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::problem::{Code, Problem};
use crate::config::Settings;
use crate::jobs::Owner;

/// After this many requests, the callers that have been quiet are forgotten.
const FORGET_EVERY: u32 = 10_000;
/// One subscriber usually has all addresses with this many bits in common.
const IPV6_SUBSCRIBER: u8 = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Caller {
    Key(Owner),
    Client(IpAddr),
}

pub struct RateLimit {
    limiter: DefaultKeyedRateLimiter<Caller>,
    per_minute: u32,
    proxies: Vec<IpNet>,
    requests: AtomicU32,
}

impl RateLimit {
    pub fn new(settings: &Settings) -> Option<Self> {
        let per_minute = settings.rate_limit?;
        Some(Self {
            limiter: RateLimiter::keyed(Quota::per_minute(per_minute).allow_burst(settings.rate_burst)),
            per_minute: per_minute.get(),
            proxies: settings.trusted_proxy.clone(),
            requests: AtomicU32::new(0),
        })
    }

    /// A request without a valid key counts against its client.
    pub fn admit(&self, key: Option<&Owner>, peer: IpAddr, headers: &HeaderMap) -> Result<(), Problem> {
        if self.requests.fetch_add(1, Relaxed).is_multiple_of(FORGET_EVERY) {
            self.limiter.retain_recent();
        }
        let caller = key.cloned().map_or_else(|| Caller::Client(client(&self.proxies, peer, headers)), Caller::Key);
        self.limiter.check_key(&caller).map_err(|refusal| {
            let seconds = refusal.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            let detail =
                format!("this service limits your requests to {} a minute; try again in {seconds} s", self.per_minute);
            Problem::new(Code::RateLimited, detail).retry_after(seconds)
        })
    }
}

/// Each proxy adds the address that it saw to `X-Forwarded-For`. So from the right, the first one
/// that is not a trusted proxy is the client, and whatever stands before it is the client's own word.
fn client(proxies: &[IpNet], peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().ok().or_else(|| hop.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
    });
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(Some(hop)) = hops.next()
    {
        client = hop.to_canonical();
    }
    IpNet::new(client, IPV6_SUBSCRIBER).map_or(client, |subscriber| subscriber.network())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_name_the_client() {
        let cases = [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.7, 192.0.2.9", "192.0.2.9"),
            ("::ffff:10.0.0.1", "x, 192.0.2.9:443,10.0.0.2", "192.0.2.9"),
            ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8::5", "2001:db8::"),
        ];
        for (peer, forwarded, wanted) in cases {
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            assert_eq!(client(&["10.0.0.0/8".parse().unwrap()], peer.parse().unwrap(), &headers).to_string(), wanted);
        }
    }
}
