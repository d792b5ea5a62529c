//! Why a position cannot be won, in words that a player can act on.

use super::board::{Board, Marble};
use super::rules::{free_cells, free_marble, has_room, is_match, waits_for};
use crate::games::Cell;
use crate::games::wording::listed;

/// The most marbles that a reason lists.
const MOST_NAMED: usize = 6;

/// What is wrong with the numbers of marbles, if they cannot pair off.
pub(super) fn wrong_counts(board: &Board) -> Option<String> {
    let counts = Counts(board.counts());
    let faults = [
        counts.vitae_fault(),
        counts.metal_fault(),
        counts.element_fault(),
    ];
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    (!faults.is_empty()).then(|| faults.join("; "))
}

/// How many marbles of each kind a board has.
struct Counts([usize; Marble::ALL.len()]);

impl Counts {
    fn of(&self, marble: Marble) -> usize {
        self.0[marble as usize]
    }

    /// `2 air and no salt`.
    fn list(&self, marbles: impl IntoIterator<Item = Marble>) -> String {
        listed(marbles.into_iter().map(|marble| match self.of(marble) {
            0 => format!("no {marble}"),
            count => format!("{count} {marble}"),
        }))
    }

    fn vitae_fault(&self) -> Option<String> {
        if self.of(Marble::Vitae) == self.of(Marble::Mors) {
            return None;
        }
        let vitae = self.list([Marble::Vitae]);
        let mors = self.list([Marble::Mors]);
        Some(format!("{vitae} but {mors}"))
    }

    /// Each metal but gold takes one quicksilver.
    fn metal_fault(&self) -> Option<String> {
        let base_metals = Marble::METALS
            .into_iter()
            .filter(|&metal| metal != Marble::Gold && self.of(metal) > 0);
        let total: usize = base_metals.clone().map(|metal| self.of(metal)).sum();
        if total == self.of(Marble::Quicksilver) {
            return None;
        }
        let quicksilver = self.list([Marble::Quicksilver]);
        Some(match total {
            0 => format!("{quicksilver} but no metal from lead to silver"),
            _ => format!("{quicksilver} but {}", self.list(base_metals)),
        })
    }

    /// Each quintessence takes one of every element. An element that is then odd takes a salt, and
    /// the other salts go in twos.
    fn element_fault(&self) -> Option<String> {
        let quintessences = self.of(Marble::Quintessence);
        let elements = Marble::ELEMENTS.into_iter();
        let scarce = elements
            .clone()
            .filter(|&kind| self.of(kind) < quintessences);
        if scarce.clone().next().is_some() {
            let quintessence = self.list([Marble::Quintessence]);
            return Some(format!("{quintessence} but {}", self.list(scarce)));
        }

        let odd = elements.filter(|&kind| (self.of(kind) - quintessences) % 2 == 1);
        let spare_salts = self.of(Marble::Salt).checked_sub(odd.clone().count());
        if spare_salts.is_some_and(|salts| salts % 2 == 0) {
            return None;
        }
        let unpaired = self.list(odd.chain([Marble::Salt]));
        Some(match quintessences {
            0 => format!("{unpaired} cannot pair off"),
            _ => format!("{unpaired} cannot pair off beside {quintessences} quintessence"),
        })
    }
}

/// For a board as it was sent, whose counts have `fault`.
pub(super) fn misread(board: &Board, fault: &str) -> String {
    let is_upper_case =
        board.count(Marble::Quintessence) > 0 && board.count(Marble::Quicksilver) == 0;
    let advice = if is_upper_case {
        " (quicksilver is q, and Q is quintessence)"
    } else {
        ""
    };
    format!("{fault}: a marble may be misread{advice}")
}

/// Whether any move is legal.
pub(super) fn has_match(board: &Board) -> bool {
    let free: Vec<Marble> = board
        .marbles()
        .filter_map(|(cell, _)| free_marble(board, cell).ok())
        .collect();
    let pairs = |(index, &one): (usize, &Marble)| {
        free[..index].iter().any(|&other| is_match(&[one, other]))
    };
    let has_quintet = Marble::ELEMENTS
        .iter()
        .chain([&Marble::Quintessence])
        .all(|kind| free.contains(kind));
    free.contains(&Marble::Gold) || has_quintet || free.iter().enumerate().any(pairs)
}

/// For a position with no legal move.
pub(super) fn no_free_pair(board: &Board) -> String {
    let free = free_cells(board);
    match free.len() {
        0 => "no free pair: no marble is free".to_owned(),
        1 => format!("no free pair: only {} is free", named(board, &free)),
        _ => format!("no free pair: only {} are free", named(board, &free)),
    }
}

/// For marbles that stay in every line that keeps the counts right.
pub(super) fn deadlock(board: &Board, stuck: &[Cell]) -> String {
    let mut left = Board::EMPTY;
    stuck.iter().for_each(|&cell| left[cell] = board[cell]);
    let is_exposed = |&(cell, marble): &(Cell, Marble)| {
        has_room(&left, cell) && waits_for(&left, marble).is_none()
    };
    let exposed: Vec<Cell> = left
        .marbles()
        .filter(is_exposed)
        .map(|(cell, _)| cell)
        .collect();
    let cause = match exposed.len() {
        0 => format!("{} lock each other in", named(board, stuck)),
        _ => format!(
            "no partner can be freed, or spared, for {}",
            named(board, &exposed)
        ),
    };
    format!(
        "{} marbles are deadlocked: {cause}. Go back some moves, or check that they are read right",
        stuck.len()
    )
}

pub(super) fn every_line_fails() -> String {
    "the counts pair off, but every order of play ends with no free pair. \
     Go back some moves, or check for two marbles that are swapped"
        .to_owned()
}

fn named(board: &Board, cells: &[Cell]) -> String {
    let name = |&cell: &Cell| Some(format!("the {} at {cell}", board[cell]?));
    let others = cells.len().saturating_sub(MOST_NAMED);
    let names = cells.iter().take(MOST_NAMED).filter_map(name);
    let rest = (others > 0).then(|| format!("{others} more"));
    listed(names.chain(rest))
}
