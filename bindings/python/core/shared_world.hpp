// A World that any Python threads may use at once.
#pragma once

#include <mutex>
#include <new>
#include <shared_mutex>
#include <stdexcept>

#include "module.hpp"

namespace nestbox::python {

/// The lock is only ever held without the GIL, so the two cannot deadlock.
class SharedWorld {
 public:
  explicit SharedWorld(unsigned thread_count)
      : pool_(thread_count), world_(thread_count == 1 ? World() : World(pool_)) {}

  template <class Question>
  auto ask(Question question) const {
    const py::gil_scoped_release release;
    // Waiting at the door behind a change keeps a stream of questions from starving it.
    std::unique_lock door(door_);
    const std::shared_lock lock(mutex_);
    door.unlock();
    check_whole();
    return question(world_);
  }

  template <class Change>
  auto change(Change make) {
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
  ThreadPool pool_;
  World world_;
  bool is_half_changed_ = false;
};

}  // namespace nestbox::python
