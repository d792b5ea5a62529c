//! Keeping a job's result within its own limit and the caps on all results.

use puzzled_core::production::{Cause, Item, Shortfall};

use super::Queue;
use super::kinds::Kind;
use super::store::{Claim, Unavailable};

/// Drops the items that do not fit, and then says why.
pub async fn keep_what_fits(
    queue: &Queue,
    claim: &Claim,
    kind: &Kind,
    items: &mut Vec<Item>,
) -> Result<Option<Shortfall>, Unavailable> {
    let limits = &queue.limits;
    let mut detail = None;
    let room = limits.result_bytes.saturating_sub(claim.job.result_bytes);
    if truncate(items, room as u64) {
        detail = Some(format!(
            "a result may take {} MB, which held {} {}; ask for fewer, or raise --job-result-mb",
            limits.result_bytes >> 20,
            (claim.job.done + items.len()) * kind.work.entries_per_item,
            kind.work.items
        ));
    }
    if !items.is_empty()
        && let Some((room, cap)) = queue.store.room(&claim.owner, &limits.caps).await?
        && truncate(items, room)
    {
        detail = Some(cap.explanation());
    }
    Ok(detail.map(|detail| Shortfall::new(Cause::ResultTooLarge, detail)))
}

/// Says whether it had to drop any.
fn truncate(items: &mut Vec<Item>, room: u64) -> bool {
    let mut bytes = 0;
    let first_too_many = items.iter().position(|item| {
        bytes += item.json.len() as u64;
        bytes > room
    });
    items.truncate(first_too_many.unwrap_or(items.len()));
    first_too_many.is_some()
}
