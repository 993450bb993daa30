// URDF: a robot of one link, with a collision element for each box.
#include <cmath>

#include "io/colliders/exports.hpp"
#include "math/matrix.hpp"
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

}  // namespace

std::string export_urdf(std::span<const Box> boxes, const ExportOptions& options) {
  const std::string name = xml_escaped(options.name);
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  append(text, "<robot name=\"", name, "\">\n");
  append(text, "  <link name=\"", name, "\">\n");
  for (const Box& box : boxes) {
    append(text, "    <collision>\n");
    append(text, "      <origin xyz=\"", print_position(box.center, " "), "\" rpy=\"",
           roll_pitch_yaw(rotation_matrix(box.rotation)), "\"/>\n");
    append(text, "      <geometry><box size=\"", print_size(box.half_size * 2, " "),
           "\"/></geometry>\n");
    append(text, "    </collision>\n");
  }
  return text + "  </link>\n</robot>\n";
}

}  // namespace nestbox::detail
