//! The same tests on both databases. Those on PostgreSQL need `PUZZLED_TEST_POSTGRES`, the address
//! of a server on which they may create databases.

mod disk;

use futures_util::future::join_all;
use puzzled_core::production::{Cause, Item, Shortfall};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

use super::*;
use crate::jobs::{Job, JobStatus, Owner};

/// It outlasts any test.
const LONG: Duration = Duration::from_secs(3600);
const NOBODY: &Owner = &Owner(String::new());
const REQUEST: &str = "{\"é\":1}";
const LARGEST_SEED: u64 = (1 << 53) - 1;
/// No test fills a queue of this length.
const ROOMY: &Caps = &Caps {
    unfinished_jobs: 100,
    unfinished_jobs_per_key: None,
    stored_mb: None,
    stored_mb_per_key: None,
};
const MB: usize = 1 << 20;

macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn sqlite() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(&super::sqlite_database(&folder)).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$test(&super::new_postgres_database().await).await;
            }
        }
    )*};
}

on_both_databases!(
    a_job_and_its_items_outlive_their_store,
    replicas_never_claim_the_same_job,
    a_stale_worker_changes_nothing,
    only_silence_counts_as_a_lost_worker,
    jobs_start_in_order_and_take_turns,
    owners_get_equal_turns_however_many_jobs_they_have,
    a_key_makes_one_job_for_each_owner,
    a_full_queue_still_cancels_and_deletes,
    lists_are_filtered_and_paged,
    only_old_finished_jobs_are_swept,
    a_turn_of_many_items_is_saved_in_order,
    items_are_read_by_rank_as_the_job_had_them,
    a_large_job_is_gone_at_once_and_swept_later,
    each_cap_refuses_only_those_that_it_covers,
);

fn sqlite_database(folder: &TempDir) -> String {
    format!("sqlite://{}", folder.path().join("my jobs.db").display())
}

async fn new_postgres_database() -> String {
    let server =
        std::env::var("PUZZLED_TEST_POSTGRES").expect("PUZZLED_TEST_POSTGRES names a server");
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let maintenance = format!("{server}/postgres");
    let mut connection = PgConnection::connect(&maintenance).await.unwrap();
    let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
    connection.execute(create).await.unwrap();
    format!("{server}/{name}")
}

fn new_job<'a>(owner: &'a Owner, idempotency_key: Option<&'a str>) -> NewJob<'a> {
    NewJob {
        owner,
        idempotency_key,
        kind: "test",
        request: REQUEST,
        seed: LARGEST_SEED,
        total: 3,
    }
}

#[track_caller]
fn expect_new(outcome: Result<Submitted, Unavailable>) -> Job {
    match outcome {
        Ok(Submitted::New(job)) => job,
        other => panic!("no new job was made: {other:?}"),
    }
}

async fn submit(store: &Store) -> Job {
    expect_new(store.submit(new_job(NOBODY, None), ROOMY).await)
}

fn worker(lease: Duration) -> Worker {
    Worker::new(&["other", "test"], lease)
}

/// Lets the database's clock pass a lease or a retention of no length.
async fn tick() {
    tokio::time::sleep(Duration::from_millis(5)).await;
}

async fn claim(store: &Store, worker: &Worker) -> Claim {
    tick().await;
    store.claim(worker).await.unwrap().unwrap()
}

/// A turn of one second that made `item`.
fn progress(item: &str) -> Progress {
    let made = Item {
        json: item.to_owned(),
        fingerprint: u64::MAX,
    };
    Progress {
        items: vec![(0, made)],
        checkpoint: format!("after {item}"),
        running_time: Duration::from_secs(1),
        end: None,
    }
}

fn last_progress(item: &str, end: Result<(), Shortfall>) -> Progress {
    Progress {
        end: Some(end),
        ..progress(item)
    }
}

/// A turn that made about `bytes` of items, all different.
fn bulky_progress(bytes: usize) -> Progress {
    const ITEM_BYTES: usize = 500;
    let item = |number: usize| Item {
        json: format!("{number:'<ITEM_BYTES$}"),
        fingerprint: i64::MIN.cast_unsigned() + number as u64,
    };
    Progress {
        items: (0..bytes / ITEM_BYTES)
            .map(|number| (0, item(number)))
            .collect(),
        ..Progress::default()
    }
}

