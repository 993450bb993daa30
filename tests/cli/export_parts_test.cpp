// Each engine's conventions for round parts and hulls. mujoco_test.cpp has URDF and MJCF too.
#include <nestbox/io.hpp>
#include <numbers>

#include "cli/glb.hpp"
#include "cli/reach.hpp"

namespace nestbox {
namespace {

using support::has_text;
using support::json_in_glb;
using support::lopsided_parts;
using support::reach_of;
using support::stands_for;

class ExportParts : public support::InFolder {
 protected:
  /// The triangles of a file that holds this part alone.
  [[nodiscard]] Mesh as_mesh(const std::string& name, const Part& part,
                             const ExportOptions& options = {}) const {
    exported_parts(name, {part}, options);
    return *read_mesh(folder / name);
  }
};

/// The numbers after the first `marker` that follows `section`.
std::vector<double> numbers_after(const std::string& text, const std::string& section,
                                  const std::string& marker) {
  std::string rest = text.substr(text.find(marker, text.find(section)) + marker.size());
  std::ranges::replace(rest, ',', ' ');
  std::istringstream stream(rest);
  return {std::istream_iterator<double>(stream), {}};
}

template <class Rod>
Rod rod_along(const Point& center, const Point& axis, double length, double radius) {
  const auto end = [&](double half) {
    return Point{center.x + half * axis.x, center.y + half * axis.y, center.z + half * axis.z};
  };
  return {end(-length / 2), end(length / 2), static_cast<float>(radius)};
}

TEST_F(ExportParts, GodotLaysRodsAlongYAndCountsACapsulesCaps) {
  const std::string scene = exported_parts("a.tscn", lopsided_parts);
  EXPECT_TRUE(scene.starts_with("[gd_scene load_steps=6 format=3]\n"));
  const auto shape = [&scene](const std::string& type, const std::string& name) {
    const std::string resource = "type=\"" + type + "Shape3D\" id=\"" + name + '"';
    EXPECT_TRUE(has_text(scene, resource));
    const std::string node = "name=\"" + name + R"(" type="CollisionShape3D" parent=".")";
    const std::vector<double> m = numbers_after(scene, node, "Transform3D(");
    return std::tuple(Point{m.at(9), m.at(10), m.at(11)}, Point{m[1], m[4], m[7]}, resource);
  };
  const auto size = [&scene](const std::string& resource, const std::string& key) {
    return numbers_after(scene, resource, key + " = ").at(0);
  };
  const auto [center, unused, sphere] = shape("Sphere", "sphere_01");
  EXPECT_TRUE(center == Point(-4, 0.5, 0) && size(sphere, "radius") == 0.25);

  const auto [middle, axis, capsule] = shape("Capsule", "capsule_02");
  const double radius = size(capsule, "radius"), straight = size(capsule, "height") - 2 * radius;
  EXPECT_TRUE(
      stands_for(reach_of(rod_along<Capsule>(middle, axis, straight, radius)), lopsided_parts[2]));

  const auto [hub, axle, cylinder] = shape("Cylinder", "cylinder_03");
  const auto wheel =
      rod_along<Cylinder>(hub, axle, size(cylinder, "height"), size(cylinder, "radius"));
  EXPECT_TRUE(stands_for(reach_of(wheel), lopsided_parts[3]));

