//! Real processes are killed, and no job is lost or changed.
//!
//! The tests on PostgreSQL start a server of their own, from the programs in `PUZZLED_TEST_POSTGRES_BIN`.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::BOARD;
use crate::jobs::{huge, small};
use crate::process::Service;

fn replica(database: &str, lease_secs: &str) -> Service {
    Service::start(&[
        ("PUZZLED_DATABASE", database),
        ("PUZZLED_JOB_LEASE_SECS", lease_secs),
    ])
}

fn sqlite(folder: &TempDir) -> String {
    format!("sqlite://{}/jobs.db", folder.path().display())
}

/// It takes at least four turns.
fn long(seed: u64) -> Value {
    json!({"rule": "color,number", "level_size": [4, 4], "difficulty": "expert", "count": 2000, "seed": seed})
}

fn submit(service: &Service, request: &Value) -> String {
    let (status, job) = service.call("POST /cards/generate", request);
    assert_eq!(status, 202, "{job}");
    format!("GET /jobs/{}", job["id"].as_str().unwrap())
}

/// The first answer to `request` that passes `test`.
fn poll(service: &Service, request: &str, test: impl Fn(u16, &Value) -> bool) -> Value {
    for _ in 0..10_000 {
        match service.call(request, &Value::Null) {
            (status, answer) if test(status, &answer) => return answer,
            _ => std::thread::sleep(Duration::from_millis(20)),
        }
    }
    panic!("{request} never got there")
}

fn await_progress(service: &Service, job: &str) -> Value {
    let done = poll(service, job, |status, _| status == 200)["progress"]["done"].clone();
    poll(service, job, |status, job| {
        status == 200 && (job["progress"]["done"] != done || !job["result"].is_null())
    })
}

fn assert_as_undisturbed(service: &Service, job: &str, request: &Value) {
    let job = poll(service, job, |_, job| job["result"].is_object());
    let (_, undisturbed) = Service::start(&[]).call("POST /cards/generate?wait=300", request);
    assert_eq!(
        (&job["status"], &job["progress"]),
        (&json!("succeeded"), &undisturbed["progress"])
    );
    assert!(job["result"] == undisturbed["result"]);
}

#[test]
fn a_killed_service_resumes_where_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut service = replica(&sqlite(&folder), "1");
    let job = submit(&service, &long(1));
    for _ in 0..2 {
        let before = await_progress(&service, &job);
        drop(service);
        service = replica(&sqlite(&folder), "1");
        assert!(
            service.call(&job, &Value::Null).1["progress"]["done"].as_u64()
                >= before["progress"]["done"].as_u64()
        );
    }
    assert_as_undisturbed(&service, &job, &long(1));
}

