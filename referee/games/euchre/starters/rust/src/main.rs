//! Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can.

use facedown::Turn;
use facedown::game::{Action, Card, Move, Phase, Rank, Suit, View};

/// Each table gets a Bot of its own, so its fields can remember a game.
#[derive(Default)]
struct Bot {}

impl facedown::Bot for Bot {
    fn choose(&mut self, view: &View, turn: &mut Turn) -> Move {
        let moves = || view.legal_moves.iter();
        let order = |each: &&Move| card_order(each.card.unwrap(), view.trump());
        let lowest = || moves().min_by_key(order).unwrap();

        if view.phase() == Phase::Play {
            if view.trick.is_empty() {
                return moves().min_by_key(|each| -order(each)).unwrap().clone();
            }
            let winners = moves().filter(|each| beats(each.card.unwrap(), view));
            return winners.min_by_key(order).unwrap_or_else(lowest).clone();
        }

        for call in moves().filter(|each| each.action() == Action::Call && !each.alone) {
            let is_trump = |card: &&Card| effective_suit(**card, call.suit()) == call.suit();
            let trumps = view.hand.iter().filter(is_trump).count();
            if trumps >= 3 {
                turn.note = format!("{trumps} trumps");
                return call.clone();
            }
        }
        if view.legal_moves[0].action() == Action::Discard {
            return lowest().clone();
        }
        view.legal_moves[0].clone() // A pass, wherever passing is allowed.
    }
}

/// The suit that a card follows: trumps for the left bower and the Benny.
fn effective_suit(card: Card, trump: Suit) -> Suit {
    let is_red = |suit| matches!(suit, Suit::Diamonds | Suit::Hearts);
    match card.rank() {
        Rank::Benny => trump,
        Rank::Jack if is_red(card.suit()) == is_red(trump) => trump,
        _ => card.suit(),
    }
}

/// Plain cards by rank, and then trumps by theirs.
fn card_order(card: Card, trump: Suit) -> i32 {
    match card.rank() {
        _ if effective_suit(card, trump) != trump => card.rank,
        Rank::Benny => 42,
        Rank::Jack if card.suit() == trump => 41,
        Rank::Jack => 40,
        _ => 20 + card.rank,
    }
}

/// Whether playing a card now would be taking the trick so far.
fn beats(card: Card, view: &View) -> bool {
    let trump = view.trump();
    let led = effective_suit(view.trick[0].card.unwrap(), trump);
    let power = |each| match effective_suit(each, trump) {
        suit if suit == led || suit == trump => card_order(each, trump),
        _ => 0,
    };
    let mut played = view.trick.iter().map(|play| play.card.unwrap());
    played.all(|other| power(card) > power(other))
}

fn main() -> std::process::ExitCode {
    facedown::run::<Bot>()
}
