//! Dropping targets.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::{Halt, Loosener, MOST_COMPARED, PROVING_NODES, Trial};
use crate::budget::Spent;
use crate::games::lazor::board::{Level, Point};
use crate::games::lazor::generate::fair::{Flaw, needless_laser};
use crate::games::lazor::generate::miss::Miss;

/// Nodes for a count that only compares one target with another.
const COMPARING_NODES: usize = 100_000;

impl Loosener<'_, '_> {
    /// Drops, many at a time, targets that the near rivals do not call for.
    pub(super) fn drop_minor_targets(&mut self) -> Result<(), Spent> {
        let mut minor = self.candidate.level.targets.clone();
        minor.retain(|target| !self.rivals.key_targets.contains(target));
        minor.shuffle(self.random);
        self.drop_together(&minor, self.most)
    }

    /// Drops targets, many at a time, until few are needless.
    pub(super) fn thin_targets(&mut self) -> Result<(), Spent> {
        let key_targets = self.rivals.key_targets.len();
        if self
            .wishes
            .targets
            .is_none_or(|wished| wished <= key_targets)
        {
            return self.drop_minor_targets();
        }
        // To keep many, the ones that do the most go first, and no solution is let in.
        let mut targets = self.candidate.level.targets.clone();
        targets.shuffle(self.random);
        targets.sort_by_cached_key(|&target| Reverse(self.rivals.ruled_out_by(target)));
        self.drop_together(&targets, self.candidate.count)
    }

    /// Drops all the targets at once if that leaves no more than `most` solutions, or else each
    /// half of them in the same way.
    fn drop_together(&mut self, targets: &[Point], most: u64) -> Result<(), Spent> {
        if targets.is_empty() {
            return Ok(());
        }
        let looser = without_targets(&self.candidate.level, targets);
        let may_go = !self.has_too_few(&looser) && self.flaw(&looser).is_none();
        let is_taken = may_go && self.try_level(looser, most, PROVING_NODES)? == Trial::Taken;
        if is_taken || targets.len() == 1 {
            return Ok(());
        }
        let (first, second) = targets.split_at(targets.len() / 2);
        self.drop_together(first, most)?;
        self.drop_together(second, most)
    }

    /// Drops targets one by one, and proves that each of the others is needed.
    pub(super) fn settle_targets(&mut self) -> Result<(), Halt> {
        let mut targets = self.candidate.level.targets.clone();
        targets.shuffle(self.random);
        targets.sort_by_key(|target| self.rivals.key_targets.contains(target));
        // A target that cannot go at first may come to be needed once the others have gone.
        let mut doubtful = Vec::new();
        for target in targets {
            if self.settle_target(target)?.is_some() {
                doubtful.push(target);
            }
        }
        for target in doubtful {
            match self.settle_target(target)? {
                None => {}
                Some(Miss::Unfair(Flaw::NeedlessLaser)) if self.wishes.lasers.is_none() => {
                    self.drop_with_laser(target)?;
                    // The solutions that the other targets ruled out may have needed that laser.
                    return self.settle_targets();
                }
                Some(miss) => return Err(miss.into()),
            }
        }
        Ok(())
    }

    /// Drops a needless target together with the laser that lights no other.
    fn drop_with_laser(&mut self, target: Point) -> Result<(), Halt> {
        let mut plainer = without_targets(&self.candidate.level, &[target]);
        let laser = needless_laser(&plainer, &self.candidate.solution(), self.effort);
        plainer
            .lasers
            .remove(laser.ok_or(Miss::Unfair(Flaw::NeedlessLaser))?);
        match self.try_level(plainer, self.most, PROVING_NODES)? {
            Trial::Taken => Ok(()),
            Trial::TooMany | Trial::Undecided => Err(Miss::Uncounted.into()),
        }
    }

    /// Drops the target or proves it needed, or else gives the reason why it can do neither.
    fn settle_target(&mut self, target: Point) -> Result<Option<Miss>, Spent> {
        let looser = without_targets(&self.candidate.level, &[target]);
        // Of a target that should stay, it is enough to know that it rules out a solution.
        if let Some(flaw) = self.flaw(&looser) {
            let count = self
                .effort
                .count(&looser, self.candidate.count, PROVING_NODES)?;
            return Ok(match count {
                None => Some(Miss::Uncounted),
                Some(count) => count.is_exact.then_some(Miss::Unfair(flaw)),
            });
        }
        let most = if self.has_too_few(&looser) {
            self.candidate.count
        } else {
            self.most
        };
        let trial = self.try_level(looser, most, PROVING_NODES)?;
        Ok((trial == Trial::Undecided).then_some(Miss::Uncounted))
    }

    fn has_too_few(&self, level: &Level) -> bool {
        self.wishes
            .targets
            .is_some_and(|wished| level.targets.len() < wished)
    }

    /// If the level needs more targets than were wished for, keeps those that rule out the most,
    /// and bars cells to make up for the others.
    pub(super) fn cut_targets(&mut self) -> Result<(), Halt> {
        let found = self.candidate.level.targets.len();
        let Some(wished) = self.wishes.targets.filter(|&wished| wished < found) else {
            return Ok(());
        };
        let off = found - wished;
        self.cut_to(wished)
            .map_err(|halt| halt.or_miss(Miss::Targets { found, off }))
    }

    /// While the level has too few solutions, drops a target that rules out too many, and bars
    /// cells to make up for it. A cell changes the count by less than a target does.
    pub(super) fn add_solutions(&mut self) -> Result<(), Halt> {
        while self.candidate.count < self.wishes.range.least && self.wishes.targets.is_none() {
            let found = self.candidate.count;
            let off = self.wishes.range.distance(found);
            let fewer = self.candidate.level.targets.len() - 1;
            self.cut_to(fewer)
                .map_err(|halt| halt.or_miss(Miss::Solutions { found, off }))?;
        }
        Ok(())
    }

    fn cut_to(&mut self, wished: usize) -> Result<(), Halt> {
        while self.candidate.level.targets.len() > wished {
            let mut choices = Vec::new();
            for target in self.candidate.level.targets.clone() {
                let looser = without_targets(&self.candidate.level, &[target]);
                if self.flaw(&looser).is_none() {
                    let most = self.most + MOST_COMPARED;
                    let count = self.effort.count(&looser, most, COMPARING_NODES)?;
                    choices.push((count.map_or(u64::MAX, |count| count.found), looser));
                }
            }
            let best = choices.into_iter().min_by_key(|&(solutions, _)| solutions);
            let (_, looser) = best.ok_or(Miss::Ambiguous)?;
            self.candidate.level = looser;
        }
        self.tighten()?;
        self.open_cells()?;
        self.settle_targets()
    }
}

pub(super) fn without_targets(level: &Level, targets: &[Point]) -> Level {
    let mut level = level.clone();
    level.targets.retain(|target| !targets.contains(target));
    level
}
