#include "reading.hpp"

namespace reading {
namespace {

/// The lopsided triangle, in the node ship/hull.
std::string ascii_fbx() { return sample("fbx/ascii.fbx"); }

/// "Lcl Scaling=3,1,1" is one property. `owner` is hull, ship or template.
std::string with_properties(const std::string& text, const std::string& owner, const Names& list) {
  std::string lines;
  for (const std::string& property : list) {
    lines += "P: \"" + replaced(property, "=", R"(", "", "", "",)") + "\n";
  }
  return replaced(text, "; " + owner, lines);
}

/// Where the vertex (1, 2, 3) goes.
Vec3 placed_by(const Names& hull, const Names& ship = {}, const Names& defaults = {}) {
  const std::string text =
      with_properties(with_properties(ascii_fbx(), "hull", hull), "ship", ship);
  const auto mesh = read_as("a.fbx", with_properties(text, "template", defaults));
  EXPECT_TRUE(mesh) << mesh.error().message;
  return mesh ? mesh->vertices.at(0) : Vec3();
}

struct FbxRecord {
  std::string name;
  Names values{};
  std::vector<FbxRecord> children{};
};

struct FbxWriter {
  std::endian order;
  std::uint32_t version;

  template <class T>
  [[nodiscard]] std::string value(char type, T number) const {
    return type + packed({number}, order);
  }
  [[nodiscard]] std::string text(const std::string& bytes) const {
    return value('S', static_cast<std::uint32_t>(bytes.size())) + bytes;
  }
  template <class T>
  [[nodiscard]] std::string array(char type, std::initializer_list<T> numbers) const {
    const std::string bytes = packed(numbers, order);
    return type + packed({int(numbers.size()), 0, int(bytes.size())}, order) + bytes;
  }
  [[nodiscard]] std::string offset(std::uint64_t number) const {
    return version >= 7500 ? packed({number}, order) : packed({std::uint32_t(number)}, order);
  }

  void append(std::string& file, const std::vector<FbxRecord>& records) const {
    for (const auto& [name, values, children] : records) {
      std::string joined;
      for (const std::string& one : values) joined += one;
      const std::size_t start = file.size();
      file.append(offset(0)).append(offset(values.size())).append(offset(joined.size()));
      file.append(1, char(name.size())).append(name).append(joined);
      if (!children.empty()) append(file, children);
      file.replace(start, offset(0).size(), offset(file.size()));
    }
    file.append(3 * offset(0).size() + 1, '\0');
  }

  [[nodiscard]] std::string lopsided_file() const {
    const auto id = [&](std::int64_t number) { return value('L', number); };
    const FbxRecord geometry{"Geometry",
                             {id(1), text(""), text("Mesh")},
                             {{"Vertices", {array<double>('d', {1, 2, 3, 4, 2, 5, 1, 7, 6})}},
                              {"PolygonVertexIndex", {array('i', {0, 1, -3})}}}};
    const FbxRecord model{"Model",
                          {id(2), text({"hull\0\1Model", 11}), text("Mesh")},
                          {{"Small", {value('Z', '\7'), value('B', '\1')}}, {"Unknown", {"?abc"}}}};
    std::string file("Kaydara FBX Binary  \0\x1A", 22);
    file += value(order == std::endian::big ? '\1' : '\0', version);
    append(file, {{"FBXHeaderExtension", {}, {{"FBXVersion", {value('I', version)}}}},
                  {"Objects", {}, {geometry, model}},
                  {"Connections",
                   {},
                   {{"C", {text("OO"), id(1), id(2)}}, {"C", {text("OO"), id(2), id(0)}}}}});
    return file;
  }
};

TEST(Fbx, TextMayHaveAByteOrderMarkAndAnyLineEnds) {
  EXPECT_EQ(corners_of(read_as("a.fbx", ascii_fbx())), lopsided);
  EXPECT_EQ(corners_of(read_as("a.FBX", "\xEF\xBB\xBF" + replaced(ascii_fbx(), "\n", "\r"))),
            lopsided);
}

TEST(Fbx, BinaryFilesOfEitherWidthAndByteOrderAreRead) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    for (const std::uint32_t version : {7400, 7500}) {
      const Scene scene = scene_of("a.fbx", FbxWriter{order, version}.lopsided_file());
      EXPECT_EQ(corners_of(scene.mesh), lopsided);
      EXPECT_EQ(paths_of(scene), Names{"hull"});
    }
  }
}

TEST(Fbx, CompressedArraysAreReadAndChecked) {
  std::string bytes = sample("fbx/deflated.fbx");
  EXPECT_EQ(corners_of(read_as("a.fbx", bytes)), lopsided);
  bytes[bytes.find("PolygonVertexIndex") - 20] ^= 1;
  EXPECT_TRUE(is_refused(read_as("a.fbx", bytes), "Vertices: the compressed data is damaged"));
}

