// What holds for every sweep, straight or turning.
#pragma once

#include <gtest/gtest.h>

#include "pairs/specimens.hpp"

namespace pairs {

inline std::optional<nestbox::Hit> sweep_of(const Trial& trial) {
  return sweep(trial.a.shape(), trial.motion_a, trial.b.shape(), trial.motion_b);
}

/// No point of one shape moves faster than this, as the other sees it.
inline double top_speed(const Trial& trial) {
  return distance(trial.motion_a.translation, trial.motion_b.translation) +
         length(trial.motion_a.rotation) * trial.solid_a.reach() +
         length(trial.motion_b.rotation) * trial.solid_b.reach();
}

inline void check_start(const Trial& trial, bool started_inside) {
  const double gap = clearance(trial.solid_a, trial.solid_b);
  if (gap < -trial.skin || gap > 3 * trial.skin) {
    ASSERT_EQ(started_inside, gap < 0) << gap;
  }
}

/// The named parts touch at the point, to within `early`, and the shapes may be put there.
inline void check_hit(const Trial& trial, const nestbox::Hit& hit, double early) {
  ASSERT_TRUE(hit.t >= 0 && hit.t <= 1) << hit.t;
  ASSERT_NEAR(length(hit.normal), 1, 1e-6);
  ASSERT_EQ(hit.mover_part != nestbox::no_part, trial.a.model.has_value());
  ASSERT_EQ(hit.part != nestbox::no_part, trial.b.model.has_value());

  const Solid a = trial.solid_a.after(trial.motion_a, hit.t).part(hit.mover_part);
  const Solid b = trial.solid_b.after(trial.motion_b, hit.t).part(hit.part);
  early += 0x1p-21 * hit.t * (top_speed(trial) + 2 * length(trial.motion_b.translation));
  ASSERT_LE(gap(a, b), early);
  ASSERT_LE(gap(trial.seen(hit.point), a), early + trial.skin);
  ASSERT_LE(gap(trial.seen(hit.point), b), early + trial.skin);

  const Specimen stopped_a = trial.a.after(trial.motion_a, hit.t);
  const Specimen stopped_b = trial.b.after(trial.motion_b, hit.t);
  ASSERT_FALSE(sweep(stopped_a.shape(), {}, stopped_b.shape())) << "inside at " << hit.t;
}

}  // namespace pairs
