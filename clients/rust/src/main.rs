//! Plays any legal move.

use facedown::Turn;
use facedown::game::{Move, View};

/// Each table gets a Bot of its own, so its fields can remember a game.
#[derive(Default)]
struct Bot {}

impl facedown::Bot for Bot {
    fn choose(&mut self, view: &View, turn: &mut Turn) -> Move {
        let moves = &view.legal_moves;
        moves[(turn.seed % moves.len() as u64) as usize].clone()
    }
}

fn main() -> std::process::ExitCode {
    facedown::run::<Bot>()
}
