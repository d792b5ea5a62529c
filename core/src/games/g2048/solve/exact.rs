//! Exact values on small boards: expectimax to the end of the game, with every board's value kept.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::packed::{Packed, largest_sum};
use super::position::Position;
use super::search::Values;
use super::strategy::spawn_chances;
use crate::budget::{Meter, Spent};
use crate::games::bits::bits;
use crate::games::g2048::board::{Board, tile};
use crate::hash::scatter;

/// The largest boards that the service solves exactly.
pub const MOST_CELLS: usize = 8;
/// Threads share a table, whose parts have locks of their own. Small parts also grow quickly.
const SHARD_BITS: u32 = 8;
/// The tables that are kept for later searches hold at most this many boards, which is room for
/// the 3.4 million of 2×4 and for some other games.
const MOST_KEPT_BOARDS: usize = 5_000_000;
const MOST_KEPT_TABLES: usize = 8;
/// The tiles of a real game on 8 cells add up to less than this.
const ORDINARY_SUM: u64 = 1024;
/// From tiles that add up to less than this, no game on 9 cells makes one that a packed board cannot
/// merge.
const PACKED_SUM: u64 = 32768;

/// The latest first.
static KEPT: Mutex<Vec<Arc<Table>>> = Mutex::new(Vec::new());

/// A board that the exact search can keep.
pub trait Small: Position {
    /// The same for all mirror images, and different for every other board of the size.
    fn canonical(self) -> (u64, Self);

    /// The score that its tiles would have made from 2s alone.
    fn potential(self) -> f64;
}

/// What best play makes the most of.
pub trait Objective {
    /// The worth of a board whose best move has this value, or which has no move.
    fn before_move(board: impl Small, best: Option<f64>) -> f64;

    /// The worth before the spawn of a tile with this exponent, from that after it.
    fn before_spawn(_exponent: u8, value: f64) -> f64 {
        value
    }
}

/// A move's points are the rise in the board's potential, so the search adds up no points on its
/// way. It finds the potential that the game ends with, less what new 4s bring for free.
pub struct Score;

impl Objective for Score {
    fn before_move(board: impl Small, best: Option<f64>) -> f64 {
        best.unwrap_or_else(|| board.potential())
    }

    fn before_spawn(exponent: u8, value: f64) -> f64 {
        value - potential(exponent)
    }
}

/// Boards with larger tiles get tables of their own, so that they cannot swell the ordinary one
/// until it is dropped.
#[derive(Clone, Copy, PartialEq)]
enum Tiles {
    Ordinary,
    Large,
    TooLargeToPack,
}

impl Tiles {
    fn of(board: &Board) -> Self {
        match largest_sum(board, 0) {
            ..ORDINARY_SUM => Self::Ordinary,
            ORDINARY_SUM..PACKED_SUM => Self::Large,
            _ => Self::TooLargeToPack,
        }
    }
}

/// The values of boards that await their spawn.
pub struct Table<O = Score> {
    size: (usize, usize),
    four_chance: f64,
    tiles: Tiles,
    shards: Vec<Mutex<FxHashMap<u64, f64>>>,
    objective: PhantomData<O>,
}

impl<O: Objective> Table<O> {
    /// An empty table for games from `board`, which is no higher than wide and has at most 9 cells.
    pub fn new(board: &Board, four_chance: f64) -> Self {
        Self {
            size: board.size(),
            four_chance,
            tiles: Tiles::of(board),
            shards: Vec::from_iter((0..1 << SHARD_BITS).map(|_| Mutex::default())),
            objective: PhantomData,
        }
    }

    /// The boards that it holds.
    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| locked(shard).len()).sum()
    }

    /// For a board that awaits its spawn. Its canonical image is what is searched, so that the value
    /// is the same to the last digit, whichever search came to it first.
    pub fn value<P: Small>(&self, board: P, meter: &mut Meter) -> Result<f64, Spent> {
        let (key, board) = board.canonical();
        let shard = &self.shards[scatter(key, SHARD_BITS)];
        if let Some(&value) = locked(shard).get(&key) {
            return Ok(value);
        }
        meter.tick(1)?;
        let empty = board.empty_cells();
        let mut total = 0.0;
        for (exponent, chance) in spawn_chances(self.four_chance) {
            for bit in bits(empty) {
                let best = self.after_best_move(board.with_tile(bit, exponent), meter)?;
                total += chance * O::before_spawn(exponent, best);
            }
        }
        let value = total / f64::from(empty.count_ones());
        locked(shard).insert(key, value);
        Ok(value)
    }

    fn after_best_move<P: Small>(&self, board: P, meter: &mut Meter) -> Result<f64, Spent> {
        let mut best = None::<f64>;
        for slid in board.slides().into_iter().filter(|&slid| slid != board) {
            let value = self.value(slid, meter)?;
            best = Some(best.map_or(value, |best| best.max(value)));
        }
        Ok(O::before_move(board, best))
    }
}

