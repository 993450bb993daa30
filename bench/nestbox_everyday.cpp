// Nestbox on the workloads of harness/everyday.hpp, through the public API.
#include "convert.hpp"

using namespace bench;

namespace {

float travel(const nestbox::Shape& mover, const Cast& cast, const nestbox::Shape& target) {
  const auto hit = nestbox::sweep(mover, {to(cast.direction * cast.length)}, target);
  return hit ? hit->t * cast.length : miss;
}

struct Nestbox {
  template <Kind A, Kind B>
  static bool overlaps(const PosePair& p) {
    if constexpr (A == Kind::point)
      return nestbox::contains(shape_at<B>(p.b), to(p.a.position));
    else
      return nestbox::overlaps(shape_at<A>(p.a), shape_at<B>(p.b));
  }
  template <Kind A, Kind B>
  static Length closest(const PosePair& p) {
    return nestbox::closest(shape_at<A>(p.a), shape_at<B>(p.b))->distance;
  }
  template <Kind A, Kind B>
  static Length contact(const PosePair& p) {
    const auto found = nestbox::contact(shape_at<A>(p.a), shape_at<B>(p.b));
    return found ? Length(found->depth) : std::nullopt;
  }
  template <Kind A, Kind B>
  static float sweep(const Approach& p) {
    return travel(shape_at<A>(p.mover.start), p.mover, shape_at<B>(p.target));
  }
  template <Kind B>
  static float raycast(const PosePair& p) {
    const auto hit = nestbox::raycast(to(ray_through(p.a)), shape_at<B>(p.b));
    return hit ? hit->t : miss;
  }
  template <Kind B>
  static bool raycast_any(const PosePair& p) {
    return nestbox::raycast_any(to(ray_through(p.a)), shape_at<B>(p.b));
  }

  template <Kind A>
  static bool overlaps_mesh(const Pose& pose, const nestbox::Shape& mesh) {
    return nestbox::overlaps(shape_at<A>(pose), mesh);
  }
  template <Kind A>
  static bool contact_mesh(const Pose& pose, const nestbox::Shape& mesh) {
    return nestbox::contact(shape_at<A>(pose), mesh).has_value();
  }
  template <Kind A>
  static float sweep_mesh(const Cast& cast, const nestbox::Shape& mesh) {
    return travel(shape_at<A>(cast.start), cast, mesh);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  shapes("nestbox", Nestbox{});
  everyday("nestbox", Nestbox{});
  if (!wanted("everyday")) return 0;
  for (const Model& model : models) {
    const nestbox::Model built = *nestbox::Model::from_mesh(mesh_of(model), {.hollow = true});
    everyday("nestbox", Nestbox{}, model, nestbox::Shape(built.at({{}, to(model.rotation)})));
  }
}
