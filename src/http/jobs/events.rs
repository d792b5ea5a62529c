//! A job's progress as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderName};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::Jobs;
use crate::jobs::Job;

/// Proxies drop a connection that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

enum Next {
    Send(Job),
    Watch(Job),
    End,
}

impl Jobs {
    /// The stream ends without `finished` if the job is deleted or the service stops. The events are
    /// framed here, since axum's would copy a large result, and outlive its permit.
    pub fn events(self, job: Job) -> Response {
        let jobs = Arc::new(self);
        let events = stream::unfold(Next::Send(job), move |next| Arc::clone(&jobs).event(next));
        let headers = [
            (CONTENT_TYPE, "text/event-stream"),
            (CACHE_CONTROL, "no-cache"),
            // Without this, nginx holds the events back.
            (HeaderName::from_static("x-accel-buffering"), "no"),
        ];
        (
            headers,
            Body::from_stream(events.flat_map(stream::iter).map(Ok::<_, Infallible>)),
        )
            .into_response()
    }

    async fn event(self: Arc<Self>, next: Next) -> Option<(Vec<Bytes>, Next)> {
        let job = match next {
            Next::Send(job) => job,
            Next::Watch(job) => {
                match tokio::time::timeout(
                    KEEP_ALIVE,
                    self.service.queue.next_state(&self.owner, &job),
                )
                .await
                {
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
        Some((
            vec![format!("event: {name}\ndata: ").into(), data, "\n\n".into()],
            next,
        ))
    }
}
