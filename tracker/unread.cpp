#include "tracker/unread.h"

#include <algorithm>
#include <array>
#include <deque>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "calibration/picture_quality.h"
#include "calibration/planning/expected_error.h"
#include "vision/fit/pyramid.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

struct CauseWords {
  const char* name;
  const char* cause;
  const char* cure;
};

constexpr std::array<CauseWords, 8> kCauseWords{
    {{"too_bright", "it is too bright", "dim the lights, or shade the table"},
     {"too_dark", "it is too dark", "put more lights on"},
     {"blur", "the picture is blurred", "focus the camera, wipe its lens and steady its mount"},
     {"glare", "the markers shine", "move the lamp to one side, or give them matt varnish"},
     {"too_small", "the markers look too small", "lower the camera, or print them larger"},
     {"out_of_view", "that part of the table is out of view", "raise the camera, or aim it again"},
     {"hidden", "figures or scenery are in the way", "uncover the markers, or place the unit by hand"},
     {"absent", "figures hide the markers, or they are not yet on the table",
      "put every marker where the camera can see it"}}};

const CauseWords& words_of(UnreadCause cause) { return kCauseWords.at(static_cast<std::size_t>(cause)); }

/// One camera's picture, asked about places on the table.
class PictureExaminer {
 public:
  PictureExaminer(const CameraPicture& picture, const Table& table, const Dictionary& dictionary)
      : calibration_(*picture.calibration), dictionary_(dictionary), cells_(dictionary.side + 2) {
    if (calibration_.mirrored) {
      cv::flip(picture.frame.grey, grey_, 1);
    } else {
      grey_ = picture.frame.grey;
    }
    pyramid_.build(grey_);
    std::vector<PictureQuality> measured;
    for (const TableMarker& marker : markers_as_found(table, calibration_.table_markers)) {
      if (const std::optional<PictureQuality> quality =
              measure(marker.id, marker.pose, marker.height_mm, marker.size_mm * calibration_.print_scale))
        measured.push_back(*quality);
    }
    overall_ = pooled(measured);
  }

  /// How wide a marker would look; 0 unless all of it is in view.
  double width_px(Vec3 centre_mm, double size_mm) const {
    const bool is_in_view = std::ranges::all_of(std::array{0, 90, 180, 270}, [&](int heading_deg) {
      return camera()
          .project_if_in_view(centre_mm + at_height(direction(heading_deg) * size_mm * 0.6, 0))
          .has_value();
    });
    return is_in_view ? px_per_mm_at(camera(), centre_mm) * size_mm : 0;
  }

  /// For a stand whose marker is in view.
  UnreadCause cause_at(const Stand& stand, const StandPose& at) const {
    const Pose pose = stand.marker_pose(at.pose);
    const Vec3 centre_mm = at_height(pose.position_mm, at.z_mm + stand.marker_height_mm);
    const double marker_px = width_px(centre_mm, stand.marker_mm);
    if (const std::optional<UnreadCause> fault = fault_for(marker_px)) return *fault;
    if (const std::optional<UnreadCause> fault = light_fault_near(camera().project(centre_mm), marker_px))
      return *fault;
    // If the pattern is there, nothing covers it.
    constexpr double kMostNoise = 0.2;
    const std::optional<PictureQuality> own =
        measure(stand.marker, pose, centre_mm.z, stand.marker_mm * calibration_.print_scale);
    if (!own || own->noise > kMostNoise) return UnreadCause::kHidden;
    return light_fault_of(*own).value_or(UnreadCause::kHidden);
  }

