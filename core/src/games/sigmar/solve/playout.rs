//! Random play, by which a deal's difficulty is measured.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::bits::{Set, each};
use super::deal::Deal;
use crate::games::sigmar::board::{Board, CELL_COUNT};
use crate::production::Random;

/// How many of `games` are won by a player who takes any legal move with equal chance. The board
/// has no quintessence.
pub fn random_wins(board: &Board, games: usize, random: &mut Random) -> usize {
    let deal = Deal::new(board);
    let mut wins = || {
        let mut left = deal.all;
        while let Some(taken) = random_move(&deal, left, random) {
            left ^= taken;
        }
        left == 0
    };
    (0..games).filter(|_| wins()).count()
}

/// Each free marble that can lead a move, with its possible partners, so that every move appears
/// once.
pub(super) fn leads(deal: &Deal, left: Set, mut visit: impl FnMut(Set, Set)) {
    let free = deal.position(left).free;
    for kind in deal.elements.into_iter().chain([deal.salt]) {
        let salts = if kind == deal.salt {
            0
        } else {
            deal.salt & free
        };
        each(kind & free).for_each(|lead| visit(lead, kind & free & (lead - 1) | salts));
    }
    each(deal.vitae & free).for_each(|lead| visit(lead, deal.mors & free));
    for lead in each(deal.all_metals & free) {
        // Gold leaves alone, so it stands as its own partner.
        let is_gold = lead & deal.gold() != 0;
        visit(
            lead,
            if is_gold {
                lead
            } else {
                deal.quicksilver & free
            },
        );
    }
}

fn random_move(deal: &Deal, left: Set, random: &mut Random) -> Option<Set> {
    // Each lead with its partners, after the number of moves that come before them.
    let mut moves = ArrayVec::<(u32, Set, Set), CELL_COUNT>::new();
    let mut total = 0;
    leads(deal, left, |lead, partners| {
        moves.push((total, lead, partners));
        total += partners.count_ones();
    });
    let pick = (total > 0).then(|| random.random_range(0..total))?;
    let &(before, lead, partners) = moves.iter().rfind(|&&(before, ..)| before <= pick)?;
    Some(lead | each(partners).nth((pick - before) as usize)?)
}
