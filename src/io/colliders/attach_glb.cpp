// Adds colliders to the user's own glTF. Items are only appended, so every index in the file, even
// in an extension that is not known here, keeps its meaning.
#include <set>

#include "io/colliders/exports.hpp"
#include "io/colliders/glb_document.hpp"
#include "io/meshes/binary.hpp"
#include "io/meshes/gltf/buffers.hpp"
#include "math/node_frames.hpp"
#include "text/errors.hpp"
#include "text/files.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

using Json = GlbDocument::Json;

/// A member that may be missing, from a value of any kind.
const Json& member_of(const Json& object, const char* key) {
  static const Json missing;
  const auto found = object.find(key);
  return found != object.end() ? *found : missing;
}

/// Calls `change` with each item of a list that may be missing.
template <class Change>
void change_each(Json& object, const char* key, Change change) {
  if (!object.contains(key)) return;
  for (Json& item : object[key]) change(item);
}

/// Writing recurses, so a deep file could use up the stack.
void check_depth(const Json& value, int depth = 0) {
  constexpr int deepest = 256;
  if (depth > deepest)
    throw Error{ErrorCode::too_large, "nested more than " + std::to_string(deepest) + " deep"};
  if (!value.is_structured()) return;
  for (const Json& item : value) check_depth(item, depth + 1);
}

/// What follows the JSON and binary chunks of a GLB file, which extensions may use.
std::string_view other_chunks_of(std::string_view file, const gltf::Chunks& chunks) {
  if (!file.starts_with("glTF")) return {};
  const char* const last = chunks.binary.empty() ? chunks.json.data() : chunks.binary.data();
  constexpr std::size_t chunk_header_size = 8, length_offset = 8;
  const std::size_t end = last - file.data() + load_number<std::uint32_t>(last - chunk_header_size);
  return file.substr(0, load_number<std::uint32_t>(&file[length_offset])).substr(end);
}

/// Moves every buffer that has data into the one that a .glb holds.
void embed_buffers(GlbDocument& glb, std::string_view binary_chunk, const BufferLoader& loader) {
  struct Place {
    std::size_t buffer, offset;
  };
  std::vector<Place> places;
  Json kept = Json::array({Json::object()});
  for (Json buffer : member_of(glb.json, "buffers")) {
    const bool is_chunk = places.empty() && !buffer.contains("uri") && !binary_chunk.empty();
    if (!is_chunk && !buffer.contains("uri")) {  // It stands for what meshopt decodes.
      places.push_back({kept.size(), 0});
      kept.push_back(buffer);
      continue;
    }
    const auto size = buffer.at("byteLength").get<std::size_t>();
    const std::string loaded =
        is_chunk ? ""
                 : value_or_throw(gltf::load_uri(buffer["uri"].get<std::string>(), size, loader));
    const std::string_view bytes = is_chunk ? binary_chunk : loaded;
    if (bytes.size() < size) throw malformed("a buffer is cut short");
    buffer.erase("uri");
    if (places.empty()) kept[0] = buffer;
    places.push_back({0, glb.add_bytes(bytes.substr(0, size))});
  }
  if (places.empty()) return;
  glb.json["buffers"] = kept;

  const auto move_range = [&places](Json& range) {
    const auto index = range.at("buffer").get<std::size_t>();
    if (index >= places.size()) throw malformed("a buffer view names no buffer");
    range["buffer"] = places[index].buffer;
    if (places[index].offset > 0)
      range["byteOffset"] = range.value("byteOffset", std::size_t{0}) + places[index].offset;
  };
  change_each(glb.json, "bufferViews", [&](Json& view) {
    move_range(view);
    change_each(view, "extensions", [&](Json& extension) {
      if (extension.contains("buffer")) move_range(extension);
    });
  });
}

/// The output may go to another folder. An image that cannot be read keeps its address.
void embed_images(GlbDocument& glb, const BufferLoader& loader) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> types{
      {{".png", "image/png"},
       {".jpg", "image/jpeg"},
       {".jpeg", "image/jpeg"},
       {".webp", "image/webp"},
       {".avif", "image/avif"},
       {".ktx2", "image/ktx2"}}};
  change_each(glb.json, "images", [&](Json& image) {
    const std::string uri = image.value("uri", "");
    std::string type = image.value("mimeType", "");
    for (const auto& [ending, usual] : types) {
      if (type.empty() && is_keyword(uri.substr(std::min(uri.rfind('.'), uri.size())), ending))
        type = usual;
    }
    if (uri.empty() || uri.starts_with("data:") || type.empty()) return;
    const Result<std::string> bytes = gltf::load_uri(uri, UINT64_MAX, loader);
    if (!bytes || bytes->empty()) return;
    image.erase("uri");
    image["mimeType"] = type;
    image["bufferView"] = glb.add_view(*bytes);
  });
}

