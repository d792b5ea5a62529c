//! SQLite and the room on its disk.

use std::fs;
use std::path::Path;

use super::*;

const RELEASED_DATABASE: &[u8] = include_bytes!("../../../../tests/released/fixtures/sqlite.db");
/// The released jobs grow older by the day, and must not be swept.
const FOR_EVER: Duration = Duration::from_secs(36_500 * 24 * 3600);

fn size(file: &Path) -> usize {
    fs::metadata(file).unwrap().len() as usize
}

async fn saved_items(store: &Store) -> Vec<String> {
    let select = sqlx::query_scalar("SELECT item FROM job_items ORDER BY job_id, number");
    select.fetch_all(&store.pool).await.unwrap()
}

#[tokio::test]
async fn a_deleted_job_gives_its_room_back_also_in_a_released_database() {
    for first_bytes in [&[], RELEASED_DATABASE] {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(&sqlite_database(&folder)).unwrap();
        let file = store.address.file.as_ref().unwrap();
        fs::write(file, first_bytes).unwrap();
        finished_job(&store, NOBODY, 1000).await;
        let kept = saved_items(&store).await;
        // A released file is rewritten the first time, and shrinks in place the second.
        for _ in 0..2 {
            let job = finished_job(&store, NOBODY, 3 * MB).await;
            assert!(size(file) > 3 * MB);
            store.delete(NOBODY, &job.id).await.unwrap();
            store.sweep(FOR_EVER).await.unwrap();
            assert!(size(file) < first_bytes.len() + MB / 4, "{}", size(file));
        }
        assert!(saved_items(&store).await == kept);
    }
}

#[cfg(target_os = "linux")]
mod full {
    use std::fs::File;
    use std::process::Command;
    use std::{env, io, thread};

    use super::*;

    const DISK_MB: usize = 24;

    /// Runs the current test again in a process that sees a small disk, and gives that disk's
    /// folder there. In the first process it gives `None`, once the second has passed.
    fn small_disk() -> Option<String> {
        if let Ok(folder) = env::var("SMALL_DISK") {
            return Some(folder);
        }
        let folder = tempfile::tempdir().unwrap();
        let script = format!(r#"mount -t tmpfs -o size={DISK_MB}m none "$SMALL_DISK" && "$@""#);
        let output = Command::new("unshare")
            .args(["--map-root-user", "--mount", "sh", "-c", &script, "sh"])
            .arg(env::current_exe().unwrap())
            .args(["--ignored", "--exact", thread::current().name().unwrap()])
            .env("SMALL_DISK", folder.path())
            .output()
            .unwrap();
        let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(report.contains("ok. 1 passed"), "{report}");
        None
    }

    /// Makes one job as large as the store allows.
    async fn fill_with_results(store: &Store) -> Job {
        let job = submit(store).await;
        let mut held = claim(store, &worker(LONG)).await;
        while store.save(&mut held, &bulky_progress(MB / 4)).await.is_ok() {}
        assert!(held.job.result_bytes > DISK_MB * MB / 2);
        assert_eq!(store.check().await, Err(Unavailable));
        job
    }

    /// As another program might.
    fn fill_to_the_last_byte(folder: &str) {
        let mut file = File::create(format!("{folder}/filler")).unwrap();
        let error = io::copy(&mut io::repeat(1), &mut file).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }

    #[tokio::test]
    #[ignore = "needs user namespaces"]
    async fn a_full_disk_still_deletes_and_sweeps_also_after_a_restart() {
        let Some(folder) = small_disk() else { return };
        let url = format!("sqlite://{folder}/jobs.db");
        for (restarts, expires) in [(false, false), (true, false), (true, true)] {
            let mut store = Store::new(&url).unwrap();
            let job = fill_with_results(&store).await;
            if restarts {
                store.close().await;
                store = Store::new(&url).unwrap();
            }
            fill_to_the_last_byte(&folder);
            if expires {
                store.cancel(NOBODY, &job.id).await.unwrap();
                tick().await;
            } else {
                assert_eq!(store.delete(NOBODY, &job.id).await, Ok(true));
            }
            store.sweep(Duration::ZERO).await.unwrap();
            assert!(size(store.address.file.as_ref().unwrap()) < MB);
            store.close().await;
            fs::remove_file(format!("{folder}/filler")).unwrap();
        }
    }
}
