//! How well a position suits the cards to come. This part of its cost is worked out afresh for each.

use crate::board::{Board, Table};
use crate::prices::Weights;
use crate::rules::{Card, CardSet, Tally, rank};
use crate::stacks::EMPTY;

pub struct Outlook {
    /// The reward for having this card on top of a pile.
    top: [f32; 64],
    /// The reward for a foundation that wants this card.
    wanted: [f32; 64],
}

impl Outlook {
    /// For a search that sees the stock, which is given next card first.
    pub fn seeing(weights: &Weights, stock: &[Card]) -> Self {
        let (mut down, mut up) = ([0.0; 64], [0.0; 64]);
        let fade = fade(weights);
        let mut soon = fade.powi(stock.len() as i32).max(f32::MIN_POSITIVE);
        // From the last card to the next, so that each is credited with the run that can follow it.
        for &card in stock.iter().rev() {
            let card = usize::from(card);
            soon = (soon / fade).min(1.0);
            down[card] = soon + weights.chain * down[card - 1];
            up[card] = soon + weights.chain * up[card + 1];
        }
        Self::of(weights, &down, &up)
    }

    /// For a player who knows which cards are to come, as anyone can who counts, but not their order.
    pub fn counting(weights: &Weights, unseen: &Tally, stock_left: usize) -> Self {
        let (mut down, mut up) = ([0.0; 64], [0.0; 64]);
        if stock_left > 0 && (weights.landing_soon != 0.0 || weights.homing_soon != 0.0) {
            let fade = fade(weights);
            let soon: [f32; 16] = std::array::from_fn(|copies| {
                let next = (copies as f32 / stock_left as f32).min(1.0);
                next / (1.0 - fade * (1.0 - next))
            });
            for rising in (1..62).filter(|&card| (1..=13).contains(&rank(card))) {
                let falling = 62 - rising;
                let (rise, fall) = (usize::from(rising), usize::from(falling));
                down[rise] = soon[usize::from(unseen.get(rising))] * (1.0 + weights.chain * down[rise - 1]);
                up[fall] = soon[usize::from(unseen.get(falling))] * (1.0 + weights.chain * up[fall + 1]);
            }
        }
        Self::of(weights, &down, &up)
    }

    /// `down` and `up` say how soon each card comes, with those that would follow it on a pile or at home.
    fn of(weights: &Weights, down: &[f32; 64], up: &[f32; 64]) -> Self {
        Self {
            top: std::array::from_fn(|top| weights.landing + weights.landing_soon * down[top.max(1) - 1]),
            wanted: up.map(|soon| weights.homing_soon * soon),
        }
    }

    pub fn cost(&self, weights: &Weights, table: &Table, board: &Board, tops: CardSet) -> f32 {
        let (mut on_strays, mut buried) = (0, 0);
        for (_, pile) in table.piles(board) {
            let footing = table.stacks.footing(pile);
            on_strays += u32::from(footing.head - pile.top()) * u32::from(footing.below != EMPTY);
            buried += (footing.beneath.0 & board.home.wanted.0).count_ones();
        }
        let reward =
            |cards: CardSet, each: &[f32; 64]| cards.map(|card| each[usize::from(card % 64)]).sum::<f32>();
        weights.stray_run * on_strays as f32 + weights.buried_wanted * buried as f32
            - reward(tops, &self.top)
            - reward(board.home.wanted, &self.wanted)
    }
}

/// What a card is worth now, against one that comes a draw sooner.
fn fade(weights: &Weights) -> f32 {
    1.0 / (1.0 + weights.haste.clamp(0.001, 0.9))
}
