#include "pairs/specimens.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <numbers>
#include <set>

namespace pairs {
namespace {

using nestbox::Vec3;
using support::Random;

template <class Place>
Hull box_hull(const nestbox::Box& box, const Place& place) {
  Hull hull;
  for (const Vec3& corner : support::cuboid(-box.half_size, box.half_size).vertices) {
    hull.points.push_back(place(rotated(corner, box.rotation) + box.center));
  }
  for (const int corner : {1, 2, 4}) hull.edges.push_back(hull.points[corner] - hull.points[0]);
  return hull;
}

/// A cylinder is taken as the prism of this many sides within it. That is 0.22% of its radius
/// inside at most, and the library may be 0.2% outside.
constexpr int cylinder_sides = 48;
constexpr double cylinder_vagueness = 0.0042;

/// A round part keeps its shape: its radius is multiplied by `size`.
template <class Place>
struct PartHull {
  const Place& place;
  double size;

  Hull operator()(const nestbox::Box& box) const { return box_hull(box, place); }
  Hull operator()(const nestbox::Sphere& sphere) const {
    return {{place(sphere.center)}, {}, sphere.radius * size};
  }
  Hull operator()(const nestbox::Capsule& capsule) const {
    const Vector a = place(capsule.a), b = place(capsule.b);
    return {{a, b}, {b - a}, capsule.radius * size};
  }
  Hull operator()(const nestbox::Cylinder& cylinder) const {
    const Vector a = place(cylinder.a), b = place(cylinder.b);
    const Vector u = cross(b - a, {0.31, 0.57, 0.76}), v = cross(b - a, u);
    const auto rim = [&](int side) {
      const double angle = 2 * std::numbers::pi * side / cylinder_sides;
      return (u * (std::cos(angle) / length(u)) + v * (std::sin(angle) / length(v))) *
             (cylinder.radius * size);
    };
    Hull hull{.edges = {b - a}};
    for (int side = 0; side < cylinder_sides; ++side) {
      hull.points.insert(hull.points.end(), {a + rim(side), b + rim(side)});
      if (side < cylinder_sides / 2) hull.edges.push_back(rim(side + 1) - rim(side));
    }
    return hull;
  }
  Hull operator()(const nestbox::Hull& given) const {
    Hull hull;
    for (const Vec3& vertex : given.mesh.vertices) hull.points.push_back(place(vertex));
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [i, j, k] : given.mesh.triangles)
      edges.insert({std::minmax(i, j), std::minmax(j, k), std::minmax(k, i)});
    for (const auto& [from, to] : edges) hull.edges.push_back(hull.points[to] - hull.points[from]);
    return hull;
  }
};

double largest_scale(const nestbox::Transform& pose) {
  return std::max({std::abs(pose.scale.x), std::abs(pose.scale.y), std::abs(pose.scale.z)});
}

/// One in four is flat, a line or a point.
Vec3 random_half_size(Random& random, bool exact) {
  Vec3 size = exact ? random.lattice_vector(1, 2) * 0.5F : random.vector(0.05F, 1);
  if (random.one_in(4)) size = {size.x * random.integer(0, 1), 0, size.z * !random.one_in(4)};
  return size;
}

Specimen random_box_model(Random& random, bool exact) {
  std::vector<nestbox::Box> boxes(random.one_in(3) ? 1 : random.integer(2, 10));
  for (nestbox::Box& box : boxes) {
    box = {exact ? random.lattice_vector(-2, 2) * 0.5F : random.vector(-1, 1),
           random_half_size(random, exact) * 0.5F,
           exact ? random.quarter_turns() : random.rotation()};
  }
  return a_box_model(boxes);
}

/// On the lattice, or with no thickness, or both.
nestbox::Part special_part(Random& random, int kind, const Vec3& center, bool exact) {
  const Vec3 half = random_half_size(random, exact) * 0.5F;
  const Vec3 end = to_vec3(rotated({exact ? 0.5 : 0.3, 0, 0}, random.quarter_turns()));
  switch (kind) {
    case 0: return nestbox::Box{center, half, random.quarter_turns()};
    case 1: return nestbox::Sphere{center, half.x};
    case 2: return nestbox::Capsule{center - end * half.z, center + end * half.z, half.x};
    case 3: return nestbox::Cylinder{center - end, center + end, half.x};
    default: break;
  }
  if (random.one_in(2)) return support::hull_of({center, half});
  return support::hull_around({center - half, center + Vec3{half.x, -half.y, -half.z},
                               center + Vec3{-half.x, half.y, -half.z},
                               center + Vec3{-half.x, -half.y, half.z}});
}

/// Few have a cylinder, which is slow for the reference and blunts the comparison.
Specimen random_part_model(Random& random, bool exact) {
  std::vector<nestbox::Part> parts(random.one_in(2) ? 1 : random.integer(2, 10));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    constexpr std::array kinds{0, 1, 2, 4, 4, 4};
    const int kind =
        i > 0 ? kinds[random.integer(0, 5)] : (random.one_in(8) ? 3 : kinds[random.integer(1, 4)]);
    const Vec3 center = exact ? random.lattice_vector(-2, 2) * 0.5F : random.vector(-1, 1);
    parts[i] = exact || random.one_in(5)
                   ? special_part(random, kind, center, exact)
                   : support::random_part(random, kind, center, parts.size() == 1 ? 1 : 0.5F);
  }
  return a_part_model(parts);
}

