//! However a producer is shared out and interrupted, its result is that of a plain loop.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use rand::distr::Uniform;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::budget::{Budget, Spent};
use crate::games::seeded;

/// Throws a die. A low throw misses, and a third of the attempts pause twice first.
struct Dice {
    count: usize,
    faces: u64,
}

impl Dice {
    fn throw(&self, seed: u64, number: u64) -> u64 {
        Task {
            seed,
            number,
            draft: None,
            pause_at: Instant::now(),
        }
        .random()
        .random_range(0..self.faces)
    }
}

impl Producer for Dice {
    fn order(&self) -> Order {
        Order {
            count: self.count,
            seed: None,
            time_limit: Duration::MAX,
            items: "levels",
        }
    }

    fn attempt(&self, task: Task, _: &Budget) -> Result<Attempt, Spent> {
        std::thread::yield_now();
        let draft = task.draft.unwrap_or_default();
        Ok(match self.throw(task.seed, task.number) {
            _ if task.number.is_multiple_of(3) && task.number < 200 && draft.len() < 2 => {
                Attempt::Paused(draft + ".")
            }
            low @ ..5 => Attempt::Missed(5 - low, Blame::new("faces", low.to_string())),
            face => Attempt::Made(Item::new(&face, face)),
        })
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn threads_pauses_and_crashes_change_nothing(
        seed in any::<u64>(),
        count in 1..30usize,
        turns in prop::collection::vec((1..5usize, 0..300u64, prop::bool::weighted(0.2)), 1..8),
    ) {
        let dice = Dice { count, faces: 40 };
        let mut seen = HashSet::new();
        let throws = (0..).map(|number| dice.throw(seed, number));
        let new_faces = throws.filter(|&face| face >= 5 && seen.insert(face));
        let wanted: Vec<u64> = new_faces.take(count).collect();

        let mut checkpoint = Run::new(seed).checkpoint();
        let mut faces = Vec::new();
        for &(threads, micros, crashes) in turns.iter().chain([&(1, 0, false)]).cycle() {
            let mut run = Run::resume(seed, &checkpoint, faces.clone()).unwrap();
            let pause_at = Instant::now() + Duration::from_micros(micros);
            let turn = run.take_turn(&dice, threads, pause_at, &Budget::unlimited());
            if !crashes {
                checkpoint = run.checkpoint();
                faces.extend(turn.items.iter().map(|item| item.fingerprint));
                if turn.end == Some(End::Complete) {
                    break;
                }
            }
        }
        prop_assert_eq!(faces, wanted);
    }
}

/// Dice in stages, each sorted by its faces.
struct Rounds(Vec<usize>);

impl Rounds {
    fn dice(&self) -> Dice {
        Dice {
            count: self.0.iter().sum(),
            faces: 60,
        }
    }
}

impl Producer for Rounds {
    fn order(&self) -> Order {
        self.dice().order()
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        self.dice().attempt(task, budget)
    }

    fn stages(&self) -> Vec<usize> {
        self.0.clone()
    }

