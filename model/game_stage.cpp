#include "model/game_stage.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace vedette {

const std::vector<std::string>& stage_names() {
  static const std::vector<std::string> names{"deploying", "playing", "paused", "packing_up"};
  return names;
}

const std::string& stage_name(GameStage stage) { return stage_names()[static_cast<std::size_t>(stage)]; }

std::string stage_title(GameStage stage) {
  return std::array{"Deploying", "", "Paused", "Packing up"}[static_cast<std::size_t>(stage)];
}

std::optional<StageChange> stage_change_in(const Event& event) {
  const auto name = std::ranges::find(stage_names(), event.word("stage"));
  if (event.kind != "stage" || name == stage_names().end()) return std::nullopt;
  return StageChange{static_cast<GameStage>(name - stage_names().begin()), event.detail_or("inferred", false),
                     event.find("since_s") != nullptr ? event.figure("since_s") : event.time_s};
}

Event stage_event(const StageChange& change, double time_s, int turn) {
  constexpr std::array kTexts{"The armies are being deployed.", "The game is on.", "The game is paused.",
                              "The game is being packed up."};
  Event event{.time_s = time_s,
              .kind = "stage",
              .text = kTexts[static_cast<std::size_t>(change.stage)],
              .turn = turn};
  return event.with("stage", stage_name(change.stage))
      .with("inferred", change.inferred)
      .with("since_s", std::round(change.since_s * 1000) / 1000);
}

}  // namespace vedette
