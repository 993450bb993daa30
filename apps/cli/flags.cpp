#include "flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nestbox/shape.hpp>

#include "failure.hpp"
#include "math/vector.hpp"
#include "table/cells.hpp"
#include "text/part_names.hpp"

namespace nestbox::cli {
namespace {

[[noreturn]] void refuse_value(std::string_view flag, std::string_view form,
                               const std::string& value) {
  throw BadCall(fmt::format("{} takes {}, not \"{}\"", flag, form, value));
}

Point flag_position(const std::string& value) {
  const std::vector<double> xyz = flag_numbers("--position", value, {3}, "three numbers, X,Y,Z");
  return {xyz[0], xyz[1], xyz[2]};
}

Quat flag_rotation(const std::string& value) {
  const std::vector<double> xyzw = flag_numbers("--rotation", value, {4}, "a quaternion, X,Y,Z,W");
  const Vec3 axis = detail::to_vec3({xyzw[0], xyzw[1], xyzw[2]});
  const Quat rotation{axis.x, axis.y, axis.z, static_cast<float>(xyzw[3])};
  if (!is_valid(Transform{.rotation = rotation})) {
    refuse_value("--rotation", "a quaternion other than zero (0,0,0,1 is no turn)", value);
  }
  return rotation;
}

Vec3 flag_scale(const std::string& value) {
  std::vector<double> xyz = flag_numbers("--scale", value, {1, 3}, "one number, or three as X,Y,Z");
  xyz.resize(3, double{xyz[0]});
  const Vec3 scale = detail::to_vec3({xyz[0], xyz[1], xyz[2]});
  if (!is_valid(Transform{.scale = scale}))
    refuse_value("--scale", "numbers other than zero", value);
  return scale;
}

}  // namespace

std::vector<double> flag_numbers(std::string_view flag, const std::string& value,
                                 std::initializer_list<std::size_t> counts, std::string_view form) {
  Cells cells;
  split_cells(value, ',', cells);
  std::vector<double> numbers;
  for (const std::string_view cell : cells) {
    const std::optional<double> number = cell_number(cell);
    if (!number || !fits_float(*number) || cell.find(',') != cell.npos) {
      refuse_value(flag, form, value);
    }
    numbers.push_back(*number);
  }
  if (std::find(counts.begin(), counts.end(), numbers.size()) == counts.end()) {
    refuse_value(flag, form, value);
  }
  return numbers;
}

int flag_count(std::string_view flag, const std::string& value, int least, int most) {
  const std::string form = most == no_most
                               ? fmt::format("a whole number, {} or more", least)
                               : fmt::format("a whole number from {} to {}", least, most);
  const double count = std::min<double>(flag_numbers(flag, value, {1}, form)[0], no_most);
  if (count < least || count > most || count != std::floor(count)) refuse_value(flag, form, value);
  return static_cast<int>(count);
}

PartKinds flag_shapes(const std::string& value) {
  Cells names;
  split_cells(value, ',', names);
  std::array<bool, detail::part_kind_names.size()> is_named{};
  const auto take_name = [&is_named](std::string_view name) {
    const std::optional<detail::PartKind> kind = detail::part_kind_named(name);
    if (kind) is_named[static_cast<int>(*kind)] = true;
    return kind.has_value();
  };
  if (names.empty() || !std::ranges::all_of(names, take_name))
    refuse_value("--shapes", "a list out of box,sphere,capsule,cylinder,hull", value);
  return {is_named[0], is_named[1], is_named[2], is_named[3], is_named[4]};
}

Mirror flag_mirror(const std::string& value) {
  if (value == "x") return Mirror::x;
  if (value == "y") return Mirror::y;
  if (value == "z") return Mirror::z;
  refuse_value("--mirror", "x, y or z", value);
}

float flag_length(std::string_view flag, const std::string& value) {
  constexpr std::string_view form = "a number, 0 or more";
  const double length = flag_numbers(flag, value, {1}, form)[0];
  if (length < 0) refuse_value(flag, form, value);
  return static_cast<float>(length);
}

Transform flag_pose(const PoseFlags& flags) {
  Transform pose;
  if (flags.position) pose.position = flag_position(*flags.position);
  if (flags.rotation) pose.rotation = flag_rotation(*flags.rotation);
  if (flags.scale) pose.scale = flag_scale(*flags.scale);
  return pose;
}

}  // namespace nestbox::cli