  const auto [origin, up, hull] = shape("ConvexPolygon", "hull_04");
  EXPECT_TRUE(origin == Point() && up == Point(0, 1, 0));
  EXPECT_EQ(numbers_after(scene, hull, "points = PackedVector3Array("),
            (std::vector<double>{-8, 0, 0, -8, 2, 0, -7, 0, 0, -8, 0, 3}));
}

TEST_F(ExportParts, OmiHasEveryKindUnderOneBody) {
  const nlohmann::json glb = json_in_glb(exported_parts("a.glb", lopsided_parts));
  const nlohmann::json& nodes = glb.at("nodes");
  EXPECT_EQ(nodes.back().at("children").dump(), "[0,1,2,3,4]");
  const auto shape = [&](int node, const char* type) {
    const int index =
        nodes.at(node).at("extensions").at("OMI_physics_body").at("collider").at("shape");
    const nlohmann::json& found =
        glb.at("extensions").at("OMI_physics_shape").at("shapes").at(index);
    EXPECT_EQ(found.at("type").get<std::string>(), type);
    return found.at(type);
  };
  const auto center = [&](int node) {
    const auto xyz = nodes.at(node).at("translation").get<std::vector<double>>();
    return Point{xyz[0], xyz[1], xyz[2]};
  };
  const auto up = [&](int node) {
    const auto xyzw = nodes.at(node).at("rotation").get<std::vector<float>>();
    return support::axis_of({xyzw[0], xyzw[1], xyzw[2], xyzw[3]}, 1);
  };
  EXPECT_TRUE(center(1) == Point(-4, 0.5, 0) && shape(1, "sphere").at("radius") == 0.25);

  const nlohmann::json capsule = shape(2, "capsule"), cylinder = shape(3, "cylinder");
  const double radius = capsule.at("radius"), height = capsule.at("height");
  EXPECT_TRUE(
      stands_for(reach_of(rod_along<Capsule>(center(2), up(2), height - 2 * radius, radius)),
                 lopsided_parts[2]));
  EXPECT_TRUE(capsule.at("radiusTop") == radius && capsule.at("radiusBottom") == radius);
  EXPECT_TRUE(stands_for(
      reach_of(rod_along<Cylinder>(center(3), up(3), cylinder.at("height"), cylinder.at("radius"))),
      lopsided_parts[3]));
  EXPECT_TRUE(shape(4, "convex").at("mesh") == 0);
  EXPECT_EQ(glb.at("accessors").at(0).at("max").dump(), "[-7.0,2.0,3.0]");
}

TEST_F(ExportParts, NoNameIsACommandToGodot) {
  const Mesh visible{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}};
  const auto mesh_name = [&](const char* name) {
    const std::string file = exported_parts("a.glb", lopsided_parts, {name, visible});
    return json_in_glb(file).at("nodes").at(0).at("name").get<std::string>();
  };
  EXPECT_EQ(mesh_name("front_wheel"), "front_wheel_mesh");
  EXPECT_EQ(mesh_name("wall-COL_02"), "wall-COL_02_mesh");
  EXPECT_EQ(mesh_name("a$noimp_b"), "a_noimp_b");
  EXPECT_EQ(mesh_name("flywheel"), "flywheel");
}

TEST_F(ExportParts, ObjHasAClosedConvexMeshAroundEachPartWithinUnitysLimit) {
  const std::array<double, 5> excess{1e-5, 0.04 * 0.25, 0.04 * 0.5, 0.005 * 0.75, 0};
  for (const Part& part : lopsided_parts) {
    const Part hull = Hull{as_mesh("a.obj", part)};
    EXPECT_TRUE(stands_for(reach_of(hull), part, excess[part.index()]));
    EXPECT_TRUE(Model::from_parts({&hull, 1}));
    EXPECT_LE(std::get<Hull>(hull).mesh.triangles.size(), 255U);
  }
  const double cylinder = std::numbers::pi * 0.75 * 0.75 * 9;
  EXPECT_NEAR(support::signed_volume(as_mesh("a.obj", lopsided_parts[3])), cylinder, 0.1);
}

TEST_F(ExportParts, AHullIsWoundOutwardHoweverItWasGiven) {
  Hull hull = std::get<Hull>(lopsided_parts[4]);
  for (Triangle& triangle : hull.mesh.triangles) {
    std::swap(triangle[0], triangle[1]);
    EXPECT_DOUBLE_EQ(support::signed_volume(as_mesh("a.obj", hull)), 1);
  }
}

