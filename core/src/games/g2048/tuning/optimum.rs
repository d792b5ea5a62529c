//! Small boards solved outright, for the score of best play.

use crate::budget::{Budget, Meter};
use crate::games::bits::bits;
use crate::games::g2048::board::Board;
use crate::games::g2048::solve::exact::{Objective, Score, Small, Table};
use crate::games::g2048::solve::packed::Packed;
use crate::games::g2048::solve::position::Position;
use crate::games::g2048::solve::{DEFAULT_FOUR_CHANCE, spawn_chances};

/// Prints the mean score of best play on the boards of up to 9 cells. It takes 1.2 GB of memory.
#[derive(clap::Args)]
pub struct Optimum {}

/// Solves each board.
pub fn optimum(_: &Optimum) {
    report::<2, 2>();
    report::<2, 3>();
    report::<2, 4>();
    report::<3, 3>();
}

fn report<const HEIGHT: usize, const WIDTH: usize>() {
    let (score, boards) = best_mean_score::<HEIGHT, WIDTH>();
    println!("{HEIGHT}×{WIDTH}: best play scores {score:.2}, from the values of {boards} boards");
}

/// With the boards that await a spawn, counting mirror images as one.
pub fn best_mean_score<const HEIGHT: usize, const WIDTH: usize>() -> (f64, usize) {
    let table = Table::<Score>::new(&Board::empty(HEIGHT, WIDTH), DEFAULT_FOUR_CHANCE);
    // A game begins with one tile, on a board that awaits the second.
    let score = spawns(Packed::<HEIGHT, WIDTH>(0))
        .map(|(board, chance)| chance * (solved(&table, board) - board.potential()))
        .sum();
    (score, table.len())
}

/// Each board that the spawn can make, with its chance.
pub fn spawns<P: Position>(board: P) -> impl Iterator<Item = (P, f64)> {
    let empty = board.empty_cells();
    let cells = f64::from(empty.count_ones());
    bits(empty).flat_map(move |bit| {
        spawn_chances(DEFAULT_FOUR_CHANCE)
            .map(move |(exponent, chance)| (board.with_tile(bit, exponent), chance / cells))
    })
}

pub fn solved(table: &Table<impl Objective>, board: impl Small) -> f64 {
    thread_local!(static UNLIMITED: Budget = Budget::unlimited());
    let value = UNLIMITED.with(|budget| table.value(board, &mut Meter::new(budget)));
    value.expect("the budget has no limit")
}
