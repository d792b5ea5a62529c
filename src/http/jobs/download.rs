//! Sends a job's result a piece at a time, so that a slow client holds the memory of one piece.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use puzzled_core::operations::{Format, Presentation, ResultWriter};

use super::{Jobs, kind_of, no_such_job};
use crate::compute::{Failure, LONGEST_WAIT, RESULT_COPIES, within};
use crate::http::problem::Problem;
use crate::jobs::Job;

/// A piece has as many items as fit in this, and at least one.
const PIECE_BYTES: usize = 1 << 20;
/// A contact sheet grows until its last item is drawn, and is then copied once.
const SHEET_MEMORY: usize = 16 << 20;
/// The rest before a piece is asked for again, when there was no room or no database.
pub const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// A text whose beginning is ready. If its rest cannot be had, the connection is broken, so that
/// it never looks whole.
pub struct Download {
    first: Bytes,
    rest: Option<Pieces>,
}

/// Items that are read together.
struct Piece {
    places: Range<usize>,
    bytes: usize,
}

/// What is left to send of a result.
struct Pieces {
    jobs: Jobs,
    id: String,
    /// The items that the job had when the download began.
    done: usize,
    unread: VecDeque<Piece>,
    /// The most memory that writing one piece takes.
    memory: usize,
    /// `None` once all is written.
    writer: Option<ResultWriter<'static>>,
    /// What stands before the result and is not yet sent.
    opening: String,
    closing: &'static str,
}

impl Download {
    pub fn whole(text: String) -> Self {
        Self {
            first: text.into(),
            rest: None,
        }
    }

    /// The items that `job` has saved, between `opening` and `closing`.
    pub async fn of_result(
        jobs: &Jobs,
        job: &Job,
        presentation: &Presentation,
        opening: String,
        closing: &'static str,
    ) -> Result<Self, Problem> {
        let kind = kind_of(job)?;
        let unread = plan_pieces(jobs, job, presentation.shown(kind.work)).await?;
        let largest = unread.iter().map(|piece| piece.bytes).max().unwrap_or(0);
        let is_sheet = presentation.format == Format::Svg;
        let memory = RESULT_COPIES * largest + if is_sheet { SHEET_MEMORY } else { 0 };
        let capacity = jobs.service.compute.transfers.result_memory.total();
        let mut pieces = Pieces {
            jobs: jobs.clone(),
            id: job.id.clone(),
            done: job.done,
            unread,
            // An item that was made under a higher limit goes alone.
            memory: memory.min(capacity),
            writer: Some(ResultWriter::new(kind.work, presentation)),
            opening,
            closing,
        };
        Ok(Self {
            first: pieces.write_next().await?,
            rest: pieces.unless_finished(),
        })
    }

    /// One that is a single piece has a `Content-Length`.
    pub fn into_body(self) -> Body {
        match self.rest {
            None => self.first.into(),
            Some(_) => Body::from_stream(self.into_stream()),
        }
    }

    pub fn into_stream(self) -> BoxStream<'static, io::Result<Bytes>> {
        let rest = stream::try_unfold(self.rest, |rest| async {
            let Some(mut pieces) = rest else {
                return Ok(None);
            };
            let text = pieces.write_next_patiently().await?;
            Ok(Some((text, pieces.unless_finished())))
        });
        stream::iter([Ok(self.first)]).chain(rest).boxed()
    }
}

async fn plan_pieces(
    jobs: &Jobs,
    job: &Job,
    places: Range<usize>,
) -> Result<VecDeque<Piece>, Problem> {
    if job.result_bytes <= PIECE_BYTES {
        let bytes = job.result_bytes;
        return Ok([Piece { places, bytes }].into());
    }
    let store = &jobs.service.queue.store;
    let sizes = store.item_sizes(&job.id, job.done, places.clone()).await?;
    let sizes = sizes.ok_or_else(|| no_such_job(&job.id))?;
    let mut pieces = VecDeque::<Piece>::new();
    for (place, bytes) in places.zip(sizes) {
        match pieces.back_mut() {
            Some(last) if last.bytes + bytes <= PIECE_BYTES => {
                last.places.end += 1;
                last.bytes += bytes;
            }
            _ => pieces.push_back(Piece {
                places: place..place + 1,
                bytes,
            }),
        }
    }
    Ok(pieces)
}

impl Pieces {
    fn unless_finished(self) -> Option<Self> {
        self.writer.is_some().then_some(self)
    }

    /// Once an answer has begun it cannot become a refusal, so this waits for room and for the
    /// database for as long as the client does.
    async fn write_next_patiently(&mut self) -> io::Result<Bytes> {
        loop {
            match self.write_next().await {
                Ok(text) => return Ok(text),
                Err(problem) if self.jobs.is_worth_retrying(&problem) => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                Err(problem) => return Err(io::Error::other(problem.detail)),
            }
        }
    }

    /// The next text, which holds its memory until it is sent. After a refusal it can be asked for
    /// again.
    async fn write_next(&mut self) -> Result<Bytes, Problem> {
        let memory = &self.jobs.service.compute.transfers.result_memory;
        let mut permit = within(LONGEST_WAIT, memory.take(self.jobs.party, self.memory)).await?;
        let mut text = String::new();
        // A contact sheet has no text until its end.
        while text.is_empty() && self.writer.is_some() {
            text = self.write_piece().await?;
        }
        text.insert_str(0, &std::mem::take(&mut self.opening));
        if self.writer.is_none() {
            text += self.closing;
        }
        text.shrink_to_fit();
        permit.shrink_to(text.len());
        Ok(Bytes::from_owner(permit.attach_to(text.into_bytes())))
    }

    async fn write_piece(&mut self) -> Result<String, Problem> {
        let service = &self.jobs.service;
        let next = self.unread.front();
        let places = next.map_or(0..0, |piece| piece.places.clone());
        let items = service
            .queue
            .store
            .items(&self.id, self.done, places)
            .await?;
        let items = items.ok_or_else(|| no_such_job(&self.id))?;
        let writers = &service.compute.transfers.result_writers;
        let turn = writers.take(self.jobs.party, 1).await?;

        self.unread.pop_front();
        let is_last = self.unread.is_empty();
        let mut writer = self.writer.take().expect("the result is not finished");
        let writing = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            items.into_iter().for_each(|item| writer.add(&item));
            if is_last {
                (writer.finish(), None)
            } else {
                (writer.take_text(), Some(writer))
            }
        });
        let text;
        (text, self.writer) = writing.await.map_err(Failure::from)?;
        Ok(text)
    }
}
