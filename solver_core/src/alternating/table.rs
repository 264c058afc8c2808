//! A position, small enough to copy for every step.
//!
//! The *talon* is the waste, bottom first, and then the stock, next card first. Drawing never changes its order,
//! so a step plays any card that draws can reach: its count is one more than the draws that come first.

use crate::random::mix;
use crate::rules::{Card, FOUNDATION, Place, STOCK, Step, WASTE, rank};
use crate::wire::Request;

const MAX_PILES: usize = 8;
const TALON: usize = MAX_PILES;
/// These are numbered as in `engine/moves.py`.
pub const CELLS: [Place; 4] = [-4, -5, -6, -7];
pub const SUIT_FOUNDATIONS: [Place; 4] = [-8, -9, -10, -11];

#[derive(Clone, Copy)]
pub struct Table {
    /// The piles and then the talon, one after another.
    cards: [Card; 52],
    starts: [u8; TALON + 2],
    pile_count: u8,
    pub face_down: [u8; MAX_PILES],
    pub cells: [Card; 4],
    /// The height of each suit's foundation.
    pub home: [u8; 4],
    /// The most cards that a draw turns.
    pub draws: u8,
    /// How many cards of the talon are in the waste.
    pub turned: u8,
    /// How many at the end of the talon have not been seen yet.
    pub unseen: u8,
}

/// Suits come in the order `SHDC`, so `suit ^ 1` and `suit ^ 2` are of the other colour.
pub fn suit(card: Card) -> usize {
    usize::from(card / 16)
}

pub fn lies_on(card: Card, below: Card) -> bool {
    matches!((card + 1) ^ below, 16 | 32)
}

impl Table {
    pub fn read(request: &mut Request) -> Self {
        let (piles, draws) = (request.number(), request.number() as u8);
        let (turned, unseen) = (request.number() as u8, request.number() as u8);
        let (cells, home) = (request.fixed(), request.fixed());
        let (cards, starts, face_down) = ([0; 52], Default::default(), Default::default());
        let mut table =
            Self { cards, starts, pile_count: piles as u8, face_down, cells, home, draws, turned, unseen };
        for pile in 0..piles {
            table.face_down[pile] = request.number() as u8;
            table.append(pile, request.bytes());
        }
        table.append(TALON, request.bytes());
        table
    }

    pub fn piles(&self) -> impl Iterator<Item = (Place, &[Card])> {
        (0..self.pile_count).map(|pile| (pile as Place, self.row(pile.into())))
    }

    pub fn talon(&self) -> &[Card] {
        self.row(TALON)
    }

    pub fn cards_home(&self) -> usize {
        self.home.iter().sum::<u8>().into()
    }

    pub fn is_won(&self) -> bool {
        self.cards_home() == 52
    }

    pub fn hidden(&self) -> usize {
        (self.face_down.iter().sum::<u8>() + self.unseen).into()
    }

    pub fn fits_home(&self, card: Card) -> bool {
        self.home[suit(card)] + 1 == rank(card)
    }

    /// Whether the card can go home, and no win needs it on a pile. Whatever could lie on it can go home instead,
    /// and so can whatever could lie on that.
    pub fn is_safe(&self, card: Card) -> bool {
        let (height, rank) = (|other: usize| self.home[suit(card) ^ other], rank(card));
        self.fits_home(card) && rank <= height(1).min(height(2)) + 2 && rank <= height(3) + 3
    }

    /// The piles whose top card this one may lie on.
    pub fn parents(&self, card: Card) -> impl Iterator<Item = Place> {
        self.piles()
            .filter(move |(_, pile)| pile.last().is_some_and(|&top| lies_on(card, top)))
            .map(|(at, _)| at)
    }

    /// The first empty pile stands for them all.
    pub fn gap(&self) -> Option<Place> {
        self.piles().find(|(_, pile)| pile.is_empty()).map(|(place, _)| place)
    }

