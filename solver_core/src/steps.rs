//! Which steps a search tries. The first empty pile stands for them all, and draws are left to the caller.

use crate::board::{Board, Table};
use crate::rules::{CardSet, FOUNDATION, Place, Step, WASTE};
use crate::stacks::EMPTY;

/// Every legal move.
pub fn legal(table: &Table, board: &Board, mut offer: impl FnMut(Step)) {
    let (tops, gap) = (table.tops(board), table.first_gap(board));
    from_waste(table, board, tops, gap, &mut offer);
    for (source, pile) in table.piles(board).filter(|&(_, pile)| pile != EMPTY) {
        if board.home.wanted.has(pile.top()) {
            offer(Step::new(source, FOUNDATION, 1));
        }
        let run = table.stacks.run(pile);
        for count in 1..=if table.rules.moves_runs { run } else { 1 } {
            if tops.has(pile.top() + count) {
                table.topped_by(board, pile.top() + count).for_each(|to| offer(Step::new(source, to, count)));
            }
            if let Some(gap) = gap
                && (count < run || table.stacks.footing(pile).below != EMPTY)
            {
                offer(Step::new(source, gap, count));
            }
        }
    }
}

/// When part of a run is worth moving.
#[derive(Clone, Copy, PartialEq)]
pub enum Splits {
    Never,
    /// When the card that it uncovers can go home.
    ToGoHome,
    /// Also when the run is too long to move whole. That seldom helps, and crowds out better steps.
    Thorough,
}

/// The steps that a player would think of. A run goes in one, if the empty piles allow it.
pub fn likely(table: &Table, board: &Board, tops: CardSet, splits: Splits, mut offer: impl FnMut(Step)) {
    let (gaps, gap, wanted) = (usize::from(board.gaps), table.first_gap(board), board.home.wanted);
    let (reach, gap_reach) = (table.rules.reach(gaps), table.rules.reach(gaps.saturating_sub(1)));
    from_waste(table, board, tops, gap, &mut offer);
    for (source, pile) in table.piles(board).filter(|&(_, pile)| pile != EMPTY) {
        let (top, run) = (pile.top(), table.stacks.run(pile));
        if wanted.has(top) {
            offer(Step::new(source, FOUNDATION, 1));
        }
        let shortest = if splits == Splits::Never { run } else { 1 };
        for count in shortest..=run.min(reach) {
            let (whole, frees) = (count == run, count < run && wanted.has(top + count));
            if (whole || frees || (splits == Splits::Thorough && run > reach)) && tops.has(top + count) {
                table.topped_by(board, top + count).for_each(|to| offer(Step::new(source, to, count)));
            }
            if let Some(gap) = gap
                && count <= gap_reach
                && (frees || (whole && table.stacks.footing(pile).below != EMPTY))
            {
                offer(Step::new(source, gap, count));
            }
        }
    }
}

fn from_waste(table: &Table, board: &Board, tops: CardSet, gap: Option<Place>, offer: &mut impl FnMut(Step)) {
    let card = table.top(board, WASTE);
    if card == 0 {
        return;
    }
    if board.home.wanted.has(card) {
        offer(Step::new(WASTE, FOUNDATION, 1));
    }
    if tops.has(card + 1) {
        table.topped_by(board, card + 1).for_each(|target| offer(Step::new(WASTE, target, 1)));
    }
    if let Some(gap) = gap {
        offer(Step::new(WASTE, gap, 1));
    }
}
