//! FreeCell. No single move is left out but one that only changes which empty pile or cell is used.

use super::table::{CELLS, Table, lies_on, suit};
use super::{Game, Looks};
use crate::rules::{Card, FOUNDATION, Place, Step, rank};

pub struct FreeCell;

impl Game for FreeCell {
    fn steps(&self, table: &Table, steps: &mut Vec<Step>) {
        let (gap, free_cell) = (table.gap(), table.cells.iter().position(|&card| card == 0));
        // The longest run that can go to another pile, a card at a time.
        let reach = (free_cells(table) + 1) << gaps(table);
        for (source, card) in loose_cards(table) {
            if table.fits_home(card) {
                steps.push(Step::new(source, FOUNDATION, 1));
            }
            if source < 0 {
                steps.extend(table.parents(card).chain(gap).map(|target| Step::new(source, target, 1)));
            } else if let Some(cell) = free_cell {
                steps.push(Step::new(source, CELLS[cell], 1));
            }
        }
        for (source, pile) in table.piles().filter(|(_, pile)| !pile.is_empty()) {
            let run = 1 + pile.windows(2).rev().take_while(|pair| lies_on(pair[1], pair[0])).count();
            for count in 1..=run.min(reach) {
                let is_worth_a_gap =
                    count < pile.len() && (count == 1 || (count == run && count <= reach / 2));
                let targets = table.parents(pile[pile.len() - count]).chain(gap.filter(|_| is_worth_a_gap));
                steps.extend(targets.map(|target| Step::new(source, target, count as u8)));
            }
        }
    }

    fn forced_step(&self, table: &Table) -> Option<Step> {
        // No card comes back, so one is also safe when nothing is left that could lie on it.
        let is_bare = |card| [1, 2].iter().all(|other| table.home[suit(card) ^ other] + 1 >= rank(card));
        loose_cards(table)
            .find(|&(_, card)| table.is_safe(card) || (table.fits_home(card) && is_bare(card)))
            .map(|(source, _)| Step::new(source, FOUNDATION, 1))
    }

    fn work_left(&self, table: &Table) -> usize {
        52 - table.cards_home() + breaks(table)
    }

    fn obstacles(&self, table: &Table) -> Looks {
        self.looks(table)
    }

    fn obstacle_weights(&self, _: &Table) -> Looks {
        self.weights().1
    }

    fn looks(&self, table: &Table) -> Looks {
        let (mut in_the_way, mut on_wanted) = (0, 0);
        for (_, pile) in table.piles() {
            let mut lowest = 13;
            for (index, &card) in pile.iter().enumerate() {
                in_the_way += usize::from(rank(card) > lowest);
                lowest = lowest.min(rank(card));
                on_wanted += if table.fits_home(card) { pile.len() - 1 - index } else { 0 };
            }
        }
        let crowding = 4 - free_cells(table) + 2 * table.piles().filter(|(_, pile)| !pile.is_empty()).count();
        [52 - table.cards_home(), in_the_way, on_wanted, breaks(table), crowding].map(|count| count as f32)
    }

    fn weights(&self) -> (Looks, Looks) {
        ([2.0, 0.2, 1.0, 1.0, 0.8], [2.0, 2.0, 1.0, 1.0, 2.0])
    }

    /// With every card in view, anyone plans further.
    fn breadth(&self) -> usize {
        6
    }
}

/// Those in cells, and the top card of each pile.
fn loose_cards(table: &Table) -> impl Iterator<Item = (Place, Card)> {
    let tops = table.piles().filter_map(|(place, pile)| Some((place, *pile.last()?)));
    CELLS.into_iter().zip(table.cells).filter(|&(_, card)| card != 0).chain(tops)
}

fn free_cells(table: &Table) -> usize {
    table.cells.iter().filter(|&&card| card == 0).count()
}

fn gaps(table: &Table) -> usize {
    table.piles().filter(|(_, pile)| pile.is_empty()).count()
}

/// How many cards lie on one that they could not be put back on.
fn breaks(table: &Table) -> usize {
    table.piles().flat_map(|(_, pile)| pile.windows(2)).filter(|pair| !lies_on(pair[1], pair[0])).count()
}