/// A job of `owner` that has succeeded with about `bytes` of items.
async fn finished_job(store: &Store, owner: &Owner, bytes: usize) -> Job {
    let job = expect_new(store.submit(new_job(owner, None), ROOMY).await);
    let mut held = claim(store, &worker(LONG)).await;
    let turn = Progress {
        end: Some(Ok(())),
        ..bulky_progress(bytes)
    };
    assert_eq!(store.save(&mut held, &turn).await, Ok(true));
    job
}

fn unfiltered() -> Filter<'static> {
    Filter {
        limit: ROOMY.unfinished_jobs as usize,
        ..Filter::default()
    }
}

async fn listed_serials(store: &Store, filter: Filter<'_>) -> Vec<i64> {
    let jobs = store.list(NOBODY, &filter).await.unwrap();
    jobs.iter().map(|job| job.serial).collect()
}

async fn execute(store: &Store, sql: &'static str) {
    store.pool.execute(sql).await.unwrap();
}

async fn a_job_and_its_items_outlive_their_store(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    let mut held = claim(&store, &worker(Duration::ZERO)).await;
    assert_eq!(store.save(&mut held, &progress("a")).await, Ok(true));
    store.close().await;

    let store = Store::new(url).unwrap();
    let mut resumed = claim(&store, &worker(LONG)).await;
    assert_eq!(resumed.request, REQUEST);
    assert_eq!(resumed.checkpoint, "after a");
    assert_eq!(resumed.job.seed, LARGEST_SEED);
    assert_eq!(resumed.running_time.as_secs(), 1);
    assert_eq!(store.fingerprints(&resumed).await.unwrap(), [u64::MAX]);

    let error = Shortfall::new(Cause::NotFound, "\0 and more");
    let failure = last_progress("bb", Err(error.clone()));
    assert_eq!(store.save(&mut resumed, &failure).await, Ok(true));
    let ended = store.get(NOBODY, &job.id).await.unwrap().unwrap();
    assert_eq!(ended.status, JobStatus::Failed);
    assert_eq!(ended.done, 2);
    assert_eq!(ended.result_bytes, 3);
    assert_eq!(ended.error, Some(error));
    assert!(Some(job.created_at) <= ended.started_at);
    assert!(ended.started_at <= ended.finished_at);
    let items = store.items(&job.id, 2, 0..2).await.unwrap();
    assert_eq!(items.unwrap(), ["a", "bb"]);
    assert_eq!(store.check().await, Ok(()));
}

async fn replicas_never_claim_the_same_job(url: &str) {
    let stores = [(); 4].map(|()| Store::new(url).unwrap());
    for _ in 0..20 {
        submit(&stores[0]).await;
    }
    let of_similar_kinds = Worker::new(&["tes", "tests"], LONG);
    assert!(stores[0].claim(&of_similar_kinds).await.unwrap().is_none());

    let claim_all = async |store: &Store| {
        let mut serials = Vec::new();
        while let Some(claim) = store.claim(&worker(LONG)).await.unwrap() {
            serials.push(claim.job.serial);
        }
        serials
    };
    let claims = join_all(stores.iter().map(claim_all)).await;
    let mut serials = claims.concat();
    serials.sort();
    assert_eq!(serials, Vec::from_iter(1..=20));
}

async fn a_stale_worker_changes_nothing(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    let mut stale = claim(&store, &worker(Duration::ZERO)).await;
    let mut live = claim(&store, &worker(LONG)).await;
    let success = last_progress("unwanted", Ok(()));
    assert_eq!(store.heartbeat(&stale).await, Ok(false));
    assert_eq!(store.save(&mut stale, &success).await, Ok(false));
    store.hand_back(&stale, JobStatus::Queued).await.unwrap();
    assert_eq!(store.heartbeat(&live).await, Ok(true));
    assert_eq!(store.save(&mut live, &progress("live")).await, Ok(true));

    let canceled = store.cancel(NOBODY, &job.id).await.unwrap().unwrap();
    assert_eq!(store.heartbeat(&live).await, Ok(false));
    assert_eq!(store.save(&mut live, &success).await, Ok(false));
    assert_eq!(canceled.status, JobStatus::Canceled);
    assert_eq!(canceled.done, 1);
    assert_eq!(store.cancel(NOBODY, &job.id).await.unwrap(), Some(canceled));
    assert_eq!(
        store.items(&job.id, 1, 0..1).await.unwrap().unwrap(),
        ["live"]
    );
}

