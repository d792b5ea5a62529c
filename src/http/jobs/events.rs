//! A job's progress as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::Jobs;
use crate::http::browser::NO_PROXY_BUFFERING;
use crate::jobs::Job;

/// Proxies drop a connection that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

enum Next {
    Send(Job),
    Watch(Job),
    End,
}

impl Jobs {
    /// The stream ends without `finished` if the job is deleted or the service stops. The events
    /// are framed here, since axum's would copy a large result, and outlive its permit.
    pub fn events(self, job: Job) -> Response {
        let jobs = Arc::new(self);
        let events = stream::unfold(Next::Send(job), move |next| Arc::clone(&jobs).event(next));
        let headers = [
            (CONTENT_TYPE, "text/event-stream"),
            (CACHE_CONTROL, "no-cache"),
            NO_PROXY_BUFFERING,
        ];
        let frames = events.flat_map(stream::iter).map(Ok::<_, Infallible>);
        (headers, Body::from_stream(frames)).into_response()
    }

    async fn event(self: Arc<Self>, next: Next) -> Option<(Vec<Bytes>, Next)> {
        let job = match next {
            Next::Send(job) => job,
            Next::Watch(job) => {
                let change = self.service.queue.next_state(&self.owner, &job);
                match tokio::time::timeout(KEEP_ALIVE, change).await {
                    Ok(changed) => changed?,
                    Err(_) => return Some((vec![":\n\n".into()], Next::Watch(job))),
                }
            }
            Next::End => return None,
        };
        let data = self.job_json(&job).await.ok()?;
        let (name, next) = if job.is_finished() {
            ("finished", Next::End)
        } else {
            ("progress", Next::Watch(job))
        };
        // The data ends its own line, and an empty line ends the event.
        let head = format!("event: {name}\ndata: ");
        Some((vec![head.into(), data, "\n".into()], next))
    }
}
