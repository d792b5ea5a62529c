//! The moves worth trying from a position.

use super::bits::{Set, each, lowest};
use super::deal::{Deal, Position};

impl Deal {
    /// Visits each legal move, but for those that no solution needs:
    ///
    /// - a move after which the counts cannot pair off;
    /// - a move of idle marbles alone, which can wait until the end;
    /// - all but one of the moves that differ only in which idle marble of a kind they take.
    #[inline(always)]
    pub fn each_move(&self, position: Position, mut visit: impl FnMut(Set)) {
        let Position {
            left, free, idle, ..
        } = position;
        let choices = |kind: Set| kind & free & !idle | lowest(kind & idle);
        let mut offer = |taken: Set| {
            if taken & !idle != 0 {
                visit(taken);
            }
        };
        let (is_odd, has_spare_salt) = self.salt_needs(left);
        let quintessences = (self.quintessence & left).count_ones();
        let salts = choices(self.salt);
        for (element, is_odd) in self.elements.into_iter().zip(is_odd) {
            let unreserved = (element & left).count_ones() - quintessences;
            if unreserved >= 2 {
                pairs_within(choices(element), &mut offer);
            }
            if unreserved >= 1 && (is_odd || has_spare_salt) {
                pairs_between(choices(element), salts, &mut offer);
            }
        }
        if has_spare_salt {
            pairs_within(salts, &mut offer);
        }
        pairs_between(choices(self.vitae), choices(self.mors), &mut offer);
        let base_metals = free & self.all_metals & !self.gold();
        pairs_between(base_metals, choices(self.quicksilver), &mut offer);
        each(free & self.gold()).for_each(&mut offer);
        let [air, earth, fire, water] = self.elements.map(choices);
        for quintessence in each(choices(self.quintessence)) {
            pairs_between(air, earth, &mut |first_two| {
                pairs_between(fire, water, &mut |last_two| {
                    offer(quintessence | first_two | last_two)
                });
            });
        }
    }
}

#[inline(always)]
fn pairs_between(firsts: Set, seconds: Set, visit: &mut impl FnMut(Set)) {
    for first in each(firsts) {
        for second in each(seconds) {
            visit(first | second);
        }
    }
}

#[inline(always)]
fn pairs_within(set: Set, visit: &mut impl FnMut(Set)) {
    for first in each(set) {
        pairs_between(first, set & (first - 1), visit);
    }
}
