// One hash of the answers to a fixed set of all queries. It is the same for every SIMD target,
// compiler and platform.
#include <map>
#include <sstream>

#include "core/digest.hpp"

namespace core_test {
namespace {

/// A change that is meant to alter answers pins a new one, and runs `./dev cross` to confirm it.
constexpr std::uint64_t pinned_hash = 0x4dbf9629e3ffe298;

/// A torus. Its circles are squares pushed outward, since sines differ between C libraries.
Mesh portable_torus() {
  const auto around = [](float turns) {
    const float x = std::abs(4 * turns - 2) - 1;
    const float y = turns < 0.5F ? 1 - std::abs(x) : std::abs(x) - 1;
    return Vec3{x, y, 0} * (1 / std::sqrt(x * x + y * y));
  };
  return patch(12, [&](float u, float v) {
    const Vec3 tube = around(v) * 0.5F;
    return around(u) * (1 + tube.x) + Vec3{0, 0, tube.y};
  });
}

/// Asks every query. No call draws two of its arguments, whose order the compiler would pick.
class Questions {
 public:
  std::map<std::string, Digest> digests;

  Questions() {
    Mesh holed = portable_torus();
    holed.triangles.erase(holed.triangles.begin() + 40, holed.triangles.begin() + 46);
    models_ = {solid(portable_torus()), solid(holed), hollow(soup(random_, 60)),
               box_model(box_soup(random_, 20)), solid(cube())};

    for (int round = 0; round < 8; ++round) {
      // On the lattice, shapes touch exactly and answers tie.
      on_lattice_ = round % 4 == 3;
      origin_ = round % 3 == 2 ? random_.far_position() : Point{};
      for (int a = 0; a < kind_count; ++a) {
        for (int b = 0; b < kind_count; ++b) {
          const Shape first = shape(a), second = shape(b);
          ask_of_one(first);
          ask_of_two(first, second);
        }
      }
      if (round >= 2 && round < 5) ask_of_world();
    }
  }

 private:
  static constexpr int primitive_count = 4, kind_count = primitive_count + 5;

  Vec3 offset(int reach) {
    return on_lattice_ ? random_.lattice_vector(-reach, reach) : random_.vector(-reach, reach);
  }
  Transform pose(int reach) {
    return on_lattice_ ? random_.exact_pose(reach, origin_) : random_.pose(reach, origin_);
  }
  Ray ray(int reach) {
    const Point from = origin_ + offset(reach), to = origin_ + offset(1);
    return {from, to - from, random_.one_in(3) ? 0.9F : infinity};
  }
  Motion motion(bool turning) { return {offset(3), turning ? offset(2) : Vec3{}}; }

  Shape shape(int kind, int reach = 2) {
    const Transform at = pose(reach);
    const Vec3 size = on_lattice_ ? random_.lattice_vector(1, 2) : random_.vector(0.1F, 1.5F);
    switch (kind) {
      case 0: return at.position;
      case 1: return Sphere{at.position, size.x};
      case 2: return Capsule{at.position, at.position + offset(2), size.x / 2};
      case 3: return Box{at.position, size, at.rotation};
      default: return models_[kind - primitive_count].at(at);
    }
  }

  void ask_of_one(const Shape& target) {
    std::array<Point, 19> points;
    std::array<Vec3, 19> vectors;
    for (Point& point : points) point = origin_ + offset(2);
    for (Vec3& vector : vectors) vector = offset(2);
    digests["contains"].record(contains(target, points[0]));
    const auto ask_batch = [&](const auto& batch) {
      std::array<std::uint8_t, 19> inside{};
      digests["contains, batches"].record(contains(target, batch, inside));
      digests["contains, batches"].add(std::span<const std::uint8_t>(inside));
    };
    ask_batch(points);
    ask_batch(vectors);
    ask_batch(Strided<Point>{points.data(), 10, 2 * sizeof(Point)});
    ask_batch(Strided<Vec3>{vectors.data(), 10, 2 * sizeof(Vec3)});

    for (int count = 0; count < 4; ++count) {
      const Ray shot = ray(4);
      std::array<Hit, 3> hits;
      digests["raycast"].record(raycast(shot, target));
      digests["raycast_any"].record(raycast_any(shot, target));
      digests["raycast_all"].record(raycast_all(shot, target, hits), hits);
    }
  }

