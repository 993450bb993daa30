// Holds each answer on a real model to what docs/queries.md allows. The parts that it names must
// bear it out, and the reference must find no others that beat it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "pairs/ball_tree.hpp"

namespace pairs {

struct Thing {
  nestbox::Shape shape;
  Placed placed;
  bool is_solid_mesh = false;
};

class Examiner {
 public:
  Vector origin;  ///< The reference sees everything from here.
  long queries = 0, hits = 0;

  void check_point(Vector spot, const Thing& target) {
    const nestbox::Point point = to_point(spot + origin);
    const bool inside = counted(contains(target.shape, point));
    const double touch = touch_of(dot_at(point), target.placed);
    const double gap = least_gap(dot_at(point), {}, target.placed, 2 * touch);
    if (std::abs(gap) <= touch) return;
    ASSERT_EQ(inside, gap < 0 || encloses(target, dot_at(point).position));
  }

  void check_ray(Vector from, const nestbox::Vec3& path, const Thing& target) {
    const nestbox::Ray ray{to_point(from + origin), path, 1};
    const Placed start = dot_at(ray.origin);
    const double touch = touch_of(start, target.placed) + 0x1p-23 * length(path);
    const auto hit = counted(raycast(ray, target.shape));
    ASSERT_EQ(counted(raycast_any(ray, target.shape)), hit.has_value());
    std::array<nestbox::Hit, 512> storage;
    const auto all = std::span(storage).first(
        std::min(storage.size(), counted(raycast_all(ray, target.shape, storage))));
    ASSERT_EQ(!all.empty(), hit.has_value());
    ASSERT_TRUE(!hit || (all[0].t == hit->t && all[0].part == hit->part));

    ASSERT_NO_FATAL_FAILURE(check_start(start, target, hit && hit->started_inside, touch));
    for (const nestbox::Hit& each : all.subspan(hit && hit->started_inside ? 1 : 0)) {
      const Hull point = dot_at(each.point).part(0);
      ASSERT_LE(distance(point.points[0], start.position + Vector(path) * each.t), touch);
      ASSERT_LE(gap(point, target.placed.part(each.part)), touch);
      ASSERT_LE(dot(each.normal, path), 1e-6 * length(path));
    }
    if (target.placed.tree->parts[0].points.size() > 3) {  // Boxes may hide one another.
      if (hit && hit->started_inside) return;
      ASSERT_GE(least_gap(start, Vector(path) * (hit ? hit->t : 1), target.placed, 0), -touch);
      return;
    }
    const Hull line = start.part(0, path);
    for_each_near(start, path, target.placed, 0, [&](std::uint32_t, std::uint32_t part) {
      if (std::ranges::find(all, part, &nestbox::Hit::part) != all.end()) return;
      EXPECT_GE(gap(line, target.placed.part(part), 0), -touch) << "triangle " << part;
    });
  }

  void check_at_rest(const Thing& a, const Thing& b) {
    const bool overlap = counted(overlaps(a.shape, b.shape));
    const auto push = counted(contact(a.shape, b.shape));
    const nestbox::Closest nearest = counted(closest(a.shape, b.shape)).value();
    ASSERT_EQ(push.has_value(), overlap);
    ASSERT_EQ(nearest.distance == 0, overlap);
    const double touch = touch_of(a.placed, b.placed) + 0x1p-23 * nearest.distance;
    if (overlap) {
      ASSERT_NEAR(length(push->normal), 1, 1e-6);
      ASSERT_GE(push->depth, 0);
      const bool is_enclosed = nearest.part_b == nestbox::no_part;
      ASSERT_LE(gap(dot_at(nearest.on_a).part(0), a.placed.part(nearest.part_a)), touch);
      ASSERT_TRUE(is_enclosed
                      ? encloses(b, dot_at(nearest.on_b).position)
                      : gap(a.placed.part(nearest.part_a), b.placed.part(nearest.part_b)) <= touch);
      return;
    }
    ASSERT_NEAR(distance(nearest.on_a, nearest.on_b), nearest.distance, touch);
    ASSERT_LE(gap(dot_at(nearest.on_a).part(0), a.placed.part(nearest.part_a)), touch);
    ASSERT_LE(gap(dot_at(nearest.on_b).part(0), b.placed.part(nearest.part_b)), touch);
    ASSERT_NEAR(least_gap(a.placed, {}, b.placed, nearest.distance), nearest.distance, touch);
    ASSERT_FALSE(nearest.distance > touch && encloses(b, a.placed.part(0).points[0]));
  }

