// Colliders whose parts are on nodes, in each format. mujoco_test.cpp has URDF and MJCF.
#include <nestbox/io.hpp>

#include "cli/glb.hpp"
#include "cli/reach.hpp"

namespace nestbox {
namespace {

using support::fails_with;
using support::has_text;
using support::on_nodes;

class ExportNodes : public support::InFolder {
 protected:
  std::string saved(const std::string& name, const SceneCollider& collider,
                    const ExportOptions& options = {}) const {
    const auto written = write_scene_collider(folder / name, collider, options);
    EXPECT_TRUE(written) << written.error().message;
    return read(name);
  }
};

TEST_F(ExportNodes, JsonGivesBackTheNodesAndThePartsToTheBit) {
  const SceneCollider given = on_nodes(support::lopsided_parts, "a \"b\"\\\n</c> é");
  saved("a.json", given);
  const auto found = read_scene_collider(folder / "a.json");
  ASSERT_TRUE(found) << found.error().message;
  support::expect_same_parts(found->parts, given.parts);
  EXPECT_EQ(found->node_of_part, given.node_of_part);
  ASSERT_EQ(found->nodes.size(), given.nodes.size());
  for (std::size_t i = 0; i < given.nodes.size(); ++i) {
    EXPECT_EQ(found->nodes[i].name, given.nodes[i].name);
    EXPECT_EQ(found->nodes[i].index, given.nodes[i].index);
    EXPECT_EQ(found->nodes[i].matrix, given.nodes[i].matrix);
  }
}

TEST_F(ExportNodes, EveryKindIsAtRestWhereItsNodePutsIt) {
  for (const std::string file : {"a.json", "a.nbx"}) {
    saved(file, on_nodes(support::lopsided_parts, "Lid"));
    const Model model = read_collider(folder / file)->model;
    for (std::size_t i = 0; i < support::lopsided_parts.size(); ++i) {
      const support::Reach placed = support::reach_of(model.parts()[i]);
      const auto in_node = [&placed](const Point& way) {
        const Point turned{way.z, way.x, way.y};
        return (placed(turned) - support::along({5, 6, 7}, turned)) / 2;
      };
      EXPECT_TRUE(support::stands_for(in_node, support::lopsided_parts[i])) << file;
    }
  }
}

TEST_F(ExportNodes, MeshesAreWhereTheirNodesPutThem) {
  const SceneCollider collider = on_nodes({Box{{1, 2, 3}, {0.5, 1, 1.5}}}, "Lid");
  for (const std::string file : {"a.obj", "a.glb"}) {
    saved(file, collider, {.unreal = true});
    const Scene scene = *read_scene(folder / file);
    Hull box{{scene.mesh.vertices, {}}};
    for (std::size_t i = 0; i < scene.mesh.triangles.size(); ++i) {
      if (scene.nodes[scene.node_of_triangle[i]].name.ends_with("_00"))
        box.mesh.triangles.push_back(scene.mesh.triangles[i]);
    }
    EXPECT_TRUE(support::stands_for(support::reach_of(box), Box{{11, 8, 11}, {3, 1, 2}})) << file;
  }
}

TEST_F(ExportNodes, GodotGetsABodyForEachNodeWithItsScaleInTheShapes) {
  const std::string scene = saved("a.tscn", on_nodes({Sphere{{1, 2, 3}, 0.5}}, "Lid"));
  EXPECT_TRUE(has_text(scene, R"([node name="Lid" type="StaticBody3D" parent="."]
transform = Transform3D(0, 0, 1, 1, 0, 0, 0, 1, 0, 5, 6, 7))"));
  EXPECT_TRUE(has_text(scene, R"([node name="sphere_00" type="CollisionShape3D" parent="Lid"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 4, 6))"));
  EXPECT_TRUE(has_text(scene, "id=\"sphere_00\"]\nradius = 1\n"));
  EXPECT_TRUE(has_text(scene, R"(name="sphere_01" type="CollisionShape3D" parent="Lid_2")"));
  EXPECT_TRUE(has_text(scene, R"(name="sphere_02" type="CollisionShape3D" parent=".")"));
}

TEST_F(ExportNodes, ANodesNameStaysText) {
  const SceneCollider collider = on_nodes({Sphere{}}, "\"]\n<a>&$(b)#\\\xFF\xEF\xBF\xBFé-col");
  EXPECT_TRUE(has_text(saved("a.tscn", collider), R"([node name="_]_<a>&$(b)#___é-col" type)"));
  EXPECT_TRUE(has_text(saved("a.obj", collider), "o \"]_<a>&_(b)____é-col_sphere_00\n"));
  EXPECT_TRUE(has_text(saved("a.xml", collider), R"("&quot;]_&lt;a&gt;&amp;$(b)#\__é-col")"));
  EXPECT_TRUE(has_text(saved("a.urdf", collider), R"("&quot;]_&lt;a&gt;&amp;_(b)#\__é-col")"));
  EXPECT_EQ(support::json_in_glb(saved("a.glb", collider))["nodes"].back()["name"],
            R"("]_<a>&_(b)#\__é-col_body)");
}

TEST_F(ExportNodes, ABadColliderIsRefusedAndNothingIsWritten) {
  SceneCollider collider = on_nodes({Sphere{}}, "Lid");
  const auto save = [&] { return write_scene_collider(folder / "a.json", collider); };
  collider.nodes[1].matrix[3] = 1;
  EXPECT_TRUE(fails_with(save(), "node 1: \"matrix\" goes column by column"));
  collider.node_of_part[0] = 3;
  EXPECT_TRUE(fails_with(save(), "places in nodes, which has 3"));
  collider.node_of_part.pop_back();
  EXPECT_TRUE(fails_with(save(), "one item for each part"));
  EXPECT_EQ(file_count(), 0);
}

}  // namespace
}  // namespace nestbox
