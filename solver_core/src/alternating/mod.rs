//! The searches for FreeCell and Klondike, whose piles are built in alternating colours from one deck.

mod freecell;
mod frontier;
mod klondike;
mod player;
mod search;
mod table;

use std::cell::RefCell;

use crate::random::{Random, mix};
use crate::rules::Step;
use crate::serve;
use crate::wire::{Answer, Request};
use player::{Player, Skill};
use search::Search;
use table::Table;

/// What a player notices of a position. Each is worse the larger it is.
pub type Looks = [f32; 5];

fn weigh(looks: Looks, weights: Looks) -> f32 {
    looks.into_iter().zip(weights).map(|(look, weight)| look * weight).sum()
}

fn shaken(weights: Looks, spread: f32, random: &mut Random) -> Looks {
    weights.map(|weight| weight * (spread * random.bell()).exp())
}

/// What the searches ask of a game.
pub trait Game {
    /// Every step that a win could need.
    fn steps(&self, table: &Table, steps: &mut Vec<Step>);

    /// A step that is certainly as good as any other.
    fn forced_step(&self, table: &Table) -> Option<Step>;

    /// It is 0 or more, and no step raises it. So a step that lowers it is progress.
    fn work_left(&self, table: &Table) -> usize;

    /// What stands between the position and a win, to someone who sees every card.
    fn obstacles(&self, table: &Table) -> Looks;

    fn obstacle_weights(&self, table: &Table) -> Looks;

    /// It reads no hidden card.
    fn looks(&self, table: &Table) -> Looks;

    /// What each of the looks costs to a careless player, and to a careful one.
    fn weights(&self) -> (Looks, Looks);

    /// How many positions a player goes on from, for each unit of foresight.
    fn breadth(&self) -> usize {
        1
    }
}

thread_local!(static SEARCH: RefCell<Option<Search>> = RefCell::default());

fn read_position(request: &mut Request) -> (&'static dyn Game, Table) {
    let game: &dyn Game = if request.number() == 0 { &freecell::FreeCell } else { &klondike::Klondike };
    (game, Table::read(request))
}

fn read_player(request: &mut Request) -> (Player, Table) {
    let (game, table) = read_position(request);
    let (foresight, is_careful) = (request.number(), request.number() != 0);
    let skill = Skill { foresight, is_careful, whim: request.real(), spread: request.real() };
    (Player::new(game, skill, Random(request.seed())), table)
}

/// Takes a position, how far to shake the weights, a seed, and a number of positions to look at.
/// Answers with an `Outcome`.
#[unsafe(no_mangle)]
pub extern "C" fn begin_alternating() -> u64 {
    serve(|request| {
        let (game, table) = read_position(request);
        let weights = shaken(game.obstacle_weights(&table), request.real(), &mut Random(request.seed()));
        SEARCH.take();
        SEARCH.with_borrow_mut(|slot| {
            slot.insert(Search::new(game, table, weights)).advance(request.number()).into()
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn advance_alternating() -> u64 {
    serve(|request| {
        SEARCH.with_borrow_mut(|slot| slot.as_mut().expect("it has begun").advance(request.number()).into())
    })
}

/// Takes a position, a skill and a seed. Answers with the steps to play next, or none to give up.
#[unsafe(no_mangle)]
pub extern "C" fn alternating_turn() -> u64 {
    serve(|request| {
        let (mut player, table) = read_player(request);
        Answer(0.0, player.turn(&table))
    })
}

/// Takes a position, a skill and a seed. Answers with 1 and the steps of a win, or else with 0.
#[unsafe(no_mangle)]
pub extern "C" fn alternating_play_out() -> u64 {
    serve(|request| {
        let (mut player, table) = read_player(request);
        player.play_out(table).map_or(Answer(0.0, Vec::new()), |steps| Answer(1.0, steps))
    })
}

/// Takes a position, a skill, a seed, a number of games, and any steps that they all begin with. Each game has the
/// hidden cards in a new order, which depends only on the seed. Answers with how many were won.
#[unsafe(no_mangle)]
pub extern "C" fn alternating_sample() -> u64 {
    serve(|request| {
        let (mut player, start) = read_player(request);
        let (games, opening) = (request.number(), request.steps());
        let mut shuffler = Random(mix(player.random.bits()));
        let won = (0..games).filter(|_| {
            let mut table = start.with_hidden(|cards| {
                cards.sort_unstable();
                shuffler.shuffle(cards);
            });
            opening.iter().for_each(|&step| table.play(step));
            player.play_out(table).is_some()
        });
        Answer(won.count() as f32, Vec::new())
    })
}
