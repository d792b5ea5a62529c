//! Reading what a job has made.

use std::ops::Range;

use sqlx::{Any, AssertSqlSafe, Decode, Type, query_scalar};

use super::deletion::NO_OWNER;
use super::{Store, Unavailable};

impl Store {
    /// The items with these numbers, from 0. `None` if the job was deleted meanwhile.
    pub async fn items(
        &self,
        id: &str,
        numbers: Range<usize>,
    ) -> Result<Option<Vec<String>>, Unavailable> {
        self.of_each_item("item", id, numbers).await
    }

    /// The bytes of each of those items, which neither database has to read for this.
    pub async fn item_sizes(
        &self,
        id: &str,
        numbers: Range<usize>,
    ) -> Result<Option<Vec<usize>>, Unavailable> {
        let size = "CAST(octet_length(item) AS BIGINT)";
        let sizes: Option<Vec<i64>> = self.of_each_item(size, id, numbers).await?;
        Ok(sizes.map(|sizes| sizes.into_iter().map(|size| size as usize).collect()))
    }

    async fn of_each_item<T>(
        &self,
        column: &'static str,
        id: &str,
        numbers: Range<usize>,
    ) -> Result<Option<Vec<T>>, Unavailable>
    where
        T: for<'row> Decode<'row, Any> + Type<Any> + Send + Unpin,
    {
        let sql = format!(
            "SELECT {column} FROM job_items
             WHERE job_id = $1 AND number >= $2 AND number < $3
                 AND (SELECT owner FROM jobs WHERE id = $1) <> '{NO_OWNER}'
             ORDER BY number"
        );
        let select = query_scalar(AssertSqlSafe(sql))
            .bind(id)
            .bind(numbers.start as i64)
            .bind(numbers.end as i64);
        let values: Vec<T> = self.run(select.fetch_all(&self.pool)).await?;
        let is_complete = values.len() == numbers.len();
        Ok(is_complete.then_some(values))
    }
}