#[test]
fn sigterm_hands_the_job_back_at_no_cost() {
    let folder = tempfile::tempdir().unwrap();
    let job = submit(&replica(&sqlite(&folder), "1"), &huge());
    // A lease that was not handed back would outlast the test, and ten lost workers would fail the job.
    for _ in 0..11 {
        let mut service = replica(&sqlite(&folder), "3600");
        assert_eq!(await_progress(&service, &job)["status"], "running");
        service.signal("TERM");
        assert_eq!(service.process.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_job_is_given_up_after_ten_lost_workers() {
    let folder = tempfile::tempdir().unwrap();
    let mut service = replica(&sqlite(&folder), "1");
    let job = submit(&service, &huge());
    for _ in 0..10 {
        assert_eq!(await_progress(&service, &job)["status"], "running");
        drop(service);
        service = replica(&sqlite(&folder), "1");
    }
    let failed = poll(&service, &job, |_, job| job["status"] == "failed");
    assert!(failed["error"]["code"] == "workers_lost" && failed["result"]["levels"][0].is_object());
}

#[test]
fn a_service_starts_without_its_database_and_finds_it_later() {
    let folder = tempfile::tempdir().unwrap();
    let service = replica(
        &format!("sqlite://{}/later/jobs.db", folder.path().display()),
        "1",
    );
    assert_serves_without_jobs(&service);
    std::fs::create_dir(folder.path().join("later")).unwrap();
    poll(&service, "GET /readyz", |status, _| status == 200);
    assert_as_undisturbed(&service, &submit(&service, &small(1)), &small(1));
}

fn assert_serves_without_jobs(service: &Service) {
    let (status, problem) = service.call("POST /cards/generate", &small(1));
    assert_eq!(
        (status, &problem["code"]),
        (503, &json!("database_unavailable"))
    );
    assert_eq!(service.call("GET /readyz", &Value::Null).0, 503);
    assert_eq!(
        service
            .call("POST /pad/solve", &json!({"board": BOARD, "max_steps": 3}))
            .0,
        200
    );
}

/// It listens on a socket in its folder, since a port could be taken while it is down.
struct Postgres {
    folder: TempDir,
}

impl Postgres {
    /// The user `nobody`, since PostgreSQL refuses to run as root.
    const UNPRIVILEGED: u32 = 65534;

    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(Self::UNPRIVILEGED), None).unwrap();
        }
        let server = Self { folder };
        assert!(server.run(
            "initdb",
            &["--auth=trust", "--username=postgres", "--no-sync"]
        ));
        server.start();
        server
    }

    fn run(&self, program: &str, arguments: &[&str]) -> bool {
        let programs = std::env::var("PUZZLED_TEST_POSTGRES_BIN")
            .expect("PUZZLED_TEST_POSTGRES_BIN holds initdb");
        let mut command = Command::new(Path::new(&programs).join(program));
        command
            .uid(self.folder.path().metadata().unwrap().uid())
            .current_dir(&self.folder)
            .env("PGDATA", "data");
        command
            .args(arguments)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    }

    fn start(&self) {
        let options = format!("-p 5432 -h '' -k '{}'", self.folder.path().display());
        assert!(self.run("pg_ctl", &["start", "--log=log", "-o", &options]));
    }

    /// As a crash would.
    fn stop(&self) -> bool {
        self.run("pg_ctl", &["stop", "--mode=immediate"])
    }

    fn replicas(&self) -> [Service; 2] {
        let url = format!(
            "postgres:///postgres?user=postgres&host={}",
            self.folder.path().display()
        );
        [(); 2].map(|()| replica(&url, "1"))
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_replica_takes_over_from_one_that_is_killed_or_frozen() {
    let server = Postgres::new();
    for signal in ["KILL", "STOP"] {
        let [doomed, other] = server.replicas();
        let jobs = [1, 2].map(|seed| (submit(&doomed, &long(seed)), long(seed)));
        await_progress(&other, &jobs[1].0);
        doomed.signal(signal);
        let finished = jobs
            .each_ref()
            .map(|(job, _)| poll(&other, job, |_, job| job["result"].is_object()));
        if signal == "STOP" {
            doomed.signal("CONT");
            // Once it has run another job, it has tried to save its stale turn.
            drop(other);
            assert_eq!(
                doomed.call("POST /cards/generate?wait=300", &small(1)).0,
                200
            );
        }
        let [witness, _] = server.replicas();
        for ((job, request), finished) in jobs.iter().zip(finished) {
            assert_as_undisturbed(&witness, job, request);
            assert!(witness.call(job, &Value::Null).1 == finished);
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_ride_out_a_restart_of_postgres() {
    let server = Postgres::new();
    let [one, other] = server.replicas();
    let (job, endless) = (submit(&one, &long(1)), submit(&one, &huge()));
    await_progress(&other, &job);
    assert!(server.stop());
    assert_serves_without_jobs(&other);
    server.start();
    poll(&other, "GET /readyz", |status, _| status == 200);
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| one.call(&format!("{endless}?wait=300"), &Value::Null).1);
        other.call(
            &format!("{}/cancel", endless.replace("GET", "POST")),
            &Value::Null,
        );
        assert_eq!(waiter.join().unwrap()["status"], "canceled");
    });
    assert_as_undisturbed(&other, &job, &long(1));
}
