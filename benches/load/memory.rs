//! The documented bound on memory, with the heaviest request of every route under a real cap.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use crate::heaviest;
use crate::service::{Request, Service};

/// What docs/operations.md gives for a container of 1 GB.
const SETTINGS: &str = "--memory-mb 256 --job-result-mb 32 --max-connections 128 --threads 2";
const CAP: u64 = 1 << 30;
/// As many as the service answers at once.
const CLIENTS: usize = 160;
/// How long a client leaves its answer unread before it hangs up.
const STALL: Duration = Duration::from_secs(1);
/// The time for all kinds together, in times for one kind alone.
const TOGETHER: u32 = 15;

pub fn run(time: Duration) {
    let mut flags: Vec<&str> = SETTINGS.split(' ').collect();
    // Every client is another caller, so that no share for one caller holds the load back.
    flags.push("--trusted-proxy=127.0.0.1");
    let service = Service::start(&flags);
    service.cap_memory(CAP);
    let requests = heaviest::all(&service);
    let report = |name: &str, statuses| {
        let peak = service.megabytes("VmHWM");
        println!("{name}: {statuses:?}; peak so far {peak:.0} MB");
        let health = service.client().call(&Request::new("GET /healthz", ""));
        assert_eq!(health.status, 200, "the service has died");
    };
    for request in &requests {
        let alone = std::slice::from_ref(request);
        report(request.line(), flood(&service, alone, time));
    }
    report("all at once", flood(&service, &requests, TOGETHER * time));
}

/// Counts the answers by their status, which is 0 if the connection failed.
fn flood(service: &Service, requests: &[Request], time: Duration) -> BTreeMap<u16, usize> {
    let began = Instant::now();
    let run_client = |index: usize| {
        let address = format!("192.0.2.{index}");
        let in_turn = requests.iter().cycle().skip(index);
        let call = |request| {
            let (status, _unread) = service.begin(request, &address).unzip();
            thread::sleep(STALL);
            status.unwrap_or(0)
        };
        Vec::from_iter(in_turn.take_while(|_| began.elapsed() < time).map(call))
    };
    let mut statuses = BTreeMap::new();
    thread::scope(|scope| {
        let start = |index| scope.spawn(move || run_client(index));
        for client in Vec::from_iter((0..CLIENTS).map(start)) {
            for status in client.join().expect("a client ends") {
                *statuses.entry(status).or_default() += 1;
            }
        }
    });
    statuses
}
