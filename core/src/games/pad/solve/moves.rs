//! The moves that make one layer of the search, and what they cost.
//!
//! A move is one step. For a hand that is slow to turn, it is a whole straight run instead, so that
//! the paths in a layer have made as many turns as each other, and cost about the same.

use arrayvec::ArrayVec;

use super::bits::{BITS, RIGHT, UP, bit_of};
use super::position::Position;
use crate::games::Cell;
use crate::games::pad::Puzzle;
use crate::games::pad::hand::{Cost, Hand, Tally};
use crate::games::pad::path::{Move, Movement};

/// The most runs from one cell: along a row, a column and two diagonals of the largest board.
pub const MOST_RUNS: usize = 6 + 5 + 5 + 5;
/// The same after a run, when one of those lines is ruled out: without diagonals, and with them.
const MOST_RUNS_AFTER_A_TURN: [usize; 2] = [6, MOST_BRANCHING];
/// The most that [`branching`] gives.
pub const MOST_BRANCHING: usize = 16;
/// The steps in a usual run.
const STEPS_PER_RUN: u32 = 2;
/// About one step in this many is diagonal where those are allowed, even if they are slow.
const STEPS_PER_DIAGONAL: u32 = 8;

/// The longest shift of a step, which is diagonal.
const LONGEST_SHIFT: usize = (RIGHT + UP) as usize;
/// Room for every shift, forward and back.
const HEADINGS: usize = 2 * LONGEST_SHIFT + 1;

/// Steps in one direction. In a list of runs, one that has several steps follows the one that is a
/// step shorter.
#[derive(Clone, Copy)]
pub struct Run {
    /// What each step adds to the finger's bit.
    pub shift: i8,
    pub length: u8,
}

/// Where the steps from a position lead, in the order of its runs.
#[derive(Clone, Copy, Default)]
pub struct PlainSteps {
    /// As bits. Those beyond `len` mean nothing.
    pub cells: [u8; 8],
    len: u8,
}

impl PlainSteps {
    fn new(from: u8, runs: &[Run]) -> Self {
        let mut steps = Self::default();
        for (cell, run) in steps.cells.iter_mut().zip(runs) {
            *cell = from.wrapping_add_signed(run.shift);
            steps.len += 1;
        }
        steps
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn to(&self, choice: usize) -> u8 {
        self.cells[choice % self.cells.len()]
    }
}

pub struct Moves<'a> {
    movement: &'a Movement,
    /// By the finger's bit and the shift of its last step.
    runs: Vec<ArrayVec<Run, MOST_RUNS>>,
    /// The same in less room, for moves that [are plain](Self::are_plain).
    plain_steps: Vec<PlainSteps>,
    pub spinners: u64,
    /// Whether a move is only a swap, with no spinners, and only the steps are counted.
    pub are_plain: bool,
    /// What a step costs on a usual path, with its share of the turns. It is at least 1.
    pub usual_step_cost: Cost,
}

/// The limits on a path, in a form that takes no branch to test.
#[derive(Clone, Copy)]
pub struct Limits {
    most_steps: u8,
    most_turns: u8,
    prices: Hand,
    cost_limit: Cost,
}

impl Limits {
    #[inline(always)]
    pub fn allow(self, tally: Tally) -> bool {
        (tally.steps <= self.most_steps)
            & (tally.turns <= self.most_turns)
            & (self.prices.drag_ms(tally) < self.cost_limit)
    }
}

/// Whether a move is a whole run.
pub fn goes_by_runs(movement: &Movement) -> bool {
    let is_slow_to_turn = movement.hand.is_some_and(|it| it.turn_ms >= it.step_ms);
    is_slow_to_turn || movement.max_turns.is_some()
}

/// The most moves that a position offers, unless it is a start.
pub fn branching(movement: &Movement) -> usize {
    if goes_by_runs(movement) {
        MOST_RUNS_AFTER_A_TURN[usize::from(movement.diagonal)]
    } else {
        movement.branching()
    }
}

/// About how many moves the longest path that is allowed has.
pub fn usual_layers(movement: &Movement) -> usize {
    let timely = movement.move_time_ms.unwrap_or(u32::MAX) / usual_step_cost(movement);
    let steps = movement.max_steps.min(timely as usize).max(1);
    if goes_by_runs(movement) {
        let runs = movement.max_turns.map_or(usize::MAX, |turns| turns + 1);
        steps.div_ceil(STEPS_PER_RUN as usize).min(runs)
    } else {
        steps
    }
}

pub fn usual_step_cost(movement: &Movement) -> Cost {
    let Some(hand) = movement.hand else {
        return 1;
    };
    let diagonal = u32::from(movement.diagonal) * hand.diagonal_ms / STEPS_PER_DIAGONAL;
    (hand.step_ms + hand.turn_ms / STEPS_PER_RUN + diagonal).max(1)
}

