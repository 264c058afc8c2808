//! A player who sees no hidden card, looks only so far ahead, and never takes a move back.

use super::frontier::{Frontier, Node};
use super::table::Table;
use super::{Game, Looks, shaken, weigh};
use crate::random::Random;
use crate::rules::{DRAW, FOUNDATION, Step};

/// How many positions even a hasty player goes on from, before giving up.
const LAST_LOOK: usize = 60;
const COST_OF_EFFORT: f32 = 0.125;

/// As in `solver/skills.py`.
pub struct Skill {
    pub foresight: usize,
    pub is_careful: bool,
    pub whim: f32,
    pub spread: f32,
}

pub struct Player {
    game: &'static dyn Game,
    skill: Skill,
    weights: Looks,
    pub random: Random,
}

impl Player {
    pub fn new(game: &'static dyn Game, skill: Skill, mut random: Random) -> Self {
        let ((careless, careful), care) =
            (game.weights(), if skill.is_careful { 1.0 } else { 1.0 - skill.whim });
        let usual = std::array::from_fn(|look| careless[look] + care * (careful[look] - careless[look]));
        let weights = shaken(usual, skill.spread, &mut random);
        Self { game, skill, weights, random }
    }

    pub fn play_out(&mut self, mut table: Table) -> Option<Vec<Step>> {
        let mut line = Vec::new();
        while !table.is_won() {
            let steps = self.turn(&table);
            steps.first()?;
            steps.iter().for_each(|&step| table.play(step));
            line.extend(steps);
        }
        Some(line)
    }

    /// The steps to play next, or none to give up. They make progress, or only send a card home, so no series of
    /// turns goes round in a circle. Only the last can show a hidden card.
    pub fn turn(&mut self, table: &Table) -> Vec<Step> {
        let table = table.with_hidden(|cards| cards.fill(0));
        if let Some(step) = self.game.forced_step(&table) {
            return vec![step];
        }
        let mut steps = Vec::new();
        self.game.steps(&table, &mut steps);
        self.best_line(&table)
            .or_else(|| (table.unseen > 0).then(|| vec![DRAW]))
            .unwrap_or_else(|| steps.into_iter().filter(|step| step.target == FOUNDATION).take(1).collect())
    }

    fn best_line(&mut self, start: &Table) -> Option<Vec<Step>> {
        let (game, foresight) = (self.game, self.skill.foresight * self.game.breadth());
        let weights = shaken(self.weights, self.skill.whim, &mut self.random);
        let price =
            |node: &Node| weigh(game.looks(&node.table), weights) + COST_OF_EFFORT * f32::from(node.effort);
        let (mut frontier, mut steps) = (Frontier::default(), Vec::new());
        let mut next = frontier.reach(game, Node { table: *start, trail: 0, effort: 0 }, None, true);
        // While there are cards to see, a line must be better than drawing.
        let mut least = if start.unseen > 0 && foresight > 0 { price(&next?) } else { f32::INFINITY };
        let (work, mut best) = (game.work_left(start), None);
        for looked in 1..=foresight + LAST_LOOK {
            let Some(from) = next else { break };
            game.steps(&from.table, &mut steps);
            for step in steps.drain(..) {
                let Some(node) = frontier.reach(game, from, Some(step), true) else { continue };
                if node.table.is_won() {
                    return Some(frontier.trails.steps(node.trail));
                }
                let cost = if foresight == 0 { self.random.below(100) as f32 } else { price(&node) };
                if cost < least && game.work_left(&node.table) < work {
                    (least, best) = (cost, Some(node.trail));
                }
                if node.table.hidden() == start.hidden() {
                    frontier.push(node, (2.0 * cost) as usize);
                }
            }
            if looked >= foresight && (best.is_some() || start.unseen > 0) {
                break;
            }
            next = frontier.pop();
        }
        best.map(|trail| frontier.trails.steps(trail))
    }
}
