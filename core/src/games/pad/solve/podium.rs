//! The best few solutions so far.

use std::cmp::Reverse;

use super::position::Planes;
use crate::games::pad::profile::Rank;

/// Higher is better: the rank, then fewer steps.
pub type Standing = (Rank, Reverse<usize>);

#[derive(Clone)]
pub struct Find<Route> {
    pub standing: Standing,
    pub planes: Planes,
    pub route: Route,
}

/// Best first, and no two with the same board. Among equals the earlier find stays ahead.
#[derive(Clone)]
pub struct Podium<Route> {
    places: usize,
    pub finds: Vec<Find<Route>>,
}

impl<Route> Podium<Route> {
    pub fn new(places: usize) -> Self {
        Self {
            places,
            finds: Vec::new(),
        }
    }

    pub fn places(&self) -> usize {
        self.places
    }

    /// The standing that a newcomer must beat, once every place is taken.
    #[inline(always)]
    pub fn bar(&self) -> Option<Standing> {
        self.standing_at(self.places - 1)
    }

    pub fn standing_at(&self, place: usize) -> Option<Standing> {
        self.finds.get(place).map(|find| find.standing)
    }

    /// `route` is called only if the find gets a place.
    pub fn offer(&mut self, standing: Standing, planes: Planes, route: impl FnOnce() -> Route) {
        let place = self.finds.partition_point(|find| find.standing >= standing);
        if place < self.places && self.finds[..place].iter().all(|find| find.planes != planes) {
            self.finds.retain(|find| find.planes != planes);
            self.finds.insert(
                place,
                Find {
                    standing,
                    planes,
                    route: route(),
                },
            );
            self.finds.truncate(self.places);
        }
    }
}
