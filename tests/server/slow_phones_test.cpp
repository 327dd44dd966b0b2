#include <latch>
#include <list>
#include <optional>

#include <gmock/gmock.h>

#include "server/http/server.h"
#include "tests/server/raw_phone.h"
#include "tests/support/waiting.h"

namespace vedette {
namespace {

class SlowPhones : public testing::Test {
 protected:
  /// More than the system will hold for a peer that does not read.
  static constexpr std::size_t kFilmBytes = std::size_t{24} << 20;
  static constexpr std::string_view kLook = "GET /api/look HTTP/1.1\r\n\r\n";
  static constexpr std::string_view kHeld = "GET /api/held HTTP/1.1\r\n\r\n";
  static constexpr std::string_view kFilm = "GET /api/film HTTP/1.1\r\n\r\n";
  static constexpr std::string_view kHalfARequest = "GET /api/look HTTP/1.1\r\nUser-Agent: ";

  SlowPhones() {
    const auto film = [](const WebRequest&) { return WebReply{std::string(kFilmBytes, 'x')}; };
    const auto held = [this](const WebRequest&) {
      let_go.wait();
      return WebReply{};
    };
    server->offer({{"GET", "/api/held", Privilege::kOnlooker, held},
                   {"GET", "/api/look", Privilege::kOnlooker, [](const WebRequest&) { return WebReply{}; }},
                   {"GET", "/api/film", Privilege::kOnlooker, film}});
  }

  void add_phones(int count, std::string_view first_words) {
    for (int added = 0; added < count; ++added) phones.emplace_back(port, first_words);
  }
  bool is_served(std::string_view request) const {
    return test::RawPhone(port, request).hear().ends_with(R"({"ok":true})");
  }

  std::latch let_go{1};
  std::atomic<int> warnings = 0;
  std::optional<WebServer> server{[this](const std::string& warning) {
    EXPECT_THAT(warning, testing::HasSubstr("127.0.0.1 was too slow"));
    ++warnings;
  }};
  int port = server->listen({}).port;
  std::list<test::RawPhone> phones;
};

TEST_F(SlowPhones, MoreOfThemThanThereAreThreadsKeepNobodyOut) {
  add_phones(100, kHalfARequest);
  EXPECT_TRUE(is_served(kLook));
  EXPECT_TRUE(test::eventually([&] { return warnings > 0; }));
}

TEST_F(SlowPhones, OneThatNeverReadsIsCutOff) {
  add_phones(60, kHeld);  // In a crowd it is given less time.
  const test::RawPhone asleep(port, kFilm);
  ASSERT_TRUE(asleep.is_answered());
  EXPECT_TRUE(test::eventually([&] { return warnings > 0; }));
  let_go.count_down();
  EXPECT_LT(asleep.hear().size(), kFilmBytes);
}

TEST_F(SlowPhones, ABodyMayBeSlowButMayNotTrickle) {
  add_phones(60, kHeld);
  const std::string head = "GET /api/look HTTP/1.1\r\nContent-Length: 150000\r\n\r\n";
  const test::RawPhone slow(port, head);
  const test::RawPhone trickling(port, head);
  for (int piece = 0; piece < 30; ++piece) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    slow.say(std::string(5000, 'x'));
    trickling.say("x");
  }
  EXPECT_THAT(slow.hear(), testing::StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(trickling.hear(), "");
  let_go.count_down();
}

TEST_F(SlowPhones, ABodyIsAskedForOrRefusedBeforeItIsSent) {
  const std::string head = "GET /api/look HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: ";
  EXPECT_THAT(test::RawPhone(port, head + "9000000000\r\n\r\n").hear(), testing::StartsWith("HTTP/1.1 413"));
  const test::RawPhone asked(port, head + "2\r\n\r\n");
  ASSERT_TRUE(asked.is_answered());
  asked.say("{}");
  EXPECT_THAT(asked.hear(), testing::StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200"));
}

TEST_F(SlowPhones, TooManyAreTurnedAwayUntilThereIsRoom) {
  add_phones(256, kHeld);
  EXPECT_FALSE(is_served(kLook));
  let_go.count_down();
  for (const test::RawPhone& phone : phones) EXPECT_THAT(phone.hear(), testing::StartsWith("HTTP/1.1 200"));
  EXPECT_TRUE(test::eventually([&] { return is_served(kLook); }));
}

TEST_F(SlowPhones, TheServerEndsWhileOneTricklesAndAnotherSleeps) {
  const test::RawPhone trickling(port, kHalfARequest);
  const std::jthread trickle([&] {
    while (trickling.say("x")) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  });
  const test::RawPhone asleep(port, kFilm);
  ASSERT_TRUE(asleep.is_answered());
  server.reset();
  EXPECT_LT(asleep.hear().size(), kFilmBytes);
}

TEST_F(SlowPhones, ARequestsHeadIsLimitedAndItsRangesArePassedOver) {
  const auto with_headers = [](int count) {
    std::string request = "GET /api/look HTTP/1.1\r\nRange: bytes=0-3,0-3\r\n";
    for (int added = 0; added < count; ++added) request += "Filler: " + std::string(1000, 'x') + "\r\n";
    return request + "\r\n";
  };
  EXPECT_TRUE(is_served(with_headers(20)));
  EXPECT_THAT(test::RawPhone(port, with_headers(40)).hear(), testing::StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(test::RawPhone(port, "Hello\r\n\r\n").hear(), testing::StartsWith("HTTP/1.1 400"));
}

}  // namespace
}  // namespace vedette
