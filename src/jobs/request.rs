//! A job's request, once it is known to be sound.

use puzzled_core::input::Invalid;
use serde_json::Value;
use tokio::sync::Mutex;

use super::kinds::Kind;

/// A checked request in the compact form that is stored.
pub struct Validated {
    pub(super) kind: &'static Kind,
    pub(super) text: String,
    pub(super) seed: u64,
    pub(super) total: usize,
}

impl Validated {
    /// A large request takes a while, so this does not belong on an async thread.
    pub fn new(kind: &'static Kind, request: Value) -> Result<Self, Invalid> {
        let text = request.to_string();
        let producer = (kind.work.open)(request)?;
        Ok(Self {
            kind,
            text,
            seed: producer.order().seed_or_random(),
            total: producer.entry_count(),
        })
    }

    /// Whether `stored` is the same request, with its fields in any order.
    pub(super) async fn repeats(self, stored: String) -> bool {
        if stored == self.text {
            return true;
        }
        // Two large requests take tens of megabytes once they are parsed.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
        let turn = ONE_AT_A_TIME.lock().await;
        let compare = move || {
            let _turn = turn;
            let read = |text: &str| text.parse::<Value>().ok();
            read(&stored) == read(&self.text)
        };
        tokio::task::spawn_blocking(compare).await.unwrap_or(false)
    }
}
