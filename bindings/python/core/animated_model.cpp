// Animated models.
#include "assets.hpp"

namespace nestbox::python {
namespace {

/// Copied on write. A query in another thread holds the pose that it began with, so posing needs no
/// lock but the GIL.
class SharedAnimatedModel {
 public:
  explicit SharedAnimatedModel(AnimatedModel model)
      : model_(std::make_shared<AnimatedModel>(std::move(model))) {}

  [[nodiscard]] OwnedShape at(const Transform& transform) const {
    return {.shape = model_->at(transform), .animated = model_};
  }
  AnimatedModel& unshared() {
    if (model_.use_count() > 1) model_ = std::make_shared<AnimatedModel>(*model_);
    return *model_;
  }

 private:
  std::shared_ptr<AnimatedModel> model_;
};

}  // namespace

void bind_animated_model(py::module_& module) {
  py::class_<SharedAnimatedModel>(module, "AnimatedModel")
      .def("clone", [](const SharedAnimatedModel& model) { return model; })
      .def("at", &SharedAnimatedModel::at)
      .def("set_bones",
           [](SharedAnimatedModel& model, const py::buffer& array) {
             const Packed<const Matrix4> bones(array);
             return model.unshared().set_bones(bones.items);
           })
      .def("set_vertices", [](SharedAnimatedModel& model, const py::buffer& array) {
        const Packed<const Vec3> vertices(array);
        return model.unshared().set_vertices(
            {vertices.items.data(), vertices.items.size(), sizeof(Vec3)});
      });

  module.def("animated_model_from_parts",
             [](const std::vector<NamedPart>& named, const std::vector<std::uint32_t>& bones) {
               const std::vector<Part> parts = parts_from(named);
               return SharedAnimatedModel(
                   value_without_gil([&] { return AnimatedModel::from_parts(parts, bones); }));
             });
  module.def("animated_model_from_mesh", [](const MeshArrays& arrays, bool hollow, bool one_sided) {
    const Mesh mesh = mesh_from(arrays);
    const MeshOptions options{hollow, one_sided};
    return SharedAnimatedModel(
        value_without_gil([&] { return AnimatedModel::from_mesh(mesh, options); }));
  });
}

}  // namespace nestbox::python
