//! The complete search: the only one that can prove a position lost.
//!
//! It leaves out a move only where another is certainly as good:
//!
//! - A card goes home at once when every copy of the card below it is home. Nothing can lie on it any more, and
//!   each of its twins has a foundation waiting, so any win still works with this card's moves struck out.
//! - With one deck and runs that move as one, a run or the waste's top card joins its successor at once, and no
//!   run is split. No other card could use that successor, which can still go wherever it could before.
//! - Empty piles are alike, and so are positions that differ only in the order of their piles.

use crate::board::{Board, Table};
use crate::random::{KeySet, mix};
use crate::rules::{Card, DRAW, FOUNDATION, STOCK, Step, WASTE};
use crate::stacks::EMPTY;
use crate::steps::{self, Splits};
use crate::trail::{Trail, Trails};
use crate::wire::{Outcome, Position};

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    drawn: u16,
    trail: Trail,
}

/// Visits every position that can be reached, those with the least work left first.
pub struct ExactSearch {
    table: Table,
    stock: Vec<Card>,
    trails: Trails,
    seen: KeySet<(u64, u64)>,
    /// The positions still to be visited, by their work left.
    frontier: Vec<Vec<Node>>,
    /// No list in the frontier before this one holds anything.
    least: usize,
}

impl ExactSearch {
    pub fn new(Position { table, board, stock }: Position) -> Self {
        let most = table.work_left(&board) as usize + 3 * stock.len();
        let (trails, seen) = Default::default();
        let mut search =
            Self { table, stock, trails, seen, frontier: vec![Vec::new(); most + 1], least: most };
        search.reach(Node { board, drawn: 0, trail: 0 }, None);
        search
    }

    /// Go on for about so many new positions. `Failed` is a proof.
    pub fn advance(&mut self, positions: usize) -> Outcome {
        let (stop, mut choices) = (self.seen.len() + positions, Vec::new());
        loop {
            let Some(skipped) = self.frontier[self.least..].iter().position(|nodes| !nodes.is_empty()) else {
                return Outcome::Failed;
            };
            self.least += skipped;
            if self.least == 0 {
                return Outcome::Won(self.trails.steps(self.frontier[0][0].trail));
            }
            if self.seen.len() >= stop {
                return Outcome::Unfinished;
            }
            let node = self.frontier[self.least].pop().expect("the list was seen to hold one");
            if usize::from(node.drawn) < self.stock.len() {
                choices.push(DRAW);
            }
            if joins_are_forced(&self.table) {
                let tops = self.table.tops(&node.board);
                steps::likely(&self.table, &node.board, tops, Splits::Never, |step| choices.push(step));
            } else {
                steps::legal(&self.table, &node.board, |step| choices.push(step));
            }
            choices.drain(..).for_each(|step| self.reach(node, Some(step)));
        }
    }

    fn reach(&mut self, mut node: Node, first: Option<Step>) {
        let trails = self.trails.latest();
        let mut next = first.or_else(|| forced_step(&self.table, &node.board));
        while let Some(step) = next {
            if step.source == STOCK {
                self.table.draw(&mut node.board, self.stock[usize::from(node.drawn)], 0.0);
                node.drawn += 1;
            } else {
                self.table.play(&mut node.board, step);
            }
            node.trail = self.trails.then(node.trail, step);
            next = forced_step(&self.table, &node.board);
        }
        let waste = self.table.stacks.waste(node.board.waste).key ^ mix(u64::from(node.drawn));
        if self.seen.insert((node.board.piles_key, waste)) {
            let work =
                self.table.work_left(&node.board) as usize + 3 * (self.stock.len() - usize::from(node.drawn));
            self.frontier[work].push(node);
            self.least = self.least.min(work);
        } else {
            self.trails.rewind(trails);
        }
    }
}

fn joins_are_forced(table: &Table) -> bool {
    table.rules.decks == 1 && table.rules.moves_runs
}

/// A step that is certainly as good as any other.
pub fn forced_step(table: &Table, board: &Board) -> Option<Step> {
    table.safe_step(board).or_else(|| {
        if !joins_are_forced(table) {
            return None;
        }
        let mut join = None;
        steps::likely(table, board, table.tops(board), Splits::Never, |step| {
            if step.target != FOUNDATION && board.piles[step.target as usize] != EMPTY {
                join.get_or_insert(step);
            }
        });
        join
    })
}

/// The first step of a shortest way to a move that cannot be undone, among so many positions.
pub fn towards_progress(table: &Table, start: Board, limit: usize) -> Option<Step> {
    let work = table.work_left(&start);
    let mut seen = KeySet::from_iter([table.key(&start)]);
    let mut queue = std::collections::VecDeque::from([(start, None)]);
    let mut answer = None;
    while answer.is_none()
        && seen.len() < limit
        && let Some((board, first)) = queue.pop_front()
    {
        steps::legal(table, &board, |step| {
            let (mut next, first) = (board, first.unwrap_or(step));
            table.play(&mut next, step);
            if step.source == WASTE || table.work_left(&next) < work {
                answer.get_or_insert(first);
            } else if seen.insert(table.key(&next)) {
                queue.push_back((next, Some(first)));
            }
        });
    }
    answer
}