  /// What is wrong with the whole picture, for markers of this width.
  std::optional<UnreadCause> fault_for(double marker_px) const {
    constexpr double kSharpPx = 1.05;
    constexpr double kMostBlurCells = 0.55;
    const double six_cells_px = marker_px * 6 / cells_;
    if (overall_) {
      if (const std::optional<UnreadCause> fault = light_fault_of(*overall_); fault) return fault;
    } else if (const std::optional<UnreadCause> fault = light_fault_in(grey_); fault) {
      return fault;
    }
    if (six_cells_px < (kFewestMarkerPx + kAmpleMarkerPx) / 2 - 0.5) return UnreadCause::kTooSmall;
    if (overall_ && overall_->blur_px > std::max(kSharpPx, kMostBlurCells * marker_px / cells_))
      return UnreadCause::kBlur;
    return std::nullopt;
  }

 private:
  const Camera& camera() const { return calibration_.camera; }

  std::optional<PictureQuality> measure(int id, const Pose& pose, double z_mm, double size_mm) const {
    if (id < 0 || id >= std::ssize(dictionary_.codes) ||
        width_px(at_height(pose.position_mm, z_mm), size_mm) == 0)
      return std::nullopt;
    return marker_quality(pyramid_, warp_of(camera(), pose, z_mm, size_mm / cells_), dictionary_, id);
  }

  static std::optional<UnreadCause> light_fault_of(const PictureQuality& quality) {
    if (quality.burnt > 0.4 && quality.ink > 0.12) return UnreadCause::kTooBright;
    if (quality.paper < 0.06) return UnreadCause::kTooDark;
    if (quality.ink > 0.42) return UnreadCause::kGlare;
    return std::nullopt;
  }

  /// For where no marker can be measured.
  static std::optional<UnreadCause> light_fault_in(const cv::Mat& grey) {
    constexpr int kBurntGrey = 248;
    constexpr int kReadableGrey = 40;
    if (cv::countNonZero(grey >= kBurntGrey) > 0.45 * grey.total()) return UnreadCause::kTooBright;
    if (cv::countNonZero(grey >= kReadableGrey) < 0.005 * grey.total()) return UnreadCause::kTooDark;
    return std::nullopt;
  }

  std::optional<UnreadCause> light_fault_near(Vec2 centre_px, double marker_px) const {
    const auto fault_within = [&](double reach_px) {
      const int reach = cvCeil(reach_px);
      const cv::Rect box(cvRound(centre_px.x) - reach, cvRound(centre_px.y) - reach, 2 * reach, 2 * reach);
      return light_fault_in(grey_(box & cv::Rect({}, grey_.size())));
    };
    if (fault_within(marker_px / 2) == UnreadCause::kTooBright) return UnreadCause::kTooBright;
    // A hat or a sleeve is dark too, but not so far about.
    if (fault_within(marker_px * 4) == UnreadCause::kTooDark) return UnreadCause::kTooDark;
    return std::nullopt;
  }

  const TableCalibration& calibration_;
  const Dictionary& dictionary_;
  int cells_;
  cv::Mat grey_;
  FramePyramid pyramid_;
  std::optional<PictureQuality> overall_;  ///< Of the table's markers.
};

class CauseFinder {
 public:
  CauseFinder(const Game& game, std::span<const CameraPicture> pictures, bool has_other_cameras)
      : table_(game.table), dictionary_(load_dictionary(game.dictionary)) {
    for (const CameraPicture& picture : pictures) {
      const cv::Mat& grey = picture.frame.grey;
      const bool is_usable = picture.calibration && grey.cols == picture.calibration->camera.lens.width &&
                             grey.rows == picture.calibration->camera.lens.height &&
                             std::min(grey.cols, grey.rows) >= FramePyramid::kSmallestSidePx;
      if (is_usable) examiners_.emplace_back(picture, game.table, dictionary_);
    }
    has_every_picture_ = !has_other_cameras && !pictures.empty() && examiners_.size() == pictures.size();
  }

  UnreadCause cause_of(const UnreadStand& unread) const {
    const Stand& stand = unread.stand;
    if (!unread.last_seen) return cause_anywhere(stand);
    const Vec2 marker_mm = stand.marker_pose(unread.last_seen->pose).position_mm;
    const Sight sight =
        best_sight(at_height(marker_mm, unread.last_seen->z_mm + stand.marker_height_mm), stand);
    if (sight.examiner != nullptr) return sight.examiner->cause_at(stand, *unread.last_seen);
    return has_every_picture_ ? UnreadCause::kOutOfView : UnreadCause::kHidden;
  }

