//! A position without its stock, small enough to copy for every step.

use crate::rules::{Card, CardSet, FOUNDATION, MAX_PILES, Place, Rules, Step, Tally, WASTE, rank};
use crate::stacks::{EMPTY, Pile, Stacks, WasteId};

#[derive(Clone, Copy, Default)]
pub struct Home {
    /// Rank 0 counts as all home, so that an ace is no special case.
    pub copies: Tally,
    /// The cards that a foundation would take.
    pub wanted: CardSet,
    /// Those of them on which nothing can ever lie, since every copy of the card below is home.
    pub safe: CardSet,
}

impl Home {
    pub fn add(&mut self, card: Card, decks: u8) {
        self.copies.add(card);
        let copies = self.copies.get(card);
        if rank(card) > 0 {
            self.wanted.put(card, self.copies.get(card - 1) > copies);
        }
        if rank(card) < 13 {
            self.wanted.put(card + 1, copies > self.copies.get(card + 1));
            self.safe.put(card + 1, copies == decks);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Board {
    pub piles: [Pile; MAX_PILES],
    pub home: Home,
    /// The sum of the piles' keys, which is the same in any order of the piles.
    pub piles_key: u64,
    pub waste: WasteId,
    pub gaps: u8,
}

/// A game's rules with the stacks of one search: all that is needed to read a board and to change it.
pub struct Table {
    pub rules: Rules,
    pub stacks: Stacks,
}

impl Table {
    pub fn piles<'a>(&self, board: &'a Board) -> impl Iterator<Item = (Place, Pile)> + use<'a> {
        (0..).zip(board.piles[..self.rules.piles].iter().copied())
    }

    /// The piles with this card on top. With 0, the empty piles.
    pub fn topped_by<'a>(&self, board: &'a Board, card: Card) -> impl Iterator<Item = Place> + use<'a> {
        self.piles(board).filter(move |(_, pile)| pile.top() == card).map(|(place, _)| place)
    }

    pub fn first_gap(&self, board: &Board) -> Option<Place> {
        if board.gaps > 0 { self.topped_by(board, 0).next() } else { None }
    }

    pub fn tops(&self, board: &Board) -> CardSet {
        CardSet(self.piles(board).fold(0, |set, (_, pile)| set | 1 << pile.top()) & !1)
    }

    pub fn top(&self, board: &Board, place: Place) -> Card {
        if place == WASTE { self.stacks.waste(board.waste).top } else { board.piles[place as usize].top() }
    }

    pub fn key(&self, board: &Board) -> u64 {
        board.piles_key.wrapping_add(self.stacks.waste(board.waste).key)
    }

    /// Whether no card is left in sight.
    pub fn is_clear(&self, board: &Board) -> bool {
        board.waste == 0 && usize::from(board.gaps) == self.rules.piles
    }

    /// Falls with every step that cannot be undone, and stays the same with any other.
    pub fn work_left(&self, board: &Board) -> u32 {
        let in_pile = |pile| {
            let footing = self.stacks.footing(pile);
            u32::from(self.stacks.run(pile)) + u32::from(footing.covers) + u32::from(footing.depth)
        };
        let in_piles: u32 =
            self.piles(board).filter(|&(_, pile)| pile != EMPTY).map(|(_, pile)| in_pile(pile)).sum();
        in_piles + 2 * u32::from(self.stacks.waste(board.waste).size)
    }

    pub fn draw(&mut self, board: &mut Board, card: Card, lateness: f32) {
        board.waste = self.stacks.waste_with(board.waste, card, lateness);
    }

    /// Play a step that is known to be legal, and is no draw.
    pub fn play(&self, board: &mut Board, Step { source, target, count }: Step) {
        let top = self.top(board, source);
        if source == WASTE {
            board.waste = self.stacks.waste(board.waste).below;
        } else {
            let pile = board.piles[source as usize];
            let footing = self.stacks.footing(pile);
            board.set(
                source,
                if top + count > footing.head { footing.below } else { pile.with_top(top + count) },
            );
        }
        if target == FOUNDATION {
            board.home.add(top, self.rules.decks);
        } else {
            let onto = board.piles[target as usize];
            board.set(
                target,
                if onto == EMPTY { Pile::on_floor(top + count - 1, top) } else { onto.with_top(top) },
            );
        }
    }

    /// A step that takes home a card which is certainly of no more use.
    pub fn safe_step(&self, board: &Board) -> Option<Step> {
        let safe = board.home.safe;
        let source = if safe.has(self.top(board, WASTE)) {
            WASTE
        } else {
            self.piles(board).find(|(_, pile)| safe.has(pile.top()))?.0
        };
        Some(Step::new(source, FOUNDATION, 1))
    }
}

impl Board {
    pub fn of(piles: &[Pile], waste: WasteId, home: Home) -> Self {
        let mut board = Self { waste, home, gaps: piles.len() as u8, ..Self::default() };
        (0..).zip(piles).for_each(|(place, &pile)| board.set(place, pile));
        board
    }

    fn set(&mut self, place: Place, pile: Pile) {
        let old = std::mem::replace(&mut self.piles[place as usize], pile);
        self.piles_key = self.piles_key.wrapping_add(pile.key()).wrapping_sub(old.key());
        self.gaps = self.gaps + u8::from(pile == EMPTY) - u8::from(old == EMPTY);
    }
}
