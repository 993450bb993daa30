#include "query/contact/manifold.hpp"

#include <algorithm>
#include <tuple>

#include "convex/clipping.hpp"
#include "query/contact/surface.hpp"
#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

namespace {

/// Two meshes that coincide touch on a surface for each triangle. Once so many have come
/// to a list that is full, the rest are not sought.
constexpr int max_surplus = 64;

/// The first pair of parts on a surface gives it its normal. So they are sorted, a block at a time,
/// and the shape of a tree shows only where there are very many. A visit returns true to stop.
template <class Visit>
void for_each_in_order(const Pair& pair, double margin, const Visit& visit) {
  struct Found {
    PartPair parts;
    Slots slots;
  };
  FixedVector<Found, 256> block;
  const auto flush = [&] {
    std::sort(block.begin(), block.end(),
              [](const Found& a, const Found& b) { return a.parts < b.parts; });
    const bool stops = std::any_of(block.begin(), block.end(),
                                   [&](const Found& each) { return visit(each.slots); });
    block.clear();
    return stops;
  };
  const auto keep = [&](Candidate candidate) {
    block.push_back({pair.parts(candidate), candidate});
    return block.is_full() && flush();
  };
  margin > 0 ? find_within(pair, margin, keep) : find_touching(pair, keep);
  flush();
}

class Gatherer {
 public:
  Gatherer(const Obstacles& obstacles, double margin) : obstacles_(obstacles), margin_(margin) {}

  void run(const std::optional<MoverContact>& deepest, ContactList& list) {
    most_depth_ = deepest ? deepest->way_out.depth : 0;
    if (deepest) surfaces_.push_back({deepest->way_out.normal, deepest->body});
    int bodies = 0;
    obstacles_.for_each({}, margin_, [&](const Encounter&) { ++bodies; });
    const bool is_alone = bodies == 1;
    obstacles_.for_each({}, margin_, [&](const Encounter& encounter) {
      slack_ = encounter.skin.depth;
      const Pair& pair = encounter.pair;
      const bool is_deepest = deepest && deepest->body == encounter.body;
      // Two convex shapes have one surface. Two models that are deep in each other have only a
      // push.
      const bool is_convex = is_deepest && pair.a.is_convex() && pair.b.is_convex() && is_alone;
      if (is_deepest && !is_convex && pair.a.model != nullptr &&
          most_depth_ > model_push_range * pair.smaller().size)
        return;
      surplus_ = 0;
      for_each_in_order(pair, margin_, [&](Slots slots) {
        is_convex ? extend_surfaces(encounter.parts(slots)) : consider(encounter, slots);
        return pair.a.model != nullptr && surplus_ >= max_surplus;
      });
    });
    if (deepest) {
      const auto own = std::find_if(surfaces_.begin(), surfaces_.end(), [&](const Surface& s) {
        return s.body == deepest->body && s.normal == deepest->way_out.normal;
      });
      if (own != surfaces_.end() && own->depth() < deepest->way_out.depth - slack_)
        own->add(*deepest);
    }
    for (const Surface& surface : surfaces_)
      surface.reduce(slack_, [&](const MoverContact& contact) { list.push_back(contact); });
    const auto key = [](const MoverContact& c) {
      return std::tuple(-static_cast<float>(c.way_out.depth), c.body, c.parts, c.point.x, c.point.y,
                        c.point.z);
    };
    std::sort(list.begin(), list.end(),
              [&](const auto& a, const auto& b) { return key(a) < key(b); });
  }

