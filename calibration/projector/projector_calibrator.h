#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "calibration/table_calibration.h"
#include "model/game.h"
#include "model/projector.h"
#include "vision/frame.h"

namespace vedette {

/// What the players may know of their projector. Each helps only with hills that no dot falls on.
struct ProjectorHints {
  std::optional<double> height_mm;    ///< From the cloth up to the lens.
  std::optional<double> throw_ratio;  ///< The distance to the picture, over its width.
};

struct ProjectorSummary {
  std::optional<Projector> projector;  ///< Empty if none can be trusted,
  std::string problem;                 ///< and then why, with the cure.
  std::string verdict;                 ///< Or else how well it went, for a player.
  std::vector<std::string> warnings;
  int dots_used = 0;
  double miss_mm = 0;    ///< 95% of those dots were seen within this of where they should land.
  double lit_share = 0;  ///< Of the table.
};

/// Finds where a projector's pixels land, by having it show dots to a calibrated camera. It knows no sockets
/// and no clock: show `pattern`, call `shown`, and give it frames until the pattern's serial changes. It ends
/// after a bounded number of frames, but waits for `shown` for ever.
class ProjectorCalibrator {
 public:
  ProjectorCalibrator(const Game& game, const TableCalibration& camera, const ProjectorHints& hints = {});
  ~ProjectorCalibrator();
  ProjectorCalibrator(const ProjectorCalibrator&) = delete;
  ProjectorCalibrator& operator=(const ProjectorCalibrator&) = delete;

  /// What the projector should show now.
  const DotPattern& pattern() const;
  /// That pattern is on show, in a picture of this size. A repeated or an old serial is ignored.
  void shown(int serial, Vec2 picture_px);
  /// The camera's frames, as the source gives them; some may be dropped. The camera may lag by seconds.
  void take(const Frame& frame);

  /// From 0 to 1.
  double progress() const;
  /// Empty until it has finished.
  const std::optional<ProjectorSummary>& summary() const;

 private:
  class Steps;
  std::unique_ptr<Steps> steps_;
};

}  // namespace vedette
