#include "animation/agreement.hpp"

#include <gtest/gtest.h>

#include <nestbox/math.hpp>

#include "support/parts.hpp"

namespace animation_test {
namespace {

using namespace nestbox;
using namespace support;

/// A fresh model of parts has them rounded to float. Models here are a few units across.
constexpr float rounding = 1e-4F, surface_rounding = 2e-6F;
/// A sweep stops within a skin that follows from the model's bound, which is not fitted alike.
constexpr float sweep_slack = 3e-3F;

struct Twins {
  Instance ours, fresh;
  Finds& finds;

  void expect_same_point(const Point& point) const {
    const bool is_inside = contains(fresh, point);
    if (contains(ours, point) != is_inside) {  // As for a point in the plane of a flat part.
      EXPECT_LT(closest(point, is_inside ? ours : fresh).value().distance, surface_rounding);
      return;
    }
    EXPECT_NEAR(signed_distance(point, ours).value().distance,
                signed_distance(point, fresh).value().distance, rounding);
    if (!is_inside) return;
    EXPECT_LT(closest(point, ours.bound()).value().distance, surface_rounding);
    ++finds.insides;
  }

  void expect_same_hit(const Hit& own, const Hit& other) const {
    EXPECT_NEAR(own.t, other.t, rounding);
    if (own.part != other.part) {  // Parts that one bone flattens lie in one plane, and tie.
      std::array<PartPair, 16> there;
      overlapping_parts(fresh, Sphere{other.point, surface_rounding}, there);
      EXPECT_NE(std::ranges::find(there, own.part, &PartPair::a), there.end());
    }
    EXPECT_EQ(own.started_inside, other.started_inside);
    EXPECT_GT(math::dot(own.normal, other.normal), 0.999F);
  }

  void expect_same_rays(std::span<const Ray, 8> rays) const {
    std::array<std::optional<Hit>, 8> batch;
    raycast(rays, ours, batch);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto own = raycast(rays[i], ours), other = raycast(rays[i], fresh);
      ASSERT_EQ(own.has_value(), other.has_value());
      ASSERT_EQ(batch[i].has_value(), other.has_value());
      EXPECT_EQ(raycast_any(rays[i], ours), other.has_value());
      if (!other) continue;
      ++finds.rays;
      expect_same_hit(*own, *other), expect_same_hit(*batch[i], *other);
    }
    std::array<Hit, 4> own, other;
    const std::size_t count = raycast_all(rays[0], fresh, other);
    ASSERT_EQ(raycast_all(rays[0], ours, own), count);
    for (std::size_t i = 0; i < std::min(count, own.size()); ++i) expect_same_hit(own[i], other[i]);
  }

  /// By the length inside, since passages that all but touch may be joined or not.
  void expect_same_passages(const Ray& ray) const {
    const auto length_in = [&](const Instance& instance) {
      std::array<Passage, 64> passages;
      const std::size_t count = raycast_through(ray, instance, passages);
      float length = 0;
      for (const auto& [in, out] : std::span(passages).first(std::min(count, passages.size())))
        length += out.t - in.t;
      return length;
    };
    EXPECT_NEAR(length_in(ours), length_in(fresh), sweep_slack);
  }

  void expect_same_overlap(const Shape& probe) const {
    const bool is_touching = overlaps(probe, fresh);
    ASSERT_EQ(overlaps(probe, ours), is_touching);
    finds.overlaps += int{is_touching};
    std::array<PartPair, 8> own, other;
    EXPECT_EQ(overlapping_parts(ours, probe, own), overlapping_parts(fresh, probe, other));
    EXPECT_EQ(own, other);
    EXPECT_NEAR(closest(probe, ours).value().distance, closest(probe, fresh).value().distance,
                rounding);
  }

