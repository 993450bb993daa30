// Colliders added to the user's own glTF.
#include <nestbox/io.hpp>

#include "cli/glb.hpp"
#include "cli/reach.hpp"

namespace nestbox {
namespace {

using Json = nlohmann::json;
using support::fails_with;
using support::json_in_glb;

class Attach : public support::InFolder {
 protected:
  Attach() {
    write("cart.gltf", cart.dump());
    collider.nodes[1].name = "Body";
  }

  [[nodiscard]] Result<void> attach(const std::string& model, bool unreal = false,
                                    const std::string& output = "out.glb") const {
    return write_scene_collider(folder / output, collider,
                                {.name = "cart", .unreal = unreal, .attach_to = folder / model});
  }
  [[nodiscard]] std::string attached(const std::string& model, bool unreal = false) const {
    const Result<void> written = attach(model, unreal);
    EXPECT_TRUE(written) << written.error().message;
    return read("out.glb");
  }

  Json cart = Json::parse(support::contents_of(support::sample("cart.gltf")));
  SceneCollider collider = support::on_nodes(support::lopsided_parts, "Lid");
};

TEST_F(Attach, OnlyAddsToTheDocument) {
  for (const bool unreal : {false, true}) {
    for (const Json& change : Json::diff(cart, json_in_glb(attached("cart.gltf", unreal)))) {
      if (change["path"].get<std::string>().starts_with("/buffers/0/")) continue;
      EXPECT_EQ(change["op"], "add") << change;
    }
  }
  const Mesh before = *read_mesh(folder / "cart.gltf");
  ASSERT_TRUE(attach("cart.gltf"));
  EXPECT_TRUE(read_mesh(folder / "out.glb")->vertices == before.vertices);
}

TEST_F(Attach, PutsEachPartUnderItsNodeInThatNodesFrame) {
  const Json file = json_in_glb(attached("cart.gltf"));
  const auto last_child = [&file](const Json& node) {
    return file.at("nodes").at(node.at("children").back().get<std::size_t>());
  };
  const Json body = last_child(file["nodes"][1]);
  EXPECT_EQ(body["extensions"]["OMI_physics_body"]["motion"]["type"], "kinematic");
  EXPECT_FALSE(body.contains("translation"));
  EXPECT_EQ(last_child(body)["translation"], Json({1, 2, 3}));
  EXPECT_EQ(last_child(file["nodes"][2])["children"].size(), support::lopsided_parts.size());
  const Json loose = file["nodes"][file["scenes"][0]["nodes"].back().get<std::size_t>()];
  EXPECT_EQ(last_child(loose)["translation"], Json({4, 5, 6}));
}

TEST_F(Attach, DoingItAgainReplacesTheColliders) {
  for (const bool was_unreal : {false, true}) {
    write("earlier.glb", attached("cart.gltf", was_unreal));
    for (const bool unreal : {false, true})
      EXPECT_TRUE(attached("earlier.glb", unreal) == attached("cart.gltf", unreal));
  }
}

TEST_F(Attach, KeepsTheNumbersOfNodesThatWereAddedSince) {
  cart["nodes"].push_back({{"name", "Old"}, {"extras", {{"nestbox", "collider"}}}});
  cart["nodes"].push_back({{"name", "Flag"}});
  cart["nodes"][0]["children"] = {1, 2, 3, 4};
  write("cart.gltf", cart.dump());
  const Json file = json_in_glb(attached("cart.gltf"));
  EXPECT_EQ(file["nodes"][0]["children"], Json({1, 2, 4}));
  EXPECT_EQ(file["nodes"][4]["name"], "Flag");

  cart["nodes"][0]["children"] = {1, 2, 3};
  cart["nodes"][3]["children"] = {4};
  write("cart.gltf", cart.dump());
  EXPECT_TRUE(fails_with(attach("cart.gltf"), "'Old' has a child that is no collider"));
}

TEST_F(Attach, RefusesAModelWhoseNodesAreNotTheColliders) {
  std::swap(cart["nodes"][1], cart["nodes"][2]);
  write("swapped.gltf", cart.dump());
  EXPECT_TRUE(fails_with(attach("swapped.gltf"), "node 2 is not the collider's 'Lid'"));
  collider.nodes[0].index = 7;  // As a GPU instance of the Lid would have.
  EXPECT_TRUE(attach("cart.gltf"));
  collider.nodes[0].name = "Wheel";
  EXPECT_TRUE(fails_with(attach("cart.gltf"), "node 7 is not the collider's 'Wheel'"));
}

TEST_F(Attach, TakesInTheBuffersAndImagesBesideTheModel) {
  write("more data.bin", "0123456789");
  write("oak.PNG", "the grain");
  cart["buffers"].push_back({{"uri", "more%20data.bin"}, {"byteLength", 10}});
  cart["bufferViews"].push_back({{"buffer", 1}, {"byteOffset", 4}, {"byteLength", 5}});
  cart["images"] = {
      {{"uri", "oak.PNG"}}, {{"uri", "lost.png"}}, {{"uri", "bark"}, {"mimeType", "image/png"}}};
  write("bark", "the bark");
  write("cart.gltf", cart.dump());
  const std::string bytes = attached("cart.gltf");
  const Json file = json_in_glb(bytes);
  const auto viewed = [&](const Json& index) {
    const Json& view = file["bufferViews"][index.get<std::size_t>()];
    const std::size_t start = bytes.size() - file["buffers"][0]["byteLength"].get<std::size_t>();
    return bytes.substr(start + view["byteOffset"].get<std::size_t>(), view["byteLength"]);
  };
  EXPECT_EQ(file["buffers"].size(), 1U);
  EXPECT_EQ(viewed(3), "45678");
  EXPECT_EQ(viewed(file["images"][0]["bufferView"]), "the grain");
  EXPECT_EQ(file["images"][0]["mimeType"], "image/png");
  EXPECT_EQ(file["images"][1], cart["images"][1]);
  EXPECT_EQ(viewed(file["images"][2]["bufferView"]), "the bark");
}

TEST_F(Attach, ABadModelIsAnErrorAndTheOldFileStays) {
  write("out.glb", "old");
  write("cut.gltf", cart.dump().substr(0, 100));
  write("list.gltf", "[]");
  cart["buffers"][0]["uri"] = "lost.bin";
  write("lost.gltf", cart.dump());
  EXPECT_TRUE(fails_with(attach("cut.gltf"), "cut.gltf: not valid glTF"));
  EXPECT_TRUE(fails_with(attach("list.gltf"), "not a glTF file"));
  EXPECT_TRUE(fails_with(attach("lost.gltf"), "lost.bin"));
  EXPECT_TRUE(fails_with(attach("none.gltf"), "none.gltf"));
  EXPECT_TRUE(fails_with(attach("cart.gltf", false, "out.obj"), "only a .glb"));
  EXPECT_EQ(read("out.glb"), "old");
}

}  // namespace
}  // namespace nestbox