  void ask_of_two(const Shape& a, const Shape& b) {
    std::array<PartPair, 6> pairs;
    digests["overlaps"].record(overlaps(a, b));
    digests["overlapping_parts"].record(overlapping_parts(a, b, pairs), pairs);
    digests["closest"].record(closest(a, b, random_.one_in(3) ? 0.5F : infinity));
    digests["contact"].record(contact(a, b));
    std::array<Contact, 3> points;
    digests["contacts"].record(contacts(a, b, points, 0.1F), points);
    digests["push_out"].record(push_out(a, b));
    for (const bool turning : {false, true}) {
      const Motion of_a = motion(turning), of_b = random_.one_in(2) ? motion(turning) : Motion{};
      digests[turning ? "turning sweep" : "straight sweep"].record(sweep(a, of_a, b, of_b));
    }
  }

  BodyId add_body(World& world, int kind) {
    Transform at = pose(6);
    const BodyOptions options{.layers = random_.one_in(4) ? 2U : 1U};
    if (kind >= primitive_count) return world.add(models_[kind - primitive_count], at, options);
    if (kind == 3) return world.add(Box{{}, {1, 0.5F, 0.25F}}, at, options);
    at.scale.y = at.scale.z = at.scale.x;
    if (kind == 2) return world.add(Capsule{{-1, 0, 0}, {1, 0, 0}, 0.5F}, at, options);
    return world.add(Sphere{{}, 0.5F * kind}, at, options);
  }

  void ask_of_world() {
    World world;
    std::vector<BodyId> bodies(5 * kind_count);
    for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i] = add_body(world, i % kind_count);
    for (int frame = 0; frame < 3; ++frame) {
      const Touches touches = world.detect();
      digests["World::detect"].record(touches.ended.size());
      digests["World::detect"].add_all(touches.touching, touches.began, touches.ended);
      ask_of_frame(world);
      for (const BodyId body : bodies) {
        const Motion step = motion(random_.one_in(4));
        world.move(body, advance(*world.transform(body), step, 0.5F));
        if (random_.one_in(3)) world.set_motion(body, step);
      }
      world.remove(bodies[frame]);
      bodies[frame] = add_body(world, kind_count - 1 - frame);
    }
  }

  void ask_of_frame(const World& world) {
    const Filter filter{.layers = random_.one_in(2) ? 1U : ~0U};
    std::array<Ray, 64> rays;
    for (Ray& shot : rays) {
      shot = {origin_ + offset(8), offset(2), random_.one_in(4) ? infinity : 1};
      std::array<BodyHit, 3> hits;
      digests["World::raycast"].record(world.raycast(shot, filter));
      digests["World::raycast_any"].record(world.raycast_any(shot, filter));
      digests["World::raycast_all"].record(world.raycast_all(shot, hits, filter), hits);
    }
    std::array<std::optional<BodyHit>, 64> hits;
    world.raycast(rays, hits, filter);
    for (const auto& hit : hits) digests["World::raycast, batches"].record(hit);

    std::vector<Shape> movers;
    std::vector<Motion> motions;
    for (int kind = 0; kind < kind_count; ++kind) {
      const Shape& mover = movers.emplace_back(shape(kind, 8));
      const Motion& step = motions.emplace_back(motion(random_.one_in(3)));
      std::array<BodyId, 3> found;
      digests["World::overlaps"].record(world.overlaps(mover, found, filter), found);
      digests["World::closest"].record(world.closest(mover, 1, filter));
      std::array<BodyContact, 3> points;
      digests["World::contacts"].record(world.contacts(mover, points, 0.1F, filter), points);
      digests["World::push_out"].record(world.push_out(mover, filter));
      digests["World::sweep"].record(world.sweep(mover, step, filter));
    }
    world.sweep(movers, motions, hits, filter);
    for (int i = 0; i < kind_count; ++i) digests["World::sweep, batches"].record(hits[i]);
  }

  Random random_{1};
  std::vector<Model> models_;
  Point origin_;
  bool on_lattice_ = false;
};

TEST(SameBits, AllAnswersHaveThePinnedHash) {
  on_every_target([](const Target&) {
    Digest all;
    std::ostringstream by_verb;
    for (const auto& [verb, digest] : Questions().digests) {
      EXPECT_TRUE(digest.finds > 0 && digest.finds < digest.questions) << verb << " never varies";
      all.add(digest.hash);
      by_verb << std::hex << digest.hash << std::dec << ' ' << verb << ": " << digest.finds
              << " of " << digest.questions << '\n';
    }
    // To see which verb changed, compare with what a good build writes for --gtest_output=xml.
    RecordProperty("by_verb", by_verb.str());
    EXPECT_EQ(all.hash, pinned_hash) << "It is 0x" << std::hex << all.hash << ", from\n"
                                     << by_verb.str();
  });
}

}  // namespace
}  // namespace core_test
