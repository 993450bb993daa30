#include "shapes.hpp"
#include "world.hpp"

namespace nestbox::c_api {
extern "C" {

NESTBOX_API nestbox_slide_options nestbox_default_slide_options(void) {
  const auto [up, max_slope, step_height, snap_distance] = SlideOptions{};
  return {to_c(up), max_slope, step_height, snap_distance};
}

NESTBOX_API nestbox_slide nestbox_world_slide(const nestbox_world* world,
                                              const nestbox_shape* shape, nestbox_vec3 wanted,
                                              const nestbox_slide_options* options,
                                              const nestbox_filter* filter) {
  const auto [up, max_slope, step_height, snap_distance] =
      options != nullptr ? *options : nestbox_default_slide_options();
  const SlideOptions own{to_cpp(up), max_slope, step_height, snap_distance};
  const Slide slide = ask(world, [&](const World& self) {
    return self.slide(unpack(shape), to_cpp(wanted), own, or_default(filter));
  });
  nestbox_slide answer{.moved = to_c(slide.moved)};
  answer.has_ground = deliver(slide.ground, &answer.ground);
  return answer;
}

}  // extern "C"
}  // namespace nestbox::c_api
