// Many bodies, and queries against them all. docs/world.md is the guide.
#pragma once

#include <nestbox/export.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <nestbox/animated_model.hpp>
#include <nestbox/jobs.hpp>
#include <nestbox/queries.hpp>
#include <optional>
#include <span>

namespace nestbox {

namespace detail {
struct WorldData;
}

/// Names one body of one world, and never another. A default one names no body.
struct BodyId {
  std::uint32_t index = 0;       ///< Small, and used again after a removal: good for arrays.
  std::uint32_t generation = 0;  ///< Tells apart the bodies that have had this index.

  friend constexpr auto operator<=>(const BodyId&, const BodyId&) = default;
};

struct BodyOptions {
  /// Sets of bits. Two bodies pair when each one's `collides_with` has a layer of the other.
  std::uint32_t layers = 1, collides_with = ~0U;
  std::uint64_t user_data = 0;
  /// Two bodies of one group, other than 0, never pair.
  std::uint32_t group = 0;
};

/// A query sees the bodies that are in any of `layers`, except for those that the rest refuse.
struct Filter {
  std::uint32_t layers = ~0U;
  BodyId ignore{};
  /// 0 ignores no group.
  std::uint32_t ignore_group = 0;
  /// If it is set and returns false, the query goes on as if that part were not there. `no_part`
  /// stands for a body that is not a model, and for the inside of a solid mesh. It may be asked
  /// about a part many times, in any order, and by any thread of a batch.
  bool (*accept)(void* context, BodyId, std::uint32_t part) = nullptr;
  void* context = nullptr;
  /// Sweeps see each body standing still at its transform, as the other queries do.
  bool ignore_motion = false;
};

struct BodyHit : Hit {
  BodyId body{};
};

/// The query's shape is `a`, and the body is `b`.
struct BodyClosest : Closest {
  BodyId body{};
};

/// The query's shape is `a`, and the body is `b`.
struct BodyContact : Contact {
  alignas(Contact) BodyId body{};  // Not in the padding of the base, so that C can match it.
};

struct BodyPassage : Passage {
  BodyId body{};
};

struct SlideOptions {
  Vec3 up{0, 1, 0};
  /// The steepest ground that can be walked on, in radians.
  float max_slope = 0.8F;
  /// How high a ledge it climbs, and how far down it follows the ground.
  float step_height = 0, snap_distance = 0;
};

struct Slide {
  Vec3 moved{};
  /// A walkable surface underfoot, with its face's normal.
  std::optional<BodyHit> ground{};
};

struct BodyPair {
  BodyId a{}, b{};  ///< a < b.

  friend constexpr auto operator<=>(const BodyPair&, const BodyPair&) = default;
};

/// Poses to try for some bodies, such as a robot's links in many configurations.
struct PoseSets {
  std::span<const BodyId> bodies;
  /// Set after set, with one for each of `bodies`. Scale is ignored: a body keeps its own.
  std::span<const Transform> poses;
  /// What to test, either way round, whatever their layers. Other bodies stand where they are.
  std::span<const BodyPair> pairs;
};

inline constexpr std::uint32_t no_pair = ~0U;

struct PairClosest : Closest {
  std::uint32_t pair = no_pair;  ///< A place in PoseSets::pairs.
};

/// Each list is sorted, and valid until the next detect().
struct Touches {
  std::span<const BodyPair> touching, began, ended;
};

/// Every change is seen by the very next query. The const functions never allocate, and any number
/// of threads may call them at once; the others need the world to themselves.
///
/// An id that names no body gets false or nothing. Between equal answers, a hit that started inside
/// wins, and then the lowest id. A batch is as long as the shortest of its spans.
class NESTBOX_API World {
 public:
  World();
  /// Batches and detect() share their work through `jobs`, which must outlive the world.
  explicit World(JobSystem& jobs);
  /// A world that was moved from can only be assigned to or destroyed.
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();
  /// A copy with the same ids, the same history for detect(), and the same job system.
  [[nodiscard]] World clone() const;
  /// Makes room for this many bodies in all.
  void reserve(std::size_t body_count);

  /// Keeps a copy of the shape, which is in the body's own space. An invalid body hits nothing.
  /// A sphere or capsule stays round: its radius takes the largest of the three scales.
  /// A world that has 2^25 bodies is full, and returns an id that names none.
  BodyId add(const Model&, const Transform& = {}, const BodyOptions& = {});
  BodyId add(const Sphere&, const Transform& = {}, const BodyOptions& = {});
  BodyId add(const Capsule&, const Transform& = {}, const BodyOptions& = {});
  BodyId add(const Box&, const Transform& = {}, const BodyOptions& = {});
  BodyId add(const AnimatedModel&, const Transform& = {}, const BodyOptions& = {});
  bool remove(BodyId);

  /// The body keeps its id, transform, motion, options and touches.
  bool set_shape(BodyId, const Model&);
  bool set_shape(BodyId, const Sphere&);
  bool set_shape(BodyId, const Capsule&);
  bool set_shape(BodyId, const Box&);
  bool set_shape(BodyId, const AnimatedModel&);
  /// As in AnimatedModel, on the body's own copy. False for any other body.
  bool set_bones(BodyId, std::span<const Matrix4>);
  bool set_vertices(BodyId, Strided<Vec3>);

