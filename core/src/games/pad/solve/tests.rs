//! Seeded property tests that hold each fast path to a plain reference.

use std::cmp::Reverse;
use std::collections::HashSet;

use bytemuck::Zeroable;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::back_pointers::MOST_CHILDREN;
use super::best_paths::BestPaths;
use super::bits::{bit_of, cell_of};
use super::cascade::Cascade;
use super::combo_count::{LANES, count_combos};
use super::evaluator::{Accumulator, Evaluator};
use super::expand::{Candidate, Chunk, Expander, Scratch};
use super::network::{FILES, Layout, Network, ONE, UNITS, class, weights_in};
use super::position::{KindCount, Planes, Position, code_of};
use super::triple_costs::{Queues, TripleCosts};
use super::weights::Weights;
use super::{plan, without_loops};
use crate::budget::Budget;
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::profile::{Outcome, Rank};
use crate::games::pad::{Puzzle, SolveRequest, rules};
use crate::games::{Cell, seeded};
use crate::simd::{Portable, Simd, with_best_simd};

const PALETTES: [&str; 8] = [
    "RB",
    "RRRB",
    "RRRRRB",
    "RBG",
    "RBGLDH",
    "RBGLDHJPM?",
    "RRBBGGJPMX?",
    "RXX",
];

const WITHOUT_BOMBS: &[&str] = PALETTES.split_at(6).0;

fn boards(palettes: &'static [&str]) -> impl Strategy<Value = String> {
    (select(&[20, 30, 42][..]), select(palettes)).prop_flat_map(|(cells, letters)| {
        prop::collection::vec(select(letters.as_bytes()), cells)
            .prop_map(|orbs| String::from_utf8(orbs).unwrap())
    })
}

/// Any mix of rules and profiles.
fn requests() -> impl Strategy<Value = Value> {
    let kinds = [
        "combo", "colour", "two_way", "l", "t", "plus", "square", "row", "column", "soybean", "orb",
    ];
    let mut profiles = kinds.map(|kind| json!({"kind": kind})).to_vec();
    profiles.extend([
        json!({"kind": "combo", "target": 2, "exact": true}),
        json!({"kind": "combo", "target": 1}),
        json!({"kind": "colour", "orbs": "RBG", "count": 2, "weights": {"B": 3, "G": 0}}),
        json!({"kind": "size", "size": 6, "orbs": "RX"}),
        json!({"kind": "orb", "remaining": 14}),
    ]);
    let sealed = vec![
        json!([]),
        json!([[1, 1], [2, 3]]),
        json!([[0, 1], [1, 0], [1, 1]]),
    ];
    let matching = (select(&[3, 3, 4, 5][..]), select(&["", "", "B", "X"][..]));
    let movement = (any::<bool>(), select(sealed));
    let profiles = prop::collection::vec(select(profiles), 0..4);
    let parts = (boards(&PALETTES), matching, movement, profiles);
    parts.prop_map(|(board, matching, movement, profiles)| {
        let (min_erase, unmatchable) = matching;
        let (diagonal, sealed) = movement;
        json!({
            "board": board,
            "min_erase": min_erase,
            "unmatchable": unmatchable,
            "diagonal": diagonal,
            "sealed": sealed,
            "profiles": profiles,
        })
    })
}

fn puzzle(mut request: Value, more: Value) -> Puzzle {
    for (field, value) in more.as_object().unwrap() {
        request[field] = value.clone();
    }
    let request: SolveRequest = serde_json::from_value(request).unwrap();
    request.validate().unwrap()
}

fn planes_of(puzzle: &Puzzle) -> Planes {
    Planes::new(&puzzle.board, puzzle.matching)
}

/// The board after the first `steps` of `path`.
fn dragged(puzzle: &Puzzle, path: &[Cell], steps: usize) -> Board {
    rules::drag(&puzzle.board, &path[..=steps]).unwrap()
}

fn plain_outcome(board: &Board, puzzle: &Puzzle) -> Outcome {
    let cleared = rules::clear(board, puzzle.matching);
    Outcome::new(&cleared.combos, &cleared.board)
}

/// A legal path, as far as `choices` go.
fn walk(puzzle: &Puzzle, choices: &[Index]) -> Vec<Cell> {
    let starts: Vec<Cell> = puzzle.movement.starts().collect();
    let mut path = vec![*choices[0].get(&starts)];
    for choice in &choices[1..] {
        let steps: Vec<Cell> = puzzle.movement.steps_from(path[path.len() - 1]).collect();
        path.extend((!steps.is_empty()).then(|| *choice.get(&steps)));
    }
    path
}

fn route(puzzle: &Puzzle, path: &[Cell]) -> Vec<Position> {
    let position = |steps: usize| Position {
        planes: Planes::new(&dragged(puzzle, path, steps), puzzle.matching),
        finger: bit_of(path[steps], puzzle.board.size),
        came_from: bit_of(path[steps.saturating_sub(1)], puzzle.board.size),
        triple_costs: Default::default(),
    };
    (0..path.len()).map(position).collect()
}

