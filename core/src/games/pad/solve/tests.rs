//! Seeded property tests that hold each fast path to a plain reference.

use std::cmp::Reverse;
use std::collections::HashSet;

use bytemuck::Zeroable;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::bits::{bit_of, cell_of};
use super::cascade::{Cascade, LANES, count_combos};
use super::expand::{Batch, Candidate, Expander, Scratch};
use super::network::{Activations, Layout, Network, ONE, UNITS, class, weights_in};
use super::podium::Podium;
use super::position::{Planes, Position, code_of};
use super::splits::{Queues, Splitter};
use super::weights::Weights;
use super::{plan, without_detours};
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
    let matching = (select(&[3, 3, 4, 5][..]), select(&["", "", "B", "X"][..]));
    let movement = (
        any::<bool>(),
        select(vec![
            json!([]),
            json!([[1, 1], [2, 3]]),
            json!([[0, 1], [1, 0], [1, 1]]),
        ]),
    );
    (boards(&PALETTES), matching, movement, prop::collection::vec(select(profiles), 0..4)).prop_map(
        |(board, (min_erase, unmatchable), (diagonal, sealed), profiles)| {
            json!({"board": board, "min_erase": min_erase, "unmatchable": unmatchable, "diagonal": diagonal,
                "sealed": sealed, "profiles": profiles})
        },
    )
}

fn puzzle(mut request: Value, more: Value) -> Puzzle {
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    serde_json::from_value::<SolveRequest>(request)
        .unwrap()
        .validate()
        .unwrap()
}

fn plain_outcome(board: &Board, puzzle: &Puzzle) -> Outcome {
    let cleared = rules::clear(board, puzzle.matching);
    Outcome::new(&cleared.combos, &cleared.board)
}

/// A legal path, as far as `choices` go.
fn walk(puzzle: &Puzzle, choices: &[Index]) -> Vec<Cell> {
    let mut path = vec![*choices[0].get(&puzzle.movement.starts().collect::<Vec<_>>())];
    for choice in &choices[1..] {
        let steps: Vec<Cell> = puzzle.movement.steps_from(path[path.len() - 1]).collect();
        path.extend((!steps.is_empty()).then(|| *choice.get(&steps)));
    }
    path
}

