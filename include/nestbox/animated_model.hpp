// A model whose parts follow bones, or whose vertices move. docs/animation.md is the guide.
#pragma once

#include <nestbox/export.h>

#include <cstdint>
#include <memory>
#include <nestbox/model.hpp>
#include <span>

namespace nestbox {

namespace detail {
struct AnimatedData;
}

/// One for each character. Copies share what does not change, and each has a pose of its own.
///
/// Posing refits in place, never allocates, and needs the model to itself. If it returns false,
/// the last pose stays. A sweep sees the pose as frozen.
class NESTBOX_API AnimatedModel {
 public:
  /// Each part is given in its own bone's frame, and every bone starts as the identity. Fails
  /// where Model::from_parts would, or if the two lists differ in length.
  static Result<AnimatedModel> from_parts(std::span<const Part>,
                                          std::span<const std::uint32_t> bone_of_part);
  /// Fails where Model::from_mesh would.
  static Result<AnimatedModel> from_mesh(MeshView, const MeshOptions& = {});

  AnimatedModel(const AnimatedModel&);
  AnimatedModel& operator=(const AnimatedModel&);
  /// A model that was moved from can only be assigned to or destroyed.
  AnimatedModel(AnimatedModel&&) noexcept;
  AnimatedModel& operator=(AnimatedModel&&) noexcept;
  ~AnimatedModel();

  /// Each bone's frame in model space. All zeros switches its parts off. A whole skeleton will do:
  /// bones with no part are passed over. False for too few, a number that is not finite, or a mesh.
  bool set_bones(std::span<const Matrix4>);
  /// In the caller's own numbering. False for another count than the mesh had, a used vertex that
  /// is not finite, or a model of parts.
  bool set_vertices(Strided<Vec3>);

  /// Valid while this model lives, and follows its later poses.
  [[nodiscard]] Instance at(const Transform&) const&;
  Instance at(const Transform&) const&& = delete;

 private:
  friend struct detail::Access;
  explicit AnimatedModel(std::unique_ptr<detail::AnimatedData>);

  std::unique_ptr<detail::AnimatedData> data_;
};

}  // namespace nestbox
