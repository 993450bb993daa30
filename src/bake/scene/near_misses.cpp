#include "bake/scene/near_misses.hpp"

#include <algorithm>

#include "bake/options.hpp"
#include "bake/random_lines.hpp"

namespace nestbox::detail::baking {
namespace {

// Volleys are as many as have this many triangles between them, within these limits.
constexpr std::size_t volley_triangles = 2'000'000, fewest_volleys = 12, most_volleys = 48;
constexpr double lines_drawn_per_part = 8000;
constexpr std::size_t fewest_parts_drawn_for = 8, most_parts_drawn_for = 128;

// Lines are drawn through one box around all the bones' ranges, unless it has this many times their
// area. Then they are drawn through each, grown by a share of its longest side.
constexpr double most_scatter = 2, scattered_margin = 0.25;
// The room for parts to grow in, as a share of their longest side.
constexpr double growing_room = 0.08;

constexpr double work_of_moving_a_line = 4;

}  // namespace

Result<NearMisses> NearMisses::from(const Rig& rig, std::span<const FitBox> ranges,
                                    std::size_t part_count, const Progress& progress) {
  const std::size_t moments = rig.moments().size();
  const std::size_t count =
      std::min(moments, std::clamp(volley_triangles / rig.scene().mesh.triangles.size(),
                                   fewest_volleys, most_volleys));
  const auto parts =
      static_cast<double>(std::clamp(part_count, fewest_parts_drawn_for, most_parts_drawn_for));
  const double lines = lines_drawn_per_part * parts / static_cast<double>(count);

  NearMisses misses;
  Random random;
  Pose pose;
  for (std::size_t k = 0; k < count; ++k) {
    if (!progress(static_cast<double>(k) / static_cast<double>(count))) return bake_canceled();
    Result<void> done = rig.pose((2 * k + 1) * moments / (2 * count), pose);
    if (done) done = misses.add_volley(rig, pose, ranges, lines, random);
    if (!done) return done.error();
  }
  return misses;
}

Result<void> NearMisses::add_volley(const Rig& rig, const Pose& pose,
                                    std::span<const FitBox> ranges, double line_count,
                                    Random& random) {
  const auto mesh = UnitMesh::from({pose.vertices, rig.scene().mesh.triangles}, {.hollow = true});
  if (!mesh) return mesh.error();
  if (pose.is_all_collapsed || mesh->diagonal() == 0) return {};

  Volley volley{{}, static_cast<std::uint32_t>(size_), pose.frames};
  const NodeFrame to_unit{scaled({}, all_axes(mesh->length_from_model(1))),
                          mesh->point_from_model({})};
  FitBox whole = mesh->bound();
  std::vector<FitBox> pieces;
  for (std::size_t bone = 0; bone < ranges.size(); ++bone) {
    Pose::Frame& frame = volley.frames[bone];
    frame.to_model = to_unit * frame.to_model;
    if (frame.is_collapsed) continue;
    frame.from_model = inverse_of(frame.to_model);
    if (ranges[bone].empty()) continue;
    const FitBox piece = posed_bound(ranges[bone], frame.to_model);
    for (const Double3& corner : corners_of(piece)) whole.include(corner);
    pieces.push_back(piece.grown(scattered_margin * largest(piece.size())));
  }

  const bool is_scattered = !pieces.empty() && whole.area() > most_scatter * total_area(pieces);
  const double density = line_count / (is_scattered ? total_area(pieces) : whole.area());
  for (const WeightedLine& line : is_scattered ? random_lines(pieces, density, random)
                                               : random_lines(whole, {}, density, random)) {
    if (misses(line, *mesh)) {
      volley.lines.add(line);
    } else {
      hits_ += 1;
    }
  }
  density_ += density * mesh->diagonal() * mesh->diagonal();
  size_ += volley.lines.size();
  volleys_.push_back(std::move(volley));
  return {};
}

void NearMisses::collect(const Volley& volley, const Fit& fit, Ids& ids, WorkMeter& meter) {
  const std::size_t before = ids.size();
  lines_through(volley.lines, fit).for_each([&](std::size_t line) {
    ids.push_back(volley.first + static_cast<std::uint32_t>(line));
  });
  const std::size_t work_a_line = 1 + fit.facets.size() / 4;
  meter.spend(
      static_cast<double>(volley.lines.packs().size() + (ids.size() - before) * work_a_line));
}

NearMisses::Ids NearMisses::crossing(const BoneFit& part, WorkMeter& meter) const {
  Ids ids;
  for (const Volley& volley : volleys_) {
    const Pose::Frame& frame = volley.frames[part.bone];
    if (!frame.is_collapsed) collect(volley, posed_fit(part.fit, frame.to_model), ids, meter);
  }
  return ids;
}

NearMisses::Ids NearMisses::near(const BoneFit& first, const BoneFit& second,
                                 WorkMeter& meter) const {
  Ids ids;
  for (const Volley& volley : volleys_) {
    FitBox region = posed_bound(first.fit.box, volley.frames[first.bone].to_model);
    if (!second.fit.empty()) {
      for (const Double3& corner : corners_of(second.fit.box)) {
        region.include(volley.frames[second.bone].to_model * corner);
      }
    }
    collect(volley, {region.grown(growing_room * largest(region.size()))}, ids, meter);
  }
  return ids;
}

LineSet NearMisses::in_bone_space(const Ids& ids, std::uint32_t bone, WorkMeter& meter) const {
  constexpr WeightedLine far_away{{0, 1e3F, 0}, {1, 0, 0}};
  meter.spend(work_of_moving_a_line * static_cast<double>(ids.size()));
  LineSet lines;
  lines.reserve(ids.size());
  auto volley = volleys_.begin();
  for (const std::uint32_t id : ids) {
    while (id - volley->first >= volley->lines.size()) ++volley;
    const Pose::Frame& frame = volley->frames[bone];
    const WeightedLine line = volley->lines[id - volley->first];
    lines.add(frame.is_collapsed
                  ? far_away
                  : WeightedLine{to_vec3(frame.from_model * line.middle),
                                 to_vec3(unit_or(frame.from_model.linear * line.direction, {}))});
  }
  return lines;
}

}  // namespace nestbox::detail::baking
