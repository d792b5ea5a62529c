//! Why a position cannot be won, in words that a player can act on.

use super::board::{Board, Marble};
use super::rules::{free_marble, has_room, is_match, waits_for};
use crate::games::Cell;
use crate::games::wording::listed;

/// The most marbles that a reason lists.
const MOST_NAMED: usize = 6;

/// What is wrong with the numbers of marbles, if they cannot pair off.
pub(super) fn wrong_counts(board: &Board) -> Option<String> {
    let counts = board.counts();
    let count = |marble: Marble| counts[marble as usize];
    let amount = |marble: Marble| match count(marble) {
        0 => format!("no {marble}"),
        count => format!("{count} {marble}"),
    };
    let mut faults = Vec::new();
    if count(Marble::Vitae) != count(Marble::Mors) {
        faults.push(format!(
            "{} but {}",
            amount(Marble::Vitae),
            amount(Marble::Mors)
        ));
    }
    let base_metals: Vec<Marble> = Marble::METALS[..5]
        .iter()
        .copied()
        .filter(|&metal| count(metal) > 0)
        .collect();
    if count(Marble::Quicksilver) != base_metals.iter().map(|&metal| count(metal)).sum::<usize>() {
        let metals = if base_metals.is_empty() {
            "no metal from lead to silver".to_owned()
        } else {
            listed(base_metals.into_iter().map(amount))
        };
        faults.push(format!("{} but {metals}", amount(Marble::Quicksilver)));
    }

    let (salts, quintessences) = (count(Marble::Salt), count(Marble::Quintessence));
    let elements = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter(
            Marble::ELEMENTS
                .into_iter()
                .filter(|&kind| test(count(kind))),
        )
    };
    let (scarce, odd) = (
        elements(&|count| count < quintessences),
        elements(&|count| (count + quintessences) % 2 == 1),
    );
    let beside = if quintessences > 0 {
        format!(" beside {}", amount(Marble::Quintessence))
    } else {
        String::new()
    };
    if !scarce.is_empty() {
        faults.push(format!(
            "{} but {}",
            amount(Marble::Quintessence),
            listed(scarce.into_iter().map(amount))
        ));
    } else if odd.len() > salts || (salts - odd.len()) % 2 == 1 {
        let unpaired = odd.into_iter().chain([Marble::Salt]).map(amount);
        faults.push(format!("{} cannot pair off{beside}", listed(unpaired)));
    }

    (!faults.is_empty()).then(|| faults.join("; "))
}

/// For a board as it was sent, whose counts have `fault`.
pub(super) fn misread(board: &Board, fault: &str) -> String {
    let is_shouted = board.count(Marble::Quintessence) > 0 && board.count(Marble::Quicksilver) == 0;
    let advice = if is_shouted {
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
    let free: Vec<Cell> = board
        .marbles()
        .map(|(cell, _)| cell)
        .filter(|&cell| free_marble(board, cell).is_ok())
        .collect();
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
    listed(
        cells
            .iter()
            .take(MOST_NAMED)
            .filter_map(name)
            .chain((others > 0).then(|| format!("{others} more"))),
    )
}
