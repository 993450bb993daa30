#include "character/stage.hpp"

#include "support/meshes.hpp"
#include "support/parts.hpp"

namespace character_tests {

std::vector<Setting> settings() {
  const Transform z_up{.rotation = {1, 0, 0, 1}}, askew{{3, -7, 5}, {1, 2, 3, 4}};
  const Transform far_off{{1e7, -3e6, 2e7}, {0, 1, 0, 3}};
  const Transform tiny{.scale = {1e-3F, 1e-3F, 1e-3F}}, huge{.scale = {1e3F, 1e3F, 1e3F}};
  return {{"capsule", Figure::capsule, false, {}},
          {"capsule_on_meshes", Figure::capsule, true, {}},
          {"capsule_z_up", Figure::capsule, true, z_up},
          {"capsule_askew", Figure::capsule, true, askew},
          {"capsule_far", Figure::capsule, true, far_off},
          {"capsule_small", Figure::capsule, true, tiny},
          {"capsule_large", Figure::capsule, false, huge},
          {"box", Figure::box, false, {}},
          {"box_on_meshes", Figure::box, true, {}},
          {"box_askew", Figure::box, false, askew},
          {"box_far", Figure::box, true, far_off},
          {"sphere", Figure::sphere, true, {}},
          {"cylinder", Figure::cylinder, true, {}},
          {"hull", Figure::hull, false, {}},
          {"parts", Figure::parts, true, z_up},
          {"mesh", Figure::mesh, false, {}}};
}

std::string name_of(const testing::TestParamInfo<Setting>& info) { return info.param.name; }

std::ostream& operator<<(std::ostream& out, const Setting& setting) { return out << setting.name; }

Vec3 Stage::in_world(const Vec3& v) {
  return math::rotate(GetParam().pose.rotation, v) * GetParam().pose.scale.x;
}

Transform Stage::in_world(const Transform& pose) { return math::compose(GetParam().pose, pose); }

Vec3 Stage::on_stage(const Vec3& direction) {
  return math::rotate(math::inverse(GetParam().pose.rotation), direction);
}

float Stage::tallness() { return GetParam().figure == Figure::sphere ? 0.8F : 1.8F; }

BodyId Stage::block(const Vec3& low, const Vec3& high, const Transform& frame) {
  if (GetParam().has_meshes)
    return world.add(support::solid(support::cuboid(low, high)), in_world(frame));
  return world.add(Box{(low + high) * 0.5F, (high - low) * 0.5F}, in_world(frame));
}

BodyId Stage::floor() { return block({-20, -1, -20}, {20, 0, 20}); }

BodyId Stage::slope(float angle, const Point& foot, float heading) {
  const Quat tilt = math::rotation_about({0, 0, 1}, angle);
  return block({-20, -1, -20}, {20, 0, 20},
               {foot, math::compose(math::rotation_about({0, 1, 0}, heading), tilt)});
}

void Stage::put(const Point& place) {
  feet_ = math::to_world(GetParam().pose, place);
  speed_ = 0;
  ground.reset();
}

void Stage::drop(const Point& place) {
  put(place);
  for (int i = 0; i < 100 && !ground; ++i) play({});
  ASSERT_TRUE(ground);
  play({});
}

Point Stage::feet() const { return math::to_local(GetParam().pose, feet_); }

Shape Stage::shape() const {
  static const Model cylinder = support::part_model({Cylinder{{}, {0, 1.8, 0}, 0.4F}});
  static const Model hull = support::hull_model({{{0, 0.9, 0}, {0.4F, 0.9F, 0.4F}}});
  static const Model parts = support::part_model(
      {Sphere{{0, 0.4, 0}, 0.4F}, Box{{0, 1.1, 0}, {0.3F, 0.4F, 0.3F}}, Sphere{{0, 1.4, 0}, 0.4F}});
  static const Model mesh = support::solid(support::cuboid({-0.4F, 0, -0.4F}, {0.4F, 1.8F, 0.4F}));
  const Transform pose{feet_, GetParam().pose.rotation, GetParam().pose.scale};
  const auto above = [&](double height) { return math::to_world(pose, {0, height, 0}); };
  switch (GetParam().figure) {
    case Figure::capsule: return Capsule{above(0.4), above(1.4), 0.4F * pose.scale.x};
    case Figure::box: return Box{above(0.9), Vec3{0.4F, 0.9F, 0.4F} * pose.scale.x, pose.rotation};
    case Figure::sphere: return Sphere{above(0.4), 0.4F * pose.scale.x};
    case Figure::cylinder: return cylinder.at(pose);
    case Figure::hull: return hull.at(pose);
    case Figure::parts: return parts.at(pose);
    case Figure::mesh: break;
  }
  return mesh.at(pose);
}

float Stage::depth() const {
  return math::length(world.push_out(shape()).value_or(Vec3{})) / GetParam().pose.scale.x;
}

Vec3 Stage::slide(const Vec3& wanted) {
  const float scale = GetParam().pose.scale.x;
  const SlideOptions options{.up = in_world(Vec3{0, 1, 0}),
                             .step_height = step_height * scale,
                             .snap_distance = snap_distance * scale};
  const Slide result = world.slide(shape(), in_world(wanted), options, filter);
  feet_ = feet_ + result.moved;
  ground = result.ground;
  return on_stage(result.moved) * (1 / scale);
}

Vec3 Stage::play(const Vec3& walk, float jump) {
  speed_ = (ground ? jump : speed_) - gravity;
  return slide(walk + Vec3{0, speed_, 0});
}

void Stage::play_for(int frames, const Vec3& walk) {
  for (int i = 0; i < frames; ++i) play(walk);
}

Vec3 Stage::play_while(BodyId body, const Transform& next, const Vec3& walk, float jump) {
  world.set_next_pose(body, in_world(next));
  const Vec3 moved = play(walk, jump);
  world.move(body, in_world(next));
  return moved;
}

}  // namespace character_tests
