//! A player who cannot see the stock. Bots, hints, grades and the review's chances all rest on it.

use crate::board::Board;
use crate::explore::{Explorer, Node};
use crate::outlook::Outlook;
use crate::prices::{Prices, Weights};
use crate::random::Random;
use crate::rules::{Card, DRAW, FOUNDATION, Tally};
use crate::stacks::EMPTY;
use crate::steps::{self, Splits};

#[derive(Clone, Copy)]
pub struct Skill {
    pub weights: Weights,
    /// How many positions the player weighs at a time. With 0 they never look ahead.
    pub foresight: usize,
    /// How far their weights stray, afresh for each turn.
    pub whim: f32,
}

pub struct Player {
    pub explorer: Explorer,
    pub skill: Skill,
    pub random: Random,
}

/// What a player can tell of the stock.
pub struct Unseen {
    cards: Tally,
    count: usize,
}

impl Unseen {
    pub fn of(stock: &[Card]) -> Self {
        Self { cards: Tally::of(stock), count: stock.len() }
    }
}

impl Player {
    /// Where the player stands before the next draw. With no draw left, the same trail means giving up.
    pub fn turn(&mut self, from: &Node, unseen: &Unseen) -> Node {
        let start = Node { board: from.board, trail: from.trail, ..Node::default() };
        if self.skill.foresight == 0 {
            return self.rush(start);
        }
        let table = &self.explorer.table;
        let mut has_a_choice = false;
        steps::likely(table, &start.board, table.tops(&start.board), Splits::Thorough, |_| {
            has_a_choice = true
        });
        if !has_a_choice {
            return start;
        }
        let (prices, outlook) = self.judgement(unseen);
        if unseen.count > 0 {
            self.tidy(start, &prices, &outlook)
        } else {
            self.press_on(start, &prices, &outlook)
        }
    }

    /// Play to the end, drawing from `stock` in order. With `draws_first`, the first turn is over already.
    pub fn play_out(&mut self, board: Board, stock: &[Card], draws_first: bool) -> Node {
        let (mut node, mut unseen) = (Node { board, ..Node::default() }, Unseen::of(stock));
        for (drawn, &card) in stock.iter().enumerate() {
            if drawn > 0 || !draws_first {
                node = self.turn(&node, &unseen);
            }
            self.explorer.table.draw(&mut node.board, card, 0.0);
            node.trail = self.explorer.trails.then(node.trail, DRAW);
            unseen.cards.remove(card);
            unseen.count -= 1;
        }
        loop {
            let next = self.turn(&node, &unseen);
            if next.trail == node.trail {
                return node;
            }
            node = next;
        }
    }

    pub fn judgement(&mut self, unseen: &Unseen) -> (Prices, Outlook) {
        let mut weights = self.skill.weights.shaken(&mut self.random, self.skill.whim);
        // The player does not remember when each card was drawn, so the whole waste counts as drawn now.
        weights.waste += weights.waste_late * self.explorer.table.rules.lateness(unseen.count);
        (Prices::new(weights), Outlook::counting(&weights, &unseen.cards, unseen.count))
    }

    /// Improve the position until nothing better is in sight.
    fn tidy(&mut self, mut node: Node, prices: &Prices, outlook: &Outlook) -> Node {
        let cost = |node: &Node| node.cost + node.outlook;
        for _ in 0..4 {
            self.explorer.explore(&[node], self.skill.foresight, prices, outlook, Splits::ToGoHome);
            let found = &self.explorer.found;
            let last = found[found.len() - 1];
            if self.explorer.table.is_clear(&last.board) {
                return last;
            }
            node = *found
                .iter()
                .min_by(|one, other| cost(one).total_cmp(&cost(other)))
                .expect("the start is found");
            if node.trail == found[0].trail || found.len() < self.skill.foresight {
                break;
            }
        }
        node
    }

    /// The best position in sight from which there is no way back, even if it looks worse.
    fn press_on(&mut self, start: Node, prices: &Prices, outlook: &Outlook) -> Node {
        let (foresight, work) = (self.skill.foresight, self.explorer.table.work_left(&start.board));
        let mut best = start;
        for (limit, splits) in [(foresight, Splits::ToGoHome), (3 * foresight + 30, Splits::Thorough)] {
            self.explorer.explore(&[start], limit, prices, outlook, splits);
            let Explorer { table, found, .. } = &self.explorer;
            let ahead = found.iter().filter(|node| table.work_left(&node.board) < work);
            let cost = |node: &Node| if table.is_clear(&node.board) { f32::MIN } else { node.cost };
            best = *ahead.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(&start);
            if cost(&best) < start.cost {
                break;
            }
        }
        best
    }

    /// Play whatever goes home, else whatever fits, else anything into an empty pile, choosing at random.
    fn rush(&mut self, mut node: Node) -> Node {
        let Explorer { table, trails, .. } = &mut self.explorer;
        loop {
            let (board, mut chosen) = (&node.board, None);
            steps::likely(table, board, table.tops(board), Splits::Never, |step| {
                let fits = step.target == FOUNDATION || board.piles[step.target as usize] != EMPTY;
                let appeal = (step.target == FOUNDATION, fits, self.random.bits());
                if chosen.is_none_or(|(best, _)| appeal > best) {
                    chosen = Some((appeal, step));
                }
            });
            let Some((_, step)) = chosen else { return node };
            table.play(&mut node.board, step);
            node.trail = trails.then(node.trail, step);
        }
    }
}
