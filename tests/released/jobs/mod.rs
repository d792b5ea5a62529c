//! Today's service on job databases that the released one wrote.
//!
//! The tests on PostgreSQL need `PUZZLED_TEST_POSTGRES`, the address of a server on which they may
//! create databases.

/// Runs each of these functions on a fresh copy of both databases.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::jobs::database::Database;

            #[tokio::test]
            async fn sqlite() {
                super::$test(Database::sqlite().await).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$test(Database::postgres().await).await;
            }
        }
    )*};
}

mod database;
mod finished;
mod half_done;
mod hashes;
mod service;
