#include "text/urdf_parts.hpp"

#include <cmath>

#include "math/matrix.hpp"
#include "text/files.hpp"
#include "text/obj_lines.hpp"
#include "text/printing.hpp"

namespace nestbox::detail {
namespace {

/// The angles of Rz(yaw) Ry(pitch) Rx(roll). Near a pitch of 90 degrees the yaw is rounding noise,
/// so the roll is found from what is left once that yaw is undone, and makes up for it.
std::string roll_pitch_yaw(const Matrix& turn) {
  const double yaw = std::atan2(turn[0].y + 0.0, turn[0].x + 0.0);  // Adding zero turns -0 into 0.
  const double sine = std::sin(yaw), cosine = std::cos(yaw);
  const Matrix rest = Matrix{{{{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}}}} * turn;
  const double pitch = std::atan2(-rest[0].z, rest[0].x);
  const double roll = std::atan2(-rest[2].y, rest[1].y);
  return print_numbers({roll, pitch, yaw}, " ");
}

std::string collision(const Point& center, const Quat& rotation, const std::string& geometry) {
  const std::string text = "    <collision>\n      " + urdf_origin(center, rotation);
  return text + "      <geometry><" + geometry + "/></geometry>\n    </collision>\n";
}

/// Programs read a mesh's file name as a URL, in which some characters have a meaning.
std::string hull_file_name(const std::filesystem::path& urdf, const EnginePart& part) {
  return plain_name(to_utf8(urdf.stem()), " #%?:\\$") + '_' + part.name() + ".obj";
}

}  // namespace

std::string urdf_origin(const Point& position, const Quat& rotation) {
  return "<origin xyz=\"" + print_position(position, " ") + "\" rpy=\"" +
         roll_pitch_yaw(rotation_matrix(rotation)) + "\"/>\n";
}

std::string urdf_collisions(const EnginePart& part, const std::filesystem::path& urdf) {
  const auto placed = [&part](const std::string& geometry) {
    return collision(part.center, part.rotation, geometry);
  };
  const std::string radius = "radius=\"" + print_size(part.radius) + '"';
  const std::string cylinder =
      "cylinder " + radius + " length=\"" + print_size(2 * part.half_length) + '"';
  switch (part.kind) {
    case PartKind::box: return placed("box size=\"" + print_size(part.half_size * 2, " ") + '"');
    case PartKind::sphere: return placed("sphere " + radius);
    case PartKind::cylinder: return placed(cylinder);
    case PartKind::capsule: {
      const auto [a, b] = part.ends(z_axis);
      return placed(cylinder) + collision(a, {}, "sphere " + radius) +
             collision(b, {}, "sphere " + radius);
    }
    case PartKind::hull: break;
  }
  return placed("mesh filename=\"" + xml_escaped(hull_file_name(urdf, part)) + '"');
}

Result<NewFile> urdf_hull_file(const EnginePart& part, const std::filesystem::path& urdf) {
  const std::string name = hull_file_name(urdf, part);
  const std::filesystem::path path = urdf.parent_path() / std::u8string(name.begin(), name.end());
  const std::string mark = "# Nestbox wrote this hull for " + plain_name(to_utf8(urdf.filename()));
  if (std::error_code ignored;
      std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
    const std::string start = read_file(path, mark.size() + 1).value_or("");
    if (start != mark + '\n' && start != mark + '\r') {
      return Error{ErrorCode::file_access, "a hull would replace " + name +
                                               ", which was not written for it: move that away"};
    }
  }
  return NewFile{path, mark + '\n' + obj_lines(part.hull.vertices, part.hull.triangles, 0)};
}

}  // namespace nestbox::detail
