//! The steps that led to each position. Positions share their common past.

use crate::rules::Step;

/// The number of a line of steps. 0 is the empty one.
pub type Trail = u32;

#[derive(Default)]
pub struct Trails(Vec<(Trail, Step)>);

impl Trails {
    pub fn then(&mut self, trail: Trail, step: Step) -> Trail {
        self.0.push((trail, step));
        self.0.len() as Trail
    }

    pub fn latest(&self) -> Trail {
        self.0.len() as Trail
    }

    /// Forget the trails that were made after this one.
    pub fn rewind(&mut self, last: Trail) {
        self.0.truncate(last as usize);
    }

    pub fn steps(&self, mut trail: Trail) -> Vec<Step> {
        let mut steps = Vec::new();
        while trail > 0 {
            let (before, step) = self.0[trail as usize - 1];
            steps.push(step);
            trail = before;
        }
        steps.reverse();
        steps
    }
}
