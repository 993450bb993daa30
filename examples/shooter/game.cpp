#include "game.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace shooter {
namespace {

constexpr float cruise_speed = 22, boost_speed = 70, turn_speed = 1.3F;
constexpr float bullet_speed = 420, bullet_seconds = 0.7F, reload_seconds = 0.11F;
constexpr float lit_seconds = 2.5F, shield_seconds = 1.5F, safe_distance = 45;
constexpr int swarm_size = 3000, ram_damage = 3;

/// Does the work, and adds the time that it took to `seconds`.
template <class Work>
auto timed(double& seconds, Work work) {
  struct Stopwatch {
    double& total;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    ~Stopwatch() {
      total += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
  } const stopwatch{seconds};
  return work();
}

Vec3 eased(const Vec3& now, const Vec3& wanted, float rate, float seconds) {
  return wanted + (now - wanted) * std::exp(-rate * seconds);
}

void drift(std::vector<Speck>& specks, float seconds) {
  for (Speck& speck : specks) {
    speck.position = speck.position + speck.velocity * seconds;
    speck.seconds_left -= seconds;
  }
  std::erase_if(specks, [](const Speck& speck) { return speck.seconds_left <= 0; });
}

}  // namespace

Game::Game(const Designs& designs, unsigned seed) : designs_(&designs), dice_(seed) {
  things = opening_scene(designs, dice_);
  for (Thing& thing : things) thing.pose = thing.flight.pose_at(0);
  collisions_.reset(things, is_exact);
  news.push_back("Round " + std::to_string(seed));
}

void Game::step(const Controls& controls, float seconds) {
  const bool has_set_out = wave > 0 || controls.boosts || controls.steering != Vec3{};
  if (has_set_out && count(Kind::ship) == 0) start_wave();

  collision_seconds = 0;
  move_things(controls, seconds);
  timed(collision_seconds, [&] { collisions_.follow(things); });
  if (controls.fires && player().is_alive() && time >= reloaded_at_) fire(controls.sight);
  fly_bullets(seconds);
  resolve_bumps();

  drift(sparks, seconds);
  for (Thing& thing : things) thing.pose = nestbox::advance(thing.pose, thing.motion, 1);
  time += seconds;
}

void Game::toggle_exact() {
  is_exact = !is_exact;
  for (Thing& thing : things) thing.lit_part = nestbox::no_part;
  collisions_.reset(things, is_exact);
  news.emplace_back(is_exact ? "Colliding with triangles" : "Colliding with boxes");
}

void Game::toggle_swarm() {
  has_swarm = !has_swarm;
  wave = std::max(wave - 1, 0);
  start_wave();
}

std::size_t Game::count(Kind kind) const {
  return std::count_if(things.begin(), things.end(), [kind](const Thing& thing) {
    return thing.kind == kind && thing.is_alive();
  });
}

void Game::start_wave() {
  ++wave;
  std::erase_if(things, [](const Thing& thing) { return thing.kind == Kind::ship; });
  const int ships = has_swarm ? swarm_size : 6 + 4 * wave;
  const Point ahead = player().pose.position + math::rotate(player().pose.rotation, {0, 0, -150});
  for (const std::size_t total = things.size() + ships; things.size() < total;) {
    Thing ship = enemy_ship(*designs_, dice_, ahead, has_swarm ? 420 : 50);
    ship.pose = ship.flight.pose_at(time);
    if (math::length(ship.pose.position - player().pose.position) > safe_distance)
      things.push_back(ship);
  }
  collisions_.reset(things, is_exact);
  news.push_back("Wave " + std::to_string(wave) + ": " + std::to_string(ships) + " ships");
}

void Game::move_things(const Controls& controls, float seconds) {
  for (Thing& thing : things) {
    if (thing.kind == Kind::player) continue;
    thing.motion = nestbox::motion_between(thing.pose, thing.flight.pose_at(time + seconds));
  }
  const nestbox::Quat& heading = player().pose.rotation;
  const bool flies = wave > 0 && player().is_alive();
  const float speed = controls.boosts ? boost_speed : cruise_speed;
  velocity_ = eased(velocity_, math::rotate(heading, {0, 0, flies ? -speed : 0}), 2.5F, seconds);
  turn_rate_ = eased(turn_rate_, controls.steering * turn_speed, 6, seconds);
  things[player_index].motion = {velocity_ * seconds, math::rotate(heading, turn_rate_) * seconds};
}

void Game::fire(const nestbox::Ray& sight) {
  const Point gun = player().pose.position + math::rotate(player().pose.rotation, {0, 0, -4});
  // What lies between the camera and the gun is no target.
  const float past_gun = math::length(gun - sight.origin) + 10;
  const nestbox::Ray ahead{sight.origin + sight.direction * past_gun, sight.direction};
  const Vec3 line = timed(collision_seconds, [&] { return collisions_.aim(ahead); }) - gun;
  bullets.push_back({gun, line * (bullet_speed / math::length(line)), bullet_seconds});
  reloaded_at_ = time + reload_seconds;
}

void Game::fly_bullets(float seconds) {
  for (Speck& bullet : bullets) {
    const auto strike =
        timed(collision_seconds, [&] { return collisions_.shoot(bullet, seconds); });
    if (strike) {
      news.push_back("Hit " + name_of(strike->thing, strike->part));
      throw_sparks(strike->point, 10, 14);
      damage(strike->thing, strike->part, 1);
      bullet.seconds_left = 0;
    } else if (bullet.seconds_left <= seconds) {
      news.emplace_back("Missed");
    }
  }
  drift(bullets, seconds);
}

void Game::resolve_bumps() {
  const Bumps bumps = timed(collision_seconds, [&] { return collisions_.bumps(); });
  for (const Point& scrape : bumps.scrapes) throw_sparks(scrape, 6, 12);
  for (const auto& [thing, contact] : bumps.rams) {
    constexpr float rebound_speed = 30;
    Point& position = things[player_index].pose.position;
    position = position + contact.normal * contact.depth;
    velocity_ = contact.normal * rebound_speed;
    if (time < shielded_until_) continue;
    shielded_until_ = time + shield_seconds;
    news.push_back("Rammed " + name_of(thing, contact.part_b));
    damage(thing, contact.part_b, ram_damage);
    damage(player_index, contact.part_a, 1);
  }
}

void Game::damage(std::size_t index, std::uint32_t part, int hits) {
  Thing& thing = things[index];
  if (!thing.is_alive()) return;
  thing.lit_part = part;
  thing.lit_until = time + lit_seconds;
  thing.armor = std::max(thing.armor - hits, 0);
  if (thing.is_alive()) return;
  collisions_.remove(index);
  throw_sparks(thing.pose.position, 120, 30);
  if (thing.kind != Kind::player) score += thing.kind == Kind::ship ? 100 : 10;
}

void Game::throw_sparks(const Point& from, int count, float speed) {
  for (int i = 0; i < count; ++i)
    sparks.push_back({from, dice_.within(speed), dice_.between(0.3F, 1)});
}

std::string Game::name_of(std::size_t thing, std::uint32_t part) const {
  constexpr std::array names{"the player", "the wreck", "a ship", "an asteroid", "a planet"};
  std::string name = names[static_cast<std::size_t>(things[thing].kind)];
  if (part == nestbox::no_part) return name;
  return name + (is_exact ? " on triangle " : " on box ") + std::to_string(part);
}

}  // namespace shooter
