#include <atomic>

#include "tests/support/files.h"
#include "tests/vision/encoded_picture.h"
#include "tests/vision/stream_server.h"
#include "vision/source.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kForEver = 1'000'000;

TEST(Stream, GoesOnThroughDamageAStallAndAChangeOfSize) {
  const StreamServer server([](int client, int connection) {
    if (connection == 0) {
      StreamServer::send_frames(client, plain_jpeg(50), 40);
      StreamServer::send_frames(client, encoded(speckled()).substr(0, 2000), 8);
      StreamServer::stall(client);
    } else {
      StreamServer::send_frames(client, plain_jpeg(90, {32, 32}), kForEver);
    }
  });
  std::vector<std::string> warnings;
  const auto source = open_source(
      server.url, {.on_warning = [&](const std::string& text) { warnings.push_back(text); }, .stall_s = 2});
  EXPECT_TRUE(source->is_live());
  const Frame last = first_frame_unlike(*source, 50);
  EXPECT_EQ(level_of(last), 90);
  EXPECT_EQ(last.grey.size(), cv::Size(32, 32));
  EXPECT_GT(last.time_s, 1);
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("damaged frames"), HasSubstr("has stopped"), HasSubstr("again")));
  EXPECT_THAT(warnings, testing::Each(testing::Not(HasSubstr("secret"))));
}

TEST(Stream, ThatIsNotMjpegIsOpenedAgainIfItGivesOnlyDamage) {
  const auto plain_png = [](int level) { return encoded(cv::Mat1b(48, 64, level), ".png"); };
  std::string damaged = encoded(speckled(), ".png");
  damaged.replace(damaged.find("IDAT") + 4, 16, 16, '\xFF');
  const StreamServer server([&](int client, int connection) {
    if (connection == 0) StreamServer::send_bare(client, plain_png(50), 400);
    StreamServer::send_bare(client, connection == 0 ? damaged : plain_png(90), kForEver);
  });
  const auto source = open_source(server.url, {.stall_s = 2});
  EXPECT_TRUE(source->is_live());
  EXPECT_EQ(level_of(first_frame_unlike(*source, 50)), 90);
}

TEST(Stream, StopsWaitingWhenAsked) {
  const StreamServer server([](int client, int /*connection*/) {
    StreamServer::send_frames(client, plain_jpeg(50), 40);
    StreamServer::stall(client);
  });
  std::atomic<int> asks_left = kForEver;
  const auto source =
      open_source(server.url, {.should_stop = [&] { return --asks_left < 0; }, .stall_s = kForEver});
  ASSERT_TRUE(source->next());
  asks_left = 200;
  all_frames(*source);
  EXPECT_LT(asks_left, 0);
}

TEST(Stream, EndsWhenPatienceDoesAndIsThenRefused) {
  const StreamServer server(
      [](int client, int /*connection*/) { StreamServer::send_frames(client, plain_jpeg(50), 20); });
  const auto source = open_source(server.url, {.patience_s = 0.3});
  server.refuse_connections();
  EXPECT_FALSE(all_frames(*source).empty());
  EXPECT_THAT(input_error_of([&] { open_source(server.url); }),
              HasSubstr("Cannot open the stream http://127.0.0.1"));
}

TEST(Stream, ThatRefusesItsLoginSaysWhereThatGoes) {
  const StreamServer server([](int /*client*/, int /*connection*/) {}, "401 Unauthorized");
  EXPECT_THAT(input_error_of([&] { open_source(server.url); }),
              testing::AllOf(HasSubstr("needs the right login"), testing::Not(HasSubstr("secret"))));
}

TEST(Stream, IsRefusedIfEveryFrameIsDamaged) {
  const StreamServer server([](int client, int /*connection*/) {
    StreamServer::send_frames(client, encoded(speckled()).substr(0, 2000), kForEver);
  });
  EXPECT_THAT(input_error_of([&] { open_source(server.url, {.stall_s = 2}); }),
              HasSubstr("gives no pictures"));
}

/// As the apps on phones do: a stream at one path, and a page at any other.
StreamServer phone_app(const std::string& path, const std::string& boundary = "frame",
                       const std::string& login = "") {
  return StreamServer([=](int client, int /*connection*/, const std::string& request) {
    const auto say = [client](const std::string& text) { StreamServer::send_bare(client, text, 1); };
    if (request.find(login) == std::string::npos) {
      return say(
          "HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"camera\"\r\nConnection: "
          "close\r\n\r\n");
    }
    if (!request.starts_with("GET " + path + " ")) {
      return say(
          "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<!DOCTYPE html><html><body>Busy</body></html>");
    }
    say("HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=" + boundary + "\r\n\r\n");
    const std::string jpeg = plain_jpeg(50);
    // DroidCam names its boundary with the dashes.
    const std::string line = boundary.starts_with("--") ? boundary : "\r\n--" + boundary;
    StreamServer::send_bare(client,
                            fmt::format("{}\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n{}{}",
                                        line, jpeg.size(), jpeg, boundary.starts_with("--") ? "\r\n" : ""),
                            kForEver);
  });
}

int first_level(const std::string& name) { return level_of(open_source(name)->next().value_or(Frame{})); }

TEST(Stream, IsFoundAtTheAddressThatAPhonesAppShows) {
  for (const char* boundary : {"Ba4oTvQMY8ew04N8dcnM", "--dcmjpeg"}) {
    const StreamServer app = phone_app("/video", boundary);
    const std::string& address = app.host_and_port;
    for (const std::string& typed :
         {address, " " + address + "/ ", "http://" + address, address + "/video"}) {
      EXPECT_EQ(first_level(typed), 50) << typed;
    }
  }
}

TEST(Stream, AtAnAddressTakesALogin) {
  const StreamServer app = phone_app("/video", "frame", "Basic bWU6c2VjcmV0");
  EXPECT_EQ(first_level("me:secret@" + app.host_and_port), 50);
  EXPECT_THAT(input_error_of([&] { open_source("me:guess@" + app.host_and_port); }),
              testing::AllOf(HasSubstr("needs the right login"), testing::Not(HasSubstr("guess"))));
}

TEST(Stream, MayStillBeAtTheRootOfItsServer) {
  const StreamServer camera = phone_app("/");
  EXPECT_EQ(first_level("http://" + camera.host_and_port), 50);
}

TEST(Stream, ThatAnotherProgramHasTakenSaysSo) {
  const StreamServer app = phone_app("/nowhere");
  EXPECT_THAT(input_error_of([&] { open_source(app.host_and_port); }),
              HasSubstr("other program is watching"));
}

TEST(Stream, GivesWayToAFileOfTheSameName) {
  const StreamServer app = phone_app("/video");
  const ScratchFolder folder;
  folder.write(app.host_and_port, plain_jpeg(90));
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  EXPECT_EQ(first_level(app.host_and_port), 90);
  std::filesystem::current_path(before);
}

}  // namespace
}  // namespace vedette::test
