// The files that these tests read and write.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <nestbox/colliders.hpp>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace support {

inline std::filesystem::path sample(const std::string& name) {
  return std::filesystem::path(NESTBOX_SOURCE_DIR) / "tests/cli/samples" / name;
}

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

inline testing::AssertionResult has_text(const std::string& text, const std::string& part) {
  if (text.find(part) != text.npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

/// The text with the first `old` changed.
inline std::string edited(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
}

template <class T>
testing::AssertionResult fails_with(const nestbox::Result<T>& result, const std::string& part) {
  if (result) return testing::AssertionFailure() << "no error, though \"" << part << "\" was due";
  return has_text(result.error().message, part);
}

/// It has no symmetry to hide a mistake. The rows of its rotation are (2, -10, 11), (14, 5, 2) and
/// (-5, 10, 10), all over 15.
inline constexpr nestbox::Box lopsided_box{{1, 2, 3}, {0.5, 1, 1.5}, {1, 2, 3, 4}};

inline nestbox::Collider collider_of(const std::vector<nestbox::Box>& boxes) {
  return {*nestbox::Model::from_boxes(boxes)};
}

inline void expect_same_boxes(std::span<const nestbox::Box> found,
                              std::span<const nestbox::Box> expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_TRUE(found[i].center == expected[i].center) << "box " << i;
    EXPECT_TRUE(found[i].half_size == expected[i].half_size) << "box " << i;
    EXPECT_TRUE(found[i].rotation == expected[i].rotation) << "box " << i;
  }
}

/// To the bit.
inline void expect_same_parts(std::span<const nestbox::Part> found,
                              std::span<const nestbox::Part> expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_TRUE(nestbox::Model::from_parts(found.subspan(i, 1))->to_bytes() ==
                nestbox::Model::from_parts(expected.subspan(i, 1))->to_bytes())
        << "part " << i;
  }
}

/// A test with an empty folder of its own.
class InFolder : public testing::Test {
 protected:
  InFolder() { std::filesystem::create_directory(folder); }
  ~InFolder() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& contents) const {
    std::ofstream(folder / name, std::ios::binary) << contents;
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    return contents_of(folder / name);
  }
  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  }

  /// Writes the parts in the format of `name`, and returns the file's contents.
  std::string exported_parts(const std::string& name, const std::vector<nestbox::Part>& parts,
                             const nestbox::ExportOptions& options = {}) const {
    const auto model = nestbox::Model::from_parts(parts);
    const auto written =
        model ? nestbox::write_collider(folder / name, {*model}, options) : model.error();
    EXPECT_TRUE(written) << written.error().message;
    return read(name);
  }
  std::string exported(const std::string& name, const std::vector<nestbox::Box>& boxes,
                       const nestbox::ExportOptions& options = {}) const {
    return exported_parts(name, {boxes.begin(), boxes.end()}, options);
  }

  const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                       ("nestbox-test-" + std::to_string(std::random_device{}()));
};

}  // namespace support
