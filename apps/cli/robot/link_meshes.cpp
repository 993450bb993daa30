#include "robot/link_meshes.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

#include "conversion.hpp"
#include "failure.hpp"
#include "text/files.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scheme_end = "://";

fs::path path_of_utf8(std::string_view name) { return std::u8string(name.begin(), name.end()); }

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string percent_decoded(std::string_view url) {
  std::string text;
  for (std::size_t i = 0; i < url.size(); ++i) {
    unsigned char byte = 0;
    const char* const digits = url.data() + i + 1;
    const bool is_escape = url[i] == '%' && i + 2 < url.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : url[i];
    i += is_escape ? 2 : 0;
  }
  return text;
}

void add_folders_in(const char* variable, const fs::path& below, std::vector<fs::path>& folders) {
  const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
  const char separator = fs::path::preferred_separator == '/' ? ':' : ';';
  for (std::string_view rest = value != nullptr ? value : ""; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(separator));
    if (!folder.empty()) folders.push_back(folder / below);
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
  }
}

Mesh mesh_as_ros_reads_it(const std::string& path) {
  Source source{.path = path, .scene = take(read_scene(path, {.still = true}))};
  Conversion({.program = "ros", .scale = {}, .up = {}}).to_world(source);
  return std::move(source.scene.mesh);
}

}  // namespace

LinkMeshes::LinkMeshes(const Robot& robot, std::span<const std::string> package_paths)
    : robot_(robot) {
  for (const std::string& folder : package_paths) {
    if (!is_there(folder)) throw BadInput("--package-path: there is no folder " + folder);
    package_folders_.push_back(fs::canonical(folder));
  }
  for (fs::path folder = fs::absolute(robot.path).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    package_folders_.push_back(folder);
  }
  add_folders_in("ROS_PACKAGE_PATH", "", package_folders_);
  add_folders_in("AMENT_PREFIX_PATH", "share", package_folders_);
}

fs::path LinkMeshes::find_in_package(const std::string& filename, std::string_view rest) const {
  const std::string_view name = rest.substr(0, rest.find('/'));
  const fs::path package = path_of_utf8(name);
  const fs::path inner = path_of_utf8(rest.substr(name.size())).relative_path();
  std::optional<fs::path> nearest;
  for (const fs::path& folder : package_folders_) {
    const bool is_package = folder.filename() == package || ros_package_name(folder) == name;
    // A repository often holds a package of its own name.
    for (const fs::path& root : {folder / package, is_package ? folder : folder / package}) {
      if (is_there(root / inner)) return root / inner;
      if (!nearest && is_there(root)) nearest = root / inner;
    }
  }
  throw BadInput(fmt::format(
      "cannot find {}: {}give --package-path with the folder that holds the package \"{}\"",
      detail::plain_name(filename),
      nearest ? "there is no " + detail::plain_name(detail::to_utf8(*nearest)) + "; restore it, or "
              : "",
      detail::plain_name(name)));
}

fs::path LinkMeshes::find(const std::string& filename) const {
  std::string name = filename;
  if (const std::size_t end = filename.find(scheme_end); end != std::string::npos) {
    const std::string scheme = filename.substr(0, end);
    name = filename.substr(end + scheme_end.size());
    if (scheme == "package" || scheme == "model") return find_in_package(filename, name);
    if (scheme != "file") {
      throw BadInput(detail::plain_name(filename) +
                     " is not a path, file:// or package://: fetch it, and name the copy");
    }
    name = percent_decoded(name);
    if (name.starts_with('/') && path_of_utf8(name.substr(1)).has_root_name()) name.erase(0, 1);
  }
  fs::path path = fs::path(robot_.path).parent_path() / path_of_utf8(name);
  if (is_there(path)) return path;
  throw BadInput(fmt::format("cannot find {}: put the mesh there, or correct its filename",
                             detail::plain_name(detail::to_utf8(path))));
}

Mesh LinkMeshes::read(std::span<const LinkElement> elements) {
  Mesh whole;
  for (const LinkElement& element : elements) {
    const MeshReference* const reference = element.mesh();
    if (reference == nullptr) continue;
    Mesh mesh;
    try {
      files_.push_back(find(reference->filename));
      mesh = mesh_as_ros_reads_it(files_.back().string());
    } catch (const BadInput& error) {
      throw BadInput(robot_.place(element.range.begin) + ": " + detail::plain_name(error.what()));
    }
    const detail::NodeFrame frame{scaled(element.frame.linear, reference->scale),
                                  element.frame.origin};
    for (Vec3& vertex : mesh.vertices) vertex = to_vec3(frame * vertex);
    if (frame.determinant() < 0) {
      for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
    append_mesh(whole, mesh);
  }
  return whole;
}

std::vector<Part> primitives_of(std::span<const LinkElement> elements) {
  std::vector<Part> parts;
  for (const LinkElement& element : elements) {
    if (const auto* const part = std::get_if<Part>(&element.geometry))
      parts.push_back(carried(*part, element.frame));
  }
  return parts;
}

void append_mesh(Mesh& whole, const Mesh& piece) {
  const auto first = static_cast<std::uint32_t>(whole.vertices.size());
  whole.vertices.insert(whole.vertices.end(), piece.vertices.begin(), piece.vertices.end());
  for (const auto& [a, b, c] : piece.triangles)
    whole.triangles.push_back({first + a, first + b, first + c});
}

bool is_relative_reference(const std::string& filename) {
  return filename.find(scheme_end) == std::string::npos && path_of_utf8(filename).is_relative();
}

}  // namespace nestbox::cli
