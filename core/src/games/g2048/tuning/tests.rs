//! A short run learns, resumes, and survives its file. Small boards get their published optima.

use clap::Parser;

use super::book::{self, Survival};
use super::checkpoint::Checkpoint;
use super::export::{pack, tables};
use super::formation::breaks;
use super::optimum::best_mean_score;
use super::train::{Training, train};
use crate::games::g2048::Board;
use crate::games::g2048::solve::exact::Table;
use crate::games::g2048::solve::network::book::Book;
use crate::games::g2048::solve::network::file::unpack;
use crate::games::g2048::solve::network::layout::{FOUR_BY_FOUR, THREE_BY_THREE};
use crate::games::g2048::solve::packed::Packed;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    training: Training,
}

fn packed<const SIDE: usize>(text: &str) -> Packed<SIDE, SIDE> {
    Packed::new(&text.parse().unwrap(), |exponent| exponent)
}

#[test]
fn a_resumed_run_is_the_same_run_and_its_file_keeps_the_used_weights() {
    let folder = tempfile::tempdir().unwrap();
    let layout = &THREE_BY_THREE;
    let run = |name: &str, phases: &str| {
        let path = folder.path().join(name);
        let checkpoint = format!("--checkpoint={}", path.display());
        let arguments = [
            "tune",
            "--size=3x3",
            "--threads=1",
            "--phases",
            phases,
            &checkpoint,
        ];
        train(&Command::parse_from(arguments).training).unwrap();
        Checkpoint::load(layout, &path).unwrap()
    };
    run("resumed", "1:1:1:1");
    let both_phases = "1:1:1:1,0:1:1:0.5";
    let resumed = run("resumed", both_phases);
    let whole = run("whole", both_phases);
    let first_table = |checkpoint: &Checkpoint| {
        let entries = checkpoint.entries[..layout.tuples[0].table_len(0)].iter();
        Vec::from_iter(entries.map(|entry| (entry.weight, entry.updates)))
    };
    let wanted = first_table(&whole);
    assert!(first_table(&resumed) == wanted);
    assert!(Checkpoint::load(&FOUR_BY_FOUR, &folder.path().join("whole")).is_err());

    let file = pack(&tables(&whole), 8.0).unwrap();
    let unpacked = first_table(&Checkpoint::of_network(layout, &file).unwrap());
    let well_used = wanted.iter().zip(unpacked).filter(|(it, _)| it.1 > 1000);
    let errors = Vec::from_iter(well_used.map(|(wanted, found)| (wanted.0 - found.0).abs()));
    assert!(!errors.is_empty() && errors.iter().all(|&error| error < 0.0011));
    assert!(unpack(layout, &file[..file.len() - 100]).is_err());
    assert!(unpack(layout, &file[1..]).is_err());
}

#[test]
fn the_smallest_boards_have_their_published_optima() {
    assert!((best_mean_score::<2, 2>().0 - 66.96).abs() < 0.005);
    assert!((best_mean_score::<2, 3>().0 - 480.26).abs() < 0.005);
}

#[test]
fn a_game_comes_to_one_board_with_one_tile_before_it_has_moved() {
    let table = Table::<Survival>::new(&Board::empty(2, 2), 0.1);
    let visits = book::visits::<2, 2>(&table);
    let chance = |word| visits.iter().find(|it| it.0 == Packed(word)).unwrap().1;
    assert!((chance(1) - 0.9).abs() < 1e-9);
    assert!(visits.iter().all(|it| it.1 <= 1.0 + 1e-9));
}

#[test]
fn a_book_gives_back_its_values() {
    let low = packed("2 0 0 / 0 0 0 / 0 0 4");
    let high = packed("1024 512 2 / 4 8 16 / 0 2 4");
    let file = book::pack([(high, 12.5), (low, 301.26)].into_iter()).unwrap();
    let book = Book::unpack(&file).unwrap();
    assert_eq!(
        [book.value(low), book.value(high)],
        [Some(301.25), Some(12.5)]
    );
}

#[test]
fn large_tiles_out_of_line_are_breaks() {
    let count = |top: &str| {
        breaks(
            &FOUR_BY_FOUR,
            packed::<4>(&format!("{top} / 0 0 0 0 / 0 0 0 0")).0,
        )
    };
    assert_eq!(count("8192 2048 1024 512 / 2 256 0 0"), 0);
    assert_eq!(count("2 8192 2048 0 / 0 0 0 0"), 1);
    assert_eq!(count("0 0 2 8192 / 2048 0 0 0"), 1);
    assert_eq!(count("2 8192 4 2048 / 0 0 0 0"), 2);
}