    /// How much of the talon is in the waste after one more draw.
    pub fn turned_after_draw(&self, turned: u8) -> u8 {
        let size = self.talon().len() as u8;
        if turned == size { 0 } else { size.min(turned + self.draws) }
    }

    pub fn play(&mut self, Step { source, target, count }: Step) {
        let (mut run, mut size) = ([0; 13], 1);
        match source {
            STOCK => return self.draw(),
            WASTE => {
                (1..count).for_each(|_| self.draw());
                self.turned -= 1;
                self.remove(TALON, self.turned.into(), &mut run[..1]);
            }
            0.. => {
                let (pile, count) = (source as usize, usize::from(count));
                let left = self.row(pile).len() - count;
                self.remove(pile, left, &mut run[..count]);
                self.face_down[pile] = self.face_down[pile].min(left.saturating_sub(1) as u8);
                size = count;
            }
            _ if CELLS.contains(&source) => {
                run[0] = std::mem::take(&mut self.cells[(CELLS[0] - source) as usize])
            }
            _ => {
                let suit = (SUIT_FOUNDATIONS[0] - source) as u8;
                run[0] = 16 * suit + self.home[usize::from(suit)];
                self.home[usize::from(suit)] -= 1;
            }
        }
        match target {
            FOUNDATION => self.home[suit(run[0])] += 1,
            0.. => self.append(target as usize, &run[..size]),
            _ => self.cells[(CELLS[0] - target) as usize] = run[0],
        }
    }

    /// Equal for positions that offer the same play: the order of piles and of cells makes no difference, nor does
    /// a place in the talon from which draws reach the same cards as they do from its start.
    pub fn key(&self) -> u64 {
        let of =
            |cards: &[Card], first: u64| cards.iter().fold(first, |key, &card| mix(key + u64::from(card)));
        let is_in_step =
            self.turned.is_multiple_of(self.draws.max(1)) || self.turned_after_draw(self.turned) == 0;
        let talon = of(self.talon(), 1 << 32 | if is_in_step { 0 } else { u64::from(self.turned) << 8 });
        let piles = self.piles().map(|(at, pile)| of(pile, u64::from(self.face_down[at as usize]) << 8));
        // The foundations hold every other card.
        piles.chain(self.cells.map(|card| mix(u64::from(card) << 16))).fold(talon, u64::wrapping_add)
    }

    /// The same position with its hidden cards changed.
    pub fn with_hidden(&self, change: impl FnOnce(&mut [Card])) -> Self {
        let end = self.starts[TALON + 1];
        let under_piles =
            self.starts.iter().zip(self.face_down).flat_map(|(&start, down)| start..start + down);
        let places: Vec<_> = under_piles.chain(end - self.unseen..end).map(usize::from).collect();
        let mut cards: Vec<_> = places.iter().map(|&place| self.cards[place]).collect();
        change(&mut cards);
        let mut table = *self;
        places.into_iter().zip(cards).for_each(|(place, card)| table.cards[place] = card);
        table
    }

    fn draw(&mut self) {
        self.turned = self.turned_after_draw(self.turned);
        self.unseen = self.unseen.min(self.talon().len() as u8 - self.turned);
    }

    fn row(&self, row: usize) -> &[Card] {
        &self.cards[self.starts[row].into()..self.starts[row + 1].into()]
    }

    fn remove(&mut self, row: usize, index: usize, taken: &mut [Card]) {
        let start = usize::from(self.starts[row]) + index;
        taken.copy_from_slice(&self.cards[start..start + taken.len()]);
        self.cards.copy_within(start + taken.len().., start);
        self.starts[row + 1..].iter_mut().for_each(|later| *later -= taken.len() as u8);
    }

    fn append(&mut self, row: usize, cards: &[Card]) {
        let end = usize::from(self.starts[row + 1]);
        self.cards.copy_within(end..52 - cards.len(), end + cards.len());
        self.cards[end..end + cards.len()].copy_from_slice(cards);
        self.starts[row + 1..].iter_mut().for_each(|later| *later += cards.len() as u8);
    }
}
