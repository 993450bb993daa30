// With whole coordinates, rays run along edges, lie in faces and tie, triangles lose their area and
// boxes their thickness. The reference is exact there, and a failure shrinks to a small one.
#include <rapidcheck.h>

#include "core/checks.hpp"

namespace core_test {
namespace {

constexpr int rays_per_case = 30;

/// Two or three corners, which RapidCheck can print.
template <std::size_t Count>
using Corners = std::array<std::array<int, 3>, Count>;

template <std::size_t Count>
std::vector<Corners<Count>> some_parts() {
  const auto coordinate = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-2, 3));
  const auto part =
      rc::gen::container<Corners<Count>>(rc::gen::container<std::array<int, 3>>(coordinate));
  return *rc::gen::scale(0.3,
                         rc::gen::nonEmpty(rc::gen::container<std::vector<Corners<Count>>>(part)));
}

Vector vector_of(const std::array<int, 3>& corner) {
  return Vector(corner[0], corner[1], corner[2]);
}

Mesh some_triangles() {
  Mesh mesh;
  for (const auto& corners : some_parts<3>()) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const auto& corner : corners) mesh.vertices.push_back(vector_of(corner).rounded());
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
}

std::vector<Box> some_boxes() {
  std::vector<Box> boxes;
  for (const auto& [from, to] : some_parts<2>()) {
    const Vec3 half = ((vector_of(to) - vector_of(from)) * 0.5).rounded();
    boxes.push_back(
        {vector_of(from).point() + half, {std::abs(half.x), std::abs(half.y), std::abs(half.z)}});
  }
  return boxes;
}

/// The boxes themselves, or hulls in their places.
Model boxes_or_hulls(Random& random, const std::vector<Box>& boxes) {
  if (random.one_in(2)) return box_model(boxes);
  std::vector<Part> parts(boxes.begin(), boxes.end());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!random.one_in(3)) parts[i] = hull_of(boxes[i]);
  }
  return part_model(parts);
}

Ray lattice_ray(Random& random, const Transform& pose) {
  Vec3 direction;
  while (direction == Vec3{}) direction = random.lattice_vector(-2, 2);
  const Vector origin =
      Vector(random.lattice_vector(-4, 4)) * 0.5 - Vector(direction) * random.integer(0, 3);
  return {reference::placed(pose, origin), reference::carried(pose, direction).rounded()};
}

template <class Property>
void check_on_every_target(const Property& property) {
  on_every_target([&](const Target&) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
      Random random(seed);
      const Transform pose = random.exact_pose(2, random.one_in(2) ? Point{} : Point{1e9, 0, -1e9});
      property(random, pose);
    }));
  });
}

/// Whether a step off the hit's face is in no box, here or a little to one side.
bool is_in_the_open(const Scene& scene, const Hit& hit) {
  constexpr float step = 1.0F / 1024;
  for (int code = 0; code < 27; ++code) {
    const Vec3 aside = vector_of({code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1}).rounded();
    const Point on_face = hit.point + aside * step;
    if (reference::dot(aside, hit.normal) == 0 && scene.touches(hit.part, on_face, step / 8) &&
        !scene.touches_any(on_face + hit.normal * step, step / 8)) {
      return true;
    }
  }
  return false;
}

TEST(Lattice, ARayMeetsEveryTriangleThatItTouchesAndTheLowestWinsATie) {
  check_on_every_target([](Random& random, const Transform& pose) {
    const Mesh mesh = some_triangles();
    const Model model = hollow(mesh);
    const Scene scene(mesh, pose);
    for (int count = 0; count < rays_per_case; ++count) {
      const Ray ray = lattice_ray(random, pose);
      const std::vector<Passage> passages = scene.passages(ray);
      const std::vector<Hit> hits = all_hits(ray, model.at(pose));
      RC_ASSERT(contains(model.at(pose), ray.origin) == scene.touches_any(ray.origin));
      RC_ASSERT(hits.size() == passages.size());
      RC_ASSERT(raycast_any(ray, model.at(pose)) == !hits.empty());
      if (hits.empty()) continue;
      RC_ASSERT(fields_of(raycast(ray, model.at(pose)).value()) == fields_of(hits[0]));
      for (std::size_t i = 0; i < hits.size(); ++i) {
        const Hit& hit = hits[i];
        const Vector normal = passages[i].normal;
        RC_ASSERT(hit.t == static_cast<float>(passages[i].enter) && hit.part == passages[i].part);
        RC_ASSERT(
            is_near(hit.normal, length(normal) > 0 ? normal : reference::unit(-ray.direction)));
        RC_ASSERT(is_near(scene.point_on(hit.part, hit.u, hit.v), hit.point, 2e-6));
      }
    }
  });
}

