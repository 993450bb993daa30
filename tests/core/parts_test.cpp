// Models of parts: what they refuse, what they give back, their bytes, and their round kinds.
#include <fstream>

#include "core/checks.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

Result<Model> parts_with(const Part& part) {
  return Model::from_parts(std::array<Part, 2>{Sphere{{}, 1}, part});
}

std::vector<double> numbers_of(std::span<const Part> parts) {
  std::vector<double> numbers;
  const auto add = [&](const Point& p) { numbers.insert(numbers.end(), {p.x, p.y, p.z}); };
  const auto add_part = [&]<class Kind>(const Kind& part) {
    if constexpr (std::is_same_v<Kind, Box>) {
      const auto [x, y, z, w] = part.rotation;
      add(part.center), add(part.half_size), add({x, y, z}), numbers.push_back(w);
    } else if constexpr (std::is_same_v<Kind, Sphere>) {
      add(part.center), numbers.push_back(part.radius);
    } else if constexpr (std::is_same_v<Kind, Hull>) {
      for (const Vec3& vertex : part.mesh.vertices) add(vertex);
      for (const Triangle& corners : part.mesh.triangles)
        numbers.insert(numbers.end(), corners.begin(), corners.end());
    } else {
      add(part.a), add(part.b), numbers.push_back(part.radius);
    }
  };
  for (const Part& part : parts) {
    numbers.push_back(static_cast<double>(part.index()));
    std::visit(add_part, part);
  }
  return numbers;
}

std::vector<std::byte> stored_sample(const std::string& name) {
  std::ifstream file(NESTBOX_SOURCE_DIR "/tests/fuzz/inputs/nbx/" + name, std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

/// With one byte changed, and the checksum made right again.
Result<Model> patched(std::vector<std::byte> bytes, std::size_t offset, int value) {
  bytes[offset] = static_cast<std::byte>(value);
  std::uint32_t sum = ~0U;
  for (const std::byte byte : std::span(bytes).first(bytes.size() - 4)) {
    sum ^= std::to_integer<std::uint32_t>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xEDB88320;
  }
  for (int i = 0; i < 4; ++i) bytes[bytes.size() - 4 + i] = static_cast<std::byte>(~sum >> 8 * i);
  return Model::from_bytes(bytes);
}

TEST(Parts, ABadPartGetsAnErrorThatNamesIt) {
  const MaskedFloatTraps masked;
  using enum ErrorCode;
  expect_error(Model::from_parts({}), invalid_input, "there are no parts");
  expect_error(parts_with(Box{{}, {1, -1, 1}}), invalid_input,
               "part 1 (a box) has a negative, NaN or infinite size");
  expect_error(parts_with(Sphere{{not_a_number, 0, 0}, 1}), invalid_input,
               "part 1 (a sphere) has a center that is NaN or infinite");
  expect_error(parts_with(Capsule{{}, {}, -1}), invalid_input,
               "part 1 (a capsule) has a negative, NaN or infinite radius");
  expect_error(parts_with(Cylinder{{}, {0, 2e15, 0}, 1}), too_large,
               "part 1 (a cylinder) has a coordinate beyond 1e15");
  expect_error(parts_with(Cylinder{{1, 2, 3}, {1, 2, 3}, 1}), invalid_input,
               "part 1 (a cylinder) has no axis: its two ends are one point");
  expect_error(parts_with(Hull{}), invalid_input,
               "part 1 (a hull) is not valid: there are no triangles");
  Mesh mesh = cube();
  mesh.triangles[3][1] = 9;
  expect_error(
      parts_with(Hull{mesh}), invalid_input,
      "part 1 (a hull) is not valid: triangle 3 uses vertex 9, but there are only 8 vertices");
  mesh = cube();
  mesh.vertices.emplace_back(0, infinity, 0);
  expect_error(parts_with(Hull{mesh}), invalid_input,
               "part 1 (a hull) is not valid: vertex 8 is NaN or infinite");
}

testing::AssertionResult is_refused_as(const Mesh& mesh, const std::string& fault) {
  const Result<Model> model = parts_with(Hull{mesh});
  if (model) return testing::AssertionFailure() << "it was taken";
  if (model.error().message.starts_with("part 1 (a hull) is " + fault))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << model.error().message;
}

TEST(Parts, AHullThatIsNotConvexIsRefused) {
  Mesh dented = cube();
  dented.vertices[7] = {0.2F, 0.2F, 0.2F};
  Mesh folded = cube();  // Every vertex is on the hull, but one edge runs through it.
  folded.vertices[5].y -= 0.01F, folded.vertices[4].y -= 0.1F, folded.vertices[1].y -= 0.1F;
  for (const Mesh& mesh : {dented, folded, torus(), joined(cube(), moved(cube(), {3, 0, 0})),
                           joined(cube(), resized(cube(), 0.5F))})
    EXPECT_TRUE(is_refused_as(mesh, "not convex"));
}

TEST(Parts, AHullWithAnyTriangleMissingIsRefused) {
  Random random(1);
  for (const Mesh& whole : {cube(), random_hull(random, 60, {5, 0, 0}, {1, 0.5F, 0.1F}).mesh}) {
    for (std::size_t i = 0; i < whole.triangles.size(); ++i) {
      Mesh open = whole;
      open.triangles[i] = open.triangles[(i + 1) % open.triangles.size()];
      EXPECT_TRUE(is_refused_as(open, "not closed")) << i;
    }
  }
  EXPECT_TRUE(is_refused_as(terrain(2, 0), "not closed"));
}

TEST(Parts, AHullMayHaveTJunctionsButNoHoleHoweverLittleAreaThatTakes) {
  const Mesh whole{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1e-3F, 0, 0}, {0, 1e-3F, 0}},
                   {{0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {4, 2, 1}, {4, 5, 2}, {0, 5, 4}}};
  EXPECT_TRUE(parts_with(Hull{whole}));
  Mesh open = whole;
  open.triangles.pop_back();
  expect_error(parts_with(Hull{open}), ErrorCode::invalid_input,
               "part 1 (a hull) is not closed: triangle 4 has an edge with nothing beyond it");
  open = cube();
  open.triangles.pop_back();
  EXPECT_TRUE(is_refused_as(joined(open, open), "not closed"));
}

TEST(Parts, AHullMayBeRoundedUnweldedOrWoundEitherWay) {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const Mesh shape = round % 2 == 0 ? sphere_mesh(random.integer(4, 12)) : cube();
    const Transform pose = random.pose(random.magnitude(0, 9));
    Mesh mesh;
    for (Triangle corners : shape.triangles) {
      if (random.one_in(2)) std::swap(corners[0], corners[1]);
      const auto at = [&](int i) {
        return reference::placed(pose, shape.vertices[corners[i]]) - Point{};
      };
      mesh = joined(std::move(mesh), {{at(0), at(1), at(2)}, {{0, 1, 2}}});
    }
    const Result<Model> model = Model::from_parts(std::array<Part, 1>{Hull{mesh}});
    ASSERT_TRUE(model) << round << ": " << model.error().message;
    EXPECT_TRUE(contains(model->at({}), pose.position));
    for (const Vec3& vertex : mesh.vertices) ASSERT_TRUE(contains(model->at({}), vertex));
  }
}

