#include <nestbox/animated_model.hpp>
#include <string>
#include <variant>

#include "model/boned_parts.hpp"
#include "model/checks.hpp"
#include "model/deforming_mesh.hpp"

namespace nestbox {
namespace detail {

struct AnimatedData {
  ModelData model;
  std::variant<BonedParts, DeformingMesh> poser;

  /// The poser's constructor fills in the model.
  template <class Poser, class... Arguments>
  explicit AnimatedData(std::in_place_type_t<Poser> kind, Arguments&&... arguments)
      : poser(kind, model, std::forward<Arguments>(arguments)...) {}
};

}  // namespace detail

Result<AnimatedModel> AnimatedModel::from_parts(std::span<const Part> parts,
                                                std::span<const std::uint32_t> bone_of_part) {
  if (parts.size() != bone_of_part.size()) {
    return Error{ErrorCode::invalid_input, "there are " + std::to_string(parts.size()) +
                                               " parts, but bones are given for " +
                                               std::to_string(bone_of_part.size())};
  }
  const Result<detail::Solids> solids = detail::solids_of(parts);
  if (!solids) return solids.error();
  return AnimatedModel(std::make_unique<detail::AnimatedData>(
      std::in_place_type<detail::BonedParts>, *solids, bone_of_part));
}

Result<AnimatedModel> AnimatedModel::from_mesh(MeshView mesh, const MeshOptions& options) {
  if (const auto checked = detail::check_mesh(mesh); !checked) return checked.error();
  return AnimatedModel(std::make_unique<detail::AnimatedData>(
      std::in_place_type<detail::DeformingMesh>, mesh, options));
}

AnimatedModel::AnimatedModel(std::unique_ptr<detail::AnimatedData> data) : data_(std::move(data)) {}

AnimatedModel::AnimatedModel(const AnimatedModel& other)
    : data_(std::make_unique<detail::AnimatedData>(*other.data_)) {
  if (auto* mesh = std::get_if<detail::DeformingMesh>(&data_->poser))
    mesh->stop_sharing(data_->model);
}

AnimatedModel& AnimatedModel::operator=(const AnimatedModel& other) {
  if (this == &other) return *this;
  AnimatedModel copy(other);
  if (data_ == nullptr) return *this = std::move(copy);
  *data_ = std::move(*copy.data_);  // In place, so that its instances stay valid.
  return *this;
}

AnimatedModel::AnimatedModel(AnimatedModel&&) noexcept = default;
AnimatedModel& AnimatedModel::operator=(AnimatedModel&&) noexcept = default;
AnimatedModel::~AnimatedModel() = default;

bool AnimatedModel::set_bones(std::span<const Matrix4> bones) {
  auto* parts = std::get_if<detail::BonedParts>(&data_->poser);
  return parts != nullptr && parts->set_bones(data_->model, bones);
}

bool AnimatedModel::set_vertices(Strided<Vec3> vertices) {
  auto* mesh = std::get_if<detail::DeformingMesh>(&data_->poser);
  return mesh != nullptr && mesh->set_vertices(data_->model, vertices);
}

Instance AnimatedModel::at(const Transform& transform) const& {
  return detail::Access::instance(data_->model, transform);
}

}  // namespace nestbox
