// --for, --scale and --up: the units and axes that put a collider on its mesh in another program.
#pragma once

#include <nestbox/bake.hpp>
#include <optional>
#include <string>

#include "commands.hpp"
#include "loading.hpp"
#include "math/node_frames.hpp"

namespace nestbox::cli {

/// What a program does with the files that it imports.
struct Importer;

/// A model is scaled and turned into the program's world, where it is baked, and each export is
/// turned from there into its format's own axes.
class Conversion {
 public:
  /// Throws BadCall.
  explicit Conversion(const ConversionFlags&);

  [[nodiscard]] bool has_program() const { return importer_ != nullptr; }
  /// The kinds of part that the program takes. None without --for.
  [[nodiscard]] PartKinds shapes() const;
  /// True if the program finds the colliders of a .glb only as meshes.
  [[nodiscard]] bool wants_meshes() const;

  /// Makes spheres and capsules hulls, if the program would take the meshes of a .glb as they are.
  /// Unreal's lie inside the shapes that it fits to them.
  void cover_round_parts(Geometry&) const;

  void to_world(Source&) const;
  [[nodiscard]] detail::NodeFrame world_to(const std::string& output) const;

  /// Why the model's collider will not lie on its mesh in this output, and the flags that mend it.
  [[nodiscard]] std::optional<std::string> warning_for(const Source&,
                                                       const std::string& output) const;

 private:
  const Importer* importer_ = nullptr;
  std::optional<double> scale_;
  Scene::Up up_ = Scene::Up::unknown;
};

/// "y", or "" if it is unknown.
std::string name_of(Scene::Up);

void transform(Geometry&, const detail::NodeFrame&);

}  // namespace nestbox::cli
