//! What the positions of one search share, so that each is small: the lower parts of piles, and the wastes.
//!
//! Only a pile's top run can change. So a pile is two numbers: its top card, and a *footing*, which is the
//! first card of that run with all that lies beneath. No move makes a new footing, except on an empty pile.

use crate::random::mix;
use crate::rules::{Card, CardSet, Tally, low, rank};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pile(u16);

pub const EMPTY: Pile = Pile(0);

impl Pile {
    pub fn top(self) -> Card {
        (self.0 % 64) as Card
    }

    /// The same footing, with its run made longer or shorter.
    pub fn with_top(self, top: Card) -> Self {
        Self(self.0 & !63 | u16::from(top))
    }

    /// A run by itself in a pile.
    pub fn on_floor(head: Card, top: Card) -> Self {
        Self(u16::from(head) << 6 | u16::from(top))
    }

    pub fn key(self) -> u64 {
        mix(u64::from(self.0))
    }

    /// A key that ignores what moves to and fro: all but the first card of the top run.
    pub fn shape(self) -> u64 {
        u64::from(self.0 / 64).pow(3)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Footing {
    pub head: Card,
    pub below: Pile,
    /// How many runs lie beneath.
    pub depth: u8,
    /// How many cards lie beneath.
    pub covers: u8,
    /// How many of them are lower cards of the head's suit.
    pub blocks: u8,
    /// Their summed `low`.
    pub buries: f32,
    pub beneath: CardSet,
}

/// The number of a waste. 0 is the empty one.
pub type WasteId = u32;

#[derive(Clone, Copy, Default)]
pub struct Waste {
    pub top: Card,
    pub below: WasteId,
    pub key: u64,
    pub size: u16,
    pub lateness: f32,
    /// Whether the top card lies on its predecessor, so that the two come off as a run.
    pub in_run: bool,
    /// How many more cards must wait in the tableau on account of the top one, and in how many more runs.
    pub strands: (i8, i8),
    /// The runs that the cards beneath strand.
    pub stranded_before: i16,
    pub copies: Tally,
    /// The latest waste made from this one. Most positions ask for the same.
    above: WasteId,
}

pub struct Stacks {
    footings: Vec<Footing>,
    wastes: Vec<Waste>,
}

impl Stacks {
    pub fn new() -> Self {
        let footings = (0..64).map(|head| Footing { head, ..Footing::default() }).collect();
        Self { footings, wastes: vec![Waste::default()] }
    }

    pub fn footing(&self, pile: Pile) -> &Footing {
        &self.footings[usize::from(pile.0 / 64)]
    }

    /// How many cards at the top of a pile run down in suit.
    pub fn run(&self, pile: Pile) -> u8 {
        self.footing(pile).head - pile.top() + 1
    }

    pub fn waste(&self, id: WasteId) -> &Waste {
        &self.wastes[id as usize]
    }

    pub fn pile_of(&mut self, cards: &[Card]) -> Pile {
        let mut pile = EMPTY;
        for (height, &head) in cards.iter().enumerate() {
            let beneath = &cards[..height];
            pile = if pile == EMPTY {
                Pile::on_floor(head, head)
            } else if pile.top() == head + 1 {
                pile.with_top(head)
            } else {
                self.footings.push(Footing {
                    head,
                    below: pile,
                    depth: self.footing(pile).depth.saturating_add(1),
                    covers: height.min(255) as u8,
                    blocks: beneath.iter().filter(|&&card| card / 16 == head / 16 && card < head).count()
                        as u8,
                    buries: beneath.iter().map(|&card| low(card)).sum(),
                    beneath: CardSet(beneath.iter().fold(0, |set, card| set | 1 << card)),
                });
                Pile((self.footings.len() as u16 - 1) << 6).with_top(head)
            };
        }
        pile
    }

    pub fn waste_with(&mut self, below: WasteId, top: Card, lateness: f32) -> WasteId {
        let under = self.waste(below);
        let latest = self.waste(under.above);
        if latest.top == top && latest.lateness == lateness {
            return under.above;
        }
        let mut copies = under.copies;
        copies.add(top);
        let (before, after) = (stranded(&under.copies, top), stranded(&copies, top));
        self.wastes.push(Waste {
            top,
            below,
            key: mix(under.key.wrapping_add(u64::from(top) << 32)),
            size: under.size + 1,
            lateness,
            in_run: under.top == top - 1,
            strands: ((after.0 - before.0) as i8, (after.1 - before.1) as i8),
            stranded_before: under.stranded_before + i16::from(under.strands.1),
            copies,
            above: 0,
        });
        let id = self.wastes.len() as WasteId - 1;
        self.wastes[below as usize].above = id;
        id
    }

    /// Forget the wastes that were made after this one.
    pub fn rewind(&mut self, last: WasteId) {
        self.wastes.truncate(last as usize + 1);
        self.wastes.iter_mut().for_each(|waste| waste.above = 0);
    }
}

/// The cards of one suit that must wait in the tableau for those in the waste, and the fewest runs to hold them.
///
/// Each buried copy of a card stops one foundation, and so one copy of every higher card.
fn stranded(buried: &Tally, of_suit: Card) -> (i32, i32) {
    let ace = of_suit - rank(of_suit) + 1;
    let (mut cards, mut runs, mut stopped, mut previous) = (0, 0, 0, 0);
    for card in ace..ace + 13 {
        let copies = i32::from(buried.get(card));
        stopped = stopped.max(copies);
        let waiting = stopped - copies;
        cards += waiting;
        runs += (waiting - previous).max(0);
        previous = waiting;
    }
    (cards, runs)
}
