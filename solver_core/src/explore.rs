//! Best-first search among the positions between two draws: the hot loop of the solver, bots and grades.
//!
//! A step is priced without being played, and a position is built only when its turn comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Board, Table};
use crate::outlook::Outlook;
use crate::prices::Prices;
use crate::random::{KeySet, mix};
use crate::rules::Step;
use crate::steps::{self, Splits};
use crate::trail::{Trail, Trails};

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub board: Board,
    /// By the `Prices`, against where the search began.
    pub cost: f32,
    /// By the `Outlook`.
    pub outlook: f32,
    /// For being like positions that were found before it.
    pub crowding: f32,
    pub trail: Trail,
    /// Choices made since the search began.
    pub depth: u16,
}

/// A step not yet played. The priority is in the high half, and its place in `Explorer::leads` in the low.
type Ticket = Reverse<u64>;

pub struct Explorer {
    pub table: Table,
    pub trails: Trails,
    /// What the latest search found, in order.
    pub found: Vec<Node>,
    queue: BinaryHeap<Ticket>,
    /// Each with the number of the found position where it starts.
    leads: Vec<(u32, Step, f32)>,
    seen: KeySet<u64>,
    /// How many of the positions found are alike. Two kinds may share a slot, which does no harm.
    alike: Vec<u16>,
}

impl Explorer {
    pub fn new(table: Table) -> Self {
        let (trails, found, queue, leads, seen, alike) = Default::default();
        Self { table, trails, found, queue, leads, seen, alike }
    }

    /// Find up to `limit` positions that look best. It stops at a cleared table.
    pub fn explore(
        &mut self,
        starts: &[Node],
        limit: usize,
        prices: &Prices,
        outlook: &Outlook,
        splits: Splits,
    ) {
        self.found.clear();
        self.queue.clear();
        self.leads.clear();
        self.seen.clear();
        self.alike.clear();
        self.alike.resize((4 * limit).next_power_of_two(), 0);
        let tickets =
            starts.iter().enumerate().map(|(at, node)| ticket(node.cost + node.outlook + node.crowding, at));
        self.queue.extend(tickets);
        while self.found.len() < limit
            && let Some(Reverse(next)) = self.queue.pop()
        {
            let (number, trails) = (next as u32 as usize, self.trails.latest());
            let mut node = match starts.get(number) {
                Some(start) => Node { depth: 0, ..*start },
                None => self.follow(self.leads[number - starts.len()]),
            };
            if !self.settle(&mut node, prices) {
                self.trails.rewind(trails);
                continue;
            }
            if self.table.is_clear(&node.board) {
                self.found.push(node);
                return;
            }
            self.expand(&mut node, starts.len(), prices, outlook, splits);
            self.found.push(node);
        }
    }

    fn follow(&mut self, (from, step, change): (u32, Step, f32)) -> Node {
        let mut node = self.found[from as usize];
        node.depth += 1;
        self.play(&mut node, step, change);
        node
    }

    fn play(&mut self, node: &mut Node, step: Step, change: f32) {
        self.table.play(&mut node.board, step);
        node.cost += change;
        node.trail = self.trails.then(node.trail, step);
    }

    /// Take home every card that is of no more use. False if the position has been found already.
    fn settle(&mut self, node: &mut Node, prices: &Prices) -> bool {
        while self.seen.insert(self.table.key(&node.board)) {
            let Some(step) = self.table.safe_step(&node.board) else { return true };
            self.play(node, step, prices.change(&self.table, &node.board, step));
        }
        false
    }

    fn expand(&mut self, node: &mut Node, starts: usize, prices: &Prices, outlook: &Outlook, splits: Splits) {
        let (table, weights, board) = (&self.table, &prices.weights, &node.board);
        let (tops, waste) = (table.tops(board), table.stacks.waste(board.waste).key);
        let shape = table.piles(board).map(|(_, pile)| pile.shape()).sum::<u64>();
        let progress =
            board.home.copies.0.iter().fold(1, |key: u64, &suit| key.wrapping_mul(0x0100_0000_01b3) ^ suit);
        let mut count = |key: u64| {
            let slot = mix(key ^ waste) as usize & (self.alike.len() - 1);
            self.alike[slot] = self.alike[slot].saturating_add(1);
            f32::from(self.alike[slot])
        };
        node.crowding = weights.same_shape * count(shape) + weights.same_progress * count(progress);
        node.outlook = outlook.cost(weights, table, board, tops);
        let priority = node.cost + node.outlook + node.crowding - weights.momentum * f32::from(node.depth);
        steps::likely(table, board, tops, splits, |step| {
            let change = prices.change(table, board, step);
            self.queue.push(ticket(priority + change, starts + self.leads.len()));
            self.leads.push((self.found.len() as u32, step, change));
        });
    }
}

fn ticket(priority: f32, number: usize) -> Ticket {
    // With these bits turned over, floats sort as whole numbers do.
    let bits = priority.to_bits();
    let ordered = if priority.is_sign_negative() { !bits } else { bits | 1 << 31 };
    Reverse(u64::from(ordered) << 32 | number as u64)
}
