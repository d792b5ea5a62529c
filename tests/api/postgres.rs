//! A PostgreSQL that is far away, fails over, or is badly set up.
//!
//! These tests need `PUZZLED_TEST_POSTGRES`, the address of a server on which they may create
//! databases.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::database::{assert_time_limit_ends_unsaved_job, execute, refusal_to_start, run_job};
use crate::jobs::small;
use crate::process::{Service, first_line};
use crate::recovery::await_answer;
use crate::relay::{self, HUSH};

const DELAY: Duration = Duration::from_millis(20);
/// More than the service has connections.
const CLIENTS: usize = 12;

struct Database {
    server: String,
    name: String,
    url: String,
}

impl Database {
    fn new(options: &str) -> Self {
        let server =
            std::env::var("PUZZLED_TEST_POSTGRES").expect("PUZZLED_TEST_POSTGRES names a server");
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let database = Self {
            url: format!("{server}/{name}"),
            server,
            name,
        };
        database.administer(&format!("CREATE DATABASE {} {options}", database.name));
        database
    }

    fn administer(&self, sql: &str) {
        execute(&format!("{}/postgres", self.server), sql);
    }

    /// A service that is ready, and reaches the database through a relay.
    fn distant_service(&self) -> Service {
        let (_, host) = self.server.rsplit_once(['@', '/']).unwrap();
        let relay = relay::start(host, DELAY);
        // The relay must be able to read what it passes on.
        let url = self.url.replace(host, &relay.to_string()) + "?sslmode=disable";
        let service = Service::start(&[("PUZZLED_DATABASE", &url)]);
        await_answer(&service, "/readyz");
        service
    }

    /// Runs `body` after each statement that stores items.
    fn on_saving(&self, body: &str) {
        let sql = format!(
            "CREATE FUNCTION on_saving() RETURNS trigger LANGUAGE plpgsql
                 AS $$ BEGIN {body}; RETURN NULL; END $$;
             CREATE TRIGGER on_saving AFTER INSERT ON job_items EXECUTE FUNCTION on_saving()"
        );
        execute(&self.url, &sql);
    }
}

/// A single answer could come from the one connection that works.
fn await_recovery(service: &Service) {
    const ROUNDS: usize = 30;
    let is_steady = || {
        (0..CLIENTS).all(|_| service.call("POST /cards/generate", &small(1)).0 == 202)
            && service.get("/readyz").0 == 200
    };
    let has_recovered = (0..ROUNDS).any(|_| {
        thread::sleep(Duration::from_millis(500));
        is_steady()
    });
    assert!(has_recovered);
    assert_eq!(run_job(service, &small(2))["status"], "succeeded");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_distant_database_takes_many_items_in_each_statement() {
    let database = Database::new("");
    let service = database.distant_service();
    execute(&database.url, "CREATE TABLE statements (one INT)");
    database.on_saving("INSERT INTO statements VALUES (1)");
    let (_, job) = service.call("POST /lazor/generate?wait=120", &json!({"count": 1000}));
    assert_eq!(job["status"], "succeeded");
    assert_eq!(job["result"]["levels"].as_array().unwrap().len(), 1000);
    let statements = execute(&database.url, "DELETE FROM statements");
    assert!((1..500).contains(&statements), "{statements}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_distant_job_that_is_never_saved_ends_at_its_time_limit() {
    let database = Database::new("");
    let service = database.distant_service();
    database.on_saving("RAISE disk_full");
    assert_time_limit_ends_unsaved_job(&service);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn connections_that_fall_silent_in_use_are_replaced() {
    let database = Database::new("");
    let service = database.distant_service();
    // Each of these silences its connection in the middle of a statement.
    thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(|| assert_eq!(service.get(&format!("/jobs/{HUSH}")).0, 503));
        }
    });
    await_recovery(&service);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn connections_that_met_a_standby_are_replaced() {
    let database = Database::new("");
    let service = database.distant_service();
    let name = &database.name;
    // A session keeps this setting, and refuses writes with the error of a standby.
    let read_only = format!("ALTER DATABASE {name} SET default_transaction_read_only");
    database.administer(&format!("{read_only} = on"));
    database.administer(&format!(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    ));
    await_answer(&service, "/jobs");
    assert_eq!(service.call("POST /cards/generate", &small(1)).0, 503);
    await_answer(&service, "/jobs");
    database.administer(&format!("{read_only} = off"));
    await_recovery(&service);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_encoding_other_than_utf8_is_named_at_the_start() {
    let latin = Database::new("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    let refusal = refusal_to_start(&[("PUZZLED_DATABASE", &latin.url)]);
    assert!(refusal.contains("LATIN1, not UTF8"), "{refusal}");

    // Its jobs must stay within reach.
    execute(
        &latin.url,
        include_str!("../released/fixtures/postgres.sql"),
    );
    let mut service = Service::start(&[("PUZZLED_DATABASE", &latin.url)]);
    await_answer(&service, "/readyz");
    let warning = first_line(service.process.stderr.take().unwrap());
    assert!(warning.contains("LATIN1, not UTF8"), "{warning}");
}
