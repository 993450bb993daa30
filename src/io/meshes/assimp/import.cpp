// COLLADA, 3DS and B3D through Assimp, with its changes of axes and units undone.
#include <assimp/config.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/readers.hpp"
#include "io/meshes/scene_builder.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

/// Assimp is not asked to triangulate, so that a face is cut alike in every format.
Result<Mesh> triangles_of(const aiMesh& source) {
  MeshBuilder builder;
  for (const aiVector3D& v : std::span(source.mVertices, source.mNumVertices)) {
    if (auto done = builder.add_vertex(to_vec3({v.x, v.y, v.z})); !done) return done.error();
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    const std::span<const std::uint32_t> corners(face.mIndices, face.mNumIndices);
    if (corners.size() < 3) continue;
    if (*std::max_element(corners.begin(), corners.end()) >= source.mNumVertices) {
      return malformed("a face names a vertex that is not there");
    }
    if (auto done = builder.add_face(corners); !done) return done.error();
  }
  return builder.triangle_count() > 0 ? std::move(builder).finish() : Mesh();
}

NodeTransform transform_of(const aiNode& node) {
  const aiMatrix4x4& m = node.mTransformation;
  return {{{{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}}, {m.a4, m.b4, m.c4}};
}

enum class Root {
  /// It is no node of the file's, and holds only Assimp's turn to y up and its unit scale.
  conversion,
  /// It is the file's own, and Assimp has mirrored the whole left-handed file in z.
  mirrored,
};

class AssimpScene {
 public:
  AssimpScene(const aiScene& scene, Wanted wanted)
      : scene_(scene), builder_(wanted), materials_(scene.mNumMaterials) {}

  Result<Scene> flatten(Root kind) && {
    for (const aiMesh* source : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      auto mesh = triangles_of(*source);
      if (!mesh) return located("mesh " + in_quotes(source->mName.C_Str()), mesh.error());
      meshes_.push_back(std::move(*mesh));
    }
    if (const auto size = measure(); !size) return size.error();
    const aiNode& root = *scene_.mRootNode;
    if (kind == Root::mirrored) mirror_.linear = scaled(Matrix(), {1, 1, -1});
    const bool is_node = kind == Root::mirrored || root.mNumMeshes > 0;
    const NodeTransform world = kind == Root::mirrored ? mirror_ * transform_of(root) : mirror_;
    const auto done =
        is_node ? add_subtree(root, world, Scene::none) : add_children(root, world, Scene::none);
    if (!done) return done.error();
    return std::move(builder_).finish();
  }

 private:
  [[nodiscard]] Result<SceneSize> measure() const {
    std::vector<const aiNode*> nodes{scene_.mRootNode};
    std::vector<GraphNode> graph;
    while (graph.size() < nodes.size()) {
      const aiNode& node = *nodes[graph.size()];
      GraphNode& entry = graph.emplace_back();
      for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (mesh >= meshes_.size()) return malformed("a node names a mesh that is not there");
        entry.own += {0, static_cast<double>(scene_.mMeshes[mesh]->mNumVertices),
                      static_cast<double>(meshes_[mesh].triangles.size())};
      }
      for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        entry.children.push_back(nodes.size());
        nodes.push_back(child);
      }
    }
    return measure_scene(graph, std::array<std::size_t, 1>{0});
  }

  Result<void> add_subtree(const aiNode& source, const NodeTransform& world, std::uint32_t parent) {
    const std::uint32_t node = builder_.add_node(source.mName.C_Str(), parent, world * mirror_);
    if (auto done = add_meshes(source, node, mirror_, world); !done) return done;
    return add_children(source, world, node);
  }

  Result<void> add_children(const aiNode& source, const NodeTransform& world, std::uint32_t node) {
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
      if (auto done = add_child(*child, world, node); !done) return done;
    }
    return {};
  }

  Result<void> add_child(const aiNode& child, const NodeTransform& world, std::uint32_t parent) {
    const NodeTransform local = transform_of(child);
    if (child.mParent != scene_.mRootNode && child.mNumChildren == 0) {
      const std::string_view name = child.mName.C_Str();
      if (name == bind_shape_in_scene) return add_meshes(child, parent, std::nullopt, local);
      if (name == bind_shape_in_parent) return add_meshes(child, parent, local, world * local);
    }
    return add_subtree(child, world * local, parent);
  }

  Result<void> add_meshes(const aiNode& source, std::uint32_t node,
                          const std::optional<NodeTransform>& within_node,
                          const NodeTransform& world) {
    for (const unsigned id : std::span(source.mMeshes, source.mNumMeshes)) {
      const std::vector materials(meshes_[id].triangles.size(), material_of(*scene_.mMeshes[id]));
      const auto done =
          builder_.add_instance(node, {meshes_[id], id, within_node, world, materials});
      if (!done) return located("node " + in_quotes(source.mName.C_Str()), done.error());
    }
    return {};
  }

  std::uint32_t material_of(const aiMesh& mesh) {
    if (mesh.mMaterialIndex >= materials_.size()) return Scene::none;
    std::optional<std::uint32_t>& material = materials_[mesh.mMaterialIndex];
    if (!material) {
      aiString found;
      scene_.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, found);
      const std::string_view name = found.C_Str();
      // The last is the name that Assimp makes up in a 3DS file.
      const bool is_none = name.empty() || name == no_material || name == "%%%DEFAULT";
      material = is_none ? Scene::none : builder_.add_material(name);
    }
    return *material;
  }

  const aiScene& scene_;
  SceneBuilder builder_;
  std::vector<std::optional<std::uint32_t>> materials_;
  std::vector<Mesh> meshes_;
  NodeTransform mirror_;
};

Result<Scene> import_scene(std::string_view bytes, const char* ending, Root root, const Double3& up,
                           Wanted wanted) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  const aiScene* source = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, ending);
  if (source == nullptr || source->mRootNode == nullptr) {
    return malformed("Assimp cannot read it: " + printable(trimmed(importer.GetErrorString())));
  }
  auto scene = AssimpScene(*source, wanted).flatten(root);
  if (scene) declare_axes(*scene, up);
  return scene;
}

}  // namespace

Result<Scene> read_3ds(std::string_view bytes, Wanted wanted) {
  if (auto done = check_3ds(bytes); !done) return done.error();
  return import_scene(bytes, "3ds", Root::conversion, {0, 0, 1}, wanted);
}

Result<Scene> read_b3d(std::string_view bytes, Wanted wanted) {
  if (auto done = check_b3d(bytes); !done) return done.error();
  return import_scene(bytes, "b3d", Root::mirrored, {0, 1, 0}, wanted);
}

Result<Scene> read_collada(std::string&& bytes, Wanted wanted) {
  const auto text = decode_text(std::move(bytes));
  if (!text) return text.error();
  const auto checked = checked_collada(*text);
  if (!checked) return checked.error();
  auto scene = import_scene(checked->document, "dae", Root::conversion, checked->up, wanted);
  if (scene) declare_unit(*scene, checked->meters_per_unit);
  return scene;
}

}  // namespace nestbox::detail
