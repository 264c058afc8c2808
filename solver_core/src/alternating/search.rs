//! The complete search, which sees every card. It goes on from the position that seems nearest to a win.

use super::frontier::{Frontier, Node};
use super::table::Table;
use super::{Game, Looks, weigh};
use crate::rules::Step;
use crate::trail::Trail;
use crate::wire::Outcome;

/// So much effort weighs as one unit of obstacles. That keeps wins short, at little cost in time.
const EFFORT_PER_UNIT: usize = 8;

pub struct Search {
    game: &'static dyn Game,
    weights: Looks,
    frontier: Frontier,
    win: Option<Trail>,
}

impl Search {
    pub fn new(game: &'static dyn Game, mut table: Table, weights: Looks) -> Self {
        table.unseen = 0;
        let mut search = Self { game, weights, frontier: Frontier::default(), win: None };
        search.reach(Node { table, trail: 0, effort: 0 }, None);
        search
    }

    /// Go on for about so many new positions. `Failed` is a proof.
    pub fn advance(&mut self, positions: usize) -> Outcome {
        let (stop, mut steps) = (self.frontier.reached() + positions, Vec::new());
        loop {
            if let Some(trail) = self.win {
                return Outcome::Won(self.frontier.trails.steps(trail));
            }
            if self.frontier.reached() >= stop {
                return Outcome::Unfinished;
            }
            let Some(node) = self.frontier.pop() else { return Outcome::Failed };
            self.game.steps(&node.table, &mut steps);
            steps.drain(..).for_each(|step| self.reach(node, Some(step)));
        }
    }

    fn reach(&mut self, from: Node, step: Option<Step>) {
        let Some(node) = self.frontier.reach(self.game, from, step, false) else { return };
        if node.table.is_won() {
            self.win = Some(node.trail);
        }
        self.frontier.push(
            node,
            weigh(self.game.obstacles(&node.table), self.weights) as usize
                + usize::from(node.effort) / EFFORT_PER_UNIT,
        );
    }
}
