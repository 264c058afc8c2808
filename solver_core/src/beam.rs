//! The heuristic search for games with several decks: it finds wins, and proves nothing when it fails.

use crate::explore::{Explorer, Node};
use crate::outlook::Outlook;
use crate::prices::{Prices, Weights};
use crate::rules::{Card, DRAW};
use crate::steps::Splits;
use crate::wire::{Outcome, Position};

/// One pass through the stock, which carries the `width` best positions over each draw.
pub struct Sweep {
    explorer: Explorer,
    prices: Prices,
    width: usize,
    stock: Vec<Card>,
    drawn: usize,
    carried: Vec<Node>,
}

impl Sweep {
    pub fn new(Position { table, board, stock }: Position, weights: Weights, width: usize) -> Self {
        let carried = vec![Node { board, ..Node::default() }];
        Self { explorer: Explorer::new(table), prices: Prices::new(weights), width, stock, drawn: 0, carried }
    }

    /// Go on for about so many positions.
    pub fn advance(&mut self, positions: usize) -> Outcome {
        for _ in 0..positions.div_ceil(self.width) {
            let outlook = Outlook::seeing(&self.prices.weights, &self.stock[self.drawn..]);
            if self.drawn == self.stock.len() {
                return self.finish(&outlook);
            }
            let limit = if self.drawn == 0 { 4 * self.width } else { self.width };
            self.explorer.explore(&self.carried, limit, &self.prices, &outlook, Splits::ToGoHome);
            self.draw();
        }
        Outcome::Unfinished
    }

    fn draw(&mut self) {
        let Explorer { table, trails, found, .. } = &mut self.explorer;
        let lateness = table.rules.lateness(self.stock.len() - self.drawn);
        std::mem::swap(found, &mut self.carried);
        for node in &mut self.carried {
            table.draw(&mut node.board, self.stock[self.drawn], lateness);
            node.cost += self.prices.waste(table.stacks.waste(node.board.waste));
            node.trail = trails.then(node.trail, DRAW);
        }
        self.drawn += 1;
    }

    fn finish(&mut self, outlook: &Outlook) -> Outcome {
        let explorer = &mut self.explorer;
        explorer.explore(&self.carried, 8 * self.width + 200, &self.prices, outlook, Splits::Thorough);
        match explorer.found.last() {
            Some(last) if explorer.table.is_clear(&last.board) => {
                Outcome::Won(explorer.trails.steps(last.trail))
            }
            _ => Outcome::Failed,
        }
    }
}
