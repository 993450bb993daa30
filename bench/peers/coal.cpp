// Coal 3: sphere, pair, distance, broad, build, convex.
#include <coal/BVH/BVH_model.h>
#include <coal/broadphase/broadphase_dynamic_AABB_tree_array.h>
#include <coal/collision.h>
#include <coal/distance.h>
#include <coal/shape/geometric_shapes.h>

#include <memory>

#include "harness/worst_case.hpp"

using namespace bench;

namespace {

coal::Vec3s to(Vec3 v) { return {v.x, v.y, v.z}; }
coal::Transform3s to(const Pose& pose) {
  const Quat q = pose.rotation;
  return {coal::Quatf(q.w, q.x, q.y, q.z), to(pose.position)};
}

template <class Volume>
auto make_mesh(const Model& model) {
  std::vector<coal::Vec3s> vertices;
  std::vector<coal::Triangle> triangles;
  for (const Vec3 v : model.vertices) vertices.push_back(to(v));
  for (const Triangle& t : model.triangles) triangles.emplace_back(t[0], t[1], t[2]);
  auto mesh = std::make_unique<coal::BVHModel<Volume>>();
  mesh->beginModel(triangles.size(), vertices.size());
  mesh->addSubModel(vertices, triangles);
  mesh->endModel();
  return mesh;
}

// Counted as for FCL: nodes, triangles and vertices.
template <class Volume>
std::size_t bytes_of(const std::unique_ptr<coal::BVHModel<Volume>>& mesh) {
  return mesh->getNumBVs() * sizeof(coal::BVNode<Volume>) +
         mesh->num_tris * sizeof(coal::Triangle) + mesh->num_vertices * sizeof(coal::Vec3s);
}

template <class Volume>
void run_overlaps(const char* peer, const Model& model) {
  build(
      peer, model, [&] { return make_mesh<Volume>(model); }, bytes_of<Volume>);
  const auto mesh = make_mesh<Volume>(model);
  coal::CollisionRequest request(coal::NO_REQUEST, 1);  // One contact, without its geometry.
  request.break_distance = 0;
  request.distance_upper_bound = 0;  // GJK may stop once the shapes are known to be apart.
  coal::CollisionResult result;

  const coal::Sphere ball(sphere_radius);
  const coal::Transform3s to_world = to(Pose{{}, model.rotation});
  const coal::ComputeCollision with_ball(mesh.get(), &ball), with_copy(mesh.get(), mesh.get());
  sphere(peer, model, [&](Vec3 center) {
    result.clear();
    return with_ball(to_world, coal::Transform3s(to(center)), request, result) > 0;
  });
  pair(peer, model, [&](const PosePair& p) {
    result.clear();
    return with_copy(to(p.a), to(p.b), request, result) > 0;
  });
}

template <class Volume>
void run_distance(const char* peer, const Model& model) {
  const auto mesh = make_mesh<Volume>(model);
  const coal::DistanceRequest request(false, false);
  const coal::ComputeDistance to_copy(mesh.get(), mesh.get());
  distance(peer, model, [&](const PosePair& p) {
    coal::DistanceResult result;
    return float(to_copy(to(p.a), to(p.b), request, result));
  });
}

auto convex_contact(const Model& model) {
  const auto mesh = make_mesh<coal::OBB>(model);
  mesh->buildConvexRepresentation(false);
  coal::CollisionRequest request(coal::CONTACT, 1);
  request.distance_upper_bound = 0;
  return [hull = mesh->convex, request, result = coal::CollisionResult(),
          with_copy = std::make_shared<coal::ComputeCollision>(
              mesh->convex.get(), mesh->convex.get())](const PosePair& p) mutable -> Length {
    result.clear();
    if ((*with_copy)(to(p.a), to(p.b), request, result) == 0) return std::nullopt;
    return float(-result.getContact(0).penetration_depth);
  };
}

// update() refits the tree, which decays as the bodies drift unless it is rebuilt now and then.
class PairWorld {
 public:
  PairWorld(const Bodies& bodies, Vec3 half, int frames_per_rebuild)
      : frames_per_rebuild_(frames_per_rebuild) {
    objects_.reserve(bodies.size());
    for (const Body& body : bodies) {
      const auto box = std::make_shared<coal::Box>(to(half * (2 * body.scale)));
      all_.push_back(&objects_.emplace_back(box, to(body.pose)));
    }
    rebuild();
  }
  std::size_t pairs(const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      objects_[i].setTransform(to(bodies[i].pose));
      objects_[i].computeAABB();
    }
    if (++frame_ % frames_per_rebuild_ == 0)
      rebuild();
    else
      manager_.update();
    struct Counter final : coal::CollisionCallBackBase {
      std::size_t count = 0;
      bool collide(coal::CollisionObject*, coal::CollisionObject*) override {
        ++count;
        return false;
      }
    } counter;
    manager_.collide(&counter);
    return counter.count;
  }

 private:
  void rebuild() {
    manager_.clear();
    manager_.registerObjects(all_);
    manager_.setup();
  }
  std::vector<coal::CollisionObject> objects_;
  std::vector<coal::CollisionObject*> all_;
  coal::DynamicAABBTreeArrayCollisionManager manager_;
  int frames_per_rebuild_, frame_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  for (const Model& model : models) {
    run_overlaps<coal::OBB>("coal-obb", model);
    run_overlaps<coal::OBBRSS>("coal-obbrss", model);
    run_distance<coal::RSS>("coal-rss", model);
    run_distance<coal::OBBRSS>("coal-obbrss", model);
  }
  convex("coal", convex_contact);
  const Model& last = models.back();
  broad<PairWorld>("coal", last, last.half, 20);
  broad<PairWorld>("coal-refit-only", last, last.half, std::numeric_limits<int>::max());
}
