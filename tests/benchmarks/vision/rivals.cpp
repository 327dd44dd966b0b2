#include "tests/benchmarks/vision/rivals.h"

#include <algorithm>
#include <memory>
#include <set>

#include <apriltag/apriltag.h>
#include <apriltag/tag16h5.h>
#include <opencv2/imgproc.hpp>

#include "tests/vision/opencv_detector.h"

namespace vedette {
namespace {

/// AprilTag's tag16h5 family has the layout of a 4x4 ArUco marker, so only its codes need changing.
class AprilTag {
 public:
  AprilTag(const Dictionary& dictionary, int threads) {
    for (int id = 0; id < std::ssize(dictionary.codes); ++id) {
      std::uint64_t code = 0;
      for (std::uint32_t bit = 0; bit < family_->nbits; ++bit) {
        code =
            code << 1U | (dictionary.is_white(id, family_->bit_y[bit] - 1, family_->bit_x[bit] - 1) ? 1 : 0);
      }
      codes_.push_back(code);
    }
    aruco_family_.codes = codes_.data();
    aruco_family_.ncodes = codes_.size();
    apriltag_detector_add_family_bits(detector_.get(), &aruco_family_, /*bits_corrected=*/1);
    detector_->nthreads = threads;
    detector_->quad_decimate = 1;
    detector_->refine_edges = true;
    detector_->decode_sharpening = 0.75;
  }

  std::vector<DetectedMarker> detect(const cv::Mat& grey) {
    cv::Mat copy = grey.clone();  // It filters the picture in place.
    image_u8_t image{copy.cols, copy.rows, static_cast<int>(copy.step), copy.data};
    zarray_t* tags = apriltag_detector_detect(detector_.get(), &image);
    std::vector<DetectedMarker> markers(zarray_size(tags));
    for (int i = 0; i < zarray_size(tags); ++i) {
      apriltag_detection_t* tag = nullptr;
      zarray_get(tags, i, static_cast<void*>(&tag));
      markers[i].id = tag->id;
      // Its corners run the other way, from the bottom left, and its pixel centres are at a half.
      for (int k = 0; k < 4; ++k) markers[i].corners_px[k] = {tag->p[3 - k][0] - 0.5, tag->p[3 - k][1] - 0.5};
    }
    apriltag_detections_destroy(tags);
    return markers;
  }

 private:
  std::unique_ptr<apriltag_family_t, void (*)(apriltag_family_t*)> family_{tag16h5_create(), tag16h5_destroy};
  std::vector<std::uint64_t> codes_;
  apriltag_family_t aruco_family_ = *family_;
  std::unique_ptr<apriltag_detector_t, void (*)(apriltag_detector_t*)> detector_{apriltag_detector_create(),
                                                                                 apriltag_detector_destroy};
};

/// Both detectors read far more of the smallest markers once a picture is enlarged, up to `width_px`.
Rival enlarging(int width_px, const Rival& rival) {
  return {rival.name, [width_px, detect = rival.detect](const cv::Mat& grey) {
            const int scale = std::max(1, width_px / grey.cols);
            if (scale == 1) return detect(grey);
            cv::Mat enlarged;
            cv::resize(grey, enlarged, {}, scale, scale, cv::INTER_CUBIC);
            std::vector<DetectedMarker> markers = detect(enlarged);
            for (DetectedMarker& marker : markers) {
              for (Vec2& corner : marker.corners_px)
                corner = (corner + Vec2{0.5, 0.5}) / scale - Vec2{0.5, 0.5};
            }
            return markers;
          }};
}

struct RivalSighting {
  StandPose stand;
  double size_error = 0;  ///< As a share of the marker's size.
};

std::optional<RivalSighting> sight(const DetectedMarker& marker, const Stand& stand, const Camera& camera,
                                   double ground_mm) {
  std::array<Vec2, 4> corners;
  for (int k = 0; k < 4; ++k) {
    const std::optional<Vec2> corner =
        camera.on_plane(marker.corners_px[k], ground_mm + stand.marker_height_mm);
    if (!corner) return std::nullopt;
    corners[k] = *corner;
  }
  // The least-squares square: all four sides vote for its heading.
  const Vec2 forward = corners[0] + corners[1] - corners[2] - corners[3];
  const Vec2 right = corners[1] + corners[2] - corners[0] - corners[3];
  const Vec2 four_sides = forward - right_of(right);
  const Pose pose{(corners[0] + corners[1] + corners[2] + corners[3]) / 4, heading_of(four_sides)};
  return RivalSighting{
      {stand.marker, {pose.to_table(stand.marker_offset_mm * -1), pose.heading_deg}, ground_mm},
      std::abs(length(four_sides) / 4 / stand.marker_mm - 1)};
}

/// On the highest ground that the marker's rays meet, which hides any that is lower.
std::optional<RivalSighting> sight(const DetectedMarker& marker, const Stand& stand, const Game& game,
                                   const Camera& camera) {
  std::set<double, std::greater<>> heights_mm{0};
  for (const Terrain& piece : game.terrain) heights_mm.insert(piece.height_mm);
  for (const double ground_mm : heights_mm) {
    const std::optional<RivalSighting> sighting = sight(marker, stand, camera, ground_mm);
    if (sighting && ground_height_mm(game.terrain, sighting->stand.pose.position_mm) == ground_mm)
      return sighting;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Rival> make_rivals(const Dictionary& dictionary, int threads) {
  std::vector<Rival> rivals{
      {kOpenCvDefault, [=](const cv::Mat& grey) { return detect_with_opencv(grey, dictionary, false); }},
      enlarging(5760, {"OpenCV tuned",
                       [=](const cv::Mat& grey) { return detect_with_opencv(grey, dictionary, true); }})};
  if (dictionary.side == 4) {
    const auto april_tag = std::make_shared<AprilTag>(dictionary, threads);
    rivals.push_back(
        enlarging(3840, {"AprilTag 3", [=](const cv::Mat& grey) { return april_tag->detect(grey); }}));
  }
  return rivals;
}

std::vector<StandPose> place_stands(const std::vector<DetectedMarker>& markers, const Game& game,
                                    const Camera& camera, const Truth& heights) {
  constexpr double kWorstSizeError = 0.25;
  std::vector<StandPose> stands;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      const auto known = std::ranges::find(heights, stand.marker, &TrueStand::marker);
      RivalSighting best{.size_error = kWorstSizeError};
      for (const DetectedMarker& marker : markers) {
        if (marker.id != stand.marker) continue;
        const std::optional<RivalSighting> sighting = known != heights.end()
                                                          ? sight(marker, stand, camera, known->z_mm)
                                                          : sight(marker, stand, game, camera);
        if (sighting && sighting->size_error < best.size_error) best = *sighting;
      }
      if (best.size_error < kWorstSizeError) stands.push_back(best.stand);
    }
  }
  return stands;
}

}  // namespace vedette
