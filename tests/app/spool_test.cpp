#include "app/terminal/spool.h"

#include <future>

#include <gtest/gtest.h>

#include "tests/support/waiting.h"

namespace vedette {
namespace {

TEST(Spool, KeepsWhatItCanInOrderWhileNothingIsTakenAndWritesItAfterwards) {
  std::promise<void> resumed;
  const std::future<void> resuming = resumed.get_future();
  std::string written;
  std::string kept;
  {
    Spool spool([&](std::string_view text) {
      resuming.wait();
      written += text;
      return true;
    });
    for (int count = 0; kept.size() < 3 * Spool::kMostWaitingBytes; ++count) {
      const std::string line = std::to_string(count) + std::string(1000, '.');
      if (!spool.add(line)) break;
      kept += line;
    }
    resumed.set_value();
  }
  EXPECT_GE(kept.size(), Spool::kMostWaitingBytes);
  EXPECT_LT(kept.size(), 3 * Spool::kMostWaitingBytes);
  EXPECT_TRUE(written == kept);
}

TEST(Spool, SaysWhenWritingFails) {
  Spool spool([](std::string_view /*text*/) { return false; });
  EXPECT_TRUE(test::eventually([&] { return !spool.add("Tea."); }));
}

}  // namespace
}  // namespace vedette
