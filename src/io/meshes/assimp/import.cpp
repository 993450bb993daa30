// FBX, COLLADA, 3DS and B3D through Assimp, with its changes of axes and units undone.
#include <assimp/config.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <utility>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/readers.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

/// Assimp is not asked to triangulate, so that a face is cut alike in every format.
Result<Mesh> triangles_of(const aiMesh& source) {
  MeshBuilder builder;
  bool has_faces = false;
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
    has_faces = true;
  }
  return has_faces ? std::move(builder).finish() : Mesh();
}

NodeTransform transform_of(const aiNode& node) {
  const aiMatrix4x4& m = node.mTransformation;
  return {{{{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}}, {m.a4, m.b4, m.c4}};
}

class AssimpScene {
 public:
  explicit AssimpScene(const aiScene& scene) : scene_(scene) {}

  /// `root` takes the place of the root node's own transform.
  Result<Mesh> flatten(const NodeTransform& root, double least_vertices) && {
    for (const aiMesh* source : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      auto mesh = triangles_of(*source);
      if (!mesh) return located("mesh " + in_quotes(source->mName.C_Str()), mesh.error());
      meshes_.push_back(std::move(*mesh));
    }
    const auto size = measure();
    if (!size) return size.error();
    if (size->vertices < least_vertices) return malformed("a mesh in the file is damaged");
    if (auto done = add_subtree(*scene_.mRootNode, root); !done) return done.error();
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

  Result<void> add_subtree(const aiNode& node, const NodeTransform& world) {
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      if (auto done = builder_.add_instance(meshes_[mesh], world); !done) {
        return located("node " + in_quotes(node.mName.C_Str()), done.error());
      }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      if (auto done = add_subtree(*child, world * transform_of(*child)); !done) return done;
    }
    return {};
  }

  const aiScene& scene_;
  std::vector<Mesh> meshes_;
  MeshBuilder builder_;
};

/// Makes the transform that stands in for that of Assimp's root node.
using RootRule = NodeTransform (*)(const aiNode&);

/// The root is no node of the file's, and holds only Assimp's turn to y up and its unit scale.
NodeTransform without_conversion(const aiNode&) { return {}; }

/// Assimp mirrors a left-handed file in z.
NodeTransform mirrored_back(const aiNode& root) {
  return NodeTransform{scaled(Matrix(), {1, 1, -1}), {}} * transform_of(root);
}

Result<Mesh> import_scene(std::string_view bytes, const char* ending, RootRule root_rule,
                          double least_vertices = 0) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  for (const char* part :
       {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
    importer.SetPropertyBool(part, false);
  }
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, ending);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return malformed("Assimp cannot read it: " + printable(trimmed(importer.GetErrorString())));
  }
  return AssimpScene(*scene).flatten(root_rule(*scene->mRootNode), least_vertices);
}

}  // namespace

Result<Mesh> read_3ds(std::string_view bytes) {
  if (auto done = check_3ds(bytes); !done) return done.error();
  return import_scene(bytes, "3ds", without_conversion);
}

Result<Mesh> read_b3d(std::string_view bytes) {
  if (auto done = check_b3d(bytes); !done) return done.error();
  return import_scene(bytes, "b3d", mirrored_back);
}

Result<Mesh> read_collada(std::string&& bytes) {
  const auto text = decode_text(std::move(bytes));
  if (!text) return text.error();
  const auto checked = checked_collada(*text);
  if (!checked) return checked.error();
  return import_scene(*checked, "dae", without_conversion);
}

Result<Mesh> read_fbx(std::string&& bytes) {
  const auto file =
      is_binary_fbx(bytes) ? Result<std::string>(std::move(bytes)) : decode_text(std::move(bytes));
  if (!file) return file.error();
  const auto vertices = check_fbx(*file);
  if (!vertices) return vertices.error();
  return import_scene(*file, "fbx", without_conversion, *vertices);
}

}  // namespace nestbox::detail
