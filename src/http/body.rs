//! Receiving a request's body.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::EXPECT;
use http_body_util::BodyExt;
use hyper::body::{Frame, Incoming, SizeHint};
use puzzled_core::operations::LARGEST_REQUEST;
use tokio::time::timeout;

use super::problem::{Code, Problem};
use crate::compute::{Failure, LONGEST_WAIT, Party, Permit, Resource, within};

const BODY_TIMEOUT: Duration = Duration::from_secs(20);
/// A body that is being thrown away is given up after this much silence.
const LINGER: Duration = Duration::from_secs(2);
/// An upload is in memory as it arrived, and cut into its parts.
const UPLOAD_COPIES: usize = 2;
/// An upload gets room for so many times what it has sent. What it only announces counts for
/// nothing, or silent connections could hold all of the room.
const ROOM_AHEAD: usize = 4;

/// A body of the usual size, which its connection's own share of memory covers.
pub async fn read_body(request: Request) -> Result<Bytes, Problem> {
    receive(request.into_body(), LARGEST_REQUEST, None).await
}

/// A body of up to `largest` bytes. It holds its part of `memory` for as long as it lives.
pub async fn read_upload(
    request: Request,
    largest: usize,
    memory: &Arc<Resource>,
    party: Party,
) -> Result<Bytes, Problem> {
    let announced = request.body().size_hint().upper();
    let room = Room {
        memory,
        party,
        most: announced.map_or(largest, |size| size.min(largest as u64) as usize),
        covered: LARGEST_REQUEST,
        permit: None,
    };
    receive(request.into_body(), largest, Some(room)).await
}

async fn receive(
    mut body: Body,
    largest: usize,
    mut room: Option<Room<'_>>,
) -> Result<Bytes, Problem> {
    let too_large = |size: &str| {
        let detail = format!("the body has {size} bytes, but may have {largest} at most");
        Problem::new(Code::BodyTooLarge, detail)
    };
    let announced = body.size_hint().lower();
    if announced > largest as u64 {
        return Err(too_large(&announced.to_string()));
    }
    let mut bytes = Vec::new();
    let gather = async {
        while let Some(frame) = body.frame().await {
            let data = frame.map_err(cut_off)?.into_data().unwrap_or_default();
            let size = bytes.len() + data.len();
            if size > largest {
                return Err(too_large("too many"));
            }
            if let Some(room) = &mut room {
                room.cover(size).await?;
            }
            bytes.extend_from_slice(&data);
        }
        Ok(())
    };
    timeout(BODY_TIMEOUT, gather).await.map_err(|_| late())??;
    bytes.shrink_to_fit();
    Ok(match room.and_then(|room| room.permit) {
        Some(permit) => Bytes::from_owner(permit.attach_to(bytes)),
        None => bytes.into(),
    })
}

fn cut_off(error: axum::Error) -> Problem {
    let detail = format!("the body was cut off: {error}");
    Problem::new(Code::UnreadableBody, detail)
}

fn late() -> Problem {
    let seconds = BODY_TIMEOUT.as_secs();
    let detail = format!("the body did not arrive within {seconds} s; check Content-Length");
    Problem::new(Code::BodyTimeout, detail)
}

/// The memory that an upload has been given so far.
struct Room<'a> {
    memory: &'a Arc<Resource>,
    party: Party,
    /// The bytes that the body may come to.
    most: usize,
    covered: usize,
    permit: Option<Permit>,
}

impl Room<'_> {
    async fn cover(&mut self, size: usize) -> Result<(), Failure> {
        if size <= self.covered {
            return Ok(());
        }
        self.covered = (ROOM_AHEAD * size).min(self.most);
        let needed = UPLOAD_COPIES * self.covered;
        // An upload that holds room never waits for more, or all could wait for each other.
        if let Some(permit) = &mut self.permit {
            let has_grown = permit.try_grow_to(needed);
            return has_grown.then_some(()).ok_or(Failure::Overloaded);
        }
        self.permit = Some(within(LONGEST_WAIT, self.memory.take(self.party, needed)).await?);
        Ok(())
    }
}

/// A body whose unread rest is read and thrown away when it is dropped. Closing a socket with
/// unread data resets it, and the client would then never see why it was refused.
pub struct Draining {
    /// It is taken only by `drop`.
    body: Option<Incoming>,
    /// A client that waits to be asked for its body has sent none.
    is_on_its_way: bool,
}

impl Draining {
    pub fn wrap(request: Request<Incoming>) -> Request<Self> {
        let is_on_its_way = !request.headers().contains_key(EXPECT);
        request.map(|body| Self {
            body: Some(body),
            is_on_its_way,
        })
    }
}

impl HttpBody for Draining {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.is_on_its_way = true;
        let body = self.body.as_mut().map(Pin::new);
        body.map_or(Poll::Ready(None), |body| body.poll_frame(context))
    }

    fn is_end_stream(&self) -> bool {
        self.body.as_ref().is_none_or(Incoming::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        let hint = self.body.as_ref().map(Incoming::size_hint);
        hint.unwrap_or_default()
    }
}

impl Drop for Draining {
    fn drop(&mut self) {
        let is_on_its_way = self.is_on_its_way;
        let unread = self.body.take_if(|body| !body.is_end_stream());
        if let Some(mut body) = unread.filter(|_| is_on_its_way) {
            tokio::spawn(timeout(BODY_TIMEOUT, async move {
                while let Ok(Some(Ok(_))) = timeout(LINGER, body.frame()).await {}
            }));
        }
    }
}
