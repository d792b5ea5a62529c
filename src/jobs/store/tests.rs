//! The same tests on both databases. Those on PostgreSQL need `PUZZLED_TEST_POSTGRES`, the address
//! of a server on which they may create databases.

use futures_util::future::join_all;

use super::*;
use crate::jobs::{Job, JobStatus, Owner};
use puzzled_core::production::{Cause, Item, Shortfall};

const LONG: Duration = Duration::from_secs(3600);
const NOBODY: &Owner = &Owner(String::new());

macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn sqlite() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(&format!("sqlite://{}", folder.path().join("my jobs.db").display())).await;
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
    a_key_makes_one_job_for_each_owner,
    a_full_queue_still_cancels_and_deletes,
    lists_are_filtered_and_paged,
    only_old_finished_jobs_are_swept,
);

async fn new_postgres_database() -> String {
    let server =
        std::env::var("PUZZLED_TEST_POSTGRES").expect("PUZZLED_TEST_POSTGRES names a server");
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection = sqlx::PgConnection::connect(&format!("{server}/postgres"))
        .await
        .unwrap();
    connection
        .execute(sqlx::AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .await
        .unwrap();
    format!("{server}/{name}")
}

fn new_job<'a>(owner: &'a Owner, idempotency_key: Option<&'a str>) -> NewJob<'a> {
    NewJob {
        owner,
        idempotency_key,
        kind: "test",
        request: "{\"é\":1}",
        seed: (1 << 53) - 1,
        total: 3,
    }
}

async fn submit(store: &Store) -> Job {
    let Submitted::New(job) = store.submit(new_job(NOBODY, None), 100).await.unwrap() else {
        panic!("refused")
    };
    job
}

fn worker(lease: Duration) -> Worker {
    Worker::new(&["other", "test"], lease)
}

async fn claim(store: &Store, worker: &Worker) -> Claim {
    // Lets the clock pass a lease of no length.
    tokio::time::sleep(Duration::from_millis(5)).await;
    store.claim(worker).await.unwrap().unwrap()
}

fn progress(item: &str, end: Option<Result<(), Shortfall>>) -> Progress {
    let items = vec![Item {
        json: item.to_owned(),
        fingerprint: u64::MAX,
    }];
    Progress {
        items,
        checkpoint: format!("after {item}"),
        running_time: Duration::from_secs(1),
        end,
    }
}

async fn a_job_and_its_items_outlive_their_store(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    assert!(
        store
            .save(
                &mut claim(&store, &worker(Duration::ZERO)).await,
                &progress("a", None)
            )
            .await
            .unwrap()
    );
    store.close().await;

    let store = Store::new(url).unwrap();
    let mut resumed = claim(&store, &worker(LONG)).await;
    assert_eq!(
        (resumed.request.as_str(), resumed.checkpoint.as_str()),
        ("{\"é\":1}", "after a")
    );
    assert_eq!(
        (resumed.job.seed, resumed.running_time.as_secs()),
        ((1 << 53) - 1, 1)
    );
    assert_eq!(store.fingerprints(&resumed).await.unwrap(), [u64::MAX]);
    let error = Shortfall::new(Cause::NotFound, "\0 and more");
    assert!(
        store
            .save(&mut resumed, &progress("bb", Some(Err(error.clone()))))
            .await
            .unwrap()
    );
    let ended = store.get(NOBODY, &job.id).await.unwrap().unwrap();
    assert_eq!(
        (ended.status, ended.done, ended.result_bytes, ended.error),
        (JobStatus::Failed, 2, 3, Some(error))
    );
    assert!(Some(job.created_at) <= ended.started_at && ended.started_at <= ended.finished_at);
    assert_eq!(
        store.items(&job.id, 0..2).await.unwrap().unwrap(),
        ["a", "bb"]
    );
    assert_eq!(store.check().await, Ok(()));
}

async fn replicas_never_claim_the_same_job(url: &str) {
    let stores = [(); 4].map(|()| Store::new(url).unwrap());
    for _ in 0..20 {
        submit(&stores[0]).await;
    }
    assert!(
        stores[0]
            .claim(&Worker::new(&["tes", "tests"], LONG))
            .await
            .unwrap()
            .is_none()
    );
    let claims = join_all(stores.iter().map(async |store| {
        let mut serials = Vec::new();
        while let Some(claim) = store.claim(&worker(LONG)).await.unwrap() {
            serials.push(claim.job.serial);
        }
        serials
    }));
    let mut serials = claims.await.concat();
    serials.sort();
    assert_eq!(serials, Vec::from_iter(1..=20));
}

async fn a_stale_worker_changes_nothing(url: &str) {
    let store = Store::new(url).unwrap();
    let job = submit(&store).await;
    let (mut stale, mut live) = (
        claim(&store, &worker(Duration::ZERO)).await,
        claim(&store, &worker(LONG)).await,
    );
    assert!(
        !store.heartbeat(&stale).await.unwrap()
            && !store
                .save(&mut stale, &progress("stale", Some(Ok(()))))
                .await
                .unwrap()
    );
    store.hand_back(&stale, JobStatus::Queued).await.unwrap();
    assert!(
        store.heartbeat(&live).await.unwrap()
            && store
                .save(&mut live, &progress("live", None))
                .await
                .unwrap()
    );
    let canceled = store.cancel(NOBODY, &job.id).await.unwrap().unwrap();
    assert!(
        !store.heartbeat(&live).await.unwrap()
            && !store
                .save(&mut live, &progress("late", Some(Ok(()))))
                .await
                .unwrap()
    );
    assert_eq!((canceled.status, canceled.done), (JobStatus::Canceled, 1));
    assert_eq!(store.cancel(NOBODY, &job.id).await.unwrap(), Some(canceled));
    assert_eq!(store.items(&job.id, 0..1).await.unwrap().unwrap(), ["live"]);
}

async fn only_silence_counts_as_a_lost_worker(url: &str) {
    let (store, same) = (Store::new(url).unwrap(), worker(LONG));
    submit(&store).await;
    claim(&store, &worker(Duration::ZERO)).await;
    assert_eq!(claim(&store, &same).await.lost_workers, 1);
    assert!(store.claim(&worker(LONG)).await.unwrap().is_none());
    store
        .hand_back(&claim(&store, &same).await, JobStatus::Queued)
        .await
        .unwrap();
    let cut_off = claim(&store, &worker(Duration::ZERO)).await;
    assert_eq!(
        (
            cut_off.lost_workers,
            claim(&store, &same).await.lost_workers
        ),
        (1, 2)
    );
    store.abandon(&cut_off).await.unwrap();
    assert_eq!(claim(&store, &same).await.lost_workers, 1);
}

async fn jobs_start_in_order_and_take_turns(url: &str) {
    let (store, worker) = (Store::new(url).unwrap(), worker(LONG));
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
    let (store, other) = (Store::new(url).unwrap(), Owner("other".into()));
    store.check().await.unwrap();
    let outcomes =
        join_all([NOBODY; 6].map(|owner| store.submit(new_job(owner, Some("key")), 100))).await;
    assert_eq!(
        outcomes
            .iter()
            .filter(|outcome| matches!(outcome, Ok(Submitted::Known(..))))
            .count(),
        5
    );
    let Submitted::New(job) = store
        .submit(new_job(&other, Some("key")), 100)
        .await
        .unwrap()
    else {
        panic!("shared")
    };
    assert!(
        store.get(NOBODY, &job.id).await.unwrap().is_none()
            && store.cancel(NOBODY, &job.id).await.unwrap().is_none()
    );
    assert!(!store.delete(NOBODY, &job.id).await.unwrap());
    assert_eq!(store.get(&other, &job.id).await.unwrap(), Some(job));
}

async fn a_full_queue_still_cancels_and_deletes(url: &str) {
    let store = Store::new(url).unwrap();
    let offer = async |key| store.submit(new_job(NOBODY, Some(key)), 1).await.unwrap();
    let Submitted::New(first) = offer("first").await else {
        panic!("refused")
    };
    assert!(
        offer("second").await == Submitted::Full
            && matches!(offer("first").await, Submitted::Known(..))
    );
    store.cancel(NOBODY, &first.id).await.unwrap();
    let Submitted::New(second) = offer("second").await else {
        panic!("still full")
    };
    store
        .save(
            &mut claim(&store, &worker(LONG)).await,
            &progress("a", None),
        )
        .await
        .unwrap();
    assert!(
        store.delete(NOBODY, &second.id).await.unwrap()
            && store.items(&second.id, 0..1).await.unwrap().is_none()
    );
    assert!(matches!(offer("third").await, Submitted::New(_)));
}

async fn lists_are_filtered_and_paged(url: &str) {
    let store = Store::new(url).unwrap();
    for _ in 0..3 {
        submit(&store).await;
    }
    claim(&store, &worker(LONG)).await;
    let serials = async |filter| {
        Vec::from_iter(
            store
                .list(NOBODY, &filter)
                .await
                .unwrap()
                .iter()
                .map(|job| job.serial),
        )
    };
    assert_eq!(
        serials(Filter {
            limit: 2,
            ..Filter::default()
        })
        .await,
        [3, 2]
    );
    assert_eq!(
        serials(Filter {
            limit: 2,
            before: Some(2),
            kind: Some("test"),
            status: None
        })
        .await,
        [1]
    );
    assert_eq!(
        serials(Filter {
            limit: 9,
            status: Some(JobStatus::Running),
            ..Filter::default()
        })
        .await,
        [1]
    );
    assert_eq!(
        serials(Filter {
            limit: 9,
            kind: Some("other"),
            ..Filter::default()
        })
        .await,
        [0; 0]
    );
    let backlog = store.backlog().await.unwrap();
    assert_eq!(
        Vec::from_iter(backlog.iter().map(|row| (row.status.as_str(), row.jobs))),
        [("queued", 2), ("running", 1)]
    );
}

async fn only_old_finished_jobs_are_swept(url: &str) {
    let store = Store::new(url).unwrap();
    store
        .cancel(NOBODY, &submit(&store).await.id)
        .await
        .unwrap();
    submit(&store).await;
    tokio::time::sleep(Duration::from_millis(5)).await;
    for (retention, left) in [(LONG, 2), (Duration::ZERO, 1)] {
        store.sweep(retention).await.unwrap();
        assert_eq!(
            store
                .list(
                    NOBODY,
                    &Filter {
                        limit: 9,
                        ..Filter::default()
                    }
                )
                .await
                .unwrap()
                .len(),
            left
        );
    }
}

#[tokio::test]
async fn a_full_disk_refuses_the_job_and_the_store_recovers() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::new(&format!("sqlite://{}/jobs.db", folder.path().display())).unwrap();
    // With one connection, its page limit stands for the disk.
    store.pool = AnyPoolOptions::new()
        .max_connections(1)
        .connect_lazy_with((*store.pool.connect_options()).clone());
    let (before, large) = (submit(&store).await, "x".repeat(100_000));
    let offer = async || {
        store
            .submit(
                NewJob {
                    request: &large,
                    ..new_job(NOBODY, None)
                },
                100,
            )
            .await
    };
    store
        .pool
        .execute("PRAGMA max_page_count = 1")
        .await
        .unwrap();
    assert_eq!(
        (offer().await, store.get(NOBODY, &before.id).await),
        (Err(Unavailable), Ok(Some(before)))
    );
    assert!(store.health().failed_at.is_some());
    store
        .pool
        .execute("PRAGMA max_page_count = 100000")
        .await
        .unwrap();
    assert!(matches!(offer().await, Ok(Submitted::New(_))));

    let mut held = claim(&store, &worker(LONG)).await;
    store
        .pool
        .execute("PRAGMA max_page_count = 1")
        .await
        .unwrap();
    assert!(
        store
            .save(&mut held, &progress(&large, None))
            .await
            .is_err()
            && store.health().unsaved.is_some()
    );
    store
        .pool
        .execute("PRAGMA max_page_count = 100000")
        .await
        .unwrap();
    assert!(
        store
            .save(&mut held, &progress(&large, None))
            .await
            .unwrap()
            && !store.health().loses_saves()
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_save_that_loses_its_connection_is_not_taken_for_a_full_disk() {
    let store = Store::new(&new_postgres_database().await).unwrap();
    submit(&store).await;
    let mut held = claim(&store, &worker(LONG)).await;
    let hang_up = "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END';
        CREATE TRIGGER fault BEFORE INSERT ON job_items EXECUTE FUNCTION fault()";
    store.pool.execute(hang_up).await.unwrap();
    assert_eq!(
        store.save(&mut held, &progress("lost", None)).await,
        Err(Unavailable)
    );
    assert_eq!(submit(&store).await.status, JobStatus::Queued);

    let disk_full = "CREATE OR REPLACE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'";
    store.pool.execute(disk_full).await.unwrap();
    assert!(
        store
            .save(&mut held, &progress("refused", None))
            .await
            .is_err()
            && store.health().unsaved.is_some()
    );
}

#[test]
fn an_address_that_would_lose_jobs_is_refused_without_being_repeated() {
    for url in [
        "sqlite::memory:",
        "sqlite://",
        "jobs.db",
        "mysql://me:secret@host/db",
        "postgres://me:secret@host:x/db",
    ] {
        let refusal = Store::new(url).err().unwrap().to_string();
        assert!(
            refusal.starts_with("--database") && !refusal.contains("secret"),
            "{refusal}"
        );
    }
}
