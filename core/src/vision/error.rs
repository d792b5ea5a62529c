//! Why a screenshot gave no board.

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
}
