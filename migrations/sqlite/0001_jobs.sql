-- Times are milliseconds since 1970 on the database's clock, so replicas need not agree on theirs.
CREATE VIEW clock AS SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS ms;

CREATE TABLE jobs (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    -- The SHA-256 of the API key, or empty.
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    kind TEXT NOT NULL,
    seed BIGINT NOT NULL,
    status TEXT NOT NULL DEFAULT 'queued',
    done BIGINT NOT NULL DEFAULT 0,
    total BIGINT NOT NULL,
    result_bytes BIGINT NOT NULL DEFAULT 0,
    run_ms BIGINT NOT NULL DEFAULT 0,
    -- Rises with each claim. A write that names an older one is from a stale worker.
    claim BIGINT NOT NULL DEFAULT 0,
    worker TEXT NOT NULL DEFAULT '',
    lost_workers BIGINT NOT NULL DEFAULT 0,
    -- Null while no worker holds the job.
    lease_until BIGINT,
    waiting_since BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    -- These three are JSON.
    error TEXT,
    checkpoint TEXT NOT NULL DEFAULT '{}',
    request TEXT NOT NULL,
    UNIQUE (owner, idempotency_key)
);
CREATE INDEX jobs_by_owner ON jobs (owner, serial);
CREATE INDEX jobs_by_finish ON jobs (finished_at, waiting_since);

CREATE TABLE job_items (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    fingerprint BIGINT NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (job_id, number)
);

-- Written to find out whether the database takes writes.
CREATE TABLE probe (written_at BIGINT NOT NULL);
INSERT INTO probe VALUES (0);
