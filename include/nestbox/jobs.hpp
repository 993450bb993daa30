// How a World is lent threads. Without a JobSystem, the library starts none.
#pragma once

#include <nestbox/export.h>

#include <cstddef>
#include <functional>
#include <memory>

namespace nestbox {

/// Implement this over your engine's job system.
class NESTBOX_API JobSystem {
 public:
  virtual ~JobSystem() = default;

  /// Calls job(0) to job(count - 1), once each, in any order and on any threads. Returns when all
  /// have ended. Jobs do not throw.
  virtual void run(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
};

/// A JobSystem for those who have none. It serves one run() at a time: a caller that finds it busy
/// does its own jobs.
class NESTBOX_API ThreadPool final : public JobSystem {
 public:
  /// The thread that calls run() counts as one. 0 means as many as the processor has. If the
  /// system refuses a thread, the pool makes do with fewer.
  explicit ThreadPool(unsigned thread_count = 0);
  ~ThreadPool() override;

  void run(std::size_t count, const std::function<void(std::size_t)>& job) override;

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace nestbox
