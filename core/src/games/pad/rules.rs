//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.
//!
//! A turn is a [`drag`] and then a [`clear`]. No new orbs fall from above.
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::pad::rules::{self, Matching};
//! use puzzled_core::games::pad::{Board, Orb};
//!
//! let board: Board = "BGLDH/RLDHG/GRHGL/RBBLD".parse()?;
//! let dragged = rules::drag(&board, &[Cell::new(2, 1), Cell::new(2, 0)])?;
//! let cleared = rules::clear(&dragged, Matching::default());
//!
//! // The fire erases first, which lets a water orb fall into line.
//! let erased: Vec<Orb> = cleared.combos.iter().map(|combo| combo.orb).collect();
//! assert_eq!(erased, [Orb::Fire, Orb::Water]);
//! assert_eq!(cleared.board.to_string(), "...DH.GLHG.LDGL.GHLD");
//! assert_eq!(rules::multiplier(cleared.combos.len()), 1.25);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Board, Orb, OrbSet};
use super::path::Movement;
use super::shape::Shape;
use crate::games::Cell;
use crate::input::Invalid;

/// The orbs in the shortest line that matches.
pub(super) const TRIPLE: usize = 3;
/// What a leader skill can make the fewest orbs that erase.
pub(super) const MIN_ERASE_RANGE: RangeInclusive<usize> = TRIPLE..=5;
/// What each combo after the first adds to the attack multiplier.
const COMBO_BONUS: f64 = 0.25;
/// The HP that a combo of poison takes for each of its orbs, and one more, in per cent.
const POISON_PERCENT: f64 = 5.0;
const MORTAL_POISON_PERCENT: f64 = 12.5;
/// The HP that a bomb takes when it goes off, in per cent.
pub(super) const BOMB_PERCENT: f64 = 20.0;

/// Which matches erase. By default, any three or more orbs of a kind in a line do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matching {
    pub(super) min_erase: usize,
    pub(super) unmatchable: OrbSet,
}

impl Default for Matching {
    fn default() -> Self {
        Self {
            min_erase: TRIPLE,
            unmatchable: OrbSet::default(),
        }
    }
}

impl Matching {
    /// A combo needs `min_erase` orbs, from 3 to 5, and the kinds in `unmatchable` never erase.
    pub fn new(min_erase: usize, unmatchable: &[Orb]) -> Result<Self, Invalid> {
        if !MIN_ERASE_RANGE.contains(&min_erase) {
            let (least, most) = MIN_ERASE_RANGE.into_inner();
            let detail = format!("min_erase is {min_erase}, but must be from {least} to {most}");
            return Err(Invalid::value("min_erase", detail));
        }
        Ok(Self {
            min_erase,
            unmatchable: unmatchable.iter().copied().collect(),
        })
    }

    /// Whether orbs of this kind can erase.
    pub fn can_match(self, orb: Orb) -> bool {
        orb != Orb::Unseen && !self.unmatchable.contains(orb)
    }

