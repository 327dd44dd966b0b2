// What the fuzzer starts from and what it has found, in any build.

#include <algorithm>
#include <random>

#include "model/whole_file.h"
#include "tests/fuzz/parsers/parsers.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

TEST(Parsers, AcceptTheirSeeds) {
  for (const Parser& parser : all_parsers()) {
    for (const std::string& seed : parser.seeds())
      EXPECT_NO_THROW(parser.read(seed)) << parser.name << ": " << seed.substr(0, 200);
  }
}

TEST(Parsers, AcceptOrRefuseTheirSeedsCutShort) {
  constexpr std::size_t kCuts = 8;
  for (const Parser& parser : all_parsers()) {
    const std::string seed = parser.seeds().front();
    for (std::size_t cut = 0; cut < kCuts; ++cut)
      EXPECT_NO_THROW(feed(parser, seed.substr(0, seed.size() * cut / kCuts)))
          << parser.name << ", cut " << cut;
  }
}

TEST(Parsers, AcceptOrRefuseTheirSeedsWithAValueSpoilt) {
  constexpr int kTries = 40;
  const std::vector<std::string> awkward{"",   "-1",   "0",  "1e999", "99999999999", "0.5", "null",
                                         "[]", "[[]]", "{}", "\"\"",  "\xFF\xC3",    "İẞ",  {'\0'}};
  const auto ends_a_value = [](char letter) {
    return std::string_view(":,[]{}\n ").find(letter) != std::string_view::npos;
  };
  for (const Parser& parser : all_parsers()) {
    const Seeds seeds = parser.seeds();
    std::mt19937 random(1);
    for (int attempt = 0; attempt < kTries; ++attempt) {
      std::string bytes = seeds[attempt % seeds.size()];
      // The place is after a colon, where there is one, so that JSON mostly stays well formed.
      const std::size_t anywhere = random() % bytes.size();
      const std::size_t colon = bytes.find(':', anywhere);
      const auto first =
          std::find_if_not(bytes.begin() + static_cast<int>(colon == std::string::npos ? anywhere : colon),
                           bytes.end(), ends_a_value);
      const std::string& value = awkward[random() % awkward.size()];
      bytes.replace(first, std::find_if(first, bytes.end(), ends_a_value), value);
      EXPECT_NO_THROW(feed(parser, bytes)) << parser.name << ", attempt " << attempt << ": " << value;
    }
  }
}

TEST(Parsers, AcceptOrRefuseTheAwkwardInputsThatAreKept) {
  int tried = 0;
  for (const auto& folder : std::filesystem::directory_iterator(source_path("tests/fuzz/found"))) {
    const auto parser = std::ranges::find(all_parsers(), folder.path().filename().string(), &Parser::name);
    ASSERT_NE(parser, all_parsers().end()) << folder.path();
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      EXPECT_NO_THROW(feed(*parser, read_file(file.path(), "finding"))) << file.path();
      ++tried;
    }
  }
  EXPECT_GT(tried, 0);
}

}  // namespace
}  // namespace vedette::test