fn route(puzzle: &Puzzle, path: &[Cell]) -> Vec<Position> {
    let position = |steps: usize| Position {
        planes: Planes::new(
            &rules::drag(&puzzle.board, &path[..=steps]).unwrap(),
            puzzle.matching,
        ),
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
    let finger = cell_of(at.finger, board.size);
    let (size, layout) = (
        board.size,
        Layout {
            cells: board.size.cell_count(),
        },
    );
    let unit_score = |unit: usize| {
        let weight = |row: usize| i32::from(weights[row * UNITS + unit]);
        let kind = |&orb: &Orb| {
            let first = layout.kind(board.count(orb), board[finger] == Some(orb));
            let cells = size
                .cells()
                .filter(|&cell| cell != finger && board[cell] == Some(orb));
            (weight(first + layout.cells)
                + cells
                    .map(|cell| weight(first + size.index(cell)))
                    .sum::<i32>())
            .max(0)
        };
        let biases = [
            layout.finger(size.index(finger)),
            layout.missing(missing),
            layout.slack(slack),
        ]
        .map(weight);
        (kinds.iter().map(kind).chain(biases).sum::<i32>()).max(0)
            * weight(layout.output(size.index(finger)))
    };
    let triples_score = |&orb: &Orb| {
        let weight =
            weights[layout.triples() * UNITS + class(board.count(orb), board[finger] == Some(orb))];
        ONE * i32::from(weight) * i32::from(at.triple_costs[code_of(orb)])
    };
    (0..UNITS)
        .map(unit_score)
        .chain(kinds.iter().map(triples_score))
        .sum()
}

fn expansion(
    simd: impl Simd,
    expander: &Expander,
    parents: &[Position],
) -> (Vec<Candidate>, Vec<Rank>) {
    let (mut candidates, mut finds) =
        (vec![Candidate::zeroed(); parents.len() * 8], Podium::new(5));
    let batch = Batch {
        parents: &mut parents.to_vec(),
        first: 0,
        steps: 1,
        bar: None,
        candidates: &mut candidates,
        finds: &mut finds,
    };
    simd.run(
        #[inline(always)]
        || expander.expand(simd, batch, &mut Scratch::default()),
    );
    (
        candidates,
        finds.finds.iter().map(|find| find.standing.0).collect(),
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_fast_rules_erase_what_the_plain_ones_do(request in requests()) {
        let puzzle = puzzle(request, json!({}));
        let (mut fast, mut plain) = (Outcome::default(), plain_outcome(&puzzle.board, &puzzle));
        Cascade::new(&puzzle.board, puzzle.matching).clear(Planes::new(&puzzle.board, puzzle.matching), &mut fast);
        fast.combos.sort();
        plain.combos.sort();
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn lanes_count_what_the_plain_rules_do(boards in prop::array::uniform::<_, LANES>(boards(&PALETTES[..6]))) {
        let puzzles = boards.map(|board| puzzle(json!({"board": board}), json!({})));
        let planes = puzzles.each_ref().map(|puzzle| Planes::new(&puzzle.board, puzzle.matching));
        let plain = puzzles.each_ref().map(|puzzle| plain_outcome(&puzzle.board, puzzle).combos.len() as u8);
        prop_assert_eq!(count_combos(planes), plain);
        prop_assert_eq!(with_best_simd!(|_simd| count_combos(planes)), plain);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn steps_and_network_scores_follow_the_plain_ones(board in boards(&PALETTES), choices in any::<[Index; 24]>()) {
        let puzzle = puzzle(json!({"board": board, "diagonal": true}), json!({}));
        let (board, size) = (&puzzle.board, puzzle.board.size);
        let weights = weights_in(super::network::FILES[size.ordinal()]);
        let kinds: Vec<Orb> = Orb::ALL.into_iter().filter(|&orb| puzzle.matching.most_combos_of(orb, board) > 0).collect();
        let counts: Vec<_> = kinds.iter().map(|&orb| (code_of(orb), board.count(orb))).collect();
        let (steering, mut activations) = (Network::shipped(size).steering(&counts, 1), Activations::zeroed());
        let (splitter, mut queues) = (Splitter::new(&counts), Queues::default());
        // Two walks, so that the activations also have to change the held orb.
        for path in choices.chunks(12).map(|choices| walk(&puzzle, choices)) {
            let mut route = route(&puzzle, &path);
            splitter.measure_every_kind(&mut route, &mut queues);
            for (step, [parent, child]) in route.array_windows().enumerate().step_by(3) {
                let mut stepped = [parent.step_to(child.finger)];
                splitter.measure_last_step(&mut stepped, &mut queues);
                prop_assert_eq!(&stepped[0], child);
                steering.activate(parent, &mut activations);
                let dragged = rules::drag(board, &path[..step + 2]).unwrap();
                let plain = plain_score(&weights, &dragged, &kinds, child, step, 1);
                prop_assert_eq!(with_best_simd!(|simd| steering.score(simd, &activations, child, step)), plain);
            }
        }
    }

    #[test]
    fn the_portable_path_scores_as_the_tuned_one_does(request in requests(), choices in any::<[Index; 30]>()) {
        let puzzle = puzzle(request, json!({}));
        let parents = route(&puzzle, &walk(&puzzle, &choices));
        for plan in plan::plans(&puzzle, &Weights::TUNED, &Budget::unlimited()).iter().take(3) {
            let expander = Expander::new(&puzzle, plan, Network::shipped(puzzle.board.size), &Weights::TUNED);
            let tuned = with_best_simd!(|simd| expansion(simd, &expander, &parents));
            prop_assert_eq!(expansion(Portable, &expander, &parents), tuned);
        }
    }

    #[test]
    fn a_beam_wide_enough_for_every_path_finds_the_best(request in requests()) {
        let puzzle = puzzle(request, json!({"max_steps": 3, "beam_size": 1000, "start": [2, 2]}));
        let best = puzzle.solve(&Budget::unlimited()).best;
        prop_assert_eq!((best.rank, Reverse(best.steps)), brute_force(&puzzle, &mut vec![Cell::new(2, 2)]));
    }

    #[test]
    fn long_paths_never_repeat_a_position(request in requests(), beam_size in 1..20) {
        let puzzle = puzzle(request, json!({"max_steps": 200, "beam_size": beam_size, "alternatives": 2}));
        let answer = puzzle.solve(&Budget::unlimited());
        let solutions: Vec<_> = [&answer.best].into_iter().chain(&answer.alternatives).collect();
        for path in solutions.iter().map(|solution| &solution.path) {
            let positions = (0..path.len()).map(|step| (rules::drag(&puzzle.board, &path[..=step]).unwrap(), path[step]));
            prop_assert_eq!(positions.collect::<HashSet<_>>().len(), path.len());
        }
        let boards: HashSet<Board> = solutions.iter().map(|solution| solution.dragged_board).collect();
        prop_assert_eq!(boards.len(), solutions.len());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_do_not_change_the_answer(request in requests()) {
        let puzzle = puzzle(request, json!({"max_steps": 12, "beam_size": 6000, "alternatives": 3}));
        let [one, three] = [1, 3].map(|threads| puzzle.solve(&Budget::unlimited().with_threads(move || threads)));
        prop_assert_eq!((one.best, one.alternatives, one.stats.nodes), (three.best, three.alternatives, three.stats.nodes));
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
        assert_eq!(
            count_combos([Planes::new(&puzzle.board, puzzle.matching); LANES]),
            [combos; LANES]
        );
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
    let direct: Vec<Cell> = without_detours(&route(&puzzle, &path))
        .iter()
        .map(|at| cell_of(at.finger, puzzle.board.size))
        .collect();
    assert_eq!(direct, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]);
}
