//! Slows down the guessing of keys.
//!
//! Every try waits its turn, right or wrong, or a guesser could take silence for a no. A key that
//! has already worked from an address skips the wait there, so a guesser cannot lock out the users
//! who share its address.

use std::collections::HashSet;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::timeout;

use super::problem::{Code, Problem};
use super::rate::{Caller, RateLimit};
use crate::compute::{Party, Resource};
use crate::jobs::Owner;

const TRIES_PER_MINUTE: NonZeroU32 = NonZeroU32::new(60).unwrap();
const TRIES_AT_ONCE: NonZeroU32 = NonZeroU32::new(20).unwrap();
/// A try that has not had its turn by then is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A try that waits holds a connection, so only a few may: in all, and from one address.
const MOST_WAITING: usize = 32;
const MOST_WAITING_EACH: usize = 2;
/// Beyond this many, all are forgotten. Each then costs its user one try.
const MOST_REMEMBERED: usize = 50_000;

pub struct Guessing {
    tries: RateLimit,
    waiting: Arc<Resource>,
    /// The keys that have worked, each with the client that sent it.
    proven: Mutex<HashSet<(IpAddr, Owner)>>,
}

impl Guessing {
    pub fn new() -> Self {
        Self {
            tries: RateLimit::new(TRIES_PER_MINUTE, TRIES_AT_ONCE),
            waiting: Arc::new(Resource::new(MOST_WAITING).at_most_each(MOST_WAITING_EACH)),
            proven: Mutex::default(),
        }
    }

    /// Waits until `client` may learn whether its key is right. `owner` is `None` if it is not.
    pub async fn pace(&self, client: IpAddr, owner: Option<&Owner>) -> Result<(), Problem> {
        let pair = owner.map(|owner| (client, owner.clone()));
        if pair.as_ref().is_some_and(|it| self.proven().contains(it)) {
            return Ok(());
        }
        self.take_turn(&Caller::Client(client))
            .await
            .ok_or_else(|| {
                let detail = "too many wrong keys have come from your address; try again in 5 s";
                Problem::new(Code::RateLimited, detail).retry_after(5)
            })?;
        if let Some(pair) = pair {
            let mut proven = self.proven();
            if proven.len() >= MOST_REMEMBERED {
                proven.clear();
            }
            proven.insert(pair);
        }
        Ok(())
    }

    async fn take_turn(&self, caller: &Caller) -> Option<()> {
        if self.tries.admit(caller).is_ok() {
            return Some(());
        }
        let _place = self.waiting.try_take(Party::of(caller), 1)?;
        timeout(LONGEST_WAIT, self.tries.wait_turn(caller))
            .await
            .ok()
    }

    fn proven(&self) -> MutexGuard<'_, HashSet<(IpAddr, Owner)>> {
        self.proven.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
