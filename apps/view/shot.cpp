#include "view/shot.hpp"

#include <algorithm>
#include <nestbox/animated_model.hpp>

#include "text/part_names.hpp"
#include "text/printing.hpp"

namespace nestbox::view {
namespace {

/// The names that follow a part or a triangle, as in " (node Body, material Skin)".
class Labels {
 public:
  void add(std::string_view kind, const std::string& name) {
    if (!name.empty())
      detail::append(text_, text_.empty() ? "" : ", ", kind, " ", detail::plain_name(name));
  }
  [[nodiscard]] std::string spelled() const { return text_.empty() ? "" : " (" + text_ + ')'; }

 private:
  std::string text_;
};

std::string part_words(const SceneCollider& collider, const Hit& hit) {
  if (hit.started_inside) return "Fired inside a part";
  Labels labels;
  labels.add("on", collider.nodes[collider.node_of_part[hit.part]].name);
  return "Hit " + std::string(name_of(detail::kind_of(collider.parts[hit.part]))) + ' ' +
         std::to_string(hit.part) + labels.spelled();
}

/// That of the triangle's corner that is nearest to the hit.
std::uint32_t bone_under(const Scene& scene, const Hit& hit) {
  const std::array<float, 3> shares{1 - hit.u - hit.v, hit.u, hit.v};
  const auto corner = std::ranges::max_element(shares) - shares.begin();
  return scene.bone_of_vertex[scene.mesh.triangles[hit.part][corner]];
}

std::string triangle_words(const Scene& scene, const Hit& hit) {
  Labels labels;
  if (hit.part < scene.node_of_triangle.size()) {
    const std::uint32_t node = scene.node_of_triangle[hit.part], bone = bone_under(scene, hit);
    const std::uint32_t material = scene.material_of_triangle[hit.part];
    labels.add("node", scene.nodes[node].name);
    if (bone != node && bone != Scene::none) labels.add("bone", scene.nodes[bone].name);
    if (material != Scene::none) labels.add("material", scene.materials[material]);
  }
  return "triangle " + std::to_string(hit.part) + labels.spelled();
}

std::string verdict_on(const Shot& shot, const Baked& baked) {
  const std::string triangle =
      shot.triangle ? triangle_words(baked.subject->scene, *shot.triangle) : "";
  if (!shot.part) return shot.triangle ? "Hit " + triangle + " but no part: a hole" : "Missed";
  std::string verdict = part_words(baked.parts, *shot.part);
  if (baked.stands_alone) return verdict;
  return verdict + (shot.triangle ? " and " + triangle : " but no triangle: a phantom hit");
}

std::optional<Hit> hit_on_parts(const Ray& ray, const Baked& baked, const Transform& pose,
                                const Moment& moment) {
  if (!moment.clip) return raycast(ray, baked.at_rest.at(pose));
  Result<AnimatedModel> posed =
      AnimatedModel::from_parts(baked.parts.parts, baked.parts.node_of_part);
  if (!posed || !posed->set_bones(frames_at(baked.subject->scene, baked.parts, moment)))
    return std::nullopt;
  return raycast(ray, posed->at(pose));
}

std::optional<Hit> hit_on_triangles(const Ray& ray, const Subject& subject, const Transform& pose,
                                    const Moment& moment) {
  if (!moment.clip) return raycast(ray, subject.exact.at(pose));
  const Result<Model> posed = Model::from_mesh(mesh_at(subject.scene, moment), {.hollow = true});
  return posed ? raycast(ray, posed->at(pose)) : std::nullopt;
}

}  // namespace

Shot fire(const Ray& ray, const Baked& baked, const Transform& pose, const Moment& moment) {
  Shot shot{hit_on_parts(ray, baked, pose, moment)};
  if (!baked.stands_alone) shot.triangle = hit_on_triangles(ray, *baked.subject, pose, moment);
  shot.verdict = verdict_on(shot, baked);
  return shot;
}

}  // namespace nestbox::view
