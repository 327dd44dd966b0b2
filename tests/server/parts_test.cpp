#include <gmock/gmock.h>

#include "model/error.h"
#include "model/whole_file.h"
#include "server/http/address.h"
#include "server/http/keys.h"
#include "server/http/qr_code.h"
#include "server/http/rate_limit.h"
#include "server/http/task_queue.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

TEST(HttpAddress, IsOnThisMachineUnlessAsked) {
  EXPECT_EQ(read_http_address("8080").url(), "http://127.0.0.1:8080");
  EXPECT_EQ(read_http_address(":8080").url(), "http://127.0.0.1:8080");
  EXPECT_EQ(read_http_address(" http://LocalHost:81/ ").url(), "http://localhost:81");
  EXPECT_EQ(read_http_address("[::1]:81").url(), "http://[::1]:81");
  EXPECT_EQ(read_http_address("*:*").url(), "http://0.0.0.0:0");
  EXPECT_TRUE(read_http_address("127.0.0.2:1").is_loopback());
  EXPECT_FALSE(read_http_address("0.0.0.0:1").is_loopback());
  EXPECT_FALSE(read_http_address("127.0.0.1.example:1").is_loopback());
}

TEST(HttpAddress, RefusesWhatHasNoPort) {
  for (const char* text : {"localhost", "127.0.0.1", "127.0.0.1:", "[::1]", "a:65536", "a:-1", "a:80x"}) {
    EXPECT_THROW(read_http_address(text), InputError) << text;
  }
}

TEST(RateLimit, AllowsABurstAndThenASteadyRateToEachCaller) {
  RateLimit limit(5, 2);
  const auto allowed_at = [&](double now_s) {
    int count = 0;
    while (count < 100 && limit.allows("phone", now_s)) ++count;
    return count;
  };
  EXPECT_EQ(allowed_at(100), 5);
  EXPECT_TRUE(limit.allows("another", 100));
  EXPECT_EQ(allowed_at(101), 2);
  EXPECT_EQ(allowed_at(1000), 5);
}

TEST(Keys, GiveEachSeatItsOwnAndOutlastARestart) {
  const test::ScratchFolder folder;
  Keys keys;
  keys.keep_in(folder / "keys");
  EXPECT_FALSE(exists(folder / "keys"));
  const std::string side = keys.key_of({Role::kSide, "umpire"});
  const std::string umpire = keys.key_of(umpire_seat());
  EXPECT_EQ(status(folder / "keys").permissions() & std::filesystem::perms::others_read,
            std::filesystem::perms::none);

  Keys later;
  EXPECT_FALSE(later.seat_of(side));
  later.keep_in(folder / "keys");
  EXPECT_EQ(later.seat_of(side).value().side, "umpire");
  EXPECT_FALSE(later.seat_of(side).value().is_umpire());
  EXPECT_FALSE(later.seat_of(""));
  later.end_game();
  EXPECT_FALSE(later.seat_of(side));
  EXPECT_TRUE(later.seat_of(umpire).value().is_umpire());
}

TEST(Keys, AreMadeAnewIfTheirFileIsDamaged) {
  const test::ScratchFolder folder;
  write_file(folder / "keys", R"({"": "umpire", "abc)");
  Keys keys;
  keys.keep_in(folder / "keys");
  EXPECT_FALSE(keys.seat_of(""));
  EXPECT_EQ(keys.seat_of(keys.key_of({Role::kPlayers})).value().role, Role::kPlayers);
}

TEST(TaskQueue, AreDoneOnTheOtherThreadAndThrowOnThisOne) {
  TaskThread runner;
  std::thread::id doer = std::this_thread::get_id();
  const auto work = [&] {
    doer = std::this_thread::get_id();
    return WebReply{"done"};
  };
  EXPECT_EQ(runner.ask(work).body, "done");
  EXPECT_NE(doer, std::this_thread::get_id());
  EXPECT_THROW(runner.ask([]() -> WebReply { throw InputError("No."); }), InputError);
}

TEST(TaskQueue, OneThatWasGivenUpIsNeverDone) {
  TaskQueue tasks;
  EXPECT_EQ(tasks.ask([] { return WebReply{}; }, 0.01).status, 503);
  EXPECT_FALSE(tasks.do_one());
  tasks.close();
  EXPECT_THAT(tasks.ask([] { return WebReply{}; }, 1000).body, testing::HasSubstr("has ended"));
}

TEST(QrCode, HasItsMarginAndFinderSquares) {
  const std::vector<std::string> rows = qr_rows("http://127.0.0.1:8080/#key=abcdefghijkmnpqr");
  EXPECT_EQ(rows[3], std::string(rows.size(), ' '));
  EXPECT_THAT(rows[4],
              testing::AllOf(testing::StartsWith("    ####### "), testing::EndsWith(" #######    ")));
  EXPECT_THAT(qr_for_terminal(rows), testing::HasSubstr("    █▀▀▀▀▀█ "));
}

}  // namespace
}  // namespace vedette
