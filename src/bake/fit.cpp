#include "bake/fit.hpp"

#include <algorithm>
#include <numbers>

namespace nestbox::detail::baking {
namespace {

/// On the box's axes, from its center.
Double3 centered(const FitBox& box, const Double3& point) {
  return box.local(point) - (box.low + box.high) / 2;
}

/// The way from a round part's axis to a centered point.
Double3 off_axis(const Fit& fit, const Double3& p) {
  const double half = fit.half_length();
  return {p.x, p.y, fit.kind == Kind::cylinder ? 0 : p.z - std::clamp(p.z, -half, half)};
}

void widen(FitBox& box, const Double3& margins) {
  box.low -= margins;
  box.high += margins;
}

/// Widens the capsule, or lengthens it, whichever adds less area.
void include_in_capsule(Fit& capsule, const Double3& point) {
  const Fit wider = capsule.grown(capsule.excess(point));
  const Double3 p = centered(capsule.box, point);
  const double across = length({p.x, p.y, 0}), radius = std::max(capsule.radius(), across);
  const double more = std::max(
      0.0, std::abs(p.z) - std::sqrt(radius * radius - across * across) - capsule.half_length());
  capsule.box = capsule.box.grown(radius - capsule.radius());
  if (p.z > 0) {
    capsule.box.high.z += more;
  } else {
    capsule.box.low.z -= more;
  }
  if (wider.area() < capsule.area()) capsule = wider;
}

}  // namespace

double Fit::area() const {
  if (empty() || kind == Kind::box) return box.area();
  if (is_round(kind)) {
    return 2 * std::numbers::pi * radius() *
           (box.size().z + (kind == Kind::cylinder ? radius() : 0));
  }
  double sum = 0;
  for (const Facet& facet : facets) sum += facet.area;
  return sum;
}

double Fit::half_length() const {
  if (kind == Kind::sphere) return 0;
  return std::max(0.0, box.size().z / 2 - (kind == Kind::capsule ? radius() : 0));
}

double Fit::excess(const Double3& point) const {
  double most = box.excess(point);
  if (is_round(kind)) {
    return std::max(most, length(off_axis(*this, centered(box, point))) - radius());
  }
  for (const Facet& facet : facets) most = std::max(most, facet.side.excess(point));
  return most;
}

bool Fit::holds(const Double3& point, double margin) const {
  if (box.excess(point) > margin) return false;
  if (is_round(kind)) return excess(point) <= margin;
  return std::ranges::all_of(facets,
                             [&](const Facet& f) { return f.side.excess(point) <= margin; });
}

HalfSpace Fit::side_toward(const Double3& point) const {
  HalfSpace farthest = side_of(box, 0);
  const auto consider = [&](const HalfSpace& side) {
    if (side.excess(point) > farthest.excess(point)) farthest = side;
  };
  for (int face = 1; face < 6; ++face) consider(side_of(box, face));
  for (const Facet& facet : facets) consider(facet.side);
  if (is_round(kind)) {
    const Double3 out = box.axes * off_axis(*this, centered(box, point));
    const Double3 normal = unit_or(out, box.axes[0]);
    consider({normal, dot(normal, point - out) + radius()});
  }
  return farthest;
}

Double3 Fit::nearest_to(const Double3& point) const {
  Double3 p = centered(box, point);
  if (kind == Kind::cylinder) p.z = std::clamp(p.z, -half_length(), half_length());
  const Double3 out = off_axis(*this, p);
  if (const double distance = length(out); distance > radius() && distance > 0) {
    p -= out * (1 - radius() / distance);
  }
  return box.center() + box.axes * p;
}

Fit Fit::grown(double margin) const {
  Fit larger = *this;
  larger.box = box.grown(margin);
  for (Facet& facet : larger.facets) facet.side.offset += margin;
  return larger;
}

Fit Fit::swept(const Double3& path) const {
  Fit longer = is_round(kind) ? grown(length(path) / 2) : *this;
  const Double3 step = box.local(path);
  longer.box.low += is_round(kind) ? step / 2 : min(step, {});
  longer.box.high += is_round(kind) ? step / 2 : max(step, {});
  for (Facet& facet : longer.facets) {
    facet.side.offset += std::max(0.0, dot(facet.side.normal, path));
  }
  return longer;
}

Fit Fit::mirrored() const {
  Fit image = *this;
  for (Double3& axis : image.box.axes.columns) axis = reflected(axis, symmetry.axis);
  // Reversing one axis makes them right-handed again.
  image.box.axes[0] = -image.box.axes[0];
  image.box.low.x = -box.high.x;
  image.box.high.x = -box.low.x;
  for (Facet& facet : image.facets) {
    facet.side.normal = reflected(facet.side.normal, symmetry.axis);
    for (Double3& corner : facet.corners) corner = reflected(corner, symmetry.axis);
  }
  return image;
}

void Fit::include(const Double3& point) {
  if (kind == Kind::box) {
    box.include(point);
  } else if (holds(point)) {
    return;
  } else if (kind == Kind::sphere) {
    box = box.grown(excess(point));
  } else if (kind == Kind::capsule) {
    include_in_capsule(*this, point);
  } else {
    const double more = std::max(0.0, length(off_axis(*this, centered(box, point))) - radius());
    widen(box, {more, more, 0});
    box.low.z = std::min(box.low.z, box.local(point).z);
    box.high.z = std::max(box.high.z, box.local(point).z);
  }
  if (symmetry.central) symmetrize();
}

void Fit::symmetrize() {
  const int across = largest_axis(abs(box.local(unit_vector(symmetry.axis))));
  const double reach = std::max(box.high[across], -box.low[across]);
  if (kind == Kind::sphere || (is_round(kind) && across != 2)) {
    const double more = std::max(0.0, reach - radius());
    widen(box, {more, more, kind == Kind::cylinder ? 0 : more});
  }
  box.low[across] = -reach;
  box.high[across] = reach;
}

void Fit::for_each_probe(FunctionRef<void(const Double3&)> visit) const {
  for (const Facet& facet : facets) visit(centroid(facet.corners));
  if (kind == Kind::hull) return;
  for (const Double3& shares : face_probes) {
    visit(is_round(kind) ? nearest_to(box.at(shares)) : box.at(shares));
  }
}

Fit round_fit(const Form& form, const Double3& center, double radius, double half_length) {
  const Double3 middle = transposed_times(form.axes, center);
  const Double3 half{radius, radius, half_length + (form.kind == Kind::cylinder ? 0 : radius)};
  return {{form.axes, middle - half, middle + half}, form.kind, form.symmetry};
}

Fit hull_fit(std::vector<Facet> facets, std::span<const Double3> corners) {
  std::ranges::stable_sort(facets, std::greater{}, &Facet::area);
  FitBox best = bounding_box(corners);
  const Facet& base = facets.front();
  for (int k = 0; k < 3; ++k) {
    const Double3 edge = base.corners[(k + 1) % 3] - base.corners[k];
    const FitBox box = bounding_box(corners, axes_from(base.side.normal, edge));
    if (box.area() < best.area()) best = box;
  }
  return {best, Kind::hull, {}, std::move(facets)};
}

}  // namespace nestbox::detail::baking
