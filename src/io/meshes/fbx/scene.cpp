// FBX 7: walks the models that the root holds, and adds every instance of every mesh.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "io/meshes/fbx/frames.hpp"
#include "io/meshes/fbx/geometry.hpp"
#include "io/meshes/readers.hpp"
#include "io/meshes/scene_builder.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail::fbx {
namespace {

void check_version(const Record& file) {
  const Record& version = file["FBXHeaderExtension"]["FBXVersion"];
  if (version.values.empty()) throw malformed("this is not an FBX file: it has no FBXVersion");
  if (version.integer(0) < 7000) {
    throw malformed("FBX " + std::to_string(version.integer(0)) +
                    " is an old format version: export it as FBX 2011 or later");
  }
}

/// An ASCII file has "Model::hull", and a binary one "hull\0\1Model".
std::string_view name_of(const Record& object) {
  const std::string_view name = object.text(1);
  if (const std::size_t end = name.find('\0'); end != name.npos) return name.substr(0, end);
  const std::size_t kind = name.find("::");
  return kind != name.npos ? name.substr(kind + 2) : name;
}

/// The properties that a model has unless it says otherwise.
const Record& model_template(const Record& file) {
  const std::vector<Record>& types = file["Definitions"].children;
  const auto model =
      std::ranges::find_if(types, [](const Record& type) { return type.text(0) == "Model"; });
  return (model != types.end() ? *model : file)["PropertyTemplate"];
}

/// They shape nothing, so a fault in them only leaves them unknown.
void read_units(const Record& settings, Scene& scene) {
  const auto setting = [&](const std::string& name, double usual) {
    try {
      return Properties{settings, settings}.number(name, usual);
    } catch (const Error&) {
      return usual;
    }
  };
  const auto axis = [&](const std::string& name) {
    Double3 direction;
    if (const auto index = index_below(3, setting(name, -1))) {
      direction[static_cast<int>(*index)] = setting(name + "Sign", 1) < 0 ? -1 : 1;
    }
    return direction;
  };
  declare_unit(scene, setting("UnitScaleFactor", 0) / 100);
  const Double3 up = axis("UpAxis");
  if (up != Double3()) declare_axes(scene, up, axis("FrontAxis"));
}

class FbxReader {
 public:
  FbxReader(const Record& file, Wanted wanted)
      : file_(file), template_(model_template(file)), wanted_(wanted), builder_(wanted) {}

  Result<Scene> read() && {
    read_objects();
    for (const Record& link : file_["Connections"].children) {
      // Other links lead to a property, such as a camera's target.
      if (link.name == "C" && link.text(0) == "OO") connect(link.integer(1), link.integer(2));
    }
    value_or_throw(measure_scene(graph_, std::array<std::size_t, 1>{0}));
    for (const std::size_t child : graph_[0].children) add_subtree(child, {}, Scene::none);
    auto scene = std::move(builder_).finish();
    if (scene) read_units(file_["GlobalSettings"], *scene);
    return scene;
  }

 private:
  struct Object {
    const Record* record = nullptr;
    /// A model's place in `models_` and `graph_`, or a mesh's among the meshes.
    std::size_t place = 0;
    std::optional<Geometry> geometry{};
    std::uint32_t material = Scene::none;
  };
  struct Model {
    const Record* record = nullptr;
    std::vector<Object*> meshes{}, materials{};
  };

  void read_objects() {
    std::size_t mesh_count = 0;
    for (const Record& record : file_["Objects"].children) {
      const bool is_mesh = record.name == "Geometry" && record.text(2) == "Mesh";
      if (!is_mesh && record.name != "Model" && record.name != "Material") continue;
      objects_[record.integer(0)] = {&record, is_mesh ? mesh_count++ : models_.size()};
      if (record.name == "Model") models_.push_back({&record});
    }
    graph_.resize(models_.size());
  }

  void connect(std::int64_t child_id, std::int64_t parent_id) {
    const auto child = objects_.find(child_id), parent = objects_.find(parent_id);
    const bool is_in_model = parent != objects_.end() && parent->second.record->name == "Model";
    if (child == objects_.end() || (!is_in_model && parent_id != root_id)) return;
    const std::size_t owner = parent_id == root_id ? 0 : parent->second.place;
    Object& object = child->second;
    if (object.record->name == "Model") {
      graph_[owner].children.push_back(object.place);
    } else if (object.record->name == "Material") {
      models_[owner].materials.push_back(&object);
    } else {
      models_[owner].meshes.push_back(&object);
      graph_[owner].own += size_of(*object.record);
    }
  }

  /// Without unpacking it. The builder counts the triangles, which are fewer than the corners.
  static SceneSize size_of(const Record& mesh) {
    const std::vector<Value>& values = mesh["PolygonVertexIndex"].values;
    const Array* corners = values.empty() ? nullptr : std::get_if<Array>(values.data());
    return {1, corners != nullptr ? static_cast<double>(corners->count) : 0};
  }

  void add_subtree(std::size_t place, const Frame& parent, std::uint32_t parent_node) {
    const Model& model = models_[place];
    Frame frame;
    std::uint32_t node = Scene::none;
    try {
      const Properties properties{*model.record, template_};
      frame = frame_within(parent, properties);
      node = builder_.add_node(name_of(*model.record), parent_node, frame.world);
      if (!model.meshes.empty()) add_meshes(model, node, frame, geometric_transform(properties));
    } catch (const Error& error) {
      throw located("node " + in_quotes(name_of(*model.record)), error);
    }
    for (const std::size_t child : graph_[place].children) add_subtree(child, frame, node);
  }

  void add_meshes(const Model& model, std::uint32_t node, const Frame& frame,
                  const NodeTransform& offset) {
    for (Object* mesh : model.meshes) {
      if (!mesh->geometry) mesh->geometry = read_geometry(*mesh->record, wanted_ != Wanted::mesh);
      std::vector<std::uint32_t> materials = mesh->geometry->material_slots;
      for (std::uint32_t& slot : materials) {
        slot = slot < model.materials.size() ? material_of(*model.materials[slot]) : Scene::none;
      }
      value_or_throw(builder_.add_instance(
          node, {mesh->geometry->mesh, mesh->place, offset, frame.world * offset, materials}));
    }
  }

  std::uint32_t material_of(Object& object) {
    if (object.material == Scene::none) {
      object.material = builder_.add_material(name_of(*object.record));
    }
    return object.material;
  }

  static constexpr std::int64_t root_id = 0;

  const Record &file_, &template_;
  Wanted wanted_;
  std::map<std::int64_t, Object> objects_;
  std::vector<Model> models_{Model()};  // The first is the root.
  std::vector<GraphNode> graph_;
  SceneBuilder builder_;
};

}  // namespace
}  // namespace nestbox::detail::fbx

namespace nestbox::detail {

Result<Scene> read_fbx(std::string bytes, Wanted wanted) {
  try {
    const bool is_binary = fbx::is_binary(bytes);
    if (!is_binary) bytes = value_or_throw(decode_text(std::move(bytes)));
    const fbx::Record file = is_binary ? fbx::parse_binary(bytes) : fbx::parse_ascii(bytes);
    fbx::check_version(file);
    return fbx::FbxReader(file, wanted).read();
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace nestbox::detail
