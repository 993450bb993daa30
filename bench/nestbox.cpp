// Nestbox's shapes and models, through the public API. nestbox_world.cpp has the rest.
#include <nestbox/math.hpp>

#include "convert.hpp"
#include "harness/scenery.hpp"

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

void run_slanted() {
  const Model tubes = slanted_tubes();
  const nestbox::Model built = *nestbox::Model::from_mesh(mesh_of(tubes), {.hollow = true});
  slanted_pair("nestbox", tubes, [&](const PosePair& p) { return copies_overlap(built, p); });
  slanted_distance("nestbox", tubes, [&](const PosePair& p) {
    return nestbox::closest(built.at(to(p.a)), built.at(to(p.b)))->distance;
  });
}

void run_terrain() {
  const auto placed = [](const nestbox::Model& field) {
    return field.at({.scale = {Terrain::spacing, 1, Terrain::spacing}});
  };
  std::size_t heap_before = 0;
  terrain(
      "nestbox",
      [&](const Terrain& hills) {
        heap_before = heap_bytes();
        return *nestbox::Model::from_heights(hills.heights, Terrain::side);
      },
      [&](const nestbox::Model&) { return heap_bytes() - heap_before; },
      [&](const nestbox::Model& field, const Ray& r) {
        const auto hit = nestbox::raycast(to(r), placed(field));
        return hit ? hit->t : miss;
      },
      [&](const nestbox::Model& field, const Cast& cast) {
        const auto hit = nestbox::sweep(shape_at<Kind::capsule>(cast.start),
                                        {to(cast.direction * cast.length)}, placed(field));
        return hit ? hit->t * cast.length : miss;
      });
}

// The allocator counts the small blocks that it keeps for reuse as taken. Many copies of a small
// model outweigh those.
template <class Make>
std::size_t bytes_of(Make make, std::size_t parts) {
  std::vector<nestbox::Model> copies;
  copies.reserve(1 + 50'000 / parts);
  const std::size_t before = heap_bytes();
  while (copies.size() < copies.capacity()) copies.push_back(make());
  return (heap_bytes() - before) / copies.size();
}

void cast_all(std::span<const Ray> batch, const nestbox::Shape& shape, Tally& tally) {
  std::array<nestbox::Ray, 256> group;
  std::array<std::optional<nestbox::Hit>, group.size()> hits;
  for (std::size_t first = 0; first < batch.size(); first += group.size()) {
    const std::size_t count = std::min(group.size(), batch.size() - first);
    for (std::size_t i = 0; i < count; ++i) group[i] = to(batch[first + i]);
    nestbox::raycast(std::span(group).first(count), shape, hits);
    for (std::size_t i = 0; i < count; ++i) tally.add(hits[i] ? hits[i]->t : miss);
  }
}

bool hits_twice(const nestbox::Ray& ray, const nestbox::Shape& shape) {
  const auto hit = nestbox::raycast(ray, shape);
  if (!hit) return false;
  const nestbox::Vec3 reflected =
      ray.direction - hit->normal * (2 * nestbox::math::dot(ray.direction, hit->normal));
  return nestbox::raycast(nestbox::ray_from(ray, *hit, shape, reflected, ray.max_t), shape)
      .has_value();
}

// The mesh is stored squashed by `scale`, and posed with it, so the answers stay the same.
void run(const char* name, const Model& model, nestbox::MeshOptions options,
         const nestbox::Vec3& scale = {1, 1, 1}) {
  nestbox::Mesh mesh = mesh_of(model);
  for (nestbox::Vec3& v : mesh.vertices) v = {v.x / scale.x, v.y / scale.y, v.z / scale.z};
  const auto make = [&] { return *nestbox::Model::from_mesh(mesh, options); };
  const std::size_t bytes = wanted("build") ? bytes_of(make, model.triangles.size()) : 0;
  build(name, model, make, [&](const nestbox::Model&) { return bytes; });

  const nestbox::Model built = make();
  const nestbox::Shape turned = posed(built, {{}, model.rotation}, scale);
  if (!options.hollow)
    contains(name, model, [&](Vec3 point) { return nestbox::contains(turned, to(point)); });
  ray(name, model, [&](const Ray& r) {
    const auto hit = nestbox::raycast(to(r), turned);
    return hit ? hit->t : miss;
  });
  rays(name, model,
       [&](std::span<const Ray> batch, Tally& tally) { cast_all(batch, turned, tally); });
  std::array<nestbox::Passage, 64> passages;
  ray_through(name, model, [&](const Ray& r) {
    const std::size_t count = nestbox::raycast_through(to(r), turned, passages);
    return count > 0 ? passages[std::min(count, passages.size()) - 1].out.t : miss;
  });
  ricochet(name, model, [&](const Ray& r) { return hits_twice(to(r), turned); });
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
  run_slanted();
  run_terrain();
}
