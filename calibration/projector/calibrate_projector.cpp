#include "calibration/projector/calibrate_projector.h"

#include <algorithm>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "calibration/projector/dot_finder.h"
#include "calibration/projector/solve_projector.h"

namespace vedette {
namespace {

constexpr double kLongestLagS = 6;
constexpr std::size_t kFewestDots = 20;
constexpr const char* kNoDots =
    "The camera sees none of the projector's dots: check that the overlay is on the projector's display and "
    "aimed at the table, and dim the room.";

struct Step {
  enum class Kind {
    kDark,
    kProbe,  ///< Only to time the camera's lag.
    kGrid,
    kBlink,
  };
  Kind kind = Kind::kDark;
  int which = 0;

  DotPattern pattern() const {
    if (kind == Kind::kDark) return {};
    return kind == Kind::kBlink ? DotGrid(0).blink(which) : DotGrid(which).all();
  }
  /// Several, since a rolling band may hide a dot in any one.
  std::size_t frames() const { return kind == Kind::kBlink ? 3 : 5; }
};

/// Each pattern after the second dark one lights places that the one before did not, which shows that the
/// camera has caught up with it.
std::vector<Step> every_step() {
  using Kind = Step::Kind;
  std::vector<Step> steps{{Kind::kDark}, {Kind::kProbe}, {Kind::kDark}, {Kind::kGrid, 0}, {Kind::kGrid, 1}};
  for (int picture = 0; picture < kBlinks; ++picture) steps.push_back({Kind::kBlink, picture});
  steps.insert(steps.end(), {{Kind::kGrid, 2}, {Kind::kGrid, 3}});
  return steps;
}

class ProjectorCalibrator {
 public:
  ProjectorCalibrator(Game game, const TableCalibration& camera, const ProjectorHints& hints)
      : game_(std::move(game)), camera_(camera), hints_(hints), finder_(camera, game_.table) {
    begin(0);
  }

  void shown(Vec2 picture_px) {
    if (index_ > 0 && picture_px != seen_.picture_px) {
      fail("The projector's picture changed size meanwhile: put it on the whole screen, and try again.");
    }
    seen_.picture_px = picture_px;
    is_shown_ = true;
  }

  void take(const Frame& frame) {
    constexpr double kSettlingS = 0.05;  // For a frame that straddles the change, and for a slow panel.
    if (!is_shown_ || summary) return;
    if (frame.grey.cols != camera_.camera.lens.width || frame.grey.rows != camera_.camera.lens.height) {
      return fail("The camera's pictures changed size meanwhile: calibrate the camera again.");
    }
    if (!shown_s_) shown_s_ = frame.time_s;
    if (!arrived_s_) {
      if (has_arrived(frame.grey, frame.time_s - *shown_s_)) arrived_s_ = frame.time_s;
      if (arrived_s_ && step().kind == Step::Kind::kProbe) begin(index_ + 1);
    } else if (frame.time_s >= *arrived_s_ + kSettlingS) {
      frames_.push_back(frame.grey);
      if (frames_.size() == step().frames()) finish_step();
    }
  }

  double progress() const { return 1.0 * index_ / steps_.size(); }

  DotPattern pattern;
  std::optional<ProjectorSummary> summary;

 private:
  const Step& step() const { return steps_[index_]; }
  void fail(std::string problem) { summary = {.problem = std::move(problem)}; }

  void begin(std::size_t index) {
    index_ = index;
    pattern = step().pattern();
    pattern.serial = static_cast<int>(index) + 1;
    is_shown_ = false;
    shown_s_ = arrived_s_ = std::nullopt;
    frames_.clear();
  }

