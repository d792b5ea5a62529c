//! A stage's plan, with what is worked out from it for all of its attempts.

use super::candidate::Shape;
use super::plan::Plan;
use super::pool::Pool;
use crate::games::cards::board::Layout;

pub struct Wishes {
    pub plan: Plan,
    pub pool: Pool,
    /// One for each size that is allowed.
    pub layouts: Vec<Layout>,
}

impl Wishes {
    pub fn new(plan: Plan) -> Self {
        Self {
            pool: Pool::new(&plan),
            layouts: plan.frame.layouts(),
            plan,
        }
    }

    pub fn shape<'a>(&self, layout: &'a Layout) -> Shape<'a> {
        Shape::new(layout, self.plan.max_locked)
    }
}
