// Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can.
#include <algorithm>
#include <string>

#include "facedown/facedown.h"

using namespace facedown::game;

bool IsRed(Suit suit) { return suit == SUIT_DIAMONDS || suit == SUIT_HEARTS; }

// The suit that a card follows: trumps for the left bower and the Benny.
Suit EffectiveSuit(const Card& card, Suit trump) {
  bool bower = card.rank() == RANK_JACK && IsRed(card.suit()) == IsRed(trump);
  return bower || card.rank() == RANK_BENNY ? trump : card.suit();
}

// Plain cards by rank, and then trumps by theirs.
int CardOrder(const Card& card, Suit trump) {
  if (EffectiveSuit(card, trump) != trump) return card.rank();
  if (card.rank() == RANK_BENNY) return 42;
  if (card.rank() == RANK_JACK) return card.suit() == trump ? 41 : 40;
  return 20 + card.rank();
}

// Whether playing a card now would be taking the trick so far.
bool Beats(const Card& card, const View& view) {
  Suit led = EffectiveSuit(view.trick(0).card(), view.trump());
  auto power = [&](const Card& each) {
    Suit suit = EffectiveSuit(each, view.trump());
    return suit == led || suit == view.trump() ? CardOrder(each, view.trump()) : 0;
  };
  return std::all_of(view.trick().begin(), view.trick().end(),
                     [&](const Play& play) { return power(card) > power(play.card()); });
}

// Each table gets a Bot of its own, so its members can remember a game.
struct Bot : facedown::Bot {
  Move Choose(const View& view, facedown::Turn& turn) override {
    const auto& moves = view.legal_moves();
    auto lower = [&](const Move& a, const Move& b) {
      return CardOrder(a.card(), view.trump()) < CardOrder(b.card(), view.trump());
    };

    if (view.phase() == PHASE_PLAY) {
      if (view.trick().empty()) return *std::max_element(moves.begin(), moves.end(), lower);
      const Move* winner = nullptr;
      for (const Move& move : moves) {
        if (Beats(move.card(), view) && (!winner || lower(move, *winner))) winner = &move;
      }
      return winner ? *winner : *std::min_element(moves.begin(), moves.end(), lower);
    }

    for (const Move& move : moves) {
      if (move.action() != ACTION_CALL || move.alone()) continue;
      auto is_trump = [&](auto& card) { return EffectiveSuit(card, move.suit()) == move.suit(); };
      auto trumps = std::count_if(view.hand().begin(), view.hand().end(), is_trump);
      if (trumps >= 3) {
        turn.note = std::to_string(trumps) + " trumps";
        return move;
      }
    }
    if (moves[0].action() == ACTION_DISCARD) {
      return *std::min_element(moves.begin(), moves.end(), lower);
    }
    return moves[0];  // A pass, wherever passing is allowed.
  }
};

int main() { return facedown::Run<Bot>(); }
