// Adding, removing, moving and reading back bodies.
#include <nestbox/world.hpp>

#include "world/world_data.hpp"

namespace nestbox {
namespace detail {
namespace {

constexpr std::size_t moves_per_job = 1024;

void mark_changed(WorldData& world, std::uint32_t index) {
  world.candidates.mark_changed(index);
  world.touching.mark_changed(index);
}

bool move_body(WorldData& world, BodyId id, const Transform& transform) {
  if (!world.has(id)) return false;
  world.slots[id.index].has_motion = false;
  world.tree.place(id.index, world.bodies[id.index].move(transform));
  mark_changed(world, id.index);
  return true;
}

// Threads pose the bodies. A job must not throw, so the few moves that may allocate are deferred:
// those that leave their fat bounds, and those that shear a box for the first time.
void move_in_jobs(WorldData& world, std::span<const BodyId> ids,
                  std::span<const Transform> transforms) {
  // A body may be named twice, and then only its last move is made.
  world.last_in_batch.resize(world.bodies.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!world.has(ids[i])) continue;
    world.last_in_batch[ids[i].index] = static_cast<std::uint32_t>(i);
    world.slots[ids[i].index].has_motion = false;
    mark_changed(world, ids[i].index);
  }

  world.is_deferred.assign(ids.size(), 0);
  world.share_out(ids.size(), moves_per_job, [&](std::size_t i) {
    const std::uint32_t index = ids[i].index;
    if (!world.has(ids[i]) || world.last_in_batch[index] != i) return;
    Body& body = world.bodies[index];
    world.is_deferred[i] = body.allocates_at(transforms[i]) ||
                           !world.tree.try_move_in_place(index, body.move(transforms[i]));
  });
  for (std::size_t i = 0; i < ids.size(); ++i)
    if (world.is_deferred[i] != 0) move_body(world, ids[i], transforms[i]);
}

BodyId add_body(WorldData& world, Body body, const Transform& transform,
                const BodyOptions& options) {
  auto index = static_cast<std::uint32_t>(world.bodies.size());
  if (!world.free_indices.empty()) {
    index = world.free_indices.back();
    world.free_indices.pop_back();
    world.bodies[index] = std::move(body);
  } else if (index < PackedProxy::max_items) {
    world.bodies.push_back(std::move(body));
    world.slots.emplace_back();
    world.tree.add_slot();
    world.candidates.add_slot();
    world.touching.add_slot();
  } else {
    return {};
  }
  ++world.body_count;
  const BodyId id{index, world.slots[index].generation + 1};
  world.slots[index] = {options, id.generation};
  world.tree.set_layers(index, options.layers);
  move_body(world, id, transform);
  return id;
}

// For a body whose shape has changed. It keeps its motion.
void refit(WorldData& world, std::uint32_t index) {
  const Body& body = world.bodies[index];
  world.tree.place(index, world.slots[index].has_motion ? body.swept_bounds(world.motions[index])
                                                        : body.bounds());
  mark_changed(world, index);
}

template <class Geometry>
bool reshape(WorldData& world, BodyId id, const Geometry& geometry) {
  if (!world.has(id)) return false;
  Body body(geometry);
  body.move(world.bodies[id.index].transform());
  world.bodies[id.index] = std::move(body);
  refit(world, id.index);
  return true;
}

template <class Pose>
bool animate(WorldData& world, BodyId id, const Pose& pose) {
  if (!world.has(id) || !world.bodies[id.index].animate(pose)) return false;
  refit(world, id.index);
  return true;
}

}  // namespace
}  // namespace detail

World::World() : data_(std::make_unique<detail::WorldData>()) {}
World::World(JobSystem& jobs) : World() { data_->jobs = &jobs; }
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

World World::clone() const {
  World copy;
  copy.data_ = std::make_unique<detail::WorldData>(*data_);
  return copy;
}

void World::reserve(std::size_t body_count) {
  const std::size_t count = std::min<std::size_t>(body_count, detail::PackedProxy::max_items);
  data_->bodies.reserve(count);
  data_->slots.reserve(count);
  data_->motions.reserve(count);
  data_->free_indices.reserve(count);
  data_->tree.reserve(count);
  data_->candidates.reserve(count);
  data_->touching.reserve(count);
}

