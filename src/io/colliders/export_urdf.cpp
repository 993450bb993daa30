// URDF: a link, and one fixed to it for each node, with a collision element for each part and a
// mesh file for each hull.
#include "io/colliders/exports.hpp"
#include "text/printing.hpp"
#include "text/urdf_parts.hpp"

namespace nestbox::detail {
namespace {

/// xacro, which many a .urdf goes through, runs what follows a '$'.
std::string urdf_name(std::string_view name) { return xml_escaped(plain_name(name, "$")); }

}  // namespace

Result<std::string> export_urdf(const SceneCollider& collider, const ExportOptions& options,
                                const std::filesystem::path& path, std::vector<NewFile>& hulls) {
  UniqueNames names;
  const std::string root = names.take(urdf_name(options.name));
  names.take("world");  // MuJoCo and Gazebo take a link of that name for the world itself.
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  append(text, "<robot name=\"", root, "\">\n");
  const auto add_link = [&](const std::string& name,
                            std::span<const EnginePart> parts) -> Result<void> {
    append(text, "  <link name=\"", name, "\">\n");
    for (const EnginePart& part : parts) {
      text += urdf_collisions(part, path);
      if (part.kind != PartKind::hull) continue;
      Result<NewFile> file = urdf_hull_file(part, path);
      if (!file) return file.error();
      hulls.push_back(*std::move(file));
    }
    text += "  </link>\n";
    return {};
  };
  const auto [loose, bodies] = collider_for_engines(collider, z_axis);
  if (const auto added = add_link(root, loose); !added) return added.error();
  for (const EngineBody& body : bodies) {
    const std::string name = names.take(urdf_name(body.name));
    if (const auto added = add_link(name, body.parts); !added) return added.error();
    append(text, "  <joint name=\"", names.take(name + "_joint"), "\" type=\"fixed\">\n");
    append(text, "    <parent link=\"", root, "\"/>\n    <child link=\"", name, "\"/>\n");
    append(text, "    ", urdf_origin(body.position, body.rotation), "  </joint>\n");
  }
  return text + "</robot>\n";
}

}  // namespace nestbox::detail
