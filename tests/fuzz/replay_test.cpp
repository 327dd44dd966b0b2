// What the fuzzer starts from and what it has found, in any build.

#include <algorithm>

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

TEST(Parsers, AcceptOrRefuseWhatTheFuzzerHasFound) {
  const std::filesystem::path found = source_path("tests/fuzz/found");
  if (!std::filesystem::exists(found)) GTEST_SKIP() << "The fuzzer has broken no parser.";
  for (const auto& folder : std::filesystem::directory_iterator(found)) {
    const auto parser = std::ranges::find(all_parsers(), folder.path().filename().string(), &Parser::name);
    ASSERT_NE(parser, all_parsers().end()) << folder.path();
    for (const auto& file : std::filesystem::directory_iterator(folder))
      EXPECT_NO_THROW(feed(*parser, read_file(file.path(), "finding"))) << file.path();
  }
}

}  // namespace
}  // namespace vedette::test