    fn rank(&self, _: usize, item: &Item) -> u32 {
        item.fingerprint as u32
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn stages_are_made_in_turn_and_each_is_sorted(
        seed in any::<u64>(),
        counts in prop::collection::vec(1..8usize, 1..6),
        threads in 1..5usize,
        micros in 0..300u64,
    ) {
        let rounds = Rounds(counts.clone());
        let mut seen = HashSet::new();
        let mut wanted = Vec::new();
        for (stage, count) in (0..).zip(counts) {
            let numbers = stage * producer::ATTEMPTS_PER_STAGE..;
            let throws = numbers.map(|number| rounds.dice().throw(seed, number));
            let new_faces = throws.filter(|&face| face >= 5 && seen.insert(face));
            let mut faces: Vec<u64> = new_faces.take(count).collect();
            faces.sort();
            wanted.extend(faces);
        }

        let mut checkpoint = Run::new(seed).checkpoint();
        let mut ranked: Vec<(u64, u64)> = Vec::new();
        loop {
            let faces = ranked.iter().map(|&(_, face)| face).collect();
            let mut run = Run::resume(seed, &checkpoint, faces).unwrap();
            let pause_at = Instant::now() + Duration::from_micros(micros);
            let turn = run.take_turn(&rounds, threads, pause_at, &Budget::unlimited());
            checkpoint = run.checkpoint();
            let new_faces = turn.items.iter().map(|item| item.fingerprint);
            ranked.extend(turn.ranks.into_iter().zip(new_faces));
            if turn.end == Some(End::Complete) {
                break;
            }
        }
        ranked.sort();
        prop_assert_eq!(Vec::from_iter(ranked.into_iter().map(|(_, face)| face)), wanted);
    }
}

#[test]
fn a_fruitless_run_ends_and_names_its_nearest_miss() {
    for (faces, field, made) in [(4, "faces", 0), (7, "count", 2)] {
        let dice = Dice { count: 3, faces };
        let mut run = Run::new(1);
        let mut turn = || run.take_turn(&dice, 1, Instant::now(), &Budget::unlimited());
        assert_eq!(
            std::iter::repeat_with(&mut turn).find_map(|turn| turn.end),
            Some(End::Fruitless)
        );
        let (attempts, blame) = run.misses();
        assert_eq!(
            (run.done(), attempts, blame.unwrap().field.as_str()),
            (made, MOST_FRUITLESS, field)
        );
        assert!(made > 0 || blame.unwrap().detail == "3");
    }
}

/// Makes one item in each of its first attempts, always the same, and then only misses.
struct Stuck {
    copies: u64,
}

impl Producer for Stuck {
    fn order(&self) -> Order {
        Dice { count: 2, faces: 0 }.order()
    }

    fn attempt(&self, task: Task, _: &Budget) -> Result<Attempt, Spent> {
        Ok(if task.number < self.copies {
            Attempt::Made(Item::new(&1, 1))
        } else {
            Attempt::Missed(3, Blame::new("faces", ""))
        })
    }

    fn patience(&self, _: usize, nearest_miss: u64) -> u64 {
        assert_eq!(nearest_miss, 3);
        10
    }
}

#[test]
fn repeats_neither_raise_nor_use_up_the_patience_for_misses() {
    for (copies, attempts, field) in [
        (2, 11, "faces"),
        (51, 60, "count"),
        (u64::MAX, MOST_FRUITLESS, "count"),
    ] {
        // As the first release stored it.
        let checkpoint = r#"{"next":1,"pending":{},"fruitless":0,"nearest":null}"#;
        let mut run = Run::resume(1, checkpoint, vec![1]).unwrap();
        let stuck = Stuck { copies };
        let turn = || run.take_turn(&stuck, 1, Instant::now(), &Budget::unlimited());
        let end = std::iter::repeat_with(turn).find_map(|turn| turn.end);
        assert_eq!(end, Some(End::Fruitless));
        let (fruitless, blame) = run.misses();
        assert_eq!(fruitless, attempts);
        assert_eq!(blame.unwrap().field, field);
    }
}

#[test]
fn a_seed_may_be_wider_than_32_bits() {
    let seed = |seed| Order::new(("count", None), Some(seed), None).map(|order| order.seed);
    assert_eq!(seed((1 << 53) - 1), Ok(Some((1 << 53) - 1)));
    assert!(seed(1 << 53).is_err());

    let dice = Dice {
        count: 1,
        faces: u64::MAX,
    };
    assert_ne!(dice.throw(1, 0), dice.throw(1 + (1 << 32), 0));
}

/// The generators draw indices as `usize`. A seed makes the same levels on every machine only for
/// as long as `rand` draws a small one just as it draws a `u32`.
#[test]
fn an_index_is_drawn_as_on_a_32_bit_machine() {
    let mut wide = Random::seed_from_u64(1);
    let mut narrow = wide.clone();
    for length in 1..2000u32 {
        let index = wide.random_range(0..length as usize);
        assert_eq!(index as u32, narrow.random_range(0..length));

        let index = wide.random_range(0..=length as usize);
        assert_eq!(index as u32, narrow.random_range(0..=length));

        // A choice by weight samples in this way.
        let index = wide.sample(Uniform::new(0, length as usize).unwrap());
        assert_eq!(
            index as u32,
            narrow.sample(Uniform::new(0, length).unwrap())
        );
    }
}
