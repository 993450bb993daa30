// A glTF document and its one buffer, as meshes and colliders are added to them.
#pragma once

#include <nestbox/colliders.hpp>
#include <nlohmann/json.hpp>

#include "io/colliders/engine_bodies.hpp"

namespace nestbox::detail {

/// A name that no importer takes for a command.
std::string gltf_name(std::string_view, const ExportOptions&);

class GlbDocument {
 public:
  using Json = nlohmann::json;

  Json json{{"asset", {{"version", "2.0"}, {"generator", "Nestbox"}}}, {"scene", 0}};
  std::string buffer;
  /// Members that each item gets as it is added.
  Json mark = Json::object();

  /// Appends to one of the document's lists, and returns the index there.
  std::size_t add(const char* list, Json item) { return add_to(json[list], std::move(item)); }

  /// Adds the bytes to the buffer, and returns where they start.
  std::size_t add_bytes(std::string_view);
  /// Adds the bytes with a view of them, which starts as `view`.
  std::size_t add_view(std::string_view bytes, Json view = Json::object());
  std::size_t add_mesh(const std::string& name, const Mesh&);

  /// A node for each part, named after `owner`. An OMI collider needs a body as its parent.
  std::vector<std::size_t> add_omi_parts(std::span<const EnginePart>, const std::string& owner);
  /// The same as Unreal's meshes, for a parent that has this scale.
  std::vector<std::size_t> add_unreal_parts(std::span<const EnginePart>, const std::string& owner,
                                            double scale = 1);
  /// Adds `node` as an OMI body, whose `motion` is "static" or "kinematic".
  std::size_t add_omi_body(Json node, const char* motion);
  /// A static body with its parts, which in Unreal's form are named after `mesh_name`.
  std::size_t add_body(const EngineBody&, const std::string& mesh_name, const ExportOptions&);

  /// The .glb file, with any other chunks after its own.
  Result<std::string> finish(std::string_view other_chunks = {});

 private:
  std::size_t add_to(Json& list, Json item) const;
};

}  // namespace nestbox::detail
