// Nestbox's shapes and models, through the public API: points, contains, ray, build.
#include "convert.hpp"

using namespace bench;

namespace {

void points_in_box(const Box& box, const Vec3* points, std::size_t count, std::uint8_t* inside) {
  nestbox::contains(to(box), nestbox::Strided<nestbox::Vec3>{points, count}, {inside, count});
}

void run(const char* name, const Model& model, nestbox::MeshOptions options) {
  const nestbox::Mesh mesh = mesh_of(model);
  const auto make = [&] { return *nestbox::Model::from_mesh(mesh, options); };
  const std::size_t heap_before = heap_bytes();
  build(name, model, make, [&](const nestbox::Model&) { return heap_bytes() - heap_before; });

  const nestbox::Model built = make();
  const nestbox::Shape turned = built.at({.rotation = to(model.rotation)});
  if (!options.hollow)
    contains(name, model, [&](Vec3 point) { return nestbox::contains(turned, to(point)); });
  ray(name, model, [&](const Ray& r) {
    const auto hit = nestbox::raycast(to(r), turned);
    return hit ? hit->t : miss;
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  points("nestbox", points_in_box);
  for (const Model& model : models) {
    run("nestbox", model, {.hollow = true});
    run("nestbox-solid", model, {});
  }
}
