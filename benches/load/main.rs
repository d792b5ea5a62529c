//! Measures the service under load, on loopback. `docs/figures.md` has the results.

mod clients;
#[path = "../common/mod.rs"]
mod common;
mod heaviest;
mod memory;
mod requests;
mod scripts;
mod service;

use std::thread;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use clients::drive;
use common::cores;
use puzzled::budget::Budget;
use puzzled::games::pad::SolveRequest;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use service::{Request, Service};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Quick requests while every thread is busy.
    Busy,
    /// Ten times as many requests as the service can answer.
    Overload,
    /// Each route's largest input, against its time limit.
    Largest,
    /// What HTTP costs.
    Overhead,
    /// What a command costs as a whole process.
    Commands,
    /// `--batch` and the batch routes, against the bare solvers.
    Batches,
    /// Every route's heaviest request under a cap on memory. It runs only when it is named.
    Memory,
    /// A long mixed load. It runs only when it is named.
    Soak,
}

#[derive(Parser)]
struct Options {
    /// The sections to run.
    #[arg(default_values = ["busy", "overload", "largest", "overhead", "commands", "batches"])]
    sections: Vec<Section>,
    /// The length of each measurement.
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,
    /// The length of the soak.
    #[arg(long, default_value_t = 10)]
    minutes: u32,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let time = Duration::from_secs_f64(options.seconds);
    for section in options.sections.iter().filter(|_| options.bench) {
        let service = Service::start(&[]);
        match section {
            Section::Busy => busy(&service, time),
            Section::Overload => overload(&service, time),
            Section::Largest => largest(&service),
            Section::Overhead => overhead(&service, time),
            Section::Commands => scripts::commands(),
            Section::Batches => scripts::batches(&service, time),
            Section::Memory => memory::run(time),
            Section::Soak => soak(&service, options.minutes),
        }
    }
}

fn busy(service: &Service, time: Duration) {
    let probes = [
        ("/pad/solve", requests::default_pad_solves()),
        ("/healthz", vec![Request::new("GET /healthz", "")]),
    ];
    let measure = || {
        probes
            .each_ref()
            .map(|(_, requests)| drive(service, requests, 1, Duration::from_millis(20), time))
    };
    let idle = measure();
    (0..4).for_each(|_| assert_eq!(service.client().call(&requests::huge_job()).status, 202));
    let long = [requests::largest(2000).swap_remove(0).1];
    let busy = thread::scope(|scope| {
        scope.spawn(|| {
            drive(
                service,
                &long,
                2 * cores(),
                Duration::from_millis(100),
                2 * time,
            )
        });
        measure()
    });
    for (((name, _), idle), busy) in probes.iter().zip(idle).zip(busy) {
        let idle = idle.percentile(200, 50);
        let median = busy.percentile(200, 50);
        let worst = busy.percentile(200, 100);
        println!(
            "{name}: median {idle:.2} ms idle, {median:.2} ms busy ({:.1} times), \
             worst {worst:.1}; {:?}",
            median / idle,
            busy.counts()
        );
    }
}

fn overload(service: &Service, time: Duration) {
    let solves = requests::default_pad_solves();
    let peak = drive(service, &solves, 4 * cores(), Duration::ZERO, time).rate(200);
    // Those that are let in wait for their answer, so the others must make up the rate.
    let clients = 400 * cores();
    let flood = drive(
        service,
        &solves,
        clients,
        Duration::from_secs_f64(clients as f64 / (12.0 * peak)),
        3 * time,
    );
    let offered = flood.counts().values().sum::<usize>() as f64 / flood.seconds;
    println!(
        "peak {peak:.0} a second; at {:.1} times that, {:.0}% of it; {:?}; \
         a 503 takes {:.1} ms at the median and {:.1} at 99%; a 200 {:.0} at 99%; peak {:.0} MB",
        offered / peak,
        100.0 * flood.rate(200) / peak,
        flood.counts(),
        flood.percentile(503, 50),
        flood.percentile(503, 99),
        flood.percentile(200, 99),
        service.megabytes("VmHWM")
    );
    let wide = drive(
        service,
        &[requests::largest(4000).swap_remove(0).1],
        20 * cores(),
        Duration::from_millis(200),
        2 * time,
    );
    println!(
        "the widest searches: {:?}; peak {:.0} MB",
        wide.counts(),
        service.megabytes("VmHWM")
    );
}

fn largest(service: &Service) {
    for limit in [1, 300, 3000] {
        let mut late: Vec<(f64, &str)> = Vec::new();
        for (name, request) in requests::largest(limit) {
            let reply = service.client().call(&request);
            assert!(
                reply.status < 300,
                "{name}: {}",
                String::from_utf8_lossy(&reply.body)
            );
            late.push((reply.millis - limit as f64, name));
        }
        late.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!(
            "a limit of {limit} ms is overrun most, in ms, by {:.0?}",
            &late[..3]
        );
    }
}

fn overhead(service: &Service, time: Duration) {
    let rate = |requests: &[Request], clients| {
        drive(service, requests, clients, Duration::ZERO, time).rate(200)
    };
    let health = rate(&[Request::new("GET /healthz", "")], 32);
    let lazor = rate(&[requests::small_lazor_solve()], 32);
    println!(
        "/healthz {health:.0} a second, /lazor/solve {lazor:.0}: {:.0}%",
        100.0 * lazor / health
    );
    // Alternating rounds, so that a machine whose speed drifts slows both sides alike.
    const ROUNDS: u32 = 4;
    let mut bare = 0.0;
    let mut served = 0.0;
    for _ in 0..ROUNDS {
        bare += bare_solver_rate(time) / f64::from(ROUNDS);
        served += rate(&requests::default_pad_solves(), 2 * cores()) / f64::from(ROUNDS);
    }
    println!(
        "the bare solver {bare:.0} boards a second, /pad/solve {served:.0}: {:.0}%",
        100.0 * served / bare
    );
}

/// Default solves a second on every core, with no service in between.
fn bare_solver_rate(time: Duration) -> f64 {
    let boards = requests::pad_boards();
    let began = Instant::now();
    let solve = |board: &&String| {
        SolveRequest::new(board)
            .validate()
            .expect("the board is valid")
            .solve(&Budget::unlimited())
    };
    let solved = || {
        boards
            .iter()
            .cycle()
            .take_while(|_| began.elapsed() < time)
            .inspect(|board| drop(std::hint::black_box(solve(board))))
            .count()
    };
    let count: usize = thread::scope(|scope| {
        Vec::from_iter((0..cores()).map(|_| scope.spawn(solved)))
            .into_iter()
            .map(|thread| thread.join().expect("it ends"))
            .sum()
    });
    count as f64 / began.elapsed().as_secs_f64()
}

fn soak(service: &Service, minutes: u32) {
    let mut requests = requests::mixed();
    requests.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    for minute in 1..=minutes {
        let tally = drive(
            service,
            &requests,
            8,
            Duration::from_millis(100),
            Duration::from_secs(60),
        );
        println!(
            "minute {minute}: {:?}; {:.0} MB, peak {:.0}",
            tally.counts(),
            service.megabytes("VmRSS"),
            service.megabytes("VmHWM")
        );
    }
}
