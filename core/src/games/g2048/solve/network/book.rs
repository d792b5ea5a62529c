//! The book for 3×3: the true values of the boards that best play most often comes to.
//!
//! The first of its file's [frames](super::frames) has the rise from each board's number to the
//! next, with 0 at the end. The second has the change from each value to the next.

use std::io;

use super::Estimator;
use super::frames::read_frames;
use crate::games::g2048::solve::exact::Small;
use crate::games::g2048::solve::expectimax::Evaluation;
use crate::games::g2048::solve::packed::Packed;
use crate::simd::Simd;

/// It ends with the format's version.
pub const HEADER: &[u8] = b"puzzled 2048 book 1\n";
/// The moves that a value of 1 stands for.
pub const VALUE_UNIT: f32 = 0.125;
/// No game on 3×3 makes a tile with this exponent.
const BASE: u32 = 11;
const CELLS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

type Board = Packed<3, 3>;

#[derive(Default)]
pub struct Book {
    /// Rising.
    numbers: Vec<u32>,
    values: Vec<i16>,
}

impl Book {
    pub fn unpack(file: &[u8]) -> io::Result<Self> {
        let [mut rises, mut changes] = read_frames(file, HEADER)?;
        let mut book = Self::default();
        let mut number = 0u32;
        let mut value = 0i16;
        while let rise @ 1.. = rises.next()? {
            number = number.wrapping_add(rise);
            value = value.wrapping_add(changes.next_signed()?);
            book.numbers.push(number);
            book.values.push(value);
        }
        Ok(book)
    }

    /// For a board that awaits its spawn, in the unit of a network's estimate.
    pub fn value(&self, board: Board) -> Option<f32> {
        let index = self.numbers.binary_search(&number(board)?).ok()?;
        Some(f32::from(self.values[index]) * VALUE_UNIT)
    }
}

/// The same for all mirror images. A board that no game comes to may have none.
pub fn number(board: Board) -> Option<u32> {
    let exponents = board.canonical().1.exponents();
    CELLS.into_iter().try_fold(0, |number, cell| {
        let digit = u32::from(exponents[cell]);
        (digit < BASE).then(|| number * BASE + digit)
    })
}

/// The book where it has the board, and the network elsewhere. The network's estimates are of its
/// own, weaker play, so a search leans toward the boards in the book.
pub struct WithBook<'a> {
    pub book: &'a Book,
    pub estimator: &'a Estimator<'a>,
}

impl Evaluation<Board> for WithBook<'_> {
    const LOST: f32 = <Estimator as Evaluation<Board>>::LOST;

    #[inline(always)]
    fn value(&self, simd: impl Simd, board: Board) -> f32 {
        match self.book.value(board) {
            Some(value) => value,
            None => self.estimator.value(simd, board),
        }
    }

    fn true_value(&self, board: Board) -> Option<f32> {
        self.book.value(board)
    }

    fn before_move(value: f32) -> f32 {
        <Estimator as Evaluation<Board>>::before_move(value)
    }

    fn plausibility(value: f32, best: f32) -> f32 {
        <Estimator as Evaluation<Board>>::plausibility(value, best)
    }
}
