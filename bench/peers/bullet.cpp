// Bullet 3: ray, sphere, sweep, pair, compound, frame, broad, build.
#include <btBulletCollisionCommon.h>
// The common header has to come first.
#include <BulletCollision/CollisionDispatch/SphereTriangleDetector.h>
#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <deque>
#include <memory>

#include "harness/workloads.hpp"

using namespace bench;

namespace {

btVector3 to(Vec3 v) { return {v.x, v.y, v.z}; }
btQuaternion to(Quat q) { return {q.x, q.y, q.z, q.w}; }
btTransform to(const Pose& p) { return btTransform(to(p.rotation), to(p.position)); }
btVector3 end_of(const Ray& r) { return to(r.origin + r.direction * r.length); }

// Shows Bullet the model's own arrays.
struct MeshView : btTriangleIndexVertexArray {
  explicit MeshView(const Model& model) {
    btIndexedMesh part;
    part.m_numTriangles = model.triangles.size();
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(model.triangles.data());
    part.m_triangleIndexStride = sizeof(Triangle);
    part.m_numVertices = model.vertices.size();
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(model.vertices.data());
    part.m_vertexStride = sizeof(Vec3);
    addIndexedMesh(part);
  }
};

struct FirstHit final : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;
  btScalar reportHit(const btVector3&, btScalar fraction, int, int) override { return fraction; }
};

// Bullet cannot stop a tree walk, so after a hit the remaining triangles are skipped.
struct SphereTouch final : btTriangleCallback {
  btSphereShape* ball;
  btVector3 center;
  bool hit = false;
  void processTriangle(btVector3* corner, int, int) override {
    if (hit) return;
    btTriangleShape triangle(corner[0], corner[1], corner[2]);
    btVector3 point, normal;
    btScalar depth, time;
    hit = SphereTriangleDetector(ball, &triangle, 0).collide(center, point, normal, depth, time, 0);
  }
};

void run_mesh(const char* peer, const Model& model, bool quantized) {
  MeshView view(model);
  const auto make = [&] { return std::make_unique<btBvhTriangleMeshShape>(&view, quantized); };
  build(peer, model, make, [&](const auto& shape) {
    return shape->getOptimizedBvh()->calculateSerializeBufferSize() +
           model.vertices.size() * sizeof(Vec3) + model.triangles.size() * sizeof(Triangle);
  });
  const auto mesh = make();
  mesh->setMargin(0);
  btSphereShape ball(sphere_radius);
  const btTransform to_world(to(model.rotation)), to_local = to_world.inverse();

  ray(peer, model, [&](const Ray& r) {
    FirstHit hit(to_local * to(r.origin), to_local * end_of(r));
    mesh->performRaycast(&hit, hit.m_from, hit.m_to);
    return hit.m_hitFraction < 1 ? hit.m_hitFraction * r.length : miss;
  });
  sphere(peer, model, [&](Vec3 center) {
    SphereTouch touch;
    touch.ball = &ball;
    touch.center = to_local * to(center);
    const btVector3 reach(sphere_radius, sphere_radius, sphere_radius);
    mesh->processAllTriangles(&touch, touch.center - reach, touch.center + reach);
    return touch.hit;
  });
  btCollisionObject object;
  sweep(peer, model, [&](const Ray& r) {
    // In model space, so that the box swept through the tree is not that of a turned cube.
    const btTransform from(btMatrix3x3::getIdentity(), to_local * to(r.origin));
    const btTransform end(btMatrix3x3::getIdentity(), to_local * end_of(r));
    btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), end.getOrigin());
    btCollisionWorld::objectQuerySingle(&ball, from, end, &object, mesh.get(),
                                        btTransform::getIdentity(), hit, 0);
    return hit.hasHit() ? hit.m_closestHitFraction * r.length : miss;
  });
}

// GImpact's own tree and triangle tests, without contact manifolds and stopping at the first hit.
void run_gimpact(const Model& model) {
  MeshView view(model);
  btGImpactMeshShape shape(&view);
  shape.setMargin(0);
  shape.updateBound();
  const btGImpactMeshShapePart* part = shape.getMeshPart(0);
  part->lockChildShapes();
  btPairSet candidates;
  pair("bullet-gimpact", model, [&](const PosePair& p) {
    const btTransform at_a = to(p.a), at_b = to(p.b), b_to_a = at_a.inverseTimes(at_b);
    candidates.resizeNoInitialize(0);
    btGImpactBoxSet::find_collision(part->getBoxSet(), at_a, part->getBoxSet(), at_b, candidates);
    for (int i = 0; i < candidates.size(); ++i) {
      btPrimitiveTriangle a, b;
      part->getPrimitiveTriangle(candidates[i].m_index1, a);
      part->getPrimitiveTriangle(candidates[i].m_index2, b);
      b.applyTransform(b_to_a);
      a.buildTriPlane();
      b.buildTriPlane();
      GIM_TRIANGLE_CONTACT contact;
      if (a.overlap_test_conservative(b) && a.find_triangle_collision_clip_method(b, contact))
        return true;
    }
    return false;
  });
  part->unlockChildShapes();
}