TEST_F(ExportParts, NoPartIsFlat) {
  const Mesh plate = as_mesh("a.obj", support::flat_hull);
  EXPECT_TRUE(stands_for(reach_of(Hull{plate}), support::flat_hull, 2e-4));
  EXPECT_NEAR(support::signed_volume(plate), std::sqrt(6) * 1e-4 * std::sqrt(5), 1e-5);

  const Hull needle{{{{0, 0, 0}, {1, 2, 3}, {2, 4, 6}}, {{0, 1, 2}, {0, 2, 1}}}};
  for (const Part& thin : {Part{needle}, Part{Capsule{{0, 0, 0}, {2, 4, 6}, 0}}}) {
    const Mesh mesh = as_mesh("a.obj", thin);
    EXPECT_TRUE(stands_for(reach_of(Hull{mesh}), thin, 1e-3));
    EXPECT_GT(support::signed_volume(mesh), 1e-6);
  }
}

TEST_F(ExportParts, ARoundPartGrowsByWhatAFloatLosesOfItsCenter) {
  constexpr double far = 16'777'216.75;
  EXPECT_TRUE(has_text(exported_parts("a.tscn", {Sphere{{0, far, 0}, 1}}), "radius = 1.75\n"));
  EXPECT_TRUE(has_text(exported_parts("a.tscn", {Cylinder{{far, -2, 0}, {far, 2, 0}, 1}}),
                       "radius = 1.75\nheight = 4\n"));
}

TEST_F(ExportParts, UnrealKnowsEachKindByItsPrefix) {
  const std::string file = exported_parts("a.glb", lopsided_parts, {.unreal = true});
  for (const char* name : {"UBX_a_00", "USP_a_01", "UCP_a_02", "UCX_a_03", "UCX_a_04"})
    EXPECT_TRUE(has_text(file, name));
  const auto mesh = [&](int part) {
    return as_mesh("a.glb", lopsided_parts[part], {.unreal = true});
  };
  EXPECT_TRUE(stands_for(reach_of(Hull{mesh(3)}), lopsided_parts[3], 0.005 * 0.75));
  EXPECT_TRUE(stands_for(reach_of(Hull{mesh(4)}), lopsided_parts[4], 0));

  // Unreal fits a sphere or a capsule to the vertices, so these lie on it, out to its tips.
  for (const Vec3& v : mesh(1).vertices)
    EXPECT_NEAR(std::hypot(v.x + 4, v.y - 0.5, v.z), 0.25, 1e-5);
  const Hull capsule{mesh(2)};
  for (const Point& way : {Point{2, 3, 6}, Point{-2, -3, -6}}) {
    const Point unit{way.x / 7, way.y / 7, way.z / 7};
    EXPECT_NEAR(support::reach(capsule, unit), reach_of(lopsided_parts[2])(unit), 1e-5);
  }
  const Mesh sheet = as_mesh("a.glb", Box{{}, {1, 1, 0}}, {.unreal = true});
  EXPECT_GE(2 * support::reach(Hull{sheet}, {0, 0, 1}), 0.001);
}

TEST_F(ExportParts, UrdfHasAFileBesideItForEachHull) {
  const std::string robot = exported_parts("my arm.urdf", lopsided_parts);
  EXPECT_TRUE(has_text(robot, R"(<mesh filename="my_arm_hull_04.obj"/>)"));
  const Hull hull{*read_mesh(folder / "my_arm_hull_04.obj")};
  EXPECT_TRUE(stands_for(reach_of(hull), lopsided_parts[4], 0));
  EXPECT_EQ(exported_parts("my arm.urdf", lopsided_parts), robot);
  EXPECT_EQ(file_count(), 2);
}

TEST_F(ExportParts, AHullsFileReplacesNoOneElses) {
  write("arm.urdf", "old");
  write("arm_hull_04.obj", "mine");
  EXPECT_TRUE(
      support::fails_with(write_collider(folder / "arm.urdf", {*Model::from_parts(lopsided_parts)}),
                          "arm.urdf: a hull would replace arm_hull_04.obj"));
  EXPECT_EQ(read("arm.urdf") + read("arm_hull_04.obj"), "oldmine");
  EXPECT_EQ(file_count(), 2);
}

}  // namespace
}  // namespace nestbox
