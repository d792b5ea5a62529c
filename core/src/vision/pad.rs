//! Finds a Puzzle & Dragons board.
//!
//! The scans look for the smallest board, which the others contain. The network then says which
//! cells around that block hold orbs too, and so which size the board has.

use super::blocks::{PASSES, rims};
use super::cross::Cross;
use super::detection::{Detection, Prediction};
use super::extent::{BLOCK, LEAST_SHOWN, MAP_SIZE, OrbMap};
use super::ground::Ground;
use super::lattice::{Lattice, grid};
use super::network::Network;
use super::orb::{self, Exposure, LETTERS};
use super::outskirts::Outskirts;
use super::pyramid::Pyramid;
use super::unmatchable::{self, SeenOrb};
use crate::budget::{Budget, Spent};

pub fn detect(
    pyramid: &Pyramid,
    network: &Network,
    budget: &Budget,
) -> Result<Option<Detection>, Spent> {
    let mut first = None;
    for pass in PASSES {
        for block in pass.blocks(pyramid, budget)? {
            budget.poll()?;
            match detect_around(pyramid, network, block) {
                Some(found) if found.cells.iter().any(Prediction::is_sure) => {
                    return Ok(Some(found));
                }
                // A lattice that is a little off gives only doubts, and a later one may fit.
                doubtful => first = first.or(doubtful),
            }
        }
    }
    Ok(first)
}

fn detect_around(pyramid: &Pyramid, network: &Network, block: Lattice) -> Option<Detection> {
    let exposure_of = |lattice, size| Exposure::of(&orb::patches(pyramid, lattice, &grid(size)));
    let classify = |lattice, place, exposure| {
        let mut patch = orb::patch(pyramid, lattice, place);
        let cross = Cross::find(pyramid, lattice, place, exposure);
        if let Some(cross) = cross {
            cross.erase(&mut patch, exposure);
        }
        SeenOrb {
            chances: network.classify(&orb::features(&patch, exposure)),
            is_crossed: cross.is_some(),
        }
    };
    let exposure = exposure_of(block, BLOCK);
    let orb_chance = |place| {
        let is_shown = block.shows(pyramid, place, LEAST_SHOWN);
        is_shown.then(|| 1.0 - classify(block, place, exposure).chances[LETTERS.len()])
    };
    let map = OrbMap(grid(MAP_SIZE).into_iter().map(orb_chance).collect());
    let placement = map.best_placement()?;
    if !map.ends_at(placement) {
        return None;
    }
    let size @ [columns, rows] = placement.size;
    let ground = Ground::of(pyramid, block);
    let lattice = rims(size, ground).climb(pyramid, block.centred_on(placement.centre()));
    let outskirts = Outskirts {
        pyramid,
        lattice,
        size,
        ground,
    };
    if outskirts.have_more_orbs() {
        return None;
    }
    let exposure = exposure_of(lattice, size);
    let places = grid(size).into_iter();
    let orbs = Vec::from_iter(places.map(|place| classify(lattice, place, exposure)));
    let (mut cells, unmatchable) = unmatchable::settle(&orbs);
    doubt_the_unfamiliar(&mut cells);
    Some(Detection {
        lattice,
        row_lengths: vec![columns; rows],
        cells,
        unmatchable: Some(unmatchable),
    })
}

/// If over a quarter of the cells are uncertain, the network does not know this kind of picture,
/// and may be sure and wrong about the others.
fn doubt_the_unfamiliar(cells: &mut [Prediction]) {
    let uncertain = cells.iter().filter(|cell| !cell.is_sure()).count();
    if 4 * uncertain > cells.len() {
        cells.iter_mut().for_each(Prediction::doubt);
    }
}
