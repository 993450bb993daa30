// The search's budget. It counts work, not seconds, so that every machine finds the same parts.
#pragma once

#include <algorithm>
#include <functional>

namespace nestbox::detail::baking {

/// Is told the share that is done, and answers whether to go on.
using Progress = std::function<bool(double done)>;

/// The unit of work is a test of one box against a pack of eight points or lines.
class WorkMeter {
 public:
  WorkMeter(double budget, const Progress& progress) : budget_(budget), progress_(progress) {}

  /// For work outside a search, which nobody hears of or cancels.
  static WorkMeter unlimited() {
    static const Progress unheard = [](double) { return true; };
    return {1, unheard};
  }

  double share_spent() const { return spent_ / budget_; }
  bool canceled() const { return canceled_; }

  void spend(double work) {
    spent_ += work;
    if (spent_ < next_report_ || canceled_) return;
    next_report_ = spent_ + work_between_reports;
    canceled_ = !progress_(std::min(share_spent(), last_report));
  }

 private:
  static constexpr double work_between_reports = 2e6;
  static constexpr double last_report = 0.99;  // The budget can be overrun a little.

  double budget_;
  const Progress& progress_;
  double spent_ = 0, next_report_ = 0;
  bool canceled_ = false;
};

}  // namespace nestbox::detail::baking
