// What all the commands have in common: help, exit statuses, and where errors go.
#include "cli/program.hpp"

namespace {

using support::has_text;
using Call = support::Program;

TEST_F(Call, EveryCommandHasHelpWithAnExample) {
  const std::string overview = answer("--help");
  for (const std::string command : {"info", "bake", "check", "hit", "collide", "view"}) {
    EXPECT_TRUE(has_text(overview, "\n  " + command + " "));
    EXPECT_TRUE(has_text(answer(command + " --help"), "\n  nestbox " + command + " "));
  }
  EXPECT_TRUE(answer("--version").starts_with("nestbox "));
}

TEST_F(Call, ABadCallExitsWith2) {
  expect_refusal("", 2, "nestbox [OPTIONS] [COMMAND]");
  expect_refusal("shoot cube.obj", 2, "shoot");
  expect_refusal("info", 2, "MODEL is required\nTry `nestbox info --help`");
  expect_refusal("info cube.obj --jsn", 2, "--jsn");
}

TEST_F(Call, BadInputExitsWith1AndNamesTheFileLineAndCause) {
  write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 oops 0\nf 1 2 3\n");
  write("bad.nbx", "v 0 0 0\n");
  expect_refusal("info bad.obj", 1, "nestbox: bad.obj: line 3: 'oops' is not a number");
  expect_refusal("bake missing.obj", 1, "missing.obj: cannot be read");
  expect_refusal("hit bad.nbx --point 0,0,0", 1, "bad.nbx: this is not .nbx data");
}

TEST_F(Call, LostResultsAreAFailure) { expect_refusal("info cube.obj >&-", 1, "standard output"); }

}  // namespace
