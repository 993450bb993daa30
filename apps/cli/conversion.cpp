#include "conversion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "failure.hpp"
#include "flags.hpp"

namespace nestbox::cli {

using Up = Scene::Up;

struct Importer {
  std::string_view name;
  Up world;
  /// What it takes to be up in the formats that do not say.
  Up in_obj, in_stl;
  /// False if it leaves an FBX file's units and axes, and COLLADA's axes, as they are.
  bool heeds_declarations;
  PartKinds shapes;
  bool wants_meshes;
};

namespace {

using detail::Matrix;
using detail::NodeFrame;

constexpr PartKinds every_kind{true, true, true, true, true};
/// Those that are exact as meshes.
constexpr PartKinds flat_kinds{.box = true, .hull = true};

constexpr std::array<Importer, 6> importers{{
    {"blender", Up::z, Up::y, Up::z, true, flat_kinds, true},
    {"godot", Up::y, Up::y, Up::y, true, every_kind, false},
    {"unity", Up::y, Up::y, Up::y, true, flat_kinds, true},
    {"unreal", Up::z, Up::y, Up::z, true, {true, true, true, false, true}, true},
    {"ros", Up::z, Up::z, Up::z, false, {true, true, false, true, true}, false},
    {"mujoco", Up::z, Up::z, Up::z, true, every_kind, false},
}};

/// Stands for the program when only --scale or --up is given.
constexpr Importer by_hand{"", Up::y, Up::y, Up::y, false, {}, false};

const Importer& flag_importer(const std::string& value) {
  for (const Importer& importer : importers) {
    if (importer.name == value) return importer;
  }
  throw BadCall(
      fmt::format("--for takes blender, godot, unity, unreal, ros or mujoco, not \"{}\"", value));
}

/// The quarter turn that takes one axis to another.
Matrix turn_between(Up from, Up to) {
  Matrix turn;
  if (from == to || from == Up::unknown) return turn;
  const int i = static_cast<int>(from) - 1, j = static_cast<int>(to) - 1;
  turn[i] = detail::unit_vector(j);
  turn[j] = detail::Double3() - detail::unit_vector(i);
  return turn;
}

/// They come from CAD, scanners and 3ds Max, and Blender takes them as z up.
bool is_z_up_by_custom(const std::string& ending) {
  return ending == ".stl" || ending == ".ply" || ending == ".3ds";
}

double scale_on_import(const Importer& importer, const Source& source) {
  const bool heeds = importer.heeds_declarations || ending_of(source.path) == ".dae";
  return heeds && source.scene.meters_per_unit > 0 ? source.scene.meters_per_unit : 1;
}

Matrix turn_on_import(const Importer& importer, const Source& source) {
  const std::string ending = ending_of(source.path);
  if (is_baked(source.path)) return {};
  if (!importer.heeds_declarations && (ending == ".fbx" || ending == ".dae")) return {};
  // Blender turns COLLADA's x straight up, and heeds no front.
  if (ending == ".dae") return turn_between(source.scene.up, importer.world);
  if (source.scene.up != Up::unknown)
    return turn_between(Up::y, importer.world) * detail::frame_of(source.scene.to_y_up).linear;
  return turn_between(is_z_up_by_custom(ending) ? importer.in_stl : importer.in_obj,
                      importer.world);
}

/// True if saying which axis is up gives the turn that the file declares.
bool is_turned_by_up_alone(const Scene& scene) {
  return scene.up != Up::x &&
         detail::frame_of(scene.to_y_up).linear.columns == turn_between(scene.up, Up::y).columns;
}

Up up_of_output(const Importer& importer, const std::string& output) {
  const Result<ColliderFormat> format = collider_format(output);
  if (!format) return Up::y;  // A picture.
  switch (*format) {
    case ColliderFormat::json:
    case ColliderFormat::nbx: return importer.world;
    case ColliderFormat::obj: return importer.in_obj;
    case ColliderFormat::glb:
    case ColliderFormat::tscn: return Up::y;
    case ColliderFormat::urdf:
    case ColliderFormat::mjcf: break;
  }
  return Up::z;
}

bool is_identity(const NodeFrame& frame) { return frame.linear.columns == Matrix().columns; }

void transform_points(std::span<Vec3> points, const NodeFrame& frame) {
  for (Vec3& point : points) point = to_vec3(frame * point);
}

void transform_frame(Matrix4& matrix, const NodeFrame& frame) {
  matrix = matrix_of(frame * detail::frame_of(matrix));
}

/// A part on a node stays as it is, and the node moves.
void transform_parts(std::vector<Part>& parts, std::optional<SceneCollider>& on_nodes,
                     const NodeFrame& frame) {
  for (Part& part : parts) part = carried(part, frame);
  if (!on_nodes) return;
  for (SceneCollider::Node& node : on_nodes->nodes) transform_frame(node.matrix, frame);
}

void transform_scene(Scene& scene, const NodeFrame& frame) {
  transform_points(scene.mesh.vertices, frame);
  for (Scene::Node& node : scene.nodes) transform_frame(node.matrix, frame);
  if (!scene.pose) return;
  scene.pose = [frame, pose = std::move(scene.pose)](std::size_t clip, float time,
                                                     std::span<Matrix4> bones,
                                                     std::span<Vec3> vertices) {
    if (!pose(clip, time, bones, vertices)) return false;
    for (Matrix4& bone : bones) transform_frame(bone, frame);
    transform_points(vertices, frame);
    return true;
  };
}

}  // namespace

Conversion::Conversion(const ConversionFlags& flags) {
  if (flags.program) importer_ = &flag_importer(*flags.program);
  if (flags.scale) {
    constexpr std::string_view form = "one number above 0";
    scale_ = flag_numbers("--scale", *flags.scale, {1}, form)[0];
    if (static_cast<float>(*scale_) <= 0)
      throw BadCall(fmt::format("--scale takes {}, not \"{}\"", form, *flags.scale));
  }
  if (flags.up) {
    if (*flags.up != "y" && *flags.up != "z")
      throw BadCall(fmt::format("--up takes y or z, not \"{}\"", *flags.up));
    up_ = *flags.up == "y" ? Up::y : Up::z;
  }
}

PartKinds Conversion::shapes() const { return has_program() ? importer_->shapes : PartKinds{}; }

bool Conversion::wants_meshes() const { return has_program() && importer_->wants_meshes; }

void Conversion::to_world(Source& source) const {
  const double scale = scale_.value_or(has_program() ? scale_on_import(*importer_, source) : 1);
  const Matrix turn = up_ == Up::unknown && has_program()
                          ? turn_on_import(*importer_, source)
                          : turn_between(up_, (has_program() ? *importer_ : by_hand).world);
  const NodeFrame frame{scaled(turn, {scale, scale, scale})};
  if (is_identity(frame)) return;
  transform_scene(source.scene, frame);
  transform_parts(source.parts, source.on_nodes, frame);
  source.stored.reset();
}

NodeFrame Conversion::world_to(const std::string& output) const {
  if (!has_program() && up_ == Up::unknown) return {};
  const Importer& importer = has_program() ? *importer_ : by_hand;
  return {turn_between(importer.world, up_of_output(importer, output))};
}

std::optional<std::string> Conversion::warning_for(const Source& source,
                                                   const std::string& output) const {
  if (has_program() || is_baked(output) || !collider_format(output)) return std::nullopt;
  std::vector<std::string> causes, flags;
  const double unit = source.scene.meters_per_unit;
  if (!scale_ && unit > 0 && static_cast<float>(unit) != 1) {
    causes.push_back(fmt::format("its unit is {:.6g} m, not 1 m", unit));
    flags.push_back(fmt::format("--scale {:.6g}", unit));
  }
  const bool by_custom =
      source.scene.up == Up::unknown && is_z_up_by_custom(ending_of(source.path));
  const Up has = by_custom ? Up::z : source.scene.up, wanted = up_of_output(by_hand, output);
  if (up_ == Up::unknown && has != Up::unknown && has != wanted) {
    causes.push_back(fmt::format("{} {} up, not {}", by_custom ? "Blender imports it as" : "it is",
                                 name_of(has), name_of(wanted)));
    flags.push_back("--up " + name_of(has));
  }
  if (up_ == Up::unknown && !is_turned_by_up_alone(source.scene)) {
    if (has == wanted) causes.emplace_back("its front is not +z");
    flags.clear();
  }
  if (causes.empty()) return std::nullopt;
  return fmt::format("{} will not line up with the model: {}; give --for and the program{}{}",
                     output, fmt::join(causes, ", and "), flags.empty() ? "" : ", or ",
                     fmt::join(flags, " "));
}

void Conversion::cover_round_parts(Geometry& geometry) const {
  if (!wants_meshes() || importer_->shapes.sphere) return;
  constexpr std::uint32_t sides = 16;  // The most that keep within Unity's 255 triangles.
  for (Part& part : geometry.on_nodes ? geometry.on_nodes->parts : geometry.parts) {
    if (const auto* const sphere = std::get_if<Sphere>(&part))
      part = Capsule{sphere->center, sphere->center, sphere->radius};
    if (const auto* const capsule = std::get_if<Capsule>(&part))
      part = Hull{detail::tessellated(*capsule, sides)};
  }
}

std::string name_of(Up up) { return std::array{"", "x", "y", "z"}[static_cast<int>(up)]; }

void transform(Geometry& geometry, const NodeFrame& frame) {
  if (is_identity(frame)) return;
  transform_points(geometry.mesh.vertices, frame);
  transform_parts(geometry.parts, geometry.on_nodes, frame);
}

}  // namespace nestbox::cli
