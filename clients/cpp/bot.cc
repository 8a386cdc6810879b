// Plays any legal move.
#include "facedown/facedown.h"

using facedown::game::Move, facedown::game::View;

// Each table gets a Bot of its own, so its members can remember a game.
struct Bot : facedown::Bot {
  Move Choose(const View& view, facedown::Turn& turn) override {
    return view.legal_moves(turn.seed % view.legal_moves_size());
  }
};

int main() { return facedown::Run<Bot>(); }
