// What write_collider does to the disk, whatever the format.
#include "cli/files.hpp"

#ifdef __unix__
#include <sys/resource.h>

#include <csignal>
#endif

namespace nestbox {
namespace {

namespace fs = std::filesystem;

class Writing : public support::InFolder {
 protected:
  const Collider box = support::collider_of({support::lopsided_box});
};

TEST_F(Writing, ReplacesAFileAndLeavesNothingElse) {
  write("ship.nbx", std::string(1000, 'x'));
  ASSERT_TRUE(write_collider(folder / "ship.nbx", box));
  support::expect_same_boxes(read_collider(folder / "ship.nbx")->model.boxes(), box.model.boxes());
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Writing, AnErrorNamesTheFileAndTheCause) {
  using support::fails_with;
  fs::create_directory(folder / "folder.json");
  const Collider triangles = *read_collider(support::sample("version1-hollow.nbx"));
  EXPECT_TRUE(
      fails_with(write_collider(folder / "a.txt", box), "a.txt: a collider's name must end"));
  EXPECT_TRUE(fails_with(write_collider(folder / "no/a.obj", box), "its folder does not exist"));
  EXPECT_TRUE(fails_with(write_collider(folder / "folder.json", box), "not an ordinary file"));
  EXPECT_TRUE(fails_with(write_collider(folder / "a.json", triangles), "a.json: only .nbx holds"));
  EXPECT_TRUE(fails_with(read_collider(folder / "a.urdf"), "a.urdf: only .json and .nbx"));
  EXPECT_EQ(file_count(), 1);
}

#ifdef __unix__
TEST_F(Writing, AFailureHalfwayLeavesTheOldFileWhole) {
  write("ship.json", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{20, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const Result<void> written = write_collider(folder / "ship.json", box);
  setrlimit(RLIMIT_FSIZE, &usual);

  EXPECT_TRUE(support::fails_with(written, "ship.json: cannot be written"));
  EXPECT_EQ(read("ship.json"), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Writing, KeepsALinkAndThePermissions) {
  constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  write("real.json", "old");
  fs::permissions(folder / "real.json", private_file);
  fs::create_symlink("real.json", folder / "link.json");
  ASSERT_TRUE(write_collider(folder / "link.json", box));
  EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
  EXPECT_TRUE(read_collider(folder / "real.json"));
  EXPECT_EQ(fs::status(folder / "real.json").permissions(), private_file);
}
#endif

}  // namespace
}  // namespace nestbox
