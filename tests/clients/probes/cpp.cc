#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <thread>

#include "facedown/facedown.h"

using facedown::game::Move, facedown::game::View, std::to_string;

struct Bot : facedown::Bot {
  int seen = 0;

  Move Choose(const View& view, facedown::Turn& turn) override {
    ++seen;
    for (volatile bool spins = turn.seed == 0; spins;) {
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(view.seat()));
    if (view.bids_size() >= 2) {
      std::printf("giving up\n");
      throw std::runtime_error("two bids are too many, \xff");
    }
    if (view.seat() > 0) {
      turn.note = to_string(turn.time_left);
      Move move;
      move.set_count(7);
      move.set_face(6);
      return move;
    }
    turn.note = to_string(seen) + " " + to_string(turn.seed) + " " + to_string(turn.table) + " ";
    for (int i = 0; i < 1000; ++i) turn.note += "é";
    return view.legal_moves(view.bids_size());
  }

  void Observe(const View& view) override {
    if (view.bids_size() >= 2) throw std::runtime_error("two bids are too many");
    seen += view.seat();
  }
};

int main() { return facedown::Run<Bot>(); }