bool is_attached(const Json& item) {
  return member_of(member_of(item, "extras"), "nestbox") == "collider";
}

/// Removes the attached items at the end of a list, down to `least` items, and returns them.
Json pop_attached(Json& object, const char* key, std::size_t least = 0) {
  Json popped = Json::array();
  if (!object.contains(key)) return popped;
  Json& list = object[key];
  while (list.size() > least && is_attached(list.back())) {
    popped.push_back(list.back());
    list.erase(list.size() - 1);
  }
  if (list.empty()) object.erase(key);
  return popped;
}

/// Takes the attached nodes out of the scene. Another program may have put the user's nodes after
/// them, or animated them: those stay in the list, empty.
void detach_nodes(Json& json) {
  std::set<std::size_t> attached;
  const Json& nodes = member_of(json, "nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (is_attached(nodes.at(i))) attached.insert(i);
  }
  if (attached.empty()) return;
  const auto unlink = [&attached](Json& parent, const char* key) {
    if (!parent.contains(key)) return;
    auto children = parent[key].get<std::vector<std::size_t>>();
    std::erase_if(children, [&](std::size_t child) { return attached.contains(child); });
    parent[key] = children;
    if (children.empty()) parent.erase(key);
  };
  change_each(json, "scenes", [&](Json& scene) { unlink(scene, "nodes"); });
  change_each(json, "nodes", [&](Json& node) {
    unlink(node, "children");
    if (!is_attached(node)) return;
    if (node.contains("children")) {
      throw malformed("the collider " + in_quotes(node.value("name", "")) +
                      " has a child that is no collider: move that to another parent");
    }
    node = Json{{"extras", node["extras"]}};
  });

  std::size_t least = 0;
  for (const Json& clip : member_of(json, "animations")) {
    for (const Json& channel : clip.at("channels"))
      least = std::max(least, channel.at("target").value("node", std::size_t{0}) + 1);
  }
  pop_attached(json, "nodes", least);
}

void detach_shapes(Json& json) {
  if (!member_of(json, "extensions").contains("OMI_physics_shape")) return;
  Json& extension = json["extensions"]["OMI_physics_shape"];
  if (pop_attached(extension, "shapes").empty() || !extension.empty()) return;
  json["extensions"].erase("OMI_physics_shape");
  if (json["extensions"].empty()) json.erase("extensions");

  const Json& nodes = member_of(json, "nodes");
  const bool has_bodies = std::any_of(nodes.begin(), nodes.end(), [](const Json& node) {
    return member_of(node, "extensions").contains("OMI_physics_body");
  });
  auto used = json.value("extensionsUsed", std::vector<std::string>());
  std::erase(used, "OMI_physics_shape");
  if (!has_bodies) std::erase(used, "OMI_physics_body");
  json["extensionsUsed"] = used;
  if (used.empty()) json.erase("extensionsUsed");
}

void detach_meshes(GlbDocument& glb) {
  pop_attached(glb.json, "meshes");
  pop_attached(glb.json, "accessors");
  for (const Json& view : pop_attached(glb.json, "bufferViews")) {
    const auto start = view.value("byteOffset", std::size_t{0});
    if (view.at("buffer") == 0 && start <= glb.buffer.size() &&
        view.at("byteLength") == glb.buffer.size() - start) {
      glb.buffer.resize(start);
    }
  }
}

Json& roots_of(Json& json) {
  if (member_of(json, "scenes").empty()) {
    // With no scene, every node that has no parent is shown.
    std::set<std::size_t> roots;
    const Json& nodes = member_of(json, "nodes");
    for (std::size_t i = 0; i < nodes.size(); ++i) roots.insert(i);
    for (const Json& node : nodes) {
      for (const Json& child : member_of(node, "children")) roots.erase(child.get<std::size_t>());
    }
    json["scenes"] = Json::array({Json{{"nodes", roots}}});
    json["scene"] = 0;
  }
  return json["scenes"].at(json.value("scene", std::size_t{0}))["nodes"];
}

