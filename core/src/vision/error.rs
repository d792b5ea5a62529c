//! Why a screenshot gave no board.

use crate::budget::Spent;

/// Why a screenshot gave no board. Each message names the cause and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unread {
    /// Not a picture, or a damaged one.
    #[error("{0}")]
    Unreadable(String),
    /// Too many pixels.
    #[error("{0}")]
    TooLarge(String),
    /// No whole board of the game is in it.
    #[error("{0}")]
    NoBoard(String),
    /// The budget ran out, or was canceled, before the reading was done.
    #[error("{0}")]
    Stopped(String),
}

impl From<Spent> for Unread {
    fn from(_: Spent) -> Self {
        let detail = "the time ran out before the picture was read; raise the time limit, or crop \
                      the picture to the board";
        Self::Stopped(detail.to_owned())
    }
}
