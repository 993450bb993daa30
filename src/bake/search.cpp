#include "bake/search.hpp"

#include "bake/moves.hpp"
#include "bake/seal.hpp"

namespace nestbox::detail::baking {

std::optional<std::vector<Slabs>> search_boxes(const UnitMesh& mesh, const Slabs& bound,
                                               std::size_t max_boxes, double effort,
                                               const std::function<bool(double)>& report) {
  Random random;
  const double scale = std::clamp(static_cast<double>(max_boxes) / 32, 0.25, 2.0);
  Mover mover(random);
  Samples samples = sample_mesh(mesh, bound, 16000 * scale, random);
  const DistanceGrid distances(mesh, bound, 16000 * scale);
  const double line_count = 120000 * scale;
  const double budget = 400 * 1e6 * effort * static_cast<double>(max_boxes) / 32;

  std::vector<Slabs> boxes{bound};
  LineSet lines = draw_phantom_lines(mesh, boxes, bound, line_count / 3, random);
  Layout layout(samples, lines, distances, boxes);
  const auto redraw = [&] {
    boxes = layout.boxes();
    lines = draw_phantom_lines(mesh, boxes, bound, line_count, random);
    layout = Layout(samples, lines, distances, boxes);
  };
  const auto reseal = [&] {
    Sealed sealed = seal(mesh, layout.boxes());
    for (const Double3& witness : sealed.witnesses) samples.add(witness);
    layout = Layout(samples, lines, distances, sealed.boxes);
  };
  const auto grow = [&](std::size_t target) {
    for (int round = 0; round < 40 && layout.size() < target; ++round) {
      const auto halves =
          mover.split(layout, std::min(target - layout.size(), layout.size() / 3 + 1));
      mover.polish(layout, halves, 1);
    }
  };
  grow(max_boxes);
  redraw();
  grow(max_boxes * 2 + 2);
  mover.merge(layout, max_boxes);
  reseal();

  int breaths = 0;
  while (mover.work() < budget * 0.75) {
    if (!report(mover.work() / budget)) return std::nullopt;
    Layout trial = layout;
    const auto halves = mover.split(trial, max_boxes - trial.size() + 1 + max_boxes * 0.25);
    mover.polish(trial, halves, 2);
    const auto merged = mover.merge(trial, max_boxes);
    mover.polish(trial, trial.ids(), 1);
    if (trial.cost() < layout.cost() * 1.0) layout = std::move(trial);
    if (++breaths % static_cast<int>(4) == 0) reseal();
  }
  redraw();
  const int last_rounds = 4;
  for (int round = 0; round < last_rounds; ++round) {
    reseal();
    const double until = mover.work() + budget * (1 - 0.75) / last_rounds;
    while (mover.work() < until && layout.size() > 1) mover.polish(layout, layout.ids(), 1);
  }
  reseal();
  return layout.boxes();
}

}  // namespace nestbox::detail::baking
