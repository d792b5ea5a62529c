//! Real processes are killed, and no job is lost or changed.
//!
//! The tests on PostgreSQL start a server of their own, from the programs in
//! `PUZZLED_TEST_POSTGRES_BIN`.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{BOARD, with};
use crate::database::execute;
use crate::jobs::{huge, small};
use crate::process::Service;

/// A lease after which a test can wait for a takeover, and one that outlasts any test.
const SHORT_LEASE_SECS: &str = "1";
const LONG_LEASE_SECS: &str = "3600";
const MOST_LOST_WORKERS: usize = 10;

pub fn replica(database: &str, lease_secs: &str) -> Service {
    Service::start(&[
        ("PUZZLED_DATABASE", database),
        ("PUZZLED_JOB_LEASE_SECS", lease_secs),
    ])
}

pub fn sqlite(folder: &Path) -> String {
    format!("sqlite://{}/jobs.db", folder.display())
}

/// It takes at least four turns.
fn long(seed: u64) -> Value {
    with(small(seed), json!({"level_size": [4, 4], "count": 2000}))
}

/// Gives the new job's path.
pub fn submit(service: &Service, request: &Value) -> String {
    let (status, job) = service.call("POST /cards/generate", request);
    assert_eq!(status, 202, "{job}");
    format!("/jobs/{}", job["id"].as_str().unwrap())
}

/// The first answer from `path` that is 200 and passes `test`.
pub fn poll(service: &Service, path: &str, test: impl Fn(&Value) -> bool) -> Value {
    for _ in 0..10_000 {
        match service.get(path) {
            (200, answer) if test(&answer) => return answer,
            _ => std::thread::sleep(Duration::from_millis(20)),
        }
    }
    panic!("{path} never got there")
}

pub fn await_answer(service: &Service, path: &str) -> Value {
    poll(service, path, |_| true)
}

fn await_progress(service: &Service, path: &str) -> Value {
    let before = await_answer(service, path);
    let has_moved_on = |job: &Value| done(job) != done(&before) || is_finished(job);
    poll(service, path, has_moved_on)
}

fn done(job: &Value) -> u64 {
    job["progress"]["done"].as_u64().unwrap()
}

pub fn is_finished(job: &Value) -> bool {
    job["result"].is_object()
}

fn assert_as_undisturbed(service: &Service, path: &str, request: &Value) {
    let job = poll(service, path, is_finished);
    let (_, undisturbed) = Service::start(&[]).call("POST /cards/generate?wait=300", request);
    assert_eq!(job["status"], "succeeded");
    assert_eq!(job["progress"], undisturbed["progress"]);
    // `assert_eq` would print megabytes.
    assert!(job["result"] == undisturbed["result"]);
}

fn assert_serves_without_jobs(service: &Service) {
    let (status, problem) = service.call("POST /cards/generate", &small(1));
    assert_eq!(status, 503);
    assert_eq!(problem["code"], "database_unavailable");
    assert_eq!(service.get("/readyz").0, 503);
    let solve = json!({"board": BOARD, "max_steps": 3});
    assert_eq!(service.call("POST /pad/solve", &solve).0, 200);
}

#[test]
fn a_killed_service_resumes_where_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(folder.path());
    let mut service = replica(&database, SHORT_LEASE_SECS);
    let path = submit(&service, &long(1));
    for _ in 0..2 {
        let before = await_progress(&service, &path);
        drop(service);
        service = replica(&database, SHORT_LEASE_SECS);
        let (_, after) = service.get(&path);
        assert!(done(&after) >= done(&before));
    }
    assert_as_undisturbed(&service, &path, &long(1));
}

#[test]
fn sigterm_hands_the_job_back_at_no_cost() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(folder.path());
    let path = submit(&replica(&database, SHORT_LEASE_SECS), &huge());
    // A lease that was not handed back would outlast the test, and so many lost workers would fail
    // the job.
    for _ in 0..=MOST_LOST_WORKERS {
        let mut service = replica(&database, LONG_LEASE_SECS);
        assert_eq!(await_progress(&service, &path)["status"], "running");
        service.signal("TERM");
        service.assert_exits_with_0();
    }
}

