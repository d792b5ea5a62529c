//! The job database as an operator meets it: its file, its caps and its address.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use crate::client::{Client, with};
use crate::jobs::{huge, small};
use crate::process::{Service, first_line, puzzled};
use crate::recovery::{await_answer, sqlite};

/// Gives the number of rows that `sql` changed.
#[tokio::main(flavor = "current_thread")]
pub async fn execute(url: &str, sql: &str) -> u64 {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(url).await.unwrap();
    let outcome = connection.execute(AssertSqlSafe(sql)).await.unwrap();
    connection.close().await.unwrap();
    outcome.rows_affected()
}

/// Gives the job once it has finished.
pub fn run_job(service: &Service, request: &Value) -> Value {
    let (status, job) = service.call("POST /cards/generate?wait=120", request);
    assert_eq!(status, 200, "{job}");
    job
}

/// What a service with these variables says instead of serving.
pub fn refusal_to_start(variables: &[(&str, &str)]) -> String {
    let mut process = puzzled()
        .args(["--listen", "127.0.0.1:0"])
        .env_clear()
        .envs(variables.iter().copied())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let greeting = process.stdout.take().unwrap().read(&mut [0]).unwrap();
    if greeting > 0 {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "it did not refuse");
    String::from_utf8(output.stderr).unwrap()
}

/// The service's database must refuse all items.
pub fn assert_time_limit_ends_unsaved_job(service: &Service) {
    let request = with(small(1), json!({"count": 10_000, "time_limit_ms": 200}));
    let job = run_job(service, &request);
    assert_eq!(job["status"], "failed");
    assert_eq!(job["error"]["field"], "time_limit_ms");
    assert_eq!(job["progress"]["done"], 0);
}

#[test]
fn a_job_that_is_never_saved_ends_at_its_time_limit() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(folder.path());
    let service = Service::start(&[("PUZZLED_DATABASE", &database)]);
    await_answer(&service, "/readyz");
    let refuse = "CREATE TRIGGER fault BEFORE INSERT ON job_items
        BEGIN SELECT RAISE(FAIL, 'refused'); END";
    execute(&database, refuse);
    assert_time_limit_ends_unsaved_job(&service);
}

#[test]
fn a_file_of_another_program_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(folder.path());
    let file = folder.path().join("jobs.db");
    for (first_bytes, sql) in [
        ("", Some("CREATE TABLE notes (text)")),
        ("", Some("PRAGMA journal_mode = WAL; CREATE TABLE jobs (a)")),
        (
            "",
            Some("CREATE TABLE _sqlx_migrations (a); CREATE TABLE b (a)"),
        ),
        ("a letter", None),
    ] {
        fs::write(&file, first_bytes).unwrap();
        sql.map(|sql| execute(&database, sql));
        let before = fs::read(&file).unwrap();
        let refusal = refusal_to_start(&[("PUZZLED_DATABASE", &database)]);
        assert!(
            refusal.contains("jobs.db is not a job database"),
            "{refusal}"
        );
        assert!(fs::read(&file).unwrap() == before);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_file_that_is_removed_or_replaced_takes_no_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let service = Service::start(&[("PUZZLED_DATABASE", &sqlite(folder.path()))]);
    await_answer(&service, "/readyz");
    let [file, moved] = ["jobs.db", "moved.db"].map(|name| folder.path().join(name));
    let assert_refuses = || {
        assert_eq!(service.get("/readyz").0, 503);
        assert_eq!(service.call("POST /cards/generate", &small(1)).0, 503);
    };
    fs::rename(&file, &moved).unwrap();
    assert_refuses();
    fs::copy(&moved, &file).unwrap();
    assert_refuses();
    fs::rename(&moved, &file).unwrap();
    await_answer(&service, "/readyz");
}

#[test]
fn a_slip_in_the_tls_settings_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("postgres:///jobs?host={}", folder.path().display());
    for (options, variable) in [("", "verify_full"), ("&sslmode=verify_full", "")] {
        let url = format!("{url}{options}");
        let refusal = refusal_to_start(&[("PUZZLED_DATABASE", &url), ("PGSSLMODE", variable)]);
        assert!(refusal.contains("\"verify_full\" is no mode"), "{refusal}");
    }
    let url = format!("{url}&sslmode=require&sslrootcert=root.pem");
    let mut service = Service::start(&[("PUZZLED_DATABASE", &url)]);
    let warning = first_line(service.process.stderr.take().unwrap());
    assert!(warning.contains("sslrootcert is ignored"), "{warning}");
}

#[test]
fn a_cap_on_stored_results_ends_a_job_and_refuses_more_until_one_is_deleted() {
    const ROOM: usize = 70_000;
    for (variable, flag) in [
        ("PUZZLED_MAX_STORED_MB", "--max-stored-mb"),
        ("PUZZLED_MAX_STORED_MB_PER_KEY", "--max-stored-mb-per-key"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let database = sqlite(folder.path());
        let service = Service::start(&[("PUZZLED_DATABASE", &database), (variable, "1")]);
        let names_flag = |problem: &Value| problem["detail"].as_str().unwrap().ends_with(flag);
        // A first job is made to count as nearly a megabyte.
        run_job(&service, &small(1));
        let stored = (1 << 20) - ROOM;
        execute(
            &database,
            &format!("UPDATE jobs SET result_bytes = {stored}"),
        );

        let job = run_job(&service, &with(small(1), json!({"count": 10_000})));
        assert_eq!(job["error"]["code"], "result_too_large");
        assert!(names_flag(&job["error"]));
        let kept = job["result"]["levels"].to_string().len();
        assert!(kept.abs_diff(ROOM) < ROOM / 10, "{kept}");

        let (status, problem) = service.call("POST /cards/generate", &small(1));
        assert_eq!((status, &problem["code"]), (503, &json!("storage_full")));
        assert!(names_flag(&problem));
        let id = job["id"].as_str().unwrap();
        service.call(&format!("DELETE /jobs/{id}"), &Value::Null);
        assert_eq!(run_job(&service, &small(1))["status"], "succeeded");
    }
}

#[tokio::test]
async fn a_cap_on_the_queued_jobs_of_a_key_is_named() {
    const FLAG: &str = "--max-queued-jobs-per-key";
    let client = Client::new(&[FLAG, "1"]);
    let submit = || client.post("/cards/generate", huge().to_string());
    assert_eq!(submit().await.status, 202);
    submit().await.assert_problem(503, "queue_full", None, FLAG);
}
