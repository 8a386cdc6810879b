// Raises with a strong hand, calls a small bet with a fair one, and otherwise gives up.
#include <algorithm>

#include "facedown/facedown.h"

using namespace facedown::game;

enum Strength { kWeak, kFair, kStrong };

// It looks for pairs and high cards, and overlooks straights and flushes.
Strength StrengthOf(const View& view) {
  const Card &first = view.hole_cards(0), &second = view.hole_cards(1);
  Rank low = std::min(first.rank(), second.rank()), high = std::max(first.rank(), second.rank());
  if (view.board().empty()) {
    if (low == high || low >= RANK_TEN) return kStrong;
    return high >= RANK_JACK || first.suit() == second.suit() ? kFair : kWeak;
  }

  int pairs = low == high;
  Rank top = RANK_TWO;
  for (const Card& card : view.board()) {
    top = std::max(top, card.rank());
    pairs += card.rank() == low || card.rank() == high;
  }
  if (pairs >= 2 || top == low || top == high || (pairs > 0 && low > top)) return kStrong;
  return pairs > 0 ? kFair : kWeak;
}

// Each table gets a Bot of its own, so its members can remember a game.
struct Bot : facedown::Bot {
  Move Choose(const View& view, facedown::Turn& turn) override {
    Strength hand = StrengthOf(view);
    Move move;
    if (hand == kStrong && view.max_raise_to() > 0 && view.to_call() <= view.rules().big_blind()) {
      turn.note = "for value";
      move.set_action(ACTION_RAISE);
      move.set_raise_to(std::min(view.min_raise_to() + view.pot() / 2, view.max_raise_to()));
      return move;
    }
    bool has_odds = hand == kFair && view.to_call() <= view.pot() / 3;
    if (view.to_call() == 0 || hand == kStrong || has_odds) {
      return view.legal_moves(0);  // The check or the call.
    }
    move.set_action(ACTION_FOLD);
    return move;
  }
};

int main() { return facedown::Run<Bot>(); }
