// The .json collider, which people edit.
#include "cli/reach.hpp"

namespace nestbox {
namespace {

class JsonCollider : public support::InFolder {
 protected:
  /// Reads a sample, with its first `text` replaced.
  [[nodiscard]] Result<Collider> with(const std::string& text, const std::string& replacement,
                                      const char* sample = "version1.json") const {
    std::string json = support::contents_of(support::sample(sample));
    write("edited.json", json.replace(json.find(text), text.size(), replacement));
    return read_collider(folder / "edited.json");
  }
};

TEST_F(JsonCollider, Version1OpensAndIsWrittenAlike) {
  const Collider collider = *read_collider(support::sample("version1.json"));
  EXPECT_EQ(collider.faces, 296U);
  support::expect_same_boxes(collider.model.boxes(),
                             read_collider(support::sample("version1-boxes.nbx"))->model.boxes());
  ASSERT_TRUE(write_collider(folder / "again.JSON", collider));
  EXPECT_EQ(read("again.JSON"), support::contents_of(support::sample("version1.json")));
}

TEST_F(JsonCollider, AnyBoxComesBackToTheBit) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-40, 12);
  const auto size = [&] { return static_cast<float>(std::pow(10, exponent(random))); };
  std::vector<Box> boxes(500);
  for (Box& box : boxes) {
    box = {{exponent(random) * 1e9, exponent(random), -size()},
           {size(), size(), size()},
           {size(), -size(), size(), 1}};
  }
  exported("many.json", boxes);
  support::expect_same_boxes(read_collider(folder / "many.json")->model.boxes(), boxes);
}

TEST_F(JsonCollider, SizesAreRoundedUp) {
  // As floats, these are 0.10000000149, 0.69999998808 and 0.30000001192.
  EXPECT_TRUE(support::has_text(exported("box.json", {{{}, {0.1F, 0.7F, 0.3F}}}),
                                "[0.100000002, 0.699999989, 0.300000012]"));
}

TEST_F(JsonCollider, TakesWhatEditorsAdd) {
  EXPECT_TRUE(with("{", "\xEF\xBB\xBF// The hull\r\n{"));
  EXPECT_TRUE(with(R"("faces": 296)", R"("notes": [{"by": null}])"));
  EXPECT_TRUE(with(R"("faces": 296)", R"("parts": [{"hull": {"armor": 5}}])"));
  EXPECT_TRUE(with(R"({"center")", R"({"name": "wing", "center")"));
  EXPECT_TRUE(with(R"("version": 1)", R"("version": 1.0)"));
}

TEST_F(JsonCollider, AMistakeIsNamedWithItsFileAndLine) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"nestbox", "other", "edited.json: line 2: not a Nestbox collider"},
      {"1,", "3,", "line 3: this is version 3"},
      {"1,", "2,", R"(line 5: version 2 has no "boxes")"},
      {R"("faces": 296)", R"("parts": [{"sphere": {"center": [0, 0, 0]}}])",
       R"(line 4: "parts" needs "version": 2)"},
      {"1,", R"("1",)", R"(line 3: "version" must be a number)"},
      {"296", "-1", R"(line 4: "faces" must be a count)"},
      {"boxes", "box", R"(line 1: "boxes" is missing)"},
      {R"("boxes": [)", R"("boxes": [], "old": [)", "line 5: \"boxes\" must be a list of one box"},
      {"[1, 2, 3]", "[1, 2]", R"(line 6: "center" must be a list of 3 numbers)"},
      {"[1, 2, 3]", "[1,5, 2, 3]", R"(line 6: "center" must be a list of 3 numbers)"},
      {"-4.1", R"("-4.1")", R"(line 7: "center" has the text '-4.1')"},
      {"-4.1", "null", R"(line 7: "center" has a value that is not a number)"},
      {"-4.1", "NaN", "line 7: not valid JSON: a word without quotes"},
      {"0.25", "1e39", R"(line 7: "half_size" has a number too large)"},
      {"0.25", "-0.25", R"(line 7: "half_size" is negative)"},
      {"[0, 0, 0, 1]", "[0, 0, 0, 0]", R"(line 7: "rotation" is all zeros)"},
      {"rotation", "rotaton", R"(line 6: "rotation" is missing)"},
      {"half_size", "center", R"(line 6: "center" is given twice)"},
      {"1]}\n", "1]},\n", "line 8: not valid JSON: a comma after the last item"},
      {"296", std::string(100'000, '['), "line 4: nested more than"},
  };
  for (const auto& [text, replacement, message] : mistakes) {
    EXPECT_TRUE(support::fails_with(with(text, replacement), message));
  }
}

TEST_F(JsonCollider, Version2OpensAndIsWrittenAlike) {
  const Collider collider = *read_collider(support::sample("version2.json"));
  EXPECT_EQ(collider.faces, 296U);
  support::expect_same_parts(collider.model.parts(), support::lopsided_parts);
  ASSERT_TRUE(write_collider(folder / "again.json", collider));
  EXPECT_EQ(read("again.json"), support::contents_of(support::sample("version2.json")));
}

TEST_F(JsonCollider, AnyPartComesBackToTheBit) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::vector<Part> parts;
  for (int exponent = -12; exponent <= 12; ++exponent) {
    const auto number = [&] { return normal(random) * std::pow(10, exponent); };
    const auto size = [&] { return static_cast<float>(std::abs(number())); };
    const auto point = [&] { return Point{number(), number(), number()}; };
    Hull hull = std::get<Hull>(support::lopsided_parts[4]);
    for (Vec3& vertex : hull.mesh.vertices) vertex = {size(), -size(), size()};
    parts.insert(parts.end(), {Sphere{point(), size()}, Capsule{point(), point(), size()},
                               Cylinder{point(), point(), size()}, hull});
  }
  exported_parts("many.json", parts);
  support::expect_same_parts(read_collider(folder / "many.json")->model.parts(), parts);
}

