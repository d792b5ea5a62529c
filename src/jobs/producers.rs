//! The producers of the jobs that a worker ran last. A producer may have worked things out that
//! hold for every turn, so it is worth keeping.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;

use puzzled_core::operations::LARGEST_REQUEST;
use puzzled_core::production::Producer;

use super::kinds::Kind;
use super::store::Claim;

const MOST_KEPT: usize = 8;
/// A producer's memory grows with its request, so the requests together stay within this.
const MOST_REQUEST_BYTES: usize = LARGEST_REQUEST;
/// A job that allows a larger request keeps it packed, in a small part of the memory that a tree of
/// JSON takes. So this many of its bytes count as one.
const PACKED_BYTES: usize = 32;

pub type Unreadable = Box<dyn Error + Send + Sync>;

/// The latest first.
#[derive(Default)]
pub struct Producers(VecDeque<Kept>);

struct Kept {
    job_id: String,
    request_bytes: usize,
    producer: Arc<dyn Producer>,
}

impl Producers {
    pub async fn open(
        &mut self,
        kind: &'static Kind,
        claim: &Claim,
    ) -> Result<Arc<dyn Producer>, Unreadable> {
        let known = self.0.iter().position(|kept| kept.job_id == claim.job.id);
        let kept = match known.and_then(|index| self.0.remove(index)) {
            Some(kept) => kept,
            None => {
                self.make_room(counted_bytes(kind, claim));
                read(kind, claim).await?
            }
        };
        let producer = Arc::clone(&kept.producer);
        self.0.push_front(kept);
        Ok(producer)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn make_room(&mut self, request_bytes: usize) {
        let mut total = request_bytes;
        let fitting = self.0.iter().take(MOST_KEPT - 1).take_while(|kept| {
            total += kept.request_bytes;
            total <= MOST_REQUEST_BYTES
        });
        self.0.truncate(fitting.count());
    }
}

fn counted_bytes(kind: &Kind, claim: &Claim) -> usize {
    if kind.work.largest_request > LARGEST_REQUEST {
        claim.request.len() / PACKED_BYTES
    } else {
        claim.request.len()
    }
}

async fn read(kind: &'static Kind, claim: &Claim) -> Result<Kept, Unreadable> {
    let request = claim.request.clone();
    let reopen = move || -> Result<_, Unreadable> {
        Ok((kind.work.reopen)(serde_json::from_str(&request)?)?)
    };
    Ok(Kept {
        job_id: claim.job.id.clone(),
        request_bytes: counted_bytes(kind, claim),
        producer: tokio::task::spawn_blocking(reopen).await??.into(),
    })
}
