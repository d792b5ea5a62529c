//! What a turn that could not be saved costs its job.

use std::collections::HashMap;
use std::time::Duration;

use super::job::Job;

/// Beyond this many jobs, all are forgotten, and each gets another free turn.
const MOST_REMEMBERED: usize = 100_000;

/// The jobs that lost a turn, by id, with the items that they had saved by then.
#[derive(Default)]
pub struct Setbacks(HashMap<String, usize>);

impl Setbacks {
    /// How much of the `lost` time counts against the job's time limit. The first loss at any point
    /// is free, so that an outage costs nothing. Later ones count, so that a job which can never be
    /// saved still ends.
    pub fn note(&mut self, job: &Job, lost: Duration) -> Duration {
        if self.0.len() >= MOST_REMEMBERED {
            self.0.clear();
        }
        let is_repeated = self.0.insert(job.id.clone(), job.done) == Some(job.done);
        if is_repeated { lost } else { Duration::ZERO }
    }
}
