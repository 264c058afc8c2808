//! Cards, steps and a game's row of data, numbered as in `solver/forty_thieves/position.py`.

/// 16 times the suit, plus the rank. So `card + 1` is the card that it may lie on. 0 is no card.
pub type Card = u8;

/// A pile's number, or one of the three below.
pub type Place = i8;
pub const STOCK: Place = -3;
pub const WASTE: Place = -2;
pub const FOUNDATION: Place = -1;

pub const MAX_PILES: usize = 24;

/// Like a move, but it may carry a run that the rules move card by card.
#[derive(Clone, Copy)]
pub struct Step {
    pub source: Place,
    pub target: Place,
    pub count: u8,
}

pub const DRAW: Step = Step::new(STOCK, WASTE, 1);

impl Step {
    pub const fn new(source: Place, target: Place, count: u8) -> Self {
        Self { source, target, count }
    }
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub decks: u8,
    pub piles: usize,
    pub moves_runs: bool,
    /// The size of the stock at the deal.
    pub full_stock: usize,
}

impl Rules {
    /// The longest run that can be moved with this many empty piles to rest cards in.
    pub fn reach(&self, spare_piles: usize) -> u8 {
        if self.moves_runs { 13 } else { 1 << spare_piles.min(4) }
    }

    /// From -1 with the whole stock to come, to 1 with none.
    pub fn lateness(&self, stock_left: usize) -> f32 {
        1.0 - 2.0 * stock_left as f32 / self.full_stock.max(1) as f32
    }
}

pub fn rank(card: Card) -> u8 {
    card % 16
}

/// How early a card is needed: from 1 for an ace to 0 for a king.
pub fn low(card: Card) -> f32 {
    f32::from(13 - rank(card)) * (1.0 / 12.0)
}

/// A set of cards, with a bit for each.
#[derive(Clone, Copy, Default)]
pub struct CardSet(pub u64);

impl CardSet {
    pub fn has(self, card: Card) -> bool {
        self.0 >> card & 1 == 1
    }

    pub fn put(&mut self, card: Card, is_in: bool) {
        self.0 = self.0 & !(1 << card) | u64::from(is_in) << card;
    }
}

impl Iterator for CardSet {
    type Item = Card;

    fn next(&mut self) -> Option<Card> {
        let card = (self.0 != 0).then(|| self.0.trailing_zeros() as Card)?;
        self.0 &= self.0 - 1;
        Some(card)
    }
}

/// How many copies there are of each card: four bits for each.
#[derive(Clone, Copy, Default)]
pub struct Tally(pub [u64; 4]);

impl Tally {
    pub fn of(cards: &[Card]) -> Self {
        let mut tally = Self::default();
        cards.iter().for_each(|&card| tally.add(card));
        tally
    }

    pub fn get(&self, card: Card) -> u8 {
        (self.0[usize::from(card / 16 % 4)] >> (4 * rank(card)) & 15) as u8
    }

    pub fn add(&mut self, card: Card) {
        self.0[usize::from(card / 16 % 4)] += 1 << (4 * rank(card));
    }

    pub fn remove(&mut self, card: Card) {
        self.0[usize::from(card / 16 % 4)] -= 1 << (4 * rank(card));
    }
}
