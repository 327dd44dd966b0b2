#include "tests/support/files.h"
#include "tests/vision/hdr_signal.h"
#include "tests/vision/heic_file.h"
#include "vision/photograph.h"

namespace vedette::test {
namespace {

using testing::HasSubstr;

/// Smooth, and unlike itself when turned or mirrored. Its sides are no whole number of tiles.
cv::Mat3b colour_wash() {
  const cv::Mat3b corners({2, 2}, {{40, 40, 200}, {60, 220, 90}, {200, 60, 40}, {210, 200, 200}});
  cv::Mat3b wash;
  cv::resize(corners, wash, {150, 100});
  return wash;
}

Frame frame_from(const std::string& bytes) {
  Frame frame;
  read_photograph_into(bytes, "IMG_1.HEIC", frame);
  return frame;
}

void expect_picture(const Frame& frame, const cv::Mat& colour) {
  ASSERT_EQ(frame.grey.size(), colour.size());
  EXPECT_LE(cv::norm(frame.grey, frame_of(colour).grey, cv::NORM_INF), 3);
  EXPECT_LE(cv::norm(colour_of(frame), colour, cv::NORM_INF), 8);
}

TEST(Heic, IsReadWholeOrInTilesOfEightBitsOrTen) {
  for (const int bits : {8, 10}) {
    SCOPED_TRACE(bits);
    expect_picture(frame_from(plain_heic(heic_levels(colour_wash(), bits), {.bits = bits})), colour_wash());
    expect_picture(frame_from(tiled_heic(heic_levels(colour_wash(), bits), {.bits = bits})), colour_wash());
  }
}

TEST(Heic, IsTurnedByItsBoxesAndNotAgainByItsTags) {
  cv::Mat turned = colour_wash();
  for (char quarters = 0; quarters < 4; ++quarters) {
    SCOPED_TRACE(int{quarters});
    HeicLayout layout{.tile_px = 128, .turns = {box("irot", {quarters})}, .tags = exif_tags(6)};
    expect_picture(frame_from(tiled_heic(heic_levels(colour_wash()), layout)), turned);
    const auto axis = static_cast<char>(quarters % 2);
    layout.turns.push_back(box("imir", {axis}));
    cv::Mat mirrored;
    cv::flip(turned, mirrored, axis);
    expect_picture(frame_from(tiled_heic(heic_levels(colour_wash()), layout)), mirrored);
    cv::rotate(turned.clone(), turned, cv::ROTATE_90_COUNTERCLOCKWISE);
  }
}

TEST(Heic, GivesItsTimeAndFocalLengthWithOrWithoutAGainMap) {
  for (const bool has_gain_map : {false, true}) {
    HeicLayout layout{
        .tile_px = 192, .tags = exif_tags(1, "12:00:07", "+01:00"), .has_gain_map = has_gain_map};
    const Frame frame = frame_from(tiled_heic(heic_levels(colour_wash()), layout));
    expect_picture(frame, colour_wash());
    ASSERT_TRUE(frame.is_photograph && frame.taken);
    EXPECT_EQ(frame.taken->clock_s, 1717243207);
    EXPECT_EQ(frame.taken->utc_offset_s, 3600);
    layout.tags = number_tags({{kFilmFocalTag, 27}});
    EXPECT_NEAR(frame_from(tiled_heic(heic_levels(colour_wash()), layout)).focal.value_or(0), 27.0 / 36,
                0.001);
  }
}

TEST(Heic, InHdrIsToneMapped) {
  for (const int transfer : {kPqTransfer, kHlgTransfer}) {
    const cv::Mat3w levels(64, 64, cv::Vec3w(cvRound(1023 * hdr_signal(60, transfer)), 512, 512));
    const Frame frame = frame_from(tiled_heic(levels, {.bits = 10, .transfer = transfer}));
    expect_picture(frame, cv::Mat3b(64, 64, cv::Vec3b::all(shown_level(60))));
  }
}

TEST(Heic, IsKnownByItsBytesWhateverItsName) {
  const ScratchFolder folder;
  folder.write("2.HEIF", plain_heic(heic_levels(colour_wash())));
  folder.write("1", plain_heic(heic_levels(colour_wash())));
  const std::vector<Frame> frames = all_frames(*open_source(folder.path().string()));
  ASSERT_EQ(frames.size(), 2);
  for (const Frame& frame : frames) expect_picture(frame, colour_wash());
}

TEST(Heic, ThatIsCutShortAnywhereIsRefusedWithoutANoise) {
  for (const std::string& file :
       {plain_heic(heic_levels(colour_wash())), tiled_heic(heic_levels(colour_wash()))}) {
    testing::internal::CaptureStderr();
    for (std::size_t length = 12; length < file.size(); length += 37) {
      EXPECT_THAT(input_error_of([&] { frame_from(file.substr(0, length)); }),
                  HasSubstr("IMG_1.HEIC is cut short or damaged"))
          << length;
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  }
}

TEST(Heic, IsRefusedForTooManyPixelsWhereverItClaimsThem) {
  const std::string file = tiled_heic(heic_levels(colour_wash()));
  const std::string size = big_endian(150) + big_endian(100);
  for (const std::size_t at : {file.find(size), file.rfind(size)}) {
    for (const int side : {12'000, 2'000'000}) {
      const std::string huge = std::string(file).replace(at, 8, big_endian(side) + big_endian(side));
      EXPECT_THAT(input_error_of([&] { frame_from(huge); }), HasSubstr("has over 128 million pixels")) << at;
    }
  }
}

}  // namespace
}  // namespace vedette::test
