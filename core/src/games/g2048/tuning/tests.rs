//! A short run learns, resumes, and survives its file.

use clap::Parser;

use super::export::{pack, tables};
use super::train::{Checkpoint, Training, train};
use crate::games::g2048::solve::network_file::{UNIT, unpack};
use crate::games::g2048::solve::tuples::{TABLE_STRIDE, table_len};

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    training: Training,
}

#[test]
fn a_resumed_run_is_the_same_run_and_its_file_keeps_the_used_weights() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, phases: &str| {
        let path = folder.path().join(name);
        let arguments = [
            "tune",
            "--threads=1",
            "--phases",
            phases,
            "--checkpoint",
            path.to_str().unwrap(),
        ];
        train(&Command::parse_from(arguments).training).unwrap();
        Checkpoint::load(&path).unwrap()
    };
    run("resumed", "4:1:0.5:broad");
    let [mut resumed, whole] =
        ["resumed", "whole"].map(|name| run(name, "4:1:0.5:broad,4:1:0.5:guided"));
    let used = |checkpoint: &Checkpoint| {
        Vec::from_iter(
            checkpoint.entries[..table_len(4)]
                .iter()
                .map(|entry| (entry.weight, entry.updates)),
        )
    };
    let wanted = used(&whole);
    assert!(used(&resumed) == wanted && wanted[0].0 > 1.0);

    resumed.begin_phase(6);
    resumed.entries[..table_len(4)]
        .iter_mut()
        .zip(&wanted)
        .for_each(|(entry, &(_, updates))| entry.updates = updates);
    let file = pack(
        &Vec::from_iter(resumed.entries.chunks(TABLE_STRIDE).map(tables)),
        64.0,
    )
    .unwrap();
    let weights = unpack(&file).unwrap();
    let mut well_used = wanted
        .iter()
        .zip(&weights[..])
        .filter(|((_, updates), _)| *updates > 1000)
        .peekable();
    assert!(
        well_used.peek().is_some()
            && well_used
                .all(|(&(wanted, _), &found)| (f32::from(found) * UNIT - wanted).abs() < 1.1)
    );
    assert!(unpack(&file[..file.len() - 100]).is_err() && unpack(&file[1..]).is_err());
}
