//! Many clients at once, and the tally of their answers.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use crate::common::percentile;
use crate::service::{Request, Service};

/// The milliseconds of every answer, by status.
pub struct Tally {
    millis: BTreeMap<u16, Vec<f64>>,
    pub seconds: f64,
}

impl Tally {
    pub fn rate(&self, status: u16) -> f64 {
        self.millis.get(&status).map_or(0, Vec::len) as f64 / self.seconds
    }

    pub fn percentile(&self, status: u16, percent: usize) -> f64 {
        percentile(self.millis.get(&status).map_or(&[], Vec::as_slice), percent)
    }

    pub fn counts(&self) -> BTreeMap<u16, usize> {
        self.millis
            .iter()
            .map(|(&status, millis)| (status, millis.len()))
            .collect()
    }
}

/// Each client goes through `requests` from a place of its own, starting one at most every `pace`.
pub fn drive(
    service: &Service,
    requests: &[Request],
    clients: usize,
    pace: Duration,
    time: Duration,
) -> Tally {
    let began = Instant::now();
    let run_client = |index: usize| {
        let mut client = service.client();
        let mut replies = Vec::new();
        thread::sleep(pace.mul_f64(index as f64 / clients as f64));
        let first = index * requests.len() / clients;
        let in_turn = requests.iter().cycle().skip(first);
        for request in in_turn.take_while(|_| began.elapsed() < time) {
            let due = Instant::now() + pace;
            let reply = client.call(request);
            replies.push((reply.status, reply.millis));
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        replies
    };
    let mut millis = BTreeMap::<u16, Vec<f64>>::new();
    thread::scope(|scope| {
        let start = |index| scope.spawn(move || run_client(index));
        let running: Vec<_> = (0..clients).map(start).collect();
        for client in running {
            for (status, taken) in client.join().expect("a client ends") {
                millis.entry(status).or_default().push(taken);
            }
        }
    });
    Tally {
        millis,
        seconds: began.elapsed().as_secs_f64(),
    }
}
