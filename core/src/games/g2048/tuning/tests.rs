//! A short run learns, resumes, and survives its file.

use clap::Parser;

use super::checkpoint::Checkpoint;
use super::export::{pack, tables};
use super::train::{Training, train};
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
    let both_phases = "4:1:0.5:broad,4:1:0.5:guided";
    let mut resumed = run("resumed", both_phases);
    let whole = run("whole", both_phases);
    let used = |checkpoint: &Checkpoint| {
        let entries = checkpoint.entries[..table_len(4)].iter();
        Vec::from_iter(entries.map(|entry| (entry.weight, entry.updates)))
    };
    let wanted = used(&whole);
    assert!(used(&resumed) == wanted);
    assert!(wanted[0].0 > 1.0);

    resumed.begin_phase(6);
    for (entry, &(_, updates)) in resumed.entries.iter_mut().zip(&wanted) {
        entry.updates = updates;
    }
    let tuples = Vec::from_iter(resumed.entries.chunks(TABLE_STRIDE).map(tables));
    let file = pack(&tuples, 64.0).unwrap();
    let weights = unpack(&file).unwrap();
    let mut well_used = 0;
    for (&(wanted, updates), &found) in wanted.iter().zip(&weights[..]) {
        if updates > 1000 {
            assert!((f32::from(found) * UNIT - wanted).abs() < 1.1);
            well_used += 1;
        }
    }
    assert!(well_used > 0);
    assert!(unpack(&file[..file.len() - 100]).is_err());
    assert!(unpack(&file[1..]).is_err());
}
