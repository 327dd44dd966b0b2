#pragma once

// Whether a camera's picture will do for a game, and what to change if not.

#include <optional>
#include <string>
#include <vector>

#include "calibration/picture_quality.h"
#include "model/camera.h"
#include "model/game.h"

namespace vedette {

enum class Severity {
  kGood,
  kNote,     ///< Worth knowing, but no fault.
  kWarning,  ///< It works, with little to spare.
  kProblem,  ///< Stands will be missed, or there can be no game.
};

struct Diagnosis {
  std::string topic;  ///< "focus", "exposure", "marker size" and so on.
  Severity severity = Severity::kGood;
  std::string text;  ///< For a player: what was found, and after a colon the remedy.
};

struct Checkup {
  std::optional<PictureQuality> quality;  ///< Empty if no marker could be measured.
  std::vector<Diagnosis> diagnoses;
};

/// Judges an 8-bit grey picture by whatever markers it shows.
Checkup check_picture(const cv::Mat& grey);

/// Judges it by what the tracker makes of it, and by the game's smallest marker where that would look
/// smallest.
Checkup check_picture(const cv::Mat& grey, const Game& game, const std::optional<Lens>& lens);

}  // namespace vedette
