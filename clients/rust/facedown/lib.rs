//! Turns a type into a bot.

mod connection;
#[allow(warnings)]
pub mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

use std::backtrace::Backtrace;
use std::collections::HashMap;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use prost::Message;
use prost::bytes::Bytes;

use connection::Connection;
pub use messages::@GAME_NAMESPACE@ as game;

const TABLES: u32 = 4096;

/// What a bot is told about a turn besides its view.
#[derive(Debug)]
pub struct Turn {
    /// 64 random bits that have nothing to do with the cards.
    pub seed: u64,
    /// Tells apart the games that this process is playing.
    pub table: u64,
    /// The limit in seconds, or 0 for none.
    pub move_time: f64,
    /// The seconds left for this game, or infinity. Budget by CPU time.
    pub time_left: f64,
    /// Set this to a short remark, and replays show it beside the move.
    pub note: String,
}

impl Default for Turn {
    fn default() -> Self {
        Self {
            seed: 0,
            table: 0,
            move_time: 0.0,
            time_left: f64::INFINITY,
            note: String::new(),
        }
    }
}

/// Each table gets an instance of its own, though a restart can replace it in mid-game.
pub trait Bot: Default {
    /// Set this to have `observe` called.
    const OBSERVES: bool = false;

    /// A move that the view lists or has a range for. A panic forfeits this game alone.
    fn choose(&mut self, view: &game::View, turn: &mut Turn) -> game::Move;

    /// Is shown the last view of each hand and game.
    fn observe(&mut self, _view: &game::View) {}
}

/// Of any thread, because a pool such as Rayon passes its threads' panics on.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Plays until the referee has finished.
pub fn run<B: Bot>() -> ExitCode {
    panic::set_hook(Box::new(|panic| {
        let report = format!("{panic}\n{}", Backtrace::capture());
        eprintln!("{report}");
        *LAST_PANIC.lock().unwrap() = report;
    }));
    match Connection::open(TABLES, B::OBSERVES) {
        Ok(connection) => {
            play::<B>(connection);
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

fn play<B: Bot>(mut connection: Connection) {
    let mut bots = HashMap::<u64, B>::new();
    let mut view = game::View::default();
    while let Some(frame) = connection.receive() {
        for last in frame.last_views {
            // No turn is open, so a panic has no game to forfeit.
            let observed = guarded(|| {
                read(&last.view, &mut view);
                bots.entry(last.table_id).or_default().observe(&view)
            });
            if observed.is_err() {
                eprintln!("The error above came from observe.");
            }
        }
        for table in &frame.closed_tables {
            let _ = guarded(|| drop(bots.remove(table)));
        }

        let turns = frame.turns.unwrap_or_default();
        let mut began = (!turns.time_left.is_empty()).then(Instant::now);
        for (i, &id) in turns.turn_ids.iter().enumerate() {
            let mut turn = Turn {
                seed: turns.seeds[i],
                table: turns.table_ids[i],
                move_time: turns.move_time,
                time_left: turns.time_left.get(i).copied().unwrap_or(f64::INFINITY),
                note: String::new(),
            };
            let chosen = guarded(|| {
                read(&turns.views[i], &mut view);
                bots.entry(turn.table).or_default().choose(&view, &mut turn)
            });
            let took = began.as_mut().map_or(Duration::ZERO, lap);
            match chosen {
                Ok(chosen) => connection.answer(id, chosen.encode_to_vec(), &turn.note, took),
                Err(report) => connection.fail(id, &report, took),
            }
        }
        connection.flush();
    }
}

/// The time since `began`, which then becomes now.
fn lap(began: &mut Instant) -> Duration {
    let now = Instant::now();
    now - mem::replace(began, now)
}

/// Reading every view into one message keeps its lists' memory.
fn read(encoded: &Bytes, view: &mut game::View) {
    view.clear();
    view.merge(&encoded[..]).expect("a view of @GAME@");
}

fn guarded<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .map_err(|_| mem::take(&mut *LAST_PANIC.lock().unwrap()))
}
