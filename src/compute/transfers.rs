//! The memory for what is on its way in or out: screenshots, batches and results.

use std::sync::Arc;

use super::resource::Resource;
use super::shared_memory;

/// The batches that one party may have in hand, and as many again may wait.
const MOST_BATCHES: usize = 32;
/// The batches that others may have beside them.
const SPARE_BATCHES: usize = 16;
/// A piece of a result is in memory as a row, as an item and as text.
pub const RESULT_COPIES: usize = 3;
/// Room for small results beside one of the largest.
const SPARE_RESULT_MEMORY: usize = 16 << 20;

pub struct Transfers {
    pub screenshot_memory: Arc<Resource>,
    /// Long requests for jobs share it.
    pub batch_memory: Arc<Resource>,
    pub batch_places: Arc<Resource>,
    pub result_memory: Arc<Resource>,
    /// To write a level as text or as a picture takes far more memory than its JSON does, so only
    /// a few are written at once.
    pub result_writers: Arc<Resource>,
}

impl Transfers {
    pub fn new(threads: usize, upload_memory: usize, largest_result: usize) -> Self {
        let batch_places = Resource::new(MOST_BATCHES + SPARE_BATCHES)
            .at_most_each(MOST_BATCHES)
            .with_queue(MOST_BATCHES);
        Self {
            screenshot_memory: shared_memory(upload_memory),
            batch_memory: shared_memory(upload_memory),
            batch_places: Arc::new(batch_places),
            result_memory: shared_memory(RESULT_COPIES * largest_result + SPARE_RESULT_MEMORY),
            result_writers: Arc::new(Resource::new(threads.div_ceil(2))),
        }
    }
}
