//! Who may run: bounded by count and by memory, with a short, bounded wait.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinError;

/// Why work gave no result.
#[derive(Debug)]
pub enum Failure {
    Overloaded,
    TooLarge {
        needed_mb: u32,
        allowed_mb: u32,
    },
    /// It panicked, or its threads could not be started.
    Crashed(String),
}

impl From<JoinError> for Failure {
    fn from(error: JoinError) -> Self {
        Self::Crashed(error.to_string())
    }
}

/// One class of work, with its own slots, memory and queue.
pub struct Lane {
    slots: Arc<Semaphore>,
    slot_count: usize,
    megabytes: Arc<Semaphore>,
    total_megabytes: u32,
    /// A place for everyone who runs or waits.
    places: Arc<Semaphore>,
    place_count: usize,
}

/// The right to run. Dropping it frees the capacity.
pub struct Permit {
    _held: [OwnedSemaphorePermit; 3],
}

/// Text that holds a permit for as long as it lives.
pub struct Admitted(
    String,
    #[expect(dead_code, reason = "it is only held")] Permit,
);

impl Permit {
    pub fn attach_to(self, text: String) -> Admitted {
        Admitted(text, self)
    }
}

impl AsRef<[u8]> for Admitted {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Lane {
    pub fn new(slots: usize, queue: usize, megabytes: u32) -> Self {
        Self {
            slots: Arc::new(Semaphore::new(slots)),
            slot_count: slots,
            megabytes: Arc::new(Semaphore::new(megabytes as usize)),
            total_megabytes: megabytes,
            places: Arc::new(Semaphore::new(slots + queue)),
            place_count: slots + queue,
        }
    }

    /// In bytes.
    pub fn capacity(&self) -> usize {
        (self.total_megabytes as usize) << 20
    }

    pub fn running(&self) -> usize {
        self.slot_count - self.slots.available_permits()
    }

    pub fn waiting(&self) -> usize {
        (self.place_count - self.places.available_permits()).saturating_sub(self.running())
    }

    /// Waits, however long, for some of the lane's memory alone.
    pub async fn reserve(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Failure> {
        let needed = self.megabytes_for(bytes)?;
        let memory = self.megabytes.clone().acquire_many_owned(needed).await;
        memory.map_err(|_| Failure::Overloaded)
    }

    fn megabytes_for(&self, bytes: usize) -> Result<u32, Failure> {
        let needed = u32::try_from(bytes.div_ceil(1 << 20)).unwrap_or(u32::MAX);
        if needed > self.total_megabytes {
            return Err(Failure::TooLarge {
                needed_mb: needed,
                allowed_mb: self.total_megabytes,
            });
        }
        Ok(needed)
    }

    /// Waits its turn for up to `patience`. With the queue full it is refused at once.
    pub async fn admit(&self, bytes: usize, patience: Duration) -> Result<Permit, Failure> {
        self.megabytes_for(bytes)?;
        let place = self
            .places
            .clone()
            .try_acquire_owned()
            .map_err(|_| Failure::Overloaded)?;
        let turn = async {
            let memory = self.reserve(bytes).await.ok()?;
            let slot = self.slots.clone().acquire_owned().await.ok()?;
            Some(Permit {
                _held: [slot, memory, place],
            })
        };
        tokio::time::timeout(patience, turn)
            .await
            .ok()
            .flatten()
            .ok_or(Failure::Overloaded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: usize = 1 << 20;
    const FOREVER: Duration = Duration::from_secs(3600);

    #[tokio::test]
    async fn memory_bounds_admission_while_slots_are_free() {
        let lane = Lane::new(4, 4, 100);
        let first = lane.admit(60 * MB, Duration::ZERO).await.unwrap();
        assert!(matches!(
            lane.admit(60 * MB, Duration::ZERO).await,
            Err(Failure::Overloaded)
        ));
        assert!(lane.admit(40 * MB, Duration::ZERO).await.is_ok());
        drop(first);
        assert!(lane.admit(60 * MB, Duration::ZERO).await.is_ok());
        let too_large = lane.admit(101 * MB, FOREVER).await;
        assert!(matches!(
            too_large,
            Err(Failure::TooLarge {
                needed_mb: 101,
                allowed_mb: 100
            })
        ));
    }

    #[tokio::test]
    async fn one_waits_its_turn_and_the_next_is_refused_at_once() {
        let lane = Lane::new(1, 1, 100);
        let running = lane.admit(MB, FOREVER).await.unwrap();
        let third = async {
            let refusal = lane.admit(MB, FOREVER).await;
            drop(running);
            refusal
        };
        let (second, third) = tokio::join!(biased; lane.admit(MB, FOREVER), third);
        assert!(second.is_ok() && matches!(third, Err(Failure::Overloaded)));
    }
}