/// The best rank and the fewest steps to it, over every path that goes on from `path`.
fn brute_force(puzzle: &Puzzle, path: &mut Vec<Cell>) -> (Rank, Reverse<usize>) {
    let outcome = plain_outcome(&rules::drag(&puzzle.board, path).unwrap(), puzzle);
    let mut best = (puzzle.profiles.rank(&outcome), Reverse(path.len() - 1));
    if path.len() <= puzzle.movement.max_steps {
        for cell in puzzle.movement.steps_from(path[path.len() - 1]) {
            path.push(cell);
            best = best.max(brute_force(puzzle, path));
            path.pop();
        }
    }
    best
}

/// The network as its description has it, with no increments and no SIMD.
fn plain_score(
    weights: &[i16],
    board: &Board,
    kinds: &[Orb],
    at: &Position,
    missing: usize,
    slack: usize,
) -> i32 {
    let size = board.size;
    let layout = Layout::of(size);
    let finger = cell_of(at.finger, size);
    let is_held = |orb: Orb| board[finger] == Some(orb);
    let unit_score = |unit: usize| {
        let weight = |row: usize| i32::from(weights[row * UNITS + unit]);
        let mut pooled = weight(layout.finger(size.index(finger)))
            + weight(layout.missing(missing))
            + weight(layout.slack(slack));
        for &orb in kinds {
            let first = layout.kind(board.count(orb), is_held(orb));
            let bias = weight(first + layout.cells);
            let lying = size
                .cells()
                .filter(|&cell| cell != finger && board[cell] == Some(orb));
            let sum: i32 = lying.map(|cell| weight(first + size.index(cell))).sum();
            pooled += (bias + sum).max(0);
        }
        pooled.max(0) * weight(layout.output(size.index(finger)))
    };
    let triples_score = |&orb: &Orb| {
        let weight = weights[layout.triples() * UNITS + class(board.count(orb), is_held(orb))];
        ONE * i32::from(weight) * i32::from(at.triple_costs[code_of(orb)])
    };
    let units: i32 = (0..UNITS).map(unit_score).sum();
    let triples: i32 = kinds.iter().map(triples_score).sum();
    units + triples
}

