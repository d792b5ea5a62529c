//! A budget stops a reading.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use image::{ImageFormat, RgbImage};

use super::{ORBS, file, painted};
use crate::budget::{Budget, Supervisor};
use crate::vision::{Game, Screenshot, Unread};

/// A client that hangs up after so many polls.
struct Client {
    patience: usize,
    polls: AtomicUsize,
}

impl Supervisor for Client {
    fn threads(&self) -> usize {
        1
    }

    fn lets_go_on(&self, _: u64) -> bool {
        self.polls.fetch_add(1, Relaxed) < self.patience
    }
}

#[test]
fn a_hang_up_stops_the_decoder_and_the_search() {
    for game in [Game::Pad, Game::Sigmar] {
        let screenshot = Screenshot::open(file(&painted(game).picture, ImageFormat::Bmp)).unwrap();
        let read = |patience| {
            let polls = AtomicUsize::new(0);
            let client = Arc::new(Client { patience, polls });
            let reading = screenshot.read_within(game, &Budget::unlimited().under(client.clone()));
            (reading.err(), client.polls.load(Relaxed))
        };
        let (refusal, all) = read(usize::MAX);
        assert_eq!(refusal, None);
        for patience in [0, 5, all - 10, all - 1] {
            let (refusal, polls) = read(patience);
            assert!(matches!(refusal, Some(Unread::Stopped(_))), "{refusal:?}");
            assert!(polls <= patience + 2, "{polls} polls for {patience}");
        }
    }
}

#[test]
fn a_deadline_stops_a_large_picture_but_spares_an_ordinary_one() {
    let read = |picture: &RgbImage| {
        let screenshot = Screenshot::open(file(picture, ImageFormat::Bmp))?;
        screenshot.read_within(Game::Pad, &Budget::within(Duration::ZERO))
    };
    assert_eq!(read(&painted(Game::Pad).picture).unwrap().board, ORBS);
    let refusal = read(&RgbImage::new(4000, 2500)).err();
    assert!(matches!(refusal, Some(Unread::Stopped(_))), "{refusal:?}");
}