async fn only_silence_counts_as_a_lost_worker(url: &str) {
    let store = Store::new(url).unwrap();
    let steady = worker(LONG);
    submit(&store).await;
    claim(&store, &worker(Duration::ZERO)).await;
    assert_eq!(claim(&store, &steady).await.lost_workers, 1);
    assert!(store.claim(&worker(LONG)).await.unwrap().is_none());

    let held = claim(&store, &steady).await;
    store.hand_back(&held, JobStatus::Queued).await.unwrap();
    let cut_off = claim(&store, &worker(Duration::ZERO)).await;
    assert_eq!(cut_off.lost_workers, 1);
    assert_eq!(claim(&store, &steady).await.lost_workers, 2);
    store.abandon(&cut_off, Duration::ZERO).await.unwrap();
    let mut held = claim(&store, &steady).await;
    assert_eq!(held.lost_workers, 1);
    store.save(&mut held, &progress("a")).await.unwrap();
    assert_eq!(claim(&store, &steady).await.lost_workers, 0);
}

async fn jobs_start_in_order_and_take_turns(url: &str) {
    let store = Store::new(url).unwrap();
    let worker = worker(LONG);
    submit(&store).await;
    let mut held = claim(&store, &worker).await;
    assert!(!store.is_wanted(&worker).await.unwrap());
    submit(&store).await;
    submit(&store).await;
    for serial in [2, 3, 1, 2] {
        assert!(store.is_wanted(&worker).await.unwrap());
        store.hand_back(&held, JobStatus::Running).await.unwrap();
        held = claim(&store, &worker).await;
        assert_eq!(held.job.serial, serial);
    }
}

async fn a_key_makes_one_job_for_each_owner(url: &str) {
    let store = Store::new(url).unwrap();
    store.check().await.unwrap();
    let submissions = [NOBODY; 6].map(|owner| store.submit(new_job(owner, Some("key")), ROOMY));
    let outcomes = join_all(submissions).await;
    let repeats = outcomes
        .iter()
        .filter(|outcome| matches!(outcome, Ok(Submitted::Known(..))));
    assert_eq!(repeats.count(), 5);

    let other = Owner("other".into());
    let job = expect_new(store.submit(new_job(&other, Some("key")), ROOMY).await);
    assert_eq!(store.get(NOBODY, &job.id).await, Ok(None));
    assert_eq!(store.cancel(NOBODY, &job.id).await, Ok(None));
    assert_eq!(store.delete(NOBODY, &job.id).await, Ok(false));
    assert_eq!(store.get(&other, &job.id).await, Ok(Some(job)));
}

async fn a_full_queue_still_cancels_and_deletes(url: &str) {
    let store = Store::new(url).unwrap();
    let caps = Caps {
        unfinished_jobs: 1,
        ..*ROOMY
    };
    let offer = async |key| store.submit(new_job(NOBODY, Some(key)), &caps).await;
    let first = expect_new(offer("first").await);
    assert_eq!(
        offer("second").await,
        Ok(Submitted::Full(Cap::UnfinishedJobs(1)))
    );
    assert!(matches!(offer("first").await, Ok(Submitted::Known(..))));

    store.cancel(NOBODY, &first.id).await.unwrap();
    let second = expect_new(offer("second").await);
    let mut held = claim(&store, &worker(LONG)).await;
    store.save(&mut held, &progress("a")).await.unwrap();
    assert_eq!(store.delete(NOBODY, &second.id).await, Ok(true));
    assert_eq!(store.items(&second.id, 1, 0..1).await, Ok(None));
    expect_new(offer("third").await);
}

async fn lists_are_filtered_and_paged(url: &str) {
    let store = Store::new(url).unwrap();
    for _ in 0..3 {
        submit(&store).await;
    }
    claim(&store, &worker(LONG)).await;
    let first_page = Filter {
        limit: 2,
        ..unfiltered()
    };
    assert_eq!(listed_serials(&store, first_page).await, [3, 2]);
    let second_page = Filter {
        limit: 2,
        before: Some(2),
        kind: Some("test"),
        status: None,
    };
    assert_eq!(listed_serials(&store, second_page).await, [1]);
    let running = Filter {
        status: Some(JobStatus::Running),
        ..unfiltered()
    };
    assert_eq!(listed_serials(&store, running).await, [1]);
    let of_another_kind = Filter {
        kind: Some("other"),
        ..unfiltered()
    };
    assert!(listed_serials(&store, of_another_kind).await.is_empty());

    let backlog = store.backlog().await.unwrap();
    let counts = backlog.iter().map(|row| (row.status.as_str(), row.jobs));
    assert_eq!(Vec::from_iter(counts), [("queued", 2), ("running", 1)]);
}