impl Table {
    /// The table that earlier searches have begun to fill, even those that ran out of time.
    pub fn shared(board: &Board, four_chance: f64) -> Arc<Self> {
        let mut kept = locked(&KEPT);
        let wanted = (board.size(), four_chance, Tiles::of(board));
        let known = kept
            .iter()
            .position(|table| (table.size, table.four_chance, table.tiles) == wanted);
        let table = match known {
            Some(index) => kept.remove(index),
            None => Arc::new(Self::new(board, four_chance)),
        };
        kept.insert(0, Arc::clone(&table));
        kept.truncate(MOST_KEPT_TABLES);
        table
    }

    /// Lets go of the tables that there is no room to keep.
    pub fn trim_shared() {
        let mut room = MOST_KEPT_BOARDS;
        locked(&KEPT).retain(|table| {
            let rest = room.checked_sub(table.len());
            room = rest.unwrap_or(room);
            rest.is_some()
        });
    }

    /// The score that best play can still expect with each legal move, its own points included. The
    /// board has two rows.
    pub fn values(&self, board: &Board, meter: &mut Meter) -> Result<Values, Spent> {
        let same = |exponent| exponent;
        match self.size {
            _ if self.tiles == Tiles::TooLargeToPack => self.values_of(*board, meter),
            (2, 2) => self.values_of(Packed::<2, 2>::new(board, same), meter),
            (2, 3) => self.values_of(Packed::<2, 3>::new(board, same), meter),
            _ => self.values_of(Packed::<2, 4>::new(board, same), meter),
        }
    }

    fn values_of<P: Small>(&self, board: P, meter: &mut Meter) -> Result<Values, Spent> {
        let mut values = [None; 4];
        for (value, slid) in values.iter_mut().zip(board.slides()) {
            if slid != board {
                let score = self.value(slid, meter)? - board.potential();
                *value = Some(score.max(0.0));
            }
        }
        Ok(values)
    }
}

/// The bytes that a table takes once a game on this board is solved from its start.
pub fn memory_for(board: &Board) -> usize {
    if board.cells().count() < MOST_CELLS {
        1 << 20
    } else {
        80 << 20
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn potential(exponent: u8) -> f64 {
    (tile(exponent) * u64::from(exponent.saturating_sub(1))) as f64
}

impl<const HEIGHT: usize, const WIDTH: usize> Small for Packed<HEIGHT, WIDTH> {
    #[inline(always)]
    fn canonical(self) -> (u64, Self) {
        let least_flip = |board: Self| {
            let mirrored = board.mirrored();
            let upright = board.0.min(mirrored.0);
            upright.min(board.upside_down().0.min(mirrored.upside_down().0))
        };
        let mut key = least_flip(self);
        if HEIGHT == WIDTH {
            key = key.min(least_flip(self.transposed()));
        }
        (key, Self(key))
    }

    fn potential(self) -> f64 {
        self.exponents().into_iter().map(potential).sum()
    }
}

/// For tiles that outgrow a packed board. Such a board has two rows.
impl Small for Board {
    fn canonical(self) -> (u64, Self) {
        let flipped = |flips: u8| {
            let mut board = self;
            if flips & 1 != 0 {
                board.exponents.swap(0, 1);
            }
            if flips & 2 != 0 {
                for row in &mut board.exponents[..2] {
                    row[..self.width.into()].reverse();
                }
            }
            let [top, bottom] = [0, 1].map(|row| u64::from_le_bytes(board.exponents[row]));
            (top | bottom << u32::BITS, board)
        };
        let images = (0..4).map(flipped);
        images.min_by_key(|&(key, _)| key).expect("there are four")
    }

    fn potential(self) -> f64 {
        self.cells().map(|cell| potential(self[cell])).sum()
    }
}
