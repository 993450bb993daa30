#include "harness/swarm.hpp"

#include "harness/random.hpp"

namespace bench {

Swarm::Swarm(std::size_t count) : half_side_(100 * std::cbrt(count / 10'000.0f)) {
  Random random(Stream::swarm);
  for (std::size_t i = 0; i < count; ++i) {
    bodies_.push_back({{random.in_cube(half_side_), random.rotation()}, random.in(0.5f, 2)});
    const float speed = random.in(0, 0.2f), half_angle = random.in(0.01f, 0.1f) / 2;
    const Vec3 axis = random.direction() * std::sin(half_angle);
    motions_.push_back(
        {random.direction() * speed, {axis.x, axis.y, axis.z, std::cos(half_angle)}});
  }
}

void Swarm::step() {
  ++frame_;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    Pose& pose = bodies_[i].pose;
    pose = {pose.position + motions_[i].velocity, unit(motions_[i].spin * pose.rotation)};
  }
}

std::vector<Ray> Swarm::bullets() const {
  Random random(Stream::bullets, frame_);
  std::vector<Ray> bullets(100'000);
  for (Ray& bullet : bullets) bullet = {random.in_cube(half_side_), random.direction(), 2};
  return bullets;
}

}  // namespace bench
