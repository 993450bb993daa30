// A World that any Python threads may use at once.
#pragma once

#include <memory>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <stdexcept>
#include <string>

#include "filter.hpp"

namespace nestbox::python {

/// The lock is only ever waited for without the GIL, so the two cannot deadlock.
class SharedWorld {
 public:
  explicit SharedWorld(unsigned thread_count)
      : pool_(std::make_shared<ThreadPool>(thread_count)),
        world_(thread_count == 1 ? World() : World(*pool_)) {}
  /// A clone, which shares the threads.
  SharedWorld(const SharedWorld& other)
      : pool_(other.pool_), world_(other.ask([](const World& world) { return world.clone(); })) {}

  template <class Question>
  std::invoke_result_t<Question, const World&> ask(Question question) const {
    const py::gil_scoped_release release;
    if (PythonFilter::is_running_for(this)) return question(world_);  // Its query has the lock.
    // Waiting at the door behind a change keeps a stream of questions from starving it.
    std::unique_lock door(door_);
    const std::shared_lock lock(mutex_);
    door.unlock();
    check_whole();
    return question(world_);
  }

  /// Returns `question(world, filter)`.
  template <class Question>
  auto ask(const py::tuple& filter_members, Question question) const {
    PythonFilter filter(this, filter_members);
    auto answer = ask([&](const World& world) { return question(world, filter.get()); });
    filter.rethrow();
    return answer;
  }

  template <class Change>
  auto change(Change make) {
    if (PythonFilter::is_running_for(this))
      throw std::runtime_error("accept cannot change the world that calls it");
    const py::gil_scoped_release release;
    const std::scoped_lock door(door_);
    const std::scoped_lock lock(mutex_);
    check_whole();
    try {
      return make(world_);
    } catch (const std::bad_alloc&) {
      is_half_changed_ = true;
      throw;
    }
  }

 private:
  void check_whole() const {
    if (is_half_changed_) throw std::runtime_error("memory ran out while this world was changed");
  }

  mutable std::mutex door_;
  mutable std::shared_mutex mutex_;
  std::shared_ptr<ThreadPool> pool_;
  World world_;
  bool is_half_changed_ = false;
};

inline py::key_error no_such_body(std::int64_t number) {
  return py::key_error("the world has no body " + std::to_string(number));
}

void bind_world_arrays(py::class_<SharedWorld>&);

}  // namespace nestbox::python
