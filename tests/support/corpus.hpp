// Real models and format samples are other people's work, so they live outside the project.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace support {

/// The folder that holds models/ and formats/, or an empty path.
inline std::filesystem::path corpus() {
  const char* folder = std::getenv("NESTBOX_CORPUS");
  return folder != nullptr ? folder : "";
}

}  // namespace support

#define SKIP_WITHOUT_CORPUS() \
  if (support::corpus().empty()) GTEST_SKIP() << "NESTBOX_CORPUS is not set"