struct EmptyWorld {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btNullPairCache no_pairs;  // Neither rays nor pair tests need the overlapping pairs.
  btDbvtBroadphase tree{&no_pairs};
  btCollisionWorld world{&dispatcher, &tree, &configuration};
};

void run_compound(const Model& model) {
  std::deque<btBoxShape> boxes;
  btCompoundShape shape;
  for (const Box& box : model.boxes)
    shape.addChildShape(to(Pose{box.center, box.rotation}), &boxes.emplace_back(to(box.half)));
  shape.getDynamicAabbTree()->optimizeTopDown();
  btCollisionObject a, b;
  a.setCollisionShape(&shape);
  b.setCollisionShape(&shape);

  static bool hit;  // The hook that skips child pairs is a global without user data.
  gCompoundCompoundChildShapePairCallback = [](const btCollisionShape*, const btCollisionShape*) {
    return !hit;
  };
  struct AnyContact final : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                             const btCollisionObjectWrapper*, int, int) override {
      hit |= point.getDistance() <= 0;
      return 0;
    }
  } callback;
  EmptyWorld empty;
  compound("bullet", model, [&](const PosePair& p) {
    a.setWorldTransform(to(p.a));
    b.setWorldTransform(to(p.b));
    hit = false;
    empty.world.contactPairTest(&a, &b, callback);
    return hit;
  });
}

class RayWorld {
 public:
  RayWorld(const Bodies& bodies, btBvhTriangleMeshShape* mesh) : objects_(bodies.size()) {
    base_.tree.m_deferedcollide = true;  // Otherwise every move searches for pairs.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      objects_[i].setCollisionShape(
          &shapes_.emplace_back(mesh, btVector3(1, 1, 1) * bodies[i].scale));
      objects_[i].setWorldTransform(to(bodies[i].pose));
      base_.world.addCollisionObject(&objects_[i]);
    }
    base_.tree.optimize();
  }
  void update(const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i)
      objects_[i].setWorldTransform(to(bodies[i].pose));
    base_.world.updateAabbs();
  }
  float cast(const Ray& r) const {
    btCollisionWorld::ClosestRayResultCallback hit(to(r.origin), end_of(r));
    base_.world.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    return hit.hasHit() ? hit.m_closestHitFraction * r.length : miss;
  }

 private:
  std::deque<btScaledBvhTriangleMeshShape> shapes_;
  std::vector<btCollisionObject> objects_;
  EmptyWorld base_;
};

class PairWorld {
 public:
  PairWorld(const Bodies& bodies, Vec3 half) : half_(half) {
    tree_.setVelocityPrediction(1);  // Pads boxes along their motion, so few are reinserted.
    for (const Body& body : bodies) {
      const auto [low, high] = bounds_of(body);
      proxies_.push_back(tree_.createProxy(low, high, BOX_SHAPE_PROXYTYPE, nullptr, 1, 1, nullptr));
    }
    tree_.optimize();
  }
  ~PairWorld() {
    for (btBroadphaseProxy* proxy : proxies_)
      btAlignedFree(proxy);  // destroyProxy scans all pairs.
  }
  std::size_t pairs(const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto [low, high] = bounds_of(bodies[i]);
      tree_.setAabb(proxies_[i], low, high, nullptr);
    }
    tree_.calculateOverlappingPairs(nullptr);
    // The cache also holds stale pairs and pairs of padded boxes.
    const btBroadphasePairArray& cached =
        tree_.getOverlappingPairCache()->getOverlappingPairArray();
    std::size_t count = 0;
    for (int i = 0; i < cached.size(); ++i) {
      const btBroadphaseProxy *a = cached[i].m_pProxy0, *b = cached[i].m_pProxy1;
      count += TestAabbAgainstAabb2(a->m_aabbMin, a->m_aabbMax, b->m_aabbMin, b->m_aabbMax);
    }
    return count;
  }

 private:
  std::array<btVector3, 2> bounds_of(const Body& body) const {
    std::array<btVector3, 2> bounds;
    btTransformAabb(to(half_ * body.scale), 0, to(body.pose), bounds[0], bounds[1]);
    return bounds;
  }
  Vec3 half_;
  btDbvtBroadphase tree_;
  std::vector<btBroadphaseProxy*> proxies_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  for (const Model& model : models) {
    run_mesh("bullet", model, true);
    run_mesh("bullet-unquantized", model, false);
    run_gimpact(model);
    run_compound(model);
  }
  const Model& last = models.back();
  MeshView view(last);
  btBvhTriangleMeshShape mesh(&view, true);
  frame<RayWorld>("bullet", last, &mesh);
  broad<PairWorld>("bullet", last, last.half);
}
