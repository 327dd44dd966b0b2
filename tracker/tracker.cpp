#include "tracker/tracker.h"

#include <algorithm>
#include <set>

#include <opencv2/core.hpp>

#include "calibration/picture_quality.h"
#include "calibration/table/calibrate_table.h"
#include "calibration/table/marker_map.h"
#include "model/error.h"
#include "tracker/camera_watch.h"
#include "tracker/frame_clock.h"
#include "tracker/identify.h"
#include "tracker/stage_pictures.h"
#include "vision/fit/parallel.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

// Every part of the table is searched once in this many frames,
constexpr int kFramesPerSweep = 32;
// and every stand's code read anew once in this many.
constexpr int kFramesPerReread = 64;

/// To the camera, a token is a unit of one stand. They come after the real units.
Game with_tokens_as_units(Game game) {
  for (const Token& token : game.tokens) game.units.push_back({.stands = {token.card}});
  return game;
}

std::vector<StandTrack> tracks_of(const Game& game) {
  std::vector<StandTrack> tracks;
  for (std::size_t unit = 0; unit < game.units.size(); ++unit) {
    for (const Stand& stand : game.units[unit].stands) tracks.emplace_back(stand, static_cast<int>(unit));
  }
  return tracks;
}

bool has_size_of(const Lens& lens, const cv::Mat& picture) {
  return lens.width == picture.cols && lens.height == picture.rows;
}

/// A held stand cannot be where another is seen.
void lose_displaced(std::span<StandTrack> tracks) {
  for (StandTrack& held : tracks) {
    if (!held.pose() || held.pose()->state != StandState::kHeld || held.fit() != nullptr) continue;
    const double reach_mm = std::min(held.stand().width_mm, held.stand().depth_mm) / 2;
    const auto in_its_place = [&](const StandTrack& other) {
      return other.pose() && other.pose()->state == StandState::kSeen &&
             distance(other.pose()->pose.position_mm, held.pose()->pose.position_mm) < reach_mm;
    };
    if (std::any_of(tracks.begin(), tracks.end(), in_its_place)) held.lose();
  }
}

}  // namespace

class Tracker::Pipeline {
 public:
  Pipeline(Game game, TrackerOptions options)
      : game_(with_tokens_as_units(std::move(game))),
        options_(std::move(options)),
        dictionary_(load_dictionary(game_.dictionary)),
        reader_(dictionary_),
        tracks_(tracks_of(game_)),
        identifier_(tracks_, static_cast<int>(dictionary_.codes.size())) {
    if (!options_.calibration) return;
    adopt(*options_.calibration);
    pyramid_.resize(calibration_->camera.lens.width, calibration_->camera.lens.height);
  }

  const std::optional<TableCalibration>& calibration() const { return calibration_; }

  const Tracked& update(const Frame& frame) {
    tracked_.warnings.clear();
    tracked_.knocked = false;
    tracked_.calibrated = frames_ == 0 && calibration_;
    is_photograph_ = frame.is_photograph;
    time_s_ = is_photograph_ ? frame.time_s : clock_.tick(frame.time_s);
    if (clock_.jumped())
      say_once(
          "The camera's clock jumped, or it missed some of the game: check any unit that has just moved.");
    if (frames_ == 0 && options_.calibration)
      require_same_size(calibration_->camera.lens, frame.grey, "calibration");

    if (place_camera(frame.grey)) {
      tracked_.problem.clear();
      if (!has_been_lit_ && (tracked_.calibrated || frames_ % kFramesPerSweep == 0))
        has_been_lit_ = light_problem(frame.grey).empty();
      search();
      for (StandTrack& track : tracks_) track.conclude(view());
      lose_displaced(std::span(tracks_).first(stand_count()));
    } else {
      for (StandTrack& track : tracks_) track.hold();
      squares_ = {};
      search_everywhere_ = true;
    }
    ++frames_;
    if (!options_.stages_folder.empty() && is_calibrated_for(frame.grey)) {
      write_stage_pictures(options_.stages_folder, frame.index, view(), *search_, squares_, tracks_);
    }

    list_poses(frame);
    return tracked_;
  }

