// A short translation that frees the mover from all obstacles. docs/architecture.md explains it.
#pragma once

#include "query/contact/obstacles.hpp"

namespace nestbox::detail {

struct Depenetration {
  Double3 translation;
  std::optional<TwoParts> touching;  // Afterward, unless it leaves by an opening.
};

/// `start` is the described overlap at no shift, and is not `none`.
Depenetration depenetrate(const Obstacles&, const Overlap& start);

/// The push of the mover, as the caller is to get it. It is zero for a mere touch.
Vec3 push_out(const Obstacles&);

}  // namespace nestbox::detail