/// Some of the triangles are lines or points.
Specimen random_surface(Random& random, bool exact) {
  nestbox::Mesh mesh = support::soup(random, random.integer(1, 20), 0.8F);
  for (Vec3& vertex : mesh.vertices) {
    if (exact) vertex = random.lattice_vector(-1, 1);
  }
  for (nestbox::Triangle& corners : mesh.triangles) {
    if (random.one_in(8)) corners[2] = corners[1];
    if (random.one_in(16)) corners[0] = corners[1];
    if (random.one_in(16)) {
      mesh.vertices[corners[2]] = (mesh.vertices[corners[0]] + mesh.vertices[corners[1]]) * 0.5F;
    }
  }
  return a_surface(mesh);
}

Specimen random_mesh(Random& random, bool exact) {
  const nestbox::Mesh tetrahedron{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}},
                                  {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}};
  switch (random.integer(0, 5)) {
    case 0: return a_solid(tetrahedron);
    case 1: return a_solid(support::cube());
    case 2: return a_solid(support::inverted(support::cuboid({0, 0, 0}, {1, 0.5F, 2})));
    case 3: break;
    default: return random_surface(random, exact);
  }
  Specimen concave = a_solid(exact ? support::joined(support::cuboid({-1, -1, -1}, {1, 0, 1}),
                                                     support::cuboid({0, -0.5F, 0}, {1, 1, 1}))
                                   : support::torus(4));
  concave.is_convex = false;
  return concave;
}

Specimen random_form(Random& random, Kind kind, bool exact) {
  const float radius = (exact ? 0.5F : random.number(0.05F, 1)) * !random.one_in(10);
  switch (kind) {
    case Kind::point: return {};
    case Kind::sphere: return a_sphere(radius);
    case Kind::capsule: return a_capsule({random_half_size(random, exact).x, 0, 0}, radius);
    case Kind::box: return a_box(random_half_size(random, exact));
    case Kind::box_model: return random_box_model(random, exact);
    case Kind::part_model: return random_part_model(random, exact);
    default: return random_mesh(random, exact);
  }
}

Specimen random_specimen(Random& random, Kind kind, Layout layout, const nestbox::Point& around) {
  Specimen specimen = random_form(random, kind, layout == Layout::exact);
  specimen.pose = layout == Layout::exact ? random.exact_pose(1) : random.pose(1.5F, around);
  if (!specimen.model) specimen.pose.scale = {1, 1, 1};
  return specimen;
}

/// Returns the factor.
float shrink_onto(Specimen& small, const Specimen& large, Random& random) {
  const float factor = random.magnitude(-12, -4);
  small.half_size = small.half_size * factor;
  small.radius *= factor;
  if (small.model) small.pose.scale = small.pose.scale * factor;

  const Solid solid = large.solid();
  const Hull& part = solid.parts[random.bits() % solid.parts.size()];
  Vector spot = part.points[0];
  for (std::size_t i = 1; i < std::min<std::size_t>(3, part.points.size()); ++i) {
    if (!random.one_in(3)) spot = spot + (part.points[i] - spot) * random.number(0, 1);
  }
  spot = spot + Vector(random.direction()) * part.radius;
  small.pose.position = to_point(spot + random.vector(-2 * factor, 2 * factor));
  return factor;
}

Trial random_trial(std::uint64_t seed, Kind kind_a, Kind kind_b, Layout layout) {
  Random random(seed);
  const nestbox::Point around = layout == Layout::distant ? random.far_position() : Vec3{};
  Specimen a = random_specimen(random, kind_a, layout, around);
  Specimen b = random_specimen(random, kind_b, layout, around);
  if (random.one_in(3)) a.pose.position = a.pose.position + random.lattice_vector(-3, 3);

  Vec3 path = (b.pose.position - a.pose.position) * static_cast<float>(random.integer(1, 2));
  if (layout == Layout::unequal) {
    const float factor = random.one_in(2) ? shrink_onto(a, b, random) : shrink_onto(b, a, random);
    path = random.vector(-1, 1);
    if (random.one_in(2)) path = path * (8 * factor);
  } else if (layout != Layout::exact) {
    path = path + random.vector(-0.7F, 0.7F);
  } else if (random.one_in(2)) {
    path = random.lattice_vector(-1, 1) * 3;
  }
  const Vec3 common = random.one_in(3) ? random.lattice_vector(-1, 1) : Vec3{};
  return {layout, a, b, {path + common}, {common}, random};
}

int setting(const char* name, int usual) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::atoi(text) : usual;
}

}  // namespace

