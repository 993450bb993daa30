// Picks a collider's format by the ending of its file.
#include <array>
#include <nestbox/colliders.hpp>
#include <new>

#include "io/colliders/exports.hpp"
#include "io/colliders/json_collider.hpp"
#include "io/files.hpp"
#include "text/errors.hpp"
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

std::string print_nbx_collider(const Model& model) {
  const std::vector<std::byte> bytes = model.to_bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Result<std::string> print_collider(ColliderFormat format, const Collider& collider,
                                   const ExportOptions& options) {
  const std::span<const Box> boxes = collider.model.boxes();
  if (boxes.empty() && format != ColliderFormat::nbx) {
    return malformed("only .nbx holds a model of triangles; bake boxes for this format");
  }
  switch (format) {
    case ColliderFormat::json: return print_json_collider(collider);
    case ColliderFormat::obj: return export_obj(boxes_for_engines(boxes), options);
    case ColliderFormat::glb: return export_glb(boxes_for_engines(boxes), options);
    case ColliderFormat::tscn: return export_tscn(boxes_for_engines(boxes), options);
    case ColliderFormat::urdf: return export_urdf(boxes_for_engines(boxes), options);
    case ColliderFormat::mjcf: return export_mjcf(boxes_for_engines(boxes), options);
    case ColliderFormat::nbx: break;
  }
  return print_nbx_collider(collider.model);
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

Result<void> write_collider(const std::filesystem::path& path, const Collider& collider,
                            const ExportOptions& options) {
  const Result<ColliderFormat> format = collider_format(path);
  if (!format) return format.error();
  return detail::for_collider_file(path, [&]() -> Result<void> {
    ExportOptions named = options;
    if (named.name.empty()) named.name = detail::to_utf8(path.stem());
    const Result<std::string> contents = detail::print_collider(*format, collider, named);
    if (!contents) return contents.error();
    return detail::replace_file(path, *contents);
  });
}

}  // namespace nestbox
