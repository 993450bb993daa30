// What is behind a world handle.
#pragma once

#include <memory>
#include <optional>

#include "twins.hpp"

struct nestbox_world {                       // NOLINT(readability-identifier-naming)
  std::shared_ptr<nestbox::JobSystem> jobs;  // Null for one thread. Clones share it.
  nestbox::World world = jobs ? nestbox::World(*jobs) : nestbox::World();
  bool is_half_changed = false;
};

namespace nestbox::c_api {

/// What `question` returns, or for a world that is not valid, nothing, zero or false.
template <class Question>
std::invoke_result_t<Question, const World&> ask(const nestbox_world* handle, Question question) {
  if (!nestbox_world_is_valid(handle)) return {};
  return question(handle->world);
}

}  // namespace nestbox::c_api