/// Exporting a model again may renumber its nodes, and the parts would then follow the wrong ones.
void check_node_names(const SceneCollider& collider, const Json& nodes) {
  std::set<std::string> names;
  for (const Json& node : nodes) names.insert(node.value("name", ""));
  for (const SceneCollider::Node& node : collider.nodes) {
    if (node.name.empty() || node.index == Scene::none) continue;
    // A GPU instance is numbered after the file's nodes, and has the name of one of them.
    if (node.index < nodes.size() ? nodes.at(node.index).value("name", "") == node.name
                                  : names.contains(node.name)) {
      continue;
    }
    throw Error{ErrorCode::invalid_input, "node " + std::to_string(node.index) +
                                              " is not the collider's " + in_quotes(node.name) +
                                              ": bake the collider from this file"};
  }
}

void attach_parts(GlbDocument& glb, const SceneCollider& collider, const ExportOptions& options) {
  const std::size_t node_count = member_of(glb.json, "nodes").size();
  const bool has_clips = !member_of(glb.json, "animations").empty();
  // Clips find their nodes by name in some programs.
  UniqueNames names;
  for (const Json& node : member_of(glb.json, "nodes")) names.take(node.value("name", ""));

  // A part stays in its node's own frame, since the file has that frame already.
  SceneCollider unmoved = collider;
  std::map<std::uint32_t, double> scales;
  for (SceneCollider::Node& node : unmoved.nodes) {
    if (node.index >= node_count) {  // As a GPU instance is, which has no node in the file.
      node.index = Scene::none;
      continue;
    }
    const double scale = length(frame_of(node.matrix).linear[0]);
    scales[node.index] = scale > 0 ? scale : 1;
    node.matrix = matrix_of({});
  }
  auto [loose, bodies] = collider_for_engines(unmoved, y_axis);
  if (!loose.empty()) bodies.push_back({.name = options.name, .parts = std::move(loose)});

  glb.mark["extras"]["nestbox"] = "collider";
  for (const EngineBody& body : bodies) {
    const std::string name = gltf_name(body.name, options);
    if (body.index == Scene::none) {
      Json& roots = roots_of(glb.json);  // Before the body is among the nodes.
      roots.push_back(glb.add_body(body, name, options));
      continue;
    }
    const std::vector<std::size_t> children =
        options.unreal
            ? glb.add_unreal_parts(body.parts, name, scales[body.index])
            : std::vector{glb.add_omi_body({{"name", names.take(name + "_body")},
                                            {"children", glb.add_omi_parts(body.parts, name)}},
                                           has_clips ? "kinematic" : "static")};
    for (const std::size_t child : children)
      glb.json["nodes"][body.index]["children"].push_back(child);
  }
}

Result<std::string> attached(const SceneCollider& collider, const ExportOptions& options) {
  const std::string file = value_or_throw(read_file(options.attach_to));
  const gltf::Chunks chunks = gltf::split_chunks(file);
  GlbDocument glb;
  glb.json = Json::parse(value_or_throw(decode_text(std::string(chunks.json))), nullptr,
                         /*allow_exceptions=*/true, /*ignore_comments=*/true);
  check_depth(glb.json);
  if (!member_of(glb.json, "asset").is_object()) return malformed("it is not a glTF file");

  const BufferLoader loader = [&options](const std::string& name, std::uint64_t size) {
    return read_file(options.attach_to.parent_path() / std::u8string(name.begin(), name.end()),
                     size);
  };
  check_node_names(collider, member_of(glb.json, "nodes"));
  embed_buffers(glb, chunks.binary, loader);
  detach_nodes(glb.json);
  detach_shapes(glb.json);
  detach_meshes(glb);
  embed_images(glb, loader);
  attach_parts(glb, collider, options);
  return glb.finish(other_chunks_of(file, chunks));
}

}  // namespace

Result<std::string> attach_glb(const SceneCollider& collider, const ExportOptions& options) {
  try {
    const Result<std::string> file = attached(collider, options);
    return file ? file : in_file(options.attach_to, file.error());
  } catch (const Error& error) {
    return in_file(options.attach_to, error);
  } catch (const Json::exception& error) {
    return in_file(options.attach_to, malformed("not valid glTF: " + printable(error.what())));
  }
}

}  // namespace nestbox::detail