 private:
  struct Sight {
    const PictureExaminer* examiner = nullptr;
    double marker_px = 0;
  };

  Sight best_sight(Vec3 point_mm, const Stand& stand) const {
    Sight best;
    for (const PictureExaminer& examiner : examiners_) {
      const double marker_px = examiner.width_px(point_mm, stand.marker_mm);
      if (marker_px > best.marker_px) best = {&examiner, marker_px};
    }
    return best;
  }

  /// A stand that has never been seen is likeliest to be where it could not be, if much of the table is so.
  UnreadCause cause_anywhere(const Stand& stand) const {
    constexpr int kSpotsEachWay = 10;
    constexpr int kFewestSpots = 8;
    std::array<int, kCauseWords.size()> spots{};
    for (int column = 0; column < kSpotsEachWay; ++column) {
      for (int row = 0; row < kSpotsEachWay; ++row) {
        const Vec2 spot_mm =
            Vec2{(column + 0.5) * table_.width_mm, (row + 0.5) * table_.depth_mm} / kSpotsEachWay;
        const Sight sight = best_sight(at_height(spot_mm, 0), stand);
        if (sight.examiner == nullptr) {
          spots.at(static_cast<std::size_t>(UnreadCause::kOutOfView)) += has_every_picture_ ? 1 : 0;
        } else if (const std::optional<UnreadCause> fault = sight.examiner->fault_for(sight.marker_px)) {
          ++spots.at(static_cast<std::size_t>(*fault));
        }
      }
    }
    const auto* const most = std::ranges::max_element(spots);
    return *most < kFewestSpots ? UnreadCause::kAbsent : static_cast<UnreadCause>(most - spots.begin());
  }

  const Table& table_;
  Dictionary dictionary_;
  std::deque<PictureExaminer> examiners_;
  bool has_every_picture_ = false;
};

}  // namespace

std::string_view cause_name(UnreadCause cause) { return words_of(cause).name; }

UnreadCause likeliest_cause(std::span<const UnreadStand> unread, const Game& game,
                            std::span<const CameraPicture> pictures, bool has_other_cameras) {
  constexpr std::size_t kMostExamined = 15;
  const CauseFinder finder(game, pictures, has_other_cameras);
  const std::size_t examined = std::min(unread.size(), kMostExamined);
  std::array<int, kCauseWords.size()> votes{};
  for (std::size_t i = 0; i < examined; ++i)
    ++votes.at(static_cast<std::size_t>(finder.cause_of(unread[i * unread.size() / examined])));
  return static_cast<UnreadCause>(std::ranges::max_element(votes) - votes.begin());
}

std::string unit_names(std::span<const UnreadStand> unread, const Game& game, std::size_t most) {
  std::vector<std::size_t> units;
  for (const UnreadStand& each : unread) {
    if (std::ranges::count(units, each.unit) == 0) units.push_back(each.unit);
  }
  if (units.size() > most) return fmt::format("{} units", units.size());
  std::string names;
  for (std::size_t i = 0; i < units.size(); ++i)
    names += (i == 0 ? "" : i + 1 < units.size() ? ", " : " and ") + game.units[units[i]].name;
  return names;
}

std::string unread_sentence(std::span<const UnreadStand> unread, std::size_t expected, const Game& game,
                            UnreadCause cause) {
  const std::string count =
      expected == 1 ? "The one stand" : fmt::format("{} of the {} stands", unread.size(), expected);
  return fmt::format("{} {} unread, in {}. Most likely {}: {}.", count, unread.size() == 1 ? "is" : "are",
                     unit_names(unread, game, 3), words_of(cause).cause, words_of(cause).cure);
}

}  // namespace vedette
