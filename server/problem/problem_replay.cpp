#include "server/problem/problem_replay.h"

#include <algorithm>
#include <set>

#include "model/error.h"
#include "tracker/looks/hand_held_camera.h"
#include "tracker/rig.h"

namespace vedette {
namespace {

bool has_pixels(const MomentPicture& picture) { return !picture.frame.grey.empty(); }

TrackerOptions options_of(const MomentPicture& picture, bool is_calibrated) {
  TrackerOptions options{picture.lens, picture.camera_height_mm};
  if (!is_calibrated || !picture.calibration) return options;
  const Lens& lens = picture.calibration->camera.lens;
  if (cv::Size(lens.width, lens.height) == picture.frame.grey.size())
    options.calibration = *picture.calibration;
  return options;
}

/// Fixed cameras, in the guide or in a game.
class RigReplay {
 public:
  RigReplay(const Game& game, Watching watching) : game_(game), watching_(watching) {}

  Tracked take(const TableMoment& moment) {
    constexpr double kFrameS = 1.0 / 30;
    const bool is_still = watching_ == Watching::kGuide || moment.pictures.front().frame.is_photograph;
    if (is_still || !rig_) {
      rig_.emplace(game_, std::vector<TrackerOptions>());
      cameras_.clear();
    }
    Tracked tracked;
    std::vector<Warning> warnings;
    // A camera that only surveyed the table looks again, once the others have done the same.
    const int looks = moment.pictures.size() > 1 ? 2 : 1;
    for (int round = 0; is_still ? round < looks : is_worth_watching(round, tracked); ++round) {
      time_s_ += kFrameS;
      const std::string refusal = look(moment, is_still);
      tracked = rig_->fuse(time_s_);
      warnings.insert(warnings.end(), tracked.warnings.begin(), tracked.warnings.end());
      if (refusal.empty()) continue;
      tracked.problem = refusal;
      break;
    }
    tracked.warnings = std::move(warnings);
    return tracked;
  }

 private:
  /// A live camera had each picture's stands before it for a while, and makes its slow search bit by bit.
  bool is_worth_watching(int frames, const Tracked& tracked) const {
    constexpr int kFramesToSettle = 15;
    constexpr int kFramesToSearchAll = 240;
    std::ptrdiff_t missing = -std::ranges::count(tracked.poses.stands, StandState::kSeen, &StandPose::state);
    for (const Unit& unit : game_.units) missing += std::ssize(unit.stands);
    return frames < (missing > 0 && tracked.problem.empty() ? kFramesToSearchAll : kFramesToSettle);
  }

  /// Returns why a picture could not be used, if one could not.
  std::string look(const TableMoment& moment, bool is_still) {
    std::string refusal;
    for (const MomentPicture& picture : moment.pictures) {
      if (!has_pixels(picture)) continue;
      if (cameras_.insert(picture.camera).second)
        rig_->add(picture.camera, options_of(picture, watching_ == Watching::kGame),
                  moment.pictures.size() == 1);
      Frame frame = picture.frame;
      frame.time_s = time_s_;
      frame.is_photograph = is_still;
      try {
        rig_->look({&frame, 1}, time_s_, picture.camera);
      } catch (const InputError& error) {
        refusal = error.what();
      }
    }
    return refusal;
  }

  const Game& game_;
  Watching watching_;
  std::optional<Rig> rig_;
  std::set<std::string> cameras_;
  double time_s_ = 0;
};

/// It knows where the table markers had been found, but nothing of the photographs before these.
class HandHeldReplay {
 public:
  explicit HandHeldReplay(const Game& game) : game_(game) {}

  Tracked take(const TableMoment& moment) {
    const MomentPicture& picture = moment.pictures.front();
    if (!camera_) {
      camera_.emplace(game_, picture.lens);
      if (picture.calibration) camera_->resume({}, *picture.calibration);
      zero_utc_s_ = moment.utc_s;
    }
    Frame frame = picture.frame;
    frame.time_s = moment.utc_s - zero_utc_s_;
    try {
      return has_pixels(picture) ? *camera_->take(std::move(frame)).frame : Tracked();
    } catch (const InputError& error) {
      return {.problem = error.what()};
    }
  }

 private:
  const Game& game_;
  std::optional<HandHeldCamera> camera_;
  double zero_utc_s_ = 0;
};

}  // namespace

std::vector<std::optional<Tracked>> replay_moments(const ProblemAccount& account, const Game& game) {
  RigReplay fixed(game, account.watching);
  HandHeldReplay hand_held(game);
  std::vector<std::optional<Tracked>> found;
  for (const TableMoment& moment : account.moments) {
    std::optional<Tracked>& tracked = found.emplace_back();
    if (std::ranges::none_of(moment.pictures, has_pixels)) continue;
    tracked = account.watching == Watching::kHandHeld ? hand_held.take(moment) : fixed.take(moment);
  }
  return found;
}

void draw_stages(const MomentPicture& picture, const Game& game, const std::filesystem::path& folder) {
  if (!has_pixels(picture)) return;
  TrackerOptions options = options_of(picture, picture.sees_table);
  options.is_calibration_sure = options.calibration.has_value();
  options.stages_folder = folder;
  if (options.lens && cv::Size(options.lens->width, options.lens->height) != picture.frame.grey.size())
    options.lens.reset();
  Frame frame = picture.frame;
  frame.is_photograph = true;
  Tracker(game, std::move(options)).update(frame);
}

}  // namespace vedette
