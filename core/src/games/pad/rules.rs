//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Board, Orb, OrbSet};
use super::shape::Shape;
use crate::games::Cell;

/// Which matches erase.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matching {
    pub min_erase: usize,
    pub unmatchable: OrbSet,
}

impl Matching {
    pub fn can_match(self, orb: Orb) -> bool {
        orb != Orb::Unseen && !self.unmatchable.contains(orb)
    }

    /// A bound on the combos that this kind can make on `board`.
    pub fn most_combos_of(self, orb: Orb, board: &Board) -> usize {
        if self.can_match(orb) {
            board.count(orb) / self.min_erase
        } else {
            0
        }
    }

    /// A bound on the combos that `board` can make.
    pub fn max_combos(self, board: &Board) -> usize {
        Orb::ALL
            .into_iter()
            .map(|orb| self.most_combos_of(orb, board))
            .sum()
    }
}

/// Orbs of one kind that erase together.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadCombo)]
#[non_exhaustive]
pub struct Combo {
    /// The orbs' letter.
    #[schema(value_type = String, example = "R")]
    pub orb: Orb,
    /// Where the orbs are when they erase, in row order.
    #[schema(example = json!([[4, 0], [4, 1], [4, 2], [4, 3]]))]
    pub cells: Vec<Cell>,
    /// 0 for a match before anything falls, then one more after each fall.
    #[schema(example = 0)]
    pub wave: usize,
    /// Every shape that the combo has.
    #[schema(example = json!(["two_way"]))]
    pub shapes: Vec<Shape>,
}

/// The board after the orb at the start of `path` is dragged along it.
pub(super) fn drag(board: &Board, path: &[Cell]) -> Board {
    let mut board = *board;
    for &[from, to] in path.array_windows() {
        (board[from], board[to]) = (board[to], board[from]);
    }
    board
}

/// Every combo through all cascades, and the board that is left.
pub(super) fn clear(board: &Board, matching: Matching) -> (Vec<Combo>, Board) {
    let mut board = *board;
    for cell in blast(&board, matching) {
        board[cell] = None;
    }
    let mut combos = Vec::new();
    for wave in 0.. {
        let before = board;
        combos.extend(erase_once(&mut board, matching, wave));
        if board == before {
            break;
        }
    }
    (combos, board)
}

/// One wave: erases what matches, and lets the rest fall.
pub(super) fn erase_once(board: &mut Board, matching: Matching, wave: usize) -> Vec<Combo> {
    let mut combos = Vec::new();
    for (orb, cells) in erasing_groups(board, matching) {
        cells.iter().for_each(|&cell| board[cell] = None);
        let shapes = Shape::ALL
            .into_iter()
            .filter(|shape| shape.fits(&cells, board.size))
            .collect();
        combos.push(Combo {
            orb,
            cells,
            wave,
            shapes,
        });
    }
    fall(board);
    combos
}

/// The attack multiplier that a number of combos earns.
pub(super) fn multiplier(combos: usize) -> f64 {
    if combos == 0 {
        0.0
    } else {
        1.0 + 0.25 * (combos - 1) as f64
    }
}

/// What the unmatched bombs destroy: their rows and columns, but for matched bombs.
fn blast(board: &Board, matching: Matching) -> Vec<Cell> {
    let bomb_groups = erasing_groups(board, matching)
        .into_iter()
        .filter(|(orb, _)| *orb == Orb::Bomb);
    let matched: Vec<Cell> = bomb_groups.flat_map(|(_, cells)| cells).collect();
    let exposed = board.size.cells().filter(|cell| !matched.contains(cell));
    let bombs: Vec<Cell> = exposed
        .clone()
        .filter(|&cell| board[cell] == Some(Orb::Bomb))
        .collect();
    exposed
        .filter(|cell| {
            bombs
                .iter()
                .any(|bomb| bomb.row == cell.row || bomb.column == cell.column)
        })
        .collect()
}

/// Orbs in lines of three, joined where those of one kind touch, if enough of them to erase.
fn erasing_groups(board: &Board, matching: Matching) -> Vec<(Orb, Vec<Cell>)> {
    let mut lined = lined_cells(board, matching);
    let mut groups = Vec::new();
    while let Some(first) = lined.pop_first() {
        let mut group = vec![first];
        let touch = |a: Cell, b: Cell| {
            a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1 && board[a] == board[b]
        };
        while let Some(&next) = lined
            .iter()
            .find(|&&cell| group.iter().any(|&member| touch(member, cell)))
        {
            lined.remove(&next);
            group.push(next);
        }
        if let Some(orb) = board[first].filter(|_| group.len() >= matching.min_erase) {
            group.sort();
            groups.push((orb, group));
        }
    }
    groups
}

