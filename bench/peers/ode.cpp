// ODE 0.16: pair, build.
#include <ode/ode.h>

#include <memory>

#include "harness/workloads.hpp"

using namespace bench;

namespace {

auto make_mesh(const Model& model) {
  std::unique_ptr<dxTriMeshData, decltype(&dGeomTriMeshDataDestroy)> mesh(dGeomTriMeshDataCreate(),
                                                                          dGeomTriMeshDataDestroy);
  dGeomTriMeshDataBuildSingle(mesh.get(), model.vertices.data(), sizeof(Vec3),
                              model.vertices.size(), model.triangles.data(),
                              3 * model.triangles.size(), sizeof(Triangle));
  return mesh;
}

void place(dGeomID geom, const Pose& pose) {
  const dQuaternion rotation = {pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z};
  dGeomSetPosition(geom, pose.position.x, pose.position.y, pose.position.z);
  dGeomSetQuaternion(geom, rotation);
}

void run(const Model& model) {
  build(
      "ode", model, [&] { return make_mesh(model); }, [](const auto&) { return 0; });
  const auto mesh = make_mesh(model);
  const dGeomID a = dCreateTriMesh(nullptr, mesh.get(), nullptr, nullptr, nullptr);
  const dGeomID b = dCreateTriMesh(nullptr, mesh.get(), nullptr, nullptr, nullptr);
  pair("ode", model, [&](const PosePair& p) {
    place(a, p.a);
    place(b, p.b);
    dContactGeom contact;
    return dCollide(a, b, 1 | CONTACTS_UNIMPORTANT, &contact, sizeof contact) > 0;
  });
  dGeomDestroy(a);
  dGeomDestroy(b);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  dInitODE2(0);
  dAllocateODEDataForThread(dAllocateMaskAll);
  for (const Model& model : models) run(model);
  dCloseODE();
}
