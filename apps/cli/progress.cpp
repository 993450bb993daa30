#include "progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace nestbox::cli {
namespace {

constexpr int standard_error = 2;
constexpr int bar_width = 30;

std::string bar_at(int percent) {
  return fmt::format("Baking [{:<{}}] {:>3}%", std::string(percent * bar_width / 100, '#'),
                     bar_width, percent);
}

}  // namespace

ProgressBar::ProgressBar(std::size_t jobs)
    : on_terminal_(isatty(standard_error) != 0), done_(jobs) {}

void ProgressBar::set(std::size_t job, float done) {
  total_done_ += done - done_[job];
  done_[job] = done;
  const int percent = std::clamp(static_cast<int>(100 * total_done_ / done_.size()), 0, 100);
  if (!on_terminal_ || percent == drawn_percent_) return;
  drawn_percent_ = percent;
  std::fprintf(stderr, "\r%s", bar_at(percent).c_str());
}

void ProgressBar::erase() {
  if (drawn_percent_ == not_drawn) return;
  std::fprintf(stderr, "\r%s\r", std::string(bar_at(0).size(), ' ').c_str());
  drawn_percent_ = not_drawn;
}

}  // namespace nestbox::cli