TEST(Parts, ComeBackAsTheyWereGivenAndThroughBytes) {
  Random random(3);
  const std::vector<Part> given = part_soup(random, 23);
  const Model model = part_model(given), loaded = *Model::from_bytes(model.to_bytes());
  EXPECT_EQ(numbers_of(model.parts()), numbers_of(given));
  EXPECT_EQ(numbers_of(loaded.parts()), numbers_of(given));
  EXPECT_TRUE(model.boxes().empty() && model.mesh().triangles.empty() && !model.triangle(4));
  EXPECT_TRUE(model.has_inside());
  EXPECT_TRUE(solid(cube()).parts().empty());
}

TEST(Parts, ThatAreAllBoxesAreAModelOfBoxesWithItsBytes) {
  const std::vector<std::byte> stored = stored_sample("boxes.nbx");
  const Model boxes = *Model::from_bytes(stored), parts = *Model::from_parts(boxes.parts());
  EXPECT_EQ(parts.boxes().size(), boxes.boxes().size());
  EXPECT_EQ(parts.to_bytes(), stored);
}

TEST(Parts, TheStoredSampleIsReadAndWrittenToTheByte) {
  const std::vector<Part> parts{Sphere{{0, 1.5, 0}, 0.25F},
                                Hull{{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                      {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}},
                                Box{{1, 2, 3}, {0.5F, 1, 1.5F}, {0, 0, 0, 1}},
                                Cylinder{{2, 0, 0}, {2, 1, 0}, 0.5F},
                                Capsule{{-1, 0, 0}, {-1, 1, 0}, 0.125F},
                                Hull{{{{0, 0, 4}, {1, 0, 4}, {0, 1, 4}, {0, 0, 5}},
                                      {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}}};
  const std::vector<std::byte> stored = stored_sample("parts.nbx");
  EXPECT_EQ(part_model(parts).to_bytes(), stored);
  EXPECT_EQ(numbers_of((*Model::from_bytes(stored)).parts()), numbers_of(parts));
}

TEST(Parts, BytesThatCouldBeTakenForFewerPartsAreRefused) {
  constexpr std::size_t flags = 12, kinds_tag = 24, first_kind = 40;
  const std::vector<std::byte> stored = stored_sample("parts.nbx");
  ASSERT_EQ(stored[flags], std::byte{4}) << "the bit that earlier readers refuse";
  ASSERT_TRUE(patched(stored, flags, 4));
  for (const int other : {0, 1, 2, 5, 6, 12}) EXPECT_FALSE(patched(stored, flags, other)) << other;
  EXPECT_FALSE(patched(stored, kinds_tag, 'x'));
  EXPECT_FALSE(patched(stored, first_kind, 0));
  expect_error(patched(stored, first_kind, 5), ErrorCode::unsupported,
               "the .nbx data has a kind of part that needs a newer Nestbox");
}

TEST(Parts, ACylinderIsMetWithinAFifthOfAPercentOfItsRadiusAtAnyScale) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Cylinder given{random.vector(-1, 1), random.vector(-1, 1), random.number(0.01F, 2)};
    const Model model = part_model({given});
    Transform pose = random.pose();
    if (round % 4 == 0) pose.scale = Vec3{1, 1, 1} + random.vector(-1e-6F, 1e-6F);
    const Vector a = reference::placed(pose, given.a), b = reference::placed(pose, given.b);
    const double radius = given.radius * std::max({std::abs(pose.scale.x), std::abs(pose.scale.y),
                                                   std::abs(pose.scale.z)});
    const Vector along = reference::unit(b - a);
    for (int i = 0; i < 10; ++i) {
      const Vector out = reference::unit(cross(along, Vector(random.direction())));
      const Vector on_axis = a + (b - a) * random.number(0.01F, 0.99F);
      const Ray ray{(on_axis + out * (2 * radius)).point(), (out * -radius).rounded()};
      const Hit side = raycast(ray, model.at(pose)).value();
      ASSERT_TRUE(side.t >= 0.998 && side.t <= 1.000001) << side.t;
      ASSERT_TRUE(is_near(side.normal, out, 0.061));
      ASSERT_TRUE(contains(model.at(pose), (b + out * radius).point()));
      ASSERT_FALSE(contains(model.at(pose), (b + out * (1.002 * radius)).point()));

      const Ray down{(b + out * (0.99 * radius) + along).point(), -along.rounded()};
      const Hit end = raycast(down, model.at(pose)).value();
      ASSERT_NEAR(end.t, 1, 1e-6);
      ASSERT_TRUE(is_near(end.normal, along));
    }
  }
}

