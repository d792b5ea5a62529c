//! A semaphore that is fair among clients.
//!
//! Those who wait are served in rounds, and each client has one place in a round. So a client with
//! a hundred requests waiting delays a newcomer by one of them. A request that does not fit yet is
//! passed by smaller ones.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

use super::Failure;

/// A key or a client, among which resources are shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Party(u64);

impl Party {
    pub fn of(name: &impl Hash) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(HASHER.hash_one(name))
    }
}

/// Something that there is only so much of: bytes, turns on a thread, or places.
pub struct Resource {
    total: usize,
    /// The most that one party may hold, unless that is all in one permit.
    most_each: usize,
    longest_queue: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    used: usize,
    held: HashMap<Party, usize>,
    /// By their round, and then by their arrival.
    waiting: Vec<Waiter>,
    /// The latest round from which anyone was served.
    round: u64,
}

struct Waiter {
    party: Party,
    amount: usize,
    round: u64,
    age: u32,
    grant: oneshot::Sender<Permit>,
}

/// Some of a resource. Dropping it gives that back.
pub struct Permit {
    resource: Arc<Resource>,
    party: Party,
    amount: usize,
}

impl Resource {
    /// One party may take all of it, and any number may wait.
    pub fn new(total: usize) -> Self {
        Self {
            total,
            most_each: total,
            longest_queue: usize::MAX,
            state: Mutex::default(),
        }
    }

    pub fn at_most_each(self, most_each: usize) -> Self {
        Self { most_each, ..self }
    }

