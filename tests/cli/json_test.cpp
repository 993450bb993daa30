// The .json collider, which people edit.
#include "cli/files.hpp"

namespace nestbox {
namespace {

class JsonCollider : public support::InFolder {
 protected:
  /// Reads the version 1 sample, with its first `text` replaced.
  [[nodiscard]] Result<Collider> with(const std::string& text,
                                      const std::string& replacement) const {
    std::string json = support::contents_of(support::sample("version1.json"));
    write("edited.json", json.replace(json.find(text), text.size(), replacement));
    return read_collider(folder / "edited.json");
  }
};

TEST_F(JsonCollider, Version1OpensAndIsWrittenAlike) {
  const Collider collider = *read_collider(support::sample("version1.json"));
  EXPECT_EQ(collider.faces, 296U);
  support::expect_same_boxes(collider.model.boxes(),
                             read_collider(support::sample("version1-boxes.nbx"))->model.boxes());
  ASSERT_TRUE(write_collider(folder / "again.JSON", collider));
  EXPECT_EQ(read("again.JSON"), support::contents_of(support::sample("version1.json")));
}

TEST_F(JsonCollider, AnyBoxComesBackToTheBit) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-40, 12);
  const auto size = [&] { return static_cast<float>(std::pow(10, exponent(random))); };
  std::vector<Box> boxes(500);
  for (Box& box : boxes) {
    box = {{exponent(random) * 1e9, exponent(random), -size()},
           {size(), size(), size()},
           {size(), -size(), size(), 1}};
  }
  exported("many.json", boxes);
  support::expect_same_boxes(read_collider(folder / "many.json")->model.boxes(), boxes);
}

TEST_F(JsonCollider, SizesAreRoundedUp) {
  // As floats, these are 0.10000000149, 0.69999998808 and 0.30000001192.
  EXPECT_TRUE(support::has_text(exported("box.json", {{{}, {0.1F, 0.7F, 0.3F}}}),
                                "[0.100000002, 0.699999989, 0.300000012]"));
}

TEST_F(JsonCollider, TakesWhatEditorsAdd) {
  EXPECT_TRUE(with("{", "\xEF\xBB\xBF// The hull\r\n{"));
  EXPECT_TRUE(with(R"("faces": 296)", R"("notes": [{"by": null}])"));
  EXPECT_TRUE(with(R"({"center")", R"({"name": "wing", "center")"));
  EXPECT_TRUE(with(R"("version": 1)", R"("version": 1.0)"));
}

TEST_F(JsonCollider, AMistakeIsNamedWithItsFileAndLine) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"nestbox", "other", "edited.json: line 2: not a Nestbox collider"},
      {"1,", "2,", "line 3: this is version 2"},
      {"1,", R"("1",)", R"(line 3: "version" must be a number)"},
      {"296", "-1", R"(line 4: "faces" must be a count)"},
      {"boxes", "box", R"(line 1: "boxes" is missing)"},
      {R"("boxes": [)", R"("boxes": [], "old": [)", "line 5: \"boxes\" must be a list of one box"},
      {"[1, 2, 3]", "[1, 2]", R"(line 6: "center" must be a list of 3 numbers)"},
      {"[1, 2, 3]", "[1,5, 2, 3]", R"(line 6: "center" must be a list of 3 numbers)"},
      {"-4.1", R"("-4.1")", R"(line 7: "center" has the text '-4.1')"},
      {"-4.1", "null", R"(line 7: "center" has a value that is not a number)"},
      {"-4.1", "NaN", "line 7: not valid JSON: a word without quotes"},
      {"0.25", "1e39", R"(line 7: "half_size" has a number too large)"},
      {"0.25", "-0.25", R"(line 7: "half_size" is negative)"},
      {"[0, 0, 0, 1]", "[0, 0, 0, 0]", R"(line 7: "rotation" is all zeros)"},
      {"rotation", "rotaton", R"(line 6: "rotation" is missing)"},
      {"half_size", "center", R"(line 6: "center" is given twice)"},
      {"1]}\n", "1]},\n", "line 8: not valid JSON: a comma after the last item"},
      {"296", std::string(100'000, '['), "line 4: nested more than"},
  };
  for (const auto& [text, replacement, message] : mistakes) {
    EXPECT_TRUE(support::fails_with(with(text, replacement), message));
  }
}

}  // namespace
}  // namespace nestbox