#[test]
fn a_job_is_given_up_after_ten_lost_workers_in_a_row() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(folder.path());
    let mut service = replica(&database, SHORT_LEASE_SECS);
    let path = submit(&service, &huge());
    // Each kill adds one to the workers that were lost before it.
    for lost_before in [
        Some(MOST_LOST_WORKERS - 2),
        None,
        Some(MOST_LOST_WORKERS - 1),
    ] {
        assert_eq!(await_progress(&service, &path)["status"], "running");
        drop(service);
        if let Some(lost) = lost_before {
            execute(&database, &format!("UPDATE jobs SET lost_workers = {lost}"));
        }
        service = replica(&database, SHORT_LEASE_SECS);
    }
    let failed = poll(&service, &path, |job| job["status"] == "failed");
    assert_eq!(failed["error"]["code"], "workers_lost");
    assert!(failed["result"]["levels"][0].is_object());
}

#[test]
fn a_service_starts_without_its_database_and_finds_it_later() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("later");
    let service = replica(&sqlite(&missing), SHORT_LEASE_SECS);
    assert_serves_without_jobs(&service);
    std::fs::create_dir(missing).unwrap();
    await_answer(&service, "/readyz");
    let path = submit(&service, &small(1));
    assert_as_undisturbed(&service, &path, &small(1));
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
        let options = ["--auth=trust", "--username=postgres", "--no-sync"];
        assert!(server.run("initdb", &options));
        server.start();
        server
    }

    fn run(&self, program: &str, arguments: &[&str]) -> bool {
        let programs = std::env::var("PUZZLED_TEST_POSTGRES_BIN")
            .expect("PUZZLED_TEST_POSTGRES_BIN holds initdb");
        let owner = self.folder.path().metadata().unwrap().uid();
        let status = Command::new(Path::new(&programs).join(program))
            .args(arguments)
            .uid(owner)
            .current_dir(&self.folder)
            .env("PGDATA", "data")
            .stdout(Stdio::null())
            .status();
        status.unwrap().success()
    }

    fn start(&self) {
        let options = format!("-p 5432 -h '' -k '{}'", self.folder.path().display());
        assert!(self.run("pg_ctl", &["start", "--log=log", "-o", &options]));
    }

    /// As a crash would.
    fn stop(&self) -> bool {
        self.run("pg_ctl", &["stop", "--mode=immediate"])
    }

    fn replica(&self) -> Service {
        let socket_folder = self.folder.path().display();
        let url = format!("postgres:///postgres?user=postgres&host={socket_folder}");
        replica(&url, SHORT_LEASE_SECS)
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
        let doomed = server.replica();
        let other = server.replica();
        let requests = [long(1), long(2)];
        let paths = requests.each_ref().map(|request| submit(&doomed, request));
        await_progress(&other, &paths[1]);
        doomed.signal(signal);
        let finished = paths.each_ref().map(|path| poll(&other, path, is_finished));
        if signal == "STOP" {
            doomed.signal("CONT");
            // Once it has run another job, it has tried to save its stale turn.
            drop(other);
            let (status, _) = doomed.call("POST /cards/generate?wait=300", &small(1));
            assert_eq!(status, 200);
        }
        let witness = server.replica();
        for (index, path) in paths.iter().enumerate() {
            assert_as_undisturbed(&witness, path, &requests[index]);
            let (_, job) = witness.get(path);
            assert!(job == finished[index]);
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_ride_out_a_restart_of_postgres() {
    let server = Postgres::new();
    let one = server.replica();
    let other = server.replica();
    let path = submit(&one, &long(1));
    let endless = submit(&one, &huge());
    await_progress(&other, &path);
    assert!(server.stop());
    assert_serves_without_jobs(&other);
    server.start();
    await_answer(&other, "/readyz");
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| one.get(&format!("{endless}?wait=300")));
        other.call(&format!("POST {endless}/cancel"), &Value::Null);
        let (_, job) = waiter.join().unwrap();
        assert_eq!(job["status"], "canceled");
    });
    assert_as_undisturbed(&other, &path, &long(1));
}
