//! A job's progress as server-sent events.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};

use super::Jobs;
use super::download::RETRY_PAUSE;
use crate::http::browser::NO_PROXY_BUFFERING;
use crate::jobs::Job;

/// The id of the last event. A browser that connects again sends it back as `Last-Event-ID`.
pub const LAST_EVENT_ID: &str = "finished";
/// Proxies drop a connection that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

enum Next {
    Send(Job),
    Watch(Job),
    End,
}

type Event = BoxStream<'static, io::Result<Bytes>>;

impl Jobs {
    /// The stream ends without `finished` only if the job is deleted or the service stops. The
    /// events are framed here, since axum's would hold a whole result in memory.
    pub fn events(self, job: Job) -> Response {
        let jobs = Arc::new(self);
        let events = stream::unfold(Next::Send(job), move |next| Arc::clone(&jobs).event(next));
        let headers = [
            (CONTENT_TYPE, "text/event-stream"),
            (CACHE_CONTROL, "no-cache"),
            NO_PROXY_BUFFERING,
        ];
        (headers, Body::from_stream(events.flatten())).into_response()
    }

    async fn event(self: Arc<Self>, next: Next) -> Option<(Event, Next)> {
        let job = match next {
            Next::Send(job) => job,
            Next::Watch(job) => {
                let change = self.service.queue.next_state(&self.owner, &job);
                match tokio::time::timeout(KEEP_ALIVE, change).await {
                    Ok(changed) => changed?,
                    Err(_) => return Some((comment(), Next::Watch(job))),
                }
            }
            Next::End => return None,
        };
        let data = match self.job_json(&job).await {
            Ok(data) => data.into_stream(),
            Err(problem) if self.is_worth_retrying(&problem) => {
                tokio::time::sleep(RETRY_PAUSE).await;
                return Some((comment(), Next::Send(job)));
            }
            Err(_) => return None,
        };
        let (head, next) = if job.is_finished() {
            let head = format!("id: {LAST_EVENT_ID}\nevent: finished\ndata: ");
            (head, Next::End)
        } else {
            ("event: progress\ndata: ".to_owned(), Next::Watch(job))
        };
        // The data ends its own line, and an empty line ends the event.
        Some((text(head).chain(data).chain(text("\n")).boxed(), next))
    }
}

fn comment() -> Event {
    text(":\n\n")
}

fn text(text: impl Into<Bytes>) -> Event {
    stream::iter([Ok(text.into())]).boxed()
}
