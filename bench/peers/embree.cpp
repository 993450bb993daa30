// Embree 4: contains, ray, rays, frame, build, animation.
#include <embree4/rtcore.h>
#include <pmmintrin.h>

#include <cstring>
#include <memory>

#include "harness/animation.hpp"

using namespace bench;

namespace {

RTCDevice device;
std::ptrdiff_t live_bytes = 0;

using Scene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

Scene new_scene(RTCSceneFlags flags, RTCBuildQuality quality) {
  Scene scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), flags);
  rtcSetSceneBuildQuality(scene.get(), quality);
  return scene;
}

template <class T>
void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<T>& items) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size());
  std::memcpy(buffer, items.data(), items.size() * sizeof(T));
}

Scene make_mesh(const Model& model, RTCSceneFlags flags, RTCBuildQuality quality) {
  Scene scene = new_scene(flags, quality);
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  fill(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, model.vertices);
  fill(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, model.triangles);
  rtcSetGeometryBuildQuality(mesh, quality);
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene.get(), mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene.get());
  return scene;
}

RTCRayHit trace(const Scene& scene, Vec3 from, Vec3 along, float length) {
  RTCRayHit query;
  query.ray = {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, length, ~0u, 0, 0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene.get(), &query);
  return query;
}

bool found(const RTCRayHit& query) { return query.hit.geomID != RTC_INVALID_GEOMETRY_ID; }
float distance_of(const RTCRayHit& query) { return found(query) ? query.ray.tfar : miss; }

// Packets of `size` rays. The counts of the workloads are multiples of that.
template <std::size_t size, class Packet, auto intersect>
void trace_packets(const Scene& scene, const Axes& axes, RTCRayQueryFlags flags,
                   std::span<const Ray> batch, Tally& tally) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = flags;
  alignas(64) std::array<int, size> valid;
  valid.fill(-1);
  for (std::size_t first = 0; first + size <= batch.size(); first += size) {
    Packet packet;
    auto& ray = packet.ray;
    for (std::size_t i = 0; i < size; ++i) {
      const Ray& r = batch[first + i];
      const Vec3 from = axes.to_local(r.origin), along = axes.to_local(r.direction);
      ray.org_x[i] = from.x, ray.org_y[i] = from.y, ray.org_z[i] = from.z;
      ray.dir_x[i] = along.x, ray.dir_y[i] = along.y, ray.dir_z[i] = along.z;
      ray.tnear[i] = 0, ray.tfar[i] = r.length, ray.time[i] = 0, ray.mask[i] = ~0u,
      ray.flags[i] = 0;
      packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
    intersect(valid.data(), scene.get(), &packet, &arguments);
    for (std::size_t i = 0; i < size; ++i)
      tally.add(packet.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID ? ray.tfar[i] : miss);
  }
}

// Every way that Embree has to cast many rays. The report takes the quickest.
void run_batches(const std::string& peer, const Model& model, const Scene& mesh) {
  const Axes axes(model.rotation);
  rays(peer, model, [&](std::span<const Ray> batch, Tally& tally) {
    for (const Ray& r : batch) {
      tally.add(
          distance_of(trace(mesh, axes.to_local(r.origin), axes.to_local(r.direction), r.length)));
    }
  });
  for (const RTCRayQueryFlags flags :
       {RTC_RAY_QUERY_FLAG_INCOHERENT, RTC_RAY_QUERY_FLAG_COHERENT}) {
    const auto run = [&](const char* size, auto trace_all) {
      rays(peer + size + (flags == RTC_RAY_QUERY_FLAG_COHERENT ? "-coherent" : ""), model,
           [&](std::span<const Ray> batch, Tally& tally) {
             trace_all(mesh, axes, flags, batch, tally);
           });
    };
    run("-4", trace_packets<4, RTCRayHit4, rtcIntersect4>);
    run("-8", trace_packets<8, RTCRayHit8, rtcIntersect8>);
    run("-16", trace_packets<16, RTCRayHit16, rtcIntersect16>);
  }
}

using Columns = std::array<Vec3, 4>;

Columns columns_of(const Body& body) {
  const Axes axes(body.pose.rotation);
  return {axes.x * body.scale, axes.y * body.scale, axes.z * body.scale, body.pose.position};
}

// One instance geometry per body.
class Instances {
 public:
  Instances(const Bodies& bodies, const Scene& mesh) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      instances_.push_back(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE));
      rtcSetGeometryInstancedScene(instances_[i], mesh.get());
      rtcAttachGeometry(top_.get(), instances_[i]);
      rtcReleaseGeometry(instances_[i]);
    }
  }
  void update(const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Columns columns = columns_of(bodies[i]);
      rtcSetGeometryTransform(instances_[i], 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &columns);
      rtcCommitGeometry(instances_[i]);
    }
    rtcCommitScene(top_.get());
  }
  float cast(const Ray& r) const {
    return distance_of(trace(top_, r.origin, r.direction, r.length));
  }

 private:
  Scene top_ = new_scene(RTC_SCENE_FLAG_DYNAMIC, RTC_BUILD_QUALITY_LOW);
  std::vector<RTCGeometry> instances_;
};

