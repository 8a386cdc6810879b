//! Raises with a strong hand, calls a small bet with a fair one, and otherwise gives up.

use facedown::Turn;
use facedown::game::{Action, Card, Move, Rank, View};

enum Strength {
    Weak,
    Fair,
    Strong,
}

/// Each table gets a Bot of its own, so its fields can remember a game.
#[derive(Default)]
struct Bot {}

impl facedown::Bot for Bot {
    fn choose(&mut self, view: &View, turn: &mut Turn) -> Move {
        let check_or_call = view.legal_moves[0];
        let big_blind = view.rules.unwrap().big_blind();
        match strength(view) {
            Strength::Strong if view.max_raise_to > 0 && view.to_call <= big_blind => {
                turn.note = "for value".into();
                Move {
                    action: Action::Raise.into(),
                    raise_to: (view.min_raise_to + view.pot / 2).min(view.max_raise_to),
                }
            }
            Strength::Strong => check_or_call,
            Strength::Fair if view.to_call <= view.pot / 3 => check_or_call,
            _ if view.to_call == 0 => check_or_call,
            _ => Move {
                action: Action::Fold.into(),
                raise_to: 0,
            },
        }
    }
}

/// It looks for pairs and high cards, and overlooks straights and flushes.
fn strength(view: &View) -> Strength {
    let (first, second) = (view.hole_cards[0], view.hole_cards[1]);
    let low = first.rank().min(second.rank());
    let high = first.rank().max(second.rank());
    let (is_strong, is_fair) = match view.board.iter().map(Card::rank).max() {
        None => (
            low == high || low >= Rank::Ten,
            high >= Rank::Jack || first.suit == second.suit,
        ),
        Some(top) => {
            let is_paired = |card: &&Card| card.rank() == low || card.rank() == high;
            let pairs = usize::from(low == high) + view.board.iter().filter(is_paired).count();
            (
                pairs >= 2 || top == low || top == high || (pairs > 0 && low > top),
                pairs > 0,
            )
        }
    };
    match (is_strong, is_fair) {
        (true, _) => Strength::Strong,
        (_, true) => Strength::Fair,
        _ => Strength::Weak,
    }
}

fn main() -> std::process::ExitCode {
    facedown::run::<Bot>()
}