async fn only_old_finished_jobs_are_swept(url: &str) {
    let store = Store::new(url).unwrap();
    let finished = submit(&store).await;
    store.cancel(NOBODY, &finished.id).await.unwrap();
    submit(&store).await;
    tick().await;
    store.sweep(LONG).await.unwrap();
    assert_eq!(listed_serials(&store, unfiltered()).await, [2, 1]);
    store.sweep(Duration::ZERO).await.unwrap();
    assert_eq!(listed_serials(&store, unfiltered()).await, [2]);
}

async fn a_turn_of_many_items_is_saved_in_order(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    let mut held = claim(&store, &worker(LONG)).await;
    let turn = bulky_progress(MB);
    store.save(&mut held, &progress("first")).await.unwrap();
    store.save(&mut held, &turn).await.unwrap();
    let saved = store
        .items(&job.id, held.job.done, 1..held.job.done)
        .await
        .unwrap()
        .unwrap();
    assert!(
        saved
            .iter()
            .eq(turn.items.iter().map(|(_, item)| &item.json))
    );
    let fingerprints = store.fingerprints(&held).await.unwrap();
    assert!(
        turn.items
            .iter()
            .all(|(_, item)| fingerprints.contains(&item.fingerprint))
    );
}

async fn items_are_read_by_rank_as_the_job_had_them(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    let mut held = claim(&store, &worker(LONG)).await;
    let last_stage = 99 << u32::BITS | u64::from(u32::MAX);
    for (rank, item) in [(7, "b"), (last_stage, "d"), (7, "c"), (0, "a")] {
        let mut turn = progress(item);
        turn.items[0].0 = rank;
        store.save(&mut held, &turn).await.unwrap();
    }
    let read = async |done, places| store.items(&job.id, done, places).await.unwrap().unwrap();
    assert_eq!(read(4, 0..4).await, ["a", "b", "c", "d"]);
    assert_eq!(read(4, 1..3).await, ["b", "c"]);
    // A download that began before the last item was saved.
    assert_eq!(read(3, 1..3).await, ["c", "d"]);
    assert_eq!(store.fingerprints(&held).await.unwrap().len(), 4);
}

async fn a_large_job_is_gone_at_once_and_swept_later(url: &str) {
    let store = Store::new(url).unwrap();
    let job = expect_new(store.submit(new_job(NOBODY, Some("key")), ROOMY).await);
    let mut held = claim(&store, &worker(LONG)).await;
    store.save(&mut held, &bulky_progress(MB)).await.unwrap();
    // It then counts as large on both databases.
    execute(&store, "UPDATE jobs SET result_bytes = 50000000").await;
    assert_eq!(store.delete(NOBODY, &job.id).await, Ok(true));
    assert_eq!(store.delete(NOBODY, &job.id).await, Ok(false));
    assert_eq!(store.get(NOBODY, &job.id).await, Ok(None));
    assert_eq!(store.heartbeat(&held).await, Ok(false));
    let caps = Caps {
        unfinished_jobs: 1,
        stored_mb: Some(1),
        ..*ROOMY
    };
    expect_new(store.submit(new_job(NOBODY, Some("key")), &caps).await);

    let longest_retention = Duration::from_secs(36_500 * 24 * 3600);
    store.sweep(longest_retention).await.unwrap();
    let last = held.job.done - 1;
    assert_eq!(
        store.items(&job.id, last + 1, last..last + 1).await,
        Ok(None)
    );
    assert_eq!(listed_serials(&store, unfiltered()).await, [2]);
}

