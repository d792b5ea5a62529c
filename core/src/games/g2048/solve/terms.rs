//! The hand-made evaluation: five terms, four of which are sums over the rows and columns.

use std::sync::LazyLock;

use super::packed::Packed;
use crate::games::g2048::board::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// In lanes of 16 bits, so that lines add up in one step. From the lowest: empty cells, equal
    /// neighbours, the gaps between neighbours, and disorder.
    lines: u64,
    /// The largest exponent, if it is in a corner.
    corner: u8,
}

/// Neighbours are the tiles that would meet in a slide. Disorder is the lesser of all rises and all
/// falls along the line, in squared exponents, so that large tiles count most.
fn of_line(line: &[u8]) -> u64 {
    let (mut empty, mut equal, mut gaps, mut last) = (0, 0, 0, 0);
    for &exponent in line {
        if exponent == 0 {
            empty += 1;
        } else if let before @ 1.. = std::mem::replace(&mut last, exponent) {
            equal += u64::from(before == exponent);
            gaps += u64::from(before.abs_diff(exponent));
        }
    }
    let (mut rises, mut falls) = (0, 0);
    for pair in line.array_windows() {
        let [from, to] = pair.map(|exponent| u64::from(exponent).pow(2));
        (rises, falls) = (
            rises + to.saturating_sub(from),
            falls + from.saturating_sub(to),
        );
    }
    empty | equal << 16 | gaps << 32 | rises.min(falls) << 48
}

impl Terms {
    pub fn of_board(board: &Board) -> Self {
        let of_rows = |board: &Board| {
            let (height, width) = board.size();
            board.exponents[..height]
                .iter()
                .map(|row| of_line(&row[..width]))
                .sum::<u64>()
        };
        let ((height, width), cells) = (board.size(), &board.exponents);
        let corners = [
            cells[0][0],
            cells[0][width - 1],
            cells[height - 1][0],
            cells[height - 1][width - 1],
        ];
        Self::new(
            of_rows(board) + of_rows(&board.transposed()),
            corners,
            cells.as_flattened(),
        )
    }

    #[inline(always)]
    pub fn of_packed(board: Packed) -> Self {
        static BY_ROW: LazyLock<Box<[u64; 1 << 16]>> = LazyLock::new(|| {
            let rows = (0..1 << 16).map(|row| of_line(&Packed(row).exponents()[..4]));
            rows.collect::<Box<[u64]>>()
                .try_into()
                .expect("there is one for each row")
        });
        let (by_row, cells) = (&**BY_ROW, board.exponents());
        let of_rows = |board: Packed| {
            board
                .rows()
                .into_iter()
                .map(|row| by_row[usize::from(row)])
                .sum::<u64>()
        };
        Self::new(
            of_rows(board) + of_rows(board.transposed()),
            [cells[0], cells[3], cells[12], cells[15]],
            &cells,
        )
    }

    #[inline(always)]
    fn new(lines: u64, corners: [u8; 4], cells: &[u8]) -> Self {
        let corner = corners.into_iter().fold(0, u8::max);
        Self {
            lines,
            corner: if cells.iter().copied().fold(0, u8::max) == corner {
                corner
            } else {
                0
            },
        }
    }

    #[inline(always)]
    pub fn weighed(self, [empty, monotonicity, identicity, corner, penalty]: &[f64; 5]) -> f64 {
        let lane = |index: u32| f64::from((self.lines >> (16 * index)) as u16);
        // Each empty cell is in a row and in a column.
        empty * lane(0) / 2.0 + identicity * lane(1) - penalty * lane(2) - monotonicity * lane(3)
            + corner * f64::from(self.corner)
    }
}