  /// Whether the camera is seeing the pattern, and no longer the one before.
  bool has_arrived(const cv::Mat& grey, double waited_s) {
    constexpr double kNewShare = 0.08;  // A quarter of the dots come on, less any that a band hides.
    if (step().kind == Step::Kind::kDark) return waited_s >= 1.25 * lag_s_ + 0.15;
    if (step().kind == Step::Kind::kProbe) {
      lag_s_ = waited_s;
      if (is_dotted(grey)) return true;
      if (waited_s > kLongestLagS) fail(kNoDots);
      return false;
    }
    // The wait guards against a passing hand. The code can bear one picture that never comes.
    if (waited_s < 0.7 * lag_s_) return false;
    if (waited_s > 2 * lag_s_ + 1.5) return true;
    if (lit_before_.empty()) return is_dotted(grey);
    return cv::countNonZero(finder_.added_light({&grey, 1}).lit & ~lit_before_) > kNewShare * grid_area_px_;
  }

  bool is_dotted(const cv::Mat& grey) const {
    return finder_.dots_in(finder_.added_light({&grey, 1})).size() >= kFewestDots + 2 * specks_;
  }

  void finish_step() {
    if (step().kind == Step::Kind::kDark) {
      finder_.set_dark(std::span(frames_).subspan(1));
      specks_ = finder_.dots_in(finder_.added_light(std::span(frames_).first(1))).size();
    } else if (step().kind == Step::Kind::kGrid) {
      read_grid();
    } else {
      read_blink();
    }
    if (summary) return;
    if (index_ + 1 < steps_.size()) return begin(index_ + 1);
    summary = solve_projector(seen_, game_, camera_, hints_);
  }

  void read_grid() {
    const AddedLight light = finder_.added_light(frames_);
    const std::vector<SeenDot> dots = finder_.dots_in(light);
    for (const SeenDot& dot : dots) seen_.grids_px[step().which].push_back(dot.centre_px);
    cv::dilate(light.lit, lit_before_, {});
    if (step().which != 0) return;
    if (dots.size() < kFewestDots) return fail(kNoDots);
    blinking_ = dots;
    seen_.blinks.resize(dots.size());
    grid_area_px_ = cv::countNonZero(finder_.added_light(std::span(frames_).last(1)).lit);
  }

  void read_blink() {
    constexpr double kUnlitShare = 0.15;
    constexpr double kLitShare = 0.55;
    lit_before_ = 0;
    for (const cv::Mat& grey : frames_) {
      const AddedLight light = finder_.added_light({&grey, 1});
      lit_before_ |= light.lit;
      for (std::size_t index = 0; index < blinking_.size(); ++index) {
        const double share = light.gain(blinking_[index].at) / blinking_[index].gain;
        double& blink = seen_.blinks[index][step().which];
        blink = std::clamp((share - kUnlitShare) / (kLitShare - kUnlitShare), blink, 1.0);
      }
    }
    cv::dilate(lit_before_, lit_before_, {});
  }

  Game game_;
  TableCalibration camera_;
  ProjectorHints hints_;
  DotFinder finder_;
  std::vector<Step> steps_ = every_step();

  std::size_t index_ = 0;
  bool is_shown_ = false;
  std::optional<double> shown_s_;
  std::optional<double> arrived_s_;
  std::vector<cv::Mat> frames_;

  double lag_s_ = 0.4;      ///< A guess, until the probe.
  std::size_t specks_ = 0;  ///< What passes for dots in the dark: noise, or a camera that trembles.
  int grid_area_px_ = 0;
  cv::Mat1b lit_before_;
  std::vector<SeenDot> blinking_;
  DotsSeen seen_;
};

}  // namespace

ProjectorSummary calibrate_projector(const Game& game, const TableCalibration& camera,
                                     const ProjectorHints& hints, const ProjectorDevices& devices) {
  ProjectorCalibrator calibrator(game, camera, hints);
  while (!calibrator.summary) {
    if (const std::optional<Vec2> picture_px = devices.show(calibrator.pattern, calibrator.progress()))
      calibrator.shown(*picture_px);
    const std::optional<Frame> frame = devices.next_frame();
    if (!frame) return {};
    calibrator.take(*frame);
  }
  return *calibrator.summary;
}

}  // namespace vedette