/// The children of `parents`, and the ranks of the best of them.
fn expansion(
    simd: impl Simd,
    expander: &Expander,
    parents: &[Position],
) -> (Vec<Candidate>, Vec<Rank>) {
    let mut candidates = vec![Candidate::zeroed(); parents.len() * MOST_CHILDREN];
    let mut best = BestPaths::new(5);
    let chunk = Chunk {
        parents: &mut parents.to_vec(),
        first: 0,
        steps: 1,
        threshold: None,
        candidates: &mut candidates,
        best: &mut best,
    };
    simd.run(
        #[inline(always)]
        || expander.expand(simd, chunk, &mut Scratch::default()),
    );
    let ranks = best.entries.iter().map(|found| found.quality.rank);
    (candidates, ranks.collect())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_fast_rules_erase_what_the_plain_ones_do(request in requests()) {
        let puzzle = puzzle(request, json!({}));
        let mut plain = plain_outcome(&puzzle.board, &puzzle);
        let mut fast = Outcome::default();
        Cascade::new(&puzzle.board, puzzle.matching).clear(planes_of(&puzzle), &mut fast);
        fast.combos.sort();
        plain.combos.sort();
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn lanes_count_what_the_plain_rules_do(
        boards in prop::array::uniform::<_, LANES>(boards(WITHOUT_BOMBS)),
    ) {
        let puzzles = boards.map(|board| puzzle(json!({"board": board}), json!({})));
        let planes = puzzles.each_ref().map(planes_of);
        let plain_count = |puzzle: &Puzzle| plain_outcome(&puzzle.board, puzzle).combos.len() as u8;
        let plain = puzzles.each_ref().map(plain_count);
        prop_assert_eq!(count_combos(planes), plain);
        prop_assert_eq!(with_best_simd!(|_simd| count_combos(planes)), plain);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn steps_and_network_scores_follow_the_plain_ones(
        board in boards(&PALETTES),
        choices in any::<[Index; 24]>(),
    ) {
        let puzzle = puzzle(json!({"board": board, "diagonal": true}), json!({}));
        let board = &puzzle.board;
        let weights = weights_in(FILES[board.size.ordinal()]);
        let can_erase = |&orb: &Orb| puzzle.matching.most_combos_of(orb, board) > 0;
        let kinds: Vec<Orb> = Orb::ALL.into_iter().filter(can_erase).collect();
        let counts: Vec<_> = kinds.iter().map(|&orb| KindCount::on(board, orb)).collect();
        let slack = 1;
        let evaluator = Evaluator::new(Network::shipped(board.size), &counts, slack);
        let mut accumulator = Accumulator::zeroed();
        let triple_costs = TripleCosts::new(&counts);
        let mut queues = Queues::default();
        // Two walks, so that the accumulator also has to change the held orb.
        for path in choices.chunks(12).map(|choices| walk(&puzzle, choices)) {
            let mut route = route(&puzzle, &path);
            triple_costs.refresh(&mut route, &mut queues);
            for (step, [parent, child]) in route.array_windows().enumerate().step_by(3) {
                let mut stepped = [parent.step_to(child.finger)];
                triple_costs.update(&mut stepped, &mut queues);
                prop_assert_eq!(&stepped[0], child);

                // Any number will do, and this one varies.
                let missing = step;
                let board = dragged(&puzzle, &path, step + 1);
                let plain = plain_score(&weights, &board, &kinds, child, missing, slack);
                evaluator.update(parent, &mut accumulator);
                let fast =
                    with_best_simd!(|simd| evaluator.score(simd, &accumulator, child, missing));
                prop_assert_eq!(fast, plain);
            }
        }
    }

    #[test]
    fn the_portable_path_scores_as_the_tuned_one_does(
        request in requests(),
        choices in any::<[Index; 30]>(),
    ) {
        let puzzle = puzzle(request, json!({}));
        let network = Network::shipped(puzzle.board.size);
        let parents = route(&puzzle, &walk(&puzzle, &choices));
        for plan in plan::plans(&puzzle, &Weights::TUNED, &Budget::unlimited()).iter().take(3) {
            let expander = Expander::new(&puzzle, plan, network, &Weights::TUNED);
            let tuned = with_best_simd!(|simd| expansion(simd, &expander, &parents));
            prop_assert_eq!(expansion(Portable, &expander, &parents), tuned);
        }
    }

    #[test]
    fn a_beam_wide_enough_for_every_path_finds_the_best(request in requests()) {
        let puzzle = puzzle(request, json!({"max_steps": 3, "beam_size": 1000, "start": [2, 2]}));
        let best = puzzle.solve(&Budget::unlimited()).best;
        let optimum = brute_force(&puzzle, &mut vec![Cell::new(2, 2)]);
        prop_assert_eq!((best.rank, Reverse(best.steps)), optimum);
    }

    #[test]
    fn long_paths_never_repeat_a_position(request in requests(), beam_size in 1..20) {
        let options = json!({"max_steps": 200, "beam_size": beam_size, "alternatives": 2});
        let puzzle = puzzle(request, options);
        let answer = puzzle.solve(&Budget::unlimited());
        let solutions: Vec<_> = [&answer.best].into_iter().chain(&answer.alternatives).collect();
        for path in solutions.iter().map(|solution| &solution.path) {
            let position = |step| (dragged(&puzzle, path, step), path[step]);
            let positions: HashSet<_> = (0..path.len()).map(position).collect();
            prop_assert_eq!(positions.len(), path.len());
        }
        let boards: HashSet<_> = solutions.iter().map(|solution| solution.dragged_board).collect();
        prop_assert_eq!(boards.len(), solutions.len());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_do_not_change_the_answer(request in requests()) {
        let options = json!({"max_steps": 12, "beam_size": 6000, "alternatives": 3});
        let puzzle = puzzle(request, options);
        let solve_on = |threads| puzzle.solve(&Budget::unlimited().with_threads(move || threads));
        let one = solve_on(1);
        let three = solve_on(3);
        prop_assert_eq!(one.best, three.best);
        prop_assert_eq!(one.alternatives, three.alternatives);
        prop_assert_eq!(one.stats.nodes, three.stats.nodes);
    }
}

#[test]
fn a_ring_and_the_combo_inside_it_are_counted() {
    for (board, combos) in [
        ("RRR?? R?R?? RRR?? ?????", 1),
        ("RRRRR RBBBR RRRRR ?????", 2),
        ("RRRRR R?R?R RRRRR ?????", 1),
    ] {
        let puzzle = puzzle(json!({"board": board}), json!({}));
        assert_eq!(count_combos([planes_of(&puzzle); LANES]), [combos; LANES]);
    }
}

#[test]
fn three_laps_of_a_square_are_cut_from_a_route() {
    let puzzle = puzzle(json!({"board": "RBGLD".repeat(4)}), json!({}));
    let lap = [(0, 1), (1, 1), (1, 0), (0, 0)];
    let cells = [&[(0, 0)][..], &lap.repeat(3), &[(1, 0), (2, 0)]].concat();
    let path: Vec<Cell> = cells
        .into_iter()
        .map(|(row, column)| Cell::new(row, column))
        .collect();
    let direct: Vec<Cell> = without_loops(&route(&puzzle, &path))
        .iter()
        .map(|at| cell_of(at.finger, puzzle.board.size))
        .collect();
    assert_eq!(direct, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]);
}
