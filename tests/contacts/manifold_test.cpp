// contacts: up to four points for each surface.
#include <algorithm>

#include "contacts/movers.hpp"

namespace contacts_test {
namespace {

std::vector<Contact> all_contacts(const Shape& a, const Shape& b, float margin = 0) {
  std::vector<Contact> found(128);
  found.resize(contacts(a, b, found, margin));
  return found;
}

/// Floors whose top is y = 0: a box, a convex mesh, a fine sheet, and tiles of boxes and of hulls.
std::vector<Model> floors() {
  std::vector<Box> tiles;
  for (const double x : {-2, 2}) {
    for (const double z : {-2, 2}) tiles.push_back({{x, -0.5, z}, {2, 0.5F, 2}});
  }
  return {support::box_model({{{0, -1, 0}, {4, 1, 4}}}),
          support::solid(support::cuboid({-4, -2, -4}, {4, 0, 4})), support::hollow(sheet(24, 4)),
          support::box_model(tiles), support::hull_model(tiles)};
}

/// Each contact points up and is that deep, and there is one at each of the places.
void expect_footprint(const std::vector<Contact>& found, const std::vector<Vec3>& places,
                      double depth) {
  ASSERT_EQ(found.size(), places.size());
  for (const Contact& each : found) {
    EXPECT_LT(length(each.normal - Vec3{0, 1, 0}), 1e-6);
    EXPECT_NEAR(each.depth, depth, 1e-6);
    EXPECT_NEAR(each.point.y, -depth / 2, 1e-6);
  }
  for (const Vec3& place : places) {
    const auto is_there = [&](const Contact& c) {
      return std::hypot(c.point.x - place.x, c.point.z - place.z) < 1e-5;
    };
    EXPECT_TRUE(std::ranges::any_of(found, is_there)) << place.x << ' ' << place.z;
  }
}

TEST(Contacts, AreTheFootprintOnAnyFloorSunkTouchingOrHovering) {
  const Vec3 half{0.5F, 0.25F, 0.75F};
  const std::vector<Vec3> corners{
      {-0.4F, 0, -0.55F}, {0.6F, 0, -0.55F}, {-0.4F, 0, 0.95F}, {0.6F, 0, 0.95F}};
  int number = 0;
  for (const Model& floor : floors()) {
    for (const double depth : {0.02, 0.0, -0.02}) {
      SCOPED_TRACE(testing::Message() << "floor " << number / 3 << " at depth " << depth);
      ++number;
      const Point place{0.1, 0.25 - depth, 0.2};
      const auto of = [&](const Mover& mover) {
        return all_contacts(mover.at(place), floor.at({}), depth < 0 ? 0.05F : 0);
      };
      expect_footprint(of(a_box(half)), corners, depth);
      expect_footprint(of(a_crate(half)), corners, depth);
      expect_footprint(of(a_hull(half)), corners, depth);
      expect_footprint(of(a_part(Capsule{{-1, 0, 0}, {1, 0, 0}, 0.25F}, 1.25F)),
                       {{-0.9F, 0, 0.2F}, {1.1F, 0, 0.2F}}, depth);
      expect_footprint(of(a_part(Sphere{{}, 0.25F}, 0.25F)), {{0.1F, 0, 0.2F}}, depth);
      expect_footprint(of(a_capsule({1, 0, 0}, 0.25F)), {{-0.9F, 0, 0.2F}, {1.1F, 0, 0.2F}}, depth);
      expect_footprint(of(a_sphere(0.25F)), {{0.1F, 0, 0.2F}}, depth);
    }
  }
}

TEST(Contacts, OfACylinderAreOnItsRimOrTheEndsOfItsSide) {
  for (const Model& floor : floors()) {
    const Mover standing = a_part(Cylinder{{0, 0, 0}, {0, 1, 0}, 0.5F}, 1.2F);
    const std::vector<Contact> found = all_contacts(standing.at({0, -0.01, 0}), floor.at({}));
    ASSERT_EQ(found.size(), 4U);
    for (const Contact& each : found) {
      EXPECT_LT(length(each.normal - Vec3{0, 1, 0}), 1e-6);
      EXPECT_NEAR(each.depth, 0.01, 1e-6);
      EXPECT_NEAR(std::hypot(each.point.x, each.point.z), 0.5, 1e-3);
      for (const Contact& other : found)
        EXPECT_TRUE(&each == &other || length(each.point - other.point) > 0.35);
    }

    const Mover lying = a_part(Cylinder{{-1, 0, 0}, {1, 0, 0}, 0.5F}, 1.2F);
    const std::vector<Contact> line = all_contacts(lying.at({0, 0.49, 0.3}), floor.at({}));
    ASSERT_GE(line.size(), 2U);
    for (const Contact& each : line) {
      EXPECT_LT(length(each.normal - Vec3{0, 1, 0}), 1e-6);
      EXPECT_NEAR(std::abs(each.point.x), 1, 1e-5);
    }
  }
}

TEST(Contacts, OfABoxThatOverhangsEndAtTheEdge) {
  const Box table{{0, -1, 0}, {1, 1, 1}}, box{{1, 0.49, 0}, {0.5F, 0.5F, 0.5F}};
  expect_footprint(all_contacts(box, table),
                   {{0.5F, 0, -0.5F}, {1, 0, -0.5F}, {0.5F, 0, 0.5F}, {1, 0, 0.5F}}, 0.01);
}

TEST(Contacts, OfATiltedBoxOrRodAreItsEndsWithinTheMargin) {
  const Box table{{}, {0.5F, 0.5F, 0.5F}};
  EXPECT_EQ(
      contacts(Box{{0.2, 0.99, 0.1}, {0.5F, 0.5F, 0.5F}, {0.005F, 0, 0.007F, 1}}, table, {}, 0.1F),
      4U);
  EXPECT_EQ(contacts(Capsule{{-1, 0.689, 0}, {1, 0.693, 0}, 0.2F}, table, {}, 0.05F), 2U);
}

TEST(Contacts, OfAModelOnAFineFloorAreItsCorners) {
  const Model floor = support::hollow(sheet(60, 1.5F));
  expect_footprint(all_contacts(a_crate({1, 0.25F, 1}).at({0, 0.24, 0}), floor.at({})),
                   {{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}}, 0.01);
}

TEST(Contacts, OfParallelCapsulesAreTheEndsOfWhatTheyShare) {
  const Capsule lower{{-1, -0.5, 0}, {1, -0.5, 0}, 0.5F}, upper{{0, 0.4, 0}, {3, 0.4, 0}, 0.5F};
  expect_footprint(all_contacts(upper, lower), {{0, 0, 0}, {1, 0, 0}}, 0.1);
}

TEST(Contacts, InACornerHaveEachSurfaceDeepestFirstAndTheFullCount) {
  const Model room = support::box_model({{{0, -1, 0}, {9, 1, 9}}, {{2, 0, 0}, {1, 9, 9}}});
  const Box box{{0.53, 0.49, 0}, {0.5F, 0.5F, 0.5F}};
  const std::vector<Contact> found = all_contacts(box, room.at({}));
  ASSERT_EQ(found.size(), 8U);
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_EQ(found[i].normal, i < 4 ? Vec3(-1, 0, 0) : Vec3(0, 1, 0));
    EXPECT_NEAR(found[i].depth, i < 4 ? 0.03 : 0.01, 1e-7);
    EXPECT_EQ(found[i].part_b, i < 4 ? 1U : 0U);
  }
  std::array<Contact, 1> first;
  EXPECT_EQ(contacts(box, room.at({}), first), 8U);
  EXPECT_EQ(first[0].point, found[0].point);
  EXPECT_EQ(contacts(box, room.at({}), {}, -1), 0U);
}

TEST(Contacts, InAWorldNameTheirBodiesAndIgnoreTheSeamsBetweenThem) {
  World world;
  const BodyId left = world.add(Box{{-2, -0.1, 0}, {2, 0.1F, 2}}),
               right = world.add(Box{{2, -0.1, 0}, {2, 0.1F, 2}});
  std::array<BodyContact, 16> found;
  for (const double x : {-0.495, -0.2, 0.0}) {
    for (const Mover& mover : {a_box({0.5F, 0.5F, 0.5F}), a_sphere(0.5F),
                               a_crate({0.5F, 0.5F, 0.5F}), a_hull({0.5F, 0.5F, 0.5F})}) {
      for (const float margin : {0.0F, 0.1F}) {
        const std::size_t count = world.contacts(mover.at({x, 0.48, 0}), found, margin);
        ASSERT_TRUE(count >= 1 && count <= 8) << count;
        for (const BodyContact& each : std::span(found).first(count)) {
          EXPECT_LT(length(each.normal - Vec3{0, 1, 0}), 1e-6) << mover.name << ' ' << x;
          EXPECT_NEAR(each.depth, 0.02, 1e-6);
          EXPECT_TRUE(each.body == left ? each.point.x <= 1e-7
                                        : each.body == right && each.point.x >= -1e-7);
        }
      }
    }
  }
  EXPECT_EQ(world.contacts(Sphere{{0, 1, 0}, 0.5F}, found, 0.4F), 0U);
  EXPECT_EQ(world.contacts(Sphere{{-1, 0, 0}, 0.5F}, found, 0, {.ignore = left}), 0U);
}

TEST(Contacts, AgreeWithContactAndClosestOnRandomShapes) {
  Random random(4);
  std::vector<Model> models = floors();
  models.push_back(support::solid(support::torus(16)));
  models.push_back(support::box_model(support::box_soup(random, 20)));
  int touching = 0, hovering = 0;
  for (int i = 0; i < trials(3000); ++i) {
    const Instance target = models[i % models.size()].at(random.pose(0.5F));
    const Shape shape =
        random_mover(random, random.number(0.05F, 0.5F)).at(random.vector(-1.5F, 1.5F));
    const float margin = random.one_in(2) ? 0 : 0.2F;
    const std::vector<Contact> found = all_contacts(shape, target, margin),
                               back = all_contacts(target, shape, margin);
    const auto gap = closest(shape, target, margin);
    ASSERT_EQ(found.empty(), !gap) << i;
    if (!gap) continue;

    const auto deepest = contact(shape, target);
    ++(deepest ? touching : hovering);
    const float depth = deepest ? deepest->depth : -gap->distance;
    ASSERT_NEAR(found[0].depth, depth, 1e-4 + 0.01 * std::abs(depth)) << i;
    ASSERT_EQ(back.size(), found.size());
    for (std::size_t k = 0; k < found.size(); ++k) {
      ASSERT_TRUE(found[k].depth >= -margin && (k == 0 || found[k].depth <= found[k - 1].depth))
          << i;
      ASSERT_NEAR(length(found[k].normal), 1, 1e-6);
      ASSERT_LE(std::ranges::count(found, found[k].normal, &Contact::normal), 4) << i;
      ASSERT_TRUE(back[k].point == found[k].point && back[k].normal == -found[k].normal);
      const double half = std::abs(found[k].depth) / 2 + 1e-4;
      ASSERT_LE(closest(found[k].point, shape).value().distance, half) << i;
      ASSERT_LE(closest(found[k].point, target).value().distance, half) << i;
    }
  }
  EXPECT_TRUE(touching > 100 && hovering > 30) << touching << ' ' << hovering;
}

}  // namespace
}  // namespace contacts_test
