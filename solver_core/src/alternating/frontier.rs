//! The positions that a search has reached and has yet to go on from.

use super::Game;
use super::table::Table;
use crate::random::KeySet;
use crate::rules::{Step, WASTE};
use crate::trail::{Trail, Trails};

#[derive(Clone, Copy)]
pub struct Node {
    pub table: Table,
    pub trail: Trail,
    /// The moves that led here, roughly, in quarters. A draw is quick, and counts as one quarter.
    pub effort: u16,
}

#[derive(Default)]
pub struct Frontier {
    pub trails: Trails,
    seen: KeySet<u64>,
    by_cost: Vec<Vec<Node>>,
    /// No list before this one holds anything.
    least: usize,
}

impl Frontier {
    pub fn reached(&self) -> usize {
        self.seen.len()
    }

    /// Where `first` and the forced steps after it lead, unless that has been reached before. For a player who
    /// `is_blind`, they stop once a hidden card has been shown.
    pub fn reach(
        &mut self,
        game: &dyn Game,
        from: Node,
        first: Option<Step>,
        is_blind: bool,
    ) -> Option<Node> {
        let (mut node, trails) = (from, self.trails.latest());
        let mut next = first.or_else(|| game.forced_step(&node.table));
        while let Some(step) = next {
            node.table.play(step);
            node.trail = self.trails.then(node.trail, step);
            if node.trail == trails + 1 {
                let count = u16::from(step.count);
                node.effort =
                    node.effort.saturating_add(if step.source == WASTE { 3 + count } else { 4 * count });
            }
            let must_look = is_blind && node.table.hidden() < from.table.hidden();
            next = if must_look { None } else { game.forced_step(&node.table) };
        }
        if self.seen.insert(node.table.key()) {
            return Some(node);
        }
        self.trails.rewind(trails);
        None
    }

    pub fn push(&mut self, node: Node, cost: usize) {
        if cost >= self.by_cost.len() {
            self.by_cost.resize_with(cost + 1, Vec::new);
        }
        self.by_cost[cost].push(node);
        self.least = self.least.min(cost);
    }

    /// The cheapest, and of those the latest.
    pub fn pop(&mut self) -> Option<Node> {
        self.least += self.by_cost[self.least..].iter().position(|nodes| !nodes.is_empty())?;
        self.by_cost[self.least].pop()
    }
}
