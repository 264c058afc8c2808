//! How far a position looks from a win. `solver/weights.py` says what each weight means.

use crate::board::{Board, Table};
use crate::random::Random;
use crate::rules::{Card, FOUNDATION, MAX_PILES, Step, WASTE, low};
use crate::stacks::{EMPTY, Footing, Waste};

macro_rules! weights {
    ($($name:ident)*) => {
        #[derive(Clone, Copy)]
        pub struct Weights { $(pub $name: f32,)* }

        impl Weights {
            pub fn read(mut next: impl FnMut() -> f32) -> Self {
                Self { $($name: next(),)* }
            }

            /// The same judgement with other weights.
            pub fn shaken(&self, random: &mut Random, spread: f32) -> Self {
                let mut shake = |weight: f32| {
                    if spread == 0.0 || weight == 0.0 { weight } else { weight * (spread * random.bell()).exp() }
                };
                Self { $($name: shake(self.$name),)* }
            }
        }
    };
}

// In the order of the fields in `solver/weights.py`.
weights! {
    card card_low floor_low
    stray stray_low stray_depth stray_buries stray_blocks
    gap gap_decay gap_each
    waste waste_low waste_late waste_run waste_twin stranded stranded_run stranded_before
    effort
    stray_run buried_wanted landing landing_soon homing_soon haste chain
    momentum same_shape same_progress
}

/// The part of a position's cost that is kept up step by step. Only differences matter.
pub struct Prices {
    pub weights: Weights,
    /// The reward for one more empty pile, by how many there are.
    next_gap: [f32; MAX_PILES + 1],
}

impl Prices {
    pub fn new(weights: Weights) -> Self {
        let mut fading = weights.gap;
        let next_gap = std::array::from_fn(|_| {
            let reward = fading + weights.gap_each;
            fading *= weights.gap_decay.min(1.0);
            reward
        });
        Self { weights, next_gap }
    }

    /// What the top card of a waste costs.
    pub fn waste(&self, waste: &Waste) -> f32 {
        let weights = &self.weights;
        weights.waste + weights.waste_low * low(waste.top) + weights.waste_late * waste.lateness
            - weights.waste_run * f32::from(waste.in_run)
            + weights.waste_twin * f32::from(waste.copies.get(waste.top) - 1)
            + weights.stranded * f32::from(waste.strands.0)
            + weights.stranded_run * f32::from(waste.strands.1)
            + weights.stranded_before * f32::from(waste.stranded_before)
    }

    /// The whole cost of a position.
    pub fn board(&self, table: &Table, board: &Board) -> f32 {
        let mut cost = -self.next_gap[..usize::from(board.gaps)].iter().sum::<f32>();
        for (_, mut pile) in table.piles(board) {
            while pile != EMPTY {
                let footing = table.stacks.footing(pile);
                cost += (pile.top()..=footing.head).map(|card| self.card(card)).sum::<f32>();
                cost += if footing.below == EMPTY { self.floor(footing.head) } else { self.stray(footing) };
                pile = footing.below;
            }
        }
        let mut waste = table.stacks.waste(board.waste);
        while waste.size > 0 {
            cost += self.waste(waste);
            waste = table.stacks.waste(waste.below);
        }
        cost
    }

    /// How much a step that is no draw changes the cost.
    pub fn change(&self, table: &Table, board: &Board, step: Step) -> f32 {
        let (top, mut gaps) = (table.top(board, step.source), usize::from(board.gaps));
        let mut change = self.weights.effort;
        if step.target == FOUNDATION {
            change -= self.card(top);
        } else if board.piles[step.target as usize] == EMPTY {
            gaps -= 1;
            change += self.next_gap[gaps] + self.floor(top + step.count - 1);
        }
        if step.source == WASTE {
            return change + self.card(top) - self.waste(table.stacks.waste(board.waste));
        }
        let footing = table.stacks.footing(board.piles[step.source as usize]);
        if top + step.count <= footing.head {
            change
        } else if footing.below == EMPTY {
            change - self.floor(footing.head) - self.next_gap[gaps]
        } else {
            change - self.stray(footing)
        }
    }

    fn card(&self, card: Card) -> f32 {
        self.weights.card + self.weights.card_low * low(card)
    }

    fn floor(&self, card: Card) -> f32 {
        self.weights.floor_low * low(card)
    }

    fn stray(&self, footing: &Footing) -> f32 {
        let weights = &self.weights;
        weights.stray
            + weights.stray_low * low(footing.head)
            + weights.stray_depth * f32::from(footing.depth - 1)
            + weights.stray_buries * footing.buries
            + weights.stray_blocks * f32::from(footing.blocks)
    }
}
