// Picks a collider's format by the ending of its file.
#include <array>
#include <nestbox/colliders.hpp>
#include <new>

#include "io/colliders/exports.hpp"
#include "io/colliders/json_collider.hpp"
#include "io/colliders/json_nodes.hpp"
#include "math/node_frames.hpp"
#include "text/errors.hpp"
#include "text/files.hpp"
#include "text/printing.hpp"
#include "text/replace_file.hpp"

namespace nestbox {
namespace detail {
namespace {

constexpr std::array<std::pair<std::string_view, ColliderFormat>, 7> collider_endings{{
    {".json", ColliderFormat::json},
    {".nbx", ColliderFormat::nbx},
    {".obj", ColliderFormat::obj},
    {".glb", ColliderFormat::glb},
    {".tscn", ColliderFormat::tscn},
    {".urdf", ColliderFormat::urdf},
    {".xml", ColliderFormat::mjcf},
}};

Result<Collider> parse_nbx_collider(std::string_view bytes) {
  const Result<Model> model = Model::from_bytes(std::as_bytes(std::span(bytes)));
  if (!model) return model.error();
  return Collider{*model, model->mesh().triangles.size()};
}

Result<Collider> load_collider(const std::filesystem::path& path) {
  const std::string ending = lower_case_ending(path);
  if (ending != ".json" && ending != ".nbx") {
    return Error{ErrorCode::unsupported, "only .json and .nbx colliders can be read"};
  }
  Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return ending == ".json" ? parse_json_collider(*std::move(bytes)) : parse_nbx_collider(*bytes);
}

Result<SceneCollider> load_scene_collider(const std::filesystem::path& path) {
  if (lower_case_ending(path) == ".json") {
    Result<std::string> bytes = read_file(path);
    return bytes ? parse_json_scene_collider(*std::move(bytes)) : bytes.error();
  }
  const Result<Collider> collider = load_collider(path);
  if (!collider) return collider.error();
  if (collider->model.parts().empty()) return malformed("it holds triangles, not parts");
  return without_nodes(collider->model.parts(), collider->faces);
}

/// The parts in model space, if the collider is valid.
Result<Model> model_at_rest(const SceneCollider& collider) {
  if (collider.node_of_part.size() != collider.parts.size())
    return malformed("node_of_part must have one item for each part");
  if (std::ranges::any_of(collider.node_of_part,
                          [&](std::uint32_t node) { return node >= collider.nodes.size(); })) {
    return malformed("node_of_part must hold places in nodes, which has " +
                     std::to_string(collider.nodes.size()));
  }
  for (std::size_t i = 0; i < collider.nodes.size(); ++i) {
    std::array<double, 16> matrix{};
    std::ranges::copy(collider.nodes[i].matrix, matrix.begin());
    if (const auto valid = check_node_matrix(matrix); !valid)
      return located("node " + std::to_string(i), valid.error());
  }
  Result<Model> as_given = Model::from_parts(collider.parts);
  return as_given && has_nodes(collider) ? Model::from_parts(parts_at_rest(collider)) : as_given;
}

std::string print_nbx_collider(const Model& model) {
  const std::vector<std::byte> bytes = model.to_bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// `at_rest` has the same parts as `collider`, in model space, or else has triangles.
Result<void> save_collider(const std::filesystem::path& path, ColliderFormat format,
                           const SceneCollider& collider, const Model& at_rest,
                           ExportOptions options) {
  if (collider.parts.empty() && format != ColliderFormat::nbx) {
    return malformed("only .nbx holds a model of triangles; bake parts for this format");
  }
  const bool attaches = !options.attach_to.empty();
  if (attaches && format != ColliderFormat::glb)
    return malformed("only a .glb can have a glTF file with colliders attached");
  if (options.name.empty()) options.name = to_utf8(path.stem());
  const auto save = [&path](const Result<std::string>& contents,
                            std::span<const NewFile> beside = {}) {
    return contents ? replace_files(path, *contents, beside) : contents.error();
  };
  switch (format) {
    case ColliderFormat::json:
      return save(has_nodes(collider) ? print_json_scene_collider(collider)
                                      : print_json_collider({at_rest, collider.faces}));
    case ColliderFormat::obj: return save(export_obj(collider, options));
    case ColliderFormat::glb:
      return save(attaches ? attach_glb(collider, options) : export_glb(collider, options));
    case ColliderFormat::tscn: return save(export_tscn(collider, options));
    case ColliderFormat::mjcf: return save(export_mjcf(collider, options));
    case ColliderFormat::urdf: {
      std::vector<NewFile> hulls;
      const Result<std::string> robot = export_urdf(collider, options, path, hulls);
      return save(robot, hulls);
    }
    case ColliderFormat::nbx: break;
  }
  return save(print_nbx_collider(at_rest));
}

/// Runs `work`, and has any failure name the file.
template <class Work>
auto for_collider_file(const std::filesystem::path& path, Work work) -> decltype(work()) {
  try {
    auto result = work();
    if (!result) return in_file(path, result.error());
    return result;
  } catch (const std::bad_alloc&) {
    return in_file(path, {ErrorCode::too_large, "out of memory"});
  }
}

}  // namespace
}  // namespace detail

Result<ColliderFormat> collider_format(const std::filesystem::path& path) {
  const std::string given = detail::lower_case_ending(path);
  std::string message = "a collider's name must end in one of";
  for (const auto& [ending, format] : detail::collider_endings) {
    if (ending == given) return format;
    detail::append(message, ' ', ending);
  }
  return detail::in_file(path, {ErrorCode::unsupported, message});
}

Result<Collider> read_collider(const std::filesystem::path& path) {
  return detail::for_collider_file(path, [&] { return detail::load_collider(path); });
}

Result<SceneCollider> read_scene_collider(const std::filesystem::path& path) {
  return detail::for_collider_file(path, [&] { return detail::load_scene_collider(path); });
}

Result<void> write_collider(const std::filesystem::path& path, const Collider& collider,
                            const ExportOptions& options) {
  const Result<ColliderFormat> format = collider_format(path);
  if (!format) return format.error();
  return detail::for_collider_file(path, [&] {
    const SceneCollider parts = detail::without_nodes(collider.model.parts(), collider.faces);
    return detail::save_collider(path, *format, parts, collider.model, options);
  });
}

Result<void> write_scene_collider(const std::filesystem::path& path, const SceneCollider& collider,
                                  const ExportOptions& options) {
  const Result<ColliderFormat> format = collider_format(path);
  if (!format) return format.error();
  return detail::for_collider_file(path, [&]() -> Result<void> {
    const Result<Model> at_rest = detail::model_at_rest(collider);
    if (!at_rest) return at_rest.error();
    return detail::save_collider(path, *format, collider, *at_rest, options);
  });
}

}  // namespace nestbox