  void check_sweep(const Thing& a, const nestbox::Motion& of_a, const Thing& b,
                   const nestbox::Motion& of_b) {
    const auto hit = counted(sweep(a.shape, of_a, b.shape, of_b));
    const double speed = length(of_a.translation) + length(of_a.rotation) * a.placed.reach() +
                         length(of_b.rotation) * b.placed.reach();
    const double touch = touch_of(a.placed, b.placed) + 0x1p-21 * speed;
    const double skin = 1e-4 * std::min(a.placed.size(), b.placed.size()) + touch;
    if (hit && hit->started_inside) {
      ASSERT_TRUE(overlaps(a.shape, b.shape));
      return;
    }
    ASSERT_NO_FATAL_FAILURE(check_start(a.placed, b, false, skin));

    const double t = hit ? hit->t : 1;
    const bool turns = length(of_a.rotation) + length(of_b.rotation) > 0;
    if (!turns) {
      ASSERT_GE(least_gap(a.placed, Vector(of_a.translation) * t, b.placed, 0), -skin);
    }
    for (int sample = 1; turns && sample <= 16; ++sample) {
      const double then = t * sample / 16;
      ASSERT_GE(least_gap(a.placed.after(of_a, then), {}, b.placed.after(of_b, then), 0), -skin);
    }
    if (!hit) return;
    const Hull mover = a.placed.after(of_a, t).part(hit->mover_part);
    const Hull target = b.placed.after(of_b, t).part(hit->part);
    const double early = touch + (turns ? 0x1p-21 * (a.placed.reach() + b.placed.reach()) : 0);
    ASSERT_NEAR(length(hit->normal), 1, 1e-6);
    ASSERT_LE(gap(mover, target), early);
    ASSERT_LE(gap(dot_at(hit->point).part(0), target), early + skin);
  }

 private:
  template <class Answer>
  Answer counted(const Answer& answer) {
    ++queries, hits += static_cast<bool>(answer);
    return answer;
  }

  [[nodiscard]] Placed dot_at(const nestbox::Point& point) const {
    static const BallTree dot({Hull{.points = {{}}}});
    return {&dot, point - origin};
  }

  /// A point stops two touch tolerances short, by the half diagonal of the other shape's bounds,
  /// which is under twice the reference's size. Far positions round as well.
  [[nodiscard]] double touch_of(const Placed& a, const Placed& b) const {
    return 0x1p-20 * std::max(a.size(), b.size()) + 0x1p-48 * length(origin);
  }

  void check_start(const Placed& a, const Thing& b, bool started_inside, double skin) const {
    const double gap = least_gap(a, {}, b.placed, 2 * skin);
    if (std::abs(gap) <= skin) return;
    ASSERT_EQ(started_inside, gap < 0 || encloses(b, a.part(0).points[0])) << gap;
  }

  /// Counts the triangles that a line out of the model crosses, each with its sign.
  [[nodiscard]] bool encloses(const Thing& mesh, Vector point) const {
    if (!mesh.is_solid_mesh) return false;
    const Vector out = Vector(0.5377, 0.7071, 0.4593) * (length(point) + 2 * mesh.placed.size());
    int winding = 0;
    const Placed start{dot_at({}).tree, point};
    for_each_near(start, out, mesh.placed, 0, [&](std::uint32_t, std::uint32_t part) {
      const std::vector<Vector> corners = mesh.placed.part(part).points;
      const Vector a = corners[0] - point, b = corners[1] - point, c = corners[2] - point;
      const auto [least, most] = std::minmax({dot(cross(a, b), out), dot(cross(b, c), out),
                                              dot(cross(c, a), out), dot(cross(a, b), c)});
      winding += int{least > 0} - int{most < 0};
    });
    return winding != 0;
  }
};

}  // namespace pairs
