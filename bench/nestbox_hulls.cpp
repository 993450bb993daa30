// Nestbox's models of convex hulls.
#include "convert.hpp"
#include "harness/hulls.hpp"

using namespace bench;

namespace {

nestbox::Model model_of(const std::vector<Hull>& hulls) {
  std::vector<nestbox::Part> parts;
  parts.reserve(hulls.size());
  for (const Hull& hull : hulls) parts.emplace_back(nestbox::Hull{mesh_of(hull)});
  const auto model = nestbox::Model::from_parts(parts);
  if (!model) fail(model.error().message);
  return *model;
}

class Hulls {
 public:
  explicit Hulls(const std::vector<Hull>& hulls) : model_(model_of(hulls)) {}

  [[nodiscard]] bool overlaps(const PosePair& p) const {
    return nestbox::overlaps(model_.at(to(p.a)), model_.at(to(p.b)));
  }
  [[nodiscard]] Length contact(const PosePair& p) const {
    const auto found = nestbox::contact(model_.at(to(p.a)), model_.at(to(p.b)));
    return found ? Length(found->depth) : std::nullopt;
  }
  [[nodiscard]] auto caster(Quat rotation) const {
    return [turned = nestbox::Shape(model_.at({{}, to(rotation)}))](const Ray& r) {
      const auto hit = nestbox::raycast(to(r), turned);
      return hit ? hit->t : miss;
    };
  }

 private:
  nestbox::Model model_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  two_hulls<Hulls>("nestbox");
  for (const Model& model : models) baked_hulls<Hulls>("nestbox", model);
}