// One instance array for all bodies.
class InstanceArray {
 public:
  InstanceArray(const Bodies& bodies, const Scene& mesh) {
    rtcSetGeometryInstancedScene(array_, mesh.get());
    columns_ = static_cast<Columns*>(rtcSetNewGeometryBuffer(array_, RTC_BUFFER_TYPE_TRANSFORM, 0,
                                                             RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR,
                                                             sizeof(Columns), bodies.size()));
    rtcSetGeometryBuildQuality(array_, RTC_BUILD_QUALITY_LOW);
    rtcAttachGeometry(top_.get(), array_);
    rtcReleaseGeometry(array_);
  }
  void update(const Bodies& bodies) {
    std::transform(bodies.begin(), bodies.end(), columns_, columns_of);
    rtcUpdateGeometryBuffer(array_, RTC_BUFFER_TYPE_TRANSFORM, 0);
    rtcCommitGeometry(array_);
    rtcCommitScene(top_.get());
  }
  float cast(const Ray& r) const {
    return distance_of(trace(top_, r.origin, r.direction, r.length));
  }

 private:
  Scene top_ = new_scene(RTC_SCENE_FLAG_DYNAMIC, RTC_BUILD_QUALITY_LOW);
  RTCGeometry array_ = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE_ARRAY);
  Columns* columns_;
};

// It reads the caller's vertices in place.
class Skin {
 public:
  explicit Skin(const Model& model) {
    fill(mesh_, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, model.vertices);
    fill(mesh_, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, model.triangles);
    rtcSetGeometryBuildQuality(mesh_, RTC_BUILD_QUALITY_REFIT);
    rtcCommitGeometry(mesh_);
    rtcAttachGeometry(scene_.get(), mesh_);
    rtcReleaseGeometry(mesh_);
    rtcCommitScene(scene_.get());
  }
  void refit(std::span<const Vec3> vertices) {
    rtcSetSharedGeometryBuffer(mesh_, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices.data(),
                               0, sizeof(Vec3), vertices.size());
    rtcCommitGeometry(mesh_);
    rtcCommitScene(scene_.get());
  }
  [[nodiscard]] float cast(const Ray& r) const {
    return distance_of(trace(scene_, r.origin, r.direction, r.length));
  }

 private:
  Scene scene_ = new_scene(RTC_SCENE_FLAG_DYNAMIC, RTC_BUILD_QUALITY_LOW);
  RTCGeometry mesh_ = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
};

void run_build(const char* peer, const Model& model, RTCSceneFlags flags, RTCBuildQuality quality) {
  const std::ptrdiff_t before = live_bytes;
  build(
      peer, model, [&] { return make_mesh(model, flags, quality); },
      [&](const Scene&) { return live_bytes - before; });
}

void run(const char* peer, const Model& model, RTCSceneFlags flags) {
  run_build(peer, model, flags, RTC_BUILD_QUALITY_HIGH);
  const Scene mesh = make_mesh(model, flags, RTC_BUILD_QUALITY_HIGH);
  const Axes axes(model.rotation);
  // A point is inside if the first triangle met from it faces away.
  contains(peer, model, [&](Vec3 point) {
    const RTCRayHit query = trace(mesh, axes.to_local(point), {1, 0, 0}, 2);
    return found(query) && query.hit.Ng_x > 0;
  });
  ray(peer, model, [&](const Ray& r) {
    return distance_of(trace(mesh, axes.to_local(r.origin), axes.to_local(r.direction), r.length));
  });
  ricochet(peer, model, [&](const Ray& r) {
    const Vec3 from = axes.to_local(r.origin), along = axes.to_local(r.direction);
    const RTCRayHit first = trace(mesh, from, along, r.length);
    if (!found(first)) return false;
    const Vec3 face{first.hit.Ng_x, first.hit.Ng_y, first.hit.Ng_z};
    const Vec3 reflected = along - face * (2 * dot(along, face) / dot(face, face));
    constexpr float epsilon = 1e-5F;
    return found(trace(mesh, from + along * (first.ray.tfar - epsilon), reflected, r.length));
  });
  if (flags == RTC_SCENE_FLAG_NONE) run_batches(peer, model, mesh);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);  // As Embree's manual advises.
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
  device = rtcNewDevice("threads=1");
  rtcSetDeviceMemoryMonitorFunction(
      device,
      [](void*, ssize_t bytes, bool) {
        live_bytes += bytes;
        return true;
      },
      nullptr);

  for (const Model& model : models) {
    run("embree", model, RTC_SCENE_FLAG_NONE);
    run("embree-robust", model, RTC_SCENE_FLAG_ROBUST);
    skinned<Skin>("embree", model);
    run_build("embree-medium", model, RTC_SCENE_FLAG_NONE, RTC_BUILD_QUALITY_MEDIUM);
    run_build("embree-low", model, RTC_SCENE_FLAG_NONE, RTC_BUILD_QUALITY_LOW);
  }
  const Scene mesh = make_mesh(models.back(), RTC_SCENE_FLAG_NONE, RTC_BUILD_QUALITY_HIGH);
  frame<Instances>("embree", models.back(), mesh);
  frame<InstanceArray>("embree-array", models.back(), mesh);
  return rtcGetDeviceError(device) != RTC_ERROR_NONE;
}
