#include "vision/source.h"

#include <map>
#include <set>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "tests/support/files.h"
#include "tests/vision/encoded_picture.h"

namespace vedette::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Source, RefusesWhatItCannotReadAndPrintsNothing) {
  const ScratchFolder folder;
  const ScratchFolder empty;
  const std::map<std::filesystem::path, std::string> causes{
      {folder / "absent.mp4", "No such file"},
      {empty.path(), "holds no photographs"},
      {folder.write("empty.jpg", ""), "is not a picture"},
      {folder.write("words.png", "words"), "is not a picture"},
      {folder.write("notes.txt", std::string(5000, 'x')), "is not a picture"},
      {folder.write("words.mp4", "words"), "is not a picture"},
      {folder.write("cut.jpg", encoded(speckled()).substr(0, 2000)), "cut short"},
      {folder.write("cut.png", encoded(speckled(), ".png").substr(0, 2000)), "cut short"},
      {folder.write("cut.tif", encoded(speckled(), ".tif").substr(0, 2000)), "cut short"},
      {"9999", "There is no camera"}};
  testing::internal::CaptureStderr();
  for (const auto& cause : causes) {
    EXPECT_THAT(input_error_of([&] { open_source(cause.first.string()); }), HasSubstr(cause.second));
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Source, RefusesTooManyPixelsFromTheHeaderAlone) {
  const ScratchFolder folder;
  const auto changed = [](const std::string& extension, std::size_t at, const std::string& sizes) {
    return encoded(speckled(), extension).replace(at, sizes.size(), sizes);
  };
  const std::string big = "\x2E\xE0";  // 12000.
  const std::string little = "\xE0\x2E";
  const std::string jpeg = changed(".jpg", encoded(speckled()).find("\xFF\xC0") + 5, big + big);
  const std::string riff = "RIFF\x20\0\0\0WEBP"s;
  const std::map<std::string, std::string> files{
      {"a.jpg", jpeg},
      {"a.png", changed(".png", 16, "\0\0"s + big + "\0\0"s + big)},
      {"a.bmp", changed(".bmp", 18, little + "\0\0\x20\xD1\xFF\xFF"s)},
      {"a.tif", tiff_header({12000, 12000}, 1)},
      {"lossless.webp", changed(".webp", 21, "\xFF\xFF\xFF\x0F")},
      {"lossy.webp", riff + "VP8 \x14\0\0\0\x10\0\0\x9D\x01\x2A"s + little + little + std::string(10, '\0')},
      {"extended.webp", riff + "VP8X\x0A"s + std::string(7, '\0') + little + '\0' + little + '\0' + "VP8L" +
                            std::string(6, '\0')},
      {"vast.pgm", "P5 2000000 2000000 255\n"},
      {"a.pgm", "P5\n# 1 by 1\n12000 12000\n255\n"},
      {"a.mjpeg", jpeg + jpeg},
      {"a.y4m", "YUV4MPEG2 W12000 H12000 F10:1 C420\nFRAME\n"}};
  for (const auto& file : files) {
    EXPECT_THAT(input_error_of([&] { open_source(folder.write(file.first, file.second).string()); }),
                HasSubstr(file.first + " has over 128 million pixels"));
  }
}

TEST(Source, ReadsPicturesWhoseHeadersAreUnusual) {
  const ScratchFolder folder;
  const std::string overstated = encoded(cv::Mat1b(48, 64, 70), ".bmp").replace(2, 4, "\0\0\x10\0"s);
  for (const std::string& bytes : {overstated, "P5 64 48 255 " + std::string(std::size_t{64} * 48, 70)})
    EXPECT_EQ(level_of(open_source(folder.write("picture", bytes).string())->next().value_or(Frame{})), 70);
}

TEST(Source, TakesNamesWithSpacesAndInAnyScript) {
  const ScratchFolder folder;
  for (const std::string name : {"Québec 1690", "поле боя", "関ヶ原", "معركة", "100%d [a] #1"}) {
    std::filesystem::create_directory(folder / name);
    for (const auto& path : {folder.write(fmt::format("{0}/{0}.jpg", name), plain_jpeg(70)), folder / name,
                             folder.write(name + ".mjpeg", plain_jpeg(70) + plain_jpeg(70))}) {
      EXPECT_EQ(level_of(open_source(path.string())->next().value_or(Frame{})), 70) << path;
    }
  }
}

TEST(Source, GoesOnWhenAVideosFramesAreDamagedOrChangeSize) {
  const ScratchFolder folder;
  const std::string video = plain_jpeg(10) + encoded(speckled()).substr(0, 2000) + "\xFF\xD9" +
                            plain_jpeg(20, {200, 90}) + plain_jpeg(30);
  std::vector<std::string> warnings;
  const auto source = open_source(folder.write("a.mjpeg", video).string(),
                                  {.on_warning = [&](const std::string& text) { warnings.push_back(text); }});
  std::vector<std::pair<int, int>> seen;
  for (const Frame& frame : all_frames(*source)) seen.emplace_back(level_of(frame), frame.grey.cols);
  EXPECT_EQ(seen, (decltype(seen){{10, 64}, {20, 200}, {30, 64}}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("damaged frames")));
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
  const auto source = open_source(folder.path().string(),
                                  {.on_warning = [&](const std::string& text) { warnings.push_back(text); }});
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
  const std::vector<Frame> frames = all_frames(*open_source(write_video(folder, 40).string()));
  ASSERT_EQ(frames.size(), 40);
  for (const Frame& frame : frames) {
    EXPECT_EQ(level_of(frame), frame.index);
    EXPECT_NEAR(frame.time_s, frame.index / 25.0, 1e-9);
  }
}

TEST(Source, KeepsAVideosTimeGoingWhenItsClockJumps) {
  const ScratchFolder folder;
  const std::string jpeg = plain_jpeg(50);
  std::string video =
      "DKIF\0\0\x20\0MJPG\x40\0\x30\0"s + little_endian(10) + little_endian(1) + std::string(8, '\0');
  for (const int tenths : {0, 1, 2, 3, 23, 36'000, 36'001, 5, 6})
    video += little_endian(jpeg.size()) + little_endian(tenths) + little_endian(0) + jpeg;
  std::vector<double> times_s;
  for (const Frame& frame : all_frames(*open_source(folder.write("a.ivf", video).string())))
    times_s.push_back(frame.time_s);
  EXPECT_THAT(times_s,
              testing::Pointwise(testing::DoubleNear(1e-6), {0.0, 0.1, 0.2, 0.3, 2.3, 2.4, 2.5, 2.6, 2.7}));
}

TEST(Source, UsesAFewBuffersOverAndOver) {
  const ScratchFolder folder;
  const auto source = open_source(write_video(folder, 100).string());
  std::set<const uchar*> buffers;
  while (const std::optional<Frame> frame = source->next()) buffers.insert(frame->grey.data);
  EXPECT_LE(buffers.size(), 4);
}

TEST(Source, StretchesVideoLevelsToTheFullRange) {
  const ScratchFolder folder;
  std::string video = "YUV4MPEG2 W16 H16 F10:1 C420\n";
  for (const int luma : {16, 235})
    video += "FRAME\n" + std::string(256, static_cast<char>(luma)) + std::string(128, '\x80');
  const std::vector<Frame> frames = all_frames(*open_source(folder.write("levels.y4m", video).string()));
  ASSERT_EQ(frames.size(), 2);
  EXPECT_EQ(level_of(frames[0]), 0);
  EXPECT_EQ(level_of(frames[1]), 255);
}

TEST(Source, ReadsAnMp4WithItsOwnTimes) {
  SKIP_WITHOUT_SHARED();
  const auto source = open_source(shared_path("footage/1080p-game-20mm/video.mp4").string());
  for (int index = 0; index < 5; ++index) {
    const Frame frame = source->next().value_or(Frame{});
    EXPECT_EQ(frame.grey.size(), cv::Size(1920, 1080));
    EXPECT_DOUBLE_EQ(frame.time_s, index / 10.0);
  }
}

}  // namespace
}  // namespace vedette::test