 private:
  void consider(const Encounter& encounter, Slots slots) {
    const Pair& pair = encounter.pair;
    const Convex a = pair.convex_a(slots), b = pair.convex_b(slots);
    const double reach = margin_ + pair.tolerance();
    const auto sharp =
        a.radius + b.radius == 0 ? penetration_over(a, b, pair.tolerance()) : std::nullopt;
    const Separation between = sharp ? Separation{-sharp->depth, sharp->normal} : separation(a, b);
    if (between.gap > reach) return;
    const bool is_internal = encounter.is_internal(slots, a, b, between.normal);
    if (is_internal && a.is_point()) return;
    const Translation way_out{-between.gap, encounter.to_mover(between.normal)};
    const TwoParts parts = encounter.parts(slots);
    if (!is_internal) {
      ClippedPoints points;
      clip(parts.mover.convex, parts.other.convex, way_out.normal, reach, points);
      const auto is_deepest = [&](const ClippedPoint& each) {
        return each.depth >= way_out.depth - slack_;
      };
      if (std::none_of(points.begin(), points.end(), is_deepest) && !points.is_full()) {
        // The nearest points are known already, unless the cores meet.
        const Double3 middle =
            pair.b.rotation * (between.on_b + between.normal * (between.gap / 2)) +
            (pair.b.position - obstacles_.mover.position);
        points.push_back(
            {sharp || between.cores_meet ? contact_point(parts, way_out) : middle, way_out.depth});
      }
      if (Surface* surface = surface_for(parts, way_out, points))
        return add(*surface, parts, points);
    }
    if (!a.is_point()) extend_surfaces(parts);
  }

  /// Parts whose own normal does not count may still carry a corner of a surface that is known.
  void extend_surfaces(const TwoParts& parts) {
    for (Surface& surface : surfaces_) {
      if (surface.body != parts.body ||
          parts.depth_along(surface.normal) > most_depth_ + parts.margin + slack_)
        continue;
      ClippedPoints points;
      clip(parts.mover.convex, parts.other.convex, surface.normal, margin_ + parts.tolerance,
           points);
      add(surface, parts, points);
    }
  }

  void add(Surface& surface, const TwoParts& parts, const ClippedPoints& points) const {
    for (const auto& [point, depth] : points) {
      // A gap within the tolerance is a touch.
      const double reported =
          depth < -parts.tolerance ? std::max(depth, -margin_) : at_least(depth, 0);
      surface.add(
          {{reported, surface.normal}, point, {parts.mover.index, parts.other.index}, parts.body});
    }
  }

  /// A new one, if the contact is in the open at any of its points.
  Surface* surface_for(const TwoParts& parts, const Translation& way_out,
                       const ClippedPoints& points) {
    for (Surface& surface : surfaces_) {
      if (surface.body == parts.body && dot(surface.normal, way_out.normal) > same_surface_cosine)
        return &surface;
    }
    Surface* shallowest = nullptr;
    if (surfaces_.is_full()) {
      ++surplus_;
      shallowest = std::min_element(
          surfaces_.begin() + 1, surfaces_.end(),
          [](const Surface& a, const Surface& b) { return a.depth() < b.depth(); });
      if (shallowest->depth() >= way_out.depth) return nullptr;
    }
    const auto is_open = [&](const ClippedPoint& each) {
      return obstacles_.is_exposed(parts, {each.depth, way_out.normal}, each.point);
    };
    ClippedPoint middle{};
    for (const ClippedPoint& each : points) {
      middle.point += each.point / static_cast<double>(points.size());
      middle.depth += each.depth / static_cast<double>(points.size());
    }
    if (!is_open(middle) &&
        (points.size() < 3 || std::none_of(points.begin(), points.end(), is_open)))
      return nullptr;

    const Surface added{way_out.normal, parts.body};
    return shallowest != nullptr ? &(*shallowest = added) : &surfaces_.push_back(added);
  }

  const Obstacles& obstacles_;
  double margin_, slack_ = 0, most_depth_ = 0;
  int surplus_ = 0;
  FixedVector<Surface, max_surfaces> surfaces_;
};

}  // namespace

void gather_contacts(const Obstacles& obstacles, const std::optional<MoverContact>& deepest,
                     double margin, ContactList& list) {
  Gatherer(obstacles, margin).run(deepest, list);
}

}  // namespace nestbox::detail