TEST(Lattice, BoxesThatTouchAreEnteredOnce) {
  check_on_every_target([](Random& random, const Transform& pose) {
    const std::vector<Box> boxes = some_boxes();
    const Model model = boxes_or_hulls(random, boxes);
    const Scene scene(boxes, pose);
    for (int count = 0; count < rays_per_case; ++count) {
      const Ray ray = lattice_ray(random, pose);
      const std::vector<Passage> passages = scene.passages(ray);
      const std::vector<Hit> hits = all_hits(ray, model.at(pose));
      RC_ASSERT(hits.size() == passages.size());
      if (hits.empty()) continue;
      RC_ASSERT(fields_of(raycast(ray, model.at(pose)).value()) == fields_of(hits[0]));
      for (std::size_t i = 0; i < hits.size(); ++i) {
        RC_ASSERT(hits[i].t == static_cast<float>(passages[i].enter));
        RC_ASSERT(hits[i].started_inside == (passages[i].enter == 0));
      }
    }
  });
}

TEST(Lattice, ANormalNeverComesFromABuriedFace) {
  check_on_every_target([](Random& random, const Transform& pose) {
    const std::vector<Box> boxes = some_boxes();
    const Model model = boxes_or_hulls(random, boxes);
    const Scene scene(boxes, pose);
    for (int count = 0; count < rays_per_case; ++count) {
      const Ray ray = lattice_ray(random, pose);
      for (const Hit& hit : all_hits(ray, model.at(pose))) {
        RC_ASSERT(reference::dot(hit.normal, ray.direction) < 0);
        if (!hit.started_inside) RC_ASSERT(is_in_the_open(scene, hit));
      }
    }
  });
}

// The ray that counts a closed mesh's crossings runs along edges and through corners here.
TEST(Lattice, AMeshOfCuboidsHoldsWhatTheirBoxesDo) {
  check_on_every_target([](Random& random, const Transform& pose) {
    const std::vector<Box> boxes = some_boxes();
    Mesh mesh;
    for (const Box& box : boxes) {
      mesh = joined(mesh, moved(cuboid(-box.half_size, box.half_size), box.center - Point{}));
    }
    const Model triangles = solid(mesh), model = boxes_or_hulls(random, boxes);
    const Scene scene(boxes, pose);
    for (int count = 0; count < rays_per_case; ++count) {
      const Point point = reference::placed(pose, random.lattice_vector(-5, 5) * 0.5F);
      RC_ASSERT(contains(triangles.at(pose), point) == scene.touches_any(point));
      RC_ASSERT(contains(model.at(pose), point) == scene.touches_any(point));
    }
  });
}

TEST(Lattice, ASeamThatRunsIntoAWallGivesNoSidewaysNormal) {
  const std::vector<Box> boxes{{{0, -1, 1}, {2, 1, 1}},   // One half of a floor,
                               {{0, -1, -1}, {2, 1, 1}},  // the other,
                               {{1, 1, 0}, {1, 1, 2}}};   // and a wall across both.
  for (const Model& model : {box_model(boxes), hull_model(boxes)}) {
    for (const float aside : {-2.0F, -0.5F, 0.5F, 2.0F}) {
      const Vec3 direction{1, -1, aside};
      const Vec3 normal = raycast({-direction, direction}, model.at({})).value().normal;
      EXPECT_TRUE(normal == Vec3(0, 1, 0) || normal == Vec3(-1, 0, 0)) << aside;
    }
  }
}

}  // namespace
}  // namespace core_test