  /// Also clears the body's motion.
  bool move(BodyId, const Transform&);
  void move(std::span<const BodyId>, std::span<const Transform>);
  /// How the body goes on from its transform, about its shape's position or center. Only sweeps
  /// take it into account.
  bool set_motion(BodyId, const Motion&);
  /// Sets the motion that ends exactly at this pose, whatever the shape. Scale is ignored. False,
  /// with no change, if this pose or the present one is invalid.
  bool set_next_pose(BodyId, const Transform&);
  bool set_options(BodyId, const BodyOptions&);

  [[nodiscard]] std::size_t size() const;
  /// Writes the lowest ids that fit, in order, and returns the full count.
  std::size_t bodies(std::span<BodyId>) const;
  /// The body as it is posed now. An Instance in it is valid while the body keeps that shape.
  [[nodiscard]] std::optional<Shape> shape(BodyId) const;
  [[nodiscard]] std::optional<Transform> transform(BodyId) const;
  [[nodiscard]] std::optional<Motion> motion(BodyId) const;
  [[nodiscard]] std::optional<BodyOptions> options(BodyId) const;
  /// Unlike the others, this still answers for a removed body while detect()'s lists name it.
  [[nodiscard]] std::optional<std::uint64_t> user_data(BodyId) const;

  /// The pairs that touch, and how they differ from those of the last call.
  Touches detect();
  /// The pairs that may touch: their axis-aligned bounds do. Sorted, and valid until the next call.
  std::span<const BodyPair> candidate_pairs();

  [[nodiscard]] std::optional<BodyHit> raycast(const Ray&, const Filter& = {}) const;
  void raycast(std::span<const Ray>, std::span<std::optional<BodyHit>>, const Filter& = {}) const;
  /// With a filter for each ray. A template only so that `{}` means the one default Filter.
  template <class = void>
  void raycast(std::span<const Ray> rays, std::span<std::optional<BodyHit>> hits,
               std::span<const Filter> filters) const {
    raycast_each(rays, hits, filters);
  }
  [[nodiscard]] bool raycast_any(const Ray&, const Filter& = {}) const;
  /// The first hit on each body. Writes the nearest that fit, in order, and returns the full count.
  std::size_t raycast_all(const Ray&, std::span<BodyHit> hits, const Filter& = {}) const;
  /// Each stretch inside each body, likewise.
  std::size_t raycast_through(const Ray&, std::span<BodyPassage>, const Filter& = {}) const;
  /// As for a shape: a ray that starts where `incoming` made this hit under this filter.
  [[nodiscard]] Ray ray_from(const Ray& incoming, const BodyHit&, const Vec3& direction,
                             float max_t = infinity, const Filter& = {}) const;

  [[nodiscard]] std::optional<BodyHit> sweep(const Shape&, const Motion&, const Filter& = {}) const;
  void sweep(std::span<const Shape>, std::span<const Motion>, std::span<std::optional<BodyHit>>,
             const Filter& = {}) const;
  template <class = void>
  void sweep(std::span<const Shape> movers, std::span<const Motion> motions,
             std::span<std::optional<BodyHit>> hits, std::span<const Filter> filters) const {
    sweep_each(movers, motions, hits, filters);
  }
  /// The first hit on each body. Writes the nearest that fit, in order, and returns the full count.
  std::size_t sweep_all(const Shape&, const Motion&, std::span<BodyHit>, const Filter& = {}) const;

  /// Writes the lowest ids that fit, in order, and returns the full count.
  std::size_t overlaps(const Shape&, std::span<BodyId> found, const Filter& = {}) const;
  /// The nearest body that is no farther than `max_distance`.
  [[nodiscard]] std::optional<BodyClosest> closest(const Shape&, float max_distance = infinity,
                                                   const Filter& = {}) const;
  /// As for two shapes, with up to 4 points for each surface of each body. Seams between bodies
  /// count no more than those within a model.
  std::size_t contacts(const Shape&, std::span<BodyContact>, float margin = 0,
                       const Filter& = {}) const;
  /// One short translation that frees the shape from all bodies. Nothing if it overlaps none.
  [[nodiscard]] std::optional<Vec3> push_out(const Shape&, const Filter& = {}) const;

  /// For each set, the place of the first pair that is within `margin`, or `no_pair`. No body
  /// moves. Returns how many sets have such a pair.
  std::size_t check_poses(const PoseSets&, std::span<std::uint32_t> first_pairs,
                          float margin = 0) const;
  /// Likewise the nearest pair, or `no_pair` and an infinite distance. The first wins a tie.
  std::size_t pose_distances(const PoseSets&, std::span<PairClosest> nearest,
                             float max_distance = infinity) const;

  /// Moves a character by `wanted`, its fall included: pushes out, slides, climbs steps, follows
  /// the ground down, and rides or is shoved by bodies that have a motion. It keeps no state.
  [[nodiscard]] Slide slide(const Shape&, const Vec3& wanted, const SlideOptions& = {},
                            const Filter& = {}) const;

 private:
  void raycast_each(std::span<const Ray>, std::span<std::optional<BodyHit>>,
                    std::span<const Filter>) const;
  void sweep_each(std::span<const Shape>, std::span<const Motion>,
                  std::span<std::optional<BodyHit>>, std::span<const Filter>) const;

  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace nestbox

template <>
struct std::hash<nestbox::BodyId> {
  std::size_t operator()(const nestbox::BodyId& id) const noexcept {
    return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32 | id.index);
  }
};
