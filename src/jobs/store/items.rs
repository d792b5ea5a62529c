//! Reading what a job has made.

use std::ops::Range;

use sqlx::query_scalar;

use super::{Store, Unavailable};

/// A large result is read in pieces, so that no statement runs into the store's time-out.
const ITEMS_PER_READ: usize = 100;

impl Store {
    /// The items with these numbers, from 0. `None` if the job was deleted meanwhile.
    pub async fn items(
        &self,
        id: &str,
        numbers: Range<usize>,
    ) -> Result<Option<Vec<String>>, Unavailable> {
        let sql = "SELECT item FROM job_items
            WHERE job_id = $1 AND number >= $2 AND number < $3 ORDER BY number";
        let mut items = Vec::with_capacity(numbers.len());
        for start in numbers.clone().step_by(ITEMS_PER_READ) {
            let end = numbers.end.min(start + ITEMS_PER_READ);
            let select = query_scalar(sql)
                .bind(id)
                .bind(start as i64)
                .bind(end as i64);
            let piece: Vec<String> = self.run(select.fetch_all(&self.pool)).await?;
            items.extend(piece);
        }
        let is_complete = items.len() == numbers.len();
        Ok(is_complete.then_some(items))
    }
}