TEST(Parts, ARoundPartStaysRoundAndTakesTheLargestScale) {
  const Model model = part_model({Sphere{{1, 1, 1}, 0.5F}, Capsule{{0, 8, 0}, {0, 10, 0}, 0.25F}});
  for (const float least : {0.5F, 1e-3F, -1e-12F}) {
    const Instance stretched = model.at({.scale = {2, 1, least}});
    EXPECT_NEAR(time_of({{2, 1, 5}, {0, 0, -1}}, stretched), 4 - least, 1e-6);
    EXPECT_NEAR(time_of({{2, -5, least}, {0, 1, 0}}, stretched), 5, 1e-6);
    EXPECT_NEAR(time_of({{0, 15, 0}, {0, -1, 0}}, stretched), 4.5, 1e-6);
    EXPECT_NEAR(closest(Point{0, 9, 3}, stretched).value().distance, 2.5, 1e-6);
    EXPECT_TRUE(contains(stretched, {0, 9, 0.4999}) && !contains(stretched, {0, 9, 0.5001}));
  }
}

TEST(Parts, ARayAtASeamGetsAFaceThatIsOpenOnAnySideOfIt) {
  // A post covers the wall below and to the left of the origin, and a panel lies flush in it there.
  const Model wall = hull_model({{{-0.5, -0.5, 1}, {0.5F, 1.5F, 1}},
                                 {{0, 0, 1}, {2, 2, 1}},
                                 {{-0.5, -1, 0.5}, {0.5F, 1, 1.5F}}});
  EXPECT_EQ(raycast({{1, 0, -1}, {-1, 0, 1}}, wall.at({})).value().normal, Vec3(0, 0, -1));

  // A wire leaves a corner of a sheet, and the ray runs in the plane of both.
  const Model flat = hull_model({{{0.5, 0, 0}, {0.5F, 0, 0}}, {{-0.5, -1, 0}, {0.5F, 1, 0}}});
  EXPECT_EQ(raycast({{-1, 2, 0}, {1, -2, 0}}, flat.at({})).value().normal, Vec3(0, 1, 0));
}

TEST(Parts, AreHitInEverySettingWhereTheTrianglesOfTheirHullsAre) {
  in_every_setting(4, [](const Setting& setting, Random& random) {
    const Mesh mesh = setting.fitted(random_hull(random, 20, {}, {1.3F, 1, 0.8F}).mesh);
    const Model hull = part_model({Hull{mesh}});
    const Transform pose = setting.pose(random);
    const Scene scene(mesh, pose);
    for (int count = 0; count < 20; ++count) {
      Ray ray = setting.ray(random, pose);
      ray.max_t = infinity;
      const std::vector<Passage> passages = scene.passages(ray);
      const auto hit = raycast(ray, hull.at(pose));
      ASSERT_EQ(hit.has_value(), !passages.empty());
      if (!hit) continue;
      ASSERT_EQ(hit->started_inside, passages.size() == 1);
      if (hit->started_inside) continue;
      ASSERT_NEAR(hit->t, passages[0].enter, 1e-6 * hit->t + 1e-5 / setting.speed);
      ASSERT_TRUE(is_near(hit->normal, passages[0].normal, 1e-4));
    }
  });
}

}  // namespace
}  // namespace core_test
