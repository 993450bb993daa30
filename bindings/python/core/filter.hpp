// A filter whose `accept` is a Python function.
#pragma once

#include <exception>
#include <map>
#include <stdexcept>
#include <utility>

#include "module.hpp"

namespace nestbox::python {

/// Lasts for one query. It is made and destroyed with the GIL held, which also guards its members.
class PythonFilter {
 public:
  /// `members` is what nestbox._filter.query_filter returns.
  PythonFilter(const void* world, const py::tuple& members)
      : world_(world),
        accept_(members[3]),
        filter_{members[0].cast<std::uint32_t>(),
                members[1].cast<BodyId>(),
                members[2].cast<std::uint32_t>(),
                accept_.is_none() ? nullptr : ask,
                this,
                members[4].cast<bool>()} {}
  PythonFilter(const PythonFilter&) = delete;
  PythonFilter& operator=(const PythonFilter&) = delete;

  [[nodiscard]] const Filter& get() const { return filter_; }
  /// No exception may cross a query, so the function's first one waits for this.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

  /// Whether this thread is within the `accept` of a query of that world.
  static bool is_running_for(const void* world) {
    const Call* call = innermost_call;
    while (call != nullptr && call->world != world) call = call->outer;
    return call != nullptr;
  }
  /// A batch within any `accept` would wait for the threads that are waiting for it.
  static void refuse_batch() {
    if (innermost_call != nullptr) throw std::runtime_error("accept cannot run a batch");
  }

 private:
  struct Call {
    const void* world;
    const Call* outer;
  };
  static inline thread_local const Call* innermost_call = nullptr;

  /// A query asks about a part many times, so the answers are kept.
  static bool ask(void* context, BodyId body, std::uint32_t part) {
    auto& self = *static_cast<PythonFilter*>(context);
    const py::gil_scoped_acquire acquire;
    const std::pair key(body, part);
    if (const auto known = self.answers_.find(key); known != self.answers_.end())
      return known->second;
    if (self.error_) return false;
    const Call call{self.world_, innermost_call};
    innermost_call = &call;
    bool answer = false;
    try {
      const py::bool_ given =
          self.accept_(body, part != no_part ? std::optional(part) : std::nullopt);
      answer = self.answers_.try_emplace(key, static_cast<bool>(given)).first->second;
    } catch (...) {
      if (!self.error_) self.error_ = std::current_exception();
    }
    innermost_call = call.outer;
    return answer;
  }

  const void* world_;
  py::object accept_;
  Filter filter_;
  std::map<std::pair<BodyId, std::uint32_t>, bool> answers_;
  std::exception_ptr error_;
};

}  // namespace nestbox::python
