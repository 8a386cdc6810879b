//! The strategy of the ACPC's example player: it folds, calls and raises in the ratio 6 : 47 : 47,
//! among those that are legal, and raises by any legal amount.

use facedown::Turn;
use facedown::game::{Action, Move, View};

#[derive(Default)]
struct Bot {}

impl facedown::Bot for Bot {
    fn choose(&mut self, view: &View, turn: &mut Turn) -> Move {
        let folds = if view.to_call > 0 { 6 } else { 0 };
        let raises = if view.max_raise_to > 0 { 47 } else { 0 };
        let pick = turn.seed % (folds + raises + 47);
        if pick < folds {
            view.legal_moves[1]
        } else if pick < folds + raises {
            let sizes = view.max_raise_to - view.min_raise_to + 1;
            Move {
                action: Action::Raise.into(),
                raise_to: view.min_raise_to + (turn.seed >> 32) as u32 % sizes,
            }
        } else {
            view.legal_moves[0]
        }
    }
}

fn main() -> std::process::ExitCode {
    facedown::run::<Bot>()
}
