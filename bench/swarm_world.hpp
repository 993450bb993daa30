// The swarm as a Nestbox world. Converting the benchmark's inputs is part of the time.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "convert.hpp"

namespace bench {

struct SwarmWorld {
  static constexpr std::size_t batch_size = 256;

  nestbox::World world;
  std::vector<nestbox::BodyId> ids;

  template <class Geometry>
  SwarmWorld(const Bodies& bodies, const Geometry& geometry) {
    for (const Body& body : bodies) ids.push_back(world.add(geometry, to(body)));
  }

  void update(const Bodies& bodies) {
    std::array<nestbox::Transform, batch_size> transforms;
    for (std::size_t first = 0; first < bodies.size(); first += batch_size) {
      const std::size_t count = std::min(batch_size, bodies.size() - first);
      for (std::size_t i = 0; i < count; ++i) transforms[i] = to(bodies[first + i]);
      world.move(std::span(ids).subspan(first, count), transforms);
    }
  }

  void cast_all(std::span<const Ray> bullets, Tally& tally) const {
    std::array<nestbox::Ray, batch_size> rays;
    std::array<std::optional<nestbox::BodyHit>, batch_size> hits;
    for (std::size_t first = 0; first < bullets.size(); first += batch_size) {
      const std::size_t count = std::min(batch_size, bullets.size() - first);
      for (std::size_t i = 0; i < count; ++i) rays[i] = to(bullets[first + i]);
      world.raycast(std::span(rays).first(count), hits);
      for (const auto& hit : std::span(hits).first(count))
        if (hit) tally.add(hit->t);
    }
  }
};

}  // namespace bench
