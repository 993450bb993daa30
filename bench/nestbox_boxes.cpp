// Rays at a model's 32 baked boxes, against the same rays at its triangles.
#include <nestbox/bake.hpp>

#include "convert.hpp"

using namespace bench;

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  if (!wanted("rays/boxes")) return 0;
  for (const Model& model : models) {
    const auto run = [&](const char* name, const nestbox::Model& built) {
      const nestbox::Shape turned = built.at({{}, to(model.rotation)});
      const auto cast = [&](const Ray& r) { return nestbox::raycast(to(r), turned).has_value(); };
      detail::measure("rays/boxes", name, model.name, model.rays, cast);
    };
    const nestbox::Mesh mesh = mesh_of(model);
    run("nestbox", *nestbox::Model::from_boxes(*nestbox::bake_boxes(mesh)));
    run("its-triangles", *nestbox::Model::from_mesh(mesh));
  }
}
