// FCL 0.7: sphere, pair, distance, build. REAL is double (prebuilt) or float (compiled here).
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include <memory>

#include "harness/scenery.hpp"

using namespace bench;

namespace {

using Vector = fcl::Vector3<REAL>;
using Transform = fcl::Transform3<REAL>;
using Translation = fcl::Translation3<REAL>;

Vector to(Vec3 v) { return {v.x, v.y, v.z}; }
Transform to(const Pose& pose) {
  const Quat q = pose.rotation;
  return Translation(to(pose.position)) * fcl::Quaternion<REAL>(q.w, q.x, q.y, q.z);
}

template <class Volume>
auto make_mesh(const Model& model) {
  std::vector<Vector> vertices;
  std::vector<fcl::Triangle> triangles;
  for (const Vec3 v : model.vertices) vertices.push_back(to(v));
  for (const Triangle& t : model.triangles) triangles.emplace_back(t[0], t[1], t[2]);
  auto mesh = std::make_unique<fcl::BVHModel<Volume>>();
  mesh->beginModel(triangles.size(), vertices.size());
  mesh->addSubModel(vertices, triangles);
  mesh->endModel();
  return mesh;
}

// memUsage() returns a status, not a size, so add up the same arrays here.
template <class Volume>
std::size_t bytes_of(const std::unique_ptr<fcl::BVHModel<Volume>>& mesh) {
  return mesh->getNumBVs() * sizeof(fcl::BVNode<Volume>) + mesh->num_tris * sizeof(fcl::Triangle) +
         mesh->num_vertices * sizeof(Vector);
}

template <class Volume>
void run_overlaps(const char* peer, const Model& model) {
  build(
      peer, model, [&] { return make_mesh<Volume>(model); }, bytes_of<Volume>);
  const auto mesh = make_mesh<Volume>(model);
  fcl::CollisionRequest<REAL> request;  // One contact, without its geometry.
  request.gjk_solver_type = fcl::GST_INDEP;
  fcl::CollisionResult<REAL> result;
  const auto touches = [&](const Transform& at, const fcl::CollisionGeometry<REAL>* other,
                           const Transform& other_at) {
    result.clear();
    return fcl::collide(mesh.get(), at, other, other_at, request, result) > 0;
  };
  const fcl::Sphere<REAL> ball(sphere_radius);
  const Transform to_world = to(Pose{{}, model.rotation});
  sphere(peer, model,
         [&](Vec3 center) { return touches(to_world, &ball, Transform(Translation(to(center)))); });
  pair(peer, model, [&](const PosePair& p) { return touches(to(p.a), mesh.get(), to(p.b)); });
}

float gap_between(const fcl::CollisionGeometry<REAL>* mesh, const PosePair& p) {
  const fcl::DistanceRequest<REAL> request;
  fcl::DistanceResult<REAL> result;
  return float(fcl::distance(mesh, to(p.a), mesh, to(p.b), request, result));
}

template <class Volume>
void run_distance(const char* peer, const Model& model) {
  const auto mesh = make_mesh<Volume>(model);
  distance(peer, model, [&](const PosePair& p) { return gap_between(mesh.get(), p); });
}

template <class Overlapping, class Measuring>
void run_slanted(const char* peer) {
  const Model tubes = slanted_tubes();
  const auto for_pairs = make_mesh<Overlapping>(tubes);
  const fcl::CollisionRequest<REAL> request;
  fcl::CollisionResult<REAL> result;
  slanted_pair(peer, tubes, [&](const PosePair& p) {
    result.clear();
    return fcl::collide(for_pairs.get(), to(p.a), for_pairs.get(), to(p.b), request, result) > 0;
  });
  const auto for_gaps = make_mesh<Measuring>(tubes);
  slanted_distance(peer, tubes, [&](const PosePair& p) { return gap_between(for_gaps.get(), p); });
}

}  // namespace

int main(int argc, char** argv) {
  for (const Model& model : start(argc, argv)) {
    run_overlaps<fcl::OBB<REAL>>(PEER "-obb", model);
    run_overlaps<fcl::OBBRSS<REAL>>(PEER "-obbrss", model);
    run_distance<fcl::RSS<REAL>>(PEER "-rss", model);
    run_distance<fcl::OBBRSS<REAL>>(PEER "-obbrss", model);
  }
  run_slanted<fcl::OBB<REAL>, fcl::RSS<REAL>>(PEER "-obb-or-rss");
  run_slanted<fcl::OBBRSS<REAL>, fcl::OBBRSS<REAL>>(PEER "-obbrss");
}