TEST_F(JsonCollider, APartOfANodeIsCarriedIntoModelSpace) {
  const Collider collider = *read_collider(support::sample("version2-nodes.json"));
  const std::vector<Triangle> sides = std::get<Hull>(support::lopsided_parts[4]).mesh.triangles;
  // Turned by the angle of (3, 4), and then stretched along y, it is no longer a box.
  Hull sheared;
  for (const float z : {4.0F, 6.0F}) {
    sheared.mesh.vertices.insert(
        sheared.mesh.vertices.end(),
        {{0.2F, 4.2F, z}, {1.4F, -0.6F, z}, {-0.2F, -4.2F, z}, {-1.4F, 0.6F, z}});
  }
  sheared.mesh.triangles = {{0, 1, 2}, {3, 4, 5}, {5, 6, 7}};
  const std::vector<Part> expected{Sphere{{0, 12, 0}, 0.5},
                                   Box{{-2, 10, 0}, {4, 2, 6}},
                                   Cylinder{{0, 10, 0}, {0, 12, 0}, 1},
                                   Capsule{{-1, 0, 5}, {-1, 3, 5}, 1.5},
                                   sheared,
                                   Hull{{{{0, 0, 5}, {-1, 0, 5}, {0, 3, 5}, {0, 0, 6}}, sides}},
                                   Sphere{{1, 0, 0}, 0.25}};
  const std::span<const Part> parts = collider.model.parts();
  ASSERT_EQ(parts.size(), expected.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    EXPECT_EQ(parts[i].index(), expected[i].index()) << i;
    EXPECT_TRUE(support::stands_for(support::reach_of(parts[i]), expected[i])) << i;
  }
}

TEST_F(JsonCollider, AMistakeInAPartIsNamedWithItsLine) {
  EXPECT_TRUE(with(R"({"sphere")", R"({"name": "head", "sphere")", "version2.json"));
  const std::vector<std::array<std::string, 3>> in_parts{
      {": 2", ": 1", R"(line 5: "parts" needs "version": 2)"},
      {"sphere", "cone", "line 7: 'cone' is no kind of part"},
      {R"({"sphere")", R"({"box": {}, "sphere")", "line 7: a part has one shape"},
      {R"({"sphere")", R"({}, {"sphere")", "line 7: a part must have one of the keys"},
      {R"({"sphere")", R"({"rotation": [0, 1, 0, 1], "sphere")", R"(a part has no key "rotation")"},
      {"0.25", R"(0.25, "node": 0)", R"(line 7: a sphere has no key "node")"},
      {"0.25", "-0.25", R"(line 7: "radius" is negative)"},
      {"0.75", "[0.75]", R"(line 9: "radius" has a value that is not a number)"},
      {R"("b")", R"("end")", R"(line 8: "b" is missing)"},
      {"[9, -4, 8]", "[8, 0, 0]", "line 9: "},
      {"[-7, 0, 0]", "[-7, 0]", "line 10: a vertex must be a list of 3 numbers"},
      {"[0, 2, 1]", "[0, 2, 4]",
       "line 10: a triangle of this hull must have whole numbers from 0 to 3"},
      {"[0, 2, 1], ", "", "line 10: "},
      {"[0, 2, 1], ", "", "is not closed"},
  };
  for (const auto& [text, replacement, message] : in_parts)
    EXPECT_TRUE(support::fails_with(with(text, replacement, "version2.json"), message));

  const std::vector<std::array<std::string, 3>> in_nodes{
      {R"("node": 0)", R"("node": 2)", R"(line 6: "node" must be a place in "nodes", which has 2)"},
      {R"("node": 0)", R"("Node": 0)", R"(line 6: a part has no key "Node")"},
      {"[0, 2, 0, 0,", "[0, 2, 0, 10,", R"(line 3: "matrix" goes column by column)"},
      {"[0, 2,", "[0, 0,", R"(line 3: "matrix" has a scale of zero)"},
      {"[0, 2,", "[1, 2,", "line 8: its node would shear this cylinder"},
  };
  for (const auto& [text, replacement, message] : in_nodes)
    EXPECT_TRUE(support::fails_with(with(text, replacement, "version2-nodes.json"), message));
}

}  // namespace
}  // namespace nestbox
