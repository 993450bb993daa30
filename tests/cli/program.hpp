// Runs the real program, as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "cli/files.hpp"

namespace support {

struct Outcome {
  int status;
  std::string out, errors;
};

/// A box from `low` to `high` as OBJ lines, which can follow any others. `sides` under 6 leaves it
/// open.
inline std::string obj_box(const nestbox::Vec3& low, const nestbox::Vec3& high, int sides = 6) {
  std::ostringstream text;
  for (const float z : {low.z, high.z}) {
    for (const float y : {low.y, high.y}) {
      for (const float x : {low.x, high.x}) text << "v " << x << ' ' << y << ' ' << z << '\n';
    }
  }
  const std::array faces{"-8 -4 -2 -6", "-7 -5 -1 -3", "-8 -7 -3 -4",
                         "-6 -2 -1 -5", "-8 -6 -5 -7", "-4 -3 -1 -2"};
  for (int side = 0; side < sides; ++side) text << "f " << faces[side] << '\n';
  return text.str();
}

/// Its folder starts with cube.obj, from -1 to 1, and with pair.obj, which is two boxes.
class Program : public InFolder {
 protected:
  Program() {
    write("cube.obj", obj_box({-1, -1, -1}, {1, 1, 1}));
    write("pair.obj", obj_box({5, 5, 5}, {6, 6, 6}) + obj_box({8, 7, 5}, {9, 9, 6}));
  }

  /// `words` go through the shell, in the test's folder.
  Outcome run(const std::string& words) const {
    const std::string command = "cd '" + folder.string() + "' && { '" NESTBOX_PROGRAM "' " + words +
                                "; } >.out 2>.errors </dev/null";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read(".out"), read(".errors")};
  }

  /// What a call that must succeed prints.
  std::string answer(const std::string& words) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << words;
    EXPECT_EQ(outcome.errors, "") << words;
    return outcome.out;
  }

  void expect_refusal(const std::string& words, int status, const std::string& message) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, status) << words;
    EXPECT_EQ(outcome.out, "") << words;
    EXPECT_TRUE(has_text(outcome.errors, message)) << words;
  }
};

}  // namespace support