TEST(Fbx, ASceneHasTheFilesNodesMaterialsUnitsAndAxes) {
  const Scene scene =
      scene_of("a.fbx", with_properties(ascii_fbx(), "ship", {"Lcl Translation=0,0,9"}));
  ASSERT_EQ(paths_of(scene), (Names{"ship", "ship/hull"}));
  EXPECT_EQ(mapped(scene.nodes[1].matrix, {1, 2, 3}), Vec3(1, 2, 12));
  EXPECT_EQ(scene.node_of_triangle, Indices{1});
  EXPECT_EQ(scene.materials.at(scene.material_of_triangle.at(0)), "Steel");
  EXPECT_DOUBLE_EQ(scene.meters_per_unit, 0.0254);
  EXPECT_EQ(scene.up, Scene::Up::z);
  EXPECT_EQ(mapped(scene.to_y_up, {1, 2, 3}), Vec3(-2, 3, -1));

  const Scene silent = scene_of("a.fbx", replaced(ascii_fbx(), "GlobalSettings", "Other"));
  EXPECT_EQ(silent.meters_per_unit, 0);
  EXPECT_EQ(silent.up, Scene::Up::unknown);
}

TEST(Fbx, NodesShareAMeshOnlyIfItSitsAlikeInBoth) {
  const std::string twice = replaced(ascii_fbx(), R"("OP",3,2)", R"("OO",1,3)");
  const Scene alike = scene_of("a.fbx", with_properties(twice, "hull", {"Lcl Scaling=2,2,2"}));
  EXPECT_EQ(alike.nodes.at(0).mesh, alike.nodes.at(1).mesh);
  const Scene apart = scene_of("a.fbx", with_properties(twice, "hull", {"GeometricScaling=2,2,2"}));
  EXPECT_NE(apart.nodes.at(0).mesh, apart.nodes.at(1).mesh);
}

TEST(Fbx, AChildInheritsScaleInOneOfThreeWays) {
  const Names ship{"Lcl Scaling=3,1,1"};
  const std::string turn = "Lcl Rotation=0,0,90", move = "Lcl Translation=10,0,0";
  EXPECT_EQ(placed_by({turn, move, "InheritType=0"}, ship), Vec3(28, 3, 3));
  EXPECT_EQ(placed_by({turn, move, "InheritType=1"}, ship), Vec3(24, 1, 3));
  EXPECT_EQ(placed_by({turn, move, "InheritType=2"}, ship), Vec3(28, 1, 3));
  EXPECT_EQ(placed_by({turn, move}, ship, {"InheritType=0"}), Vec3(28, 3, 3));
}

TEST(Fbx, TheOrderOfRotationHoldsOnlyForAnActiveLocalRotation) {
  const std::string zyx = "RotationOrder=5";
  EXPECT_EQ(placed_by({"Lcl Rotation=90,0,90"}), Vec3(3, 1, 2));
  EXPECT_EQ(placed_by({"Lcl Rotation=90,0,90", zyx}), Vec3(-2, -3, 1));
  EXPECT_EQ(placed_by({"Lcl Rotation=90,0,90", zyx, "RotationActive=0"}), Vec3(3, 1, 2));
  EXPECT_EQ(placed_by({"GeometricRotation=90,0,90", zyx}), Vec3(3, 1, 2));
  EXPECT_EQ(placed_by({"PreRotation=90,0,90", zyx}), Vec3(3, 1, 2));
  EXPECT_EQ(placed_by({"PostRotation=90,0,90", zyx}), Vec3(2, 3, 1));
}

TEST(Fbx, PivotsStayPutAndAGeometricTransformIsNotInherited) {
  EXPECT_EQ(placed_by({"Lcl Rotation=0,90,90", "RotationPivot=1,2,3", "RotationOffset=0,0,1",
                       "Lcl Scaling=2,3,4", "ScalingPivot=1,2,3"}),
            Vec3(1, 2, 4));
  EXPECT_EQ(placed_by({}, {"GeometricTranslation=5,5,5"}), Vec3(1, 2, 3));
}

TEST(Fbx, AFileCutAnywhereIsAnError) {
  for (const std::string& whole : {ascii_fbx(), sample("fbx/deflated.fbx")}) {
    for (std::size_t size = 0; size + 1 < whole.size(); size += 5) {
      EXPECT_FALSE(read_as("a.fbx", whole.substr(0, size))) << size;
    }
  }
}

TEST(Fbx, DamageIsAnErrorWithThePlaceAndCause) {
  const std::array<const char*, 3> faults[]{
      {"0,1,-3", "0,1,-9", "node 'hull': a face is damaged"},
      {"1,7,6", "1,7", "Vertices: the array is damaged: it claims 9 numbers, but has 8"},
      {"1,7,6", "1,x,6", "Vertices: 'x' is not a number"},
      {"1,7,6", "1,1e39,6", "not a finite"},
      {"*9", "*900000000", "line 7: cut short"},
      {"; ship", R"(P: "Lcl Scaling", "", "", "",1,1)", "node 'ship': 'Lcl Scaling' is damaged"},
      {R"("OP")", R"("OO")", "cycle"},
      {"7400", "6100", "old format version"},
  };
  for (const auto& [old, with, cause] : faults) {
    EXPECT_TRUE(is_refused(read_as("a.fbx", replaced(ascii_fbx(), old, with)), cause)) << with;
  }
  const std::string claim =
      replaced(sample("fbx/deflated.fbx"), "d" + packed({9, 1}), "d" + packed({900'000'000, 1}));
  EXPECT_TRUE(is_refused(read_as("a.fbx", claim), "claims more than the file holds"));
}

}  // namespace
}  // namespace reading
