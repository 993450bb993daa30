// Poses a model of parts by bones. It keeps each part's matrix and fits the tree, and a query works
// out the exact place of only those parts that it meets.
#pragma once

#include "bvh/bone_refit.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

/// One for each copy of the model.
class BonedParts {
 public:
  /// Makes `model` out of the solids, with every bone the identity.
  BonedParts(ModelData& model, Solids, std::span<const std::uint32_t> bone_of_part);

  bool set_bones(ModelData&, std::span<const Matrix4>);

 private:
  struct Link {
    std::uint32_t bone;
    float reach;  // No coordinate of the part is larger, in the bone's frame. At least 1.
  };

  void fit(ModelData&, bool has_switched);

  std::shared_ptr<const std::vector<Link>> links_;  // For each part.
  BoneRefit refit_;
};

}  // namespace nestbox::detail
