#include "facedown/facedown.h"

#include <google/protobuf/arena.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <stdexcept>
#include <unordered_map>
#include <utility>
#include <vector>

#include "facedown/connection.h"

namespace facedown {
namespace {

constexpr uint32_t kTables = 4096;

// Parses every view into the same block of memory.
class ViewReader {
 public:
  const game::View& Read(const std::string& encoded) {
    arena_.Reset();
    auto* view = game::View::default_instance().New(&arena_);
    if (!view->ParseFromString(encoded)) throw std::runtime_error("the view is not of @GAME@");
    return *view;
  }

 private:
  std::vector<char> block_ = std::vector<char>(1 << 18);
  google::protobuf::Arena arena_{block_.data(), block_.size()};
};

class Stopwatch {
 public:
  // The seconds since the last call, or since it was made.
  double Lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(began_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

// Prints the exception that is being handled, and returns it as a Failure.
v1::Failure Report() {
  v1::Failure failure;
  try {
    throw;
  } catch (const std::exception& error) {
    failure.set_message(std::string("exception: ") + error.what());
    failure.set_out_of_memory(dynamic_cast<const std::bad_alloc*>(&error));
  } catch (...) {
    failure.set_message("an exception that is not a std::exception");
  }
  std::cerr << failure.message() << '\n';
  return failure;
}

void Play(Connection& connection, const std::function<std::unique_ptr<Bot>()>& new_bot) {
  std::unordered_map<uint64_t, std::unique_ptr<Bot>> bots;
  auto bot_at = [&](uint64_t table) -> Bot& {
    auto& bot = bots[table];
    if (!bot) bot = new_bot();
    return *bot;
  };
  ViewReader views;
  v1::PlayResponse frame;
  while (connection.Receive(frame)) {
    for (const auto& last : frame.last_views()) {
      try {
        bot_at(last.table_id()).Observe(views.Read(last.view()));
      } catch (...) {
        Report();  // No turn is open, so there is no game to forfeit.
        std::cerr << "The error above came from observe.\n";
      }
    }
    for (uint64_t table : frame.closed_tables()) bots.erase(table);

    const auto& turns = frame.turns();
    const bool timed = !turns.time_left().empty();
    Stopwatch stopwatch;
    for (int i = 0; i < turns.turn_ids_size(); ++i) {
      Turn turn{turns.seeds(i), turns.table_ids(i), turns.move_time(), {}};
      if (timed) turn.time_left = turns.time_left(i);
      try {
        auto move = bot_at(turn.table).Choose(views.Read(turns.views(i)), turn);
        connection.Answer(turns.turn_ids(i), move, turn.note, timed ? stopwatch.Lap() : 0);
      } catch (...) {
        connection.Fail(turns.turn_ids(i), Report(), timed ? stopwatch.Lap() : 0);
      }
    }
    connection.Flush();
  }
}

}  // namespace

int Run(const std::function<std::unique_ptr<Bot>()>& new_bot, bool observes) {
  // The referee may kill a bot, and its output should not be lost.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::cout << std::unitbuf;
  try {
    Connection connection(kTables, observes);
    Play(connection, new_bot);
    return 0;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace facedown
