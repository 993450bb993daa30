// The workload of characters. `Side` is a class with these members:
//   Side(const Level&, const std::vector<Model>& kit)
//   auto character(Vec3 feet), which has Footing move(Vec3 velocity) for one frame
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "harness/level.hpp"
#include "harness/measure.hpp"

namespace bench {

struct Footing {
  Vec3 feet;
  bool is_on_ground;
};

// Plays from the start. The tally is of the frames on the ground, and of the distance covered.
// Each of the first calls lowers its entry of `times` to its own time.
template <class Side>
Tally play(Side& side, int frames, std::vector<double>& times) {
  std::vector<Player> players;
  std::vector<Footing> footings;
  std::vector<decltype(side.character({}))> characters;
  for (unsigned i = 0; i < Player::count; ++i) {
    footings.push_back({players.emplace_back(i).start(), false});
    characters.push_back(side.character(footings[i].feet));
  }
  Tally tally;
  for (std::size_t call = 0; call < frames * players.size(); ++call) {
    using Clock = std::chrono::steady_clock;
    const std::size_t i = call % players.size();
    const Footing last = footings[i];
    const Vec3 velocity = players[i].velocity(last.feet, last.is_on_ground);
    const auto begin = call < times.size() ? Clock::now() : Clock::time_point{};
    footings[i] = characters[i].move(velocity);
    if (call < times.size()) {
      const std::chrono::duration<double, std::nano> time = Clock::now() - begin;
      times[call] = std::min(times[call], time.count());
    }
    tally.add(footings[i].is_on_ground);
    tally.sum += length(footings[i].feet - last.feet);
  }
  return tally;
}

// The mean is of one whole walk. The slowest call is from its first seconds, which are played three
// times.
template <class Side>
void characters(const std::string& peer) {
  if (!wanted("characters")) return;
  const char* corpus = std::getenv("NESTBOX_CORPUS");
  if (corpus == nullptr) {
    std::fputs("bench: skipping characters, since NESTBOX_CORPUS is not set\n", stderr);
    return;
  }
  std::vector<Model> kit(Level::kit.size());
  for (std::size_t i = 0; i < kit.size(); ++i)
    read_obj(std::string(corpus) + "/kit/" + Level::kit[i] + ".obj", kit[i]);
  Side side(Level(), kit);

  constexpr int repeated_frames = 300;
  constexpr std::size_t calls = std::size_t{Player::frames} * Player::count;
  std::vector<double> times(std::size_t{repeated_frames} * Player::count, never);
  for (int pass = 0; pass < 2; ++pass) play(side, repeated_frames, times);
  Tally tally;
  const double time = timed([&] { tally = play(side, Player::frames, times); });
  report("characters", "kit", peer, time / calls, calls, tally, std::ranges::max(times));
}

}  // namespace bench
