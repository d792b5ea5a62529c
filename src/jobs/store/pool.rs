//! The connections to the database.
//!
//! sqlx's pool pings a connection without a time-out, so one that falls silent holds its place for
//! ever. Here every ping has a time-out, and a failure retires all connections made before it.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{TryFutureExt, TryStreamExt};
use sqlx::any::{AnyPoolOptions, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::pool::{PoolConnection, PoolConnectionMetadata};
use sqlx::{Any, AnyConnection, AnyPool, Connection, Either, Execute, Executor, SqlStr};
use tokio::runtime::Handle;
use tokio::time::timeout;

use super::address::{Address, Dialect};

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// It leaves time to connect anew within [`CONNECT_TIMEOUT`].
const PING_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection that answered this recently is used without a ping, which saves a round trip.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

/// The log is kept short, so that a deletion needs little room on a full disk.
const SQLITE_SETUP: &str = "PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 256;
    PRAGMA journal_size_limit = 2097152";
/// A replica that freezes in a transaction must not keep its job's row locked. Nor may a statement
/// that the store has given up on keep one of the server's connections.
const POSTGRES_SETUP: &str = "SET idle_in_transaction_session_timeout = '10s';
    SET statement_timeout = '10s'";

#[derive(Debug)]
pub struct Pool {
    connections: AnyPool,
    retirement: Arc<Retirement>,
}

/// Connections that were made before this moment are not used again.
#[derive(Debug, Default)]
struct Retirement(Mutex<Option<Instant>>);

impl Retirement {
    fn begin(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    fn covers(&self, age: Duration) -> bool {
        let moment = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        moment.is_some_and(|moment| age > moment.elapsed())
    }

    async fn is_usable(
        &self,
        connection: &mut AnyConnection,
        past: PoolConnectionMetadata,
    ) -> bool {
        if self.covers(past.age) {
            return false;
        }
        let is_alive = past.idle_for < TRUSTED_FOR
            || matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(())));
        if !is_alive {
            self.begin();
        }
        is_alive
    }
}

impl Pool {
    /// Connects only when it is used.
    pub fn new(address: &Address, most_connections: u32) -> Self {
        let setup = match address.dialect {
            Dialect::Sqlite => SQLITE_SETUP,
            Dialect::Postgres => POSTGRES_SETUP,
        };
        let retirement = Arc::new(Retirement::default());
        let shared = Arc::clone(&retirement);
        let connections = AnyPoolOptions::new()
            .max_connections(most_connections)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(setup).await.map(drop) })
            })
            .test_before_acquire(false)
            .before_acquire(move |connection, past| {
                let retirement = Arc::clone(&shared);
                Box::pin(async move { Ok(retirement.is_usable(connection, past).await) })
            })
            .connect_lazy_with(address.options.clone());
        Self {
            connections,
            retirement,
        }
    }

    pub async fn lend(&self) -> sqlx::Result<Loan> {
        self.connections.acquire().await.map(Loan)
    }

    /// After a failover, they may be silent or lead to a standby.
    pub fn retire_connections(&self) {
        self.retirement.begin();
    }

    pub async fn close(&self) -> io::Result<()> {
        Ok(timeout(CONNECT_TIMEOUT, self.connections.close()).await?)
    }
}

/// A connection that goes back to the pool when dropped, unless it has fallen silent.
pub struct Loan(PoolConnection<Any>);

impl Loan {
    pub fn connection(&mut self) -> &mut AnyConnection {
        &mut self.0
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let giving_back = self.0.return_to_pool();
        if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(async { timeout(PING_TIMEOUT, giving_back).await });
        }
    }
}

/// Each statement runs on a [`Loan`]. Its rows are all read before the first is given.
impl<'p> Executor<'p> for &'p Pool {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>
    where
        'p: 'e,
    {
        let fetch = async move {
            let mut loan = self.lend().await?;
            let answers: Vec<_> = loan.connection().fetch_many(query).try_collect().await?;
            Ok(stream::iter(answers.into_iter().map(Ok)))
        };
        Box::pin(fetch.try_flatten_stream())
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, sqlx::Result<Option<AnyRow>>>
    where
        'p: 'e,
    {
        Box::pin(async move { self.lend().await?.connection().fetch_optional(query).await })
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, sqlx::Result<AnyStatement>>
    where
        'p: 'e,
    {
        Box::pin(async move {
            let mut loan = self.lend().await?;
            loan.connection().prepare_with(sql, parameters).await
        })
    }
}
