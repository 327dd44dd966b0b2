#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/event.h"

namespace vedette {

/// What the players are doing. Only while they are playing does a unit make moves.
enum class GameStage { kDeploying, kPlaying, kPaused, kPackingUp };

/// As commands and events spell them, in the order of GameStage.
const std::vector<std::string>& stage_names();
const std::string& stage_name(GameStage stage);
/// For the overlay: "Packing up". It is empty for playing.
std::string stage_title(GameStage stage);

struct StageChange {
  GameStage stage = GameStage::kPlaying;
  bool inferred = false;  ///< Nobody said so.
  double since_s = 0;     ///< An inferred stage is known only some time after it has begun.
};

/// The change that a "stage" event records; nothing for any other event.
std::optional<StageChange> stage_change_in(const Event& event);
/// The reverse.
Event stage_event(const StageChange& change, double time_s, int turn);

}  // namespace vedette