impl<'a> Moves<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let movement = &puzzle.movement;
        let size = movement.size;
        let by_runs = goes_by_runs(movement);
        let mut runs = vec![ArrayVec::new(); BITS * HEADINGS];
        let mut plain_steps = vec![PlainSteps::default(); runs.len()];
        for cell in size.cells() {
            let bit = bit_of(cell, size);
            let all = runs_from(cell, movement);
            let steps = all.iter().filter(|run| run.length == 1);
            for heading in steps.map(|step| -step.shift).chain([0]) {
                // Going back only undoes the last step, and going on would be the same run.
                let is_useful =
                    |run: &Run| run.shift != -heading && !(by_runs && run.shift == heading);
                let useful: ArrayVec<_, _> = all.iter().copied().filter(is_useful).collect();
                plain_steps[slot(bit, heading)] = PlainSteps::new(bit, &useful);
                runs[slot(bit, heading)] = useful;
            }
        }
        Self {
            movement,
            runs,
            plain_steps,
            spinners: puzzle.spinner_cells(),
            are_plain: movement.hand.is_none() && puzzle.spinners.is_empty(),
            usual_step_cost: usual_step_cost(movement),
        }
    }

    #[inline(always)]
    pub fn from(&self, position: &Position) -> &[Run] {
        &self.runs[slot(position.finger, position.heading())]
    }

    /// The position after one step, and the code of the orb that it displaced.
    #[inline(always)]
    pub fn step(&self, position: &Position, shift: i8) -> (Position, usize) {
        let to = position.finger.wrapping_add_signed(shift);
        let mut next = position.step_to(to);
        let lost = self.spinners & 1 << position.finger;
        next.planes = next.planes.map(|plane| plane & !lost);

        let heading = position.heading();
        let is_straight = matches!(u32::from(shift.unsigned_abs()), UP | RIGHT);
        next.tally.steps += 1;
        next.tally.turns += u8::from((heading != shift) & (heading != 0));
        next.tally.diagonals += u8::from(!is_straight);
        (next, position.planes.code_at(to))
    }

    /// [`Self::from`], if the moves [are plain](Self::are_plain).
    #[inline(always)]
    pub fn plain_steps(&self, position: &Position) -> &PlainSteps {
        &self.plain_steps[slot(position.finger, position.heading())]
    }

    /// Calls `visit` after each step of one of a position's moves, and gives the last position.
    #[inline(always)]
    pub fn follow(
        &self,
        mut position: Position,
        choice: usize,
        mut visit: impl FnMut(&Position, usize),
    ) -> Position {
        let run = self.from(&position)[choice];
        for _ in 0..run.length {
            let displaced;
            (position, displaced) = self.step(&position, run.shift);
            visit(&position, displaced);
        }
        position
    }

    /// The request's limits, for paths that must also cost less than `cost_limit`.
    #[inline(always)]
    pub fn limits(&self, cost_limit: Cost) -> Limits {
        let movement = self.movement;
        // A limit on the time implies a hand, whose cost is the time.
        let too_slow = movement.move_time_ms.map_or(Cost::MAX, |millis| millis + 1);
        Limits {
            most_steps: movement.max_steps as u8,
            most_turns: movement.max_turns.map_or(u8::MAX, |turns| turns as u8),
            prices: movement.prices(),
            cost_limit: cost_limit.min(too_slow),
        }
    }

    /// No path of so many steps costs less. It is `None` if none is allowed.
    pub fn least_cost(&self, steps: usize) -> Option<Cost> {
        let prices = self.movement.prices();
        let per_step = prices.step_ms.min(prices.diagonal_ms);
        (steps <= self.movement.max_steps).then_some(per_step * steps as Cost)
    }

    /// About how many steps a path can still take before it meets one of its limits.
    #[inline(always)]
    pub fn steps_left(&self, tally: Tally) -> u32 {
        let movement = self.movement;
        let mut left = movement.max_steps as u32 - u32::from(tally.steps);
        if let Some(turns) = movement.max_turns {
            left = left.min((turns as u32 - u32::from(tally.turns)) * STEPS_PER_RUN);
        }
        if let Some(millis) = movement.move_time_ms {
            left = left.min((millis - movement.drag_ms(tally)) / self.usual_step_cost);
        }
        left
    }
}

#[inline(always)]
fn slot(finger: u8, heading: i8) -> usize {
    usize::from(finger) * HEADINGS + LONGEST_SHIFT.wrapping_add_signed(heading.into())
}

fn runs_from(cell: Cell, movement: &Movement) -> ArrayVec<Run, MOST_RUNS> {
    let bit = |cell| bit_of(cell, movement.size) as i8;
    let longest = if goes_by_runs(movement) { u8::MAX } else { 1 };
    let mut runs = ArrayVec::new();
    for first in movement.steps_from(cell) {
        let direction = Move::between(cell, first).expect("they are neighbours");
        let onward = |&last: &Cell| direction.from(last).filter(|&next| movement.is_open(next));
        let shift = bit(first) - bit(cell);
        let line = std::iter::successors(Some(first), onward);
        runs.extend(
            (1..=longest)
                .zip(line)
                .map(|(length, _)| Run { shift, length }),
        );
    }
    runs
}
