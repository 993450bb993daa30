#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "failure.hpp"
#include "progress.hpp"
#include "report.hpp"

namespace nestbox::cli {
namespace {

class Batch {
 public:
  Batch(const std::vector<std::string>& names, const Job& job)
      : names_(names), job_(job), outcomes_(names.size()), bar_(names.size()) {}

  /// Takes jobs until none is left. Any number of threads may call it.
  void work() {
    for (std::size_t index = started_++; index < names_.size(); index = started_++) {
      finish(index, attempt(index));
    }
  }

  [[nodiscard]] std::size_t failures() const { return failures_; }

 private:
  struct Outcome {
    Printout printout;
    std::optional<std::string> error{};
  };

  Outcome attempt(std::size_t index) {
    try {
      return {job_(index, [this, index](float done) {
        const std::lock_guard lock(mutex_);
        bar_.set(index, done);
      })};
    } catch (const BadInput& error) {
      return {{}, error.what()};
    } catch (const std::bad_alloc&) {
      return {{}, names_[index] + ": out of memory"};
    }
  }

  void finish(std::size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    outcomes_[index] = std::move(outcome);
    bar_.erase();
    for (; printed_ < outcomes_.size() && outcomes_[printed_]; ++printed_) {
      print(*outcomes_[printed_]);
    }
    if (printed_ < outcomes_.size()) bar_.set(index, 1);
  }

  void print(const Outcome& outcome) {
    if (outcome.error) {
      print_error(*outcome.error);
      ++failures_;
    } else {
      print_result(outcome.printout.result);
      std::fflush(stdout);
      for (const std::string& warning : outcome.printout.warnings) print_error(warning);
    }
  }

  const std::vector<std::string>& names_;
  const Job& job_;
  std::atomic<std::size_t> started_ = 0;

  std::mutex mutex_;  // Guards what follows, and the output.
  std::vector<std::optional<Outcome>> outcomes_;
  std::size_t printed_ = 0, failures_ = 0;
  ProgressBar bar_;
};

}  // namespace

std::size_t run_batch(const std::vector<std::string>& names, const Job& job) {
  Batch batch(names, job);
  const std::size_t threads =
      std::min<std::size_t>(names.size(), std::thread::hardware_concurrency());
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads) {
    others.push_back(std::async(std::launch::async, [&batch] { batch.work(); }));
  }
  batch.work();
  for (std::future<void>& other : others) other.get();
  return batch.failures();
}

}  // namespace nestbox::cli
