// The depth of a contact on deep trees, against the reference.
#include <algorithm>

#include "pairs/deep_checks.hpp"

namespace pairs {
namespace {

using nestbox::Contact;
using nestbox::Shape;

std::optional<Contact> contact_of(const Scene& scene) {
  const auto found = ask(scene, [](const Shape& a, const Shape& b) { return contact(a, b); });
  EXPECT_EQ(found.has_value(), overlaps(scene.a.shape(), scene.b.shape()));
  if (found) {
    EXPECT_NEAR(length(found->normal), 1, 1e-6);
  }
  return found;
}

Scene pushed(Scene scene, const Contact& contact, double further = 0) {
  scene.a = scene.a.moved(Vector(contact.normal) * (contact.depth + further));
  return scene;
}

/// The corners, edges and face normals of a convex body.
struct Polytope {
  std::vector<Vector> corners, edges, normals;

  explicit Polytope(const Body& body) {
    const Placed placed = body.placed();
    const Hull whole = Solid{placed.tree->parts}.whole();
    for (const Vector& point : whole.points)
      corners.push_back(placed.turned(point) + placed.position);
    for (const Vector& edge : whole.edges) {
      // A closed mesh has each edge in both directions.
      const bool is_reverse = std::tie(edge.x, edge.y, edge.z) < std::tuple(0, 0, 0);
      if (!is_reverse || !body.form->is_solid_mesh()) edges.push_back(placed.turned(edge));
    }
    for (const Hull& part : placed.tree->parts) {
      for (std::size_t i = 0; i < part.edges.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          normals.push_back(cross(placed.turned(part.edges[i]), placed.turned(part.edges[j])));
        }
      }
    }
  }

  [[nodiscard]] Vector support(Vector axis) const {
    return *std::ranges::max_element(corners, {}, [&](Vector corner) { return dot(corner, axis); });
  }
};

/// How far `a` must move along a unit axis to be clear of `b`, radii aside.
double overlap_along(Vector axis, const Polytope& a, const Polytope& b) {
  return dot(b.support(axis) - a.support(axis * -1), axis);
}

/// The least of those, by the separating axis theorem. It is not positive if they are apart.
double least_overlap(const Polytope& a, const Polytope& b) {
  double least = HUGE_VAL;
  std::vector<Vector> known;  // Points of b - a. One that reaches past `least` rules an axis out.
  const auto look_along = [&](Vector axis) {
    if (dot(axis, axis) == 0) return;
    for (const double side : {-1, 1}) {
      const Vector unit = axis * (side / length(axis));
      if (std::ranges::any_of(known, [&](Vector v) { return dot(v, unit) >= least; })) continue;
      known.push_back(b.support(unit) - a.support(unit * -1));
      least = std::min(least, dot(known.back(), unit));
    }
  };
  for (const Vector& normal : a.normals) look_along(normal);
  for (const Vector& normal : b.normals) look_along(normal);
  for (const Vector& of_a : a.edges) {
    for (const Vector& of_b : b.edges) look_along(cross(of_a, of_b));
  }
  return least;
}

TEST(DeepContact, IsTheLeastTranslationOutOfAConvexMesh) {
  Cases cases;
  for_each_convex_scene(120, [&](Scene& scene) {
    const auto found = contact_of(scene);
    if (!found) return;
    const Polytope a(scene.a), b(scene.b);
    const double radii = scene.a.form->specimen.radius + scene.b.form->specimen.radius;
    const double cores = least_overlap(a, b);
    const double expected = cores > 0 ? cores + radii : -scene.part_gap(scene.skin);
    cases.count(scene.a.form == scene.b.form ? "two_meshes" : "one_mesh");
    ASSERT_NEAR(found->depth, expected, 2 * scene.skin);
    ASSERT_NEAR(overlap_along(found->normal, a, b) + radii, expected, 2 * scene.skin);
  });
  cases.expect_many_of({"one_mesh", "two_meshes"});
}

/// The point is halfway between the named parts.
void check_point(const Scene& scene, const Contact& found) {
  const double most = found.depth / 2 + 4 * scene.skin;
  ASSERT_LE(gap(scene.seen(found.point), scene.a.placed().part(found.part_a)), most);
  ASSERT_LE(gap(scene.seen(found.point), scene.b.placed().part(found.part_b)), most);
}

// With its center or axis in the open, its deepest contact is at the model's nearest point.
TEST(DeepContact, OfARoundShapeIsItsRadiusLessTheDistanceOfItsCore) {
  Cases cases;
  for_each_scene(4000, [&](Scene& scene) {
    const Form& round = *(scene.a.form->is_round() ? scene.a : scene.b).form;
    const double radius = round.specimen.radius;
    if (!round.is_round() || radius == 0) return;
    scene.close_in(radius * scene.random.number(0, 1));
    const double depth = -scene.part_gap(0);
    if (depth < scene.touch || depth > radius - 4 * scene.skin || scene.is_enclosed() != false)
      return;

    cases.count(round.name);
    const Contact found = contact_of(scene).value();
    ASSERT_NEAR(found.depth, depth, 2 * scene.skin);
    const Scene after = pushed(scene, found);
    ASSERT_NEAR(gap(after.a.placed().part(found.part_a), after.b.placed().part(found.part_b)), 0,
                2 * scene.skin);
    check_point(scene, found);
  });
  cases.expect_many_of({"sphere", "capsule"});
}

TEST(DeepContact, AfterAShortStepFromAFreePlaceIsBetweenTheDeepestPartsAndTheStep) {
  Cases cases;
  for_each_scene(800, [&](Scene& scene) {
    const double step = scene.skin * scene.random.magnitude(3, 7);
    if (scene.a.form->opening || scene.b.form->opening || !scene.close_in(step)) return;
    const double deepest = -scene.part_gap(0);
    if (deepest < scene.touch) return;

    cases.count(scene.a.form->specimen.model && scene.b.form->specimen.model ? "two_models"
                                                                             : "one_model");
    const Contact found = contact_of(scene).value();
    ASSERT_GE(found.depth, deepest - 2 * scene.skin) << "after a step of " << step;
    ASSERT_LE(found.depth, 1.1 * step + scene.skin) << "the parts overlap by " << deepest;
    check_point(scene, found);
  });
  cases.expect_many_of({"one_model", "two_models"});
}

TEST(DeepContact, FreesAShapeThatIsWhollyInsideAClosedMesh) {
  Cases cases;
  for_each_scene(800, [&](Scene& scene) {
    const auto is_within = [](const Body& inner, const Body& outer) {
      return outer.form->specimen.is_closed_mesh && !inner.form->opening &&
             inner.form->component_size == inner.form->tree.parts.size() &&
             encloses(outer, inner) == true;
    };
    if (!is_within(scene.a, scene.b) && !is_within(scene.b, scene.a)) return;
    if (scene.part_gap(8 * scene.skin) < 4 * scene.skin) return;

    cases.count("buried");
    const Contact found = contact_of(scene).value();
    ASSERT_LT(scene.part_gap(found.depth + 3 * scene.skin), found.depth + 2 * scene.skin);
    ASSERT_NEAR(pushed(scene, found).part_gap(4 * scene.skin), 0, 2 * scene.skin) << found.depth;
    const Scene beyond = pushed(scene, found, 8 * scene.skin);
    ASSERT_FALSE(beyond.part_gap(scene.skin) > scene.touch && beyond.is_enclosed() == true);
  });
  cases.expect_many_of({"buried"});
}

}  // namespace
}  // namespace pairs
