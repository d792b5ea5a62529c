//! Makes the book for 3×3: solves the game, follows best play, and keeps the likeliest boards.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::frames::{Frame, write_frames};
use super::optimum::{solved, spawns};
use crate::games::g2048::board::Board;
use crate::games::g2048::solve::DEFAULT_FOUR_CHANCE;
use crate::games::g2048::solve::exact::{Objective, Small, Table};
use crate::games::g2048::solve::network::book::{HEADER, VALUE_UNIT, number};
use crate::games::g2048::solve::network::survival::DISCOUNT;
use crate::games::g2048::solve::packed::Packed;

/// A board that is less likely than this is not followed.
const LEAST_CHANCE: f64 = 1e-8;

/// Solves 3×3, and writes the book that the service embeds. It takes 1.2 GB of memory.
#[derive(clap::Args)]
pub struct Booking {
    /// The file to write.
    #[arg(long)]
    output: PathBuf,
    /// The boards that it holds.
    #[arg(long, default_value_t = 250_000)]
    boards: usize,
}

/// What a network estimates: the moves that the game will still last, discounted.
pub struct Survival;

impl Objective for Survival {
    fn before_move(_: impl Small, best: Option<f64>) -> f64 {
        best.map_or(0.0, |best| 1.0 + f64::from(DISCOUNT) * best)
    }
}

/// Writes the file.
pub fn write_book(options: &Booking) -> io::Result<()> {
    let table = Table::new(&Board::empty(3, 3), DEFAULT_FOUR_CHANCE);
    let mut visits = visits::<3, 3>(&table);
    visits.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.0.cmp(&b.0.0)));
    let kept = visits.into_iter().take(options.boards);
    let file = pack(kept.map(|(board, _)| (board, solved(&table, board))))?;
    fs::write(&options.output, file)
}

/// The boards that best play leaves, each with the chance that a game comes to it or its image.
pub fn visits<const HEIGHT: usize, const WIDTH: usize>(
    table: &Table<Survival>,
) -> Vec<(Packed<HEIGHT, WIDTH>, f64)> {
    let mut visits = Vec::new();
    // Each turn adds 2 or 4 to the sum of the tiles, so only three sums are open at a time.
    let mut by_sum: VecDeque<FxHashMap<u64, f64>> =
        VecDeque::from([(); 3].map(|()| FxHashMap::default()));
    for (board, chance) in spawns(Packed::<HEIGHT, WIDTH>(0)) {
        let is_four = board.potential() > 0.0;
        *by_sum[usize::from(is_four)]
            .entry(board.canonical().0)
            .or_default() += chance;
    }
    while by_sum.iter().any(|boards| !boards.is_empty()) {
        let boards = by_sum.pop_front().expect("there are three");
        by_sum.push_back(FxHashMap::default());
        for (key, chance) in boards.into_iter().filter(|it| it.1 >= LEAST_CHANCE) {
            let board = Packed(key);
            visits.push((board, chance));
            for (spawned, share) in spawns(board) {
                let is_four = spawned.potential() > board.potential();
                if let Some(best) = after_best_move(table, spawned) {
                    let next = by_sum[usize::from(is_four)].entry(best.canonical().0);
                    *next.or_default() += chance * share;
                }
            }
        }
    }
    visits
}

fn after_best_move<P: Small>(table: &Table<Survival>, board: P) -> Option<P> {
    let moves = board.slides().into_iter().filter(|&slid| slid != board);
    let valued = moves.map(|slid| (slid, solved(table, slid)));
    valued
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(slid, _)| slid)
}

pub fn pack(boards: impl Iterator<Item = (Packed<3, 3>, f64)>) -> io::Result<Vec<u8>> {
    let in_units = |value: f64| (value / f64::from(VALUE_UNIT)).round() as i32;
    let mut entries: Vec<(u32, i32)> = boards
        .filter_map(|(board, value)| Some((number(board)?, in_units(value))))
        .collect();
    entries.sort_unstable();
    let mut rises = Frame::default();
    let mut changes = Frame::default();
    let mut last = (0, 0);
    for (number, value) in entries {
        rises.push(number - last.0);
        changes.push_signed(value - last.1);
        last = (number, value);
    }
    rises.push(0);
    write_frames(HEADER, &rises, &changes)
}