  /// These searches take ties in the order of the tree, and stop when their budget is spent.
  void expect_same_contacts(const Shape& probe) const {
    const auto own = contact(probe, ours), other = contact(probe, fresh);
    const auto own_push = push_out(ours, probe), other_push = push_out(fresh, probe);
    std::array<Contact, 1> own_first, other_first;
    EXPECT_EQ(contacts(probe, ours, own_first) > 0, contacts(probe, fresh, other_first) > 0);
    ASSERT_EQ(own.has_value(), other.has_value());
    ASSERT_EQ(own_push.has_value(), other_push.has_value());
    if (!other) return;
    Transform freed = fresh.transform();
    freed.position = freed.position + *own_push;
    EXPECT_LE(contact(probe, fresh.at(freed)).value_or(Contact{}).depth, sweep_slack);

    // The way out for two tangled models is a short one, and depends on their bounds.
    if (probe.get_if<Instance>() != nullptr) {
      EXPECT_LE(math::length(*own_push), 2 * math::length(*other_push) + sweep_slack);
      return;
    }
    for (const float difference :
         {own->depth - other->depth, own_first[0].depth - other_first[0].depth,
          math::length(*own_push) - math::length(*other_push)}) {
      ++finds.searches;
      finds.other_searches += int{std::abs(difference) > sweep_slack};
    }
  }

  void expect_same_sweep(const Shape& probe, const Motion& motion, const Motion& of_model) const {
    const auto own = sweep(probe, motion, ours, of_model),
               other = sweep(probe, motion, fresh, of_model);
    ASSERT_EQ(own.has_value(), other.has_value());
    if (!other) return;
    finds.sweeps += int{!other->started_inside};
    EXPECT_EQ(own->started_inside, other->started_inside);
    EXPECT_NEAR(own->t, other->t, sweep_slack);
  }
};

}  // namespace

void expect_agreement(Random& random, const AnimatedModel& model, const Model& fresh, int trials,
                      Finds& finds) {
  Random fixed(1);
  const Model ring = solid(resized(torus(5), 0.3F)), room = solid(resized(cube(), 3));
  const Model clump = part_model({Sphere{{}, 0.1F}, random_part(fixed, 4, {0.2F, 0, 0}, 0.2F)});
  const Box bound = fresh.bound();
  for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
    SCOPED_TRACE("trial " + std::to_string(trial));
    const Transform pose = random.pose();
    const Twins twins{model.at(pose), fresh.at(pose), finds};
    const auto place = [&] {
      const Vec3 share = random.vector(-1, 1), half = bound.half_size;
      const Vec3 offset{share.x * half.x, share.y * half.y, share.z * half.z};
      return math::to_world(pose, bound.center + math::rotate(bound.rotation, offset));
    };
    std::array<Ray, 8> rays;
    for (Ray& ray : rays) {
      twins.expect_same_point(place());
      const Vec3 back = random.direction() * 3;
      ray = {place() + back, -back};
    }
    twins.expect_same_rays(rays);
    twins.expect_same_passages(rays[1]);

    const auto probe_at = [&](const Point& center) -> Shape {
      const Vec3 half = random.vector(0.02F, 0.25F);
      const Quat rotation = random.rotation();
      switch (trial % 6) {
        case 0: return Sphere{center, half.x};
        case 1: return Capsule{center - half, center + half, half.y / 2};
        case 2: return Box{center, half, rotation};
        case 3: return ring.at({center, rotation});
        case 4: return clump.at({center, rotation});
        default: return center;
      }
    };
    const Shape probe = probe_at(place() + random.vector(-0.1F, 0.1F));
    twins.expect_same_overlap(probe);
    twins.expect_same_contacts(probe);
    twins.expect_same_overlap(room.at(random.rigid_pose(3, pose.position)));

    const Vec3 path = random.direction() * 4, spin = random.vector(-0.2F, 0.2F);
    twins.expect_same_sweep(probe_at(place() - path * 0.75F), {path},
                            trial % 5 == 0 ? Motion{{}, spin} : Motion{});
  }
}

}  // namespace animation_test
