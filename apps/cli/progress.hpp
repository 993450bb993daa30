// A progress bar on standard error, drawn only if that is a terminal.
#pragma once

#include <cstddef>
#include <vector>

namespace nestbox::cli {

/// The mean progress of several jobs. It is not thread-safe.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t jobs);

  /// `done` runs from 0 to 1.
  void set(std::size_t job, float done);
  /// Frees the line for other output, until the next set().
  void erase();

 private:
  static constexpr int not_drawn = -1;

  bool on_terminal_;
  std::vector<float> done_;
  double total_done_ = 0;
  int drawn_percent_ = not_drawn;
};

}  // namespace nestbox::cli
