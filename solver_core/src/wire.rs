//! Requests and answers as bytes. `solver/core.py` is the other side. Numbers are little-endian.

use crate::blind::Skill;
use crate::board::{Board, Home, Table};
use crate::prices::Weights;
use crate::rules::{Card, Place, Rules, Step};
use crate::stacks::Stacks;

pub struct Position {
    pub table: Table,
    pub board: Board,
    /// Next card first.
    pub stock: Vec<Card>,
}

pub enum Outcome {
    Unfinished,
    Won(Vec<Step>),
    Failed,
}

pub struct Request<'a>(pub &'a [u8]);

impl<'a> Request<'a> {
    pub fn number(&mut self) -> usize {
        u32::from_le_bytes(self.fixed()) as usize
    }

    pub fn seed(&mut self) -> u64 {
        u64::from_le_bytes(self.fixed())
    }

    pub fn real(&mut self) -> f32 {
        f32::from_le_bytes(self.fixed())
    }

    pub fn steps(&mut self) -> Vec<Step> {
        self.bytes().chunks(3).map(|step| Step::new(step[0] as Place, step[1] as Place, step[2])).collect()
    }

    pub fn weights(&mut self) -> Weights {
        Weights::read(|| self.real())
    }

    pub fn skill(&mut self) -> Skill {
        Skill { weights: self.weights(), foresight: self.number(), whim: self.real() }
    }

    pub fn position(&mut self) -> Position {
        let (decks, piles) = (self.number() as u8, self.number());
        let rules = Rules { decks, piles, moves_runs: self.number() != 0, full_stock: self.number() };
        let mut stacks = Stacks::new();
        let piles: Vec<_> = (0..piles).map(|_| stacks.pile_of(self.bytes())).collect();
        let stock = self.bytes().iter().rev().copied().collect();
        let waste = self.bytes().iter().fold(0, |below, &card| stacks.waste_with(below, card, 0.0));
        let mut home = Home::default();
        for (card, &copies) in (0..).zip(self.bytes()) {
            (0..copies).for_each(|_| home.add(card, decks));
        }
        Position { table: Table { rules, stacks }, board: Board::of(&piles, waste, home), stock }
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.number();
        self.0.split_off(..length).expect("the request is whole")
    }

    pub fn fixed<const SIZE: usize>(&mut self) -> [u8; SIZE] {
        let (first, rest) = self.0.split_first_chunk().expect("the request is whole");
        self.0 = rest;
        *first
    }
}

/// Every answer is a number and a line of steps. Each function says what they mean.
pub struct Answer(pub f32, pub Vec<Step>);

impl Answer {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend(self.0.to_le_bytes());
        bytes.extend(self.1.iter().flat_map(|step| [step.source as u8, step.target as u8, step.count]));
    }
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Unfinished => Self(0.0, Vec::new()),
            Outcome::Won(steps) => Self(1.0, steps),
            Outcome::Failed => Self(-1.0, Vec::new()),
        }
    }
}