BodyId World::add(const Model& model, const Transform& transform, const BodyOptions& options) {
  return detail::add_body(*data_, detail::Body(model), transform, options);
}
BodyId World::add(const Sphere& sphere, const Transform& transform, const BodyOptions& options) {
  return detail::add_body(*data_, detail::Body(sphere), transform, options);
}
BodyId World::add(const Capsule& capsule, const Transform& transform, const BodyOptions& options) {
  return detail::add_body(*data_, detail::Body(capsule), transform, options);
}
BodyId World::add(const Box& box, const Transform& transform, const BodyOptions& options) {
  return detail::add_body(*data_, detail::Body(box), transform, options);
}
BodyId World::add(const AnimatedModel& model, const Transform& transform,
                  const BodyOptions& options) {
  return detail::add_body(*data_, detail::Body(model), transform, options);
}

bool World::remove(BodyId id) {
  detail::WorldData& world = *data_;
  if (!world.has(id)) return false;
  detail::Slot& slot = world.slots[id.index];
  if (slot.has_touched) world.removed_since_detect[id] = slot.options.user_data;
  world.bodies[id.index].release();
  world.tree.erase(id.index);
  detail::mark_changed(world, id.index);
  --world.body_count;
  // An index whose generations have run out is retired, so that no id comes twice.
  if (++slot.generation != 0) world.free_indices.push_back(id.index);
  return true;
}

bool World::set_shape(BodyId id, const Model& model) { return detail::reshape(*data_, id, model); }
bool World::set_shape(BodyId id, const Sphere& sphere) {
  return detail::reshape(*data_, id, sphere);
}
bool World::set_shape(BodyId id, const Capsule& capsule) {
  return detail::reshape(*data_, id, capsule);
}
bool World::set_shape(BodyId id, const Box& box) { return detail::reshape(*data_, id, box); }
bool World::set_shape(BodyId id, const AnimatedModel& model) {
  return detail::reshape(*data_, id, model);
}

bool World::set_bones(BodyId id, std::span<const Matrix4> bones) {
  return detail::animate(*data_, id, [&](AnimatedModel& model) { return model.set_bones(bones); });
}

bool World::set_vertices(BodyId id, Strided<Vec3> vertices) {
  return detail::animate(*data_, id,
                         [&](AnimatedModel& model) { return model.set_vertices(vertices); });
}

bool World::move(BodyId id, const Transform& transform) {
  return detail::move_body(*data_, id, transform);
}

void World::move(std::span<const BodyId> ids, std::span<const Transform> transforms) {
  const std::size_t count = std::min(ids.size(), transforms.size());
  if (data_->jobs != nullptr && count > detail::moves_per_job) {
    detail::move_in_jobs(*data_, ids.first(count), transforms);
  } else {
    for (std::size_t i = 0; i < count; ++i) detail::move_body(*data_, ids[i], transforms[i]);
  }
}

bool World::set_motion(BodyId id, const Motion& motion) {
  if (!data_->has(id)) return false;
  data_->motions.resize(data_->bodies.size());
  data_->motions[id.index] = motion;
  data_->slots[id.index].has_motion = true;
  data_->tree.place(id.index, data_->bodies[id.index].swept_bounds(motion));
  return true;
}

bool World::set_next_pose(BodyId id, const Transform& next) {
  if (!data_->has(id)) return false;
  const std::optional<Motion> motion = data_->bodies[id.index].motion_to(next);
  return motion && set_motion(id, *motion);
}

bool World::set_options(BodyId id, const BodyOptions& options) {
  if (!data_->has(id)) return false;
  data_->slots[id.index].options = options;
  data_->tree.set_layers(id.index, options.layers);
  detail::mark_changed(*data_, id.index);
  return true;
}

std::size_t World::size() const { return data_->body_count; }

std::size_t World::bodies(std::span<BodyId> ids) const {
  const std::size_t count = std::min(ids.size(), size());
  for (std::uint32_t index = 0, written = 0; written < count; ++index)
    if (const BodyId id = data_->id_at(index); data_->has(id)) ids[written++] = id;
  return size();
}

std::optional<Shape> World::shape(BodyId id) const {
  if (!data_->has(id)) return std::nullopt;
  return data_->bodies[id.index].shape();
}

std::optional<Transform> World::transform(BodyId id) const {
  if (!data_->has(id)) return std::nullopt;
  return data_->bodies[id.index].transform();
}

std::optional<Motion> World::motion(BodyId id) const {
  if (!data_->has(id)) return std::nullopt;
  return data_->motion_at(id.index);
}

std::optional<BodyOptions> World::options(BodyId id) const {
  if (!data_->has(id)) return std::nullopt;
  return data_->slots[id.index].options;
}

std::optional<std::uint64_t> World::user_data(BodyId id) const {
  if (data_->has(id)) return data_->slots[id.index].options.user_data;
  for (const auto* removed : {&data_->removed_since_detect, &data_->removed_before_detect})
    if (const auto found = removed->find(id); found != removed->end()) return found->second;
  return std::nullopt;
}

}  // namespace nestbox
