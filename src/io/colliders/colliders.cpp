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

Result<void> save_collider(const std::filesystem::path& path, ColliderFormat format,
                           const Collider& collider, const ExportOptions& options) {
  const std::span<const Part> parts = collider.model.parts();
  if (parts.empty() && format != ColliderFormat::nbx) {
    return malformed("only .nbx holds a model of triangles; bake parts for this format");
  }
  const auto save = [&path](const Result<std::string>& contents,
                            std::span<const NewFile> beside = {}) {
    return contents ? replace_files(path, *contents, beside) : contents.error();
  };
  switch (format) {
    case ColliderFormat::json: return save(print_json_collider(collider));
    case ColliderFormat::obj: return save(export_obj(parts, options));
    case ColliderFormat::glb: return save(export_glb(parts, options));
    case ColliderFormat::tscn: return save(export_tscn(parts, options));
    case ColliderFormat::mjcf: return save(export_mjcf(parts, options));
    case ColliderFormat::urdf: {
      std::vector<NewFile> hulls;
      const Result<std::string> robot = export_urdf(parts, options, path, hulls);
      return save(robot, hulls);
    }
    case ColliderFormat::nbx: break;
  }
  return save(print_nbx_collider(collider.model));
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
    return detail::save_collider(path, *format, collider, named);
  });
}

}  // namespace nestbox
