// Making a world, changing it, and reading its bodies back.
#include "world.hpp"

#include "animated_model.hpp"
#include "meshes.hpp"
#include "shapes.hpp"

namespace nestbox::c_api {
namespace {

class CallersJobs final : public JobSystem {
 public:
  CallersJobs(nestbox_run_jobs run_jobs, void* context) : run_jobs_(run_jobs), context_(context) {}

  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    using Job = std::function<void(std::size_t)>;
    const nestbox_job call = [](void* held, std::size_t i) { (*static_cast<const Job*>(held))(i); };
    run_jobs_(context_, count, call, const_cast<Job*>(&job));
  }

 private:
  nestbox_run_jobs run_jobs_;
  void* context_;
};

/// An exception can stop a change halfway, and such a world is never looked at again.
template <class Change>
auto change(nestbox_world* handle, Change make) {
  using Value = std::invoke_result_t<Change, World&>;
  if (!nestbox_world_is_valid(handle)) return Value{};
  return guarded(nullptr, [&]() -> Result<Value> {
    handle->is_half_changed = true;
    const Value value = make(handle->world);
    handle->is_half_changed = false;
    return value;
  });
}

template <class Held>
nestbox_body_id add_held(nestbox_world* handle, const Held& held,
                         const nestbox_transform* transform, const nestbox_body_options* options) {
  return to_c(change(handle, [&](World& self) {
    return self.add(held, or_default(transform), or_default(options));
  }));
}

template <class Held>
bool set_held(nestbox_world* handle, nestbox_body_id body, const Held& held) {
  return change(handle, [&](World& self) { return self.set_shape(to_cpp(body), held); });
}

nestbox_body_pairs list_of(std::span<const BodyPair> pairs) {
  return {reinterpret_cast<const nestbox_body_pair*>(pairs.data()), pairs.size()};
}

}  // namespace

extern "C" {

NESTBOX_API nestbox_body_options nestbox_default_body_options() { return to_c(BodyOptions{}); }
NESTBOX_API nestbox_filter nestbox_default_filter() { return {.layers = Filter{}.layers}; }

NESTBOX_API nestbox_world* nestbox_world_create(uint32_t thread_count, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_world*> {
    if (thread_count > 1024) return invalid("thread_count must be at most 1024");
    std::unique_ptr<JobSystem> jobs;
    if (thread_count != 1) jobs = std::make_unique<ThreadPool>(thread_count);
    return new nestbox_world{std::move(jobs)};
  });
}

NESTBOX_API nestbox_world* nestbox_world_create_with_jobs(nestbox_run_jobs run, void* context,
                                                          nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_world*> {
    if (run == nullptr) return invalid("the function that runs jobs is null");
    std::unique_ptr<JobSystem> jobs = std::make_unique<CallersJobs>(run, context);
    return new nestbox_world{std::move(jobs)};
  });
}

NESTBOX_API nestbox_world* nestbox_world_clone(const nestbox_world* world, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_world*> {
    if (!nestbox_world_is_valid(world)) return invalid("the world is null or not valid");
    return new nestbox_world{world->jobs, world->world.clone()};
  });
}

NESTBOX_API void nestbox_world_destroy(nestbox_world* world) { delete world; }

NESTBOX_API bool nestbox_world_is_valid(const nestbox_world* world) {
  return world != nullptr && !world->is_half_changed;
}

NESTBOX_API bool nestbox_world_reserve(nestbox_world* world, size_t body_count) {
  // If memory runs out here, the world is still whole.
  return nestbox_world_is_valid(world) && guarded(nullptr, [&]() -> Result<bool> {
           world->world.reserve(body_count);
           return true;
         });
}

NESTBOX_API nestbox_body_id nestbox_world_add_model(nestbox_world* world,
                                                    const nestbox_model* model,
                                                    const nestbox_transform* transform,
                                                    const nestbox_body_options* options) {
  return model != nullptr ? add_held(world, model->model, transform, options) : nestbox_body_id{};
}

NESTBOX_API nestbox_body_id nestbox_world_add_sphere(nestbox_world* world, nestbox_point center,
                                                     float radius,
                                                     const nestbox_transform* transform,
                                                     const nestbox_body_options* options) {
  return add_held(world, Sphere{to_cpp(center), radius}, transform, options);
}

NESTBOX_API nestbox_body_id nestbox_world_add_capsule(nestbox_world* world, nestbox_point a,
                                                      nestbox_point b, float radius,
                                                      const nestbox_transform* transform,
                                                      const nestbox_body_options* options) {
  return add_held(world, Capsule{to_cpp(a), to_cpp(b), radius}, transform, options);
}

NESTBOX_API nestbox_body_id nestbox_world_add_box(nestbox_world* world, const nestbox_box* box,
                                                  const nestbox_transform* transform,
                                                  const nestbox_body_options* options) {
  return box != nullptr ? add_held(world, to_cpp(*box), transform, options) : nestbox_body_id{};
}

NESTBOX_API nestbox_body_id nestbox_world_add_animated_model(nestbox_world* world,
                                                             const nestbox_animated_model* model,
                                                             const nestbox_transform* transform,
                                                             const nestbox_body_options* options) {
  return model != nullptr ? add_held(world, model->model, transform, options) : nestbox_body_id{};
}

NESTBOX_API bool nestbox_world_remove(nestbox_world* world, nestbox_body_id body) {
  return change(world, [&](World& self) { return self.remove(to_cpp(body)); });
}

