//! Copies of the released databases, with what the released service said about each job.

use serde::Deserialize;
use serde_json::Value;
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

pub struct Database {
    pub url: String,
    pub pool: AnyPool,
    /// In the order of submission.
    pub jobs: Vec<ReleasedJob>,
    _folder: Option<TempDir>,
}

/// A job, and the released service's answers about it.
#[derive(Deserialize)]
pub struct ReleasedJob {
    /// It was also the idempotency key.
    pub name: String,
    pub request: Value,
    /// Its entry in the list of jobs.
    pub entry: Value,
    /// These three are the items that it had saved, in each format.
    pub result: Value,
    pub text: String,
    pub svg_sha256: String,
}

impl Database {
    pub async fn sqlite() -> Self {
        sqlx::any::install_default_drivers();
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("jobs.db");
        std::fs::write(&file, include_bytes!("../fixtures/sqlite.db")).unwrap();
        let url = format!("sqlite:{}", file.display());
        let answers = include_str!("../fixtures/sqlite-answers.jsonl");
        Self::open(url, answers, Some(folder)).await
    }

    pub async fn postgres() -> Self {
        sqlx::any::install_default_drivers();
        let server =
            std::env::var("PUZZLED_TEST_POSTGRES").expect("PUZZLED_TEST_POSTGRES names a server");
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let create = format!("CREATE DATABASE {name}");
        run_script(&format!("{server}/postgres"), &create).await;
        let url = format!("{server}/{name}");
        run_script(&url, include_str!("../fixtures/postgres.sql")).await;
        let answers = include_str!("../fixtures/postgres-answers.jsonl");
        Self::open(url, answers, None).await
    }

    async fn open(url: String, answers: &str, folder: Option<TempDir>) -> Self {
        let jobs = answers
            .lines()
            .map(|line| serde_json::from_str(line).unwrap());
        let database = Self {
            pool: AnyPool::connect(&url).await.unwrap(),
            url,
            jobs: jobs.collect(),
            _folder: folder,
        };
        // The killed services' leases have run out, whatever this machine's clock says.
        let expire = "UPDATE jobs SET lease_until = 0 WHERE lease_until IS NOT NULL";
        database.execute(expire).await;
        database
    }

    pub async fn execute(&self, sql: &'static str) {
        let outcome = self.pool.execute(sql).await.unwrap();
        assert!(outcome.rows_affected() > 0, "no row was changed by {sql}");
    }

    pub fn job(&self, name: &str) -> &ReleasedJob {
        self.jobs.iter().find(|job| job.name == name).unwrap()
    }

    pub fn finished_jobs(&self) -> impl Iterator<Item = &ReleasedJob> {
        self.jobs.iter().filter(|job| job.is_finished())
    }

    pub fn half_done_jobs(&self) -> impl Iterator<Item = &ReleasedJob> {
        self.jobs.iter().filter(|job| !job.is_finished())
    }

    /// The fingerprints of the job's items, in order.
    pub async fn fingerprints(&self, job: &ReleasedJob) -> Vec<u64> {
        let sql = "SELECT fingerprint FROM job_items WHERE job_id = $1 ORDER BY number";
        let select = sqlx::query_scalar(sql).bind(job.id());
        let stored: Vec<i64> = select.fetch_all(&self.pool).await.unwrap();
        stored.into_iter().map(i64::cast_unsigned).collect()
    }
}

impl ReleasedJob {
    pub fn id(&self) -> &str {
        self.entry["id"].as_str().unwrap()
    }

    pub fn path(&self) -> String {
        format!("/jobs/{}", self.id())
    }

    pub fn kind(&self) -> &str {
        self.entry["kind"].as_str().unwrap()
    }

    fn is_finished(&self) -> bool {
        !self.entry["finished_at"].is_null()
    }
}

/// The levels or games in a job's result.
pub fn items(result: &Value) -> &[Value] {
    let list = result.get("levels").unwrap_or(&result["games"]);
    list.as_array().unwrap()
}

/// Uses a connection of its own, since a dump changes its session's settings.
async fn run_script(url: &str, script: &str) {
    let mut connection = AnyConnection::connect(url).await.unwrap();
    let script = sqlx::raw_sql(AssertSqlSafe(script));
    script.execute(&mut connection).await.unwrap();
}
