//! The hand-made evaluation: five terms, four of which are sums over the rows and columns.

use std::sync::LazyLock;

use super::expectimax::Evaluation;
use super::packed::Packed;
use super::position::Position;
use crate::games::g2048::board::Board;
use crate::simd::Simd;

/// For empty, monotonicity, identicity, corner and penalty.
pub type TermWeights = [f64; 5];

// Where each sum's 16 bits begin in `Terms::lines`.
const EMPTY: u32 = 0;
const EQUAL: u32 = 16;
const GAPS: u32 = 32;
const DISORDER: u32 = 48;

/// A board that the hand-made evaluation can judge.
pub trait HasTerms: Position {
    fn terms(self) -> Terms;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// Four sums in lanes of 16 bits, so that lines add up in one step: empty cells, equal
    /// neighbours, the gaps between neighbours, and disorder.
    lines: u64,
    /// The largest exponent, if it is in a corner.
    corner: u8,
}

/// Neighbours are the tiles that would meet in a slide. Disorder is the lesser of all rises and all
/// falls along the line, in squared exponents, so that large tiles count most.
fn of_line(line: &[u8]) -> u64 {
    let mut empty = 0;
    let mut equal = 0;
    let mut gaps = 0;
    let mut last = 0;
    for &exponent in line {
        if exponent == 0 {
            empty += 1;
            continue;
        }
        if last != 0 {
            equal += u64::from(last == exponent);
            gaps += u64::from(last.abs_diff(exponent));
        }
        last = exponent;
    }
    let mut rises = 0;
    let mut falls = 0;
    for pair in line.array_windows() {
        let [from, to] = pair.map(|exponent| u64::from(exponent).pow(2));
        rises += to.saturating_sub(from);
        falls += from.saturating_sub(to);
    }
    empty << EMPTY | equal << EQUAL | gaps << GAPS | rises.min(falls) << DISORDER
}

impl HasTerms for Board {
    fn terms(self) -> Terms {
        let of_rows = |board: &Board| {
            let (height, width) = board.size();
            let rows = &board.exponents[..height];
            rows.iter().map(|row| of_line(&row[..width])).sum::<u64>()
        };
        let (height, width) = self.size();
        let top = &self.exponents[0];
        let bottom = &self.exponents[height - 1];
        let corners = [top[0], top[width - 1], bottom[0], bottom[width - 1]];
        let lines = of_rows(&self) + of_rows(&self.transposed());
        Terms::new(lines, corners, self.exponents.as_flattened())
    }
}

/// The result of [`of_line`] for every packed row.
static BY_ROW: LazyLock<Box<[u64; 1 << 16]>> = LazyLock::new(|| {
    let rows = (0..1 << 16).map(|row| of_line(&Packed::<4, 4>(row).exponents()[..4]));
    let table: Box<[u64]> = rows.collect();
    table.try_into().expect("there is one for each row")
});

impl HasTerms for Packed {
    #[inline(always)]
    fn terms(self) -> Terms {
        let by_row = &**BY_ROW;
        let of_rows = |board: Packed| {
            let rows = board.rows().into_iter();
            rows.map(|row| by_row[usize::from(row)]).sum::<u64>()
        };
        let cells = self.exponents();
        let corners = [cells[0], cells[3], cells[12], cells[15]];
        let lines = of_rows(self) + of_rows(self.transposed());
        Terms::new(lines, corners, &cells)
    }
}

impl Terms {
    #[inline(always)]
    fn new(lines: u64, corners: [u8; 4], cells: &[u8]) -> Self {
        let in_corner = corners.into_iter().fold(0, u8::max);
        let largest = cells.iter().copied().fold(0, u8::max);
        let corner = if largest == in_corner { in_corner } else { 0 };
        Self { lines, corner }
    }

    #[inline(always)]
    pub fn weighted_sum(self, weights: &TermWeights) -> f64 {
        let [empty, monotonicity, identicity, corner, penalty] = weights;
        let lane = |shift: u32| f64::from((self.lines >> shift) as u16);
        // Each empty cell is in a row and in a column.
        empty * lane(EMPTY) / 2.0 + identicity * lane(EQUAL)
            - penalty * lane(GAPS)
            - monotonicity * lane(DISORDER)
            + corner * f64::from(self.corner)
    }
}

/// The weighted terms, as an evaluation for expectimax.
pub struct Heuristic(pub TermWeights);

impl<P: HasTerms> Evaluation<P> for Heuristic {
    const LOST: f32 = -100_000.0;

    #[inline(always)]
    fn value(&self, _: impl Simd, board: P) -> f32 {
        board.terms().weighted_sum(&self.0) as f32
    }
}