fn lined_cells(board: &Board, matching: Matching) -> BTreeSet<Cell> {
    let mut lined = BTreeSet::new();
    for cell in board
        .size
        .cells()
        .filter(|&cell| board[cell].is_some_and(|orb| matching.can_match(orb)))
    {
        for (down, right) in [(0, 1), (1, 0)] {
            let line =
                [0, 1, 2].map(|step| Cell::new(cell.row + step * down, cell.column + step * right));
            if line
                .iter()
                .all(|&other| board.size.contains(other) && board[other] == board[cell])
            {
                lined.extend(line);
            }
        }
    }
    lined
}

fn fall(board: &mut Board) {
    for column in 0..board.size.columns {
        let cells = (0..board.size.rows).map(|row| Cell::new(row, column));
        let mut orbs: Vec<Orb> = cells.clone().filter_map(|cell| board[cell]).collect();
        cells.rev().for_each(|cell| board[cell] = orbs.pop());
    }
}

#[cfg(test)]
mod tests {
    use super::super::notation::{read_board, read_orb_set};
    use super::*;

    /// The combos as `R3@0` (kind, orbs, wave), and the board that is left.
    fn cleared(board: &str, min_erase: usize, unmatchable: &str) -> (String, String) {
        let matching = Matching {
            min_erase,
            unmatchable: read_orb_set("", unmatchable).unwrap(),
        };
        let (combos, left) = clear(&read_board(&board.into()).unwrap(), matching);
        let name =
            |combo: &Combo| format!("{}{}@{}", combo.orb.letter(), combo.cells.len(), combo.wave);
        (
            combos.iter().map(name).collect::<Vec<_>>().join(" "),
            left.to_string(),
        )
    }

    #[test]
    fn what_falls_matches_in_the_next_wave() {
        assert_eq!(
            cleared("B???? R???? R???? RBB??", 3, ""),
            ("R3@0 B3@1".into(), "...??.????.????.????".into())
        );
    }

    #[test]
    fn touching_lines_are_one_combo_and_a_stray_neighbour_stays() {
        assert_eq!(cleared("RRR?? ??RRR ????R ?????", 3, "").0, "R6@0");
    }

    #[test]
    fn min_erase_counts_the_whole_group_and_unmatchable_orbs_stay() {
        assert_eq!(cleared("RRR?? R???? R?BBB GGGG?", 4, "").0, "R5@0 G4@0");
        assert_eq!(cleared("RRR?? R???? R?BBB GGGG?", 3, "RG").0, "B3@0");
    }

    #[test]
    fn a_blast_spares_matched_bombs_and_leaves_its_holes_open_for_wave_0() {
        assert_eq!(cleared("XXX?X ????? ????? ?????", 3, "").0, "X3@0");
        assert_eq!(
            cleared("XXX?? ????? ????? ?????", 4, ""),
            (String::new(), "........??...??...??".into())
        );
        assert_eq!(cleared("R???? ????X R???? R????", 3, "").0, "R3@1");
    }

    #[test]
    fn a_combo_lists_every_shape_it_has() {
        let shapes = |board: &str| {
            let matching = Matching {
                min_erase: 3,
                unmatchable: OrbSet::default(),
            };
            clear(&read_board(&board.into()).unwrap(), matching)
                .0
                .remove(0)
                .shapes
        };
        assert_eq!(
            shapes("R???? R???? R???? R????"),
            [Shape::TwoWay, Shape::Column]
        );
        assert_eq!(shapes("??RRR ????R ????R ?????"), [Shape::L]);
        assert_eq!(shapes("????? R???? RRR?? R????"), [Shape::T]);
        assert_eq!(shapes("?R??? RRR?? ?R??? ?????"), [Shape::Plus]);
        assert_eq!(shapes("RRR?? RRR?? RRR?? ?????"), [Shape::Square]);
        assert_eq!(
            shapes("RRRRR RRRRR ????? ?????"),
            [Shape::Row, Shape::Soybean]
        );
        assert_eq!(shapes("RRR?? R?R?? RRR?? ?????"), []);
    }
}