async fn each_cap_refuses_only_those_that_it_covers(url: &str) {
    let store = Store::new(url).unwrap();
    let other = Owner("other".into());
    let stored = finished_job(&store, NOBODY, MB).await;
    expect_new(store.submit(new_job(NOBODY, Some("key")), ROOMY).await);
    for (caps, cap, is_for_all) in [
        (
            Caps {
                unfinished_jobs_per_key: Some(1),
                ..*ROOMY
            },
            Cap::UnfinishedJobsPerKey(1),
            false,
        ),
        (
            Caps {
                stored_mb: Some(2),
                stored_mb_per_key: Some(1),
                ..*ROOMY
            },
            Cap::StoredMbPerKey(1),
            false,
        ),
        (
            Caps {
                stored_mb: Some(1),
                stored_mb_per_key: Some(2),
                ..*ROOMY
            },
            Cap::StoredMb(1),
            true,
        ),
    ] {
        let offer = async |owner, key| store.submit(new_job(owner, key), &caps).await.unwrap();
        assert_eq!(offer(NOBODY, None).await, Submitted::Full(cap));
        assert!(matches!(
            offer(NOBODY, Some("key")).await,
            Submitted::Known(..)
        ));
        assert_eq!(
            offer(&other, None).await == Submitted::Full(cap),
            is_for_all
        );
    }
    store.delete(NOBODY, &stored.id).await.unwrap();
    let caps = Caps {
        stored_mb: Some(1),
        ..*ROOMY
    };
    expect_new(store.submit(new_job(NOBODY, None), &caps).await);
}

#[tokio::test]
async fn a_full_disk_refuses_the_job_and_the_store_recovers() {
    const FILL_DISK: &str = "PRAGMA max_page_count = 1";
    const FREE_DISK: &str = "PRAGMA max_page_count = 100000";
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::new(&sqlite_database(&folder)).unwrap();
    // With one connection, its page limit stands for the disk.
    store.pool = Pool::new(&store.address, 1);
    let earlier = submit(&store).await;
    let large = "x".repeat(100_000);
    let large_job = || NewJob {
        request: &large,
        ..new_job(NOBODY, None)
    };

    execute(&store, FILL_DISK).await;
    assert_eq!(store.submit(large_job(), ROOMY).await, Err(Unavailable));
    assert_eq!(store.get(NOBODY, &earlier.id).await, Ok(Some(earlier)));
    assert!(store.health().failed_at.is_some());
    execute(&store, FREE_DISK).await;
    expect_new(store.submit(large_job(), ROOMY).await);

    let mut held = claim(&store, &worker(LONG)).await;
    let large_turn = progress(&large);
    execute(&store, FILL_DISK).await;
    assert_eq!(store.save(&mut held, &large_turn).await, Err(Unavailable));
    assert!(store.health().refused_save.is_some());
    execute(&store, FREE_DISK).await;
    assert_eq!(store.save(&mut held, &large_turn).await, Ok(true));
    assert!(!store.health().loses_saves());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_save_that_loses_its_connection_is_not_taken_for_a_full_disk() {
    let store = Store::new(&new_postgres_database().await).unwrap();
    submit(&store).await;
    let mut held = claim(&store, &worker(LONG)).await;
    let turn = progress("unsaved");

    let hang_up = "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END';
        CREATE TRIGGER fault BEFORE INSERT ON job_items EXECUTE FUNCTION fault()";
    execute(&store, hang_up).await;
    assert_eq!(store.save(&mut held, &turn).await, Err(Unavailable));
    assert_eq!(submit(&store).await.status, JobStatus::Queued);

    let disk_full = "CREATE OR REPLACE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE disk_full; END'";
    execute(&store, disk_full).await;
    assert_eq!(store.save(&mut held, &turn).await, Err(Unavailable));
    assert!(store.health().refused_save.is_some());
}

#[test]
fn an_address_that_would_lose_jobs_is_refused_without_being_repeated() {
    for url in [
        "sqlite::memory:",
        "sqlite://",
        "jobs.db",
        "mysql://me:secret@host/db",
        "postgres://me:secret@host:x/db",
        "postgres://me:secret@host/db?ssl_mode=require",
        "sqlite://jobs.db?secret=1",
    ] {
        let refusal = Store::new(url).err().unwrap().to_string();
        assert!(refusal.starts_with("--database"), "{refusal}");
        assert!(!refusal.contains("secret"), "{refusal}");
    }
}

async fn owners_get_equal_turns_however_many_jobs_they_have(url: &str) {
    let store = Store::new(url).unwrap();
    for name in ["b", "b", "b", "b", "c", "a"] {
        let owner = Owner(name.to_owned());
        expect_new(store.submit(new_job(&owner, None), ROOMY).await);
    }
    let worker = worker(LONG);
    let mut turns = String::new();
    for _ in 0..7 {
        let claim = claim(&store, &worker).await;
        turns += &claim.owner.0;
        store.hand_back(&claim, JobStatus::Running).await.unwrap();
    }
    assert_eq!(turns, "abcabca");
}