 private:
  std::size_t stand_count() const { return tracks_.size() - game_.tokens.size(); }

  void list_poses(const Frame& frame) {
    PoseFrame& poses = tracked_.poses;
    poses.frame = frame.index;
    poses.time_s = frame.time_s;
    poses.is_photograph = frame.is_photograph;
    for (std::vector<StandPose>* list : {&poses.stands, &poses.tokens, &poses.lifted}) list->clear();
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const StandTrack& track = tracks_[i];
      if (track.pose()) (i < stand_count() ? poses.stands : poses.tokens).push_back(*track.pose());
      if (track.lifted() && i < stand_count()) poses.lifted.push_back(*track.lifted());
    }
  }

  TableView view() const {
    return {game_, *calibration_, *error_, reader_, pyramid_, changes_, time_s_, is_photograph_};
  }

  /// Takes up a camera. The stands are expected where they were.
  void adopt(const TableCalibration& calibration) {
    const Camera& camera = calibration.camera;
    // The search's tiles are only where it starts from, so they serve until the camera has really moved.
    const auto moved_px = [&](Vec3 point_mm) {
      return distance(camera.project(point_mm), searched_with_.project(point_mm));
    };
    if (!search_ || moved_px({}) + moved_px({game_.table.width_mm, game_.table.depth_mm, 0}) > 6) {
      search_.emplace(camera, stand_search_areas(game_, camera, reader_.side() + 2), reader_);
      searched_with_ = camera;
    }
    calibration_ = calibration;
    tracked_.calibrated = true;
    // A survey is made once, so that the table's frame stays put.
    options_.surveyed = options_.surveyed || needs_survey(game_.table);
    game_.table = with_surveyed(game_.table, calibration.table_markers);
    error_.emplace(calibration);
    for (StandTrack& track : tracks_) track.camera_moved(view());
    if (watch_) {
      watch_->camera_moved(view());
    } else {
      watch_.emplace(view());
    }
    search_everywhere_ = true;
  }

  void look_at(const cv::Mat& grey) {
    if (calibration_->mirrored) cv::flip(grey, flipped_, 1);
    pyramid_.build(calibration_->mirrored ? flipped_ : grey);
    changes_.update(pyramid_);
  }

  void follow_markers() {
    const TableView now = view();
    watch_->follow(now);
    for_each_in_parallel(static_cast<int>(tracks_.size()), 16, [&](int i) {
      tracks_[i].follow(now, is_photograph_ || (frames_ + i) % kFramesPerReread == 0);
    });
  }

  bool is_calibrated_for(const cv::Mat& grey) const {
    return calibration_ && has_size_of(calibration_->camera.lens, grey) &&
           std::min(grey.cols, grey.rows) >= FramePyramid::kSmallestSidePx;
  }

  /// Follows the markers through this frame, solving the camera first or again if need be. False if it is not
  /// known where the camera is, or nothing can be seen.
  bool place_camera(const cv::Mat& grey) {
    const bool same_size = is_calibrated_for(grey);
    if (same_size) {
      look_at(grey);
      follow_markers();
      const std::optional<bool> steady = watch_->camera_is_steady(view(), tracks_);
      if (steady.value_or(false)) {
        attempts_ = 0;
        return true;
      }
      // The noise of a dark picture is slow to search. A black cloth, though, may always have looked so.
      if (std::string light = has_been_lit_ ? light_problem(grey) : ""; !light.empty()) {
        tracked_.problem = std::move(light);
        attempts_ = 0;
        return false;
      }
      // With no table markers to look for, a calibration file has to be taken on trust.
      if (!steady && game_.table.markers.empty()) return true;
    }
    // Solving takes several frames' time, so after the first few tries it is tried once a second.
    if (!is_photograph_ && attempts_ >= 5 && time_s_ - last_attempt_s_ < 1) return false;
    ++attempts_;
    last_attempt_s_ = time_s_;
    return solve_camera(grey, same_size);
  }

  bool solve_camera(const cv::Mat& grey, bool same_size) {
    const bool from_file = options_.calibration && tracked_.poses.stands.empty();
    const std::optional<Camera> before = calibration_ ? std::optional(calibration_->camera) : std::nullopt;
    const bool same_camera = same_size && (!is_photograph_ || options_.calibration);
    if (!(same_camera && solve_from_old_places()) && !calibrate(grey, same_camera)) {
      if (!from_file || !same_size || !light_problem(grey).empty()) return false;
      say_once(
          "Too few table markers are in view to check the calibration file: uncover them if the camera may "
          "have moved.");
      search_everywhere_ = true;
      return true;
    }
    if (from_file) {
      say_once("The camera has moved since the calibration file was made, and has been placed again.");
    } else if (before && !is_photograph_) {
      tracked_.knock = describe_knock(*before, calibration_->camera, game_.table);
      tracked_.knocked = !tracked_.knock.empty();
    }
    attempts_ = 0;
    follow_markers();
    return true;
  }

  void say_once(const std::string& warning) {
    constexpr std::size_t kMostWarnings = 200;  // Those with a figure in them differ each time.
    if (said_.size() < kMostWarnings && said_.insert(warning).second) tracked_.warnings.push_back(warning);
  }

  bool solve_from_old_places() {
    const std::optional<Camera> camera = watch_->solve_again(view(), tracks_);
    if (!camera) return false;
    TableCalibration calibration = *calibration_;
    calibration.camera = *camera;
    adopt(calibration);
    return true;
  }

  bool calibrate(const cv::Mat& grey, bool same_camera) {
    TableOptions options{options_.lens, options_.camera_height_mm, options_.surveyed};
    if (calibration_ && options.lens && !has_size_of(*options.lens, grey)) options.lens.reset();
    if (!options.lens && same_camera && !calibration_->mirrored) options.lens = calibration_->camera.lens;
    TableSummary summary;
    try {
      summary = calibrate_table(grey, game_, dictionary_, options);
    } catch (const InputError& error) {
      if (frames_ == 0) throw;
      summary.problem = error.what();
    }
    tracked_.problem = summary.problem;
    if (!summary.calibration) return false;
    for (const std::string& warning : summary.warnings) say_once(warning);
    watch_.reset();
    search_.reset();
    adopt(*summary.calibration);
    look_at(grey);
    return true;
  }

  void search() {
    known_.clear();
    watch_->add_fits(known_);
    bool missing = false;
    for (const StandTrack& track : tracks_) {
      if (track.fit() != nullptr) known_.push_back(*track.fit());
      missing = missing || track.fit() == nullptr;
    }
    search_everywhere_ = search_everywhere_ || is_photograph_;
    squares_ = search_->search(
        pyramid_,
        [this, missing](int tile, const PixelBox& box) {
          return search_everywhere_ || (frames_ + tile) % kFramesPerSweep == 0 ||
                 (missing && changes_.changed(box));
        },
        known_);
    search_everywhere_ = false;
    identifier_.identify(view(), squares_, tracks_, tracked_.warnings);
  }

  Game game_;
  TrackerOptions options_;
  Dictionary dictionary_;
  CodeReader reader_;
  std::vector<StandTrack> tracks_;
  Identifier identifier_;

  std::optional<TableCalibration> calibration_;
  std::optional<CalibrationError> error_;
  std::optional<CameraWatch> watch_;
  std::optional<SquareSearch> search_;
  Camera searched_with_;
  int attempts_ = 0;  ///< At solving the camera, since it was last known.
  double last_attempt_s_ = 0;
  bool has_been_lit_ = false;

  cv::Mat flipped_;
  FramePyramid pyramid_;
  ChangeMap changes_;
  std::vector<MarkerFit> known_;
  std::span<const Square> squares_;
  bool search_everywhere_ = true;

  int frames_ = 0;
  FrameClock clock_;
  double time_s_ = 0;
  bool is_photograph_ = false;
  std::set<std::string> said_;
  Tracked tracked_;
};

Tracker::Tracker(const Game& game, TrackerOptions options)
    : pipeline_(std::make_unique<Pipeline>(game, std::move(options))) {}

Tracker::~Tracker() = default;

const Tracked& Tracker::update(const Frame& frame) { return pipeline_->update(frame); }

const std::optional<TableCalibration>& Tracker::calibration() const { return pipeline_->calibration(); }

}  // namespace vedette
