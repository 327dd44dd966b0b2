#include "vision/source.h"

#include <atomic>
#include <map>
#include <set>
#include <thread>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/files.h"
#include "tests/vision/encoded_picture.h"

namespace vedette::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

cv::Mat speckled() {
  cv::Mat1b picture(48, 64);
  cv::RNG(3).fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

std::vector<Frame> all_frames(Source& source) {
  std::vector<Frame> frames;
  while (std::optional<Frame> frame = source.next()) frames.push_back(*frame);
  return frames;
}

TEST(Photograph, ReadsTheSameInEveryDepthAndFormat) {
  const ScratchFolder folder;
  const cv::Mat grey = speckled();
  cv::Mat colour, opaque, deep, twelve_bits;
  cv::merge(std::vector{grey, grey, grey}, colour);
  cv::merge(std::vector<cv::Mat>{colour, cv::Mat1b(grey.size(), 255)}, opaque);
  opaque.convertTo(deep, CV_16U, 257);
  grey.convertTo(twelve_bits, CV_16U, 4095 / 255.0);
  for (const auto& [extension, picture] : std::multimap<std::string, cv::Mat>{{".png", grey},
                                                                              {".png", opaque},
                                                                              {".png", deep},
                                                                              {".png", twelve_bits},
                                                                              {".bmp", colour},
                                                                              {".tif", twelve_bits},
                                                                              {".jpg", colour}}) {
    const cv::Mat loaded = load_grey(folder.write("поле боя 1" + extension, encoded(picture, extension)));
    ASSERT_EQ(loaded.type(), CV_8UC1);
    EXPECT_LE(cv::norm(loaded, grey, cv::NORM_INF), 1) << extension << picture.type();
  }
}

TEST(Photograph, HasWhiteBehindWhatIsTransparent) {
  const ScratchFolder folder;
  const cv::Mat4b ink({1, 2}, {cv::Vec4b(0, 0, 0, 255), cv::Vec4b(0, 0, 0, 0)});
  EXPECT_THAT(std::vector<uchar>(load_grey(folder.write("ink.png", encoded(ink, ".png")))),
              ElementsAre(0, 255));
}

TEST(Photograph, IsTurnedUprightAsOpenCvTurnsIt) {
  const ScratchFolder folder;
  for (char orientation = 0; orientation <= 9; ++orientation) {
    const auto path = folder.write("turned.jpg", with_exif(encoded(speckled()), orientation));
    const cv::Mat loaded = load_grey(path);
    EXPECT_EQ(loaded.rows, orientation >= 5 && orientation <= 8 ? 64 : 48);
    EXPECT_EQ(cv::norm(loaded, cv::imread(path.string(), cv::IMREAD_GRAYSCALE)), 0) << int{orientation};
  }
}

TEST(Photograph, NeedsNoEndMarker) {
  const ScratchFolder folder;
  const std::string jpeg = encoded(speckled());
  EXPECT_LE(
      cv::norm(load_grey(folder.write("a.jpg", jpeg.substr(0, jpeg.size() - 2))), speckled(), cv::NORM_INF),
      1);
}

TEST(Source, RefusesWhatItCannotReadAndPrintsNothing) {
  const ScratchFolder folder;
  const ScratchFolder empty;
  std::string huge = encoded(speckled());
  huge.replace(huge.find("\xFF\xC0") + 5, 4, "\xF0\0\xF0\0"s);
  const std::map<std::string, std::string> causes{
      {folder / "absent.mp4", "No such file"},
      {empty.path(), "holds no photographs"},
      {folder.write("empty.jpg", ""), "is not a picture"},
      {folder.write("words.png", "words"), "is not a picture"},
      {folder.write("notes.txt", std::string(5000, 'x')), "is not a picture"},
      {folder.write("words.mp4", "words"), "is not a picture"},
      {folder.write("cut.jpg", encoded(speckled()).substr(0, 2000)), "cut short"},
      {folder.write("cut.png", encoded(speckled(), ".png").substr(0, 2000)), "cut short"},
      {folder.write("cut.tif", encoded(speckled(), ".tif").substr(0, 2000)), "is not a picture"},
      {folder.write("huge.jpg", huge), "million pixels"},
      {"9999", "There is no camera at /dev/video9999"},
      {"/dev/null", "is not a camera"}};
  testing::internal::CaptureStderr();
  for (const auto& cause : causes) {
    EXPECT_THAT(input_error_of([&] { open_source(cause.first); }), HasSubstr(cause.second));
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Source, GivesAFolderInNaturalOrderWithItsTimes) {
  const ScratchFolder folder;
  folder.write("Turn 10.JPG", with_exif(plain_jpeg(30), 1, "12:01:30"));
  folder.write("turn 2.jpg", with_exif(plain_jpeg(20), 1, "12:00:00"));
  folder.write("turn 1.jpg", plain_jpeg(10));
  folder.write("turn 11", plain_jpeg(40));
  folder.write("turn 3.jpg", "damaged");
  folder.write("._turn 1.jpg", "left by a Mac");
  folder.write("game.json", "{}");
  std::vector<std::string> warnings;
  const auto source =
      open_source(folder.path(), {.on_warning = [&](const std::string& text) { warnings.push_back(text); }});
  std::vector<std::tuple<int, int, double>> seen;
  for (const Frame& frame : all_frames(*source)) {
    EXPECT_TRUE(frame.is_photograph);
    seen.emplace_back(frame.index, level_of(frame), frame.time_s);
  }
  EXPECT_EQ(seen, (decltype(seen){{0, 10, 0}, {1, 20, 1}, {2, 30, 91}, {3, 40, 92}}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("turn 3.jpg")));
  EXPECT_FALSE(source->is_live());
}

std::filesystem::path write_video(const ScratchFolder& folder, int frames) {
  std::string bytes;
  for (int level = 0; level < frames; ++level) bytes += plain_jpeg(level);
  return folder.write("game: one.mjpeg", bytes);
}

TEST(Source, GivesEveryFrameOfAVideoAndLeavesKeptOnesAlone) {
  const ScratchFolder folder;
  const std::vector<Frame> frames = all_frames(*open_source(write_video(folder, 40)));
  ASSERT_EQ(frames.size(), 40);
  for (const Frame& frame : frames) {
    EXPECT_EQ(level_of(frame), frame.index);
    EXPECT_NEAR(frame.time_s, frame.index / 25.0, 1e-9);
  }
}

TEST(Source, UsesAFewBuffersOverAndOver) {
  const ScratchFolder folder;
  const auto source = open_source(write_video(folder, 100));
  std::set<const uchar*> buffers;
  while (const std::optional<Frame> frame = source->next()) buffers.insert(frame->grey.data);
  EXPECT_LE(buffers.size(), 4);
}

TEST(Source, StretchesVideoLevelsToTheFullRange) {
  const ScratchFolder folder;
  std::string video = "YUV4MPEG2 W16 H16 F10:1 C420\n";
  for (const int luma : {16, 235})
    video += "FRAME\n" + std::string(256, static_cast<char>(luma)) + std::string(128, '\x80');
  const std::vector<Frame> frames = all_frames(*open_source(folder.write("levels.y4m", video)));
  ASSERT_EQ(frames.size(), 2);
  EXPECT_EQ(level_of(frames[0]), 0);
  EXPECT_EQ(level_of(frames[1]), 255);
}

TEST(Source, ReadsAnMp4WithItsOwnTimes) {
  SKIP_WITHOUT_SHARED();
  const auto source = open_source(shared_path("footage/1080p-game-20mm/video.mp4"));
  for (int index = 0; index < 5; ++index) {
    const Frame frame = source->next().value_or(Frame{});
    EXPECT_EQ(frame.grey.size(), cv::Size(1920, 1080));
    EXPECT_DOUBLE_EQ(frame.time_s, index / 10.0);
  }
}

/// Serves MJPEG over HTTP on a free loopback port. `script` is given each connection and its number.
class StreamServer {
 public:
  explicit StreamServer(const std::function<void(int, int)>& script)
      : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* plain = reinterpret_cast<sockaddr*>(&address);
    EXPECT_TRUE(bind(listener_, plain, size) == 0 && listen(listener_, 4) == 0 &&
                getsockname(listener_, plain, &size) == 0);
    url = fmt::format("http://player:secret@127.0.0.1:{}/video", ntohs(address.sin_port));
    thread_ = std::jthread([this, script] {
      for (int count = 0, client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; ++count) {
        std::array<char, 4096> request{};
        recv(client, request.data(), request.size(), 0);
        write(client, "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n");
        script(client, count);
        close(client);
      }
    });
  }
  ~StreamServer() {
    refuse_connections();
    thread_.join();
    close(listener_);
  }

  void refuse_connections() const { shutdown(listener_, SHUT_RDWR); }

  static bool send_frames(int client, const std::string& jpeg, int count) {
    const std::string part = fmt::format(
        "--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n{}\r\n", jpeg.size(), jpeg);
    for (int sent = 0; sent < count; ++sent) {
      if (!write(client, part)) return false;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
  }

  /// Says nothing until the other end hangs up.
  static void stall(int client) {
    char byte = 0;
    recv(client, &byte, 1, 0);
  }

  std::string url;

 private:
  static bool write(int client, const std::string& bytes) {
    return send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
  }

  int listener_;
  std::jthread thread_;
};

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

}  // namespace
}  // namespace vedette::test