nestbox::Shape Specimen::shape() const {
  const Vector center = pose.position, half = rotated(half_size, pose.rotation);
  switch (kind) {
    case Kind::point: return pose.position;
    case Kind::sphere: return nestbox::Sphere{pose.position, radius};
    case Kind::capsule:
      return nestbox::Capsule{to_point(center - half), to_point(center + half), radius};
    case Kind::box: return nestbox::Box{pose.position, half_size, pose.rotation};
    default: return model->at(pose);
  }
}

Solid Specimen::solid(const nestbox::Point& origin) const {
  Solid result{{}, Vector(pose.position) - origin, is_closed_mesh};
  const auto place = [&](Vector v) {
    const Vec3& scale = pose.scale;
    return rotated({v.x * scale.x, v.y * scale.y, v.z * scale.z}, pose.rotation) + result.pivot;
  };
  if (kind == Kind::mesh) {
    for (const auto& [i, j, k] : mesh.triangles) {
      const Vector p = place(mesh.vertices[i]), q = place(mesh.vertices[j]),
                   r = place(mesh.vertices[k]);
      result.parts.push_back({{p, q, r}, {q - p, r - q, p - r}});
    }
  } else if (model) {
    const PartHull<decltype(place)> hull_of{place, largest_scale(pose)};
    for (const nestbox::Part& part : model->parts())
      result.parts.push_back(std::visit(hull_of, part));
  } else if (kind == Kind::box) {
    result.parts = {box_hull({{}, half_size}, place)};
  } else {
    const Vector from = place(-half_size), to = place(half_size);
    result.parts = {{{from, to}, {to - from}, radius}};
  }
  return result;
}

double Specimen::vagueness() const {
  double widest = 0;
  for (const nestbox::Part& part : model ? model->parts() : std::span<const nestbox::Part>()) {
    if (const auto* cylinder = std::get_if<nestbox::Cylinder>(&part))
      widest = std::max<double>(widest, cylinder->radius);
  }
  return cylinder_vagueness * widest * largest_scale(pose);
}

Specimen Specimen::at(const nestbox::Point& position, const nestbox::Quat& rotation) const {
  Specimen result = *this;
  result.pose = {position, rotation, pose.scale};
  return result;
}

Specimen Specimen::after(const nestbox::Motion& motion, float t) const {
  const nestbox::Transform later = nestbox::advance(pose, motion, t);
  return at(later.position, later.rotation);
}

Specimen a_sphere(float radius) { return {.kind = Kind::sphere, .radius = radius}; }
Specimen a_capsule(const Vec3& half_axis, float radius) {
  return {.kind = Kind::capsule, .half_size = half_axis, .radius = radius};
}
Specimen a_box(const Vec3& half_size) { return {.kind = Kind::box, .half_size = half_size}; }
Specimen a_box_model(const std::vector<nestbox::Box>& boxes) {
  return {
      .kind = Kind::box_model, .model = support::box_model(boxes), .is_convex = boxes.size() == 1};
}
Specimen a_part_model(const std::vector<nestbox::Part>& parts) {
  return {.kind = Kind::part_model,
          .model = support::part_model(parts),
          .is_convex = parts.size() == 1};
}
Specimen a_solid(const nestbox::Mesh& mesh) {
  return {.kind = Kind::mesh, .model = support::solid(mesh), .mesh = mesh, .is_closed_mesh = true};
}
Specimen a_surface(const nestbox::Mesh& mesh) {
  return {.kind = Kind::mesh,
          .model = support::hollow(mesh),
          .mesh = mesh,
          .is_convex = mesh.triangles.size() == 1};
}

std::vector<Specimen> box_forms(const Vec3& half_size) {
  return {a_box(half_size), a_box_model({{{}, half_size}}),
          a_part_model({support::hull_of({{}, half_size})}),
          a_solid(support::cuboid(-half_size, half_size))};
}

int trial_count(int usual) { return setting("NESTBOX_TRIALS", usual); }

void for_each_seed(int usual, const std::function<void(int)>& check) {
  constexpr int max_failures = 8;
  const int first = setting("NESTBOX_FIRST_SEED", 0), end = first + trial_count(usual);
  const testing::TestResult& failures =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int seed = first; seed < end && failures.total_part_count() < max_failures; ++seed)
    check(seed);
}

void for_each_trial(int rounds, const std::function<void(Trial&)>& check) {
  constexpr int kinds = 6, layouts = 4;
  for_each_seed(rounds * kinds * kinds * layouts, [&](int seed) {
    const int kind_a = seed % kinds, kind_b = seed / kinds % kinds,
              layout = seed / (kinds * kinds) % layouts;
    const auto run = [&](Kind a, Kind b) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ": kinds " << static_cast<int>(a)
                                      << " and " << static_cast<int>(b) << " in layout " << layout);
      Trial trial = random_trial(seed, a, b, Layout{layout});
      check(trial);
    };
    const Kind a{kind_a}, b{kind_b};
    run(a, b);
    if (a == Kind::box_model) run(Kind::part_model, b);
    if (b == Kind::box_model) run(a, Kind::part_model);
    if (a == Kind::box_model && b == a) run(Kind::part_model, Kind::part_model);
  });
}

}  // namespace pairs
