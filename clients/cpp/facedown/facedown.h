// Turns a class into a bot.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>

#include "@GAME_STEM@.pb.h"

namespace facedown {

namespace game = ::@GAME_NAMESPACE@;

// What a bot is told about a turn besides its view.
struct Turn {
  uint64_t seed;     // 64 random bits that have nothing to do with the cards.
  uint64_t table;    // Tells apart the games that this process is playing.
  double move_time;  // The limit in seconds, or 0 for none.
  std::string note;  // Set this to a short remark in UTF-8, and replays show it beside the move.
  // The seconds left for this game, or infinity. Budget by std::clock().
  double time_left = std::numeric_limits<double>::infinity();
};

// Each table gets an instance of its own, though a restart can replace it in mid-game.
// A view lasts only for the call that it is passed to, so copy whatever you keep.
class Bot {
 public:
  virtual ~Bot() = default;
  // A move that the view lists or has a range for. An exception forfeits this game alone.
  virtual game::Move Choose(const game::View& view, Turn& turn) = 0;
  // Override this to be shown the last view of each hand and game.
  virtual void Observe(const game::View&) {}
};

int Run(const std::function<std::unique_ptr<Bot>()>& new_bot, bool observes);

// Plays until the referee has finished, and returns the exit status.
template <class B>
int Run() {
  constexpr bool observes = !std::is_same_v<decltype(&B::Observe), decltype(&Bot::Observe)>;
  return Run([] { return std::make_unique<B>(); }, observes);
}

}  // namespace facedown