    /// With more waiting, the party that has the most of them loses its latest.
    pub fn with_queue(self, longest_queue: usize) -> Self {
        Self {
            longest_queue,
            ..self
        }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn used(&self) -> usize {
        self.lock().used
    }

    pub fn waiting(&self) -> usize {
        let mut state = self.lock();
        state.forget_the_departed();
        state.waiting.len()
    }

    pub fn held_by(&self, party: Party) -> usize {
        self.lock().held_by(party)
    }

    /// Takes `amount` if that needs no wait.
    pub fn try_take(self: &Arc<Self>, party: Party, amount: usize) -> Option<Permit> {
        let mut state = self.lock();
        let fits = self.fits(&state, party, amount);
        fits.then(|| self.grant(&mut state, party, amount))
    }

    /// Waits for `amount`, for as long as it keeps its place in the queue.
    pub async fn take(self: &Arc<Self>, party: Party, amount: usize) -> Result<Permit, Failure> {
        self.take_at_age(party, amount, 0).await
    }

    /// The same for work that has had `age` turns. It passes its own party's older work.
    pub async fn take_at_age(
        self: &Arc<Self>,
        party: Party,
        amount: usize,
        age: u32,
    ) -> Result<Permit, Failure> {
        if amount > self.total {
            return Err(Failure::TooLarge {
                needed_mb: amount.div_ceil(1 << 20),
                allowed_mb: self.total >> 20,
            });
        }
        let granted = {
            let mut state = self.lock();
            if self.fits(&state, party, amount) {
                return Ok(self.grant(&mut state, party, amount));
            }
            let granted = state.enqueue(party, amount, age);
            state.waiting.truncate(self.longest_queue);
            granted
        };
        granted.await.map_err(|_| Failure::Overloaded)
    }

    fn fits(&self, state: &State, party: Party, amount: usize) -> bool {
        let held = state.held_by(party);
        state.used + amount <= self.total && (held == 0 || held + amount <= self.most_each)
    }

    fn grant(self: &Arc<Self>, state: &mut State, party: Party, amount: usize) -> Permit {
        state.used += amount;
        *state.held.entry(party).or_default() += amount;
        Permit {
            resource: Arc::clone(self),
            party,
            amount,
        }
    }

    /// Takes `amount` back, and serves everyone who then fits.
    fn give_back(self: &Arc<Self>, party: Party, amount: usize) {
        let mut state = self.lock();
        state.used -= amount;
        match state.held_by(party) - amount {
            0 => state.held.remove(&party),
            rest => state.held.insert(party, rest),
        };
        state.forget_the_departed();
        let mut served = Vec::new();
        let fits = |state: &State, waiter: &Waiter| self.fits(state, waiter.party, waiter.amount);
        while state.used < self.total
            && let Some(index) = state.waiting.iter().position(|next| fits(&state, next))
        {
            let waiter = state.waiting.remove(index);
            state.round = state.round.max(waiter.round);
            let permit = self.grant(&mut state, waiter.party, waiter.amount);
            served.push((waiter.grant, permit));
        }
        // A permit whose waiter has just left comes straight back, which needs the lock.
        drop(state);
        for (grant, permit) in served {
            drop(grant.send(permit));
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn held_by(&self, party: Party) -> usize {
        self.held.get(&party).copied().unwrap_or(0)
    }

    fn forget_the_departed(&mut self) {
        self.waiting.retain(|waiter| !waiter.grant.is_closed());
    }

    fn enqueue(&mut self, party: Party, amount: usize, age: u32) -> oneshot::Receiver<Permit> {
        self.forget_the_departed();
        let own_latest = self.waiting.iter().rfind(|waiter| waiter.party == party);
        let own_round = own_latest.map_or(0, |waiter| waiter.round);
        let round = own_round.max(self.round) + 1;
        let (grant, granted) = oneshot::channel();
        let place = self.waiting.partition_point(|other| other.round <= round);
        let waiter = Waiter {
            party,
            amount,
            round,
            age,
            grant,
        };
        self.waiting.insert(place, waiter);
        self.pass_older_work(place);
        granted
    }

    /// Trades places only within one party, so that the others' turns stay as they are.
    fn pass_older_work(&mut self, mut place: usize) {
        loop {
            let (ahead, rest) = self.waiting.split_at_mut(place);
            let younger = &mut rest[0];
            let previous = ahead.iter().rposition(|it| it.party == younger.party);
            let Some(previous) = previous.filter(|&index| ahead[index].age > younger.age) else {
                return;
            };
            let older = &mut ahead[previous];
            std::mem::swap(&mut older.round, &mut younger.round);
            std::mem::swap(older, younger);
            place = previous;
        }
    }
}

impl Permit {
    /// Grows to `amount` if that needs no wait, and says whether it did.
    pub fn try_grow_to(&mut self, amount: usize) -> bool {
        let more = amount.saturating_sub(self.amount);
        let Some(mut extra) = self.resource.try_take(self.party, more) else {
            return false;
        };
        self.amount += std::mem::take(&mut extra.amount);
        true
    }

    /// Gives back all but `amount`.
    pub fn shrink_to(&mut self, amount: usize) {
        let spare = self.amount.saturating_sub(amount);
        self.amount -= spare;
        self.resource.give_back(self.party, spare);
    }

    /// Bytes that keep this permit for as long as they live.
    pub fn attach_to(self, bytes: Vec<u8>) -> impl AsRef<[u8]> + Send {
        struct Admitted {
            bytes: Vec<u8>,
            _permit: Permit,
        }
        impl AsRef<[u8]> for Admitted {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }
        Admitted {
            bytes,
            _permit: self,
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.resource.give_back(self.party, self.amount);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const GREEDY: Party = Party(1);
    const MODEST: Party = Party(2);

    type Wait<'a> = futures_util::future::BoxFuture<'a, Result<Permit, Failure>>;

    fn join_queue(resource: &Arc<Resource>, party: Party, amount: usize) -> Wait<'_> {
        let mut wait = resource.take(party, amount).boxed();
        assert!((&mut wait).now_or_never().is_none());
        wait
    }

    #[test]
    fn a_newcomer_waits_behind_only_one_of_a_long_line() {
        let turns = Arc::new(Resource::new(1));
        let mut running = turns.try_take(GREEDY, 1).unwrap();
        let [first, second, third] = [(); 3].map(|()| join_queue(&turns, GREEDY, 1));
        let newcomer = join_queue(&turns, MODEST, 1);
        for next in [first, newcomer, second, third] {
            drop(running);
            running = next.now_or_never().unwrap().unwrap();
        }
    }

    #[test]
    fn young_work_passes_only_its_own_partys_older_work() {
        let turns = Arc::new(Resource::new(1));
        let mut running = turns.try_take(GREEDY, 1).unwrap();
        let arrivals = [(MODEST, 9), (GREEDY, 5), (GREEDY, 3), (GREEDY, 0)];
        let [other, oldest, old, young] = arrivals.map(|(party, age)| {
            let mut wait = turns.take_at_age(party, 1, age).boxed();
            assert!((&mut wait).now_or_never().is_none());
            wait
        });
        for next in [other, young, old, oldest] {
            drop(running);
            running = next.now_or_never().unwrap().unwrap();
        }
    }

    #[test]
    fn a_full_queue_drops_the_latest_of_the_longest_line() {
        let turns = Arc::new(Resource::new(1).with_queue(2));
        let _running = turns.try_take(GREEDY, 1).unwrap();
        let [mut first, second] = [(); 2].map(|()| join_queue(&turns, GREEDY, 1));
        let third = turns.take(GREEDY, 1).now_or_never();
        assert!(matches!(third, Some(Err(Failure::Overloaded))));
        let _newcomer = join_queue(&turns, MODEST, 1);
        let second = second.now_or_never();
        assert!(matches!(second, Some(Err(Failure::Overloaded))));
        assert!((&mut first).now_or_never().is_none());
    }

    #[test]
    fn one_party_leaves_room_for_others_unless_one_request_needs_it() {
        let bytes = Arc::new(Resource::new(100).at_most_each(75));
        assert!(bytes.try_take(GREEDY, 100).is_some());
        let mut held = bytes.try_take(GREEDY, 70).unwrap();
        assert!(bytes.try_take(GREEDY, 10).is_none());
        assert!(!held.try_grow_to(80));
        assert!(held.try_grow_to(75));
        assert!(bytes.try_take(MODEST, 25).is_some());
        held.shrink_to(5);
        assert_eq!(bytes.used(), 5);
        drop(held);
        assert_eq!((bytes.used(), bytes.held_by(GREEDY)), (0, 0));
    }

    #[test]
    fn a_request_that_does_not_fit_or_has_left_holds_up_nobody() {
        let bytes = Arc::new(Resource::new(100));
        let mut held = bytes.try_take(GREEDY, 100).unwrap();
        let _large = join_queue(&bytes, GREEDY, 90);
        drop(join_queue(&bytes, GREEDY, 10));
        let small = join_queue(&bytes, GREEDY, 10);
        held.shrink_to(90);
        assert!(matches!(small.now_or_never(), Some(Ok(_))));
        assert_eq!((bytes.used(), bytes.waiting()), (90, 1));
    }

    #[test]
    fn what_could_never_fit_is_refused_at_once() {
        let bytes = Arc::new(Resource::new(100 << 20));
        assert!(matches!(
            bytes.take(MODEST, 101 << 20).now_or_never(),
            Some(Err(Failure::TooLarge {
                needed_mb: 101,
                allowed_mb: 100
            }))
        ));
    }
}
