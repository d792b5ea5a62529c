//! The networks that are built into the program. Each is unpacked when it is first used.

use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

use super::book::Book;
use super::layout::{FOUR_BY_FOUR, Layout, THREE_BY_FOUR, THREE_BY_THREE};
use super::{Network, file};
use crate::budget::{Budget, Spent};

/// How often a search that waits for a network asks its budget.
const POLL: Duration = Duration::from_millis(1);

pub(super) static SHIPPED: [Shipped; 3] = [
    Shipped::new(
        &THREE_BY_THREE,
        include_bytes!("3x3.bin"),
        Some(include_bytes!("3x3-book.bin")),
    ),
    Shipped::new(&THREE_BY_FOUR, include_bytes!("3x4.bin"), None),
    Shipped::new(&FOUR_BY_FOUR, include_bytes!("4x4.bin"), None),
];

pub struct Shipped {
    layout: &'static Layout,
    pub(super) file: &'static [u8],
    pub(super) book_file: Option<&'static [u8]>,
    unpacking: Once,
    network: OnceLock<Network>,
}

impl Shipped {
    pub(super) const fn new(
        layout: &'static Layout,
        file: &'static [u8],
        book_file: Option<&'static [u8]>,
    ) -> Self {
        Self {
            layout,
            file,
            book_file,
            unpacking: Once::new(),
            network: OnceLock::new(),
        }
    }

    /// The one for a board of this size, either way up.
    pub fn for_size((height, width): (usize, usize)) -> Option<&'static Self> {
        let wide = [height.min(width), height.max(width)];
        SHIPPED
            .iter()
            .find(|it| [it.layout.height, it.layout.width].map(usize::from) == wide)
    }

    /// Another thread unpacks it, so the work goes on for later searches if `budget` runs out.
    pub fn network(&'static self, budget: &Budget) -> Result<&'static Network, Spent> {
        self.unpacking.call_once(|| {
            let thread = thread::Builder::new().name("unpack".into());
            if thread.spawn(|| self.unpack()).is_err() {
                self.unpack();
            }
        });
        loop {
            if let Some(network) = self.network.get() {
                return Ok(network);
            }
            budget.poll()?;
            thread::sleep(POLL);
        }
    }

    fn unpack(&self) {
        self.network.get_or_init(|| {
            let weights = file::unpack(self.layout, self.file);
            let book = self.book_file.map(Book::unpack).transpose();
            Network::new(
                self.layout,
                weights.expect("a shipped network is whole"),
                book.expect("the shipped book is whole").unwrap_or_default(),
            )
        });
    }
}