NESTBOX_API bool nestbox_world_set_shape_model(nestbox_world* world, nestbox_body_id body,
                                               const nestbox_model* model) {
  return model != nullptr && set_held(world, body, model->model);
}

NESTBOX_API bool nestbox_world_set_shape_sphere(nestbox_world* world, nestbox_body_id body,
                                                nestbox_point center, float radius) {
  return set_held(world, body, Sphere{to_cpp(center), radius});
}

NESTBOX_API bool nestbox_world_set_shape_capsule(nestbox_world* world, nestbox_body_id body,
                                                 nestbox_point a, nestbox_point b, float radius) {
  return set_held(world, body, Capsule{to_cpp(a), to_cpp(b), radius});
}

NESTBOX_API bool nestbox_world_set_shape_box(nestbox_world* world, nestbox_body_id body,
                                             const nestbox_box* box) {
  return box != nullptr && set_held(world, body, to_cpp(*box));
}

NESTBOX_API bool nestbox_world_set_shape_animated_model(nestbox_world* world, nestbox_body_id body,
                                                        const nestbox_animated_model* model) {
  return model != nullptr && set_held(world, body, model->model);
}

NESTBOX_API bool nestbox_world_set_bones(nestbox_world* world, nestbox_body_id body,
                                         const float* bones, size_t bone_count) {
  return change(world, [&](World& self) {
    return self.set_bones(to_cpp(body), bones_of(bones, bone_count));
  });
}

NESTBOX_API bool nestbox_world_set_vertices(nestbox_world* world, nestbox_body_id body,
                                            const void* vertices, size_t vertex_count,
                                            size_t vertex_stride) {
  return change(world, [&](World& self) {
    return self.set_vertices(to_cpp(body), vertices_of(vertices, vertex_count, vertex_stride));
  });
}

NESTBOX_API bool nestbox_world_move(nestbox_world* world, nestbox_body_id body,
                                    const nestbox_transform* transform) {
  return change(world, [&](World& self) { return self.move(to_cpp(body), or_default(transform)); });
}

NESTBOX_API bool nestbox_world_move_batch(nestbox_world* world, const nestbox_body_id* bodies,
                                          const nestbox_transform* transforms, size_t count) {
  if (count != 0 && (bodies == nullptr || transforms == nullptr)) return false;
  return change(world, [&](World& self) {
    self.move(span_of(bodies, count), span_of(transforms, count));
    return true;
  });
}

NESTBOX_API bool nestbox_world_set_motion(nestbox_world* world, nestbox_body_id body,
                                          const nestbox_motion* motion) {
  return change(world,
                [&](World& self) { return self.set_motion(to_cpp(body), or_default(motion)); });
}

NESTBOX_API bool nestbox_world_set_next_pose(nestbox_world* world, nestbox_body_id body,
                                             const nestbox_transform* transform) {
  return change(
      world, [&](World& self) { return self.set_next_pose(to_cpp(body), or_default(transform)); });
}

NESTBOX_API bool nestbox_world_set_options(nestbox_world* world, nestbox_body_id body,
                                           const nestbox_body_options* options) {
  return change(world,
                [&](World& self) { return self.set_options(to_cpp(body), or_default(options)); });
}

NESTBOX_API size_t nestbox_world_size(const nestbox_world* world) {
  return ask(world, [](const World& self) { return self.size(); });
}

NESTBOX_API size_t nestbox_world_bodies(const nestbox_world* world, nestbox_body_id* bodies,
                                        size_t capacity) {
  return ask(world, [&](const World& self) { return self.bodies(span_of(bodies, capacity)); });
}

NESTBOX_API bool nestbox_world_get_shape(const nestbox_world* world, nestbox_body_id body,
                                         nestbox_shape* shape) {
  const auto found = ask(world, [&](const World& self) { return self.shape(to_cpp(body)); });
  if (found && shape != nullptr) *shape = pack(*found);
  return found.has_value();
}

NESTBOX_API bool nestbox_world_get_transform(const nestbox_world* world, nestbox_body_id body,
                                             nestbox_transform* transform) {
  return ask(world,
             [&](const World& self) { return deliver(self.transform(to_cpp(body)), transform); });
}

NESTBOX_API bool nestbox_world_get_motion(const nestbox_world* world, nestbox_body_id body,
                                          nestbox_motion* motion) {
  return ask(world, [&](const World& self) { return deliver(self.motion(to_cpp(body)), motion); });
}

NESTBOX_API bool nestbox_world_get_options(const nestbox_world* world, nestbox_body_id body,
                                           nestbox_body_options* options) {
  return ask(world,
             [&](const World& self) { return deliver(self.options(to_cpp(body)), options); });
}

NESTBOX_API bool nestbox_world_get_user_data(const nestbox_world* world, nestbox_body_id body,
                                             uint64_t* user_data) {
  const auto found = ask(world, [&](const World& self) { return self.user_data(to_cpp(body)); });
  if (found && user_data != nullptr) *user_data = *found;
  return found.has_value();
}

NESTBOX_API nestbox_touches nestbox_world_detect(nestbox_world* world) {
  const Touches touches = change(world, [](World& self) { return self.detect(); });
  return {list_of(touches.touching), list_of(touches.began), list_of(touches.ended)};
}

NESTBOX_API nestbox_body_pairs nestbox_world_candidate_pairs(nestbox_world* world) {
  return list_of(change(world, [](World& self) { return self.candidate_pairs(); }));
}

}  // extern "C"
}  // namespace nestbox::c_api