    /// A bound on the combos that this kind can make on `board`.
    pub(super) fn most_combos_of(self, orb: Orb, board: &Board) -> usize {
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

/// What comes of a board when the finger lifts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cleared {
    /// The combos, wave by wave.
    pub combos: Vec<Combo>,
    /// The orbs that are left, after their last fall.
    pub board: Board,
    /// The bombs that went off, in row order.
    pub exploded: Vec<Cell>,
}

impl Cleared {
    /// The share of the player's HP that poison and bombs take.
    pub fn hp_loss_percent(&self) -> f64 {
        let combos = self.combos.iter();
        let sizes = combos.map(|combo| (combo.orb, combo.cells.len()));
        hp_loss_percent(sizes, self.exploded.len())
    }
}

/// For combos given by their kind and size, and the bombs that went off.
pub(super) fn hp_loss_percent(combos: impl IntoIterator<Item = (Orb, usize)>, bombs: usize) -> f64 {
    let mut percent = BOMB_PERCENT * bombs as f64;
    for (orb, size) in combos {
        let rate = match orb {
            Orb::Poison => POISON_PERCENT,
            Orb::MortalPoison => MORTAL_POISON_PERCENT,
            _ => 0.0,
        };
        percent += rate * (size + 1) as f64;
    }
    percent
}

/// The board after the orb at the start of `path` is dragged along it.
///
/// Diagonal steps are allowed. A path that is empty, leaves the board or skips a cell is refused.
pub fn drag(board: &Board, path: &[Cell]) -> Result<Board, Invalid> {
    drag_over(board, path, &[])
}

/// [`drag`] on a board with spinners. An orb that lies on one, at the start, on the way or at the
/// end, is unseen from then on. The held orb is safe for as long as it is held.
pub fn drag_over(board: &Board, path: &[Cell], spinners: &[Cell]) -> Result<Board, Invalid> {
    let unrestricted = Movement::unrestricted(board.size);
    unrestricted.moves(path)?;
    unrestricted.require_all_on_board("spinners", spinners)?;
    let spin = |board: &mut Board, finger: Option<Cell>| {
        for &spinner in spinners.iter().filter(|&&cell| Some(cell) != finger) {
            board[spinner] = Some(Orb::Unseen);
        }
    };
    let mut board = *board;
    for &[from, to] in path.array_windows() {
        spin(&mut board, Some(from));
        let held = board[from];
        board[from] = board[to];
        board[to] = held;
    }
    spin(&mut board, None);
    Ok(board)
}

/// Sets off the bombs that do not match, then erases and lets fall until nothing more matches.
pub fn clear(board: &Board, matching: Matching) -> Cleared {
    let blasted = blast(board, matching);
    let is_bomb = |&cell: &Cell| board[cell] == Some(Orb::Bomb);
    let exploded = blasted.iter().copied().filter(is_bomb).collect();
    let mut board = *board;
    for cell in blasted {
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
    Cleared {
        combos,
        board,
        exploded,
    }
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
pub fn multiplier(combos: usize) -> f64 {
    if combos == 0 {
        0.0
    } else {
        1.0 + COMBO_BONUS * (combos - 1) as f64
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
    let in_line = |a: Cell, b: Cell| a.row == b.row || a.column == b.column;
    let is_hit = |&cell: &Cell| bombs.iter().any(|&bomb| in_line(bomb, cell));
    exposed.filter(is_hit).collect()
}

/// Orbs in lines of three, joined where those of one kind touch, if enough of them to erase.
fn erasing_groups(board: &Board, matching: Matching) -> Vec<(Orb, Vec<Cell>)> {
    let mut lined = lined_cells(board, matching);
    let mut groups = Vec::new();
    while let Some(first) = lined.pop_first() {
        let mut group = vec![first];
        while let Some(&next) = lined.iter().find(|&&cell| joins(board, &group, cell)) {
            lined.remove(&next);
            group.push(next);
        }
        if let Some(orb) = board[first]
            && group.len() >= matching.min_erase
        {
            group.sort();
            groups.push((orb, group));
        }
    }
    groups
}

/// Whether `cell` touches `group` and holds the same kind of orb.
fn joins(board: &Board, group: &[Cell], cell: Cell) -> bool {
    let distance = |other: &Cell| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column);
    board[cell] == board[group[0]] && group.iter().any(|member| distance(member) == 1)
}

fn lined_cells(board: &Board, matching: Matching) -> BTreeSet<Cell> {
    let mut lined = BTreeSet::new();
    for cell in board.cells() {
        let Some(orb) = board[cell].filter(|&orb| matching.can_match(orb)) else {
            continue;
        };
        let across = [0, 1, 2].map(|step| Cell::new(cell.row, cell.column + step));
        let down = [0, 1, 2].map(|step| Cell::new(cell.row + step, cell.column));
        for line in [across, down] {
            if line.iter().all(|&other| board.get(other) == Some(orb)) {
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
    use super::*;

    /// The combos as `R3@0` (kind, orbs, wave), and the board that is left.
    fn cleared(board: &str, min_erase: usize, unmatchable: &[Orb]) -> (String, String) {
        let matching = Matching::new(min_erase, unmatchable).unwrap();
        let Cleared { combos, board, .. } = clear(&board.parse().unwrap(), matching);
        let name = |combo: &Combo| format!("{}{}@{}", combo.orb, combo.cells.len(), combo.wave);
        let names: Vec<String> = combos.iter().map(name).collect();
        (names.join(" "), board.to_string())
    }

    #[test]
    fn an_impossible_drag_or_rule_is_refused() {
        let board = "RBGLD".repeat(4).parse().unwrap();
        let fault = |to| drag(&board, &[Cell::new(0, 4), to]).unwrap_err().detail;
        assert!(fault(Cell::new(0, 5)).contains("off the 5×4 board"));
        assert!(fault(Cell::new(2, 4)).contains("not a step"));
        assert!(Matching::new(0, &[]).unwrap_err().detail.contains("3 to 5"));
    }

    #[test]
    fn what_falls_matches_in_the_next_wave() {
        assert_eq!(
            cleared("B???? R???? R???? RBB??", 3, &[]),
            ("R3@0 B3@1".into(), "...??.????.????.????".into())
        );
    }

    #[test]
    fn touching_lines_are_one_combo_and_a_stray_neighbour_stays() {
        assert_eq!(cleared("RRR?? ??RRR ????R ?????", 3, &[]).0, "R6@0");
    }

    #[test]
    fn min_erase_counts_the_whole_group_and_unmatchable_orbs_stay() {
        assert_eq!(cleared("RRR?? R???? R?BBB GGGG?", 4, &[]).0, "R5@0 G4@0");
        let unmatchable = [Orb::Fire, Orb::Wood];
        assert_eq!(
            cleared("RRR?? R???? R?BBB GGGG?", 3, &unmatchable).0,
            "B3@0"
        );
    }

    #[test]
    fn a_blast_spares_matched_bombs_and_leaves_its_holes_open_for_wave_0() {
        assert_eq!(cleared("XXX?X ????? ????? ?????", 3, &[]).0, "X3@0");
        assert_eq!(
            cleared("XXX?? ????? ????? ?????", 4, &[]),
            (String::new(), "........??...??...??".into())
        );
        assert_eq!(cleared("R???? ????X R???? R????", 3, &[]).0, "R3@1");
    }

    #[test]
    fn poison_and_bombs_that_go_off_take_hp() {
        let board = "PPPP? MMM?? XXX?? ????X".parse().unwrap();
        let cleared = clear(&board, Matching::default());
        assert_eq!(cleared.exploded, [Cell::new(3, 4)]);
        assert_eq!(cleared.hp_loss_percent(), 25.0 + 50.0 + 20.0);
    }

    #[test]
    fn a_spinner_takes_every_orb_but_the_held_one() {
        let board = "RBGLD HHHHH HHHHH HHHHH".parse().unwrap();
        let top_row = |columns: &[usize]| {
            let path: Vec<Cell> = columns.iter().map(|&column| Cell::new(0, column)).collect();
            let dragged = drag_over(&board, &path, &[Cell::new(0, 1)]).unwrap();
            dragged.to_string()[..5].to_owned()
        };
        assert_eq!(top_row(&[4, 3]), "R?GDL");
        assert_eq!(top_row(&[0, 1, 2]), "??RLD");
        assert_eq!(top_row(&[0, 1]), "??GLD");
        assert_eq!(top_row(&[1, 2, 3]), "R?LBD");
    }

    #[test]
    fn a_combo_lists_every_shape_it_has() {
        let shapes = |board: &str| {
            let mut combos = clear(&board.parse().unwrap(), Matching::default()).combos;
            combos.remove(0).shapes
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
