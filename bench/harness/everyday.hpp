// The queries that a game makes most: simple shapes against one another, and against a mesh.
// A shape is given as a center and a rotation, and making a library's own shape of those is timed.
//
// A contestant is a class with these members, where A and B are Kinds and `mesh` is its own type:
//   bool overlaps<A, B>(const PosePair&)      bool raycast_any<B>(const PosePair&)
//   Length closest<A, B>(const PosePair&)     float raycast<B>(const PosePair&)
//   Length contact<A, B>(const PosePair&)     float sweep<A, B>(const Approach&)
//   bool overlaps_mesh<A>(const Pose&, mesh)  float sweep_mesh<A>(const Cast&, mesh)
//   bool contact_mesh<A>(const Pose&, mesh)
// A cast answers how far it went, or miss.
#pragma once

#include <optional>
#include <type_traits>

#include "harness/workloads.hpp"

namespace bench {

enum class Kind { point, sphere, capsule, box };
using Length = std::optional<float>;

constexpr Vec3 box_half{0.05F, 0.08F, 0.12F};
constexpr float capsule_radius = 0.04F, capsule_half_length = 0.08F;  // It lies along its own y.
constexpr float path_length = 2;  // Of a ray or a sweep at a simple shape.

struct Cast {
  Pose start;
  Vec3 direction;  // Of unit length.
  float length;
};
struct Approach {
  Cast mover;
  Pose target;
};

// The ray that stands for a pose: along its z, with its position halfway.
inline Ray ray_through(const Pose& pose) {
  const Vec3 along = Axes(pose.rotation).z;
  return {pose.position - along * (path_length / 2), along, path_length};
}

enum class Spacing {
  near,        // Centers 0.05 to 0.3 apart.
  coincident,  // As near, but every second pair is at one place: no other way do points meet.
  far          // Centers 2 to 10 apart.
};

std::string name_of(Kind);
std::vector<PosePair> shape_pairs(Spacing);
// The same pairs, with the first shape halfway along its path.
std::vector<Approach> approaches(Spacing);
std::vector<Pose> poses_in(const Model&);
std::vector<Cast> casts_at(const Model&);

namespace detail {

template <class F>
void for_each_kind(F f) {
  f(std::integral_constant<Kind, Kind::point>{});
  f(std::integral_constant<Kind, Kind::sphere>{});
  f(std::integral_constant<Kind, Kind::capsule>{});
  f(std::integral_constant<Kind, Kind::box>{});
}

// Each verb on two simple shapes, measured under a given name.
template <class Side>
struct ShapeVerbs {
  const std::string& peer;
  const Side& side;

  template <class Inputs, class F>
  void run(const std::string& name, Inputs inputs, Spacing spacing, F f) const {
    if (wanted(name)) measure(name, peer, "shapes", inputs(spacing), f);
  }
  template <Kind A, Kind B>
  void overlaps(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, shape_pairs, spacing, [&](auto& p) { return side.template overlaps<A, B>(p); });
  }
  template <Kind A, Kind B>
  void closest(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, shape_pairs, spacing, [&](auto& p) { return side.template closest<A, B>(p); });
  }
  template <Kind A, Kind B>
  void contact(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, shape_pairs, spacing, [&](auto& p) { return side.template contact<A, B>(p); });
  }
  template <Kind A, Kind B>
  void sweep(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, approaches, spacing, [&](auto& p) { return side.template sweep<A, B>(p); });
  }
  template <Kind B>
  void raycast(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, shape_pairs, spacing, [&](auto& p) { return side.template raycast<B>(p); });
  }
  template <Kind B>
  void raycast_any(const std::string& name, Spacing spacing = Spacing::near) const {
    run(name, shape_pairs, spacing, [&](auto& p) { return side.template raycast_any<B>(p); });
  }
};

}  // namespace detail

// Every verb on every two simple shapes. Only a sweep is measured both ways round.
template <class Side>
void shapes(const std::string& peer, const Side& side) {
  using enum Kind;
  const detail::ShapeVerbs<Side> verbs{peer, side};
  detail::for_each_kind([&](auto second) {
    constexpr Kind b = decltype(second)::value;
    const Spacing for_thin = b == point ? Spacing::coincident : Spacing::near;
    verbs.template raycast<b>("shapes/raycast-" + name_of(b), for_thin);
    verbs.template raycast_any<b>("shapes/raycast_any-" + name_of(b), for_thin);
    detail::for_each_kind([&](auto first) {
      constexpr Kind a = decltype(first)::value;
      const std::string pair = name_of(a) + '-' + name_of(b);
      const Spacing spacing = a == point ? for_thin : Spacing::near;
      verbs.template sweep<a, b>("shapes/sweep-" + pair, spacing);
      if constexpr (a <= b) {
        verbs.template overlaps<a, b>("shapes/overlaps-" + pair, spacing);
        verbs.template closest<a, b>("shapes/closest-" + pair, spacing);
        verbs.template contact<a, b>("shapes/contact-" + pair, spacing);
      }
    });
  });
  verbs.template overlaps<box, box>("shapes/far-overlaps-box-box", Spacing::far);
  verbs.template overlaps<capsule, box>("shapes/far-overlaps-capsule-box", Spacing::far);
  verbs.template contact<capsule, box>("shapes/far-contact-capsule-box", Spacing::far);
  verbs.template sweep<capsule, box>("shapes/far-sweep-capsule-box", Spacing::far);
}

// The commonest of those, which have targets of their own.
template <class Side>
void everyday(const std::string& peer, const Side& side) {
  using enum Kind;
  const detail::ShapeVerbs<Side> verbs{peer, side};
  verbs.template overlaps<point, box>("everyday/point-box");
  verbs.template raycast<box>("everyday/ray-box");
  verbs.template raycast<capsule>("everyday/ray-capsule");
  verbs.template overlaps<Kind::sphere, box>("everyday/sphere-box");
  verbs.template overlaps<box, box>("everyday/box-box");
  verbs.template overlaps<capsule, capsule>("everyday/capsule-capsule");
  verbs.template contact<box, box>("everyday/box-box-depth");
  verbs.template contact<capsule, box>("everyday/capsule-box-depth");
}

// Simple shapes against the model's surface, which `mesh` holds, turned by model.rotation.
template <class Side, class Mesh>
void everyday(const std::string& peer, const Side& side, const Model& model, const Mesh& mesh) {
  using enum Kind;
  const auto run = [&](const std::string& name, auto inputs, auto f) {
    if (wanted(name)) detail::measure(name, peer, model.name, inputs(model), f);
  };
  run("everyday/capsule-mesh", poses_in,
      [&](const Pose& p) { return side.template overlaps_mesh<capsule>(p, mesh); });
  run("everyday/box-mesh", poses_in,
      [&](const Pose& p) { return side.template overlaps_mesh<box>(p, mesh); });
  run("everyday/capsule-contact", poses_in,
      [&](const Pose& p) { return side.template contact_mesh<capsule>(p, mesh); });
  run("everyday/capsule-sweep", casts_at,
      [&](const Cast& c) { return side.template sweep_mesh<capsule>(c, mesh); });
  run("everyday/box-sweep", casts_at,
      [&](const Cast& c) { return side.template sweep_mesh<box>(c, mesh); });
}

}  // namespace bench
