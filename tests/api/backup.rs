//! `puzzled backup` and `puzzled restore`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

use crate::database::{execute, run_job};
use crate::jobs::{huge, small};
use crate::process::{Service, puzzled};
use crate::recovery::{sqlite, submit};

/// A command on the database in `folder`.
fn command(folder: &Path, verb: &str, file: &str) -> Command {
    let mut command = puzzled();
    command.args([verb, file]).current_dir(folder);
    command.env("PUZZLED_DATABASE", sqlite(folder));
    command
}

fn service(folder: &Path) -> Service {
    Service::start(&[("PUZZLED_DATABASE", &sqlite(folder))])
}

fn path_of(job: &Value) -> String {
    format!("/jobs/{}", job["id"].as_str().unwrap())
}

#[track_caller]
fn succeed(command: &mut Command) -> Vec<u8> {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    stdout
}

#[track_caller]
fn assert_fails(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let reason = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{reason}");
    assert!(reason.contains(cause), "{reason}");
}

#[test]
fn a_backup_of_a_busy_service_is_restored() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = service(folder);
    let finished = run_job(&first, &small(1));
    let running = submit(&first, &huge());
    succeed(&mut command(folder, "backup", "named.db"));
    let piped = succeed(&mut command(folder, "backup", "-"));
    fs::write(folder.join("piped.db"), piped).unwrap();
    let later = submit(&first, &small(2));
    assert_fails(
        &mut command(folder, "restore", "named.db"),
        "stop the service",
    );
    assert_eq!(first.get(&later).0, 200);
    drop(first);

    for (file, input) in [("named.db", "/dev/null"), ("-", "piped.db")] {
        let input = File::open(folder.join(input)).unwrap();
        succeed(command(folder, "restore", file).stdin(input));
        let restored = service(folder);
        assert_eq!(restored.get(&path_of(&finished)), (200, finished.clone()));
        assert_eq!(restored.get(&running).0, 200);
        assert_eq!(restored.get(&later).0, 404);
        // The next round must undo this.
        restored.call(&format!("DELETE {running}"), &Value::Null);
    }
}

#[test]
fn a_backup_that_fails_leaves_the_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let released = include_bytes!("../released/fixtures/sqlite.db");
    let back_up = || command(folder, "backup", "backup.db");
    fs::write(folder.join("backup.db"), "earlier").unwrap();

    assert_fails(&mut back_up(), "jobs.db is missing");
    assert_fails(back_up().arg("--database=postgres:///jobs"), "pg_dump");
    fs::write(folder.join("jobs.db"), "a letter").unwrap();
    assert_fails(&mut back_up(), "not a job database");
    let mut damaged = released.to_vec();
    damaged[released.len() / 2..].fill(0xff);
    fs::write(folder.join("jobs.db"), damaged).unwrap();
    assert_fails(&mut back_up(), "was not copied");
    assert_fails(&mut command(folder, "backup", "jobs.db"), "database itself");
    assert_fails(&mut command(folder, "backup", "."), "not a plain file");

    assert_eq!(fs::read(folder.join("backup.db")).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn a_restore_takes_only_a_whole_backup_and_replaces_only_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let released = include_bytes!("../released/fixtures/sqlite.db");
    let [database, backup] = ["jobs.db", "backup.db"].map(|name| folder.join(name));
    let restore = || command(folder, "restore", "backup.db");
    fs::write(&database, released).unwrap();
    for length in [0, 10, released.len() / 2, released.len() - 100] {
        fs::write(&backup, &released[..length]).unwrap();
        assert_fails(&mut restore(), "not a whole job database");
        assert!(fs::read(&database).unwrap() == released);
    }

    fs::write(&backup, released).unwrap();
    fs::write(&database, &released[..released.len() / 2]).unwrap();
    succeed(&mut restore());
    assert!(fs::read(&database).unwrap() == released);

    fs::write(&database, "").unwrap();
    execute(&sqlite(folder), "CREATE TABLE notes (text)");
    assert_fails(&mut restore(), "move it away");
}
