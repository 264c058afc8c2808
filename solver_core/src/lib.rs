//! The inner loops of the solver, compiled to WebAssembly by `scripts/build-core`.
//!
//! The module imports nothing, so it has no clock and no I/O. Long searches go on a slice at a time, and Python
//! decides when to stop. A caller writes a request at `reserve`, calls a function, and reads the answer back.
//!
//! The functions here are for the Forty Thieves family. `alternating` has those for FreeCell and Klondike.

mod alternating;
mod beam;
mod blind;
mod board;
mod exact;
mod explore;
mod outlook;
mod prices;
mod random;
mod rules;
mod stacks;
mod steps;
mod trail;
mod wire;

use std::cell::RefCell;

use beam::Sweep;
use blind::{Player, Unseen};
use exact::ExactSearch;
use explore::{Explorer, Node};
use random::{Random, mix};
use rules::Card;
use wire::{Answer, Position, Request};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SWEEP: RefCell<Option<Sweep>> = RefCell::default();
    static EXACT: RefCell<Option<ExactSearch>> = RefCell::default();
}

/// Where to write requests of up to this size. It holds until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(size: usize) -> *const u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(size, 0);
        bytes.as_ptr()
    })
}

/// Returns the answer's address in the high half, and its size in the low.
fn serve(handle: impl FnOnce(&mut Request) -> Answer) -> u64 {
    thread_local!(static ANSWER: RefCell<Vec<u8>> = RefCell::default());
    let answer = BUFFER.with_borrow(|bytes| handle(&mut Request(bytes)));
    ANSWER.with_borrow_mut(|bytes| {
        answer.write(bytes);
        (bytes.as_ptr() as u64) << 32 | bytes.len() as u64
    })
}

/// Takes a position, weights, a width and a number of positions to look at. Answers with an `Outcome`.
#[unsafe(no_mangle)]
pub extern "C" fn begin_sweep() -> u64 {
    serve(|request| {
        let sweep = Sweep::new(request.position(), request.weights(), request.number());
        SWEEP.with_borrow_mut(|slot| slot.insert(sweep).advance(request.number()).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn advance_sweep() -> u64 {
    serve(|request| {
        SWEEP.with_borrow_mut(|slot| slot.as_mut().expect("it has begun").advance(request.number()).into())
    })
}

/// Takes a position and a number of positions to look at. Answers with an `Outcome`.
#[unsafe(no_mangle)]
pub extern "C" fn begin_exact() -> u64 {
    serve(|request| {
        let search = ExactSearch::new(request.position());
        EXACT.with_borrow_mut(|slot| slot.insert(search).advance(request.number()).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn advance_exact() -> u64 {
    serve(|request| {
        EXACT.with_borrow_mut(|slot| slot.as_mut().expect("it has begun").advance(request.number()).into())
    })
}

/// Takes a position. Answers with a step that is certainly as good as any other, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn forced_step() -> u64 {
    serve(|request| {
        let Position { table, board, .. } = request.position();
        Answer(0.0, Vec::from_iter(exact::forced_step(&table, &board)))
    })
}

/// Takes a position and a limit. Answers with a step towards a move that cannot be undone, if one is found.
#[unsafe(no_mangle)]
pub extern "C" fn towards_progress() -> u64 {
    serve(|request| {
        let Position { table, board, .. } = request.position();
        Answer(0.0, Vec::from_iter(exact::towards_progress(&table, board, request.number())))
    })
}

fn read_player(request: &mut Request) -> (Player, Node, Vec<Card>) {
    let Position { table, board, stock } = request.position();
    let player =
        Player { explorer: Explorer::new(table), skill: request.skill(), random: Random(request.seed()) };
    (player, Node { board, ..Node::default() }, stock)
}

/// Takes a position, a skill and a seed. Answers with the steps to play before the next draw.
#[unsafe(no_mangle)]
pub extern "C" fn turn() -> u64 {
    serve(|request| {
        let (mut player, start, stock) = read_player(request);
        let end = player.turn(&start, &Unseen::of(&stock));
        Answer(0.0, player.explorer.trails.steps(end.trail))
    })
}

/// Takes a position, a skill and a seed. Answers with what the position costs. Only differences between positions
/// with the same stock mean anything.
#[unsafe(no_mangle)]
pub extern "C" fn appraise() -> u64 {
    serve(|request| {
        let (mut player, Node { board, .. }, stock) = read_player(request);
        let ((prices, outlook), table) = (player.judgement(&Unseen::of(&stock)), &player.explorer.table);
        let cost =
            prices.board(table, &board) + outlook.cost(&prices.weights, table, &board, table.tops(&board));
        Answer(cost, Vec::new())
    })
}

/// Takes a position, a skill and a seed. Answers with the work left at the end, 0 for a win, and a win's steps.
#[unsafe(no_mangle)]
pub extern "C" fn play_out() -> u64 {
    serve(|request| {
        let (mut player, start, stock) = read_player(request);
        let end = player.play_out(start.board, &stock, false);
        match player.explorer.table.work_left(&end.board) {
            0 => Answer(0.0, player.explorer.trails.steps(end.trail)),
            work => Answer(work as f32, Vec::new()),
        }
    })
}

/// Takes a position, a skill, a seed, a number of games, and whether they begin with a draw. Each game has the
/// stock in a new order, which depends only on the seed. Answers with how many were won.
#[unsafe(no_mangle)]
pub extern "C" fn sample() -> u64 {
    serve(|request| {
        let (mut player, start, mut stock) = read_player(request);
        let (games, draws_first) = (request.number(), request.number() != 0);
        let mut shuffler = Random(mix(player.random.bits()));
        stock.sort_unstable();
        let won = (0..games).filter(|_| {
            shuffler.shuffle(&mut stock);
            player.explorer.table.stacks.rewind(start.board.waste);
            player.explorer.trails.rewind(0);
            let end = player.play_out(start.board, &stock, draws_first);
            player.explorer.table.is_clear(&end.board)
        });
        Answer(won.count() as f32, Vec::new())
    })
}
