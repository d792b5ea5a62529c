//! Where each kind of marble lies, and what can be told of a position without searching.
//!
//! Marbles never move, so a position is just the set of those that are left. Taking marbles never
//! makes another less free, which is what every shortcut here rests on.

use super::bits::{Set, each, has_two, hemmed_in, lowest, neighbours, set_of};
use super::transposition::Key;
use crate::games::sigmar::board::{Board, Marble};

pub struct Deal {
    pub all: Set,
    pub elements: [Set; 4],
    pub salt: Set,
    pub quintessence: Set,
    pub vitae: Set,
    pub mors: Set,
    pub quicksilver: Set,
    /// Lead first.
    metals: [Set; 6],
    pub all_metals: Set,
}

/// The marbles of a position, by what they can do.
#[derive(Clone, Copy)]
pub struct Position {
    pub left: Set,
    pub hemmed_in: Set,
    pub free: Set,
    /// Free, not metal, and beside no marble that is hemmed in. Such a marble matters only as a
    /// partner, so it can stand for any other idle one of its kind.
    pub idle: Set,
}

impl Deal {
    pub fn new(board: &Board) -> Self {
        let mut kinds = [0; Marble::ALL.len()];
        for (cell, marble) in board.marbles() {
            kinds[marble as usize] |= set_of(cell);
        }
        let of = |marble: Marble| kinds[marble as usize];
        let metals = Marble::METALS.map(of);
        Self {
            all: kinds.iter().sum(),
            elements: Marble::ELEMENTS.map(of),
            salt: of(Marble::Salt),
            quintessence: of(Marble::Quintessence),
            vitae: of(Marble::Vitae),
            mors: of(Marble::Mors),
            quicksilver: of(Marble::Quicksilver),
            metals,
            all_metals: metals.iter().sum(),
        }
    }

    pub fn gold(&self) -> Set {
        self.metals[5]
    }

    #[inline(always)]
    pub fn position(&self, left: Set) -> Position {
        let hemmed_in = hemmed_in(left);
        let lowest_metal = self
            .metals
            .iter()
            .map(|metal| metal & left)
            .find(|&metal| metal != 0)
            .unwrap_or(0);
        let free_but_metals = left & !hemmed_in & !self.all_metals;
        Position {
            left,
            hemmed_in,
            free: free_but_metals | lowest_metal & !hemmed_in,
            idle: free_but_metals & !neighbours(hemmed_in),
        }
    }

    /// For each element, whether one will be over once quintessence has had its share, and so
    /// needs a salt; and whether there are salts to spare beyond those, which come in twos.
    #[inline(always)]
    pub fn salt_needs(&self, left: Set) -> ([bool; 4], bool) {
        let quintessences = (self.quintessence & left).count_ones();
        let is_odd = self
            .elements
            .map(|element| ((element & left).count_ones() + quintessences) % 2 == 1);
        let needed: u32 = is_odd.map(u32::from).iter().sum();
        (is_odd, (self.salt & left).count_ones() > needed)
    }

    /// The same for positions that differ only in where their idle marbles lie.
    #[inline(always)]
    pub fn key(&self, Position { left, idle, .. }: Position) -> Key {
        let [air, earth, fire, water] = self.elements;
        // There are as many mors as vitae.
        let kinds = [
            air,
            earth,
            fire,
            water,
            self.salt,
            self.quintessence,
            self.vitae,
            self.quicksilver,
        ];
        let busy = left & !idle;
        let counts = kinds.map(|kind| (kind & left).count_ones() as u8);
        [busy as u64, (busy >> 64) as u64, u64::from_le_bytes(counts)]
    }

    /// A move that some solution begins with, if there is any solution.
    #[inline(always)]
    pub fn safe_move(&self, position: Position) -> Option<Set> {
        let Position {
            left,
            free,
            hemmed_in,
            ..
        } = position;
        let has_room = |kinds: Set| kinds & hemmed_in == 0;
        let two_of = |kind: Set| each(kind & left).take(2).sum::<Set>();
        // Gold costs no partner.
        if free & self.gold() != 0 {
            return Some(lowest(free & self.gold()));
        }
        // Kinds that can all be taken now, and that no other kind needs, may as well be.
        if left & self.vitae != 0 && has_room(self.vitae | self.mors) {
            return Some(lowest(left & self.vitae) | lowest(left & self.mors));
        }
        if left & self.quicksilver != 0
            && has_room(self.quicksilver | self.all_metals & !self.gold())
        {
            return Some(lowest(left & self.quicksilver) | lowest(free & self.all_metals));
        }
        let all_elements = self.elements.iter().sum::<Set>();
        if left & self.quintessence != 0 {
            let firsts = self
                .elements
                .iter()
                .chain([&self.quintessence])
                .map(|kind| lowest(kind & left));
            return has_room(all_elements | self.quintessence | self.salt).then(|| firsts.sum());
        }
        let (is_odd, has_spare_salt) = self.salt_needs(left);
        for (element, is_odd) in self.elements.into_iter().zip(is_odd) {
            if element & left == 0 || !has_room(element) {
                continue;
            }
            // An even element would take spare salts in twos, which if free can take each other.
            if !is_odd && (!has_spare_salt || has_room(self.salt)) {
                return Some(two_of(element));
            }
            if is_odd && has_room(all_elements | self.salt) {
                return Some(lowest(element & left) | lowest(self.salt & left));
            }
        }
        let has_only_salt = left & all_elements == 0 && left & self.salt != 0;
        (has_only_salt && has_room(self.salt)).then(|| two_of(self.salt))
    }

    /// The marbles that would stay even if a partner, once freed, could be used any number of
    /// times. If there are any, the position is lost.
    #[inline(always)]
    pub fn stuck(&self, position: Position) -> Set {
        let (is_odd, has_spare_salt) = self.salt_needs(position.left);
        let mut left = position.left;
        let mut freed = position.free;
        loop {
            let taken = left & self.with_partners(freed, is_odd, has_spare_salt);
            left ^= taken;
            if taken == 0 {
                return left;
            }
            let position = self.position(left);
            if position.hemmed_in == 0 {
                return 0;
            }
            freed |= position.free;
        }
    }

    /// Those of `freed` that match others of it.
    #[inline(always)]
    fn with_partners(&self, freed: Set, is_odd: [bool; 4], has_spare_salt: bool) -> Set {
        let any = |kind: Set| kind & freed != 0;
        let only_if = |test: bool, kinds: Set| if test { kinds } else { 0 };
        let mut matched = self.gold();
        matched |= only_if(any(self.vitae) && any(self.mors), self.vitae | self.mors);
        let has_metal_pair = any(self.quicksilver) && any(self.all_metals);
        matched |= only_if(has_metal_pair, self.quicksilver | self.all_metals);
        matched |= only_if(has_spare_salt && has_two(self.salt & freed), self.salt);
        for (element, is_odd) in self.elements.into_iter().zip(is_odd) {
            let takes_salt = (is_odd || has_spare_salt) && any(element) && any(self.salt);
            matched |= only_if(has_two(element & freed), element);
            matched |= only_if(takes_salt, element | self.salt);
        }
        if any(self.quintessence) && self.elements.into_iter().all(any) {
            matched |= self.quintessence | self.elements.iter().sum::<Set>();
        }
        matched & freed
    }
}
