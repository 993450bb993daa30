// Nestbox's shapes and models, through the public API. nestbox_world.cpp has the rest.
#include "convert.hpp"

using namespace bench;

namespace {

void points_in_box(const Box& box, const Vec3* points, std::size_t count, std::uint8_t* inside) {
  nestbox::contains(to(box), nestbox::Strided<nestbox::Vec3>{points, count, sizeof(Vec3)},
                    {inside, count});
}

nestbox::Instance posed(const nestbox::Model& model, const Pose& pose, const nestbox::Vec3& scale) {
  return model.at({to(pose.position), to(pose.rotation), scale});
}

bool copies_overlap(const nestbox::Model& model, const PosePair& poses,
                    const nestbox::Vec3& scale = {1, 1, 1}) {
  return nestbox::overlaps(posed(model, poses.a, scale), posed(model, poses.b, scale));
}

void run_compound(const Model& model) {
  std::vector<nestbox::Box> boxes;
  for (const Box& box : model.boxes) boxes.push_back(to(box));
  const nestbox::Model built = *nestbox::Model::from_boxes(boxes);
  compound("nestbox", model, [&](const PosePair& p) { return copies_overlap(built, p); });
}

// The mesh is stored squashed by `scale`, and posed with it, so the answers stay the same.
void run(const char* name, const Model& model, nestbox::MeshOptions options,
         const nestbox::Vec3& scale = {1, 1, 1}) {
  nestbox::Mesh mesh = mesh_of(model);
  for (nestbox::Vec3& v : mesh.vertices) v = {v.x / scale.x, v.y / scale.y, v.z / scale.z};
  const auto make = [&] { return *nestbox::Model::from_mesh(mesh, options); };
  const std::size_t heap_before = heap_bytes();
  build(name, model, make, [&](const nestbox::Model&) { return heap_bytes() - heap_before; });

  const nestbox::Model built = make();
  const nestbox::Shape turned = posed(built, {{}, model.rotation}, scale);
  if (!options.hollow)
    contains(name, model, [&](Vec3 point) { return nestbox::contains(turned, to(point)); });
  ray(name, model, [&](const Ray& r) {
    const auto hit = nestbox::raycast(to(r), turned);
    return hit ? hit->t : miss;
  });
  sphere(name, model, [&](Vec3 center) {
    return nestbox::overlaps(nestbox::Sphere{to(center), sphere_radius}, turned);
  });
  sweep(name, model, [&](const Ray& r) {
    const nestbox::Sphere ball{to(r.origin), sphere_radius};
    const auto hit = nestbox::sweep(ball, {to(r.direction) * r.length}, turned);
    return hit ? hit->t * r.length : miss;
  });
  pair(name, model, [&](const PosePair& p) { return copies_overlap(built, p, scale); });
  distance(name, model, [&](const PosePair& p) {
    return nestbox::closest(posed(built, p.a, scale), posed(built, p.b, scale))->distance;
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  points("nestbox", points_in_box);
  for (const Model& model : models) {
    run("nestbox", model, {.hollow = true});
    run("nestbox-solid", model, {});
    run("nestbox-stretched", model, {.hollow = true}, {0.5F, -1, 2});
    run_compound(model);
  }
}
