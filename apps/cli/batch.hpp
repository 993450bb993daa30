// Many jobs on all cores, of which any may fail.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace nestbox::cli {

/// Tells how far a job has come, from 0 to 1.
using Progress = std::function<void(float done)>;

struct Printout {
  std::string result;
  std::vector<std::string> warnings{};  ///< For standard error.
};

/// Does the job of this index, and returns what to print or throws.
using Job = std::function<Printout(std::size_t index, const Progress&)>;

/// Runs a job for each name under one progress bar, and prints the results and errors in order.
/// Returns how many jobs failed.
std::size_t run_batch(const std::vector<std::string>& names, const Job&);

}  // namespace nestbox::cli
