//! Klondike. Two kinds of move are left out, which Blake and Gent prove that no win needs ("The Winnability of
//! Klondike Solitaire and Many Other Patience Games"):
//!
//! - any other move, while a card on a pile is safe to send home;
//! - moving part of a run, unless the card that this uncovers can go home.
//!
//! When draws turn three, taking a card from the waste changes which others can be reached. It is never forced.

use super::table::{SUIT_FOUNDATIONS, Table, lies_on, suit};
use super::{Game, Looks};
use crate::rules::{Card, FOUNDATION, Place, Step, WASTE, rank};

pub struct Klondike;

impl Game for Klondike {
    fn steps(&self, table: &Table, steps: &mut Vec<Step>) {
        let gap = table.gap();
        let onto_piles = |card: Card| table.parents(card).chain(gap.filter(|_| rank(card) == 13));
        let anywhere =
            |card: Card| table.fits_home(card).then_some(FOUNDATION).into_iter().chain(onto_piles(card));
        for (suit, height) in (0..).zip(table.home).filter(|&(_, height)| height > 0) {
            let source = SUIT_FOUNDATIONS[usize::from(suit)];
            steps.extend(onto_piles(16 * suit + height).map(|target| Step::new(source, target, 1)));
        }
        for (draws, card) in within_reach(table) {
            steps.extend(anywhere(card).map(|target| Step::new(WASTE, target, draws + 1)));
        }
        for (source, pile) in table.piles() {
            let first_up = usize::from(table.face_down[source as usize]);
            if pile.last().is_some_and(|&top| table.fits_home(top)) {
                steps.push(Step::new(source, FOUNDATION, 1));
            }
            for index in first_up..pile.len() {
                let is_settled = index == 0 && rank(pile[0]) == 13;
                if !is_settled && (index == first_up || table.fits_home(pile[index - 1])) {
                    let count = (pile.len() - index) as u8;
                    steps.extend(onto_piles(pile[index]).map(|target| Step::new(source, target, count)));
                }
            }
        }
    }

    fn forced_step(&self, table: &Table) -> Option<Step> {
        let waste = &table.talon()[..if table.draws == 1 { table.turned.into() } else { 0 }];
        let mut rows = table.piles().chain([(WASTE as Place, waste)]);
        let (source, _) = rows.find(|(_, cards)| cards.last().is_some_and(|&top| table.is_safe(top)))?;
        Some(Step::new(source, FOUNDATION, 1))
    }

    fn work_left(&self, table: &Table) -> usize {
        table.hidden() + table.talon().len()
    }

    fn obstacles(&self, table: &Table) -> Looks {
        let (mut over_its_suit, mut over_its_parent) = (0, 0);
        for (place, pile) in table.piles() {
            for (index, &card) in
                pile.iter().enumerate().take(usize::from(table.face_down[place as usize]) + 1)
            {
                // Such a card cannot wait to go home, or has lost one of its two places.
                let under = &pile[..index];
                over_its_suit +=
                    usize::from(under.iter().any(|&other| suit(other) == suit(card) && other < card));
                over_its_parent += under.iter().filter(|&&other| lies_on(card, other)).count();
            }
        }
        [52 - table.cards_home(), table.talon().len(), table.hidden(), over_its_suit, over_its_parent]
            .map(|count| count as f32)
    }

    /// When draws turn one, a card is as well off in the talon as anywhere.
    fn obstacle_weights(&self, table: &Table) -> Looks {
        [1.0, f32::from(table.draws - 1), 5.0, 3.0, 2.0]
    }

    fn looks(&self, table: &Table) -> Looks {
        let down = table.face_down.map(usize::from);
        let (lowest, home) = (table.home.into_iter().min().unwrap_or(0), table.home.into_iter());
        let far_ahead = home.map(|height| usize::from(height.saturating_sub(lowest + 2))).sum();
        let depths = down.iter().map(|cards| cards * cards).sum();
        [down.iter().sum(), depths, table.talon().len(), 52 - table.cards_home(), far_ahead]
            .map(|count| count as f32)
    }

    /// A careful player leaves a card in the talon until it is of use.
    fn weights(&self) -> (Looks, Looks) {
        ([3.0, 0.1, 1.5, 1.2, 0.0], [8.0, 0.2, 0.0, 0.3, 0.5])
    }
}

/// Each card that is on top of the waste now or after some draws, with how many. None that is unseen.
fn within_reach(table: &Table) -> impl Iterator<Item = (u8, Card)> {
    let (mut turned, mut visited) = (table.turned, 0_u64);
    let places = (0..).map_while(move |draws| {
        let (now, is_new) = (turned, visited >> turned & 1 == 0);
        (turned, visited) = (table.turned_after_draw(now), visited | 1 << now);
        (is_new && (draws == 0 || table.unseen == 0)).then_some((draws, now))
    });
    places
        .filter(|&(_, turned)| turned > 0)
        .map(|(draws, turned)| (draws, table.talon()[usize::from(turned) - 1]))
}
