//! Reading what a job has made.
//!
//! An item's `number` holds its rank above the index at which it was made. So the numbers give the
//! order of the result, and still tell which items the job had at any time.

use std::ops::Range;

use sqlx::{Any, AssertSqlSafe, Decode, Type, query_scalar};

use super::deletion::NO_OWNER;
use super::{Store, Unavailable};

/// More than any job has items. It is part of the stored format.
pub(super) const NUMBERS_PER_RANK: u64 = 1 << 20;

impl Store {
    /// The items at these places, from 0, in the result that the job had with `done` items. `None`
    /// if the job was deleted meanwhile.
    pub async fn items(
        &self,
        id: &str,
        done: usize,
        places: Range<usize>,
    ) -> Result<Option<Vec<String>>, Unavailable> {
        self.of_each_item("item", id, done, places).await
    }

    /// The bytes of each of those items, which neither database has to read for this.
    pub async fn item_sizes(
        &self,
        id: &str,
        done: usize,
        places: Range<usize>,
    ) -> Result<Option<Vec<usize>>, Unavailable> {
        let size = "CAST(octet_length(item) AS BIGINT)";
        let sizes: Option<Vec<i64>> = self.of_each_item(size, id, done, places).await?;
        Ok(sizes.map(|sizes| sizes.into_iter().map(|size| size as usize).collect()))
    }

    async fn of_each_item<T>(
        &self,
        column: &'static str,
        id: &str,
        done: usize,
        places: Range<usize>,
    ) -> Result<Option<Vec<T>>, Unavailable>
    where
        T: for<'row> Decode<'row, Any> + Type<Any> + Send + Unpin,
    {
        let sql = format!(
            "SELECT {column} FROM job_items
             WHERE job_id = $1 AND number % {NUMBERS_PER_RANK} < $2
                 AND (SELECT owner FROM jobs WHERE id = $1) <> '{NO_OWNER}'
             ORDER BY number LIMIT $3 OFFSET $4"
        );
        let select = query_scalar(AssertSqlSafe(sql))
            .bind(id)
            .bind(done as i64)
            .bind(places.len() as i64)
            .bind(places.start as i64);
        let values: Vec<T> = self.run(select.fetch_all(&self.pool)).await?;
        let is_complete = values.len() == places.len();
        Ok(is_complete.then_some(values))
    }
}
